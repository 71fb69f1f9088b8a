"""Greedy clustering by the Dice coefficient: Matsuoka, Zang and Lepage's Algorithm 1."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence, Set
from itertools import chain
from math import ceil


def dice(x: Set[Hashable], y: Set[Hashable]) -> float:
    return 2 * len(x & y) / (len(x) + len(y))


def dice_clusters(contexts: Sequence[frozenset[Hashable]], threshold: float) -> list[list[int]]:
    """Take the first set left and gather every other whose Dice with it reaches the threshold.

    Returns the clusters of two or more. Equal sets are compared once, and only with sets that
    share one of their rarest members, which any set that is close enough must do.
    """
    holders: dict[frozenset[Hashable], list[int]] = defaultdict(list)
    for number, context in enumerate(contexts):
        holders[context].append(number)
    counts = Counter(chain.from_iterable(holders))
    rarity = {member: rank for rank, (member, _) in enumerate(reversed(counts.most_common()))}
    rarest = {
        context: sorted(map(rarity.__getitem__, context))[: _prefix(len(context), threshold)]
        for context in holders
    }
    index: dict[int, set[frozenset[Hashable]]] = defaultdict(set)
    for context, members in rarest.items():
        for member in members:
            index[member].add(context)

    clusters = []
    for seed in holders:
        if seed in rarest:
            candidates = set().union(*(index[member] for member in rarest[seed]))
            close = [other for other in candidates if dice(seed, other) >= threshold]
            for other in close:
                for member in rarest.pop(other):
                    index[member].remove(other)
            clusters.append(sorted(number for other in close for number in holders[other]))
    return [cluster for cluster in clusters if len(cluster) > 1]


def _prefix(size: int, threshold: float) -> int:
    """Dice >= t needs size * t / (2 - t) common members, so one among any this many."""
    return size - ceil(size * threshold / (2 - threshold) - 1e-9) + 1
