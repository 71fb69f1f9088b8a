"""Cutting a field's text into paragraphs and claims, losing nothing."""

import re
from collections.abc import Iterator

from thesaurus.records import Field, Paragraph

WRAPPED = range(36, 131)  # the length of a full line of hard-wrapped English
JAPANESE_HEADING = 30  # no heading is longer

_STOPS = frozenset(".。．!?！？")
_CLOSERS = ")）」』\"'”’"
_ABBREVIATIONS = ("e.g.", "i.e.", "FIG.", "FIGS.", "Fig.", "Figs.", " No.", " Nos.", "Pat.", "U.S.")
_UNFINISHED = (",", "-", " the", " a", " an", " of", " and", " or", " to", " in", " by", " with")
_NUMBER = re.compile(r"[【\[［〔](\d{4,5})[】\]］〕]")
_JAPANESE_START = re.compile(r"【|[(（]\d\d[)）]【|\d{1,4}[a-zａ-ｚA-ZＡ-Ｚ]?[ 　…]")
_JAPANESE_PROSE = re.compile(r"[はがをにで、，]|前記|上記|当該")
_HEADING_ENDS = ("】", "課題", "ための手段", "ための形態", "最良の形態", "問題点")
_CLAIM = re.compile(
    r"[【\[［](?:請求項|[Cc]laim) ?(\d{1,4})[】\]］]"
    r"|(?:Claim |請求項)?(\d{1,4})(?: ?[-–] ?\d{1,4})? ?(?:[.．:](?!\d)|\) )"
)
_CLAIM_NOTE = (
    "（",
    "(",
    "［",
    "〔",
    "式中",
    "ただし",
    "但し",
    "ここで",
    "【化",
    "【数",
    "【表",
    "where",
)
_BREAK = re.compile(r"(?<=[^\0-~])(<br ?/?>)(?=[^\0-~])|<br ?/?>", re.IGNORECASE)


def split_paragraphs(text: str, field: Field) -> list[Paragraph]:
    """Paragraphs that join to give the text, which gains a closing line break if it lacks one.

    A heading, a finished sentence or an empty line ends a paragraph; a wrapped line does not.
    Paragraphs carry the last number, such as [0012], that the text has given.
    """
    if not text or text.isspace():
        return []
    if text[-1] not in "\r\n":
        text += "\n"
    if field == "title":
        if "<" in text:
            text = _BREAK.sub(lambda found: "" if found[1] else " ", text)
        return [Paragraph(field, "", text)]
    lines = text.splitlines(keepends=True)
    starts = _claim_starts(lines) if field == "claims" else _paragraph_starts(lines)
    paragraphs, start, number = [], 0, next(starts)[1]
    for end, following in starts:
        paragraphs.append(Paragraph(field, number, "".join(lines[start:end])))
        start, number = end, following
    paragraphs.append(Paragraph(field, number, "".join(lines[start:])))
    return paragraphs


def _paragraph_starts(lines: list[str]) -> Iterator[tuple[int, str]]:
    number = last = ""
    for at, line in enumerate(map(str.strip, lines)):
        if line and line[0] in "【[［〔" and (found := _NUMBER.match(line)):
            number = f"{int(found[1]):04}"
            yield at, number
        elif line and (not last or _ends_paragraph(last, line)):
            yield at, number
        last = line


def _ends_paragraph(line: str, following: str) -> bool:
    if _finished(line):
        return True
    if _NUMBER.fullmatch(line):
        return False
    if line[-1] >= "\u3000" or following[0] >= "\u3000":
        if _JAPANESE_START.match(following) and (following[0] in "【(（" or line[0].isdigit()):
            return True
        heading = len(line) < JAPANESE_HEADING and not _JAPANESE_PROSE.search(line)
        enclosed = line[0] in "（(＜<［[〔《" and line[-1] in "）)＞>］]〕》"
        return heading or enclosed or line.endswith(_HEADING_ENDS)
    if line.isupper() and not following[0].islower():
        return True
    if following[0].islower() or line.endswith(_UNFINISHED + _ABBREVIATIONS):
        return False
    return len(line) not in WRAPPED or len(following) >= WRAPPED.stop or line.istitle()


def _finished(line: str) -> bool:
    return line.rstrip(_CLOSERS)[-1:] in _STOPS and not line.endswith(_ABBREVIATIONS)


def _claim_starts(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Claims by their numbers, which must rise; without numbers each sentence is a claim."""
    filled = [(at, line) for at, line in enumerate(map(str.strip, lines)) if line]
    numbered = any(_CLAIM.match(line) for _, line in filled[:3])
    number, last = 0, ""
    for at, line in filled:
        if not numbered:
            if not last or (_finished(last) and not line.startswith(_CLAIM_NOTE)):
                number += 1
                yield at, str(number)
        elif (found := _CLAIM.match(line)) and (given := int(found[1] or found[2])) > number:
            # An item of a list starts in lower case; a claim may end in ":" and a lost formula.
            capital = line[found.end() :].lstrip()[:1].isupper()
            listed = not capital and last.endswith((":", ";", ",", "、", " and", " or"))
            follows = given == number + 1 or last.endswith(")")  # as "2-4. (canceled)" does
            if found[1] or not number or _finished(last) or (follows and not listed):
                number = given
                yield at, str(number)
        elif not last:
            yield at, ""  # "What is claimed is:"
        last = line
