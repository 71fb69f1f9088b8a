"""The edges that clusters propose: analogies, and relations that the thesaurus half knows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import networkx as nx

from thesaurus.graph.view import hierarchy
from thesaurus.records import EdgeType, Proposal, Term
from thesaurus.store import Store, lookup
from thesaurus.store.clusters import ClusterRow

LEAST_KNOWN = 2  # pairs that must have the relation
LEAST_AGREEMENT = 2 / 3  # their share of the pairs whose terms the thesaurus has

# A type, and whether it is read from the right of the cluster to its left.
Relation = tuple[EdgeType, bool]


def proposals(store: Store, clusters: Sequence[ClusterRow]) -> Iterator[Proposal]:
    known = _Known(store)
    for number, cluster in enumerate(clusters, 1):
        for a, b, place in cluster.pairs:
            if a != b:
                evidence = _evidence(place, f'the pattern "{cluster.patterns[0]}"')
                yield Proposal(a, b, "analogy", cluster.score, cluster=number, evidence=evidence)
        yield from _by_example(known, number, cluster)


def _by_example(known: "_Known", number: int, cluster: ClusterRow) -> Iterator[Proposal]:
    """Propose for the other pairs the relation that the known ones share."""
    relations = {(a, b): known.relations(a, b) for a, b, _ in cluster.pairs if a != b}
    votes = Counter(relation for found in relations.values() for relation in sorted(found))
    judged = sum(a in known.concepts and b in known.concepts for a, b in relations)
    for relation, support in votes.most_common(1):
        if support < max(LEAST_KNOWN, LEAST_AGREEMENT * judged):
            return
        edge_type, backwards = relation
        models = [f"{a.label} : {b.label}" for (a, b), r in relations.items() if relation in r]
        score = round(cluster.score * support / (judged + 1), 3)
        for a, b, place in cluster.pairs:
            x, y = (b, a) if backwards else (a, b)
            if a != b and not relations[a, b] and (edge_type != "broader" or known.put_under(x, y)):
                evidence = _evidence(place, f"analogous to {', '.join(models[:3])}")
                yield Proposal(x, y, edge_type, score, cluster=number, evidence=evidence)


def _evidence(place: Sequence[object], signal: str) -> dict[str, object]:
    return {"signals": [signal], "places": [list(place)]}


class _Known:
    """What the thesaurus says of terms."""

    def __init__(self, store: Store) -> None:
        self.concepts: dict[Term, list[str]] = {}
        for row in lookup.all_terms(store):
            self.concepts.setdefault(Term(row.lang, row.key, row.label), []).append(row.concept)
        self._between: dict[tuple[str, str], set[Relation]] = defaultdict(set)
        for edge in lookup.concept_edges(store):
            if edge.type != "analogy":
                self._between[edge.a, edge.b].add((edge.type, False))
                self._between[edge.b, edge.a].add((edge.type, edge.type == "broader"))
        self._above = hierarchy(store)

    def relations(self, a: Term, b: Term) -> set[Relation]:
        found: set[Relation] = set()
        for x, y in product(self.concepts.get(a, ()), self.concepts.get(b, ())):
            found |= {("synonym", False)} if x == y else self._between.get((x, y), set())
        return found

    def put_under(self, narrower: Term, broader: Term) -> bool:
        """Note a proposed broader edge, unless it would close a cycle."""
        edges = list(product(self._nodes(narrower), self._nodes(broader)))
        self._above.add_nodes_from(node for edge in edges for node in edge)
        if any(nx.has_path(self._above, high, low) for low, high in edges):
            return False
        self._above.add_edges_from(edges)
        return True

    def _nodes(self, term: Term) -> list[str]:
        return self.concepts.get(term) or [f"term:{term.key}"]
