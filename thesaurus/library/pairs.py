"""Mining, and the similar nouns that it finds."""

from thesaurus.library.base import Connected


class Pairs(Connected):
    pass
