"""The whole job on the built-in sample."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus import sample
from thesaurus.commands.coverage import print_section
from thesaurus.commands.options import opened
from thesaurus.commands.output import print_rows, say
from thesaurus.errors import ThesaurusError

if TYPE_CHECKING:
    from thesaurus import Thesaurus

app = typer.Typer()

_QUERIES = ("semiconductor memory", "不活性ガス")
_NEXT = (
    ("show", "protrusion"),
    ("search", "a lid with a protrusion", "--explain"),
    ("review",),
    ("serve",),
)


@app.command()
def demo(
    database: Annotated[Path, typer.Argument(metavar="[DB]")] = Path("demo.db"),
) -> None:
    """Do the whole job on a small, invented sample."""
    with opened(database, create=True) as thesaurus:
        if not sample.is_all_of(thesaurus.store):
            raise ThesaurusError(f"{database} holds your own data. Name a new file for the demo.")
        thesaurus.import_(sample.THESAURUS)
        thesaurus.add(sample.DOCUMENTS)
        thesaurus.mine()
        stats = thesaurus.stats()
        say(
            f"Read a thesaurus of {stats.concepts} concepts and {stats.documents} patent "
            f"abstracts into {database}. All of them are invented."
        )
        say("\nWhat mining learnt from the abstracts:\n")
        print_rows(thesaurus.pairs(), ["a", "relation", "b", "confidence"], "table")
        say("\nHow many of their nouns the thesaurus covers:\n")
        print_section(thesaurus.coverage(), "summary")
        for query in _QUERIES:
            _compare_models(thesaurus, query)
    say("\nTry next:\n")
    for command, *arguments in _NEXT:
        say("  " + shlex.join(["thesaurus", command, str(database), *arguments]))


def _compare_models(thesaurus: "Thesaurus", query: str) -> None:
    plain = {hit.id for hit in thesaurus.search(query, model="tfidf").hits}
    rows = [
        {"id": hit.id, "title": hit.title, "plain": "found" if hit.id in plain else "missed"}
        for hit in thesaurus.search(query, model="thesaurus", top=4).hits
    ]
    say(f'\nA search for "{query}" with the thesaurus, and what a plain search does:\n')
    print_rows(rows, ["id", "title", "plain"], "table")
