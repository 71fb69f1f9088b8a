"""Rows and JSON objects to documents: the names that columns go by, and what their values mean."""

import hashlib
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from thesaurus.errors import InputError, ThesaurusError
from thesaurus.importers.documents.dates import Order, readings
from thesaurus.importers.documents.paragraphs import split_paragraphs
from thesaurus.importers.documents.symbols import class_symbols
from thesaurus.importers.files import Source
from thesaurus.importers.tables import find_columns, header_key
from thesaurus.records import FIELDS, Document, Paragraph

Aliases = dict[str, list[str]]

# Best first. Case, width, spaces and punctuation do not matter.
_NAMES = {
    # Beside a publication number, a bare "id" is usually the number of the row.
    "id": "publication number, 文献番号, 公報番号, display key, patent number, patent no, "
    "publication no, pub no, document number, patent id, publication id, pn, 公開番号, "
    "公開・公表番号, 特許番号, 登録番号, id, document id, doc id, docno, query id, qid, 文書番号, "
    "doc number, patent, publication, number, lens id, application number, 出願番号, 番号",
    "title": "title, invention title, title of invention, patent title, title localized, "
    "title (english), title (original), ti, 発明の名称, 考案の名称, "
    "発明等の名称, 名称, タイトル, 題名",
    "abstract": "abstract, abstracts, abstract text, patent abstract, abstract localized, "
    "abstract (english), abstract (original), ab, summary, 要約, 要約文, 抄録, 概要",
    "claims": "claims, claim, claims text, claim text, claims localized, first claim, "
    "特許請求の範囲, 請求の範囲, 請求項",
    "description": "description, full description, detailed description, description text, "
    "description localized, specification, 発明の詳細な説明, 詳細な説明, 明細書",
    "text": "text, full text, body, contents, content, query, 本文, 全文, テキスト",
    "priority_date": "priority date, earliest priority date, earliest priority, 優先日, 最先優先日",
    "priorities": "priority number(s)",  # Espacenet's: a number and a date on each line
    "filing_date": "filing date, filing/creation date, application date, date of application, "
    "date filed, filed, 出願日",
    "publication_date": "publication date, date published, date of publication, pub date, "
    "published, 公知日, 公開日, 公開・公表日, 公報発行日, 発行日, date, patent date, 日付, "
    "earliest publication, grant date",
    "applicants": "applicants, applicant, applicant(s), assignees, assignee(s), 出願人/権利者, "
    "出願人, 権利者",
    "assignee": "assignee",  # Google's: one name, which may hold a semicolon
    "classes": "classes, class, classification, classifications, ipc, ipcr, ipc classifications, "
    "ipcr classifications, international classification, 国際特許分類, cpc, cpc classifications, "
    "cooperative patent classification, fi, 分類",
    "family": "family, family id, family number, simple family id, simple family members, "
    "ファミリー",
}
TEXTS = (*FIELDS, "text")
DATES = ("priority_date", "filing_date", "publication_date")
LANGUAGES = ("en", "ja")  # of a text given in several, the first of these is read
LOOK_AHEAD = 10_000  # records searched for a date that shows whether the day comes first

ONE_CLAIM = re.compile(r"(?:claim|請求項)(\d{1,4})")  # the `header_key` of a column a claim

_BETWEEN_NAMES = re.compile(r"[;；|\n]|(?<=[^\0-\u2fff]),|,(?=[^\0-\u2fff])")
_BETWEEN_NUMBERS = re.compile(r"\n|(?<=\d \([A-Z]\));|(?<=\d \([A-Z]\d\));")  # Espacenet's
_COUNTRY = re.compile(r"\[[A-Z]{2}\]$")


class Record(NamedTuple):
    """For each field, its values that are not empty, best first.

    A claim with a column of its own has its number for a field.
    """

    place: str
    values: dict[str, list[str]]

    def first(self, field: str) -> str:
        values = self.values.get(field)
        return values[0] if values else ""


def column_aliases(columns: Mapping[str, str]) -> Aliases:
    """The names of each field's column, with the user's own in place of the usual ones."""
    named = {"publication_date" if f == "date" else f: name for f, name in columns.items()}
    if unknown := sorted(named.keys() - _NAMES.keys()):
        raise ThesaurusError(f"{unknown[0]!r} is not a field; use date, {', '.join(_NAMES)}")
    taken = set(map(header_key, named.values()))
    usual = {f: [n for n in v.split(", ") if header_key(n) not in taken] for f, v in _NAMES.items()}
    return usual | {field: [name] for field, name in named.items()}


def field_columns(header: list[str], aliases: Aliases) -> dict[str, list[int]]:
    """The columns of each field of a `Record` that has any."""
    places = find_columns(header, aliases)
    taken = {column for columns in places.values() for column in columns}
    for column, name in enumerate(header):
        if column not in taken and (claim := ONE_CLAIM.fullmatch(header_key(name))):
            places.setdefault(str(int(claim[1])), []).append(column)
    return places


