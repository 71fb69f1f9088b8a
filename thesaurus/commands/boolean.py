"""Queries for outside search systems: expand."""

from typing import Annotated, Literal

import typer

from thesaurus.commands.options import Database, opened
from thesaurus.commands.output import note, print_json, say
from thesaurus.search.dialects import System

app = typer.Typer()


@app.command()
def expand(
    database: Database,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="Some terms, or a claim.")],
    system: Annotated[System, typer.Option("--for", case_sensitive=False, help="The system.")],
    groups: Annotated[int, typer.Option(min=1, metavar="N", help="The most terms to AND.")] = 8,
    without: Annotated[
        list[str] | None, typer.Option(metavar="TERM", help="Leave a synonym out. Repeatable.")
    ] = None,
    form: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """Write a Boolean query for another search system."""
    with opened(database) as thesaurus:
        found = thesaurus.expand(text, system, groups=groups, without=without or ())
    if form == "json":
        print_json(found)
        return
    say(found.query)
    if found.left_out:
        note(f"Left out, by --groups or the system's limits: {', '.join(found.left_out)}.")
