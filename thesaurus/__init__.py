"""Grow a technical thesaurus from patents, and search with it.

from thesaurus import Thesaurus

with Thesaurus.open("patents.db") as thesaurus:
    hits = thesaurus.search("semiconductor memory")
"""

from importlib import import_module
from typing import TYPE_CHECKING

from thesaurus.errors import ThesaurusError

if TYPE_CHECKING:
    from thesaurus.graph.queue import Selection
    from thesaurus.library import Thesaurus
    from thesaurus.records import Document, Paragraph
    from thesaurus.search.results import Filters

__all__ = ["Document", "Filters", "Paragraph", "Selection", "Thesaurus", "ThesaurusError"]

_MODULES = {
    "Thesaurus": "library",
    "Document": "records",
    "Paragraph": "records",
    "Filters": "search.results",
    "Selection": "graph.queue",
}


def __getattr__(name: str) -> object:
    # Lazy, because `--help` and every worker process import this package.
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
