"""Fit the model that scores and types pairs: `python -m training.pairs`.

It learns from pairs_labels.tsv, model-labelled pairs from the corpora of pairs_corpora.py, and
prints its cross-validated figures. A pair is in one fold, whatever corpora it occurs in.
"""

import warnings
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from benchmarks.data import CORPORA
from thesaurus.mining.pairs import model
from thesaurus.mining.pairs.choosing import CONFIDENT
from thesaurus.mining.pairs.model import Model
from training.pairs_corpora import (
    LABELS,
    NAMES,
    Weighed,
    is_for_tuning,
    profile_of,
    read_labels,
    weigh,
)

NETWORKS, UNITS, PENALTY, EPOCHS = 8, 48, 1.0, 40


class Examples(NamedTuple):
    features: np.ndarray
    rows: np.ndarray
    labels: np.ndarray
    pairs: np.ndarray
    corpora: np.ndarray


def gather(corpora: Iterable[tuple[str, Weighed]]) -> Examples:
    labels, parts = read_labels(LABELS), []
    for name, weighed in corpora:
        features = np.array(list(weighed.table))
        found = [
            i for i, pair in enumerate(weighed.keys) if pair in labels and is_for_tuning(*pair)
        ]
        pairs = [weighed.keys[i] for i in found]
        rows = model.squashed(weighed.table, features)[found]
        ids = ["\t".join(sorted(pair)) for pair in pairs]
        parts.append((rows, [labels[pair] for pair in pairs], ids, [name] * len(pairs)))
    return Examples(features, *map(np.concatenate, zip(*parts, strict=True)))


def fit(features: np.ndarray, rows: np.ndarray, labels: np.ndarray, networks: int) -> Model:
    """The scaling of the features is folded into the hidden layer."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.1
    layers = []
    for seed in range(networks):
        network = MLPClassifier(
            (UNITS,), alpha=PENALTY, max_iter=EPOCHS, learning_rate_init=0.002, random_state=seed
        ).fit((rows - mean) / spread, labels)
        assert list(network.classes_) == [*model.RELATIONS, "wrong"]
        (hidden, output), (hidden_bias, output_bias) = network.coefs_, network.intercepts_
        hidden = hidden / spread[:, None]
        layers.append((hidden, [hidden_bias - mean @ hidden], output, [output_bias]))
    weights = (np.array(layer, np.float32) for layer in zip(*layers, strict=True))
    return Model(features, rows.min(axis=0), rows.max(axis=0), *weights, np.array([1.0, 0.0]))


def cross_validated(examples: Examples) -> np.ndarray:
    """Each example's odds, from a model that never saw its pair."""
    odds = np.empty((len(examples.rows), len(model.RELATIONS)))
    for seen, unseen in GroupKFold(5).split(examples.rows, groups=examples.pairs):
        fitted = fit(examples.features, examples.rows[seen], examples.labels[seen], networks=3)
        odds[unseen] = fitted.odds(examples.rows[unseen])
    return odds


def train(examples: Examples) -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is part of the fit
    odds, right = cross_validated(examples), examples.labels != "wrong"
    log_odds = np.log(odds.sum(axis=1, keepdims=True))
    scaling = LogisticRegression().fit(log_odds, right)
    confidences, types = scaling.predict_proba(log_odds)[:, 1], np.array(model.relations(odds))
    for lang in CORPORA:
        chosen = np.char.startswith(examples.corpora, lang) & (confidences >= CONFIDENT)
        typed = chosen & (types != "similar")
        print(
            f"{lang}: {chosen.sum()} confident, {right[chosen].mean():.1%} right, "
            f"{typed.sum()} typed, {(types == examples.labels)[typed].mean():.1%} rightly"
        )
    fitted = fit(examples.features, examples.rows, examples.labels, NETWORKS)
    calibration = np.array([scaling.coef_[0, 0], scaling.intercept_[0]])
    np.savez_compressed(model.MODEL, **fitted._replace(calibration=calibration)._asdict())


if __name__ == "__main__":
    train(gather((name, weigh(profile_of(name))) for name in NAMES))
