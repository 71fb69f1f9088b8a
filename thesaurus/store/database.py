"""Opening the file, its format version, and transactions."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal

import sqlite_utils

from thesaurus.errors import DatabaseError
from thesaurus.schema import migrations

Area = Literal["documents", "thesaurus"]
Parameters = Sequence[Any] | dict[str, Any]

APPLICATION_ID = 0x54485352  # "THSR"
BUSY_SECONDS = 30

_ADVICE = {
    "SQLITE_BUSY": "another command is writing to it. Try again when that one has finished",
    "SQLITE_FULL": "the disk is full. Free some space and run the command again",
    "SQLITE_IOERR": "the disk failed or is full. Check it and run the command again",
    "SQLITE_READONLY": "it is read-only. Make the file and its folder writable, or use a copy",
    "SQLITE_CANTOPEN": "it cannot be opened. Check the path and its permissions",
    "SQLITE_NOTADB": "this is not a database. The database comes first, then the other arguments",
    "SQLITE_CORRUPT": "the file is damaged or cut short. Restore it from a backup",
}


def is_database(path: Path) -> bool:
    """Whether this is an SQLite file, ours or not."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


class Store:
    """One connection to a thesaurus database, for one thread at a time."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        if not create and not path.exists():
            raise DatabaseError(f"{path}: no such database. `import` or `add` creates one.")
        self.writable = all(os.access(p, os.W_OK) for p in (path, path.parent) if p.exists())
        # Without leave to make the WAL's side files, SQLite reads only a file declared immutable.
        frozen = not self.writable and not Path(f"{path}-wal").exists()
        with self.explaining():
            connection = sqlite3.connect(
                path.resolve().as_uri() + ("?immutable=1" if frozen else ""),
                uri=True,
                timeout=BUSY_SECONDS,
                check_same_thread=False,
            )
            self.db = sqlite_utils.Database(connection, execute_plugins=False)
            try:
                self._prepare(create)
            except BaseException:
                connection.close()
                raise

    def _prepare(self, create: bool) -> None:
        empty = not self.value("SELECT count(*) FROM sqlite_master")
        if self.value("PRAGMA application_id") != APPLICATION_ID and not (empty and create):
            raise DatabaseError(f"{self.path}: not a thesaurus database. Name another file.")
        scripts = migrations()
        if (version := self.value("PRAGMA user_version")) > len(scripts):
            raise DatabaseError(
                f"{self.path}: written by a newer release (format {version}; this one reads up "
                f"to {len(scripts)}). Upgrade patent-thesaurus."
            )
        self.db.execute("PRAGMA foreign_keys = ON")
        self.db.execute("PRAGMA secure_delete = ON")  # a removed invention's text is overwritten
        if version < len(scripts):
            self.db.enable_wal()
            with self.writing():
                for script in scripts[self.value("PRAGMA user_version") :]:
                    self.db.executescript(script.read_text("utf-8"))
                self.db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.db.execute(f"PRAGMA user_version = {len(scripts)}")

    def close(self) -> None:
        self.db.close()

    def copy_to(self, path: Path) -> None:
        """A consistent copy, even while others write."""
        with self.explaining(), closing(sqlite3.connect(path)) as copy:
            self.db.conn.backup(copy)

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self.explaining():
            return self.db.execute(sql, parameters).fetchall()

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(sql, parameters)), None)

    def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self.db.conn.executemany(sql, rows)

    def revision(self, area: Area) -> int:
        """A number that grows with every change to the area, by any process."""
        return int(self.value("SELECT revision FROM revisions WHERE area = ?", [area]))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """See one state of the database throughout, whatever others commit meanwhile."""
        with self.explaining(), self.db.atomic():
            yield

    @contextmanager
    def writing(self, *changed: Area) -> Iterator[None]:
        """One transaction, which takes the write lock at once. Inside another, a savepoint."""
        outermost = not self.db.conn.in_transaction
        with self.explaining():
            if outermost:
                self.db.execute("BEGIN IMMEDIATE")
            try:
                with self.db.atomic():
                    yield
                    self.run_many(
                        "UPDATE revisions SET revision = revision + 1 WHERE area = ?",
                        [[area] for area in changed],
                    )
                if outermost:
                    self.db.commit()
            finally:
                if outermost:
                    self.db.rollback()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn the faults of the file and the disk into advice."""
        try:
            yield
        except sqlite3.Error as error:
            family = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if family not in _ADVICE:
                raise
            raise DatabaseError(f"{self.path}: {_ADVICE[family]}.") from error
