"""The thesaurus as a networkx graph."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import networkx as nx

from thesaurus.graph.entries import Entry, seen_from
from thesaurus.keys import term_key
from thesaurus.store import Store, lookup


def whole_graph(store: Store, *, proposals: bool = True) -> nx.MultiDiGraph[str]:
    """Concepts by id, with an edge of each type between them. 'broader' edges point upwards.

    A proposal joins the concepts of its terms; a term that has none is a node "term:KEY".
    """
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    categories = lookup.categories(store)
    for concept, label in lookup.names_of(store, lookup.concept_ids(store)).items():
        graph.add_node(concept, label=label, kind="concept", categories=categories.get(concept, []))
    for edge in lookup.concept_edges(store):
        if edge.a in graph and edge.b in graph:
            _join(graph, edge.a, edge.b, edge)
    for mined in lookup.proposed_edges(store) if proposals else ():
        for a in _nodes(store, graph, mined.a, mined.a_label):
            for b in _nodes(store, graph, mined.b, mined.b_label):
                if a != b and not graph.has_edge(a, b, mined.type):
                    _join(graph, a, b, mined)
    return graph


def _join(
    graph: nx.MultiDiGraph[str], a: str, b: str, edge: lookup.ConceptEdge | lookup.TermEdge
) -> None:
    graph.add_edge(
        a, b, edge.type, type=edge.type, origin=edge.origin, status=edge.status, score=edge.score
    )


def _nodes(store: Store, graph: nx.MultiDiGraph[str], key: str, label: str) -> list[str]:
    if concepts := lookup.concepts_of(store, key):
        return concepts
    graph.add_node(f"term:{key}", label=label, kind="term", categories=[])
    return [f"term:{key}"]


def hierarchy(store: Store) -> nx.DiGraph[str]:
    """Every imported or accepted 'broader' edge, pointing upwards. It may have cycles."""
    return nx.DiGraph((e.a, e.b) for e in lookup.concept_edges(store) if e.type == "broader")


def ancestry(store: Store, concept: str) -> nx.DiGraph[str]:
    """The part of the hierarchy above one concept, read without the rest."""
    graph: nx.DiGraph[str] = nx.DiGraph(lookup.edges_above(store, concept))
    graph.add_node(concept)
    return graph


def shortest_path(store: Store, start: Entry, end: Entry) -> list[tuple[str, str, str]] | None:
    """The fewest steps from one entry to another, each (term, relation, next term)."""
    graph = whole_graph(store)
    ends = [entry.concept or f"term:{term_key(entry.term)}" for entry in (start, end)]
    try:
        nodes = nx.shortest_path(graph.to_undirected(as_view=True), ends[0], ends[1])
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        return None
    steps = []
    for a, b in pairwise(nodes):
        forwards = graph.has_edge(a, b)
        types: Any = graph[a][b] if forwards else graph[b][a]
        relation = seen_from(min(types), forwards)
        steps.append((graph.nodes[a]["label"], relation, graph.nodes[b]["label"]))
    return steps
