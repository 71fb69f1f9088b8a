"""Looking things up: records, suggestions, the hierarchy, paths, stats and the networkx view."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, get_args

from thesaurus.errors import NotFoundError
from thesaurus.graph.entries import Entry, entries
from thesaurus.keys import language_of, term_key
from thesaurus.library.pairs import Pairs
from thesaurus.records import EdgeType
from thesaurus.store import browsing, documents, lookup

if TYPE_CHECKING:
    import networkx as nx

_LONGEST_HEAD = 100  # characters
_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}


@dataclass(frozen=True)
class Stats:
    concepts: int
    terms: int
    documents: int
    edges: dict[str, int]  # by type
    statuses: dict[str, int]  # the same edges, by status
    languages: dict[str, int]  # the documents, by language


@dataclass(frozen=True)
class Step:
    term: str
    relation: str
    to: str


@dataclass(frozen=True)
class Match:
    """A term and its concept. Without a `concept`, only proposals have the term."""

    term: str
    concept: str | None
    name: str  # the concept's


@dataclass(frozen=True)
class Branch:
    concept: str
    name: str
    narrower: int  # how many concepts are just under it


@dataclass(frozen=True)
class Level:
    total: int
    items: list[Branch]


class Browsing(Pairs):
    def show(self, term: str, *, lang: str | None = None) -> list[Entry]:
        """The record of each concept that has this term or id, with its mined edges."""
        with self.store.reading():
            return entries(self.store, term, lang)

    def suggest(self, typed: str, *, top: int = 20) -> list[Match]:
        """Search as you type: the terms that start with the text, then those that hold it."""
        store, text = self.store, typed.strip()
        if not (key := term_key(text)):
            return []
        with store.reading():
            terms = browsing.terms_starting(store, key, 2 * top)
            if len(terms) < top:  # readings are in katakana, but are typed in hiragana
                for spelt in dict.fromkeys([text, text.translate(_KATAKANA)]):
                    terms += browsing.terms_containing(store, key, spelt, 2 * top)
            found = self._matches(terms, language_of(text))
            found += [Match(t, None, t) for t in browsing.proposed_starting(store, key, top)]
        return sorted(found, key=lambda match: term_key(match.term) != key)[:top]

    def places(self, term: str, *, top: int = 8) -> list[Match]:
        """Where a missing term may belong: its heads' concepts, then its nearest nouns'."""
        lang, end = language_of(term), term[-_LONGEST_HEAD:]
        tails = [end[i:] for i in range(1, len(end) - 1) if lang == "ja" or end[i] == " "]
        with self.store.reading():
            words = [tail.strip() for tail in tails]
            with suppress(NotFoundError):
                words += [noun.term for noun in self.similar(term, top=5 * top)]
            terms = [(c, w) for w in words for c in lookup.concepts_of(self.store, term_key(w))]
            return self._matches(terms, lang)[:top]

    def _matches(self, terms: list[tuple[str, str]], lang: str) -> list[Match]:
        """Each concept once, by the first of its terms."""
        names = lookup.names_of(self.store, (concept for concept, _ in terms), lang)
        firsts = dict(reversed(terms))
        return [Match(firsts[concept], concept, name) for concept, name in names.items()]

    def hierarchy(
        self, concept: str | None = None, *, lang: str = "en", offset: int = 0, top: int = 100
    ) -> Level:
        """A page of the concepts just under one, by its id, or else of the top concepts."""
        with self.store.reading():
            level = browsing.level(self.store, concept, lang)
            page = dict(level[max(offset, 0) :][:top])
            counts = browsing.narrower_counts(self.store, page)
        return Level(len(level), [Branch(c, name, counts[c]) for c, name in page.items()])

    def trail(self, concept: str, *, lang: str = "en") -> list[Match]:
        """One chain of broader concepts, from the top down to just above this id."""
        with self.store.reading():
            above = dict(reversed(lookup.edges_above(self.store, concept)))
            chain = []
            while concept in above:  # each edge is used once, so a cycle ends
                chain.append(concept := above.pop(concept))
            names = lookup.names_of(self.store, reversed(chain), lang)
        return [Match(name, concept, name) for concept, name in names.items()]

    def sample_documents(self) -> list[str]:
        """The id of one stored document in each language."""
        return browsing.first_documents(self.store)

    def path(self, start: str, end: str) -> list[Step]:
        """The shortest chain of edges from one term to another."""
        from thesaurus.graph.view import shortest_path

        with self.store.reading():
            steps = shortest_path(self.store, self.show(start)[0], self.show(end)[0])
        if steps is None:
            raise NotFoundError(f'No chain of edges leads from "{start}" to "{end}".')
        return [Step(*step) for step in steps]

    def stats(self) -> Stats:
        """How much the database holds."""
        types: dict[str, int] = dict.fromkeys(get_args(EdgeType), 0)
        statuses: Counter[str] = Counter()
        with self.store.reading():
            for edge_type, status, count in lookup.edge_counts(self.store):
                types[edge_type] += count
                statuses[status] += count
            return Stats(
                **lookup.counts(self.store),
                edges=types,
                statuses=dict(statuses),
                languages=documents.count_by_language(self.store),
            )

    def graph(self, *, proposals: bool = True) -> "nx.MultiDiGraph[str]":
        """A copy of the thesaurus as a networkx graph, whose edge keys are their types."""
        from thesaurus.graph.view import whole_graph

        with self.store.reading():
            return whole_graph(self.store, proposals=proposals)
