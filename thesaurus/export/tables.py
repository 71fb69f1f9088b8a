"""CSV, TSV and Excel, with a row for each relation."""

import codecs
import csv
import io
from collections.abc import Iterator
from datetime import datetime
from typing import IO

from thesaurus.cells import guard
from thesaurus.errors import ThesaurusError
from thesaurus.export.entries import entries
from thesaurus.importers.thesauri.entries import Value
from thesaurus.importers.thesauri.tabular import RELATION_COLUMNS
from thesaurus.release import Release

HEADER = list(RELATION_COLUMNS)
SHEET_ROWS = 1_048_575  # Excel's limit, less the header
CELL_CHARACTERS = 32_767


def _rows(thesaurus: Release) -> Iterator[list[str]]:
    for head, lines in entries(thesaurus):
        for tag, value in lines or [("", Value(""))]:
            yield [guard(cell) for cell in (head.id, head.text, tag, *value)]


def write_text(thesaurus: Release, file: IO[bytes], separator: str) -> None:
    # Without the byte-order mark, Excel garbles Japanese.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), delimiter=separator)
    writer.writerow(HEADER)
    writer.writerows(_rows(thesaurus))


def write_workbook(thesaurus: Release, file: IO[bytes]) -> None:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"constant_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        for number, cells in enumerate(_rows(thesaurus)):
            if not number % SHEET_ROWS:
                sheet = book.add_worksheet()
                sheet.set_column(0, 4, 30)
                sheet.set_column(2, 2, 10)
                sheet.freeze_panes(1, 0)
                sheet.write_row(0, 0, HEADER)
            for column, cell in enumerate(cells):
                if len(cell) > CELL_CHARACTERS:
                    raise ThesaurusError(f"{cells[0]} has a text too long for Excel. Export CSV.")
                if cell:
                    sheet.write_string(number % SHEET_ROWS + 1, column, cell)
    file.write(content.getbuffer())
