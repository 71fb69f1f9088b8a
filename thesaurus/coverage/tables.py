"""Each section of the report as rows of plain values, for a terminal, CSV or a page."""

from typing import Literal

from thesaurus.coverage.report import Group, Report, percent

Section = Literal["summary", "missing", "category", "class", "year", "growth", "unused"]
Table = tuple[list[str], list[list[object]]]


def table(report: Report, section: Section) -> Table:
    """A section's header and rows."""
    nouns = report.nouns

    def shares(distinct: int, occurrences: int) -> list[object]:
        return [
            *(distinct, percent(distinct, nouns.distinct)),
            *(occurrences, percent(occurrences, nouns.occurrences)),
        ]

    counts = ["distinct", "distinct %", "occurrences", "occurrences %"]
    match section:
        case "summary":
            return ["nouns", *counts], [[n, *shares(**vars(c))] for n, c in report.summary()]
        case "growth":
            rows = [[g.proposals, *shares(g.distinct, g.occurrences)] for g in report.growth]
            return ["proposals", *counts], rows
        case "missing":
            header = ["missing term", "lang", "occurrences", "documents"]
            return header, [list(vars(missing).values()) for missing in report.missing]
        case "category":
            header = ["category", "imported", "expanded", "occurrences", "expanded occurrences"]
            return header, [
                [
                    *(c.category, c.imported.distinct, c.expanded.distinct),
                    *(c.imported.occurrences, c.expanded.occurrences),
                ]
                for c in report.categories
            ]
        case "class" | "year":
            header = [section, "documents", "occurrences", "imported %", "expanded %"]
            return header, list(map(_group, report.classes if section == "class" else report.years))
        case "unused":
            return ["unused concept", "id"], [[u.term, u.concept] for u in report.unused or ()]


def _group(group: Group) -> list[object]:
    shares = (percent(part, group.occurrences) for part in (group.imported, group.expanded))
    return [group.name, group.documents, group.occurrences, *shares]
