"""Judging proposals: accept, reject and review."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from thesaurus.commands.options import Database, Language, OutputFormat, Top, opened
from thesaurus.commands.output import note, print_rows, say
from thesaurus.records import EdgeType

if TYPE_CHECKING:
    from thesaurus.graph.queue import Selection
    from thesaurus.library.changes import Outcome

app = typer.Typer()

SHOWN_REFUSALS = 10

Relation = Literal[
    "synonym", "broader", "narrower", "related", "coordinate", "antonym", "similar", "analogy"
]
First = Annotated[str | None, typer.Argument(metavar="[A]", help="A term of the proposal.")]
Second = Annotated[str | None, typer.Argument(metavar="[B]", help="Its other term.")]
Everything = Annotated[bool, typer.Option("--all", help="Every open proposal.")]
OfType = Annotated[EdgeType | None, typer.Option("--relation", help="Only this type.")]
Least = Annotated[float | None, typer.Option(min=0, max=1, metavar="P", help="Only from P up.")]
Most = Annotated[float | None, typer.Option(min=0, max=1, metavar="P", help="Only up to P.")]
Origin = Annotated[
    Literal["pairs", "heads", "analogies"] | None, typer.Option(help="Only this method's.")
]
OfTerm = Annotated[str | None, typer.Option(help="Only this term's.")]
Cluster = Annotated[int | None, typer.Option(metavar="ID", help="Only this cluster's.")]


def report(outcome: "Outcome") -> None:
    for reason in outcome.refused[:SHOWN_REFUSALS]:
        note(f"Left open: {reason}")
    if len(outcome.refused) > SHOWN_REFUSALS:
        note(f"{len(outcome.refused):,} in all were left open. `review` goes through them.")
    done = f"Change {outcome.change}" if outcome.change else "Nothing to change"
    say(f"{done}: {outcome.summary}" + (f" [{outcome.concept}]" if outcome.concept else ""))


def _selection(context: typer.Context) -> "Selection":
    """The filters, which three commands declare under the names of Selection's fields."""
    from thesaurus.graph.queue import Selection

    return Selection(**{name: context.params[name] for name in vars(Selection())})


def _bulk(context: typer.Context) -> "Selection | None":
    """What to judge in bulk, or None if the call names one pair."""
    selection, given = _selection(context), context.params
    filtered = given["everything"] or any(v is not None for v in vars(selection).values())
    terms = [given[name] for name in "ab" if given[name] is not None]
    if len(terms) != (0 if filtered else 2) or (filtered and given.get("concept")):
        context.fail("Give either two terms, or filters (--all for every open proposal).")
    return selection if filtered else None


@app.command()
def accept(
    context: typer.Context,
    database: Database,
    a: First = None,
    b: Second = None,
    retype: Annotated[Relation | None, typer.Option("--as", help="What B is to A.")] = None,
    concept: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="The concept meant by a term of several.")
    ] = None,
    everything: Everything = False,
    relation: OfType = None,
    min_confidence: Least = None,
    max_confidence: Most = None,
    lang: Language = None,
    origin: Origin = None,
    term: OfTerm = None,
    cluster: Cluster = None,
) -> None:
    """Accept a proposal, or all that match a filter."""
    selection = _bulk(context)
    with opened(database) as thesaurus:
        if selection:
            report(thesaurus.accept_all(selection, retype))
        else:
            report(thesaurus.accept(a or "", b or "", retype, concepts=concept or ()))


@app.command()
def reject(
    context: typer.Context,
    database: Database,
    a: First = None,
    b: Second = None,
    everything: Everything = False,
    relation: OfType = None,
    min_confidence: Least = None,
    max_confidence: Most = None,
    lang: Language = None,
    origin: Origin = None,
    term: OfTerm = None,
    cluster: Cluster = None,
) -> None:
    """Reject a proposal for good, or all that match a filter."""
    selection = _bulk(context)
    with opened(database) as thesaurus:
        report(thesaurus.reject_all(selection) if selection else thesaurus.reject(a or "", b or ""))


@app.command()
def review(
    context: typer.Context,
    database: Database,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the queue to a .csv or .xlsx file.")
    ] = None,
    apply: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Carry out the verdicts in such a file.")
    ] = None,
    relation: OfType = None,
    min_confidence: Least = None,
    max_confidence: Most = None,
    lang: Language = None,
    origin: Origin = None,
    term: OfTerm = None,
    cluster: Cluster = None,
    top: Top = None,
    form: Annotated[OutputFormat | None, typer.Option("--format", help="List the queue.")] = None,
) -> None:
    """Judge proposals with one key each, or in a spreadsheet."""
    from thesaurus.commands.keyboard import Review

    selection = _selection(context)
    if apply and (export or top or any(v is not None for v in vars(selection).values())):
        context.fail("--apply takes the whole file: give it no filter, --top or --export.")
    with opened(database) as thesaurus:
        if apply:
            report(thesaurus.apply_review(apply))
        elif export:
            count = thesaurus.export_review(export, selection, top=top)
            note(f"Wrote {count:,} to {export}. Fill in the verdict column, then use --apply.")
        elif form or top or not (sys.stdin.isatty() and sys.stdout.isatty()):
            columns = ["a", "relation", "b", "confidence", "gain", "placement"]
            items = thesaurus.queue(selection, top=top).items
            print_rows(items, columns, form or "table", whole=bool(top))
        else:
            Review(thesaurus, selection).run()
