"""Patents in PDF, read from the text layer."""

import re
from collections import Counter
from typing import Any

from thesaurus.importers.documents.dates import plain_date
from thesaurus.importers.documents.fields import applicant_names
from thesaurus.importers.documents.gazettes import gazette, is_gazette
from thesaurus.importers.documents.paragraphs import split_paragraphs
from thesaurus.importers.documents.symbols import class_symbols
from thesaurus.importers.files import MAX_RECORD, TOO_LARGE, Source
from thesaurus.records import FIELDS, Document

LEAST_TEXT = 20  # letters a page; a scan may carry a stamp or page numbers

_NUMBER = r"(?:US|EP|WO|JP|GB|AU|CA) ?(?:RE|D|PP)?\d[\d ,/-]{5,14}\d ?[ABCESU]\d?"
# A running head, a page or column number, or the line numbers in the margin.
_FURNITURE = re.compile(
    rf"(?:\(\d+\) )?{_NUMBER}(?: \w{{3}}\.? \d\d?, \d{{4}}| [\d.]{{8,10}})?"
    rf"|[\d .()]{{1,9}}|[k*] [k* ]+"
)
_DRAWING = re.compile(r"Sheet \d+ of \d+")
_DATE = r"(\d\d\.\d\d\.\d{4}|[A-Z][a-z]{2,8}\.? \d\d?, ?\d{4}|\d\d? [A-Z][a-z]{2,8} \d{4})"
_CLAIMS = re.compile(r"^.{0,70}\bclaim(?:s|ed)?\b[^.]{0,120}\n(?=1 ?\. )", re.I | re.M)
_AFTER_CLAIMS = re.compile(r"^(Patentansprüche|Revendications|REFERENCES CITED IN THE)", re.M)
_LINE_END = re.compile(r"\b([A-Za-z]+)(\ufffe\n?|-\n|\n)([a-z]+)")


def read_pdf(source: Source) -> Document:
    """The document. Its id is empty if the first page states no number."""
    pages = _pages(source)
    if sum(len(re.findall(r"[^\W\d]", page)) for page in pages) < LEAST_TEXT * (len(pages) or 1):
        raise source.error("is a scanned PDF with no text layer; run OCR on it, or get the XML")
    if is_gazette(pages[0]):
        lines = [*pages[0].splitlines(), *_body(pages[1:]).splitlines()]
        return gazette(line for line in lines if not line.strip().isdigit())
    if len(_items(pages[0])) < 3:  # no front page of a patent
        return Document("", tuple(split_paragraphs(_mend(_body(pages)), "description")))
    front, body = _mend(f"{pages[0]}\f{_body(pages[1:])}").split("\f", 1)
    return _patent(front, body)


def _pages(source: Source) -> list[str]:
    import pypdfium2

    pages, size = [], 0
    try:
        with pypdfium2.PdfDocument(source.content()) as pdf:
            for page in pdf:
                pages.append("".join(f"{line.strip()}\n" for line in _lines(page) if line.strip()))
                page.close()
                if (size := size + len(pages[-1])) > MAX_RECORD:
                    raise source.error(TOO_LARGE)
    except pypdfium2.PdfiumError as error:
        raise source.error(f"is a damaged or locked PDF ({error}); get it again") from None
    return pages


def _lines(page: Any) -> list[str]:
    """The left column and then the right, if the page has two."""
    text, (left, bottom, right, top) = page.get_textpage(), page.get_bbox()
    whole: str = text.get_text_range()

    def letters(x: float) -> int:
        return sum(map(str.isalpha, text.get_text_bounded(x - 2, bottom, x + 2, top)))

    gutter = min(((left + right) / 2 + shift for shift in (0, -6, 6, -12, 12)), key=letters)
    # On a US front page, the drawing lies across both columns.
    us_front = re.search(r"\(1[29]\) United States", whole)
    if letters(gutter) > whole.count("\n") / 40 and not us_front:
        return whole.splitlines()
    # The cut goes through the running head, whose halves are dropped.
    head = "" if us_front else " ".join(re.findall(rf"(?m)^{_NUMBER}.{{0,15}}$", whole))
    lines = []
    for half in ((left, bottom, gutter, top), (gutter, bottom, right, top)):
        column = text.get_text_bounded(*half).replace("\x02", "\ufffe").splitlines()
        lines += [line for line in column if line.strip() not in head]
    return lines


def _body(pages: list[str]) -> str:
    kept = (page for page in pages if not _DRAWING.search(page, 0, 200))
    lines = (line for page in kept for line in page.splitlines())
    return "".join(f"{line}\n" for line in lines if not _FURNITURE.fullmatch(line))


def _mend(text: str) -> str:
    """Join words cut at a line's end, by how the rest of the document spells them."""
    words = Counter(re.findall(r"[a-z]+(?:-[a-z]+)?", text.lower()))

    def join(cut: re.Match[str]) -> str:
        head, mark, tail = cut.groups()
        whole = words[f"{head}{tail}".lower()]
        if mark != "\n":
            return f"{head}-{tail}" if words[f"{head}-{tail}".lower()] > whole else head + tail
        # OCR drops the hyphen.
        return (
            head + tail if whole and min(words[head.lower()], words[tail]) <= 3 * whole else cut[0]
        )

    return _LINE_END.sub(join, text).replace("\ufffe", "-")


def _items(front: str) -> dict[str, str]:
    """The front page by its INID codes: (54) is the title, (57) the abstract, and so on."""
    parts = re.split(r"^\((\d\d)\)", front, flags=re.MULTILINE)
    return dict(zip(parts[-2::-2], map(str.strip, parts[:0:-2]), strict=False))


def _patent(front: str, body: str) -> Document:
    items = _items(front)

    def dates(*codes: str) -> list[str]:
        return [plain_date(d) for code in codes for d in re.findall(_DATE, items.get(code, ""))]

    number = re.search(_NUMBER, items.get("11", "") + items.get("10", "") + front)
    title = re.sub(r"^Title:?", "", items.get("54", ""))
    if number and number[0].startswith("EP"):  # the next lines are its translations
        title = title.partition("\n")[0]
    abstract = re.sub(r"(?i)^abstract:?", "", items.get("57", ""))
    abstract = re.sub(r"\n[^a-z\n]+(?=\n)", "", abstract)  # labels of the drawing
    claims = [*_CLAIMS.finditer(body)][-1:]
    texts = {
        "title": " ".join(title.split()),
        "abstract": re.split(r"\n\d+ Claims?,", abstract)[0].strip(),
        "claims": _AFTER_CLAIMS.split(body[claims[0].end() :])[0] if claims else "",
        "description": body[: claims[0].start()] if claims else body,
    }
    owner = re.match(
        r"\w[^:\n]*:\s*(.*?(?:, Inc\.|, Ltd\.|, LLC|(?=,)|$))",
        items.get("73") or items.get("71", ""),
        re.M,
    )
    return Document(
        re.sub(r"[ ,/]", "", number[0]) if number else "",
        tuple(p for field in FIELDS for p in split_paragraphs(texts[field], field)),
        priority_date=min(dates("30", "60"), default=""),
        filing_date="".join(dates("22")[:1]),
        publication_date="".join(dates("45", "43")[:1]),
        applicants=applicant_names([owner[1]] if owner else []),
        classes=class_symbols(re.findall(r"[A-H]\d\d[A-Z] ?\d+/\d+", items.get("51", ""))),
    )
