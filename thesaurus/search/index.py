"""The whole index at one revision of the documents. It reads postings when they are asked for."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from thesaurus.arrays import bounds_of, owners, runs, spans
from thesaurus.corpus.counting import distinct, find
from thesaurus.kernels import Floats, Ints, kernel
from thesaurus.search import segments
from thesaurus.search.codec import COUNTS, TALLY, TALLY_BITS
from thesaurus.search.units import VECTOR
from thesaurus.store import Store, documents, postings

SUBLINEAR = 1 + np.log(COUNTS.clip(min=1))  # for each tally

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
        self.ranks = np.empty(self.size, np.int64)  # each document's place in `by_id`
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
            _deal(part, part_lengths, offset << TALLY_BITS, places, joined)
        return lengths, joined

    def read_phrases(self, phrases: Ints, known: Mapping[int, Sequence[int]]) -> tuple[Ints, Ints]:
        """As `read`, for the documents that have every part, with the lowest of the tallies."""
        parts = [known.get(phrase, (phrase,)) for phrase in phrases.tolist()]
        sizes = np.array([*map(len, parts)], np.int64)
        units, inverse = np.unique(
            np.array([unit for part in parts for unit in part], np.int64), return_inverse=True
        )
        lengths, postings = self.read(units)
        tagged = postings[spans(bounds_of(lengths)[inverse], lengths[inverse])]
        tagged |= np.repeat(owners(bounds_of(sizes)), lengths[inverse]) << 40
        tagged.sort()
        bounds = runs(tagged >> TALLY_BITS)[1]
        lowest = tagged[bounds[:-1]]
        lowest = lowest[np.diff(bounds) == sizes[lowest >> 40]]
        return np.bincount(lowest >> 40, minlength=len(phrases)), lowest & (1 << 40) - 1

    def vectors(self, numbers: Ints) -> tuple[Ints, Ints, Ints]:
        """How many words the vector of each of some ascending documents has; the words; counts."""
        parts = []
        groups = np.split(numbers, np.searchsorted(numbers, self.offsets[1:-1]))
        for segment, offset, group in zip(self.segments, self.offsets, groups, strict=False):
            lengths, found = segment.read(VECTOR | group - offset)
            parts.append((lengths, segment.words[found >> TALLY_BITS], found & TALLY))
        lengths, words, counts = map(np.concatenate, zip(*parts, strict=True))
        return lengths, words, counts

    def frequencies(self, words: Ints) -> tuple[Ints, Ints]:
        """How many documents have each word, and how often it occurs, without reading its list."""
        words, inverse = np.unique(words, return_inverse=True)
        totals = np.zeros((2, len(words)), np.int64)
        for segment in self.segments:
            places = find(segment.words, words)
            known = places >= 0
            totals[0, known] += segment.frequencies[places[known]]
            totals[1, known] += segment.occurrences[places[known]]
        return totals[0, inverse], totals[1, inverse]

    def idf(self, frequencies: Ints) -> Floats:
        """Smoothed as in scikit-learn: ln((1 + N) / (1 + df)) + 1."""
        return np.log((1 + self.size) / (1 + frequencies)) + 1

    @cached_property
    def repetition(self) -> float:
        """How often a document that has a word uses it, on average."""
        uses = sum(int(segment.frequencies.sum()) for segment in self.segments)
        return max(1.0, int(self.lengths.sum()) / max(uses, 1))

    @cached_property
    def norms(self) -> Floats:
        """The length of each document's TF-IDF vector. It takes a pass over every word's list."""
        squares = []
        for segment in self.segments:
            lengths, found = segment.read(segment.words)
            idf = self.idf(self.frequencies(segment.words)[0])
            weights = np.repeat(idf, lengths) * SUBLINEAR[found & TALLY]
            squares.append(np.bincount(found >> TALLY_BITS, weights**2, len(segment.serials)))
        return np.sqrt(np.concatenate(squares))


@kernel
def _deal(part: Ints, lengths: Ints, offset: int, places: Ints, joined: Ints) -> None:
    """Add one segment's lists to the ends of the joined lists, and move `places` on."""
    at = 0
    for unit in range(len(lengths)):
        for i in range(lengths[unit]):
            joined[places[unit] + i] = part[at + i] + offset
        at += lengths[unit]
        places[unit] += lengths[unit]
