"""Thesauri in and out: import, export and check."""

from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus.library.base import Connected, PathLike

if TYPE_CHECKING:
    from thesaurus.export import ExportSummary
    from thesaurus.graph.checks import Problem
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

    def export(
        self,
        path: PathLike,
        format: str | None = None,
        proposals: bool = False,
        *,
        lang: str | None = None,
        base: str | None = None,
    ) -> "ExportSummary":
        """Write the thesaurus to a file, whole or not at all. The suffix gives the format.

        `proposals` adds the mined edges that await a decision. `lang` keeps the terms of one
        language. In SKOS, `base` starts the URI of each concept that has none.
        """
        from thesaurus.export import Options, export

        return export(self.store, Path(path), Options(format, proposals, lang, base))

    def check(self) -> list["Problem"]:
        """What is wrong with the file or the thesaurus, errors first and then warnings."""
        from thesaurus.graph.checks import check

        return check(self.store)
