"""The `thesaurus` command. Each command parses its arguments, calls the library and prints."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from thesaurus import progress
from thesaurus.commands import (
    analogies,
    boolean,
    browsing,
    coverage,
    demo,
    documents,
    editing,
    exchange,
    pairs,
    searching,
    serving,
)
from thesaurus.commands.output import TerminalProgress, note, say
from thesaurus.errors import ThesaurusError

app = typer.Typer(
    name="thesaurus",
    help="Grow a technical thesaurus from Japanese and English patents, and search with it.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Rich would double the time that --help takes
    pretty_exceptions_enable=False,
)
for area in (
    demo,
    exchange,
    documents,
    pairs,
    analogies,
    browsing,
    coverage,
    searching,
    boolean,
    editing,
    serving,
):
    app.add_typer(area.app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"thesaurus {version('patent-thesaurus')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Searching for cycles among the modules' objects takes a sixth of a short command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    progress.listen(TerminalProgress())
    try:
        app(arguments, prog_name="thesaurus")
    except ThesaurusError as error:
        note(f"Error: {error}")
        sys.exit(1)
    except UnicodeEncodeError:
        note("Error: an argument is not valid text. Set the terminal's encoding to UTF-8.")
        sys.exit(1)
    except OSError as error:
        note(f"Error: {error.filename or 'output'}: {error.strerror or error}.")
        sys.exit(1)
