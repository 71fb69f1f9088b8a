"""The workbench in a browser."""

from contextlib import suppress
from typing import Annotated

import typer

from thesaurus.commands.options import Database
from thesaurus.commands.output import note

app = typer.Typer()


@app.command()
def serve(
    database: Database,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8000,
) -> None:
    """Browse, review, edit and search in a local browser."""
    from thesaurus.web import server

    with suppress(KeyboardInterrupt):
        server.serve(database, port, lambda url: note(f"Open {url} in a browser. Ctrl-C stops."))
