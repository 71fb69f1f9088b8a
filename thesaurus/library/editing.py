"""The editor's work: decisions, edits and their history."""

from thesaurus.library.base import Connected


class Editing(Connected):
    pass
