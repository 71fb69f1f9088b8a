"""The paragraphs and claims in a section of any office's XML."""

import re

from lxml import etree

from thesaurus.importers.documents.paragraphs import split_paragraphs
from thesaurus.importers.markup import Element, find_text
from thesaurus.records import Field, Paragraph


def _tags(names: str) -> list[str]:
    return [f"{{*}}{name}" for name in names.split()]


_PARAGRAPHS = _tags("p P PARA paragraph heading Heading H")
_CLAIMS = _tags("claim Claim CLM")
_NOT_TEXT = _tags("math Math MATH-US maths Image img EMI number ClaimNumber")
_CELLS = _tags("entry Entry ENTRY td dt dd")
_LINES = _tags(
    "br Br claim-text ClaimText CLMSTEP PARA p li LI row Row ROW tr "
    "FigureReference PatentCitation NPLCitation"
)
_BREAK = "\u2028"  # stands for a line break while the file's own white space is collapsed
_SPACE = re.compile(r"[\t\r\n ]{2,}|[\t\r\n]")


def paragraphs_of(section: Element, field: Field) -> list[Paragraph]:
    found = []
    for block in _outermost(section, _PARAGRAPHS) or [section]:
        given = next((str(v) for k, v in block.items() if str(k).endswith(("num", "pNumber"))), "")
        given = given or find_text(block, "number")
        number = _digits(given) if field == "description" else ""
        for part in split_paragraphs(_text(block), field):
            found.append(part._replace(number=number.zfill(4)) if number else part)
    return found


def claims_of(section: Element) -> list[Paragraph]:
    claims = _outermost(section, _CLAIMS)
    numbers = [
        _digits(c.get("num") or find_text(c, "ClaimNumber") or c.get("id") or c.get("ID") or "")
        for c in claims
    ]
    if not any(numbers):  # OPS puts them all in one element, with their numbers in the text
        return split_paragraphs(_text(section), "claims")
    texts = map(_text, claims)
    return [Paragraph("claims", n, f"{t}\n") for n, t in zip(numbers, texts, strict=True) if t]


def _outermost(section: Element, tags: list[str]) -> list[Element]:
    walk, found = etree.iterwalk(section, events=("start",), tag=tags), []
    for _, element in walk:
        found.append(element)
        walk.skip_subtree()
    return found


def _digits(label: str) -> str:
    """The 12 of "0012", "12." or "CLM-00012". Zero means unnumbered."""
    return "".join(re.findall(r"\d+", label)[-1:]).lstrip("0")


def _text(block: Element) -> str:
    etree.strip_elements(block, *_NOT_TEXT, with_tail=False)
    for reference in block.iter("dependent-claim-reference"):  # holds an inline <claim-text>
        etree.strip_tags(reference, "claim-text")
    for tags, gap in ((_CELLS, " "), (_LINES, _BREAK)):
        for element in block.iterdescendants(*tags):
            element.text = gap + (element.text or "")
            element.tail = gap + (element.tail or "")
    text = etree.tostring(block, method="text", encoding="unicode", with_tail=False)
    lines = map(str.strip, _SPACE.sub(_gap, text).split(_BREAK))
    return "\n".join(filter(None, lines))


def _gap(space: re.Match[str]) -> str:
    """A line wrapped in the file is a space in English, and nothing in Japanese."""
    around = (
        space.string[space.start() - 1 : space.start()],
        space.string[space.end() : space.end() + 1],
    )
    return "" if "\n" in space[0] and min(around) >= "\u3000" else " "
