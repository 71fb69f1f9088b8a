"""The arguments that many commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from thesaurus import Thesaurus

OutputFormat = Literal["table", "json", "csv"]

Database = Annotated[Path, typer.Argument(metavar="DB", help="The database file.")]
Format = Annotated[OutputFormat, typer.Option("--format", help="How to print the result.")]
Top = Annotated[int | None, typer.Option(min=1, metavar="N", help="Give only the first N.")]
Lines = Annotated[bool, typer.Option("--lines", help="Each line of a text file is one document.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the heavy work on this Dask cluster.")
]
Language = Annotated[Literal["en", "ja"] | None, typer.Option(help="Only this language.")]


@contextmanager
def opened(database: Path, *, create: bool = False) -> Iterator["Thesaurus"]:
    """Open the database. One that this command made is removed again if it fails still empty."""
    from thesaurus import Thesaurus

    new, unused = not database.exists(), False
    try:
        with Thesaurus.open(database, create=create) as thesaurus:
            try:
                yield thesaurus
            except Exception:
                store = thesaurus.store
                unused = new and not store.revision("documents") + store.revision("thesaurus")
                raise
    finally:
        if unused and not Path(f"{database}-wal").exists():  # else another command has it open
            database.unlink()
