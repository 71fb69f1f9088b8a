"""Reading pairs of terms from the first two columns of a table."""

from collections.abc import Iterator
from pathlib import Path

from thesaurus import progress
from thesaurus.errors import InputError
from thesaurus.importers.files import Source, open_sources
from thesaurus.importers.tables import Row, common_dialect, header_key, read_sheets

_HEADINGS = {"", "term", "word", "phrase", "noun", "語", "用語", "単語"}  # each with a, b, 1 or 2
_PAIRED_HEADINGS = [
    {"anchor", "target"},
    {"source", "target"},
    {"first", "second"},
    {"left", "right"},
]


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """A first row that names the columns is left out."""
    pairs = []
    for source in open_sources([path]):
        if isinstance(source, InputError):
            raise source
        rows = list(_rows(source))
        if rows and _is_header(rows[0].cells, rows[-1].cells):
            progress.note(f"{source.name}: the first row is taken as the header.")
            del rows[0]
        pairs += [(row.cells[0], row.cells[1]) for row in rows]
    if not pairs:
        raise InputError(path, "has no pairs; give two terms in each row")
    return pairs


def _rows(source: Source) -> Iterator[Row]:
    for row in next(read_sheets(source, common_dialect(source)), ()):
        if isinstance(row, InputError):
            raise row
        if len(row.cells) < 2 or not all(row.cells[:2]):
            problem = "needs a term in each of its first two columns; fill it in or remove it"
            raise source.error(problem, row.place)
        yield row


def _is_header(first: list[str], last: list[str]) -> bool:
    names = set(map(header_key, first[:2]))
    if names in _PAIRED_HEADINGS or {name.rstrip("ab12") for name in names} <= _HEADINGS:
        return True
    scores = zip(first[2:], last[2:], strict=False)
    return any(top.isalpha() and bottom.replace(".", "").isdigit() for top, bottom in scores)
