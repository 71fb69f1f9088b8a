"""The plain models, and TF-IDF with the thesaurus.

Each scores a document by the sum, over the query's terms, of a query weight times a document weight.
"""

from collections.abc import Collection

import numpy as np

from thesaurus.corpus.counting import find
from thesaurus.kernels import Floats, Ints
from thesaurus.search.best import Barred, Best
from thesaurus.search.codec import COUNTS
from thesaurus.search.expansion import Expander
from thesaurus.search.index import SUBLINEAR, Index
from thesaurus.search.lists import Lists
from thesaurus.search.terms import OWN, Terms, joined, terms_of
from thesaurus.search.units import PAIR, bounds_of
from thesaurus.search.wording import Queries


class Tfidf:
    """The cosine of TF-IDF vectors over single words, with tf = 1 + ln(count)."""

    def __init__(self, index: Index, expander: Expander) -> None:
        self.index, self.expander = index, expander
        self.lists = Lists(index, self.in_document, expander.phrases)

    def in_document(self, tallies: Ints, numbers: Ints) -> Floats:
        return SUBLINEAR[tallies] / self.index.norms[numbers]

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

    k1, b = 1.2, 0.75

    def in_document(self, tallies: Ints, numbers: Ints) -> Floats:
        return saturated(COUNTS[tallies], numbers, self.index.lengths, self.k1, self.b)

    def rarity(self, frequencies: Ints) -> Floats:
        return np.log((self.index.size + 1) / (frequencies + 0.5))

    def terms(self, batch: Queries, without: Collection[str] = ()) -> Terms:
        words = counted_words(terms_of(batch))
        return words.weighted(words.weights * self.rarity(self.lists.frequencies(words.units)))


class Expanded(Tfidf):
    """TF-IDF with the terms that the thesaurus leads to, weighted by their fit to the best hits."""

    most_expansions = 256
    static = 0.5  # what a link keeps of its strength when no good hit has its term
    fit, fitting_hits, fitting_terms = 1.0, 5, 24
    ceiling = 0.9  # an expansion is always worth less than its source

    def terms(self, batch: Queries, without: Collection[str] = ()) -> Terms:
        found = terms_of(batch)
        words, lengths = self.query_vectors(found)
        terms = joined([words, self.expansions(batch, found, without)])
        return terms.weighted(terms.weights / lengths[terms.queries])

    def expansions(self, batch: Queries, found: Terms, without: Collection[str]) -> Terms:
        """Weighted by strength times the lower rarity of the two ends, so no rare synonym wins."""
        expander, words = self.expander, found.take(found.units < PAIR)
        firsts, lasts, links = expander.leads(batch.analysis, words.firsts)
        first, last = (np.searchsorted(words.firsts, ends, "right") for ends in (firsts, lasts))
        queries, counts = words.queries[first - 1], words.weights[first - 1]
        rarities = self.rarity(self.index.frequencies(words.units)[0])
        sums = bounds_of((rarities * 1024).astype(np.int64)) / 1024  # exact, wherever the query is
        added = Terms(queries, expander.units[links], first - 1, last, links, counts)
        added = added.summed(queries << 32 | links)
        added = added.take(find(np.sort(found.keys), added.keys) < 0)
        source = sums[added.lasts] - sums[added.firsts]
        rarity = np.minimum(source, self.rarity(expander.frequencies[added.links]))
        weights = self.static * expander.strengths[added.links] * sublinear(added.weights) * rarity
        added = added._replace(
            firsts=words.firsts[added.firsts], lasts=words.firsts[added.lasts - 1]
        )
        added = added.weighted(weights).heaviest(self.most_expansions)
        if not without:
            return added
        off = [expander.links[link].is_among(without) for link in added.links.tolist()]
        return added.weighted(np.where(off, 0, added.weights))

    def rank(self, terms: Terms, barred: Barred, top: int) -> tuple[Best, Terms]:
        return super().rank(self.fitted(terms, barred), barred, top)

    def fitted(self, terms: Terms, barred: Barred) -> Terms:
        """Raise each expansion by the share of the best hits for the query's own words that use it."""
        is_added = terms.links != OWN
        if not is_added.any() or not self.fit:
            return terms
        added = terms.take(is_added)
        best = self.lists.best(
            terms.take(~is_added).heaviest(self.fitting_terms), barred, self.fitting_hits
        )
        votes = best.scores.astype(np.float64) ** 2
        votes /= votes.sum(axis=1, keepdims=True).clip(min=1e-30)
        fit = ((self.lists.weights_in(added, best.numbers) > 0) * votes[added.queries]).sum(axis=1)
        before = self.static * self.expander.strengths[added.links]
        after = before + self.fit * fit * self.expander.confidences[added.links]
        weights = terms.weights.copy()
        weights[is_added] *= after.clip(max=self.ceiling) / before
        return terms.weighted(weights)


def counted_words(found: Terms) -> Terms:
    words = found.take(found.units < PAIR)
    return words.summed(words.keys)


def sublinear(counts: Floats) -> Floats:
    return 1 + np.log(counts)


def saturated(counts: Ints, numbers: Ints, lengths: Ints, k1: float, b: float) -> Floats:
    """BM25's tf / (tf + k1 (1 - b + b length / mean length)), for counts in some documents."""
    dampers = (k1 * (1 - b + b * lengths / max(lengths.mean(), 1))).astype(np.float32)
    return np.divide(counts, dampers[numbers] + counts, dtype=np.float32)
