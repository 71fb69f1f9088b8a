"""What `check` asks of the file itself."""

from thesaurus.errors import DatabaseError
from thesaurus.store.database import Store


def damage(store: Store) -> list[str]:
    """SQLite's own findings, and the rows that refer to a missing one."""
    try:
        found = [line for line in store.column("PRAGMA integrity_check") if line != "ok"]
        for table, _, parent, _ in store.rows("PRAGMA foreign_key_check"):
            found.append(f"a row of {table} refers to a missing row of {parent}")
    except DatabaseError as error:
        return [str(error)]
    return list(dict.fromkeys(found))


def listed_only(store: Store) -> set[str]:
    """The concepts of sources that have no edges at all, such as lists of synonyms."""
    return set(
        store.column(
            "SELECT id FROM concepts WHERE source IN "
            "(SELECT name FROM sources EXCEPT SELECT origin FROM edges)"
        )
    )
