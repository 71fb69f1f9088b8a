"""How much of a text the thesaurus covers."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from thesaurus.commands.options import Database, Lines, Top, opened
from thesaurus.commands.output import SCREENFUL, note, print_json, print_rows, say
from thesaurus.coverage.report import Report
from thesaurus.coverage.tables import Section, table

app = typer.Typer()


@app.command()
def coverage(
    database: Database,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="The text to measure, if not the stored one."),
    ] = None,
    by: Annotated[Section | None, typer.Option(help="Give one section of the report.")] = None,
    lines: Lines = False,
    top: Top = None,
    form: Annotated[
        Literal["table", "json", "csv", "html"],
        typer.Option("--format", help="html: one self-contained page with plots."),
    ] = "table",
) -> None:
    """Report how many of a text's nouns the thesaurus has."""
    whole_report = by is None and form in ("json", "html")
    names_all = form in ("json", "csv") and (whole_report or by == "missing")
    named = top or (None if names_all else 200 if form == "html" else SCREENFUL if by else 20)
    with opened(database) as thesaurus:
        unused = whole_report or by == "unused"
        report = thesaurus.coverage(*paths or (), lines=lines, top=named, unused=unused)
    if form == "html":
        from thesaurus.coverage.page import render

        print(render(report))
    elif whole_report:
        print_json(report)
    elif by or form == "csv":
        print_section(report, by or "summary", form, top)
    else:
        print_section(report, "summary")
        say()
        print_section(report, "missing", top=named)
    shown, lacking = len(report.missing), report.nouns.distinct - report.covered.expanded.distinct
    if form == "table" and by in (None, "missing") and named == shown < lacking:
        note(f"The first {shown} of {lacking:,} missing terms. For more, use --top N.")


def print_section(
    report: Report,
    section: Section,
    form: Literal["table", "json", "csv"] = "table",
    top: int | None = None,
) -> None:
    header, rows = table(report, section)
    records = [dict(zip(header, row, strict=True)) for row in rows[:top]]
    print_rows(records, header, form, whole=top is not None)
