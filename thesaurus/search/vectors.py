"""Documents as unit vectors of words, to compare the hits of a query with one another."""

from collections.abc import Callable

import numpy as np

from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Floats, Ints, kernel
from thesaurus.search.best import Best
from thesaurus.search.growing import Slots, with_room
from thesaurus.search.index import Index
from thesaurus.search.units import bounds_of, owners

# Where each document's entries start and end, then the entries' words and weights.
_Table = tuple[Ints, Ints, Floats]


class Vectors:
    """Reads a document's vector when it is first a hit. `weigh` gives the weights of words."""

    def __init__(self, index: Index, weigh: Callable[[Ints], Floats]) -> None:
        self._index, self._weigh = index, weigh
        self._slots, self._word_weights = Slots(), np.empty(0)
        self._spans, self._used = np.full((index.size, 2), -1), 0
        self._words, self._weights = np.empty(0, np.uint32), np.empty(0, np.float32)

    def likeness_to_best(self, best: Best, k, n, p) -> Floats:
        """Rocchio feedback: each hit's likeness to the leading words of the best hits, up to 1."""
        table, numbers, scores = self._read(best)
        likeness = np.zeros(scores.shape, np.float32)
        votes = (scores[:, :k] / scores[:, :1].clip(min=1e-30)) ** p
        _likeness(table, numbers, votes, np.zeros(len(self._word_weights), np.float32), likeness, n)
        likeness *= scores > 0
        return likeness / likeness.max(axis=1, keepdims=True).clip(min=1e-30)

    def neighbours_scores(self, best: Best, k, eps, vt) -> Floats:
        """For each hit the mean score of its nearest hits, weighted by their squared cosines."""
        table, numbers, scores = self._read(best)
        means = np.zeros(scores.shape, np.float32)
        _neighbours(
            table,
            numbers,
            scores,
            np.zeros(len(self._word_weights), np.int32),
            means,
            k,
            float(eps),
            float(vt),
        )
        return means

    def _read(self, best: Best) -> tuple[_Table, Ints, Floats]:
        new = distinct(best.numbers[self._spans[best.numbers, 0] < 0]).astype(np.int64)
        if len(new):
            lengths, words, counts = self._index.vectors(new)
            slots, new_words = self._slots.of(words)
            self._word_weights = np.append(self._word_weights, self._weigh(new_words))
            weights = (1 + np.log(counts)) * self._word_weights[slots]
            bounds = bounds_of(lengths)
            weights /= np.sqrt(np.bincount(owners(bounds), weights**2, len(new))).repeat(lengths)
            start, end = self._used, self._used + len(words)
            self._words = with_room(self._words, start, end)
            self._weights = with_room(self._weights, start, end)
            self._words[start:end], self._weights[start:end], self._used = slots, weights, end
            self._spans[new] = start + np.column_stack([bounds[:-1], bounds[1:]])
        return (self._spans, self._words, self._weights), best.numbers.copy(), best.scores.copy()


@kernel
def _likeness(table: _Table, numbers: Ints, votes: Floats, centre: Floats, out: Floats, n) -> None:
    spans, words, weights = table
    seen = np.empty(len(centre), np.uint32)
    values = np.empty(len(centre), np.float32)
    for query in range(len(numbers)):
        count = 0
        for hit in range(votes.shape[1]):
            for i in range(spans[numbers[query, hit], 0], spans[numbers[query, hit], 1]):
                vote = votes[query, hit] * weights[i]
                if vote > 0 and centre[words[i]] == 0:
                    seen[count], count = words[i], count + 1
                centre[words[i]] += vote
        for i in range(count):
            values[i] = centre[seen[i]]
        floor = _nth_largest(values[:count], np.empty(n, np.float32))
        for i in range(count):
            centre[seen[i]] *= values[i] >= floor
        for hit in range(numbers.shape[1]):
            total = np.float32(0)
            for i in range(spans[numbers[query, hit], 0], spans[numbers[query, hit], 1]):
                total += centre[words[np.uint64(i)]] * weights[np.uint64(i)]
            out[query, hit] = total
        for i in range(count):
            centre[seen[i]] = 0


@kernel
def _neighbours(
    table: _Table, numbers: Ints, scores: Floats, rows: Ints, out: Floats, k, eps, vt
) -> None:
    """The cosines come from an inverted index of the hits, which grows hit by hit."""
    spans, words, weights = table
    size = numbers.shape[1]
    cosines, largest = np.empty((size, size), np.float32), np.empty(k, np.float32)
    room = size * 96 + 1
    before, holders, held = (
        np.empty(room, np.int32),
        np.empty(room, np.uint32),
        np.empty(room, np.float32),
    )
    for query in range(len(numbers)):
        hits, entries = 0, 0
        while hits < size and scores[query, hits] > 0:
            row = cosines[hits]
            for other in range(size):
                row[other] = 0
            for i in range(spans[numbers[query, hits], 0], spans[numbers[query, hits], 1]):
                if weights[i] < vt:
                    continue
                entries += 1
                entry = before[entries] = rows[words[i]]
                rows[words[i]], holders[entries], held[entries] = entries, hits, weights[i]
                while entry:
                    row[holders[entry]] += weights[i] * held[entry]
                    entry = before[entry]
            for other in range(hits):
                cosines[other, hits] = row[other]
            hits += 1
        for hit in range(hits):
            for i in range(spans[numbers[query, hit], 0], spans[numbers[query, hit], 1]):
                rows[words[i]] = 0
            floor = _nth_largest(cosines[hit, :hits], largest)
            total, weight = eps * scores[query, hit], eps
            for other in range(hits):
                if cosines[hit, other] >= floor:
                    total += cosines[hit, other] ** 2 * scores[query, other]
                    weight += cosines[hit, other] ** 2
            out[query, hit] = total / weight


@kernel
def _nth_largest(values: Floats, largest: Floats) -> float:
    """n is the length of `largest`. 0 if there are fewer positive values."""
    for i in range(len(largest)):
        largest[i] = 0
    for value in values:
        if value > largest[0]:
            at = 0
            while at + 1 < len(largest) and largest[at + 1] < value:
                largest[at], at = largest[at + 1], at + 1
            largest[at] = value
    return largest[0]
