"""How much of a text the thesaurus covers."""

import typer

app = typer.Typer()
