"""The paragraph of a document that best matches a query, with its matches marked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.arrays import owners
from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Ints
from thesaurus.records import Document, Paragraph
from thesaurus.search.results import Highlight, Passage
from thesaurus.search.units import PAIR, occurrences
from thesaurus.search.wording import wording_of
from thesaurus.text.cleaning import offsets

_SHOWN = {"en": 400, "ja": 200}  # characters
_USUAL_WORDS = 60  # a longer paragraph matches more by chance, and is marked down for it
_BLANKS = re.compile(r"(?:\s|<br ?/?>)+", re.IGNORECASE)
_WRAPPED = re.compile(r"(?<=[^\0-~])(?:[\r\n]|<br ?/?>)+(?=[^\0-~])", re.IGNORECASE)


class Sought(NamedTuple):
    """A term of a query: all of its units must be in one paragraph."""

    units: Sequence[int]
    weight: float
    expanded: bool


class Reading:
    """One document, analysed again so that its words can be found in its text."""

    def __init__(self, document: Document, lang: str) -> None:
        self._paragraphs = document.paragraphs
        self._analysis = wording_of([paragraph.text for paragraph in document.paragraphs], lang)
        units, firsts, lasts = occurrences(self._analysis)
        order = np.argsort(units, kind="stable")
        self._units, self._firsts, self._lasts = units[order], firsts[order], lasts[order]
        self._owners = owners(self._analysis.paragraph_bounds)[self._firsts]

    def best_passage(self, sought: Sequence[Sought]) -> Passage | None:
        matched = np.zeros(len(self._paragraphs))
        places = [(term, self._places(term)) for term in sought]
        for term, found in places:
            matched[distinct(self._owners[found])] += term.weight
        if not matched.any():
            return None
        words = np.bincount(self._owners[self._units < PAIR], minlength=len(matched))
        titles = np.array([paragraph.field == "title" for paragraph in self._paragraphs])
        best = int(np.argmax(matched / np.sqrt(1 + words / _USUAL_WORDS / 4) / (1 + titles)))
        marks = [
            (self._firsts[i], self._lasts[i], term.expanded)
            for term, found in places
            for i in found[self._owners[found] == best]
        ]
        whole = sum(term.weight for term in sought if not term.expanded) or matched[best]
        return self._passage(best, marks, min(1.0, float(matched[best] / whole)))

    def _places(self, term: Sought) -> Ints:
        """The occurrences of a term's units in the paragraphs that have them all."""
        ends = self._units.searchsorted(term.units), self._units.searchsorted(term.units, "right")
        parts = [np.arange(start, end) for start, end in zip(*ends, strict=True)]
        found = np.concatenate(parts)
        for part in parts if len(parts) > 1 else ():
            found = found[np.isin(self._owners[found], self._owners[part])]
        return found

    def _passage(self, place: int, marks: list[tuple[int, int, bool]], cover: float) -> Passage:
        paragraph, analysis = self._paragraphs[place], self._analysis
        text = _one_line(paragraph)
        first, end = analysis.paragraph_bounds[place : place + 2]
        starts, ends = offsets(text, [analysis.words[t] for t in analysis.tokens[first:end]])
        highlights: list[Highlight] = []
        exact = {token for a, b, expanded in marks if not expanded for token in range(a, b + 1)}
        for a, b, expanded in sorted(marks):
            expanded = expanded and not exact.issuperset(range(a, b + 1))
            mark = Highlight(int(starts[a - first]), int(ends[b - first]), expanded)
            if highlights and mark.start < highlights[-1].end + (
                expanded == highlights[-1].expanded
            ):
                last = highlights.pop()
                mark = Highlight(last.start, max(last.end, mark.end), last.expanded or expanded)
            highlights.append(mark)
        text, highlights = _cut(text, highlights, _SHOWN[analysis.lang])
        return Passage(paragraph.field, paragraph.number, place, text, highlights, cover)


def _one_line(paragraph: Paragraph) -> str:
    return _BLANKS.sub(" ", _WRAPPED.sub("", paragraph.text)).strip()


def _cut(text: str, highlights: list[Highlight], width: int) -> tuple[str, list[Highlight]]:
    """The stretch of a long text that has the most highlights."""
    if len(text) <= width:
        return text, highlights
    starts = np.array([mark.start for mark in highlights])
    margin = width // 10
    within = np.searchsorted(starts, starts + width - 2 * margin) - np.arange(len(starts))
    start = max(0, min(int(starts[within.argmax()]) - margin, len(text) - width))
    start = text.rfind(" ", max(0, start - 20), start + 1) + 1 or start
    end = max(text.find(" ", start + width, start + width + 20), start + width)
    before, after = "…" * (start > 0), "…" * (end < len(text))
    shift = len(before) - start
    kept = [
        Highlight(max(mark.start, start) + shift, min(mark.end, end) + shift, mark.expanded)
        for mark in highlights
        if start < mark.end and mark.start < end
    ]
    return before + text[start:end] + after, kept
