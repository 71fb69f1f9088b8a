"""Documents as unit vectors of words, to compare the hits of a query with one another."""

from collections.abc import Callable

import numpy as np

from thesaurus.arrays import bounds_of, owners
from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Floats, Ints, kernel
from thesaurus.search.best import Best
from thesaurus.search.growing import Slots, with_room
from thesaurus.search.index import Index
from thesaurus.search.segments import VECTOR_WORDS

REPETITION = 0.4  # between documents, sharing a word matters more than how often
FEEDBACK_HITS, FEEDBACK_WORDS = 10, 15
VOTE_POWER = 4  # a hit with half the best score has 1/16 of its vote
NEIGHBOURS = 12
OWN_COSINE = 0.14  # a hit with no near neighbour keeps its own score

# Where each document's entries start and end, then the entries' words and weights.
_Table = tuple[Ints, Ints, Floats]


class Vectors:
    """Reads a document's vector when it is first a hit. `weigh` gives the weights of words."""

    def __init__(self, index: Index, weigh: Callable[[Ints], Floats]) -> None:
        self._index, self._weigh = index, weigh
        self._slots, self._word_weights = Slots(), np.empty(0)
        self._spans, self._used = np.full((index.size, 2), -1), 0
        self._words, self._weights = np.empty(0, np.uint32), np.empty(0, np.float32)

    def likeness_to_best(self, best: Best) -> Floats:
        """Rocchio feedback: each hit's likeness to the leading words of the best hits, up to 1."""
        table, numbers = self._read(best)
        votes = (best.scores[:, :FEEDBACK_HITS] / best.scores[:, :1].clip(min=1e-30)) ** VOTE_POWER
        centre = np.zeros(len(self._word_weights), np.float32)
        likeness = np.zeros(numbers.shape, np.float32)
        _likeness(table, numbers, votes, centre, np.empty(FEEDBACK_WORDS, np.float32), likeness)
        likeness *= best.scores > 0
        return np.asarray(likeness / likeness.max(axis=1, keepdims=True).clip(min=1e-30))

    def neighbours_scores(self, best: Best) -> Floats:
        """For each hit the mean score of its nearest hits, weighted by their squared cosines."""
        table, numbers = self._read(best)
        means = np.zeros(numbers.shape, np.float32)
        rows = np.zeros(len(self._word_weights), np.int32)
        matrix = np.zeros((numbers.shape[1] * VECTOR_WORDS // 2 + 1, numbers.shape[1]), np.float32)
        for query, hits in enumerate(np.count_nonzero(best.scores, axis=1).tolist()):
            cosines = np.zeros((hits, hits), np.float32)
            _cosines(table, numbers[query, :hits], rows, matrix, cosines)
            if hits > NEIGHBOURS:
                cosines *= cosines >= np.partition(cosines, -NEIGHBOURS)[:, -NEIGHBOURS, None]
            np.fill_diagonal(cosines, OWN_COSINE)
            weights = np.square(cosines, dtype=np.float64)
            means[query, :hits] = weights @ best.scores[query, :hits] / (weights @ np.ones(hits))
        return means

    def _read(self, best: Best) -> tuple[_Table, Ints]:
        new = distinct(best.numbers[self._spans[best.numbers, 0] < 0]).astype(np.int64)
        if len(new):
            lengths, words, counts = self._index.vectors(new)
            slots, new_words = self._slots.of(words)
            self._word_weights = np.append(self._word_weights, self._weigh(new_words))
            weights = (1 + REPETITION * np.log(counts)) * self._word_weights[slots]
            bounds = bounds_of(lengths)
            weights /= np.sqrt(np.bincount(owners(bounds), weights**2, len(new))).repeat(lengths)
            start, end = self._used, self._used + len(words)
            self._words = with_room(self._words, start, end)
            self._weights = with_room(self._weights, start, end)
            self._words[start:end], self._weights[start:end], self._used = slots, weights, end
            self._spans[new] = start + np.column_stack([bounds[:-1], bounds[1:]])
        return (self._spans, self._words, self._weights), best.numbers.copy()


@kernel
def _likeness(
    table: _Table, numbers: Ints, votes: Floats, centre: Floats, leading: Floats, out: Floats
) -> None:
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
        floor = _nth_largest(values[:count], leading)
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
def _cosines(table: _Table, numbers: Ints, rows: Ints, matrix: Floats, out: Floats) -> None:
    """Each word that two hits share gets a row of `matrix`. It and `rows` are left all zero."""
    spans, words, weights = table
    shared = 0
    for number in numbers:
        for word in words[spans[number, 0] : spans[number, 1]]:
            shared += rows[word] < 0  # which marks a word that has been seen once
            rows[word] = rows[word] if rows[word] > 0 else shared if rows[word] else -1
    for hit, number in enumerate(numbers):
        earlier = min((hit + 31) // 32 * 32, len(numbers))  # rounded up for the vector unit
        for i in range(spans[number, 0], spans[number, 1]):
            row, weight = rows[words[i]], weights[i]
            if row > 0:
                for other in range(earlier):
                    out[hit, other] += weight * matrix[row, other]
                matrix[row, hit] = weight
        for other in range(hit):
            out[other, hit] = out[hit, other]
    for number in numbers:
        for word in words[spans[number, 0] : spans[number, 1]]:
            rows[word] = 0
    for row in range(shared + 1):
        for hit in range(len(numbers)):
            matrix[row, hit] = 0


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
    return float(largest[0])
