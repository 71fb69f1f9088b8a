"""Tables of documents: exports of J-PlatPat, Google Patents, Lens and Espacenet, and any other."""

from collections.abc import Iterator, Mapping

from thesaurus.errors import InputError
from thesaurus.importers.documents.fields import TEXTS, Record, column_aliases
from thesaurus.importers.files import Source
from thesaurus.importers.tables import (
    Recogniser,
    find_columns,
    find_dialect,
    header_key,
    read_tables,
)

NO_COLUMNS = "has no column for a title, abstract, claims, description or text; name the columns"


def is_table(source: Source, columns: Mapping[str, str]) -> bool:
    if source.is_workbook or source.path.suffix.lower() in (".csv", ".tsv"):
        return True
    # One known name is not enough here: prose may have "Abstract" on a line of its own.
    return find_dialect(source, _recogniser(columns, least=2)) is not None


def read_rows(source: Source, columns: Mapping[str, str]) -> Iterator[Record | InputError]:
    aliases, table = column_aliases(columns), None
    for table in read_tables(source, _recogniser(columns, least=1)):
        places = find_columns(table.header, aliases)
        for row in table.rows:
            if isinstance(row, InputError):
                yield row
                continue
            cells = [cell.replace("\r\n", "\n").replace("\r", "\n") for cell in row.cells]
            values = {field: [cells[c] for c in at if cells[c]] for field, at in places.items()}
            if sum(map(bool, cells)) > 1 or any(values.get(field) for field in TEXTS):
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
        enough = len(found) >= least and required.issubset(keys) and not found.isdisjoint(TEXTS)
        return len(found) if enough else 0

    return recognise
