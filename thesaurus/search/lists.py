"""Weighted posting lists in memory, and the exact best documents for a sum of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from thesaurus.corpus.counting import find
from thesaurus.kernels import Floats, Ints, kernel
from thesaurus.search.codec import COUNT, COUNT_BITS
from thesaurus.search.index import Index
from thesaurus.search.units import PHRASE, bounds_of, owners, runs, spans

# A list that has this share of the documents is kept as a full row, which adds much faster.
_DENSE = 1 / 10
_LOW = 0xFFFFFFFF


class Best(NamedTuple):
    """For each query a row of documents, best first. A score of 0 marks the end of the hits."""

    numbers: Ints
    scores: Floats


class Lists:
    """Each unit that has been asked for has a slot. `weigh` takes counts and their documents."""

    def __init__(
        self,
        index: Index,
        weigh: Callable[[Ints, Ints], Floats],
        phrases: Mapping[int, Sequence[int]],
    ) -> None:
        self.index, self._weigh, self._phrases = index, weigh, phrases
        self._units, self._slots = np.empty(0, np.int64), np.empty(0, np.int64)
        self._frequencies, self.bounds = np.empty(0, np.int64), np.zeros(1, np.int64)
        self._numbers, self._weights = np.empty(0, np.uint32), np.empty(0, np.float32)

    def slots(self, units: Ints) -> Ints:
        wanted, inverse = np.unique(units, return_inverse=True)
        new = wanted[find(self._units, wanted) < 0]
        if len(new):
            self._keep(new[new < PHRASE], *self.index.read(new[new < PHRASE]))
            self._keep(new[new >= PHRASE], *self._intersect(new[new >= PHRASE]))
        return self._slots[np.searchsorted(self._units, wanted)][inverse]

    def frequencies(self, units: Ints) -> Ints:
        """How many documents have each unit."""
        slots = self.slots(units)
        return self._frequencies[slots]

    def _intersect(self, phrases: Ints) -> tuple[Ints, Ints]:
        """The documents that have every part of each phrase, with the lowest of the counts."""
        parts = [self._phrases[phrase] for phrase in phrases.tolist()]
        sizes = np.array([*map(len, parts)], np.int64)
        units, inverse = np.unique(
            np.array([unit for part in parts for unit in part], np.int64), return_inverse=True
        )
        lengths, postings = self.index.read(units)
        tagged = postings[spans(bounds_of(lengths)[inverse], lengths[inverse])]
        tagged |= np.repeat(owners(bounds_of(sizes)), lengths[inverse]) << 40
        tagged.sort()
        bounds = runs(tagged >> COUNT_BITS)[1]
        lowest = tagged[bounds[:-1]]
        lowest = lowest[np.diff(bounds) == sizes[lowest >> 40]]
        return np.bincount(lowest >> 40, minlength=len(phrases)), lowest & (1 << 40) - 1

    def _keep(self, units: Ints, lengths: Ints, postings: Ints) -> None:
        dense = lengths > _DENSE * self.index.size
        used = self.bounds[-1]
        bounds = used + bounds_of(np.where(dense, self.index.size, lengths))
        self._numbers = _with_room(self._numbers, used, bounds[-1])
        self._weights = _with_room(self._weights, used, bounds[-1])
        weights = self._weigh(postings & COUNT, postings >> COUNT_BITS)
        _place(postings, weights, lengths, bounds, self._numbers, self._weights)
        places = np.searchsorted(self._units, units)
        self._slots = np.insert(self._slots, places, len(self._units) + np.arange(len(units)))
        self._units = np.insert(self._units, places, units)
        self._frequencies = np.concatenate([self._frequencies, lengths])
        self.bounds = np.concatenate([self.bounds, bounds[1:]])

    def best(
        self, bounds: Ints, units: Ints, weights: Floats, barred: tuple[Floats, Ints], top: int
    ) -> Best:
        """Query i is the units and weights from bounds[i] up to bounds[i + 1].

        `barred` is minus infinity for each document that no query may find, and 0 for the rest;
        then for each query one more such document, or -1.
        """
        slots, index = self.slots(units), self.index
        keys = np.zeros((len(bounds) - 1, min(top, index.size)), np.int64)
        lists = self.bounds, self._numbers, self._weights
        scores = np.empty(index.size, np.float32)
        queries = bounds, slots, weights.astype(np.float32)
        _search(queries, lists, barred, index.ranks, scores, scores.view(np.int32), keys)
        return in_order(keys, index)

    def weights_in(self, units: Ints, numbers: Ints) -> Floats:
        """A row for each unit: its weight in each of some documents."""
        table = np.zeros((len(units), len(numbers)))
        for row, slot in zip(table, self.slots(units), strict=True):
            start, end = self.bounds[slot : slot + 2]
            dense = end - start == self.index.size
            places = numbers if dense else find(self._numbers[start:end], numbers)
            row[places >= 0] = self._weights[start:end][places[places >= 0]]
        return table


def in_order(keys: Ints, index: Index) -> Best:
    """From keys that hold a score's bits above the complement of the document's rank by id."""
    keys = np.sort(keys)[:, ::-1]
    numbers = index.by_id.take(_LOW - (keys & _LOW), mode="clip")
    return Best(numbers, (keys >> 32).astype(np.int32).view(np.float32))


def _with_room(array: Any, used: int, needed: int) -> Any:
    if needed <= len(array):
        return array
    larger = np.zeros(2 * needed, array.dtype)
    larger[:used] = array[:used]
    return larger


@kernel
def _place(
    postings: Ints, weights: Floats, lengths: Ints, bounds: Ints, numbers: Ints, placed: Floats
) -> None:
    at = 0
    for slot in range(len(lengths)):
        start, full_row = bounds[slot], bounds[slot + 1] - bounds[slot] > lengths[slot]
        for i in range(lengths[slot]):
            number = postings[at] >> COUNT_BITS
            if full_row:
                placed[start + number] = weights[at]
            else:
                numbers[start + i], placed[start + i] = number, weights[at]
            at += 1


@kernel
def _search(
    queries: tuple[Ints, Ints, Floats],
    lists: tuple[Ints, Ints, Floats],
    barred: tuple[Floats, Ints],
    ranks: Ints,
    scores: Floats,
    bits: Ints,
    keys: Ints,
) -> None:
    bounds, slots, weights = queries
    starts, numbers, values = lists
    for query in range(len(keys)):
        for i in range(len(scores)):
            scores[i] = barred[0][i]
        if barred[1][query] >= 0:
            scores[barred[1][query]] = -np.inf
        for term in range(bounds[query], bounds[query + 1]):
            start, end = starts[slots[term]], starts[slots[term] + 1]
            _add(scores, weights[term], numbers[start:end], values[start:end])
        _select(bits, ranks, keys[query])


@kernel
def _add(scores: Floats, weight: float, numbers: Ints, values: Floats) -> None:
    if len(values) == len(scores):
        for i in range(len(values)):
            scores[i] += weight * values[i]
    else:
        for i in range(len(values)):
            scores[numbers[i]] += weight * values[i]


@kernel
def _select(bits: Ints, ranks: Ints, heap: Ints) -> None:
    """Keep the highest keys in a heap. Positive floats are ordered as their bits are."""
    floor = 1
    for number in range(len(bits)):
        if bits[number] < floor:
            continue
        key = np.int64(bits[number]) << 32 | _LOW - ranks[number]
        if key < heap[0]:
            continue
        at, child = 0, 1
        while child < len(heap):
            child += child + 1 < len(heap) and heap[child + 1] < heap[child]
            if heap[child] >= key:
                break
            heap[at], at, child = heap[child], child, 2 * child + 1
        heap[at] = key
        floor = max(1, heap[0] >> 32)
