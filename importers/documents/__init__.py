"""Documents from the files that users have, each format recognised by its content."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from thesaurus.errors import InputError
from thesaurus.importers.documents.fields import column_aliases, joined, to_documents
from thesaurus.importers.documents.gazettes import is_gazette, read_gazettes
from thesaurus.importers.documents.objects import is_json, read_objects
from thesaurus.importers.documents.paragraphs import split_paragraphs
from thesaurus.importers.documents.pdf import read_pdf
from thesaurus.importers.documents.rows import is_table, read_rows
from thesaurus.importers.files import Source, files_in, open_sources
from thesaurus.records import Document

__all__ = ["read_documents", "split_paragraphs"]

# Drawings and style sheets that offices pack beside the text.
_ATTACHMENT = re.compile(r"\.(tiff?|jpe?g|png|gif|bmp|dtd|ent|xs[ld]|css|cdx|mol|nb|db)", re.I)
_MARKUP = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|html|[\w:-]+\s+[\w:-]+=|[\w:-]+>\s*<)", re.I)


def read_documents(
    paths: Iterable[Path], *, lines: bool = False, columns: Mapping[str, str] | None = None
) -> Iterator[Document | InputError]:
    """Stream the documents in files, folders and archives.

    What cannot be read is yielded as an error and reading goes on; a missing path raises at once.
    With `lines`, each line of a plain text file is a document. `columns` gives, for any of our
    fields, the name of the column or JSON key that holds it.
    """
    column_aliases(columns or {})  # refuses an unknown field
    opened = [(path, open_sources([path])) for path in paths]
    reader = _Reader([path for path, _ in opened], lines, columns or {})
    return chain.from_iterable(_not_nothing(p, reader.read(p, sources)) for p, sources in opened)


def _not_nothing(
    file: object, items: Iterable[Document | InputError]
) -> Iterator[Document | InputError]:
    """The items, ending with the error that stopped them or that there were none."""
    item = None
    try:
        for item in items:
            yield item
    except InputError as error:
        yield error
    else:
        if item is None:
            yield InputError(file, "holds no document; check the path and its content")


@dataclass
class _Reader:
    paths: list[Path]
    lines: bool
    columns: Mapping[str, str]
    owners: dict[str, str] = field(default_factory=dict)  # the file that each id was named after

    def read(
        self, path: Path, sources: Iterable[Source | InputError]
    ) -> Iterator[Document | InputError]:
        for source in sources:
            if isinstance(source, InputError):
                yield source
            elif source.name == path.as_posix() or not _ATTACHMENT.fullmatch(source.path.suffix):
                yield from _not_nothing(source.name, self._read_file(source))

    def _read_file(self, source: Source) -> Iterator[Document | InputError]:
        if re.match(rb"\s*%PDF-", source.head):
            document = read_pdf(source)
            if not document.id:
                name, file = self._name(source)
                document = replace(document, id=name, file=file)
            yield document
        elif source.is_workbook:
            yield from to_documents(source, read_rows(source, self.columns))
        else:
            source.require_text()
            yield from self._read_text(source) if source.start else ()

    def _read_text(self, source: Source) -> Iterator[Document | InputError]:
        if _MARKUP.match(source.start) and not re.match(r"\s*<(DOC>|SDO )", source.start):
            from thesaurus.importers.documents.offices import read_xml

            return read_xml(source)
        if is_json(source):
            return to_documents(source, joined(read_objects(source, self.columns), ("claims",)))
        if is_table(source, self.columns, self.lines):
            return to_documents(source, read_rows(source, self.columns))
        if source.path.suffix.lower() in (".xml", ".pdf", ".xls", ".xlsx", ".zip"):
            raise source.error(
                f"is not {source.path.suffix} but {source.start[:40]!r}; get it again"
            )
        if is_gazette(source.start) and not self.lines:
            return read_gazettes(source)
        return self._read_plain(source)

    def _read_plain(self, source: Source) -> Iterator[Document]:
        name, file = self._name(source)
        for number, text in enumerate(source.lines() if self.lines else [source.text()], 1):
            if paragraphs := split_paragraphs(text, "description"):
                given = f"{name}:{number}" if self.lines else name
                yield Document(given, tuple(paragraphs), file=file)

    def _name(self, source: Source) -> tuple[str, str]:
        """The id and the full path of a file that states no id."""
        file = _full_path(Path(source.name))
        for namesake in sorted(self._namesakes.pop(Path(file).name, ())):
            self._claim(namesake)  # so that the order of the arguments does not matter
        return _printable(self._claim(file)), _printable(file)

    def _claim(self, file: str) -> str:
        """The file's name, with as many of its folders as tell it from the others."""
        path = Path(re.sub(r"(?i)\.gz$", "", file))
        parts = (*path.parent.parts[1:], path.stem)
        names = ("/".join(parts[-count:]) for count in range(1, len(parts) + 1))
        return next((n for n in names if self.owners.setdefault(n, file) == file), file)

    @cached_property
    def _namesakes(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for file in chain.from_iterable(map(files_in, self.paths)):
            found.setdefault(file.name, []).append(_full_path(file))
        return found


def _full_path(file: Path) -> str:
    return str(file.parent.resolve() / file.name)  # a link keeps its own name


def _printable(name: str) -> str:
    return name.encode(errors="backslashreplace").decode()  # a name need not be valid Unicode
