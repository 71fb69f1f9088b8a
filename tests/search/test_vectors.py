"""The stages that rescore hits, against the same sums on a dense matrix."""

import numpy as np
import pytest

from thesaurus.search import vectors
from thesaurus.search.best import Best
from thesaurus.search.codec import COUNTS, TALLY, TALLY_BITS
from thesaurus.search.index import Index


@pytest.fixture
def case(thesaurus, add):
    rng = np.random.default_rng(0)
    words = [a + b + "k" for a in ("ba", "ke", "lo", "mu", "zi") for b in ("ra", "ti", "vo", "nu")]
    add(**{f"d{i}": " ".join(rng.choice(words, rng.integers(5, 40))) for i in range(50)})
    index = Index(thesaurus.store)

    def weigh(units):
        return 1 + units % 97 / 97

    units = index.segments[0].words
    lengths, postings = index.read(units)
    matrix = np.zeros((50, len(units)))
    tfs = 1 + vectors.REPETITION * np.log(COUNTS[postings & TALLY])
    matrix[postings >> TALLY_BITS, np.arange(len(units)).repeat(lengths)] = tfs
    matrix *= weigh(units)
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    numbers = np.array([rng.permutation(50)[:40] for _ in range(3)], np.int32)
    best = Best(numbers, -np.sort(-rng.random((3, 40), np.float32)), {})
    return vectors.Vectors(index, weigh), best, matrix


def test_feedback(case):
    fast, best, matrix = case
    for numbers, scores, found in zip(*best[:2], fast.likeness_to_best(best), strict=True):
        top = slice(vectors.FEEDBACK_HITS)
        centre = scores[top] ** vectors.VOTE_POWER @ matrix[numbers[top]]
        centre[np.argsort(-centre)[vectors.FEEDBACK_WORDS :]] = 0
        likeness = matrix[numbers] @ centre
        assert found == pytest.approx(likeness / likeness.max(), rel=1e-4)


def test_neighbours(case):
    fast, best, matrix = case
    for numbers, scores, found in zip(*best[:2], fast.neighbours_scores(best), strict=True):
        for hit, number in enumerate(numbers):
            cosines = matrix[numbers] @ matrix[number]
            cosines[hit] = 0
            cosines[np.argsort(-cosines)[vectors.NEIGHBOURS :]] = 0
            cosines[hit] = vectors.OWN_COSINE
            assert found[hit] == pytest.approx(np.average(scores, weights=cosines**2), rel=1e-4)
