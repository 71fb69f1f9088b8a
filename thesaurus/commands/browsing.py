"""Looking things up: show and stats."""

import typer

app = typer.Typer()
