"""The editor's work: decisions, edits and their history."""

import typer

app = typer.Typer()
