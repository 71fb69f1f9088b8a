"""The best documents for many queries, as the stages of ranking hand them on."""

from typing import NamedTuple

import numpy as np

from thesaurus.kernels import Floats, Ints

# A key holds a score's bits above this minus the document's rank by id, so keys sort as hits do.
LAST_RANK = 0xFFFFFFFF


class Barred(NamedTuple):
    """The documents that may not be found."""

    everywhere: Floats  # for each document minus infinity, or else 0
    own: Ints  # for each query one more document, or -1


class Best(NamedTuple):
    """For each query a row of documents, best first. A score of 0 marks the end of the hits."""

    numbers: Ints
    scores: Floats
    gains: dict[str, Floats]  # how much of each score came from each stage after the first

    def first(self, count: int) -> "Best":
        gains = {stage: gain[:, :count] for stage, gain in self.gains.items()}
        return Best(self.numbers[:, :count], self.scores[:, :count], gains)

    def plus(self, stage: str, gain: Floats, ranks: Ints) -> "Best":
        """Add to the scores of the first hits and sort again. No gain may be negative."""
        whole = np.zeros(self.scores.shape, np.float32)
        whole[:, : gain.shape[1]] = gain
        scores = self.scores + whole
        keys = scores.view(np.int32).astype(np.int64) << 32 | LAST_RANK - ranks[self.numbers]
        order = np.argsort(-keys) + np.arange(0, keys.size, keys.shape[1])[:, None]
        gains = {name: part.take(order) for name, part in (self.gains | {stage: whole}).items()}
        return Best(self.numbers.take(order), scores.take(order), gains)

    def gains_at(self, query: int, rank: int) -> dict[str, float]:
        return {stage: float(gain[query, rank]) for stage, gain in self.gains.items()}


def from_keys(keys: Ints, by_id: Ints) -> Best:
    keys = np.sort(keys)[:, ::-1]
    numbers = by_id.take(LAST_RANK - (keys & LAST_RANK), mode="clip")
    return Best(numbers, (keys >> 32).astype(np.int32, order="C").view(np.float32), {})
