"""Queries for outside search systems: expand."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from thesaurus.library.base import Connected
from thesaurus.search.dialects import System

if TYPE_CHECKING:
    from thesaurus.search.boolean import BooleanQuery


class Boolean(Connected):
    def expand(
        self, text: str, system: System, *, groups: int = 8, without: Collection[str] = ()
    ) -> "BooleanQuery":
        """A Boolean query with a group of synonyms for each of a text's main terms.

        `without` names synonyms to leave out, as terms or as the ids of a search's expansions.
        """
        from thesaurus.search.boolean import boolean_query

        with self.store.reading():
            return boolean_query(self.store, text, system, groups, without)
