"""The plain models, and TF-IDF with the thesaurus.

A score is the sum, over the query's terms, of a query weight times a document weight.
"""

from collections.abc import Collection

import numpy as np

from thesaurus.arrays import bounds_of
from thesaurus.corpus.counting import find
from thesaurus.kernels import Floats, Ints
from thesaurus.search.best import Barred, Best
from thesaurus.search.codec import COUNTS
from thesaurus.search.expansion import Expander, Leads
from thesaurus.search.index import SUBLINEAR, Index
from thesaurus.search.lists import Lists, Weighting
from thesaurus.search.terms import OWN, Terms, joined, terms_of
from thesaurus.search.units import PAIR
from thesaurus.search.wording import Queries


class Tfidf:
    """The cosine of TF-IDF vectors over single words, with tf = 1 + ln(count)."""

    def __init__(self, index: Index, expander: Expander) -> None:
        self.index, self.expander = index, expander
        self.lists = Lists(index, self.weighting(), expander.phrases)

    def weighting(self) -> Weighting:
        return Weighting(SUBLINEAR, 0.0, self.index.norms)

    def rarity(self, frequencies: Ints) -> Floats:
        """One idf is the query's and the other the document's."""
        return self.index.idf(frequencies) ** 2

    def terms(self, batch: Queries, without: Collection[str] = ()) -> Terms:
        """The terms of each query in a batch."""
        words, lengths = self.query_vectors(terms_of(batch))
        return words.weighted(words.weights / lengths[words.queries])

    def query_vectors(self, found: Terms) -> tuple[Terms, Floats]:
        """The weighted words of each query, and the length of its vector."""
        words = counted_words(found)
        frequencies = self.lists.frequencies(words.units)
        idf = self.index.idf(frequencies)
        weights = sublinear(words.weights) * idf * (frequencies > 0)
        lengths = np.sqrt(np.bincount(words.queries, weights**2)).clip(min=1)
        return words.weighted(weights * idf), lengths

    def rank(self, terms: Terms, barred: Barred, top: int) -> tuple[Best, Terms]:
        """The best documents for each query, and the terms as they were weighted in the end."""
        return self.lists.best(terms, barred, top), terms


class Bm25(Tfidf):
    """Okapi BM25 over single words, as Lucene computes it."""

    def weighting(self) -> Weighting:
        return saturating(COUNTS, self.index.lengths, k1=1.2, b=0.75)

    def rarity(self, frequencies: Ints) -> Floats:
        return np.log((self.index.size + 1) / (frequencies + 0.5))

    def terms(self, batch: Queries, without: Collection[str] = ()) -> Terms:
        words = counted_words(terms_of(batch))
        return words.weighted(words.weights * self.rarity(self.lists.frequencies(words.units)))


class Expanded(Tfidf):
    """TF-IDF with the thesaurus's terms as units, and with the terms that they lead to."""

    whole_terms = 0.15  # the weight of a pair of words inside a term
    most_expansions = 512
    fit, fitting_hits, fitting_terms = 1.3, 10, 24
    short_query = 8  # terms. A longer query says more for itself, and needs expanding less
    ceiling = 0.98  # an expansion is always worth less than its source

    def terms(self, batch: Queries, without: Collection[str] = ()) -> Terms:
        found = terms_of(batch)
        words, lengths = self.query_vectors(found)
        leads = self.expander.leads(batch.analysis)
        inside = found.take((found.units >= PAIR) & leads.inside[found.lasts])
        pairs = self.weighted_pairs(inside.summed(inside.keys), self.whole_terms)
        terms = joined([words, pairs, self.expansions(found, leads, without)])
        return terms.weighted(terms.weights / lengths[terms.queries])

    def weighted_pairs(self, counted: Terms, weight: float) -> Terms:
        rarity = self.rarity(self.lists.frequencies(counted.units))
        return counted.weighted(weight * sublinear(counted.weights) * rarity)

    def expansions(self, found: Terms, leads: Leads, without: Collection[str]) -> Terms:
        """Weighted by strength times the lower rarity of the two ends, so no rare synonym wins."""
        expander, words = self.expander, found.take(found.units < PAIR)
        word_at = np.zeros(len(leads.inside), np.int64)  # for each token, the last word so far
        word_at[words.firsts] = 1
        word_at = word_at.cumsum() - 1
        queries, counts = (
            column[word_at[leads.firsts]] for column in (words.queries, words.weights)
        )
        added = Terms(queries, expander.units[leads.links], *leads[:3], counts)
        added = added.summed(queries << 32 | leads.links)
        added = added.take(find(np.sort(found.keys), added.keys) < 0)

        # A term's rarity is the sum of its words'. Whole numbers keep the running sum exact.
        rarities = self.rarity(self.index.frequencies(words.units)[0])
        sums = bounds_of(np.ceil(rarities * 1024).astype(np.int64)) / 1024
        source = sums[word_at[added.lasts] + 1] - sums[word_at[added.firsts]]
        rarity = np.minimum(source, self.rarity(expander.frequencies[added.links]))
        weights = expander.strengths[added.links] * sublinear(added.weights) * rarity
        added = added.weighted(weights).heaviest(self.most_expansions)
        if not without:
            return added
        off = [expander.links[link].is_among(without) for link in added.links.tolist()]
        return added.weighted(np.where(off, 0, added.weights))

    def rank(self, terms: Terms, barred: Barred, top: int) -> tuple[Best, Terms]:
        return super().rank(self.fitted(terms, barred), barred, top)

    def fitted(self, terms: Terms, barred: Barred) -> Terms:
        """Raise each expansion by its share of the best hits for the query's own words."""
        is_added = terms.links != OWN
        if not is_added.any():
            return terms
        own, added = terms.take(~is_added), terms.take(is_added)
        best = self.lists.best(own.heaviest(self.fitting_terms), barred, self.fitting_hits)
        votes = best.scores.astype(np.float64) ** 2
        votes /= votes.sum(axis=1, keepdims=True).clip(min=1e-30)
        fit = ((self.lists.weights_in(added, best.numbers) > 0) * votes[added.queries]).sum(axis=1)
        sizes = np.bincount(own.queries)[added.queries]
        before = self.expander.strengths[added.links]
        after = before * np.sqrt(self.short_query / sizes.clip(min=self.short_query))
        after += self.fit * fit * self.expander.confidences[added.links]
        weights = terms.weights.copy()
        weights[is_added] *= after.clip(max=self.ceiling) / before
        return terms.weighted(weights)


def counted_words(found: Terms) -> Terms:
    words = found.take(found.units < PAIR)
    return words.summed(words.keys)


def sublinear(counts: Floats) -> Floats:
    return 1 + np.log(counts)


def saturating(counts: Ints, lengths: Ints, k1: float, b: float) -> Weighting:
    """BM25's tf / (tf + k1 (1 - b + b length / mean length)), given each tally's count."""
    norms = k1 * (1 - b + b * lengths / max(lengths.mean(), 1))
    return Weighting(counts.astype(np.float64), 1.0, norms)
