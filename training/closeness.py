"""Fit `compare`'s closeness: `python -m training.closeness DB`, where DB has the US patents.

It learns from the training part of the Patent Phrase Similarity set (Aslanyan and Wetherbee,
Google, CC BY 4.0). It first prints figures for a fifth of the anchors, held back from a trial fit.
"""

import sys
import warnings
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor

from benchmarks.closeness import rated
from thesaurus.corpus.batches import read_batches
from thesaurus.mining.closeness.features import Pair, cues, features, read_pairs
from thesaurus.mining.closeness.model import MODEL, Model
from thesaurus.mining.closeness.space import build_space, space_of
from thesaurus.store import Store
from thesaurus.text.interning import hash_strings

NETWORKS, UNITS, PENALTY, EPOCHS = 3, 64, 0.2, 8
CUE_PENALTY, LEAST_WEIGHT = 25, 0.001
SMALL_CORPUS = 0.03  # of the patents


def tables_of(store: Store, pairs: list[Pair]) -> dict[str, np.ndarray]:
    """The features under corpora of three sizes, so that one model serves any database."""
    with store.reading():
        spaces = {
            "whole corpus": space_of(store, "en"),
            "small corpus": build_space(read_batches(store, "en"), SMALL_CORPUS),
            "no corpus": build_space([]),
        }
    return {name: features(pairs, space, {}) for name, space in spaces.items()}


def fit_networks(rows: np.ndarray, ratings: np.ndarray, networks: int) -> Model:
    """The mean of some networks is one wider network. The scaling is folded into its layers."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.05
    settings = {"alpha": PENALTY, "max_iter": EPOCHS, "batch_size": 256}
    fitted = [
        MLPRegressor(hidden_layer_sizes=(UNITS,), random_state=seed, **settings).fit(
            (rows - mean) / spread, (ratings - ratings.mean()) / ratings.std()
        )
        for seed in range(networks)
    ]
    hidden = np.hstack([network.coefs_[0] for network in fitted]) / spread[:, None]
    hidden_bias = np.hstack([network.intercepts_[0] for network in fitted]) - mean @ hidden
    output = np.vstack([network.coefs_[1] for network in fitted])[:, 0] * ratings.std() / networks
    bias = np.mean([network.intercepts_[1] for network in fitted]) * ratings.std() + ratings.mean()
    layers = rows.min(axis=0), rows.max(axis=0), hidden, hidden_bias, output, bias
    return Model(*(np.array(layer, np.float32) for layer in layers), np.empty(0), np.zeros(1))


def fit(pairs: list[Pair], tables: list[np.ndarray], ratings: np.ndarray, networks: int) -> Model:
    """The networks first. The words' weights then explain what is left."""
    model = fit_networks(np.vstack(tables), np.tile(ratings, len(tables)), networks)
    counter = CountVectorizer(analyzer=cues, min_df=2)
    left = ratings - model.by_features(tables[0])
    weights = Ridge(CUE_PENALTY, fit_intercept=False).fit(counter.fit_transform(pairs), left).coef_
    kept = abs(weights) >= LEAST_WEIGHT
    hashes = hash_strings(counter.get_feature_names_out()[kept].tolist())
    weights = np.append(weights[kept][np.argsort(hashes)], 0).astype(np.float16)
    return model._replace(cues=np.sort(hashes), cue_weights=weights)


def train(store: Store) -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is part of the fit
    labels, scores = rated("train")
    pairs, ratings = read_pairs(labels, "en"), np.array(scores)
    tables = tables_of(store, pairs)
    anchors = np.unique([anchor for anchor, _ in labels], return_inverse=True)[1]
    seen, unseen = np.flatnonzero(anchors % 5), np.flatnonzero(anchors % 5 == 0)
    trial = fit([pairs[i] for i in seen], [t[seen] for t in tables.values()], ratings[seen], 1)
    for name, table in tables.items():
        found = trial.by_features(table[unseen]) + trial.by_words([pairs[i] for i in unseen])
        print(f"{name}: Spearman {spearmanr(found, ratings[unseen]).statistic:.3f}")
    np.savez_compressed(MODEL, **fit(pairs, list(tables.values()), ratings, NETWORKS)._asdict())


if __name__ == "__main__":
    train(Store(Path(sys.argv[1])))
