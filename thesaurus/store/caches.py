"""Corpus-wide results that can be rebuilt. A stamp says what each was built from."""

from collections.abc import Mapping
from typing import Any

from thesaurus.store.database import Store
from thesaurus.store.packing import pack, unpack


def load(store: Store, name: str, stamp: str, part: str) -> Any:
    """One part of a cache, or None if it is absent or stale."""
    sql = "SELECT data FROM caches WHERE name = ? AND part = ? AND stamp = ?"
    blob = store.value(sql, [name, part, stamp])
    return None if blob is None else unpack(blob)


def save(store: Store, name: str, stamp: str, parts: Mapping[str, Any]) -> None:
    """Replace a cache with these arrays or lists."""
    rows = [(name, part, stamp, pack(value)) for part, value in parts.items()]
    with store.writing():
        store.rows("DELETE FROM caches WHERE name = ?", [name])
        store.run_many("INSERT INTO caches VALUES (?, ?, ?, ?)", rows)
