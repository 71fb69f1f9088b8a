"""The whole index at one revision of the documents. It reads postings when they are asked for."""

from functools import cached_property

import numpy as np

from thesaurus.corpus.counting import distinct, find
from thesaurus.kernels import Floats, Ints
from thesaurus.search import segments
from thesaurus.search.codec import COUNT, COUNT_BITS
from thesaurus.search.units import bounds_of, spans
from thesaurus.store import Store, documents, postings

_NONE = np.empty(0, np.int64)


class Index:
    """Documents are numbered from 0, segment after segment. Use it inside `store.reading()`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.segments = segments.load(store)
        self.languages = {row.lang for row in documents.batches(store)}
        self.offsets = bounds_of(np.array([len(s.serials) for s in self.segments], np.int64))
        self.serials = np.concatenate([_NONE, *(s.serials for s in self.segments)])
        self.lengths = np.concatenate([_NONE, *(s.lengths for s in self.segments)])
        self.size = len(self.serials)
        self._numbers = np.zeros(self.serials.max(initial=0) + 1, np.int32)
        self._numbers[self.serials] = np.arange(self.size)
        self.by_id = self.numbers(np.fromstring(postings.serials_by_id(store), np.int64, sep=","))
        self.ranks = np.empty(self.size, np.int32)  # each document's place in `by_id`
        self.ranks[self.by_id] = np.arange(self.size)
        self._ids = np.empty(self.size, object)
        self._named = np.zeros(self.size, np.bool_)

    def numbers(self, serials: Ints | list[int]) -> Ints:
        return self._numbers[serials]

    def ids(self, numbers: Ints) -> np.ndarray[tuple[int, ...], np.dtype[np.object_]]:
        new = distinct(numbers[~self._named[numbers]])
        self._ids[new] = postings.ids_of(self.store, self.serials[new].tolist())
        self._named[new] = True
        return self._ids[numbers]

    def read(self, units: Ints) -> tuple[Ints, Ints]:
        """The length of the list of each of some ascending units, and those lists end to end."""
        parts = [segment.read(units) for segment in self.segments]
        lengths = sum((lengths for lengths, _ in parts), np.zeros(len(units), np.int64))
        places = bounds_of(lengths)
        joined = np.empty(places[-1], np.int64)
        for offset, (part_lengths, part) in zip(self.offsets, parts, strict=False):
            joined[spans(places[:-1], part_lengths)] = part + (offset << COUNT_BITS)
            places[:-1] += part_lengths
        return lengths, joined

    def frequencies(self, words: Ints) -> tuple[Ints, Ints]:
        """How many documents have each word, and how often it occurs, without reading its list."""
        totals = np.zeros((2, len(words)), np.int64)
        for segment in self.segments:
            places = find(segment.words, words)
            known = places >= 0
            totals[0, known] += segment.frequencies[places[known]]
            totals[1, known] += segment.occurrences[places[known]]
        return totals[0], totals[1]

    def idf(self, frequencies: Ints) -> Floats:
        """Smoothed as in scikit-learn: ln((1 + N) / (1 + df)) + 1."""
        return np.log((1 + self.size) / (1 + frequencies)) + 1

    @cached_property
    def norms(self) -> Floats:
        """The length of each document's TF-IDF vector. It takes a pass over every word's list."""
        squares = []
        for segment in self.segments:
            lengths, found = segment.read(segment.words)
            idf = self.idf(self.frequencies(segment.words)[0])
            weights = np.repeat(idf, lengths) * SUBLINEAR[found & COUNT]
            squares.append(np.bincount(found >> COUNT_BITS, weights**2, len(segment.serials)))
        return np.sqrt(np.concatenate(squares))


SUBLINEAR = 1 + np.log(np.arange(COUNT + 1).clip(min=1))
