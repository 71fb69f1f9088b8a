"""Queries as weighted units: their own, and those that the thesaurus adds."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from thesaurus.arrays import owners, runs, spans
from thesaurus.kernels import Floats, Ints
from thesaurus.search.units import HASH_BITS, depths, occurrences
from thesaurus.search.wording import Queries

OWN = -1


class Terms(NamedTuple):
    """The terms of many queries, in columns. Each comes from the tokens `firsts` to `lasts`."""

    queries: Ints
    units: Ints
    firsts: Ints
    lasts: Ints
    links: Ints  # into `Expander.links`, or OWN
    weights: Floats

    @property
    def keys(self) -> Ints:
        """Query and unit in one number."""
        return self.queries << HASH_BITS + 2 | self.units

    def take(self, which: Any) -> "Terms":
        return Terms._make(column[which] for column in self)

    def weighted(self, weights: Floats) -> "Terms":
        return self._replace(weights=weights)

    def summed(self, keys: Ints) -> "Terms":
        """The first term with each key, in the order of the keys, with the sum of their weights."""
        order = np.argsort(keys)
        groups = owners(bounds := runs(keys[order])[1])
        firsts = np.minimum.reduceat(order, bounds[:-1])
        by_term = np.empty_like(groups)
        by_term[order] = groups
        sums = np.bincount(by_term, self.weights, len(firsts))
        return self.take(firsts).weighted(sums.astype(np.float64))

    def heaviest(self, limit: int) -> "Terms":
        """At most so many terms for each query, heaviest first, and each unit once."""
        bits = self.weights.astype(np.float32).view(np.int32)
        order = np.argsort((self.queries << 32) - bits, kind="stable")
        order = order[np.sort(np.unique(self.keys[order], return_index=True)[1])]
        bounds = runs(self.queries[order])[1]
        return self.take(order[spans(bounds[:-1], np.diff(bounds).clip(max=limit))])


def terms_of(batch: Queries, emphasis: Callable[[Ints], Floats] | None = None) -> Terms:
    """Every occurrence of a unit in a batch of queries. `emphasis` weighs it by its depth."""
    found, bounds = occurrences(batch.analysis), batch.document_bounds
    weights = emphasis(depths(found, bounds)) if emphasis else np.ones(len(found.units))
    return Terms(owners(bounds)[found.firsts], *found, np.full(len(weights), OWN), weights)


def joined(parts: Sequence[Terms]) -> Terms:
    """All the terms, query by query."""
    terms = Terms._make(map(np.concatenate, zip(*parts, strict=True)))
    return terms.take(np.argsort(terms.queries, kind="stable"))
