"""Analogical clusters: clusters and analogy."""

from thesaurus.library.base import Connected


class Analogies(Connected):
    pass
