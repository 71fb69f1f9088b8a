"""Mining, and the similar nouns that it finds."""

import math
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import typer

from thesaurus.commands.options import Database, Format, Language, Scheduler, Top, opened
from thesaurus.commands.output import note, print_json, print_rows, say
from thesaurus.errors import NotFoundError
from thesaurus.records import EdgeType

app = typer.Typer()


@app.command()
def mine(
    database: Database,
    only: Annotated[Literal["pairs", "analogies"] | None, typer.Option(help="One method.")] = None,
    paper: Annotated[bool, typer.Option("--paper", help="The published methods alone.")] = False,
    particles: Annotated[
        Literal["A", "B", "C"] | None, typer.Option(help="With --paper, the particle set.")
    ] = None,
    floor: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The documents that a noun needs.")
    ] = None,
    min_confidence: Annotated[
        float | None, typer.Option(min=0.5, max=1, metavar="P", help="The bar for a pair (0.97).")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A setting of the analogy method."),
    ] = None,
    scheduler: Scheduler = None,
    form: Format = "table",
) -> None:
    """Propose typed edges from the stored documents."""
    chosen = dict(map(_setting, settings or ()))
    with opened(database) as thesaurus:
        mined = thesaurus.mine(
            only,
            paper,
            particles=particles,
            floor=floor,
            min_confidence=min_confidence,
            settings=chosen,
            scheduler=scheduler,
        )
    if form == "json":
        print_json(mined)
        return
    counts = {f"{relation} pairs": count for relation, count in mined.relations.items()} | {
        "pairs in all": mined.pairs,
        "compounds under their heads": mined.heads,
        "analogy edges": mined.analogies,
    }
    rows = [{"proposed": what, "count": count} for what, count in counts.items()]
    print_rows(rows, ["proposed", "count"], form)


def _setting(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        if math.isfinite(number := float(value)):
            return name, number
    except ValueError:
        pass
    raise typer.BadParameter(f'"{text}" is not NAME=NUMBER.', param_hint="--set")


@app.command()
def similar(
    database: Database, term: str, top: Top = 20, lang: Language = None, form: Format = "table"
) -> None:
    """List the nouns nearest to a term, by Lin's similarity."""
    with opened(database) as thesaurus:
        found = thesaurus.similar(term, top or 20, lang=lang)
    print_rows(found, ["term", "similarity", "documents", "contexts"], form, whole=True)


@app.command()
def pairs(
    database: Database,
    term: Annotated[str | None, typer.Option(help="Only the pairs of this term.")] = None,
    relation: Annotated[EdgeType | None, typer.Option(help="Only this type.")] = None,
    status: Annotated[
        Literal["proposed", "accepted", "rejected"] | None, typer.Option(help="Only this status.")
    ] = None,
    lang: Language = None,
    origin: Annotated[
        Literal["pairs", "heads", "analogies", "all"], typer.Option(help="Whose edges to list.")
    ] = "pairs",
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="The least confidence.")
    ] = 0.0,
    top: Top = None,
    form: Format = "table",
) -> None:
    """List mined pairs, best first. "a broader b" says that b is the broader."""
    with opened(database) as thesaurus:
        found = thesaurus.pairs(
            term,
            relation=relation,
            status=status,
            lang=lang,
            origin=origin,
            min_confidence=min_confidence,
            top=top,
        )
    columns = ["a", "b", "relation", "similarity", "confidence", "status", "placement"]
    print_rows(found, columns, form, whole=top is not None)
    if not found:
        note("No pairs match. `mine` proposes them.")


@app.command()
def compare(
    database: Database,
    a: Annotated[str | None, typer.Argument(metavar="A", help="A term.")] = None,
    b: Annotated[str | None, typer.Argument(metavar="B", help="Another.")] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--pairs", metavar="CSV", help="A table with a pair in its first two columns."
        ),
    ] = None,
    form: Format = "table",
) -> None:
    """Score and type any two terms, and show the evidence."""
    if not (a and b and file is None) and not (file and a is None):
        raise typer.BadParameter("Give two terms, or --pairs CSV.")
    with opened(database) as thesaurus:
        found = thesaurus.compare(file or [(a or "", b or "")])
        examples = []
        if a and b and form == "table":
            with suppress(NotFoundError):  # only a mined pair has example sentences
                examples = thesaurus.evidence(a, b).examples
    columns = ["a", "b", "relation", "similarity", "closeness", "confidence"]
    print_rows(found, columns, form, whole=True)
    if form == "table" and not file:
        lines = [("Evidence", ", ".join(found[0].signals))]
        lines += [("Shared contexts", ", ".join(found[0].contexts))]
        lines += [(example.document, example.text) for example in examples]
        say("".join(f"\n{heading}: {text}" for heading, text in lines if text))
