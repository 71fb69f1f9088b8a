"""Documents from the files that users have."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import orjson

from thesaurus.errors import InputError
from thesaurus.importers.documents.paragraphs import split_paragraphs
from thesaurus.importers.files import Source, open_sources
from thesaurus.records import FIELDS, Document

__all__ = ["read_documents", "split_paragraphs"]


def read_documents(
    paths: Iterable[Path], *, lines: bool = False, columns: Mapping[str, str] | None = None
) -> Iterator[Document | InputError]:
    return (item for source in open_sources(paths) for item in _read(source, lines))


def _read(source: Source | InputError, lines: bool) -> Iterator[Document | InputError]:
    if isinstance(source, InputError):
        yield source
    elif source.start.startswith("{"):
        for line in source.byte_lines():
            r = orjson.loads(line)
            r.setdefault("description", r.get("text", ""))
            found = tuple(p for f in FIELDS for p in split_paragraphs(r.get(f) or "", f))
            classes = tuple(r.get("classes", ()))
            yield Document(str(r["id"]), found, publication_date=r.get("date", ""), classes=classes)
    elif lines:
        for n, text in enumerate(source.lines(), 1):
            if text.strip():
                yield Document(f"{source.path.stem}:{n}", (*split_paragraphs(text, "description"),))
    else:
        yield Document(source.path.stem, (*split_paragraphs(source.text(), "description"),))
