"""Looking things up: show, path and stats; and backup."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus.commands.options import Database, Format, opened
from thesaurus.commands.output import print_json, print_rows, say
from thesaurus.records import LINK_TAGS

if TYPE_CHECKING:
    from thesaurus.graph.entries import Entry

app = typer.Typer()

_TAGS: dict[str, str] = {"narrower": "NT"} | {kind: tag for tag, kind in LINK_TAGS.items()}


@app.command()
def show(
    database: Database,
    term: Annotated[str, typer.Argument(help="A term, or a concept's id.")],
    lang: Annotated[str | None, typer.Option(help="Name concepts in this language.")] = None,
    form: Format = "table",
) -> None:
    """Show a term's JST-style record, with its mined edges."""
    with opened(database) as thesaurus:
        entries = thesaurus.show(term, lang=lang)
    if form == "json":
        print_json(entries)
    elif form == "csv":
        rows = [
            {"term": entry.term, "tag": tag, "value": value, "remark": remark}
            for entry in entries
            for tag, value, remark in _lines(entry)
        ]
        print_rows(rows, ["term", "tag", "value", "remark"], form)
    else:
        print_entries(entries)


def print_entries(entries: "list[Entry]") -> None:
    for number, entry in enumerate(entries):
        say("\n" * (number > 0) + entry.term + " (deprecated)" * entry.deprecated)
        for tag, value, remark in _lines(entry):
            say(f"  {tag:<4} {' '.join(value.split())}" + (f"  ({remark})" if remark else ""))


def _lines(entry: "Entry") -> list[tuple[str, str, str]]:
    lines = [("ID", entry.concept, "")] if entry.concept else []
    several_languages = len({term.lang for term in entry.terms}) > 1
    for term in entry.terms:
        remarks = [term.lang] * several_languages + ["accepted"] * (term.status == "accepted")
        if term.label != entry.term:
            lines.append(("PT" if term.preferred else "UF", term.label, ", ".join(remarks)))
        if term.reading:
            lines.append(("RD", term.reading, ""))
    lines += [("SC", category, "") for category in entry.categories]
    lines += [("SN", note.text, "" if note.kind == "scope" else note.kind) for note in entry.notes]
    for link in entry.links:
        remark = {"imported": "", "proposed": f"proposed, {link.confidence:.2f}"}.get(
            link.status, link.status
        )
        if link.cluster is not None:
            remark += f", cluster {link.cluster}"
        lines.append((_TAGS[link.relation], link.term, remark))
    return lines


@app.command()
def path(database: Database, start: str, end: str, form: Format = "table") -> None:
    """Show the shortest chain of edges between two terms."""
    with opened(database) as thesaurus:
        print_rows(thesaurus.path(start, end), ["term", "relation", "to"], form, whole=True)


@app.command()
def stats(database: Database, form: Format = "table") -> None:
    """Count the concepts, terms, edges and documents."""
    with opened(database) as thesaurus:
        found = thesaurus.stats()
    if form == "json":
        print_json(found)
        return
    counts = {
        "concepts": found.concepts,
        "terms": found.terms,
        "documents": found.documents,
        **{f"documents in {lang}": count for lang, count in found.languages.items()},
        **{f"{name} edges": n for name, n in (found.edges | found.statuses).items() if n},
    }
    print_rows([{"what": what, "count": n} for what, n in counts.items()], ["what", "count"], form)


@app.command()
def backup(database: Database, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Copy the database to a new file, even while it is in use."""
    with opened(database) as thesaurus:
        thesaurus.backup(file)
    say(f"Copied {database} to {file}.")
