"""Review in a spreadsheet: proposals go out, verdicts come back."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from thesaurus import progress
from thesaurus.cells import guard
from thesaurus.errors import InputError, ThesaurusError
from thesaurus.graph import decisions
from thesaurus.graph.edits import RELATIONS, Editor, as_edge
from thesaurus.importers.files import open_sources
from thesaurus.importers.tables import find_columns, read_tables
from thesaurus.store.edits import ends

# Each column with its width in Excel. Only the first five are read back.
COLUMNS = {
    "verdict": 15,
    "a": 30,
    "relation": 12,
    "b": 30,
    "concept": 14,
    "confidence": 11,
    "gain": 8,
    "placement": 36,
    "choices": 50,
    "contexts": 70,
}
EXCEL_ROWS = 1_048_575

_VERDICTS = {
    "accept": ("accepted", "a", "yes", "y", "ok", "採用", "承認", "○", "〇", "◯"),
    "reject": ("rejected", "r", "no", "n", "ng", "却下", "不採用", "×", "✕"),
    "a is not a term": (),
    "b is not a term": (),
    "skip": ("", "s", "?", "保留"),
}
_SPELLINGS = {word: verdict for verdict, words in _VERDICTS.items() for word in (verdict, *words)}
_READ = list(COLUMNS)[:5]
_NEEDED = {"verdict", "a", "b"}

# For each pair of keys, the edge that a row accepted (None if it rejected), and that row's place.
Seen = dict[frozenset[str], tuple[tuple[str, ...] | None, str]]


class Judgement(NamedTuple):
    place: str
    verdict: str
    a: str
    relation: str
    b: str
    concept: str


def write_sheet(path: Path, rows: Sequence[Sequence[object]]) -> None:
    """Write a new file: an old one may hold verdicts that are not yet applied."""
    writers = {".csv": _as_csv, ".xlsx": _as_workbook}
    if path.suffix.lower() not in writers:
        raise InputError(path, "a review sheet is CSV or Excel; end its name with .csv or .xlsx")
    if path.exists():
        raise InputError(path, "exists, and may hold verdicts; delete it or name another file")
    cells = [[guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    path.write_bytes(writers[path.suffix.lower()](cells))


def _as_csv(rows: list[list[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([list(COLUMNS), *rows])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads Japanese


def _as_workbook(rows: list[list[object]]) -> bytes:
    from xlsxwriter import Workbook

    if len(rows) > EXCEL_ROWS:
        raise ThesaurusError(f"Excel holds {EXCEL_ROWS:,} rows. Export fewer with --top.")
    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_urls": False, "strings_to_formulas": False}
    with Workbook(content, options) as book:
        sheet = book.add_worksheet("review")
        sheet.add_write_handler(str, type(sheet).write_string)  # or "{=A1}" would be a formula
        sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            sheet.write_row(number, 0, row)
        for column, width in enumerate(COLUMNS.values()):
            sheet.set_column(column, column, width)
        for name, words in (("verdict", _VERDICTS), ("relation", RELATIONS)):
            at = _READ.index(name)
            menu = {"validate": "list", "source": list(words), "show_error": False}
            sheet.data_validation(1, at, len(rows), at, menu)
        sheet.autofilter(0, 0, len(rows), len(COLUMNS) - 1)
        sheet.freeze_panes(1, 0)
    return content.getvalue()


def apply_sheet(editor: Editor, path: Path) -> int:
    """Carry out each row's verdict, and count them. The first bad row raises."""
    seen: Seen = {}
    count = 0
    for row in _judgements(path):
        try:
            count += _apply(editor, row, seen)
        except ThesaurusError as error:
            raise InputError(path, f"{error} Nothing was changed.", row.place) from None
    return count


def _apply(editor: Editor, row: Judgement, seen: Seen) -> bool:
    verdict = _SPELLINGS.get(_plain(row.verdict))
    if verdict is None:
        raise ThesaurusError(f'"{row.verdict}" is not a verdict. Write {", ".join(_VERDICTS)}.')
    if verdict == "skip":
        return False
    edge, forwards = decisions.proposal_between(editor.store, row.a, row.b)
    if verdict not in ("accept", "reject"):
        label = edge.a_label if verdict.startswith("a") == forwards else edge.b_label
        editor.mark_non_term(label, edge.lang)
        return True
    relation = _plain(row.relation) if forwards else decisions.turned(_plain(row.relation))
    a, kind, b = as_edge(edge.a, relation or edge.type, edge.b)
    meaning = (kind, *ends(a, kind, b)) if verdict == "accept" else None
    earlier, place = seen.setdefault(frozenset(edge[:2]), (meaning, row.place))
    if earlier != meaning:
        raise ThesaurusError(f"This pair has another verdict at {place}. Keep one.")
    if verdict == "accept":
        pins = [pin.strip() for pin in row.concept.split("|") if pin.strip()]
        decisions.accept(editor, edge, relation or None, pins)
    else:
        decisions.reject(editor, edge)
    return True


def _plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


def _judgements(path: Path) -> Iterator[Judgement]:
    found, skipped = False, Counter[str]()
    for source in open_sources([path]):
        if isinstance(source, InputError):
            raise source
        for table in read_tables(source, lambda keys: _NEEDED.issubset(keys), skipped):
            found = True
            columns = find_columns(table.header, {name: [name] for name in _READ})
            if twice := [name for name, places in columns.items() if len(places) > 1]:
                raise source.error(f'has two columns headed "{twice[0]}"; keep one')
            for row in table.rows:
                if isinstance(row, InputError):
                    raise row
                cells = (row.cells[columns[name][0]] if name in columns else "" for name in _READ)
                yield Judgement(row.place, *cells)
    if not found:
        raise InputError(
            path, "has no columns headed verdict, a and b; `review --export` makes one"
        )
    for reason, count in skipped.items():
        progress.note(f"{path}: skipped {count:,}: {reason}.")
