"""Where the thesaurus leads from a term, and how strongly."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

import orjson

from thesaurus.keys import term_key
from thesaurus.store import Store, lookup, selection

# What a term is worth against the query's own. Antonyms and analogies are never followed.
STRENGTHS = {
    "translation": 0.8,
    "synonym": 0.5,
    "narrower": 0.25,
    "broader": 0.15,
    "related": 0.1,
    "similar": 0.3,
    "coordinate": 0.15,
}


class Link(NamedTuple):
    source: str  # a key
    key: str
    label: str
    lang: str
    relation: str
    origin: str
    confidence: float

    @property
    def strength(self) -> float:
        return STRENGTHS.get(self.relation, 0) * self.confidence

    @property
    def id(self) -> str:
        return f"{self.source}>{self.key}"

    def is_among(self, names: Collection[str]) -> bool:
        """Whether any name is this link's id, or the term that it leads to."""
        return self.id in names or self.key in map(term_key, names)


def links_from(store: Store, keys: Collection[str]) -> dict[str, list[Link]]:
    """For each of the keys that is a term, the strongest link to each term that it leads to."""
    around = _Surroundings(store, keys)
    found = {}
    for key in keys:
        if not (around.concepts[key] or around.mined[key]):
            continue
        links = sorted(around.links(key), key=lambda link: (link.strength, link))
        barred = {key} | around.barred[key]
        barred |= {link.key for link in links if link.relation == "antonym"}
        strongest = {(k.key, k.lang): k for k in links if k.strength and k.key not in barred}
        found[key] = list(strongest.values())
    return found


class _Surroundings:
    """The part of the thesaurus that lies within one edge of some terms."""

    def __init__(self, store: Store, keys: Collection[str]) -> None:
        self.barred: dict[str, set[str]] = defaultdict(set)
        for a, b in selection.rejected_pairs(store):
            self.barred[a].add(b)
            self.barred[b].add(a)

        self.mined: dict[str, list[Link]] = defaultdict(list)
        for source, key, label, lang, relation, score in selection.mined_links(store, keys):
            self.mined[source].append(Link(source, key, label, lang, relation, "mined", score))

        self.concepts: dict[str, list[str]] = defaultdict(list)
        partners = (link.key for links in self.mined.values() for link in links)
        for key, concept, extra in selection.concepts_by_key(store, {*keys, *partners}):
            if not _limit(extra):
                self.concepts[key].append(concept)

        self.edges: dict[str, list[tuple[str, str]]] = defaultdict(list)
        own = {concept for key in keys for concept in self.concepts[key]}
        for a, b, kind, *_ in lookup.concept_edges(store, own):
            self.edges[a].append((b, kind))
            self.edges[b].append((a, "narrower" if kind == "broader" else kind))

        self.terms: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        reached = {*self.edges, *(c for concepts in self.concepts.values() for c in concepts)}
        for concept, key, label, lang, extra in selection.labels_by_concept(store, reached):
            if _limit(extra) != "never":
                self.terms[concept].append((key, label, lang))

    def links(self, key: str) -> Iterator[Link]:
        for concept in self.concepts[key]:
            own = {lang for other, _, lang in self.terms[concept] if other == key}
            for other, label, other_lang in self.terms[concept]:
                relation = "synonym" if other_lang in own else "translation"
                yield Link(key, other, label, other_lang, relation, "thesaurus", 1.0)
            for neighbour, relation in self.edges[concept]:
                for term in self.terms[neighbour]:
                    yield Link(key, *term, relation, "thesaurus", 1.0)
        for link in self.mined[key]:
            yield link
            if link.strength and link.key not in self.barred[key]:
                onward = link.confidence * STRENGTHS["synonym"]
                for concept in self.concepts[link.key]:
                    for term in self.terms[concept]:
                        yield Link(key, *term, link.relation, "mined", onward)


def _limit(extra: str) -> str:
    """A source may say that a term expands only as a "target", or "never"."""
    return str(orjson.loads(extra).get("expand", "")) if '"expand"' in extra else ""
