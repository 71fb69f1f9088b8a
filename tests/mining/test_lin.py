from collections import Counter
from math import log

import numpy as np
import pytest
from scipy.sparse import csr_array

from thesaurus.mining import lin


def naive_similarity(triples):
    """Formulas 1 and 2, read off the page."""
    count = Counter(triples)

    def total(w=None, r=None, p=None):
        return sum(
            n for t, n in count.items() if w in (None, t[0]) and r == t[1] and p in (None, t[2])
        )

    features = {w: {} for w, _, _ in count}
    for (w, r, p), n in count.items():
        information = log(n * total(r=r) / (total(w=w, r=r) * total(r=r, p=p)))
        if information > 0:
            features[w][r, p] = information

    def similarity(a, b):
        a, b = features.get(a, {}), features.get(b, {})
        shared = sum(a[f] + b[f] for f in a.keys() & b.keys())
        return shared and shared / (sum(a.values()) + sum(b.values()))

    return similarity


def weights_of(triples, nouns, predicates):
    w, r, p = np.array(triples).T
    counts = csr_array((np.ones(len(w)), (w, r * predicates + p)), shape=(nouns, 3 * predicates))
    return lin.information(counts, np.arange(3 * predicates) // predicates)


def test_a_case_worked_by_hand():
    # Eight triples of one relation. Predicate 0 goes with nouns 0 and 1, so I = log(1*8/(2*2)) for
    # each; predicates 1 and 2 go with one of them alone, so I = log(1*8/(2*1)).
    # Sim = (log 2 + log 2) / (2 * (log 2 + log 4)) = 1/3.
    triples = [(0, 0, 0), (0, 0, 1), (1, 0, 0), (1, 0, 2), *[(2, 0, 3)] * 4]
    neighbours, scores = lin.nearest(weights_of(triples, 3, 4), top=2)
    assert neighbours.tolist() == [[1, -1], [0, -1], [-1, -1]]
    assert scores[0, 0] == pytest.approx(1 / 3)
    assert [pair.tolist() for pair in lin.reciprocal(neighbours)] == [[0], [1]]


@pytest.mark.parametrize("seed", range(5))
def test_the_fast_paths_equal_the_naive_formula(seed):
    random = np.random.default_rng(seed)
    triples = [tuple(t) for t in random.integers(0, [25, 3, 9], (300, 3)).tolist()]
    naive = naive_similarity(triples)
    expected = np.array([[naive(a, b) * (a != b) for b in range(25)] for a in range(25)])
    weights = weights_of(triples, 25, 9)

    neighbours, scores = lin.nearest(weights, top=4)
    assert scores == pytest.approx(-np.sort(-expected)[:, :4])
    assert np.take_along_axis(expected, neighbours, 1) == pytest.approx(scores)
    first, second = np.triu_indices(25, 1)
    assert lin.similarity(weights, first, second) == pytest.approx(expected[first, second])
