"""Thesauri in and out: import, export and check."""

from thesaurus.library.base import Connected


class Exchange(Connected):
    pass
