"""Finding patents: search, expand and evaluate."""

from thesaurus.library.base import Connected


class Searching(Connected):
    pass
