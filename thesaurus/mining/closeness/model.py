"""The shipped model: a network over the features, plus a weight for some of the words.

training/closeness.py fits it.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from thesaurus.corpus.counting import find
from thesaurus.kernels import Floats, Ints
from thesaurus.mining.closeness.features import Pair, cues
from thesaurus.text.interning import hash_strings

MODEL = Path(__file__).with_name("model.npz")


class Model(NamedTuple):
    low: Floats  # a feature beyond what training saw counts for no more
    high: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    cues: Ints  # hashes, ascending
    cue_weights: Floats  # and a last 0, for any other cue

    def by_features(self, rows: Floats) -> Floats:
        units = np.maximum(rows.clip(self.low, self.high) @ self.hidden + self.hidden_bias, 0)
        return np.asarray(units @ self.output + self.output_bias)

    def by_words(self, pairs: Sequence[Pair]) -> Floats:
        found = [cues(pair) for pair in pairs]
        places = find(self.cues, hash_strings([cue for its in found for cue in its]))
        owners = np.repeat(np.arange(len(pairs)), [len(its) for its in found])
        return np.bincount(owners, self.cue_weights[places], len(pairs)).astype(np.float64)


@cache
def shipped() -> Model:
    with np.load(MODEL) as arrays:
        return Model(**arrays)
