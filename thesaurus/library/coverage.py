"""How much of a text the thesaurus covers."""

from thesaurus.library.base import Connected


class Coverage(Connected):
    pass
