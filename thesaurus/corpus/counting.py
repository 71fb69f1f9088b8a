"""Counting 64-bit keys across batches, in memory that grows only with the distinct keys."""

import numpy as np

from thesaurus.kernels import Ints


class Tally:
    """Sums counts by key. Each key may have a row of several counts."""

    def __init__(self, width: int = 1) -> None:
        self._keys: list[Ints] = [np.empty(0, np.int64)]
        self._counts: list[Ints] = [np.empty((0, width), np.int32)]
        self._unmerged = 0

    def add(self, keys: Ints, *counts: Ints) -> None:
        self._keys.append(keys)
        self._counts.append(np.column_stack(counts).astype(np.int32))
        self._unmerged += len(keys)
        if self._unmerged > max(len(self._keys[0]), 1 << 22):
            self.totals()

    def totals(self) -> tuple[Ints, Ints]:
        """The keys in ascending order, and a row of sums for each."""
        keys, counts = np.concatenate(self._keys), np.concatenate(self._counts)
        if len(keys):
            order = np.argsort(keys)
            keys = keys[order]
            firsts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
            keys, counts = keys[firsts], np.add.reduceat(counts[order], firsts, dtype=np.int32)
        self._keys, self._counts, self._unmerged = [keys], [counts], 0
        return keys, counts


def distinct(values: Ints) -> Ints:
    """`np.unique` by sorting, which is several times faster for integers."""
    ordered = np.sort(values)
    return ordered.compress(np.concatenate([[True], ordered[1:] != ordered[:-1]])[: len(ordered)])


def find(haystack: Ints, needles: Ints) -> Ints:
    """The place of each needle in an ascending haystack, or -1."""
    if not len(haystack):
        return np.full(len(needles), -1)
    places = np.searchsorted(haystack, needles).clip(max=len(haystack) - 1)
    return np.where(haystack[places] == needles, places, -1)
