"""Finding patents: search, expand and evaluate."""

import typer

app = typer.Typer()
