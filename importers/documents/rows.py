"""Tables of documents: exports of J-PlatPat, Google Patents, Lens and Espacenet, and any other."""

import csv
from collections.abc import Iterator, Mapping

from thesaurus.errors import InputError
from thesaurus.importers.documents.fields import (
    ONE_CLAIM,
    TEXTS,
    Record,
    column_aliases,
    field_columns,
    is_text,
    joined,
)
from thesaurus.importers.files import Source
from thesaurus.importers.tables import (
    HEADER_ROWS,
    Recogniser,
    find_dialect,
    header_key,
    read_tables,
)

NO_COLUMNS = "has no column for a title, abstract, claims, description or text; name the columns"


def is_table(source: Source, columns: Mapping[str, str], lines: bool) -> bool:
    if source.is_workbook or source.path.suffix.lower() in (".csv", ".tsv"):
        return True
    if lines and not columns:
        return False
    # One known name is not enough here: prose may have "Abstract" on a line of its own.
    recognise = _recogniser(columns, least=2)
    if (dialect := find_dialect(source, recognise)) is None:
        return False
    return dialect.separator not in ",;" or _has_header(source, dialect.separator, recognise)


def _has_header(source: Source, separator: str, recognise: Recogniser) -> bool:
    """Prose lists "claims, abstract, and drawings" too, but with spaces and over no such row."""
    lines = [line for line in source.start.splitlines() if line.strip()]
    for at, line in enumerate(lines[:HEADER_ROWS]):
        names = line.split(separator)
        if not recognise([*map(header_key, names)]):
            continue
        if f"{separator} " not in line:
            return True
        below = csv.reader(lines[at + 1 :], delimiter=separator, skipinitialspace=True)
        sentence = line.rstrip().endswith((".", ":")) or names[-1].startswith((" and ", " or "))
        if not sentence and len(next(below, ())) == len(names):
            return True
    return False


def read_rows(source: Source, columns: Mapping[str, str]) -> Iterator[Record | InputError]:
    return joined(_records(source, columns), ("claims", "description", "text"))


def _records(source: Source, columns: Mapping[str, str]) -> Iterator[Record | InputError]:
    aliases, table = column_aliases(columns), None
    for table in read_tables(source, _recogniser(columns, least=1)):
        places = field_columns(table.header, aliases)
        for row in table.rows:
            if isinstance(row, InputError):
                yield row
                continue
            cells = [cell.replace("\r\n", "\n").replace("\r", "\n") for cell in row.cells]
            values = {field: [cells[c] for c in at if cells[c]] for field, at in places.items()}
            if sum(map(bool, cells)) > 1 or any(values[f] for f in values if is_text(f)):
                yield Record(row.place, values)
            else:
                yield source.error(f"has only {max(cells)[:40]!r}; remove the row", row.place)
    if table is None:
        named = ", ".join(map(repr, columns.values()))
        raise source.error(
            f"has no header with {named} and a text; check the names" if named else NO_COLUMNS
        )


def _recogniser(columns: Mapping[str, str], least: int) -> Recogniser:
    fields = {header_key(n): f for f, names in column_aliases(columns).items() for n in names}
    required = set(map(header_key, columns.values()))

    def recognise(keys: list[str]) -> int:
        found = {fields[key] for key in keys if key in fields}
        found |= {"claims" for key in keys if ONE_CLAIM.fullmatch(key)}
        enough = len(found) >= least and required.issubset(keys) and not found.isdisjoint(TEXTS)
        return len(found) if enough else 0

    return recognise
