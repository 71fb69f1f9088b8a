"""Grow a technical thesaurus from patents, and search with it.

from thesaurus import Thesaurus

with Thesaurus.open("patents.db") as thesaurus:
    hits = thesaurus.search("semiconductor memory")
"""

from typing import TYPE_CHECKING

from thesaurus.errors import ThesaurusError

if TYPE_CHECKING:
    from thesaurus.library import Thesaurus

__all__ = ["Thesaurus", "ThesaurusError"]


def __getattr__(name: str) -> object:
    # Lazy, because `--help` and every worker process import this package.
    if name == "Thesaurus":
        from thesaurus.library import Thesaurus

        return Thesaurus
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
