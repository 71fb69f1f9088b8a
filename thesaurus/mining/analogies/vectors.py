"""The vector space: positive PMI, SVD and the average similarity score."""

import numpy as np
from scipy import sparse

from thesaurus.kernels import Floats

_OVERSAMPLING = 20


def positive_pmi(counts: sparse.csr_array) -> sparse.csr_array:
    """max(0, log(p(x, y) / (p(x) p(y)))): Matsuoka, Zang and Lepage's formula 1."""
    cells = counts.tocoo()
    expected = counts.sum(axis=1)[cells.row] / max(counts.sum(), 1) * counts.sum(axis=0)[cells.col]
    pmi = np.log(cells.data / expected).astype(np.float32)
    kept = pmi > 0
    return sparse.csr_array((pmi[kept], (cells.row[kept], cells.col[kept])), counts.shape)


def latent(matrix: sparse.csr_array, dimensions: int, rounds: int = 8) -> Floats:
    """U_k Σ_k, whose rows have the cosines of U_k Σ_k V_k^T: formulas 2 and 3.

    Found by subspace iteration from a seeded start, so every run gives the same.
    """
    shape = matrix.shape[1], dimensions + _OVERSAMPLING
    basis = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(rounds):
        basis, _ = np.linalg.qr(matrix.T @ (matrix @ basis))
    projected = matrix @ basis
    _, axes = np.linalg.eigh(projected.T @ projected)
    return np.asarray(projected @ axes[:, ::-1][:, :dimensions])


def average_similarity(side: Floats) -> Floats:
    """AvSS, formula 5: each unit vector's mean cosine to the others. NaN where none can be had.

    A zero row is a word outside the matrix, which is neither judged nor compared with.
    """
    known = side.any(axis=1)
    if known.sum() < 2:
        return np.full(len(side), np.nan)
    return np.where(known, (side @ side.sum(axis=0) - 1) / (known.sum() - 1), np.nan)
