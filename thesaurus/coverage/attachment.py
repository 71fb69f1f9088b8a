"""Which terms the edges lead to an imported concept, and by whose word."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import networkx as nx

from thesaurus.store import Store, lookup
from thesaurus.store.proposals import HEADS

_NEVER_ATTACH = ("analogy", "antonym")

# A node is a concept's id or a term's key.
_Node = tuple[str, str]


class Standing(IntEnum):
    IMPORTED = 0  # a term of an imported thesaurus
    ACCEPTED = 1  # attached by the editor
    PROPOSED = 2  # attached by mined pairs
    SHARED_HEAD = 3  # attached only through the head of a compound
    MISSING = 4


class Attachment(NamedTuple):
    standing: Standing
    concept: str  # the imported concept that the edges lead to
    proposals: int  # how many proposals it takes, the most confident first


def attachments(store: Store) -> tuple[dict[str, Attachment], int]:
    """The attachment of each key that has one, and the number of proposals that were followed.

    Edges are added one by one, the most trusted first. When one joins an attached node to an
    unattached one, it attaches all that hangs on the latter.
    """
    terms = lookup.all_terms(store)
    attached: dict[_Node, Attachment] = {}
    for term in sorted(terms, key=lambda term: not term.preferred):
        if term.status == "imported":
            here = Attachment(Standing.IMPORTED, term.concept, 0)
            attached["concept", term.concept] = here
            attached.setdefault(("term", term.key), here)

    loose: nx.Graph[_Node] = nx.Graph()
    proposals = 0
    for standing, a, b in _edges(store, terms):
        proposals += standing >= Standing.PROPOSED
        if a not in attached and b not in attached:
            loose.add_edge(a, b)
        elif a not in attached or b not in attached:
            anchor, new = (a, b) if a in attached else (b, a)
            reached = nx.node_connected_component(loose, new) if new in loose else {new}
            here = Attachment(standing, attached[anchor].concept, proposals)
            attached.update(dict.fromkeys(reached, here))
    return {name: how for (kind, name), how in attached.items() if kind == "term"}, proposals


def _edges(store: Store, terms: list[lookup.TermRow]) -> Iterator[tuple[Standing, _Node, _Node]]:
    for term in terms:
        if term.status == "accepted":
            yield Standing.ACCEPTED, ("term", term.key), ("concept", term.concept)
    for edge in lookup.concept_edges(store):
        if edge.status == "accepted" and edge.type not in _NEVER_ATTACH:
            yield Standing.ACCEPTED, ("concept", edge.a), ("concept", edge.b)
    for mined in sorted(lookup.proposed_edges(store), key=lambda e: (e.origin == HEADS, -e.score)):
        if mined.type not in _NEVER_ATTACH:
            standing = Standing.SHARED_HEAD if mined.origin == HEADS else Standing.PROPOSED
            yield standing, ("term", mined.a), ("term", mined.b)
