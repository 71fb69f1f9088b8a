"""Counting the contexts of terms, and weighing them by Lin's information."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from thesaurus.corpus.counting import Tally, distinct
from thesaurus.kernels import Ints
from thesaurus.mining import lin

_WORD_BITS, _RELATION_BITS = 24, 15


class Named(NamedTuple):
    """A column of strings: `numbers` index `names`."""

    numbers: Ints
    names: Sequence[str]


@dataclass(frozen=True)
class Space:
    """A row of information for each term. A column is a relation with a word."""

    weights: csr_array
    columns: Ints
    relations: list[str]
    words: list[str]

    def shared(self, a: int, b: int, top: int = 6) -> list[tuple[str, str]]:
        """The (relation, word) contexts that add most to the similarity of two terms."""
        bounds, indices, data = self.weights.indptr, self.weights.indices, self.weights.data
        first, second = slice(bounds[a], bounds[a + 1]), slice(bounds[b], bounds[b + 1])
        both, i, j = np.intersect1d(indices[first], indices[second], True, True)
        best = both[np.argsort(-np.minimum(data[first][i], data[second][j]), kind="stable")[:top]]
        contexts = (divmod(column, 1 << _WORD_BITS) for column in self.columns[best].tolist())
        return [(self.relations[relation], self.words[word]) for relation, word in contexts]


class Contexts:
    """Counts of (term, relation, word). Term -1 stands for all that are below the floor."""

    def __init__(self, terms: int) -> None:
        self._terms = terms
        self._tally = Tally()
        self._relations: dict[str, int] = {}
        self._words: dict[str, int] = {}

    def add(self, terms: Ints, relations: Named, words: Named, once_in: Ints | None = None) -> None:
        """Count some triples, or only those that differ within each group of `once_in`."""
        column = _numbered(relations, self._relations) << _WORD_BITS | _numbered(words, self._words)
        keys = (terms.astype(np.int64) + 1) << (_WORD_BITS + _RELATION_BITS) | column
        if once_in is not None:
            bounds = np.flatnonzero(np.diff(once_in)) + 1
            keys = np.concatenate([distinct(group) for group in np.split(keys, bounds)])
        self._tally.add(*np.unique(keys, return_counts=True))

    def space(self, least: int = 0) -> Space:
        """Terms with fewer than `least` distinct contexts get an empty row."""
        keys, counts = self._tally.totals()
        relations, relation_ranks = _sorted(self._relations)
        words, word_ranks = _sorted(self._words)
        rows, column = np.divmod(keys, 1 << (_WORD_BITS + _RELATION_BITS))
        relation, word = np.divmod(column, 1 << _WORD_BITS)
        columns, column = np.unique(
            relation_ranks[relation] << _WORD_BITS | word_ranks[word], return_inverse=True
        )
        matrix = csr_array((counts[:, 0], (rows, column)), shape=(self._terms + 1, len(columns)))
        weights = lin.information(matrix, columns >> _WORD_BITS)[1:]
        weights.data *= np.repeat(np.diff(matrix.indptr)[1:] >= least, np.diff(weights.indptr))
        weights.eliminate_zeros()
        return Space(weights, columns, relations, words)


def _numbered(column: Named, numbers: dict[str, int]) -> Ints:
    used = np.flatnonzero(np.bincount(column.numbers, minlength=len(column.names)))
    table = np.zeros(len(column.names), np.int64)
    table[used] = [numbers.setdefault(column.names[i], len(numbers)) for i in used.tolist()]
    return table[column.numbers]


def _sorted(numbers: dict[str, int]) -> tuple[list[str], Ints]:
    """Renumber in alphabetical order, so that nothing depends on the order of the batches."""
    names = sorted(numbers)
    return names, np.argsort(np.array([numbers[name] for name in names], np.int64))
