"""The edges that clusters propose: analogies, and relations that the thesaurus half knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from thesaurus.mining.known import Known
from thesaurus.records import EdgeType, Proposal, Term
from thesaurus.store import Store, lookup
from thesaurus.store.clusters import ClusterRow
from thesaurus.store.proposals import ANALOGIES

LEAST_KNOWN = 2  # pairs that must have the relation
LEAST_AGREEMENT = 2 / 3  # their share of the pairs whose terms the thesaurus has

# A type, and whether it is read from the right of the cluster to its left.
Relation = tuple[EdgeType, bool]


def proposals(store: Store, clusters: Sequence[ClusterRow]) -> Iterator[Proposal]:
    known = Known(store)
    for edge in lookup.proposed_edges(store):
        if edge.origin != ANALOGIES:
            ends = Term(edge.lang, edge.a, edge.a_label), Term(edge.lang, edge.b, edge.b_label)
            known.admit(Proposal(*ends, edge.type, edge.score))
    for number, cluster in enumerate(clusters, 1):
        for a, b, place in cluster.pairs:
            if a != b:
                evidence = _evidence(place, f'the pattern "{cluster.patterns[0]}"')
                yield Proposal(a, b, "analogy", cluster.score, cluster=number, evidence=evidence)
        yield from _by_example(known, number, cluster)


def _by_example(known: Known, number: int, cluster: ClusterRow) -> Iterator[Proposal]:
    """Propose for the other pairs the relation that the known ones share."""
    relations = {(a, b): _relation(known, a, b) for a, b, _ in cluster.pairs if a != b}
    votes = Counter(filter(None, relations.values()))
    judged = sum(a.key in known.concepts and b.key in known.concepts for a, b in relations)
    for relation, support in votes.most_common(1):
        if support < max(LEAST_KNOWN, LEAST_AGREEMENT * judged):
            return
        edge_type, backwards = relation
        models = [f"{a.label} : {b.label}" for (a, b), r in relations.items() if r == relation]
        signal = f"analogous to {', '.join(models[:3])}"
        score = round(cluster.score * support / (judged + 1), 3)
        for a, b, place in cluster.pairs:
            x, y = (b, a) if backwards else (a, b)
            evidence = _evidence(place, signal)
            proposal = Proposal(x, y, edge_type, score, cluster=number, evidence=evidence)
            if a != b and not known.relation(a.key, b.key) and known.admit(proposal):
                yield proposal


def _evidence(place: Sequence[object], signal: str) -> dict[str, object]:
    return {"signals": [signal], "places": [list(place)]}


def _relation(known: Known, a: Term, b: Term) -> Relation | None:
    relation = known.stated(a.key, b.key)
    if relation in (None, "analogy"):
        return None
    return ("broader", True) if relation == "narrower" else (cast(EdgeType, relation), False)
