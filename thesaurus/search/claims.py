"""Splitting a claim into its elements."""

import re

from thesaurus.errors import ThesaurusError
from thesaurus.records import Document
from thesaurus.text.cleaning import clean

_NUMBER = re.compile(r"^\s*(?:【請求項\d+】|(?:Claim )?\d+ ?[.:)](?!\d))")
# From the surest sign of a new element to the weakest. The first that divides the claim is used.
_BREAKS = (
    re.compile(
        r"(?<=[;:])\s|(?<=,)\s(?=wherein|whereby|characteri[sz]ed)"
        r"|(?:(?<=と、)|(?<=であって、)|(?<=において、)|(?<=[えしみりれ]、)(?<!より、)|(?<=、)\n)(?!\s*を)"
    ),
    re.compile(r"(?<=[,.])\s|(?<=[、。])"),
)
_MOST = 200  # elements
_SHORTEST = 6  # characters; anything shorter joins the next element


def claim_of(document: Document) -> str:
    """The first claim, or if there are no claims the abstract, or else the whole text."""
    for field in ("claims", "abstract"):
        if paragraphs := [p for p in document.paragraphs if p.field == field]:
            number = next((p.number for p in paragraphs if p.number), "")
            return "".join(p.text for p in paragraphs if p.number == number)
    return document.text


def elements_of(claim: str) -> list[str]:
    text = _NUMBER.sub("", clean(claim))
    for pattern in _BREAKS:
        elements, pending = [], ""
        for piece in pattern.split(text):
            pending = " ".join(f"{pending} {piece}".split()).removeprefix("and ")
            if len(pending) >= _SHORTEST:
                elements.append(pending)
                pending = ""
        elements += [pending] * bool(pending)
        if len(elements) > 1:
            break
    if len(elements) > _MOST:
        raise ThesaurusError(f"The text has over {_MOST} elements. Chart one claim at a time.")
    return elements
