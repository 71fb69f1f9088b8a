"""Thesauri in and out: import, export and check."""

from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus.library.base import Connected, PathLike

if TYPE_CHECKING:
    from thesaurus.graph.importing import ImportSummary


class Exchange(Connected):
    def import_(
        self, *paths: PathLike, format: str | None = None, source: str | None = None
    ) -> "ImportSummary":
        """Read thesaurus files, folders or archives, all or nothing.

        The content shows the format, and the file's name gives the source's. A new release of a
        source updates it in place, and keeps what editors did. With `source`, the files together
        replace the source of that name, however little they have in common with it.
        """
        from thesaurus.graph.importing import import_files

        return import_files(self.store, [Path(path) for path in paths], format, source)
