"""Tables with a row for each relation, a row for each term, or a column for each level."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby

from thesaurus.errors import InputError
from thesaurus.importers.files import Source
from thesaurus.importers.tables import (
    Row,
    Table,
    find_columns,
    find_dialect,
    header_key,
    read_tables,
)
from thesaurus.importers.thesauri import solr
from thesaurus.importers.thesauri.entries import (
    LANGUAGES,
    NOTE_TAGS,
    Entries,
    Line,
    Value,
    extra_in,
    language_tag,
    one_line,
    tag_of,
    term_value,
)
from thesaurus.importers.thesauri.levels import Path, concepts_of
from thesaurus.records import LINK_TAGS
from thesaurus.release import Release

_TERM = (
    "term, label, descriptor, heading, concept, name, word, keyword, index term, key descriptor, "
    "用語, 見出し語, 見出し, 索引語, 件名標目, 標目, ディスクリプタ, 語, 単語, 名称"
)
RELATION_COLUMNS = {
    name: aliases.split(", ")
    for name, aliases in {
        "id": "id, key uid, term id, concept id, uri",
        "term": f"{_TERM}, term 1, term a, source term, subject, source, from, a, 用語1, 語1",
        "relation": "relation, relationship, relationship type, relation type, predicate, tag, "
        "type, rel, 関係, 関係種別, 関係子, 種別",
        "value": "value, related descriptor, related term, related, term 2, term b, target term, "
        "target, object, other term, to, b, 関連語, 関係語, 対象語, 相手, 用語2, 語2",
        "value id": "value id, related uid, related id, target id",
        "language": "language, lang, 言語",
        "reading": "reading, 読み",
        "extra": "extra",
    }.items()
}
_TERM_KEYS = {header_key(name) for name in _TERM.split(", ")}
_LEVEL = re.compile(r"(?:level|lv|l|tier|階層|レベル)\d+|第\w(?:階層|レベル)|[大中小細]分類")
_BLANKS = {"-", "－", "―", "n/a", "N/A", "#N/A", "#REF!", "NaN", "NULL", "なし"}
_SEPARATOR = re.compile("[;；|、\r\n]")

Rows = Iterator[Row]
Layout = Callable[[list[str], Rows, Release], Iterator[tuple[Value, list[Line]]]]


def recognise(source: Source) -> bool:
    """A lone heading counts only on the first line, since `name` could be a term anywhere."""
    first = header_key(source.start.lstrip().partition("\n")[0])
    several = find_dialect(source, lambda keys: _score(keys) > 1)
    if several and several.separator == "," and solr.recognise(source):
        return not _is_solr(source)
    return source.is_workbook or several is not None or first in _TERM_KEYS


def _is_solr(source: Source) -> bool:
    """A rule such as `name, alias` looks like a header, so one sign alone does not decide."""
    lines = source.start.splitlines()
    scores = (_score([*map(header_key, line.split(","))]) for line in lines)
    at = next((at for at, score in enumerate(scores) if score > 1), 0)
    rules_above = any(re.match(r"[^#].*(,|=>).*\w", line) for line in lines[:at])
    comment = re.match(r"#\s*\w", lines[at])
    signs = sum(map(bool, (rules_above, comment, solr.FILE_NAME.search(source.path.name))))
    if signs == 1:
        problem = "may be a table's header or part of a synonym file; give --format table or solr"
        raise source.error(problem, f"line {at + 1}")
    return signs > 1


def read(source: Source, release: Release) -> None:
    entries, found = Entries(release), False
    for table in read_tables(source, _score, release.skipped):
        found = True
        layout, _ = _layout([*map(header_key, table.header)])
        for head, lines in layout(table.header, _rows(table, release), release):
            if head.text or head.id:
                entries.add(head, lines)
            else:
                release.skipped["a row with no term"] += 1
    if not found:
        raise source.error(
            "has no header that is known; name the columns `term, synonyms, broader`, "
            "`term, relation, value` or `level 1, level 2`"
        )
    entries.finish()


def _rows(table: Table, release: Release) -> Rows:
    for row in table.rows:
        if isinstance(row, InputError):
            raise row
        release.records += 1
        yield row


def _score(keys: list[str]) -> int:
    return _layout(keys)[1]


def _layout(keys: list[str]) -> tuple[Layout, int]:
    columns = find_columns(keys, RELATION_COLUMNS)
    tags = [tag for tag, _ in set(map(_column, keys)) if tag]
    # `term, type, related, broader` is a row for each term.
    of_terms = {"BT", "NT", "UF"} & set(tags)
    if {"term", "relation", "value"} <= columns.keys() and not of_terms:
        return _relations, len(columns) + 2
    if (levels := sum(bool(_LEVEL.fullmatch(key)) for key in keys)) > 1:
        return _levels, levels + len(tags)
    enough = len(tags) > 1 or sum(map(bool, keys)) == 1
    return _terms, len(tags) if enough and {"TERM", "PT"} & set(tags) else 0


def _column(key: str) -> tuple[str | None, str]:
    """A heading's tag and language, as in `Synonym 2` or `prefLabel@en`."""
    key = key.rstrip("0123456789")
    if key in LANGUAGES:
        return "PT", LANGUAGES[key]
    if key in ("language", "lang", "言語"):
        return "LANG", ""
    suffixed = key[-2:] in ("en", "ja", "de", "fr", "es", "zh", "ko")
    for name, lang in ((key, ""), (key[:-2], key[-2:]))[: 1 + suffixed]:
        name = name.removeprefix("skos")
        if tag := "TERM" if name.removesuffix("s") in _TERM_KEYS else tag_of(name):
            return (None if name == "en" else tag), lang
    link = tag_of(key[:-2]) if key.endswith("id") else None
    return (link if link in ("BT", "NT", "RT") else None), ""


