"""Thesauri in and out: import, export and check."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from thesaurus.commands.options import Database, opened
from thesaurus.commands.output import print_json, say

if TYPE_CHECKING:
    from thesaurus.graph.importing import ImportedSource

app = typer.Typer()

MAX_REASONS = 10

InputFormat = Literal["skos", "mesh", "wordnet", "sudachi", "table", "tagged", "solr"]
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
