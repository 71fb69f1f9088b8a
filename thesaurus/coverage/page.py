"""The report as one HTML page that loads nothing."""

from html import escape

from thesaurus.coverage import plots
from thesaurus.coverage.report import Report
from thesaurus.coverage.tables import Section, table

_ROWS = 200
_BARS = 25

_HEAD = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Thesaurus coverage</title>
<style>
  :root {{ color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }}
  body {{ max-width: 44rem; margin: 2rem auto; padding: 0 1rem }}
  h2 {{ margin: 2.2rem 0 .4rem; font-size: 1.15rem }}
  div {{ max-height: 24rem; overflow: auto }}
  table {{ width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }}
  th, td {{ padding: .2rem .6rem; border-bottom: 1px solid #8883; text-align: right }}
  th {{ position: sticky; top: 0; background: Canvas }}
  :is(th, td):first-child {{ text-align: left }}
  .imported {{ color: {plots.IMPORTED} }} .expanded {{ color: {plots.EXPANDED} }}
</style>
<h1>Thesaurus coverage</h1>
"""


def render(report: Report) -> str:
    imported, expanded, nouns = report.covered.imported, report.covered.expanded, report.nouns
    overall = [
        ("occurrences", imported.occurrences, expanded.occurrences, nouns.occurrences),
        ("distinct", imported.distinct, expanded.distinct, nouns.distinct),
    ]
    sections: list[tuple[Section, str, str]] = [
        ("summary", "Before and after expansion", plots.bars(overall)),
        ("growth", "Against the number of proposals, the best first", plots.growth(report)),
        ("missing", "The most frequent missing terms", ""),
        ("category", "By subject category", ""),
        ("class", "By patent class", plots.group_bars(report.classes[:_BARS])),
        ("year", "By year", plots.group_bars(report.years[-_BARS:])),
        ("unused", "Concepts that the text never uses", ""),
    ]
    parts = [
        _HEAD,
        f"<p>The nouns of {report.documents:,} documents that are in the "
        '<b class="imported">imported</b> thesaurus, and in the '
        '<b class="expanded">expanded</b> one.</p>',
    ]
    for section, title, plot in sections:
        header, rows = table(report, section)
        if rows:
            cut = f"<p>The first {_ROWS} of {len(rows):,}.</p>" if len(rows) > _ROWS else ""
            body = "".join(_row(row, "td") for row in rows[:_ROWS])
            grid = f"<div><table>{_row(list(header), 'th')}{body}</table></div>"
            parts.append(f"<h2>{title}</h2>{plot}{grid}{cut}")
    return "\n".join(parts)


def _row(cells: list[object], tag: str) -> str:
    texts = (f"{cell:,}" if isinstance(cell, int) else escape(str(cell)) for cell in cells)
    return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"
