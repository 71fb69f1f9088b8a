"""The documents' vectors from sentence encoders."""

from collections.abc import Iterable

from thesaurus.store.database import Store

_KEPT = "SELECT digest FROM vectors WHERE encoder = ?"


def lacking(store: Store, encoder: str) -> list[int]:
    """The serial of one document for each text that has no vector yet."""
    sql = f"SELECT min(serial) FROM documents WHERE digest NOT IN ({_KEPT}) GROUP BY digest"
    return store.column(f"{sql} ORDER BY 1", [encoder])


def insert(store: Store, encoder: str, vectors: Iterable[tuple[int, bytes]]) -> None:
    """Keep a vector for each serial, unless its document has gone meanwhile."""
    sql = "INSERT OR IGNORE INTO vectors SELECT ?, digest, ? FROM documents WHERE serial = ?"
    with store.writing():
        store.run_many(sql, ((encoder, vector, serial) for serial, vector in vectors))


def by_serial(store: Store, encoder: str) -> dict[int, bytes]:
    sql = "SELECT serial, vector FROM documents JOIN vectors USING (digest) WHERE encoder = ?"
    return dict(store.rows(sql, [encoder]))
