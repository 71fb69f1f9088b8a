"""The workbench in a browser."""

import typer

app = typer.Typer()
