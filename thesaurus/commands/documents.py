"""The documents: add, remove and triples."""

import typer

app = typer.Typer()
