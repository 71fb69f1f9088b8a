"""The documents: add, remove and triples."""

from thesaurus.library.base import Connected


class Documents(Connected):
    pass
