"""Similarity for the default method: a vector for each word, and from those for each term."""

import numpy as np
from scipy import sparse

from thesaurus.kernels import Floats, Ints, kernel
from thesaurus.mining.analogies.mentions import Mentions
from thesaurus.mining.analogies.text import spans
from thesaurus.mining.analogies.vectors import latent, positive_pmi, unit
from thesaurus.text.analysis import Tag

DIMENSIONS = 60
MOST_WORDS = 24_000
LEAST_COUNT = 3
NEIGHBOURS = 500  # the commonest words, which are contexts on the left and on the right
COMPANIONS = 2000  # the commonest words, which are contexts within two content words


class Space:
    """Unit vectors. A word or a term that is too rare to have one has a row of zeros."""

    def __init__(self, mentions: Mentions) -> None:
        stream, text = mentions.stream, mentions.text
        size = min(int((np.bincount(stream) >= LEAST_COUNT).sum()), MOST_WORDS)
        counts = np.zeros((size + 1, 2 * NEIGHBOURS + COMPANIONS), np.int32)
        _count_contexts(stream, text.tags <= Tag.ADVERB, text.bounds, counts)
        words = unit(latent(positive_pmi(sparse.csr_array(counts)), DIMENSIONS, rounds=2))
        self.words = unit(words - words.any(axis=1, keepdims=True) * words.mean(axis=0))
        self._numbers = {word: number for number, word in enumerate(mentions.words[:size])}
        self._mentions = mentions

    def cosine(self, these: list[str], those: list[str]) -> float:
        x, y = (self.words[[self._numbers.get(w, -1) for w in side]] for side in (these, those))
        return float(unit(x.sum(axis=0)) @ unit(y.sum(axis=0)))

    def terms(self, terms: Ints) -> Floats:
        """The sum of each term's words, in which its last, the head, counts double."""
        starts, ends = self._mentions.spans(terms)
        parts = self._mentions.stream[spans(starts, ends - starts)].clip(max=len(self.words) - 1)
        bounds = np.append(0, np.cumsum(ends - starts))
        weights = np.ones(len(parts), np.float32)
        weights[bounds[1:] - 1] = 2
        shape = len(terms), len(self.words)
        return unit(sparse.csr_array((weights, parts, bounds), shape) @ self.words)


@kernel
def _count_contexts(stream: Ints, content: Ints, bounds: Ints, counts: Ints) -> None:
    size = len(counts) - 1
    for sentence in range(len(bounds) - 1):
        first, stop = bounds[sentence], bounds[sentence + 1]
        last = earlier = size + COMPANIONS
        for i in range(first, stop):
            if not content[i]:
                continue
            word = stream[i] + 0
            if word < size:
                if i > first and stream[i - 1] < NEIGHBOURS:
                    counts[word, stream[i - 1]] += 1
                if i + 1 < stop and stream[i + 1] < NEIGHBOURS:
                    counts[word, NEIGHBOURS + stream[i + 1]] += 1
            for other in (last, earlier):
                if word < size and other < COMPANIONS:
                    counts[word, 2 * NEIGHBOURS + other] += 1
                if other < size and word < COMPANIONS:
                    counts[other, 2 * NEIGHBOURS + word] += 1
            last, earlier = word, last