def _relations(
    header: list[str], rows: Rows, release: Release
) -> Iterator[tuple[Value, list[Line]]]:
    columns = find_columns(header, RELATION_COLUMNS)
    places = [columns.get(name, [-1])[0] for name in RELATION_COLUMNS]
    tag_for = lru_cache(maxsize=1000)(tag_of)
    for row in rows:
        row.cells.append("")  # for the columns that are absent
        concept, term, relation, text, other, lang, reading, extra = (row.cells[p] for p in places)
        head, tag = Value(one_line(term), concept), tag_for(relation)
        if tag and tag != "ID" and (text or other):
            text = text if tag in NOTE_TAGS else one_line(text)
            yield head, [(tag, Value(text, other, language_tag(lang), reading, extra_in(extra)))]
            continue
        if relation or text:
            reason = "a relation with no value" if tag else f"unknown relation {relation[:20]!r}"
            release.skipped[reason] += 1
        if tag or not relation:
            yield head, []


def _terms(header: list[str], rows: Rows, release: Release) -> Iterator[tuple[Value, list[Line]]]:
    columns = [_column(header_key(name)) for name in header]
    tags = [tag for tag, _ in columns]
    main = tags.index("TERM" if "TERM" in tags else "PT")
    table = [row.cells for row in rows]
    heads = {cells[main] for cells in table}
    # A comma separates values only in a table that has no other separator.
    listed = [at for at, tag in enumerate(tags) if tag in (*LINK_TAGS, "NT", "UF", "USE", "SC")]
    commas = not any(_SEPARATOR.search(cells[at]) for cells in table for at in listed)
    table.reverse()
    while table:
        cells = table.pop()
        single = dict(zip(reversed(tags), reversed(cells), strict=True))
        head = term_value(cells[main], columns[main][1] or language_tag(single.get("LANG")))
        lines: list[Line] = []
        for at, ((tag, lang), cell) in enumerate(zip(columns, cells, strict=True)):
            if not cell or at == main or tag in ("ID", "LANG"):
                continue
            if tag is None:
                release.skipped[f"a cell of the unknown column {header[at][:40]!r}"] += 1
            elif cell in _BLANKS and cell not in heads:
                release.skipped[f"a cell that says {cell}"] += 1
            elif tag in NOTE_TAGS or tag in ("RD", "DEPRECATED"):
                lines.append((tag, Value(cell, lang=lang)))
            elif tag in ("TERM", "PT"):
                # Beside `term`, a column `preferred term` says which to use instead.
                use = tag == "PT" and tags[main] == "TERM" and not lang and cell != cells[main]
                lines.append(("USE" if use else "PT", term_value(cell, lang)))
            else:
                parts = cell.split(", ") if commas else _SEPARATOR.split(cell)
                values = (term_value(p.strip(), lang) for p in ([cell] if cell in heads else parts))
                lines.extend((tag, value) for value in values if value.text or value.id)
        if not head.text:
            head = next((value for tag, value in lines if tag in ("PT", "USE")), head)
            lines = [line for line in lines if line != ("USE", head)]
        yield head._replace(id=single.get("ID") or head.id), lines


def _levels(header: list[str], rows: Rows, release: Release) -> Iterator[tuple[Value, list[Line]]]:
    """A row is a path from the top. Empty cells at its start repeat the row above."""
    places = [at for at, name in enumerate(header) if _LEVEL.fullmatch(header_key(name))]
    places.sort(key=lambda at: int(re.sub(r"\D", "", header[at])[:9] or 0))
    term = [at for at, name in enumerate(header) if header_key(name) in _TERM_KEYS][:1]
    others = [(at, _column(header_key(x))[0]) for at, x in enumerate(header) if at not in places]
    above: list[str] = []
    said: dict[Path, list[Line]] = {}
    for row in rows:
        cells = [one_line(row.cells[at]) for at in places + term]
        first = next((at for at, cell in enumerate(cells) if cell), None)
        if first is None:
            yield Value(""), []
            continue
        above = above[:first] + cells[first:] if above else cells
        lines = said.setdefault(tuple(cell for cell, _ in groupby(filter(None, above))), [])
        for at, tag in others:
            if (cell := row.cells[at]) and tag in ("UF", "RT", "SC", "RD", *NOTE_TAGS):
                parts = [cell] if tag in NOTE_TAGS else map(str.strip, _SEPARATOR.split(cell))
                lines += [(tag, Value(one_line(part))) for part in parts if part]
            elif cell and at not in term:
                release.skipped[f"a cell of the unknown column {header[at][:40]!r}"] += 1
    concepts = concepts_of(said, release)
    for path, concept in concepts.items():
        yield concept, [("BT", concepts[path[:-1]])] if path[1:] else []
        yield concept, said.get(path, [])
