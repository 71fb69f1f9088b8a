"""Files of queries and of relevance judgements."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

import orjson

from thesaurus.errors import InputError
from thesaurus.importers.files import Source, open_sources
from thesaurus.importers.tables import find_columns

_ID_KEYS = ("id", "_id", "qid", "query_id")
_TEXT_KEYS = ("title", "text", "query", "abstract")
_QUERY_COLUMNS = {"id": _ID_KEYS, "text": _TEXT_KEYS}
_JUDGEMENT_COLUMNS = {
    "query": ("query_id", "qid", "query", "topic"),
    "document": ("corpus_id", "doc_id", "document_id", "docno", "document", "doc"),
    "grade": ("score", "relevance", "grade", "rel", "label"),
}
_GRADE = re.compile(r"(-?\d{1,4})(?:\.0+)?")


def read_queries(path: Path) -> dict[str, str]:
    """From JSON Lines with an id and a text, or from lines of an id, a tab and a text."""
    queries: dict[str, str] = {}
    columns: dict[str, list[int]] = {}
    for source, place, line in _lines(path):
        if line.lstrip().startswith("{"):
            try:
                record = orjson.loads(line)
            except orjson.JSONDecodeError:
                raise source.error("is not JSON; give one object a line", place) from None
            query_id = next((str(record[k]) for k in _ID_KEYS if record.get(k) is not None), "")
            texts = [record[key] for key in _TEXT_KEYS if isinstance(record.get(key), str)]
            text = "\n".join([*texts, ""])
        else:
            cells = _cells(line)
            if not queries and len(header := find_columns(cells, _QUERY_COLUMNS)) == 2:
                columns = header
                continue
            query_id, *texts = (
                _picked(cells, columns["id"][:1] + columns["text"]) if columns else cells
            )
            text = "\n".join(filter(None, texts))
        if not query_id or not text.strip():
            raise source.error('lacks an id or a text; write {"id": "q1", "text": "..."}', place)
        if query_id in queries:
            raise source.error(f'repeats the id "{query_id}"; give each query its own', place)
        queries[query_id] = text
    if not queries:
        raise InputError(path, 'holds no query; write lines like {"id": "q1", "text": "..."}')
    return queries


def read_judgements(path: Path) -> dict[str, dict[str, int]]:
    """TREC's `query 0 document grade`, or three columns without the 0, under any header."""
    judged: dict[str, dict[str, int]] = {}
    columns: list[int] = []
    for count, (source, place, line) in enumerate(_lines(path)):
        cells = _cells(line.rstrip()) if "\t" in line.strip() else line.split()
        if not count and not re.search(r"\d", cells[-1]) and not any(map(str.isdecimal, cells)):
            header = find_columns(cells, _JUDGEMENT_COLUMNS)
            columns = [at[0] for at in header.values()] if len(header) == 3 else []
            continue
        usual = [cells[0], *cells[-2:]] if len(cells) in (3, 4) else [""] * 3
        query, document, given = _picked(cells, columns) if columns else usual
        if not (query and document and (found := _GRADE.fullmatch(given))):
            raise source.error("is not a judgement; write: query 0 document grade", place)
        if judged.setdefault(query, {}).setdefault(document, int(found[1])) != int(found[1]):
            raise source.error(f'gives "{document}" a second grade for "{query}"; keep one', place)
    if not judged:
        raise InputError(path, "holds no judgement; write lines like: query 0 document grade")
    return judged


def _cells(line: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter="\t", strict=True))
    except csv.Error:  # its quotes are part of the text
        cells = line.split("\t")
    return [cell.strip() for cell in cells]


def _picked(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[column] if column < len(cells) else "" for column in columns]


def _lines(path: Path) -> Iterator[tuple[Source, str, str]]:
    for source in open_sources([path]):
        if isinstance(source, InputError):
            raise source
        source.require_text()
        for number, line in enumerate(source.lines(), 1):
            if line.strip():
                yield source, f"line {number}", line
