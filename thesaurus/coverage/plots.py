"""The report's plots, as SVG that needs no script and takes its text colour from the page."""

from collections.abc import Sequence
from html import escape

from thesaurus.coverage.report import Group, Report, percent

IMPORTED, EXPANDED = "#2f6f9f", "#e08a2e"

_WIDTH = 560


def bars(rows: Sequence[tuple[str, int, int, int]]) -> str:
    """A bar for each (name, imported, expanded, whole)."""
    left, length, step = 100, 340, 26
    shapes = []
    for i, (name, imported, expanded, whole) in enumerate(rows):
        before, after = percent(imported, whole), percent(expanded, whole)
        y = i * step + 4
        for share, paint in (
            (100.0, 'fill="currentColor" opacity=".1"'),
            (after, f'fill="{EXPANDED}"'),
            (before, f'fill="{IMPORTED}"'),
        ):
            width = length * share / 100
            shapes.append(f'<rect x="{left}" y="{y}" width="{width:.1f}" height="18" {paint}/>')
        shapes.append(_text(left - 8, y + 14, name, "end"))
        shapes.append(_text(left + length + 8, y + 14, f"{before}% → {after}%", "start"))
    return _svg(len(rows) * step + 4, shapes)


def overall(report: Report, occurrences: str = "occurrences", distinct: str = "distinct") -> str:
    """Coverage before and after expansion, with these names on its two bars."""
    before, after, nouns = report.covered.imported, report.covered.expanded, report.nouns
    return bars(
        [
            (occurrences, before.occurrences, after.occurrences, nouns.occurrences),
            (distinct, before.distinct, after.distinct, nouns.distinct),
        ]
    )


def group_bars(groups: Sequence[Group]) -> str:
    return bars([(g.name, g.imported, g.expanded, g.occurrences) for g in groups])


def growth(report: Report, occurrences: str = "occurrences", distinct: str = "distinct") -> str:
    """Coverage against the number of proposals, with these names on its two lines."""
    left, right, top, bottom = 48, _WIDTH - 100, 12, 212
    most = report.growth[-1].proposals or 1
    shapes = []
    for tick in range(0, 101, 25):
        y = bottom - (bottom - top) * tick / 100
        shapes.append(f'<path d="M{left} {y}H{right}" stroke="currentColor" opacity=".15"/>')
        shapes.append(_text(left - 6, y + 4, f"{tick}%", "end"))
        x = left + (right - left) * tick / 100
        shapes.append(_text(x, bottom + 20, f"{round(most * tick / 100):,}", "middle"))
    for measure, name in (("occurrences", occurrences), ("distinct", distinct)):
        whole = getattr(report.nouns, measure) or 1
        points = [
            (
                left + (right - left) * step.proposals / most,
                bottom - (bottom - top) * getattr(step, measure) / whole,
            )
            for step in report.growth
        ]
        line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        shapes.append(f'<path d="M{line}" fill="none" stroke="{EXPANDED}" stroke-width="3"/>')
        shapes.append(_text(right + 6, points[-1][1] + 4, name, "start"))
    return _svg(bottom + 28, shapes)


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _svg(height: int, shapes: list[str]) -> str:
    return (
        f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" font-size="13" fill="currentColor">'
        f"{''.join(shapes)}</svg>"
    )
