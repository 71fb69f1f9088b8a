"""Weighted posting lists in memory, and the exact best documents for a sum of them."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from thesaurus.kernels import Floats, Ints, kernel
from thesaurus.search.codec import TALLY, TALLY_BITS
from thesaurus.search.best import LAST_RANK, Barred, Best, from_keys
from thesaurus.search.growing import Slots, with_room
from thesaurus.search.index import Index
from thesaurus.search.terms import Terms
from thesaurus.search.units import PHRASE, bounds_of

# A list that has this share of the documents is kept as a full row, which adds much faster.
_DENSE = 1 / 10


class Lists:
    """Each unit that has been asked for has a slot. `weigh` takes tallies and their documents."""

    def __init__(
        self,
        index: Index,
        weigh: Callable[[Ints, Ints], Floats],
        phrases: Mapping[int, Sequence[int]],
    ) -> None:
        self.index, self._weigh, self._phrases = index, weigh, phrases
        self._slots = Slots()
        self._frequencies, self.bounds = np.empty(0, np.int64), np.zeros(1, np.int64)
        self._numbers, self._weights = np.empty(0, np.uint32), np.empty(0, np.float32)

    def slots(self, units: Ints) -> Ints:
        slots, new = self._slots.of(units)
        if (new < PHRASE).any():
            self._keep(*self.index.read(new[new < PHRASE]))
        if (new >= PHRASE).any():
            self._keep(*self.index.read_phrases(new[new >= PHRASE], self._phrases))
        return slots

    def frequencies(self, units: Ints) -> Ints:
        """How many documents have each unit."""
        slots = self.slots(units)
        return self._frequencies[slots]

    def _keep(self, lengths: Ints, postings: Ints) -> None:
        dense = lengths > _DENSE * self.index.size
        used = self.bounds[-1]
        bounds = used + bounds_of(np.where(dense, self.index.size, lengths))
        self._numbers = with_room(self._numbers, used, bounds[-1])
        self._weights = with_room(self._weights, used, bounds[-1])
        weights = self._weigh(postings & TALLY, postings >> TALLY_BITS)
        _place(postings, weights, lengths, bounds, self._numbers, self._weights)
        self._frequencies = np.concatenate([self._frequencies, lengths])
        self.bounds = np.concatenate([self.bounds, bounds[1:]])

    def best(self, terms: Terms, barred: Barred, top: int) -> Best:
        slots, index = self.slots(terms.units), self.index
        bounds = np.searchsorted(terms.queries, np.arange(len(barred.own) + 1))
        queries = bounds, slots, terms.weights.astype(np.float32)
        lists = self.bounds, self._numbers, self._weights
        keys = np.zeros((len(barred.own), min(top, index.size)), np.int64)
        scores = np.empty(index.size, np.float32)
        _search(queries, lists, tuple(barred), index.ranks, scores, scores.view(np.int32), keys)
        return from_keys(keys, index.by_id)

    def weights_in(self, terms: Terms, numbers: Ints) -> Floats:
        """A row for each term: its weight in each document of its query's row of `numbers`."""
        slots, numbers = self.slots(terms.units), numbers.astype(np.int64, order="C")
        table = np.zeros((len(slots), numbers.shape[1]))
        lists = self.bounds, self._numbers, self._weights
        _look_up(terms.queries, slots, lists, self.index.size, numbers, table)
        return table


@kernel
def _place(
    postings: Ints, weights: Floats, lengths: Ints, bounds: Ints, numbers: Ints, placed: Floats
) -> None:
    at = 0
    for slot in range(len(lengths)):
        start, full_row = bounds[slot], bounds[slot + 1] - bounds[slot] > lengths[slot]
        for i in range(lengths[slot]):
            number = postings[at] >> TALLY_BITS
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
        key = np.int64(bits[number]) << 32 | LAST_RANK - ranks[number]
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


@kernel
def _look_up(
    queries: Ints,
    slots: Ints,
    lists: tuple[Ints, Ints, Floats],
    size: int,
    wanted: Ints,
    table: Floats,
) -> None:
    starts, numbers, values = lists
    for term in range(len(slots)):
        start, end = starts[slots[term]], starts[slots[term] + 1]
        for column in range(table.shape[1]):
            number = wanted[queries[term], column]
            if end - start == size:
                table[term, column] = values[start + number]
                continue
            low, high = start, end
            while low < high:
                middle = (low + high) >> 1
                low, high = (middle + 1, high) if numbers[middle] < number else (low, middle)
            if low < end and numbers[low] == number:
                table[term, column] = values[low]
