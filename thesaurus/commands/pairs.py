"""Mining, and the similar nouns that it finds."""

import typer

app = typer.Typer()
