"""Analogical clusters: clusters and analogy."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus.commands.options import Database, Format, Language, Top, opened
from thesaurus.commands.output import note, print_csv, print_json, print_rows, print_table, say

if TYPE_CHECKING:
    from thesaurus.corpus.places import Example
    from thesaurus.library.analogies import Cluster

app = typer.Typer()

_GRIDS = 10
_ROWS = 8


@app.command()
def clusters(
    database: Database,
    term: Annotated[str | None, typer.Option(help="Only clusters that hold this term.")] = None,
    pattern: Annotated[str | None, typer.Option(help="Only with this text in a pattern.")] = None,
    examples: Annotated[bool, typer.Option("--examples", help="Add example sentences.")] = False,
    lang: Language = None,
    top: Top = None,
    form: Format = "table",
) -> None:
    """Show analogical clusters as grids, best first."""
    whole = top is not None or form != "table"
    with opened(database) as thesaurus:
        found = thesaurus.clusters(term=term, pattern=pattern, lang=lang, top=top)
        shown = found if whole else found[:_GRIDS]
        sentences = {c.id: thesaurus.cluster_examples(c.id) for c in shown if examples}
    if form == "json":
        print_json([asdict(c) | {"examples": sentences[c.id]} if examples else c for c in shown])
    elif form == "csv":
        rows = ([c.id, c.pattern, c.score, *pair] for c in shown for pair in c.pairs)
        print_csv(["id", "pattern", "score", "a", "b"], rows)
    else:
        for cluster in shown:
            _print_grid(cluster, None if whole or term else _ROWS, sentences.get(cluster.id, []))
    if not found:
        filtered = term or pattern or lang
        note("No cluster matches." if filtered else "No clusters. `mine` finds them.")
    elif len(shown) < len(found):
        note(f"The first {len(shown)} of {len(found):,}. For more, use --top N or --format csv.")


def _print_grid(cluster: "Cluster", rows: int | None, examples: "list[Example]") -> None:
    say(f"Cluster {cluster.id}, score {cluster.score:.2f}: {' | '.join(cluster.patterns)}")
    print_table(["A", "B"], cluster.pairs[:rows])
    if hidden := len(cluster.pairs) - len(cluster.pairs[:rows]):
        say(f"and {hidden:,} more")
    for example in examples:
        say(f"{example.document}: {example.text}")
    say()


@app.command()
def analogy(
    database: Database,
    a: Annotated[str, typer.Argument(metavar="A", help="A is to")],
    b: Annotated[str, typer.Argument(metavar="B", help="B")],
    c: Annotated[str, typer.Argument(metavar="C", help="as C is to the answer.")],
    top: Top = 10,
    form: Format = "table",
) -> None:
    """Solve A : B :: C : ?, with the reason for each answer."""
    with opened(database) as thesaurus:
        answers = thesaurus.analogy(a, b, c, top=top)
    if answers or form != "table":
        print_rows(answers, ["term", "score", "reason"], form, whole=True)
    if not answers:
        note(f'No answer: nothing that was mined stands to "{c}" as "{b}" does to "{a}".')
