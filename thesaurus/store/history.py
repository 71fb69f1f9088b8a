"""The log of changes. Triggers note the rows that an edit touches, so no edit has undo code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from thesaurus.store.database import Store
from thesaurus.store.lookup import listed

TABLES = ("concepts", "terms", "categories", "notes", "edges", "decisions", "effects", "non_terms")
_EVENTS = {"INSERT": ["NEW"], "UPDATE": ["OLD", "NEW"], "DELETE": ["OLD"]}

Row = dict[str, Any]


@dataclass(frozen=True)
class Change:
    id: int
    time: str
    summary: str
    undone: bool


class Image(NamedTuple):
    """A row before and after a change. None stands for no row."""

    table: str
    old: Row | None
    new: Row | None


class _Table:
    def __init__(self, store: Store, name: str) -> None:
        self.store, self.name = store, name
        columns = store.rows("SELECT name, pk FROM pragma_table_info(?)", [name])
        self.columns = [column for column, _ in columns]
        self.key = [column for column, in_key in columns if in_key]
        self.where = " AND ".join(f"{column} = :{column}" for column in self.key)

    def current(self, row: Row) -> Row | None:
        """What is now stored under this row's key."""
        found = self.store.rows(f"SELECT * FROM {self.name} WHERE {self.where}", row)
        return dict(zip(self.columns, found[0], strict=True)) if found else None

    def restore(self, old: Row | None, new: Row | None) -> None:
        """Reverse only what the change did: an import may since have altered or dropped the row."""
        if old and new:
            changed = ", ".join(f"{c} = :{c}" for c in self.columns if old[c] != new[c])
            self.store.rows(f"UPDATE {self.name} SET {changed} WHERE {self.where}", old)
        elif old:
            values = ", ".join(f":{column}" for column in self.columns)
            self.store.rows(f"INSERT OR IGNORE INTO {self.name} VALUES ({values})", old)
        elif new:
            self.store.rows(f"DELETE FROM {self.name} WHERE {self.where}", new)


@contextmanager
def recording(store: Store) -> Iterator[dict[tuple[str, str], Image]]:
    """A write transaction. At its end the dictionary has each changed row, by table and key."""
    tables = {name: _Table(store, name) for name in TABLES}
    first_seen: dict[tuple[str, str], tuple[Row, bool]] = {}
    images: dict[tuple[str, str], Image] = {}

    def remember(name: str, existed: bool, *values: object) -> None:
        row = dict(zip(tables[name].columns, values, strict=True))
        key = orjson.dumps([row[column] for column in tables[name].key]).decode()
        first_seen.setdefault((name, key), (row, existed))

    store.db.conn.create_function("remember", -1, remember)
    triggers = dict(trigger for table in tables.values() for trigger in _triggers(table))
    with store.writing():  # a rollback drops the triggers too
        for name, body in triggers.items():
            store.rows(f"CREATE TEMP TRIGGER {name} {body}")
        yield images
        for name in triggers:
            store.rows(f"DROP TRIGGER {name}")
    for (name, key), (row, existed) in first_seen.items():
        image = Image(name, row if existed else None, tables[name].current(row))
        if image.old != image.new:
            images[name, key] = image
    first_seen.clear()  # the connection keeps `remember` alive


def _triggers(table: _Table) -> Iterator[tuple[str, str]]:
    for event, sides in _EVENTS.items():
        calls = ", ".join(
            f"remember('{table.name}', {side == 'OLD'}, {side}.{f', {side}.'.join(table.columns)})"
            for side in sides
        )
        yield f"{table.name}_{event}", f"AFTER {event} ON {table.name} BEGIN SELECT {calls}; END"


def save(store: Store, summary: str, images: dict[tuple[str, str], Image]) -> Change:
    number = store.value(
        "INSERT INTO changes (time, summary) "
        "VALUES (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?) RETURNING id",
        [summary],
    )
    store.run_many(
        "INSERT INTO change_rows VALUES (?, ?, ?, ?, ?)",
        (
            (number, *place, *(row and orjson.dumps(row).decode() for row in image[1:]))
            for place, image in images.items()
        ),
    )
    return _changes(store, "WHERE id = ?", number)[0]


def log(store: Store, top: int | None = None) -> list[Change]:
    return _changes(store, "ORDER BY id DESC LIMIT ?", top or -1)


def find(store: Store, number: int | None) -> Change | None:
    """The change with this number or, without one, the last that stands."""
    if number is None:
        number = store.value("SELECT max(id) FROM changes WHERE NOT undone")
    return next(iter(_changes(store, "WHERE id = ?", str(number))), None)


def _changes(store: Store, clause: str, parameter: object) -> list[Change]:
    rows = store.rows(f"SELECT * FROM changes {clause}", [parameter])
    return [Change(number, time, summary, bool(undone)) for number, time, summary, undone in rows]


def revert(store: Store, change: int) -> list[Image]:
    """Put back every row that a change touched, and give their images."""
    tables = {name: _Table(store, name) for name in TABLES}
    sql = "SELECT table_name, old, new FROM change_rows WHERE change = ?"
    images = [
        Image(name, old and orjson.loads(old), new and orjson.loads(new))
        for name, old, new in store.rows(sql, [change])
    ]
    for image in images:
        tables[image.table].restore(image.old, image.new)
    store.rows("UPDATE changes SET undone = 1 WHERE id = ?", [change])
    return images


def dependants(store: Store, change: int, concepts: Iterable[str]) -> list[int]:
    """The later changes that stand and touch one of this one's rows, or name these concepts."""
    return store.column(
        """
        SELECT id FROM changes WHERE NOT undone AND id IN (
            SELECT later.change FROM change_rows this CROSS JOIN change_rows later
            ON later.key = this.key AND later.change > :change
            WHERE this.change = :change AND later.table_name = this.table_name
            UNION SELECT change FROM change_rows, json_each(change_rows.key) part
            WHERE change > :change AND part.value IN (SELECT value FROM json_each(:listed))
        ) ORDER BY id DESC
        """,
        {"change": change, **listed(concepts)},
    )


def work_since(store: Store, change: int) -> int:
    """How many revisions of the thesaurus came of making or undoing later changes."""
    return int(store.value("SELECT total(1 + undone) FROM changes WHERE id > ?", [change]))
