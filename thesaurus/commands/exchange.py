"""Thesauri in and out: import, export and check."""

import typer

app = typer.Typer()
