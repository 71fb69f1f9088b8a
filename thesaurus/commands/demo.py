"""The whole job on the built-in sample."""

import typer

app = typer.Typer()
