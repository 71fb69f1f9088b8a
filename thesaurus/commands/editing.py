"""The editor's work: edits by hand, and their history."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from thesaurus.commands import review
from thesaurus.commands.options import Database, Format, Top, opened
from thesaurus.commands.output import print_rows, say
from thesaurus.commands.review import Relation, report

app = typer.Typer()
edit = typer.Typer(no_args_is_help=True)
app.add_typer(review.app)
app.add_typer(edit, name="edit")

Concept = Annotated[str, typer.Argument(help="A concept's id, or a term that only it has.")]
Lang = Annotated[str | None, typer.Option(help="The term's language, if its script misleads.")]


@edit.callback()
def edit_database(context: typer.Context, database: Database) -> None:
    """Change concepts, terms and edges by hand."""
    context.obj = database


@edit.command()
def add_concept(
    context: typer.Context,
    term: str,
    broader: Annotated[list[str] | None, typer.Option(help="A concept to put it under.")] = None,
    category: Annotated[list[str] | None, typer.Option(help="A subject category.")] = None,
    lang: Lang = None,
) -> None:
    """Make a concept with TERM as its preferred term."""
    with opened(context.obj) as thesaurus:
        report(
            thesaurus.add_concept(term, lang=lang, broader=broader or (), categories=category or ())
        )


@edit.command()
def rename(context: typer.Context, concept: Concept, term: str, lang: Lang = None) -> None:
    """Make TERM the preferred term. The old one stays as a synonym."""
    with opened(context.obj) as thesaurus:
        report(thesaurus.rename(concept, term, lang=lang))


@edit.command()
def merge(context: typer.Context, concept: Concept, into: Concept) -> None:
    """Give all that CONCEPT has to INTO, and deprecate it."""
    with opened(context.obj) as thesaurus:
        report(thesaurus.merge(concept, into))


@edit.command()
def deprecate(context: typer.Context, concept: Concept) -> None:
    """Take a concept out of use. Its narrower concepts move up."""
    with opened(context.obj) as thesaurus:
        report(thesaurus.deprecate(concept))


@edit.command()
def add_term(
    context: typer.Context,
    concept: Concept,
    term: str,
    lang: Lang = None,
    reading: Annotated[str, typer.Option(help="How the term is read.")] = "",
) -> None:
    """Give a concept a synonym, or a term in another language."""
    with opened(context.obj) as thesaurus:
        report(thesaurus.add_term(concept, term, lang=lang, reading=reading))


@edit.command()
def remove_term(context: typer.Context, concept: Concept, term: str) -> None:
    """Take a term from a concept."""
    with opened(context.obj) as thesaurus:
        report(thesaurus.remove_term(concept, term))


@edit.command()
def add_edge(context: typer.Context, a: Concept, relation: Relation, b: Concept) -> None:
    """Say what B is to A, as in: ROM broader memory."""
    with opened(context.obj) as thesaurus:
        report(thesaurus.add_edge(a, relation, b))


@edit.command()
def remove_edge(context: typer.Context, a: Concept, relation: Relation, b: Concept) -> None:
    """Remove an edge between two concepts."""
    with opened(context.obj) as thesaurus:
        report(thesaurus.remove_edge(a, relation, b))


@edit.command()
def place(
    context: typer.Context,
    term: str,
    position: Annotated[Literal["under", "beside", "synonym"], typer.Argument()],
    concept: Concept,
    lang: Lang = None,
) -> None:
    """Put a missing term under, beside or into a concept."""
    with opened(context.obj) as thesaurus:
        report(thesaurus.place(term, position, concept, lang=lang))


@edit.command()
def not_a_term(
    context: typer.Context,
    words: list[str],
    lang: Lang = None,
    restore: Annotated[bool, typer.Option("--restore", help="Take the mark off.")] = False,
) -> None:
    """Keep words out of proposals and of the missing terms."""
    with opened(context.obj) as thesaurus:
        report(thesaurus.not_a_term(*words, lang=lang, restore=restore))


@app.command()
def log(database: Database, top: Top = None, form: Format = "table") -> None:
    """List the editor's changes, the latest first."""
    with opened(database) as thesaurus:
        changes = thesaurus.log(top)
    rows = [vars(change) | {"status": "undone" if change.undone else "done"} for change in changes]
    print_rows(rows, ["id", "time", "status", "summary"], form, whole=bool(top))


@app.command()
def undo(
    database: Database,
    change: Annotated[int | None, typer.Argument(help="Its number in the log.")] = None,
) -> None:
    """Take back the last change, or the one named."""
    with opened(database) as thesaurus:
        undone = thesaurus.undo(change)
    say(f"Undid change {undone.id}: {undone.summary}")


@app.command()
def diff(
    old: Annotated[Path, typer.Argument(help="A database or a thesaurus file.")],
    new: Annotated[Path, typer.Argument(help="Another.")],
    top: Top = None,
    form: Format = "table",
) -> None:
    """List what changed between two databases or releases."""
    from thesaurus import Thesaurus

    columns = ["change", "term", "what", "value", *["lang", "concept"] * (form == "csv")]
    print_rows(Thesaurus.diff(old, new)[:top], columns, form, whole=bool(top))
