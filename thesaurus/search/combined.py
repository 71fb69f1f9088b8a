"""The default model: a weighted first pass over the index, then stages that rescore the best."""

from collections.abc import Collection

import numpy as np

from thesaurus.kernels import Floats, Ints
from thesaurus.search.best import Barred, Best
from thesaurus.search.codec import COUNTS, OPENS
from thesaurus.search.expansion import Expander
from thesaurus.search.index import Index
from thesaurus.search.models import Expanded, counted_words, saturated, sublinear
from thesaurus.search.terms import Terms, joined, terms_of
from thesaurus.search.units import PAIR
from thesaurus.search.vectors import Vectors
from thesaurus.search.wording import Queries


class Combined(Expanded):
    """Each weight here can be set to 0, which is how benchmarks/retrieval.py measures its part."""

    k1, b = 2.0, 0.9
    opening = 1  # what a word counts extra among a document's opening words
    query_opening = 3.0  # and at the very start of a query
    burstiness = 0.3
    pairs = 0.3
    feedback = 1.0
    neighbours = 0.9  # under 1, so that two documents that are alike never change places

    most_words, most_pairs, most_expansions = 100, 40, 32
    static, fit = 0.5, 1.0
    candidates, neighbourhood = 500, 160
    vp = 0.7
    p = 1.15
    qd = 10

    def __init__(self, index: Index, expander: Expander) -> None:
        super().__init__(index, expander)
        self.vectors = Vectors(index, lambda words: self.importance(words) ** self.vp)

    def in_document(self, tallies: Ints, numbers: Ints) -> Floats:
        counts = (COUNTS + self.opening * OPENS)[tallies]
        return saturated(counts, numbers, self.index.lengths, self.k1, self.b)

    def rarity(self, frequencies: Ints) -> Floats:
        return np.log((self.index.size + 1) / (frequencies + 0.5)) ** self.p

    def importance(self, words: Ints) -> Floats:
        """Rarity, raised for a word that documents repeat once they use it: it names their topic."""
        frequencies, occurrences = self.index.frequencies(words)
        usual = self.index.repetition
        repetition = (occurrences / usual + 2) / (frequencies + 2)
        return self.rarity(frequencies) * repetition**self.burstiness * (frequencies > 0)

    def emphasis(self, depths: Ints) -> Floats:
        return 1 + self.query_opening * np.exp(-depths / self.qd)

    def terms(self, batch: Queries, without: Collection[str] = ()) -> Terms:
        found = terms_of(batch, self.emphasis)
        words = counted_words(found)
        words = words.weighted(sublinear(words.weights) * self.importance(words.units))
        pairs = found.take(found.units >= PAIR)
        pairs = pairs.summed(pairs.keys).heaviest(self.most_pairs)
        rarity = self.rarity(self.lists.frequencies(pairs.units))
        pairs = pairs.weighted(self.pairs * sublinear(pairs.weights) * rarity)
        return joined(
            [words.heaviest(self.most_words), pairs, self.expansions(batch, found, without)]
        )

    def rank(self, terms: Terms, barred: Barred, top: int) -> tuple[Best, Terms]:
        best, terms = super().rank(terms, barred, max(top, self.candidates))
        return self.rescored(best).first(top), terms

    def rescored(self, best: Best) -> Best:
        """Each stage adds a named gain, which is also its reason. A perfect hit scores 1."""
        ranks = self.index.ranks
        share = 1 / (1 + self.feedback) / (1 + self.neighbours)
        best = best._replace(scores=best.scores / best.scores[:, :1].clip(min=1e-30) * share)
        likeness = self.vectors.likeness_to_best(best.first(self.candidates))
        best = best.plus("feedback", self.feedback * share * likeness, ranks)
        around = self.vectors.neighbours_scores(best.first(self.neighbourhood))
        return best.plus("neighbours", self.neighbours * around, ranks)
