"""Storing a release of a source over the one before it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from thesaurus.keys import term_key
from thesaurus.records import Concept
from thesaurus.release import Release, running_form
from thesaurus.store.database import Store

EDITOR = "editor"

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Changes:
    total: int  # in the new release
    added: int
    changed: int
    withdrawn: int


class _Table(NamedTuple):
    """How a source's rows are told apart. An import never writes a row's status."""

    name: str
    key: tuple[str, ...]
    values: tuple[str, ...] = ()
    owner: str = "source"
    has_status: bool = False


_CONCEPTS = _Table("concepts", ("id",), ("deprecated",))
_TERMS = _Table(
    "terms", ("concept", "lang", "label"), ("key", "preferred", "reading", "extra"), has_status=True
)
_EDGES = _Table("edges", ("a", "b", "type"), owner="origin", has_status=True)
_CATEGORIES = _Table("categories", ("concept", "category"))
_NOTES = _Table("notes", ("concept", "kind", "lang", "text"))


class _Difference(NamedTuple):
    total: int
    added: list[Row]
    changed: list[Row]
    withdrawn: list[Row]

    def rows(self) -> list[Row]:
        return self.added + self.changed + self.withdrawn

    def changes(self) -> Changes:
        return Changes(self.total, len(self.added), len(self.changed), len(self.withdrawn))


def keys_by_concept(store: Store, source: str) -> dict[str, set[str]]:
    """What a source holds now: nothing, if there is none of this name."""
    keys: dict[str, set[str]] = {}
    if store.value("SELECT 1 FROM sources WHERE name = ?", [source]):
        for concept, key in store.rows("SELECT concept, key FROM terms WHERE source = ?", [source]):
            keys.setdefault(concept, set()).add(key)
    return keys


def replace_source(store: Store, release: Release, form: str) -> dict[str, Changes]:
    """Make a source say what the release says. Gives the changes to concepts, terms and edges."""
    source, concepts = release.source, [c for _, c in sorted(release.concepts.items())]
    store.rows("PRAGMA cache_size = -64000")  # in kB: keys reach their index in no order
    with store.writing("thesaurus"):
        store.rows("DELETE FROM statements WHERE source = ?", [source])
        store.rows("INSERT OR REPLACE INTO sources VALUES (?, ?)", [source, form])
        store.run_many(
            "INSERT INTO statements VALUES (?, ?, ?, ?)", ((source, *s) for s in release.statements)
        )
        tables: dict[_Table, Iterable[Row]] = {
            _TERMS: (row for concept in concepts for row in _term_rows(concept)),
            _EDGES: sorted(release.edges),
            _CATEGORIES: ((c.id, category) for c in concepts for category in set(c.categories)),
            _NOTES: ((c.id, *note) for c in concepts for note in set(c.notes)),
            _CONCEPTS: ((c.id, int(c.deprecated)) for c in concepts),
        }
        changes, touched = {}, set[str]()
        for table, rows in tables.items():
            difference = _update(store, table, source, rows)
            changes[table.name] = difference.changes()
            for end in range(2 if table is _EDGES else 1):
                touched.update(row[end] for row in difference.rows())
        added = {row[0] for row in difference.added}
        changed = len(touched.intersection(release.concepts) - added)
        _adopt_edited(store, difference.withdrawn)
    withdrawn = len(difference.withdrawn)
    return changes | {"concepts": Changes(len(concepts), len(added), changed, withdrawn)}


def _term_rows(concept: Concept) -> Iterator[Row]:
    """A term given twice counts once, as preferred if it ever is."""
    seen = set()
    for text, lang, preferred, reading, extra in sorted(concept.labels, key=lambda x: -x.preferred):
        if (lang, text) not in seen:
            seen.add((lang, text))
            key = term_key(running_form(text))
            yield concept.id, lang, text, key, int(preferred), reading, extra


def _update(store: Store, table: _Table, source: str, rows: Iterable[Row]) -> _Difference:
    columns, width = ", ".join(table.key + table.values), len(table.key)
    select = f"SELECT {columns} FROM {table.name} WHERE {table.owner} = ?"
    old = {row[:width]: row for row in store.rows(select, [source])}
    total, added, changed = 0, [], []
    for row in rows:
        total += 1
        before = old.pop(row[:width], None) if old else None
        if before is None:
            added.append(row)
        elif before != row:
            changed.append(row)
    if old and table.has_status:  # what an editor removed stays removed, should it return
        for row in store.rows(f"{select} AND status = 'rejected'", [source]):
            old.pop(row[:width], None)

    status = (", status", ", 'imported'") if table.has_status else ("", "")
    marks = "?, " * (width + len(table.values))
    insert = f"INSERT INTO {table.name} ({columns}, {table.owner}{status[0]})"
    store.run_many(f"{insert} VALUES ({marks}?{status[1]})", ((*row, source) for row in added))
    where = " AND ".join(f"{column} = ?" for column in (*table.key, table.owner))
    store.run_many(f"DELETE FROM {table.name} WHERE {where}", ((*key, source) for key in old))
    if changed:
        settings = ", ".join(f"{column} = ?" for column in table.values)
        store.run_many(
            f"UPDATE {table.name} SET {settings} WHERE {where}",
            ((*row[width:], *row[:width], source) for row in changed),
        )
    return _Difference(total, added, changed, list(old))


def _adopt_edited(store: Store, withdrawn: list[Row]) -> None:
    """A withdrawn concept to which an editor gave terms lives on as the editor's."""
    store.run_many(
        f"""
        INSERT OR IGNORE INTO concepts (id, source) SELECT concept, source FROM terms
        WHERE concept = ? AND source = '{EDITOR}' AND status != 'rejected'
        """,
        withdrawn,
    )
