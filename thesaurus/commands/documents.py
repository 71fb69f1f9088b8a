"""The documents: add, remove, reindex and triples."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from thesaurus.commands.options import Database, Format, Lines, Scheduler, Top, opened
from thesaurus.commands.output import note, print_rows, say
from thesaurus.text import PARTICLE_SETS, Parser

app = typer.Typer()

Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or archives.")]
ParserOption = Annotated[
    Parser, typer.Option(help="neural: links from GiNZA or spaCy, some hundred times slower.")
]


def _documents(count: int) -> str:
    return f"{count:,} document{'s' * (count != 1)}"


@app.command()
def add(
    database: Database,
    paths: Paths,
    lines: Lines = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=NAME", help="Name a column, as in id=Number. Repeatable."),
    ] = None,
    parser: ParserOption = "fast",
    scheduler: Scheduler = None,
) -> None:
    """Analyse and index documents."""
    if any("=" not in pair for pair in column or ()):
        raise typer.BadParameter("write FIELD=NAME, as in id=Number", param_hint="--column")
    columns = dict(pair.split("=", 1) for pair in column or ())
    with opened(database, create=True) as thesaurus:
        done = thesaurus.add(
            *paths, lines=lines, columns=columns, parser=parser, scheduler=scheduler
        )
        read = done.added + done.replaced + done.unchanged
        for error in done.skipped if read else done.skipped[:-1]:
            note(f"Skipped {error}")
        if done.skipped and not read:
            raise done.skipped[-1]
    say(
        f"Read {_documents(read)}: {done.added:,} added, {done.replaced:,} replaced, "
        f"{done.unchanged:,} unchanged. Skipped {len(done.skipped):,}."
    )
    if done.skipped:
        raise typer.Exit(1)


@app.command()
def remove(database: Database, ids: Annotated[list[str], typer.Argument(metavar="ID...")]) -> None:
    """Delete documents."""
    with opened(database) as thesaurus:
        say(f"Removed {_documents(thesaurus.remove(*ids))}.")


@app.command()
def reindex(database: Database) -> None:
    """Analyse the stored text again after an upgrade."""
    with opened(database) as thesaurus:
        say(f"Analysed {_documents(thesaurus.reindex())} again. The index is up to date.")


@app.command()
def triples(
    paths: Paths,
    lines: Lines = False,
    particles: Annotated[
        Literal["A", "B", "C"] | None, typer.Option(help="Only one of the paper's particle sets.")
    ] = None,
    parser: ParserOption = "fast",
    top: Top = None,
    form: Format = "table",
) -> None:
    """Show the links from nouns to predicates in some files."""
    from thesaurus import Thesaurus

    found = Thesaurus.triples(*paths, lines=lines, parser=parser)
    if particles:
        found = [triple for triple in found if triple.relation in PARTICLE_SETS[particles]]
    columns = ["document", "noun", "relation", "predicate", "noun_start", "predicate_start"]
    print_rows(found[:top], columns, form, whole=top is not None)
