"""Using word vectors, which needs NumPy alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from thesaurus.arrays import unit

if TYPE_CHECKING:
    from thesaurus.kernels import Floats


class WordVectors:
    """A unit vector for each name, and after them a row of zeros for every other word."""

    def __init__(self, names: list[str], vectors: Floats) -> None:
        self.names, self.vectors = names, vectors
        self._numbers = {name: number for number, name in enumerate(names)}

    def of_phrases(self, spellings: Sequence[str]) -> Floats:
        """The sum of each phrase's words, in which the last, its head, counts double."""
        phrases = [[self._numbers.get(word, -1) for word in s.split()] or [-1] for s in spellings]
        sums = self.vectors[[words[-1] for words in phrases]]
        for length in {len(words) for words in phrases}:
            rows = [row for row, words in enumerate(phrases) if len(words) == length]
            sums[rows] += self.vectors[[phrases[row] for row in rows]].sum(axis=1)
        return unit(sums)
