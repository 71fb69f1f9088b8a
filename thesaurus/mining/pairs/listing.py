"""Stored pairs as an editor reviews them: each with its place in the thesaurus and its evidence."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import orjson

from thesaurus.records import EdgeType, Status
from thesaurus.store import Store, lookup, pairs
from thesaurus.store.lookup import TermEdge

if TYPE_CHECKING:
    from thesaurus.corpus.places import Example

_POSITIONS = {"synonym": "synonym of", "broader": "under"}


@dataclass(frozen=True)
class Placement:
    """Where a new term would go. It inherits the concept's subject categories."""

    term: str
    position: str  # synonym of, under, above or beside
    concept: str
    name: str
    categories: list[str]

    def __str__(self) -> str:
        categories = f" [{', '.join(self.categories)}]" if self.categories else ""
        return f"{self.position} {self.name}{categories}"


@dataclass(frozen=True)
class Pair:
    """A mined pair. With the relation 'broader', b is broader than a."""

    a: str
    b: str
    relation: EdgeType
    similarity: float | None  # Lin's
    confidence: float
    status: Status
    lang: str
    origin: str
    placement: Placement | None  # when just one of the terms is in the thesaurus
    signals: list[str]  # the kinds of evidence that speak for it
    contexts: list[str]  # the best shared contexts


@dataclass(frozen=True)
class Evidence:
    signals: list[str]
    contexts: list[str]
    examples: "list[Example]"


def as_pairs(store: Store, edges: list[TermEdge]) -> list[Pair]:
    concepts = pairs.concepts_by_key(store, {key for edge in edges for key in edge[:2]})
    ids = {concept for found in concepts.values() for concept in found}
    names = {lang: lookup.names_of(store, ids, lang) for lang in {edge.lang for edge in edges}}
    categories = lookup.categories(store, ids)

    def placement(edge: TermEdge, pins: list[str]) -> Placement | None:
        if (edge.a in concepts) == (edge.b in concepts) or edge.type in ("antonym", "analogy"):
            return None
        term, known = (edge.a_label, edge.b) if edge.b in concepts else (edge.b_label, edge.a)
        above = edge.type == "broader" and known == edge.a
        position = "above" if above else _POSITIONS.get(edge.type, "beside")
        concept = next((c for c in concepts[known] if c in pins), concepts[known][0])
        name = names[edge.lang][concept]
        return Placement(term, position, concept, name, categories.get(concept, []))

    def pair(edge: TermEdge) -> Pair:
        evidence = orjson.loads(edge.evidence or "{}")
        return Pair(
            a=edge.a_label,
            b=edge.b_label,
            relation=edge.type,
            similarity=edge.similarity,
            confidence=edge.score,
            status=edge.status,
            lang=edge.lang,
            origin=edge.origin,
            placement=placement(edge, evidence.get("concepts", [])),
            signals=evidence.get("signals", []),
            contexts=evidence.get("contexts", []),
        )

    return list(map(pair, edges))


def evidence_of(store: Store, edge: TermEdge) -> Evidence:
    """With the example sentences, read from those of their documents that are still stored."""
    from thesaurus.corpus.places import Place, example_at

    stored = orjson.loads(edge.evidence or "{}")
    examples = (example_at(store, Place(*place)) for place in stored.get("places", []))
    return Evidence(
        stored.get("signals", []), stored.get("contexts", []), list(filter(None, examples))
    )
