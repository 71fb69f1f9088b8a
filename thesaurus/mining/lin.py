"""Lin's similarity between nouns, as Suzuki and Fukumoto use it (their formulas 1 and 2).

A noun w is a row. A feature (r, w'), a relation with a predicate, is a column.
"""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from thesaurus import progress
from thesaurus.kernels import Floats, Ints, kernel
from thesaurus.parallel import in_blocks

_BLOCK = 512


def information(counts: csr_array, relations: Ints) -> csr_array:
    """I(w,r,w') = log(|w,r,w'| |*,r,*| / (|w,r,*| |*,r,w'|)), kept where it is positive.

    `relations` gives each column's relation. A row's entries are then the set T(w).
    """
    triples = counts.tocoo()
    noun, feature, count = triples.row, triples.col, triples.data.astype(np.float64)
    relation = relations[feature]
    noun_relation = noun.astype(np.int64) * (int(relations.max(initial=0)) + 1) + relation

    def total(by: Ints) -> Floats:
        return np.asarray(np.bincount(by, count)[by], np.float64)

    ratio = count * total(relation) / (total(noun_relation) * total(feature))
    kept = ratio > 1
    return csr_array((np.log(ratio[kept]), (noun[kept], feature[kept])), shape=counts.shape)


def similarity(weights: csr_array, first: Ints, second: Ints) -> Floats:
    """Sim(w1, w2) for each pair of rows: their information in common, over all of it."""
    totals = np.asarray(weights.sum(axis=1, dtype=np.float64))
    whole = totals[first] + totals[second]
    return np.asarray(in_common(weights, first, second)[1] / np.where(whole > 0, whole, 1))


def in_common(weights: csr_array, first: Ints, second: Ints) -> tuple[Ints, Floats]:
    """For each pair of rows, how many features they share, and both rows' weights on them."""
    weights.sort_indices()
    return _in_common(_parts(weights), first.astype(np.int64), second.astype(np.int64))


def nearest(weights: csr_array, top: int, rows: Ints | None = None) -> tuple[Ints, Floats]:
    """The `top` most similar nouns to each row, best first, and their similarities.

    Exact, with one dense row in memory for each core. A tie goes to the lower row; places that
    no noun with a shared feature fills hold -1.
    """
    rows = np.arange(weights.shape[0]) if rows is None else rows.astype(np.int64)
    by_feature = weights.T.tocsr()
    search = partial(
        _nearest, _parts(weights), _parts(by_feature), np.asarray(weights.sum(axis=1)), top
    )
    blocks = np.array_split(rows, len(rows) // _BLOCK + 1)
    found = list(progress.track(in_blocks(search, blocks), "Comparing nouns", len(blocks)))
    return np.concatenate([f[0] for f in found]), np.concatenate([f[1] for f in found])


def reciprocal(neighbours: Ints) -> tuple[Ints, Ints]:
    """The pairs of rows, the lower first, in which each is the other's nearest neighbour."""
    best, rows = neighbours[:, 0], np.arange(len(neighbours))
    mutual = (best > rows) & (best[best] == rows)
    return rows[mutual], best[mutual]


_Sparse = tuple[Ints, Ints, Floats]


def _parts(matrix: csr_array) -> _Sparse:
    # Unsigned indices spare the kernel a test for negative ones in its inner loop.
    return (
        matrix.indptr.astype(np.uint64),
        matrix.indices.astype(np.uint32),
        matrix.data.astype(np.float64, copy=False),
    )


@kernel
def _in_common(by_noun: _Sparse, first: Ints, second: Ints) -> tuple[Ints, Floats]:
    bounds, features, weights = by_noun
    counts, sums = np.zeros(len(first), np.int32), np.zeros(len(first), np.float64)
    for pair in range(len(first)):
        j, end = bounds[second[pair]], bounds[second[pair] + 1]
        for i in range(bounds[first[pair]], bounds[first[pair] + 1]):
            while j < end and features[j] < features[i]:
                j += np.uint64(1)
            if j < end and features[j] == features[i]:
                counts[pair] += 1
                sums[pair] += weights[i] + weights[j]
    return counts, sums


@kernel
def _nearest(
    by_noun: _Sparse, by_feature: _Sparse, totals: Floats, top: int, rows: Ints
) -> tuple[Ints, Floats]:
    noun_bounds, features, own = by_noun
    feature_bounds, nouns, theirs = by_feature
    neighbours = np.empty((len(rows), top), np.int32)
    scores = np.empty((len(rows), top), np.float64)
    shared = np.zeros(len(totals), np.float64)
    for out, row in enumerate(rows):
        for i in range(noun_bounds[row], noun_bounds[row + 1]):
            weight = own[i]
            for j in range(feature_bounds[features[i]], feature_bounds[features[i] + 1]):
                shared[nouns[j]] += weight + theirs[j]
        shared[row] = 0
        for place in range(top):
            neighbours[out, place], scores[out, place] = -1, 0.0
        least, total = 0.0, totals[row]
        for other in range(len(shared)):
            if shared[other] > least * (total + totals[other]):
                score, place = shared[other] / (total + totals[other]), top - 1
                if score > least:
                    while place and scores[out, place - 1] < score:
                        neighbours[out, place] = neighbours[out, place - 1]
                        scores[out, place] = scores[out, place - 1]
                        place -= 1
                    neighbours[out, place], scores[out, place] = other, score
                    least = scores[out, top - 1]
            shared[other] = 0
    return neighbours, scores
