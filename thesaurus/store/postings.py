"""The search index: segments, their arrays and their blocks of postings."""

from collections.abc import Iterable, Mapping, Sequence

import orjson

from thesaurus.store.database import Store
from thesaurus.store.lookup import listed


def segments(store: Store) -> dict[int, list[int]]:
    """The batches that each segment covers."""
    sql = "SELECT segment, json_group_array(batch) FROM segment_batches GROUP BY 1 ORDER BY 1"
    return {segment: orjson.loads(batches) for segment, batches in store.rows(sql)}


def insert_segment(
    store: Store, batches: Sequence[int], arrays: Mapping[str, bytes], blocks: Sequence[bytes]
) -> None:
    """Store a segment in place of those that cover any of its batches."""
    with store.writing():
        sql = "SELECT count(*) FROM batches, json_each(:listed) AS j ON batches.id = j.value"
        if store.value(f"{sql} WHERE complete", listed(batches)) < len(batches):
            return  # another writer has removed one of its documents meanwhile
        store.rows(
            "DELETE FROM segments WHERE id IN (SELECT segment FROM segment_batches "
            "WHERE batch IN (SELECT value FROM json_each(:listed)))",
            listed(batches),
        )
        segment = store.value("INSERT INTO segments DEFAULT VALUES RETURNING id")
        store.run_many("INSERT INTO segment_batches VALUES (?, ?)", ((b, segment) for b in batches))
        store.run_many(
            "INSERT INTO segment_arrays VALUES (?, ?, ?)", ((segment, *a) for a in arrays.items())
        )
        store.run_many("INSERT INTO blocks VALUES (?, ?)", enumerate(blocks, segment << 32))


def arrays_of(store: Store, segment: int) -> dict[str, bytes]:
    return dict(store.rows("SELECT name, data FROM segment_arrays WHERE segment = ?", [segment]))


def blocks_of(store: Store, segment: int, numbers: Iterable[int]) -> list[bytes]:
    """Some blocks of a segment, in ascending order."""
    sql = "SELECT data FROM blocks WHERE id IN (SELECT :first + value FROM json_each(:listed))"
    return store.column(f"{sql} ORDER BY id", {"first": segment << 32, **listed(numbers)})


def batch_sizes(store: Store, batches: Iterable[int]) -> dict[int, int]:
    """How many documents each of some batches has."""
    sql = "SELECT value, (SELECT count(*) FROM documents WHERE batch = value)"
    return dict(store.rows(f"{sql} FROM json_each(:listed)", listed(batches)))


def serials_by_id(store: Store) -> str:
    """Every document's serial in the order of their ids, between commas: NumPy reads it fastest."""
    sql = "SELECT group_concat(serial) FROM (SELECT serial FROM documents ORDER BY id LIMIT -1)"
    return store.value(sql) or ""


def ids_of(store: Store, serials: Iterable[int]) -> list[str]:
    sql = "SELECT d.id FROM json_each(:listed) AS j CROSS JOIN documents AS d ON serial = j.value"
    return store.column(f"{sql} ORDER BY j.key", listed(serials))


def serials_of(store: Store, numbers: Iterable[str]) -> dict[str, int]:
    sql = "SELECT number, serial FROM documents"
    where = "number IN (SELECT value FROM json_each(:listed))"
    return dict(store.rows(f"{sql} WHERE {where}", listed(numbers)))
