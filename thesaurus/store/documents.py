"""Documents, their compressed text, and the batches of arrays that describe them."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import orjson

from thesaurus.records import Document, Paragraph
from thesaurus.store.database import Store
from thesaurus.store.lookup import listed
from thesaurus.store.packing import pack, unpack


class DocumentRow(NamedTuple):
    """A document without its text."""

    serial: int
    id: str
    number: str
    lang: str
    title: str
    priority_date: str
    filing_date: str
    publication_date: str
    applicants: list[str]
    classes: list[str]
    family: str
    file: str
    digest: str
    batch: int
    position: int


class BatchRow(NamedTuple):
    id: int
    lang: str
    analyser: str
    characters: int
    complete: bool


class PackedDocument(NamedTuple):
    """A document ready to be stored: the costly part of storing, which a worker can do."""

    columns: dict[str, str]
    text: bytes


def pack_document(document: Document, number: str) -> PackedDocument:
    # Many unrelated patents share a title, so a title alone makes no duplicate.
    only_title = all(paragraph.field == "title" for paragraph in document.paragraphs)
    columns = {
        "id": document.id,
        "number": number,
        "title": document.title,
        "priority_date": document.priority_date,
        "filing_date": document.filing_date,
        "publication_date": document.publication_date,
        "applicants": orjson.dumps(document.applicants).decode(),
        "classes": orjson.dumps(document.classes).decode(),
        "family": document.family,
        "file": document.file,
        "digest": hashlib.sha256((document.text + number * only_title).encode()).hexdigest()[:24],
    }
    return PackedDocument(columns, pack([tuple(p) for p in document.paragraphs]))


def insert_batch(
    store: Store, batch: BatchRow, arrays: Mapping[str, bytes], documents: list[PackedDocument]
) -> None:
    """Store a batch. Each document replaces the one that has its number, if there is one."""
    with store.writing("documents"):
        delete(store, [document.columns["number"] for document in documents])
        batch_id = store.value(
            "INSERT INTO batches (lang, analyser, characters) VALUES (?, ?, ?) RETURNING id",
            [batch.lang, batch.analyser, batch.characters],
        )
        store.run_many(
            "INSERT INTO batch_arrays VALUES (?, ?, ?)",
            ((batch_id, name, blob) for name, blob in arrays.items()),
        )
        names = [*documents[0].columns, "lang", "batch", "position"]
        store.run_many(
            f"INSERT INTO documents ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})",
            ((*d.columns.values(), batch.lang, batch_id, i) for i, d in enumerate(documents)),
        )
        serials = store.column(
            "SELECT serial FROM documents WHERE batch = ? ORDER BY position", [batch_id]
        )
        store.run_many(
            "INSERT INTO texts VALUES (?, ?)",
            zip(serials, (document.text for document in documents), strict=True),
        )


def delete(store: Store, numbers: Iterable[str]) -> None:
    """Delete documents. A batch that they leave is incomplete, or goes too if it is empty."""
    with store.writing("documents"):
        touched = store.column(
            "DELETE FROM documents WHERE number IN (SELECT value FROM json_each(:listed)) "
            "RETURNING batch",
            listed(numbers),
        )
        for batch in set(touched):
            store.rows("UPDATE batches SET complete = 0 WHERE id = ?", [batch])
            store.rows(
                "DELETE FROM batches WHERE id = :id "
                "AND NOT EXISTS (SELECT 1 FROM documents WHERE batch = :id)",
                {"id": batch},
            )


def clear_caches(store: Store) -> None:
    """Forget what was derived from documents that are gone."""
    store.rows("DELETE FROM caches")


def _rows(store: Store, where: str, parameters: Any = ()) -> list[DocumentRow]:
    sql = f"SELECT {', '.join(DocumentRow._fields)} FROM documents {where}"
    return [
        DocumentRow._make((*row[:8], orjson.loads(row[8]), orjson.loads(row[9]), *row[10:]))
        for row in store.rows(sql, parameters)
    ]


def by_number(store: Store, number: str) -> DocumentRow | None:
    return next(iter(_rows(store, "WHERE number = ?", [number])), None)


def by_serial(store: Store, serials: Iterable[int]) -> dict[int, DocumentRow]:
    where = "WHERE serial IN (SELECT value FROM json_each(:listed))"
    return {row.serial: row for row in _rows(store, where, listed(serials))}


def in_batch(store: Store, batch: int) -> list[DocumentRow]:
    return _rows(store, "WHERE batch = ? ORDER BY position", [batch])


def all_ids(store: Store) -> list[str]:
    return store.column("SELECT id FROM documents ORDER BY id")


def count_by_language(store: Store) -> dict[str, int]:
    return dict(store.rows("SELECT lang, count(*) FROM documents GROUP BY 1 ORDER BY 1"))


def whole(store: Store, row: DocumentRow) -> Document:
    """The document with its text."""
    blob = store.value("SELECT paragraphs FROM texts WHERE document = ?", [row.serial])
    return Document(
        id=row.id,
        paragraphs=tuple(map(Paragraph._make, unpack(blob))),
        priority_date=row.priority_date,
        filing_date=row.filing_date,
        publication_date=row.publication_date,
        applicants=tuple(row.applicants),
        classes=tuple(row.classes),
        family=row.family,
        file=row.file,
    )


def batches(store: Store) -> list[BatchRow]:
    sql = f"SELECT {', '.join(BatchRow._fields)} FROM batches ORDER BY id"
    return list(map(BatchRow._make, store.rows(sql)))


def arrays_of(store: Store, batch: int) -> dict[str, bytes]:
    return dict(store.rows("SELECT name, data FROM batch_arrays WHERE batch = ?", [batch]))
