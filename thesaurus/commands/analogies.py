"""Analogical clusters: clusters and analogy."""

import typer

app = typer.Typer()
