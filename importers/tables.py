"""The table reader: CSV with any separator, and workbooks, as people really save them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from itertools import chain, islice, tee
from typing import NamedTuple

from thesaurus.cells import unguard
from thesaurus.errors import InputError
from thesaurus.importers.files import MAX_RECORD, Source

SEPARATORS = ",\t;|"
HEADER_ROWS = 40  # the header is looked for this far down

# Given a row's cells as `header_key` spells them: how many columns are known, or 0 if no header.
Recogniser = Callable[[list[str]], int]


class Row(NamedTuple):
    place: str
    cells: list[str]  # stripped


class Table(NamedTuple):
    """`rows` are as wide as `header`. Empty rows and repeats of the header are left out."""

    header: list[str]
    rows: Iterator[Row | InputError]


class Dialect(NamedTuple):
    separator: str = ","
    wrapped: bool = False  # each row is one quoted cell that holds the real row


def header_key(name: str) -> str:
    """A column's name without case, width, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name[:200]).casefold())


def find_columns(header: list[str], aliases: Mapping[str, Iterable[str]]) -> dict[str, list[int]]:
    """The columns of each field that has any, in the order of its aliases."""
    places: dict[str, list[int]] = {}
    for column, name in enumerate(header):
        places.setdefault(header_key(name), []).append(column)
    found = {
        field: [c for key in dict.fromkeys(map(header_key, names)) for c in places.get(key, [])]
        for field, names in aliases.items()
    }
    return {field: columns for field, columns in found.items() if columns}


def find_dialect(source: Source, recognise: Recogniser) -> Dialect | None:
    """How a text file must be split to show a header, if it can be. Reads only `source.start`."""

    def score(dialect: Dialect) -> int:
        rows = _split(source, io.StringIO(source.start, newline=""), dialect)
        return max(_scores(islice(rows, HEADER_ROWS), recognise), default=0)

    best = max((Dialect(s, wrapped) for wrapped in (False, True) for s in SEPARATORS), key=score)
    return best if score(best) else None


def common_dialect(source: Source) -> Dialect:
    """For a table with no header, the separator that splits most rows. A term may hold a comma."""

    def split_rows(dialect: Dialect) -> int:
        rows = _split(source, io.StringIO(source.start, newline=""), dialect)
        return sum(_scores(islice(rows, HEADER_ROWS), lambda cells: len(cells) > 1))

    return max(map(Dialect, "\t;,|"), key=split_rows)


def read_tables(
    source: Source, recognise: Recogniser, skipped: Counter[str] | None = None
) -> Iterator[Table]:
    """The table of a text file, or of each sheet, if it has a header that is recognised.

    `skipped` counts the rows outside any table, by reason.
    """
    skipped = Counter() if skipped is None else skipped
    dialect = None if source.is_workbook else find_dialect(source, recognise)
    for rows in read_sheets(source, dialect) if dialect or source.is_workbook else ():
        top = list(islice(rows, HEADER_ROWS))
        scores = _scores(top, recognise)
        if any(scores):
            at = scores.index(max(scores))
            header = top[at]
            assert isinstance(header, Row)
            skipped.update(["a row above the header"] * at)
            yield Table(header.cells, _body(source, header.cells, chain(top[at + 1 :], rows)))
        elif top and isinstance(top[0], Row):
            sheet = top[0].place.rpartition(", ")[0]
            skipped[f"a row of {sheet}, which has no known header"] += len([*top, *rows])


def read_sheets(
    source: Source, dialect: Dialect | None = None
) -> Iterator[Iterator[Row | InputError]]:
    """The rows that are not empty, sheet by sheet, with no regard to headers."""
    if source.is_workbook:
        yield from _workbook(source)
    else:
        yield _split(source, source.lines(), dialect or Dialect())


def _scores(rows: Iterable[Row | InputError], recognise: Recogniser) -> list[int]:
    return [recognise([*map(header_key, r.cells)]) if isinstance(r, Row) else 0 for r in rows]


def _body(
    source: Source, header: list[str], rows: Iterable[Row | InputError]
) -> Iterator[Row | InputError]:
    width = len(header)
    for row in rows:
        if isinstance(row, InputError):
            yield row
        elif any(row.cells[width:]):
            problem = f"has {len(row.cells)} cells under {width} headings"
            yield source.error(f"{problem}; quote cells that hold the separator", row.place)
        elif row.cells != header:
            yield Row(row.place, row.cells[:width] + [""] * (width - len(row.cells)))


def _split(source: Source, lines: Iterable[str], dialect: Dialect) -> Iterator[Row | InputError]:
    csv.field_size_limit(MAX_RECORD)
    lines, seen = tee(lines)
    reader = csv.reader(lines, delimiter=dialect.separator, skipinitialspace=True, strict=True)
    cells: list[str] | None
    width = 0
    while True:
        first = reader.line_num + 1
        try:
            cells = next(reader)
            if dialect.wrapped and cells and not any(cells[1:]):
                cells = next(csv.reader(cells[:1], delimiter=dialect.separator))
        except StopIteration:
            return
        except csv.Error:
            cells = None
        taken = list(islice(seen, reader.line_num + 1 - first))
        if cells and dialect == Dialect("\t") and _paired_by_chance(cells, taken, width):
            cells = None
        if cells is not None:
            width = max(width, len(cells))
            yield from _row(f"line {first}", cells)
        elif dialect.separator == "\t":  # many programs write TSV with no quoting at all
            for number, line in enumerate(taken, first):
                yield from _row(f"line {number}", line.split("\t"))
        else:
            place = f"lines {first} to {reader.line_num}" if taken[1:] else f"line {first}"
            yield source.error('has an unmatched quote; write a " in a quoted cell as ""', place)


def _paired_by_chance(cells: list[str], lines: list[str], width: int) -> bool:
    """Whether quotes in a TSV, such as an inch sign, took in tabs that the table's shape needs."""
    if not any("\t" in cell for cell in cells):
        return False
    widths = {line.count("\t") + 1 for line in lines if line.strip()}
    return widths == {width} or (len(lines) > 1 and max(widths) <= width != len(cells))


def _row(place: str, cells: list[str]) -> list[Row]:
    """The row, unless it is empty or the fence around a table copied from Markdown."""
    cells = [unguard(cell.strip()) for cell in cells]
    if len(cells) == 1 and re.fullmatch("```[a-z]*", cells[0]):
        return []
    return [Row(place, cells)] if any(cells) else []


def _workbook(source: Source) -> Iterator[Iterator[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.content()))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False)
            yield chain.from_iterable(
                [
                    _row(f"sheet {name}, row {n}", [*map(_cell, row)])
                    for n, row in enumerate(values, 1)
                ]
            )
    except BaseException as error:
        # A damaged file can make the Rust code panic, with a class that cannot be imported.
        if not isinstance(error, CalamineError) and type(error).__name__ != "PanicException":
            raise
        raise source.error(f"is not a readable workbook ({error}); save it as CSV") from None


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value.date() if isinstance(value, datetime) else value)
