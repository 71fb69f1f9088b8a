"""Weighted posting lists in memory, and the exact best documents for a sum of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.arrays import bounds_of
from thesaurus.kernels import Floats, Ints
from thesaurus.search import scoring
from thesaurus.search.best import Barred, Best, from_keys
from thesaurus.search.growing import Slots, with_room
from thesaurus.search.index import Index
from thesaurus.search.terms import Terms
from thesaurus.search.units import PHRASE

# A list that has this share of the documents is kept as a full row, which adds much faster.
_DENSE = 1 / 12


class Weighting(NamedTuple):
    """A posting weighs tf / (slope * tf + norm): a cosine's with slope 0, BM25's with slope 1."""

    tf: Floats  # for each tally
    slope: float
    norms: Floats  # for each document


class Lists:
    """Each unit that has been asked for has a slot."""

    def __init__(
        self,
        index: Index,
        weighting: Weighting,
        phrases: Mapping[int, Sequence[int]],
    ) -> None:
        self.index, self._weighting, self._phrases = index, weighting, phrases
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
        scoring.place(postings, self._weighting[:], lengths, bounds, self._numbers, self._weights)
        self._frequencies = np.concatenate([self._frequencies, lengths])
        self.bounds = np.concatenate([self.bounds, bounds[1:]])

    def best(self, terms: Terms, barred: Barred, top: int) -> Best:
        slots, index = self.slots(terms.units), self.index
        bounds = np.searchsorted(terms.queries, np.arange(len(barred.own) + 1))
        queries = bounds, slots, terms.weights.astype(np.float32)
        lists = self.bounds, self._numbers, self._weights
        keys = np.zeros((len(barred.own), min(top, index.size)), np.int64)
        scores = np.empty(index.size, np.float32)
        scoring.search(queries, lists, barred[:], index.ranks, scores, scores.view(np.int32), keys)
        return from_keys(keys, index.by_id)

    def weights_in(self, terms: Terms, numbers: Ints) -> Floats:
        """A row for each term: its weight in each document of its query's row of `numbers`."""
        slots, numbers = self.slots(terms.units), numbers.astype(np.int64, order="C")
        table = np.zeros((len(slots), numbers.shape[1]))
        lists = self.bounds, self._numbers, self._weights
        scoring.look_up(terms.queries, slots, lists, self.index.size, numbers, table)
        return table
