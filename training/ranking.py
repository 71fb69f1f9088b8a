"""A linear model that chooses one of several candidates, over hashed features."""

import numpy as np

from thesaurus.kernels import Bools, Floats, Ints, kernel


@kernel
def fit_ranker(
    features: Ints, bounds: Ints, right: Bools, size: int, epochs: int, rate: float
) -> Floats:
    """Softmax regression by AdaGrad. A candidate scores the sum of the weights in its slots.

    `features` has a row of slots for each candidate. Choice i is among the rows from bounds[i]
    up to bounds[i + 1], of which at least one is `right`.
    """
    np.random.seed(0)
    weights = np.zeros(size, np.float32)
    squares = np.full(size, 1.0, np.float32)
    for _ in range(epochs):
        for choice in np.random.permutation(len(bounds) - 1):
            rows = features[bounds[choice] : bounds[choice + 1]]
            scores = np.array([weights[row].sum() for row in rows], np.float64)
            odds = np.exp(scores - scores.max()) + 1e-12
            wanted = odds * right[bounds[choice] : bounds[choice + 1]]
            gradients = wanted / wanted.sum() - odds / odds.sum()
            for candidate, gradient in enumerate(gradients):
                if abs(gradient) > 1e-3:
                    for slot in rows[candidate]:
                        squares[slot] += gradient * gradient
                        weights[slot] += rate * gradient / np.sqrt(squares[slot])
    return weights
