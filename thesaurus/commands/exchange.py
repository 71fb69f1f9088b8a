"""Thesauri in and out: import, export and check."""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from thesaurus.commands.options import Database, Format, Top, opened
from thesaurus.commands.output import note, print_json, print_rows, say

if TYPE_CHECKING:
    from thesaurus.graph.importing import ImportedSource

app = typer.Typer()

MAX_REASONS = 10

InputFormat = Literal["skos", "mesh", "wordnet", "sudachi", "table", "tagged", "solr"]
ExportFormat = Literal[
    "skos", "turtle", "rdfxml", "ntriples", "jsonld",
    "tagged", "csv", "tsv", "xlsx", "solr", "sudachi", "graphml",
]  # fmt: skip
Json = Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")]


@app.command("import")
def import_(
    database: Database,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Files, folders or archives.")
    ],
    form: Annotated[
        InputFormat | None, typer.Option("--format", help="Default: as the content shows.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The source that the files replace. Default: each file's name."
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Read thesauri, or new releases of them."""
    with opened(database, create=True) as thesaurus:
        summary = thesaurus.import_(*files, format=form, source=source)
    if json:
        print_json(summary)
        return
    for imported in summary.sources:
        _print_source(imported)
    for name in summary.ignored:
        say(f"Skipped {name}: not a thesaurus.")


def _print_source(imported: "ImportedSource") -> None:
    say(
        f"{imported.source}: read {imported.records:,} records as {imported.format}, "
        f"skipped {sum(imported.skipped.values()):,}."
    )
    for name in ("concepts", "terms", "edges"):
        changes = getattr(imported, name)
        say(
            f"  {changes.total:,} {name}: {changes.added:,} added, {changes.changed:,} changed, "
            f"{changes.withdrawn:,} withdrawn"
        )
    for reason, count in islice(imported.skipped.items(), MAX_REASONS):
        say(f"  skipped {count:,}: {reason}")
    if len(imported.skipped) > MAX_REASONS:
        say("  For the other reasons, use --json.")


@app.command()
def export(
    database: Database,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")],
    form: Annotated[
        ExportFormat | None, typer.Option("--format", help="Default: as the suffix shows.")
    ] = None,
    proposals: Annotated[
        bool, typer.Option("--proposals", help="Add the mined edges that await a decision.")
    ] = False,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="Only the terms of this language.")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="URI", help="In SKOS, how new URIs start.")
    ] = None,
) -> None:
    """Write SKOS, text, a table, a synonym file or GraphML."""
    with opened(database) as thesaurus:
        done = thesaurus.export(file, form, proposals, lang=lang, base=base)
    if done.groups is None:
        held = f"{done.concepts:,} concepts, {done.terms:,} terms and {done.edges:,} edges"
    else:
        held = f"{done.terms:,} terms in {done.groups:,} groups"
    proposed = f", {done.proposals:,} of them proposed" if proposals else ""
    say(f"Wrote {done.path} as {done.format}: {held}{proposed}.")


@app.command()
def check(database: Database, top: Top = None, form: Format = "table") -> None:
    """Check the file and the thesaurus. Errors give exit status 1, and warnings do not."""
    with opened(database) as thesaurus:
        problems = thesaurus.check()
    if problems or form != "table":
        columns = ["severity", "check", "message"] + ["concepts"] * (form != "table")
        print_rows(problems[:top], columns, form, whole=top is not None)
    for severity in ("error", "warning"):
        counts = Counter(problem.check for problem in problems if problem.severity == severity)
        listing = ", ".join(f"{count:,} {name}" for name, count in counts.items())
        note(f"{severity.capitalize()}s: {listing or 'none'}.")
    if any(problem.severity == "error" for problem in problems):
        raise typer.Exit(1)
