"""The JPO's gazettes as text with 【】 headings, bare or in NTCIR's wrapping."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from thesaurus.errors import InputError
from thesaurus.importers.documents.dates import plain_date
from thesaurus.importers.documents.fields import applicant_names
from thesaurus.importers.documents.paragraphs import split_paragraphs
from thesaurus.importers.documents.symbols import class_symbols
from thesaurus.importers.files import MAX_RECORD, TOO_LARGE, Source
from thesaurus.records import FIELDS, Document

_SIGN = re.compile(
    r"【発行国】|【公報種別】|<SDO [A-Z]{3}>|[(（](54|５４)[)）] ?【(発明|考案)の名称】"
)
_NOTICE = r"【公報種別】.*(?:補正|訂正)"  # of an amendment, appended to the gazette that it amends
_OPENING = re.compile(
    rf"\s*(?:<DOC>|(?:<[^<>]*>)*(?:[(（]\d\d[)）])?\s?(?!{_NOTICE})(【発行国】|【公報種別】))"
)
_TAG = re.compile(r"</?(?:SDO|DP|TXF|EMI|DOC|DOCNO|TEXT|RTI|S[BP]|SU[BP]|U)(?: [^<>]*)?>")
_SECTIONS = {
    "abstract": r"【要約】",
    "claims": r"【(?:特許|実用新案登録)?請求の範囲】",
    "description": r"【(?:発明|考案)の詳細な説明】",
    "back": rf"フロントページの続き|【手続補正書】|【国際調査報告】|{_NOTICE}",
}
_WRAPPERS = {"<SDO ABJ>": "abstract", "<SDO CLJ>": "claims", "<SDO DEJ>": "description"}
_HEADING = re.compile(
    r"\s*(?:[(（]\d\d[)）] ?)?(?:" + "|".join(f"(?P<{n}>{p})" for n, p in _SECTIONS.items()) + ")"
)
_NUMBER = re.compile(
    r"(?:[特実][開表公] ?[昭平令]? ?[\d元]{1,4} ?[-~〜−‐―ー] ?|(?:特許|実用新案登録)第)\d+号?"
)
_DATE = r"[昭平令][和成] ?[\d元]{1,2} ?年(?:\(\d{4}\))? ?\d\d? ?月 ?\d\d? ?日"


def is_gazette(text: str) -> bool:
    return _SIGN.search(text, 0, 3000) is not None


def read_gazettes(source: Source) -> Iterator[Document | InputError]:
    """A file may hold many gazettes, end to end."""
    held: list[str] = []
    seen: set[str] = set()
    size, first = 0, 1
    for number, line in enumerate(source.lines(), 1):
        if opening := _OPENING.match(line):
            # A gazette may have each opening once, in any order, before its title.
            mark = opening[1] or "<DOC>"
            if mark in seen or "title" in seen:
                yield _checked(source, held, first)
                held, seen, size, first = [], set(), 0, number
            seen.add(mark)
        elif "の名称】" in line:
            seen.add("title")
        held.append(line)
        if (size := size + len(line)) > MAX_RECORD:
            raise source.error(TOO_LARGE, f"line {first}")
    yield _checked(source, held, first)


def gazette(lines: Iterable[str]) -> Document:
    """One gazette. Its id is empty if it states no number."""
    parts = _sections(lines)
    front = unicodedata.normalize("NFKC", parts["front"])
    title = re.search(r"【(?:発明|考案)の名称】([^【]*)", parts["front"])
    parts["title"] = _unwrapped(title[1]) if title else ""
    number = _NUMBER.search(front, max(front.find("(11)"), 0))
    granted = re.search(r"【(特許|登録)番号】第?(\d+)", front)
    if granted and not (number and granted.start() < number.start() < granted.end()):
        given = {"特許": "特許", "登録": "実登"}[granted[1]] + granted[2]
    else:
        given = re.sub("[~〜−‐―ー]", "-", number[0]).replace(" ", "") if number else ""
    whole = front + unicodedata.normalize("NFKC", parts["back"])
    classes = re.findall(r"(?:【国際特許分類[^】]{0,20}】|【FI】|Int\. ?Cl\.)([^【]*)", front)
    names = re.findall(r"\(7[13]\)(?:【[^】\n]*】[^【]*){1,3}?【氏名又は名称】(.*)", front)
    return Document(
        given,
        tuple(p for field in FIELDS for p in split_paragraphs(parts[field], field)),
        priority_date=min(_dates(whole, "優先日"), default=""),
        filing_date="".join(_dates(front, "出願日")[:1]),
        publication_date="".join(
            (_dates(front, "発行日|公告日") + _dates(front, "公開日|公表日"))[:1]
        ),
        applicants=applicant_names(names or re.findall(r"\(7[13]\)\w+ \d{9}\s+(.*)", whole)),
        classes=class_symbols(text for text in classes if "/" in text),
    )


def _checked(source: Source, lines: list[str], first: int) -> Document | InputError:
    document = gazette(lines)
    if document.id and document.paragraphs:
        return document
    lacks = "text" if document.id else "publication number, such as 【公開番号】"
    return source.error(f"the gazette has no {lacks}; get it again", f"line {first}")


def _sections(lines: Iterable[str]) -> dict[str, str]:
    parts: dict[str, list[str]] = {name: [] for name in ("front", *_SECTIONS)}
    current = "front"
    for line in lines:
        bare = _TAG.sub("", line).rstrip()
        # An amendment at the back repeats the headings.
        if current != "back" or not parts["description"]:
            current = next((name for tag, name in _WRAPPERS.items() if tag in line), current)
            if found := _HEADING.match(bare):
                current, bare = str(found.lastgroup), bare[found.end() :]
        if bare:
            parts[current].append(f"{bare}\n")
    for part in parts.values():
        if part and set(part[-1].strip()) == {"─"}:  # the rule above the back matter
            part.pop()
    return {name: "".join(part) for name, part in parts.items()}


def _unwrapped(title: str) -> str:
    return "".join(map(str.strip, re.split(r"\n[(（]\d\d[)）]", title)[0].splitlines()))


def _dates(front: str, headings: str) -> list[str]:
    return [plain_date(date) for date in re.findall(rf"(?:{headings})】? *({_DATE})", front)]
