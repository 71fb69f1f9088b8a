"""The `Thesaurus` class: one method for each command, grouped in one module for each area.

A method imports what does its work when it is called, so that quick commands start quickly.
"""

from thesaurus.library.analogies import Analogies
from thesaurus.library.boolean import Boolean
from thesaurus.library.browsing import Browsing
from thesaurus.library.coverage import Coverage
from thesaurus.library.documents import Documents
from thesaurus.library.editing import Editing
from thesaurus.library.exchange import Exchange
from thesaurus.library.pairs import Pairs
from thesaurus.library.searching import Searching


class Thesaurus(
    Exchange, Documents, Browsing, Pairs, Analogies, Coverage, Searching, Boolean, Editing
):
    """A thesaurus and its documents, in one SQLite file. Get one from `Thesaurus.open`."""