def is_text(field: str) -> bool:
    return field in TEXTS or field.isdecimal()


def joined(
    records: Iterable[Record | InputError], fields: tuple[str, ...]
) -> Iterator[Record | InputError]:
    """One record for each run with one id that differs only in one of the fields' texts."""
    run: list[Record] = []
    try:
        for record in records:
            if isinstance(record, InputError):
                yield record
                continue
            if run and not _continues(run[0], record, fields):
                yield _join(run, fields)
                run = []
            run.append(record)
    except InputError as error:  # the run before it is sound
        yield error
    if run:
        yield _join(run, fields)


def _continues(first: Record, record: Record, fields: tuple[str, ...]) -> bool:
    if not first.first("id") or first.first("id") != record.first("id"):
        return False
    # Later rows may leave out what the first has said, and each may have a row number for an id.
    given = {field for field, values in record.values.items() if values and field != "id"}
    differing = {field for field in given if record.values[field] != first.values.get(field)}
    return not given.isdisjoint(fields) and any(differing <= {field} for field in fields)


def _join(run: list[Record], fields: tuple[str, ...]) -> Record:
    for field in fields if run[1:] else ():
        run[0].values[field] = ["\n".join(filter(None, dict.fromkeys(r.first(field) for r in run)))]
    return run[0]


def to_documents(
    source: Source, records: Iterable[Record | InputError]
) -> Iterator[Document | InputError]:
    """A record dated 01/02/2024 waits until another, such as 25/02/2024, shows the order."""
    shown: set[Order] = set()
    waiting: deque[tuple[Record, list[str]]] = deque()
    for record in records:
        if isinstance(record, InputError):
            yield record
            continue
        dates = _dates(record)
        found = [readings(text) for text in dates if text]
        shown.update(order for each in found if len(each) == 1 for order in each)
        if waiting or (not shown and any(len({*each.values()}) > 1 for each in found)):
            waiting.append((record, dates))
            while waiting and (shown or len(waiting) > LOOK_AHEAD):
                yield _document(source, *waiting.popleft(), shown)
        else:
            yield _document(source, record, dates, shown)
    yield from (_document(source, *each, shown) for each in waiting)


def _dates(record: Record) -> list[str]:
    # Espacenet lists each publication of an application in one cell, and their dates in another.
    dates = [record.first(field).partition("\n")[0].partition(";")[0] for field in DATES]
    if listed := record.first("priorities"):
        dates[0] = dates[0] or min(re.findall(r" (\d{8})\b", listed), default="")
    return dates


def _document(
    source: Source, record: Record, dates: list[str], shown: set[Order]
) -> Document | InputError:
    iso: list[str] = []
    for text in dates:
        found = readings(text)
        days = {found[order] for order in shown if order in found} or {*found.values()}
        if len(days) != 1:
            doubt = "may have the day or the month first" if days else "is not a date"
            return source.error(f"{text[:40]!r} {doubt}; write it as YYYY-MM-DD", record.place)
        iso += days
    paragraphs = []
    for field in FIELDS:
        if field == "claims" and (claims := _claims_apart(record)):
            paragraphs += claims
        elif text := record.first(field):
            paragraphs += split_paragraphs(text, field)
    if (text := record.first("text")) and text != record.first("description"):
        paragraphs += split_paragraphs(text, "description")
    number = _BETWEEN_NUMBERS.split(record.first("id").strip(), 1)[0].strip()
    if not number:
        if not paragraphs:
            return source.error("has no id and no text; fill it in or remove it", record.place)
        content = "".join(paragraph.text for paragraph in paragraphs).encode()
        number = f"text-{hashlib.sha256(content).hexdigest()[:16]}"
    names = [n for cell in record.values.get("applicants", ()) for n in _BETWEEN_NAMES.split(cell)]
    names += record.values.get("assignee", ())
    return Document(
        number,
        tuple(paragraphs),
        priority_date=iso[0],
        filing_date=iso[1],
        publication_date=iso[2],
        applicants=applicant_names(names) if names else (),
        classes=class_symbols(record.values.get("classes", ())),
        family=min(record.first("family").split(";;")).strip(),  # Lens lists the members
    )


def _claims_apart(record: Record) -> list[Paragraph]:
    """The claims that have a column each, unless one column for all of them holds more."""
    numbers = sorted(filter(str.isdecimal, record.values), key=int)
    claims = [Paragraph("claims", n, f"{text}\n") for n in numbers if (text := record.first(n))]
    return claims if sum(len(c.text) for c in claims) > len(record.first("claims")) else []


def applicant_names(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once, without the country that the EPO adds."""
    tidy = (" ".join(_COUNTRY.sub("", name.strip()).split()) for name in names)
    return tuple(dict.fromkeys(filter(None, tidy)))


def best_language(languages: list[str]) -> str:
    return next((language for language in LANGUAGES if language in languages), [*languages, ""][0])
