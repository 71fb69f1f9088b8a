"""Similarity for the default method: a vector for each word, and from those for each term."""

from functools import cache

import numpy as np
from scipy import sparse

from thesaurus.arrays import unit
from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Bools, Floats, Ints, kernel
from thesaurus.keys import term_key
from thesaurus.mining.analogies.forms import written
from thesaurus.mining.analogies.mentions import Mentions
from thesaurus.mining.analogies.vectors import latent, positive_pmi
from thesaurus.mining.analogies.words import WordVectors
from thesaurus.text.analysis import Tag

DIMENSIONS = 60
MOST_WORDS = 24_000
LEAST_COUNT = 3
NEIGHBOURS = 500  # the commonest words, which are contexts on the left and on the right
COMPANIONS = 2000  # the commonest words, which are contexts within two content words


class Space:
    """Unit vectors for the words and for some terms. One that is too rare has a row of zeros."""

    def __init__(self, mentions: Mentions, terms: Ints) -> None:
        vectors = _word_vectors(mentions)
        self.words = WordVectors(mentions.words[: len(vectors) - 1], vectors)
        self.terms = distinct(terms)
        self.spellings = dict(zip(self.terms.tolist(), mentions.spellings(self.terms), strict=True))
        self.key = cache(lambda term: term_key(written(self.spellings[term], mentions.text.lang)))
        self._vectors = self.words.of_phrases(list(self.spellings.values()))

    def of_terms(self, terms: Ints) -> Floats:
        return self._vectors[self.terms.searchsorted(terms)]


def _word_vectors(mentions: Mentions) -> Floats:
    stream, text = mentions.stream, mentions.text
    size = min(int((np.bincount(stream) >= LEAST_COUNT).sum()), MOST_WORDS)
    counts = np.zeros((size + 1, 2 * NEIGHBOURS + COMPANIONS), np.int32)
    _count_contexts(stream, text.tags <= Tag.ADVERB, text.bounds, counts)
    words = unit(latent(positive_pmi(sparse.csr_array(counts)), DIMENSIONS, rounds=2))
    return unit(words - words.any(axis=1, keepdims=True) * words.mean(axis=0))


@kernel
def _count_contexts(stream: Ints, content: Bools, bounds: Ints, counts: Ints) -> None:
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
