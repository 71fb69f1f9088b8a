"""The ranking models. Each scores a document by a sum of query weight times document weight."""

from collections.abc import Collection

import numpy as np

from thesaurus.corpus.batches import Batch
from thesaurus.corpus.counting import find
from thesaurus.kernels import Floats, Ints
from thesaurus.search.expansion import Expander
from thesaurus.search.index import SUBLINEAR, Index
from thesaurus.search.lists import Best, Lists
from thesaurus.search.terms import OWN, Terms, joined
from thesaurus.search.units import PAIR, occurrences, owners

K1, B = 1.2, 0.75
ALL_EXPANSIONS = 0.9  # the most that a term's expansions are worth together


class Tfidf:
    """The cosine of TF-IDF vectors over single words, with tf = 1 + ln(count)."""

    def __init__(self, index: Index, expander: Expander) -> None:
        self.index, self.expander = index, expander
        self.lists = Lists(index, self.in_document, expander.phrases)

    def in_document(self, counts: Ints, numbers: Ints) -> Floats:
        return SUBLINEAR[counts] / self.index.norms[numbers]

    def in_query(self, counts: Floats) -> Floats:
        return 1 + np.log(counts)

    def rarity(self, frequencies: Ints) -> Floats:
        """One idf is the query's and the other the document's."""
        return self.index.idf(frequencies) ** 2

    def terms(self, batch: Batch, without: Collection[str] = ()) -> Terms:
        """The terms of each query in a batch."""
        found = units_of(batch)
        words = found.take(found.units < PAIR)
        return self.normalised(words.counted(words.keys))

    def normalised(self, words: Terms) -> Terms:
        frequencies = self.lists.frequencies(words.units)
        idf = self.index.idf(frequencies)
        weights = self.in_query(words.weights) * idf * (frequencies > 0)
        norms = np.sqrt(np.bincount(words.queries, weights**2))
        return words.weighted(weights * idf / np.maximum(norms, 1)[words.queries])

    def rank(self, terms: Terms, barred: tuple[Floats, Ints], top: int) -> tuple[Best, Terms]:
        """The best documents for each query, and the terms that found them."""
        bounds = np.searchsorted(terms.queries, np.arange(len(barred[1]) + 1))
        return self.lists.best(bounds, terms.units, terms.weights, barred, top), terms


class Bm25(Tfidf):
    """Okapi BM25 over single words, as Lucene computes it."""

    def in_document(self, counts: Ints, numbers: Ints) -> Floats:
        lengths = self.index.lengths
        return counts / (counts + (K1 * (1 - B + B * lengths / max(lengths.mean(), 1)))[numbers])

    def rarity(self, frequencies: Ints) -> Floats:
        return np.log(1 + (self.index.size - frequencies + 0.5) / (frequencies + 0.5))

    def normalised(self, words: Terms) -> Terms:
        return words.weighted(words.weights * self.rarity(self.lists.frequencies(words.units)))


class Expanded(Tfidf):
    """TF-IDF, with the terms that the thesaurus leads to."""

    def terms(self, batch: Batch, without: Collection[str] = ()) -> Terms:
        found = units_of(batch)
        words = found.take(found.units < PAIR)
        own = words.counted(words.keys)
        frequencies = self.lists.frequencies(own.units)
        weights = self.in_query(own.weights) * self.index.idf(frequencies) * (frequencies > 0)
        norms = np.sqrt(np.bincount(own.queries, weights**2)).clip(min=1)
        added = self.expansions(batch, found)
        if without:
            off = [self.expander.links[link].is_among(without) for link in added.links.tolist()]
            added = added.weighted(np.where(off, 0, added.weights))
        return joined([self.normalised(own), added.weighted(added.weights / norms[added.queries])])

    def expansions(self, batch: Batch, found: Terms) -> Terms:
        words = found.take(found.units < PAIR)
        firsts, lasts, links = self.expander.leads(batch.analysis, words.firsts)
        queries = owners(batch.document_bounds)[firsts]
        added = Terms(
            queries, self.expander.units[links], firsts, lasts, links, np.ones(len(links))
        )
        added = added.take(self.lists.frequencies(added.units) > 0)
        added = added.take(find(np.sort(found.keys), added.keys) < 0)
        added = added.counted(added.queries << 32 | added.links)

        by_token = np.zeros(len(batch.analysis.tokens) + 1)
        by_token[words.firsts + 1] = self.rarity(self.lists.frequencies(words.units))
        running = np.cumsum(by_token)
        source = running[added.lasts + 1] - running[added.firsts]
        target = self.rarity(self.lists.frequencies(added.units))
        strengths = self.expander.strengths[added.links]
        group = np.unique(added.firsts << 32 | added.lasts, return_inverse=True)[1]
        strengths = strengths / np.maximum(np.bincount(group, strengths) / ALL_EXPANSIONS, 1)[group]
        weights = strengths * self.in_query(added.weights) * np.minimum(source, target)
        return added.weighted(weights).strongest()


def units_of(batch: Batch) -> Terms:
    """Every occurrence of a unit in a batch of queries."""
    units, firsts, lasts = occurrences(batch.analysis)
    queries = owners(batch.document_bounds)[firsts]
    return Terms(queries, units, firsts, lasts, np.full(len(units), OWN), np.ones(len(units)))


MODELS = {"tfidf": Tfidf, "bm25": Bm25, "thesaurus": Expanded, "default": Expanded}
