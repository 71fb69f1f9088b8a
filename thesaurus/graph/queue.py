"""The review queue: the open proposals, the most useful first."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import orjson

from thesaurus.errors import NotFoundError, ThesaurusError
from thesaurus.graph.edits import edge_type
from thesaurus.keys import term_key
from thesaurus.store import Store, decisions, history, lookup, pairs
from thesaurus.store.lookup import TermEdge

ORIGINS = ("pairs", "heads", "analogies")

Keys = tuple[str, str, str]  # a language and two keys, as in `decisions`
# For a language, how often each key occurs in the documents.
Occurrences = Callable[[str], Mapping[str, int]]


@dataclass(frozen=True)
class Selection:
    """Which open proposals are meant. None is any."""

    relation: str | None = None
    min_confidence: float | None = None
    max_confidence: float | None = None
    lang: str | None = None
    origin: str | None = None  # one of ORIGINS
    term: str | None = None
    cluster: int | None = None

    def __str__(self) -> str:
        given = ((name, value) for name, value in vars(self).items() if value is not None)
        return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in given) or "all"


class Waiting(NamedTuple):
    pair: Keys
    edge: TermEdge
    gain: int  # the occurrences that accepting would cover


def priority(confidence: float, gain: int) -> float:
    """Each tenfold gain counts for as much as the confidence alone."""
    return confidence * (1 + math.log10(1 + gain))


class Ranking:
    """The order is worked out once, so that it is quick and holds still while an editor works."""

    def __init__(self, store: Store, occurrences: Occurrences) -> None:
        self.store = store
        self._revision = store.revision("thesaurus")
        self._last_change = max((change.id for change in history.log(store, 1)), default=0)
        edges = decisions.open_edges(store)
        known = pairs.concepts_by_key(store, {key for edge in edges for key in edge[:2]})
        counts = {lang: occurrences(lang) for lang in {edge.lang for edge in edges}}

        # One verdict covers every edge of a pair, so the pair goes by the one that `accept` takes.
        leads: dict[Keys, Waiting] = {}
        self._clusters: dict[int | None, set[Keys]] = {}
        for edge in edges:
            pair = edge.lang, min(edge[:2]), max(edge[:2])
            new = [key for key in edge[:2] if key not in known]
            attaches = len(new) == 1 and edge.type not in ("antonym", "analogy")  # as in coverage
            gain = (counts[edge.lang].get(new[0]) or _stated_gain(edge)) if attaches else 0
            leads.setdefault(pair, Waiting(pair, edge, gain))
            self._clusters.setdefault(edge.cluster, set()).add(pair)
        self._order = sorted(
            leads.values(), key=lambda w: (-priority(w.edge.score, w.gain), w.pair)
        )

    def is_stale(self) -> bool:
        """True once anything but this editor's new changes, or their undoing, has happened."""
        later = history.work_since(self.store, self._last_change)
        return self.store.revision("thesaurus") != self._revision + later

    def select(self, wanted: Selection) -> list[Waiting]:
        """Each pair that is still open, once."""
        found = self._matching(wanted)
        if judged := pairs.judged(self.store):
            found = [item for item in found if item.pair not in judged]
        marks = lookup.non_terms(self.store)
        for lang in {lang for lang, _ in marks}:
            keys = {key for marked, key in marks if marked == lang}
            found = [w for w in found if (p := w.pair)[0] != lang or keys.isdisjoint(p[1:])]
        return found

    def _matching(self, wanted: Selection) -> list[Waiting]:
        if wanted.origin not in (None, *ORIGINS):
            raise ThesaurusError(f'"{wanted.origin}" is no origin. Use {", ".join(ORIGINS)}.')
        found = self._order
        if wanted.term is not None:
            key = term_key(wanted.term)
            found = [w for w in found if key == w.edge.a or key == w.edge.b]
            if not found and not lookup.concepts_of(self.store, key):
                problem = f'No open proposal has the term "{wanted.term}".'
                raise NotFoundError.among(problem, wanted.term, lookup.known_labels(self.store))
        equal = {
            "type": wanted.relation and edge_type(wanted.relation),
            "origin": wanted.origin and f"mined:{wanted.origin}",
            "lang": wanted.lang,
        }
        for name, value in equal.items():
            if value is not None:
                found = [w for w in found if getattr(w.edge, name) == value]
        if wanted.min_confidence is not None:
            found = [w for w in found if w.edge.score >= wanted.min_confidence]
        if wanted.max_confidence is not None:
            found = [w for w in found if w.edge.score <= wanted.max_confidence]
        if wanted.cluster is not None:
            found = [w for w in found if w.pair in self._clusters.get(wanted.cluster, ())]
        return found


def _stated_gain(edge: TermEdge) -> int:
    return int(orjson.loads(edge.evidence or "{}").get("occurrences", 0))
