"""Queries as weighted units: their own, and those that the thesaurus adds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from thesaurus.kernels import Floats, Ints
from thesaurus.search.units import HASH_BITS, runs

OWN, FEEDBACK = -1, -2


class Terms(NamedTuple):
    """The terms of many queries, in columns. Each comes from the tokens `firsts` to `lasts`."""

    queries: Ints
    units: Ints
    firsts: Ints
    lasts: Ints
    links: Ints  # into `Expander.links`; or OWN or FEEDBACK
    weights: Floats

    @property
    def keys(self) -> Ints:
        """Query and unit in one number."""
        return self.queries << HASH_BITS + 3 | self.units

    def take(self, which: Any) -> "Terms":
        return Terms._make(column[which] for column in self)

    def weighted(self, weights: Floats) -> "Terms":
        return self._replace(weights=weights)

    def counted(self, keys: Ints) -> "Terms":
        """The first term with each key, in the order of the keys, weighted by their number."""
        order = np.argsort(keys, kind="stable")
        bounds = runs(keys[order])[1]
        return self.take(order[bounds[:-1]]).weighted(np.diff(bounds).astype(np.float64))

    def strongest(self) -> "Terms":
        """Each unit once in each query, at its highest weight."""
        order = np.lexsort((self.firsts, -self.weights, self.keys))
        return self.take(order[runs(self.keys[order])[1][:-1]])


def joined(parts: Sequence[Terms]) -> Terms:
    """All the terms, query by query."""
    terms = Terms._make(map(np.concatenate, zip(*parts, strict=True)))
    return terms.take(np.argsort(terms.queries, kind="stable"))
