"""Finding patents: search and evaluate."""

import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import typer

from thesaurus.commands.options import Database, Format, Language, opened
from thesaurus.commands.output import (
    inert,
    note,
    print_csv,
    print_json,
    print_rows,
    print_table,
    say,
)
from thesaurus.search.results import Filters, Hit, Model, Ranking, Results
from thesaurus.search.sheet import quoted, sheet_of, why

app = typer.Typer()

RunFormat = Literal["table", "json", "csv", "trec"]
Encoder = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Add a sentence encoder: a folder, or from Hugging Face."),
]
_REASONS_SHOWN = 12


def _repeatable(*names: str, metavar: str, help: str) -> object:
    return typer.Option(*names, metavar=metavar, help=f"{help} Repeatable.")


@app.command()
def search(
    database: Database,
    words: Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="The query.")] = None,
    like: Annotated[
        list[str] | None, typer.Option(metavar="ID...", help="Like these stored documents.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Like the documents in this file.")] = None,
    queries: Annotated[
        Path | None, typer.Option(metavar="JSONL", help="Many queries, each an id and a text.")
    ] = None,
    model: Annotated[Model, typer.Option(help="How to rank.")] = "default",
    encoder: Encoder = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Hits: 10, or 1,000 with --queries.")
    ] = None,
    before: Annotated[str, typer.Option(metavar="DATE", help="Published before this date.")] = "",
    classes: Annotated[
        list[str] | None, _repeatable("--class", metavar="PREFIX", help="IPC, CPC or FI.")
    ] = None,
    applicant: Annotated[
        list[str] | None, _repeatable(metavar="NAME", help="Part of an applicant's name.")
    ] = None,
    lang: Language = None,
    without: Annotated[
        list[str] | None, _repeatable(metavar="TERM", help="Do not expand to this term.")
    ] = None,
    fold: Annotated[bool, typer.Option(help="One hit for duplicates and a family.")] = True,
    explain: Annotated[bool, typer.Option("--explain", help="Show why each hit scores.")] = False,
    chart: Annotated[
        bool, typer.Option("--chart", help="A passage for each claim element.")
    ] = False,
    form: Annotated[
        RunFormat | None, typer.Option("--format", help="table, or trec with --queries.")
    ] = None,
) -> None:
    """Rank the documents for a text, documents or many queries."""
    from thesaurus.library.documents import read_sources, strictly

    if sum(given is not None for given in (words or like, file, queries)) != 1:
        raise typer.BadParameter("give one of TEXT, --like, --file and --queries")
    if queries and (without or explain or chart):
        raise typer.BadParameter("--without, --explain and --chart need a single query")
    filters = Filters(before, classes or (), applicant or (), lang or "")
    with opened(database) as thesaurus:
        if queries:
            run = thesaurus.search_many(
                queries, model=model, top=top or 1000, filters=filters, encoder=encoder
            )
            _print_run(run, model, form or "trec")
            return
        examples = [*like, *(words or ())] if like else []  # --like A B
        results = thesaurus.search(
            "" if like else " ".join(words or ()),
            like=list(strictly(read_sources([file]))) if file else examples,
            model=model,
            top=top or 10,
            filters=filters,
            without=without or (),
            fold=fold and form != "trec",
            chart=chart,
            encoder=encoder,
        )
    for field, count in results.lacking.items():
        note(f"Left out for having no {field.replace('_', ' ')}: {count:,}.")
    if not results.hits:
        note("No document matches" + " and passes the filters" * (filters != Filters()) + ".")
    if form == "trec":
        ranking = Ranking([hit.id for hit in results], [hit.score for hit in results])
        _print_run({like[0] if like else "1": ranking}, model, form)
    elif form == "json":
        elements = {"elements": results.elements} if chart else {}
        print_json([vars(hit) | elements for hit in results])
    elif form == "csv":
        print_csv(*sheet_of(results, explain))
    else:
        _print_hits(results, explain)


def _print_run(run: Mapping[str, Ranking], model: str, form: RunFormat) -> None:
    hits = (
        (query, document, rank, score)
        for query, ranking in run.items()
        for rank, (document, score) in enumerate(zip(*ranking, strict=True), 1)
    )
    if form == "trec":
        column = cache(lambda name: "_".join(inert(name).split()))
        sys.stdout.writelines(
            f"{column(query)} Q0 {column(document)} {rank} {score:.9g} {model}\n"
            for query, document, rank, score in hits
        )
        return
    columns = ["query", "id", "rank", "score"]
    print_rows([dict(zip(columns, hit, strict=True)) for hit in hits], columns, form, whole=True)


def _print_hits(results: Results, explain: bool) -> None:
    for number, element in enumerate(results.elements, 1):
        say(f"E{number}  {element}" + "\n" * (number == len(results.elements)))
    for rank, hit in enumerate(results, 1):
        heading = f"{rank:>2}. {hit.id}", f"{hit.score:.3f}", hit.publication_date, hit.title
        say("  ".join(filter(None, heading)))
        if hit.folded:
            say(f"    also {', '.join(hit.folded)}")
        if hit.passage and not hit.chart:
            say(f"    {quoted(hit.passage)}")
        for number, passage in enumerate(hit.chart, 1):
            found = f"{passage.cover:>4.0%}  {quoted(passage)}" if passage else "not found"
            say(f"    E{number} {found}")
        if explain:
            _print_reasons(hit)
        say()
    if explain and results.expansions:
        rows = [
            [e.source, e.term, e.relation, e.origin, e.weight if e.used else "off", e.documents]
            for e in results.expansions
        ]
        print_table(
            ["query term", "expanded to", "relation", "origin", "weight", "documents"], rows
        )


def _print_reasons(hit: Hit) -> None:
    for reason in hit.reasons[:_REASONS_SHOWN]:
        say(f"    {why(reason)}")
    if rest := hit.reasons[_REASONS_SHOWN:]:
        say(f"    {sum(reason.share for reason in rest):>4.0%}  {len(rest)} more")


@app.command()
def evaluate(
    database: Database,
    queries: Annotated[Path, typer.Argument(help="JSON Lines, each an id and a text.")],
    qrels: Annotated[Path, typer.Argument(help="Judgements: query 0 document grade.")],
    encoder: Encoder = None,
    form: Format = "table",
) -> None:
    """Compare the ranking models on your own relevance judgements."""
    with opened(database) as thesaurus:
        evaluations = thesaurus.evaluate(queries, qrels, encoder=encoder)
    print_rows(evaluations, ["model", "queries", "map", "ndcg_10", "recall_100", "gain", "p"], form)
    if form == "table":
        for found in evaluations[2:]:  # those that expand
            for verb, changes in (("helped", found.helped), ("hurt", found.hurt)):
                if changes:
                    say(f"\nMost {verb} by the {found.model} model, in average precision:")
                    rows = [[change.query, change.baseline, change.model] for change in changes]
                    print_table(["query", evaluations[0].model, found.model], rows)
