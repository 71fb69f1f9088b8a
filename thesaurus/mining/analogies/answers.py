"""Ranking the answers to A : B :: C : ? by the clues that speak for them."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from math import prod
from typing import NamedTuple, Protocol

from thesaurus.errors import NotFoundError
from thesaurus.keys import term_key
from thesaurus.store.clusters import ClusterRow

LEAST_SCORE = 0.1


class Clue(NamedTuple):
    weight: float  # from 0 to 1
    reason: str
    cluster: int | None = None


class Solving(Protocol):
    """A source of possible answers, each with a clue."""

    def clues(self, a: str, b: str, c: str) -> list[tuple[str, Clue]]: ...


@dataclass(frozen=True)
class Answer:
    """A term that completes an analogy."""

    term: str
    score: float  # from 0 to 1
    reason: str
    cluster: int | None = None  # the cluster that holds both pairs


def answers(
    question: tuple[str, str, str],
    clusters: Mapping[int, ClusterRow],
    solver: Solving | None,
    ruled_out: Set[str] = frozenset(),
) -> list[Answer]:
    """Best first. Clues count as independent: an answer is wrong only if all of them are."""
    found = list(_by_clusters(question, clusters))
    try:
        found += solver.clues(*question) if solver else []
    except NotFoundError:
        if not found:
            raise
    by_key: dict[str, tuple[str, list[Clue]]] = {}
    for label, clue in found:
        by_key.setdefault(term_key(label), (label, []))[1].append(clue)
    ranked = [
        Answer(
            label,
            round(1 - prod(1 - clue.weight for clue in clues), 3),
            "; ".join(clue.reason for clue in clues),
            clues[0].cluster,
        )
        for key, (label, clues) in by_key.items()
        if key not in ruled_out
    ]
    return sorted((a for a in ranked if a.score >= LEAST_SCORE), key=lambda a: (-a.score, a.term))


def _by_clusters(
    question: tuple[str, str, str], clusters: Mapping[int, ClusterRow]
) -> Iterator[tuple[str, Clue]]:
    """A grid answers along its rows in either direction, and along its columns."""
    a, b, c = map(term_key, question)
    for number, cluster in clusters.items():
        clue = Clue(0.6 + 0.35 * cluster.score, f'cluster {number} "{cluster.patterns[0]}"', number)
        for rows in [(p.a, p.b) for p in cluster.pairs], [(p.b, p.a) for p in cluster.pairs]:
            keys = {(x.key, y.key) for x, y in rows}
            for known, given in ((a, b), c), ((a, c), b):
                if known in keys and given != a:
                    yield from ((y.label, clue) for x, y in rows if x.key == given)
