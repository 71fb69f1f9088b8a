"""Files of queries and of relevance judgements."""

from collections.abc import Iterator
from pathlib import Path

import orjson

from thesaurus.errors import InputError
from thesaurus.importers.files import Source, open_sources

_ID_KEYS = ("id", "_id", "qid", "query_id")
_TEXT_KEYS = ("title", "text", "query", "abstract")


def read_queries(path: Path) -> dict[str, str]:
    """From JSON Lines with an id and a text, or from lines of an id, a tab and a text."""
    queries: dict[str, str] = {}
    for source, place, line in _lines(path):
        query_id, _, text = line.partition("\t")
        if line.startswith("{"):
            try:
                record = orjson.loads(line)
            except orjson.JSONDecodeError:
                raise source.error("is not JSON; give one object a line", place) from None
            query_id = next((str(record[k]) for k in _ID_KEYS if record.get(k) is not None), "")
            texts = [record[key] for key in _TEXT_KEYS if isinstance(record.get(key), str)]
            text = "\n".join([*texts, ""])
        if not query_id or not text:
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
    for source, place, line in _lines(path):
        cells = [cell.strip() for cell in line.split("\t" if "\t" in line else None)]
        if len(cells) in (3, 4) and cells[-1].removeprefix("-").isdecimal() and len(cells[-1]) < 5:
            judged.setdefault(cells[0], {})[cells[-2]] = int(cells[-1])
        elif place != "line 1":
            raise source.error("is not a judgement; write: query 0 document grade", place)
    if not judged:
        raise InputError(path, "holds no judgement; write lines like: query 0 document grade")
    return judged


def _lines(path: Path) -> Iterator[tuple[Source, str, str]]:
    for source in open_sources([path]):
        if isinstance(source, InputError):
            raise source
        source.require_text()
        for number, line in enumerate(source.lines(), 1):
            if line := line.strip():
                yield source, f"line {number}", line
