"""The shipped model, which turns a pair's evidence into a confidence and a type.

It is the mean of a few networks with one hidden layer each. training/pairs.py fits it.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from thesaurus.kernels import Floats
from thesaurus.mining.pairs.features import Table

# With 'broader', b is the broader of the two; with 'narrower', a is.
RELATIONS = ("antonym", "broader", "coordinate", "narrower", "synonym")
MODEL = Path(__file__).with_name("model.npz")

_DECIDED = 0.7  # the share that one relation needs, or the pair stays 'similar'
_BLOCK = 8192


class Model(NamedTuple):
    features: np.ndarray
    low: Floats  # evidence beyond what training saw counts for no more
    high: Floats
    hidden: Floats  # network, feature, unit
    hidden_bias: Floats
    output: Floats  # network, unit, class: the relations, then 'wrong'
    output_bias: Floats
    calibration: Floats  # a slope and an offset for the log odds

    def odds(self, rows: Floats) -> Floats:
        """For each squashed row, the odds of each relation against the pair's being wrong."""
        units = np.maximum(rows.clip(self.low, self.high) @ self.hidden + self.hidden_bias, 0)
        scores = (units @ self.output + self.output_bias).mean(axis=0, dtype=np.float64)
        odds = np.exp(scores[:, :-1] - scores[:, -1:])
        slope, offset = self.calibration
        return np.asarray(odds * odds.sum(axis=1, keepdims=True) ** (slope - 1) * np.exp(offset))


def squashed(table: Table, features: np.ndarray) -> Floats:
    """Shares stay nearly as they are, and counts become logarithms."""
    return np.arcsinh(4 * np.column_stack([table[name].astype(np.float32) for name in features]))


@cache
def shipped() -> Model:
    with np.load(MODEL) as arrays:
        return Model(**arrays)


def weigh(table: Table) -> Floats:
    model = shipped()
    rows = squashed(table, model.features)
    return np.vstack([model.odds(part) for part in np.array_split(rows, len(rows) // _BLOCK + 1)])


def confidences(odds: Floats) -> Floats:
    """The probability that each pair stands in one of the relations."""
    return np.asarray(1 - 1 / (1 + odds.sum(axis=1)))


def relations(odds: Floats) -> list[str]:
    decided = odds.max(axis=1) >= _DECIDED * odds.sum(axis=1)
    return [(*RELATIONS, "similar")[i] for i in np.where(decided, odds.argmax(axis=1), -1)]
