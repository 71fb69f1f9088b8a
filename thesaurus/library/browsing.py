"""Looking things up: show and stats."""

from thesaurus.library.base import Connected


class Browsing(Connected):
    pass
