"""Sudachi's synonym dictionary: a row for each word of a numbered group, with no header."""

import re

from thesaurus.errors import InputError
from thesaurus.importers.files import Source
from thesaurus.importers.tables import Dialect, read_sheets
from thesaurus.importers.thesauri.entries import one_line
from thesaurus.keys import language_of
from thesaurus.records import Label
from thesaurus.release import Release, as_extra

EXPANSIONS = {"": None, "0": None, "1": "target", "2": "never"}
PREDICATE = "2"

_ROW = re.compile(r'^"?\d[\d.E+]*"?([,;\t])(?:[ "\d/.E+]*\1){6}[ "]*(?:\(|\1)', re.MULTILINE)
_DECIMALS = re.compile(r"(\.0+)?(E\+0+)?$")  # as spreadsheets and pandas write whole numbers
_ESCAPE = re.compile(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})")


def recognise(source: Source) -> bool:
    return _ROW.search(source.start[:2000]) is not None


def read(source: Source, release: Release) -> None:
    separator = found[1] if (found := _ROW.search(source.start)) else ","
    for row in (row for rows in read_sheets(source, Dialect(separator)) for row in rows):
        if isinstance(row, InputError):
            raise row
        cells = [_DECIMALS.sub("", cell) for cell in row.cells[:3]] + row.cells[3:]
        if len(cells) < 9 or not cells[0].isdecimal() or cells[2] not in EXPANSIONS:
            if cells[0].startswith("#") or not (release.records or cells[0][:1].isdecimal()):
                release.skipped["a comment or heading"] += 1
                continue
            problem = "is not a row of Sudachi synonyms, such as `000001,1,0,1,0,0,0,(),word,,`"
            raise source.error(problem, row.place)
        release.records += 1
        word = one_line(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), cells[8]))
        if not word:
            release.skipped["a row with no word"] += 1
            continue
        # A spreadsheet drops the zeros that lead a group's number.
        concept = release.concept(release.own_id(cells[0].zfill(6)))
        extra = as_extra(expand=EXPANSIONS[cells[2]], predicate=cells[1] == PREDICATE)
        concept.labels.append(Label(word, language_of(word), not concept.labels, extra=extra))
        concept.categories.extend(filter(None, one_line(cells[7]).strip("()").split("/")))
