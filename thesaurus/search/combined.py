"""The default model: a weighted first pass over the index, then stages that rescore the best."""

from collections.abc import Collection

import numpy as np

from thesaurus.kernels import Floats, Ints
from thesaurus.search.best import Barred, Best
from thesaurus.search.codec import COUNTS, OPENS
from thesaurus.search.expansion import Expander
from thesaurus.search.index import Index
from thesaurus.search.lists import Weighting
from thesaurus.search.models import Expanded, counted_words, saturating, sublinear
from thesaurus.search.terms import Terms, joined, terms_of
from thesaurus.search.units import PAIR
from thesaurus.search.vectors import Vectors
from thesaurus.search.wording import Queries

_RARITY_POWER, _VECTOR_POWER = 1.15, 0.75
_OPENING_DEPTH = 10  # words, over which a query's emphasis falls by a factor of e
_MOST_WORDS, _MOST_PAIRS = 48, 32  # of a query
_FEEDBACK_DEPTH, _NEIGHBOURS_DEPTH = 700, 160  # the hits that each stage rescores


class Combined(Expanded):
    """Each weight here can be set to 0, which is how benchmarks/retrieval.py measures its part."""

    opening = 1  # what a word counts extra among a document's opening words
    query_opening = 3.0  # and at the very start of a query
    burstiness = 0.4
    pairs = 0.25
    feedback = 2.0
    fit, ceiling = 1.0, 0.9  # less than alone, since feedback does some of their work
    neighbours = 0.9  # under 1, so that two documents that are alike never change places

    def __init__(self, index: Index, expander: Expander) -> None:
        super().__init__(index, expander)
        self.most_expansions = 32
        self.vectors = Vectors(index, lambda words: self.importance(words) ** _VECTOR_POWER)

    def weighting(self) -> Weighting:
        return saturating(COUNTS + self.opening * OPENS, self.index.lengths, k1=2.0, b=0.8)

    def rarity(self, frequencies: Ints) -> Floats:
        return np.log((self.index.size + 1) / (frequencies + 0.5)) ** _RARITY_POWER

    def importance(self, words: Ints) -> Floats:
        """Rarity, raised for a word that documents repeat once they use it, as they do a topic."""
        frequencies, occurrences = self.index.frequencies(words)
        usual = self.index.repetition
        repetition = (occurrences / usual + 2) / (frequencies + 2)
        return self.rarity(frequencies) * repetition**self.burstiness * (frequencies > 0)

    def emphasis(self, depths: Ints) -> Floats:
        return 1 + self.query_opening * np.exp(-depths / _OPENING_DEPTH)

    def terms(self, batch: Queries, without: Collection[str] = ()) -> Terms:
        found = terms_of(batch, self.emphasis)
        words = counted_words(found)
        words = words.weighted(sublinear(words.weights) * self.importance(words.units))
        pairs = found.take(found.units >= PAIR)
        pairs = self.weighted_pairs(pairs.summed(pairs.keys).heaviest(_MOST_PAIRS), self.pairs)
        added = self.expansions(found, self.expander.leads(batch.analysis), without)
        return joined([words.heaviest(_MOST_WORDS), pairs, added])

    def rank(self, terms: Terms, barred: Barred, top: int) -> tuple[Best, Terms]:
        best, terms = super().rank(terms, barred, max(top, _FEEDBACK_DEPTH))
        return self.rescored(best).first(top), terms

    def rescored(self, best: Best) -> Best:
        """Each stage adds a named gain, which is also its reason. A perfect hit scores 1."""
        ranks = self.index.ranks
        share = 1 / (1 + self.feedback) / (1 + self.neighbours)
        best = best._replace(scores=best.scores / best.scores[:, :1].clip(min=1e-30) * share)
        head = best.first(_FEEDBACK_DEPTH)
        # A geometric mean, so that feedback cannot lift what hardly matches the query.
        agreement = np.sqrt(head.scores * share * self.vectors.likeness_to_best(head))
        best = best.plus("feedback", self.feedback * agreement, ranks)
        around = self.vectors.neighbours_scores(best.first(_NEIGHBOURS_DEPTH))
        best = best.plus("neighbours", self.neighbours * around, ranks)

        # As a reason, a stage counts only for what it gives beyond a hit's own score.
        lifted = best.scores - best.gains["neighbours"]
        matched = lifted - best.gains["feedback"]
        best.gains["feedback"] = (best.gains["feedback"] - self.feedback * matched).clip(min=0)
        best.gains["neighbours"] = (best.gains["neighbours"] - self.neighbours * lifted).clip(min=0)
        return best
