"""A term's entry: the JST-style record of each of its concepts, and what mining proposes."""

from dataclasses import dataclass

from thesaurus.errors import NotFoundError
from thesaurus.graph.naming import concepts_labelled
from thesaurus.keys import language_of, term_key
from thesaurus.records import DIRECTED, EdgeType, Note, Status
from thesaurus.store import Store, lookup

RELATIONS = ("synonym", "broader", "narrower", "related", "coordinate", "antonym", "similar")
_ORDER = {relation: rank for rank, relation in enumerate((*RELATIONS, "analogy"))}


@dataclass(frozen=True)
class Link:
    """An edge seen from one end. `concept` is None when the other end is a mined term."""

    relation: str
    term: str
    concept: str | None
    status: Status
    confidence: float
    origin: str
    cluster: int | None = None


@dataclass(frozen=True)
class EntryTerm:
    label: str
    lang: str
    preferred: bool
    reading: str
    status: Status


@dataclass(frozen=True)
class Entry:
    """One concept or, with no `concept`, a term that only mining knows."""

    term: str
    concept: str | None
    deprecated: bool
    terms: list[EntryTerm]
    categories: list[str]
    notes: list[Note]
    links: list[Link]


def entries(store: Store, term: str, lang: str | None = None) -> list[Entry]:
    """The entries for a term or a concept id, with concepts named in `lang` where they can be."""
    key = term_key(term)
    lang = lang or language_of(term)
    concepts = concepts_labelled(store, term)
    if not concepts and lookup.is_deprecated(store, term) is not None:
        concepts = [term]
    if concepts:
        return [_concept_entry(store, concept, lang) for concept in concepts]
    if mined := lookup.proposed_edges(store, [key]):
        label = mined[0].a_label if mined[0].a == key else mined[0].b_label
        return [Entry(label, None, False, [], [], [], _sorted(_mined_links(mined, {key})))]
    raise NotFoundError.among(f'Unknown term "{term}".', term, lookup.known_labels(store))


def seen_from(edge_type: EdgeType, first_end: bool) -> str:
    """What the other end of an edge is to this one."""
    return "narrower" if edge_type == "broader" and not first_end else edge_type


def _concept_entry(store: Store, concept: str, lang: str) -> Entry:
    rows = lookup.terms_of(store, [concept])
    terms: dict[tuple[str, str], EntryTerm] = {}
    led: set[str] = set()  # sources may disagree; the first preferred term of a language wins
    for row in rows:
        preferred = bool(row.preferred) and row.lang not in led
        led.add(row.lang)
        term = EntryTerm(row.label, row.lang, preferred, row.reading, row.status)
        terms.setdefault((row.lang, row.label), term)

    edges = lookup.concept_edges(store, [concept])
    names = lookup.names_of(store, [concept, *(end for e in edges for end in e[:2])], lang)
    links = {}
    for edge in edges:
        other = edge.b if edge.a == concept else edge.a
        relation = seen_from(edge.type, edge.a == concept)
        links[relation, other] = Link(
            relation, names[other], other, edge.status, edge.score, edge.origin
        )
    keys = {row.key for row in rows}
    return Entry(
        term=names[concept],
        concept=concept,
        deprecated=bool(lookup.is_deprecated(store, concept)),
        terms=list(terms.values()),
        categories=lookup.categories(store, [concept]).get(concept, []),
        notes=lookup.notes_of(store, concept),
        links=_sorted([*links.values(), *_mined_links(lookup.proposed_edges(store, keys), keys)]),
    )


def _mined_links(edges: list[lookup.TermEdge], keys: set[str]) -> list[Link]:
    return [
        Link(
            seen_from(edge.type, edge.a in keys),
            edge.b_label if edge.a in keys else edge.a_label,
            None,
            edge.status,
            edge.score,
            edge.origin,
            edge.cluster,
        )
        for edge in edges
        if edge.type in DIRECTED or not (edge.a in keys and edge.b in keys)
    ]


def _sorted(links: list[Link]) -> list[Link]:
    return sorted(links, key=lambda x: (_ORDER[x.relation], -x.confidence, x.term.casefold()))
