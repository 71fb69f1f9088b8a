"""The calls that differ from a library method: in what they may take, or in what they render."""

import csv
import io
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from thesaurus import Thesaurus
from thesaurus.cells import guard
from thesaurus.corpus.places import Example
from thesaurus.coverage import plots
from thesaurus.coverage.report import Report
from thesaurus.library.changes import Outcome
from thesaurus.search.results import Results
from thesaurus.search.sheet import sheet_of

_MISSING = 500
_BARS = 15


@dataclass(frozen=True)
class Plotted:
    report: Report
    plots: dict[str, str]  # SVG: overall, growth, classes and years


def sheet(_: Thesaurus, results: Results) -> str:
    """What `search` answered as the text of a CSV file, with a column for each claim element."""
    header, rows = sheet_of(results)
    file = io.StringIO()
    csv.writer(file).writerows(
        [header, *([guard(c) if isinstance(c, str) else c for c in row] for row in rows)]
    )
    return file.getvalue()


def examples(thesaurus: Thesaurus, a: str, b: str) -> list[Example]:
    """Sentences from the stored documents that speak for a mined pair."""
    return thesaurus.evidence(a, b).examples


def not_a_term(
    thesaurus: Thesaurus, words: Collection[str], lang: str | None = None, restore: bool = False
) -> Outcome:
    """Keep words out of proposals and of the missing terms or, with `restore`, let them in."""
    return thesaurus.not_a_term(*words, lang=lang, restore=restore)


def coverage(
    thesaurus: Thesaurus, occurrences: str = "occurrences", distinct: str = "distinct"
) -> Plotted:
    """The coverage of the stored documents, and its plots with these names for the measures."""
    revisions = thesaurus.store.revision("documents"), thesaurus.store.revision("thesaurus")
    report = _report(thesaurus, revisions)
    return Plotted(
        report,
        {
            "overall": plots.overall(report, occurrences, distinct),
            "growth": plots.growth(report, occurrences, distinct),
            "classes": plots.group_bars(report.classes[:_BARS]),
            "years": plots.group_bars(report.years[-_BARS:]),
        },
    )


@lru_cache(maxsize=1)
def _report(thesaurus: Thesaurus, revisions: tuple[int, int]) -> Report:
    """It reads the whole corpus, so it is kept until something changes."""
    return thesaurus.coverage(top=_MISSING)
