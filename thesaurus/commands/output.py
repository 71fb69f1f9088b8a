"""Results to standard output; progress and notes to standard error."""

import csv
import dataclasses
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import orjson

from thesaurus.cells import guard
from thesaurus.commands.options import OutputFormat
from thesaurus.progress import Listener

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

SCREENFUL = 40

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """Text that cannot drive the terminal."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def say(text: str = "") -> None:
    print(inert(text))


def note(text: str) -> None:
    print(inert(text), file=sys.stderr)


def print_json(value: object) -> None:
    options = orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY
    text = orjson.dumps(value, lambda named_tuple: named_tuple._asdict(), options).decode()
    print(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def print_rows(
    rows: Sequence[Any], columns: Sequence[str], form: OutputFormat, *, whole: bool = False
) -> None:
    """List dataclasses or dicts. JSON has all their fields; a table is cut unless `whole`."""
    if form == "json":
        print_json(rows)
        return
    shown = rows if whole or form == "csv" else rows[:SCREENFUL]
    cells = [
        [getattr(row, name) if dataclasses.is_dataclass(row) else row[name] for name in columns]
        for row in shown
    ]
    if form == "csv":
        print_csv(columns, cells)
        return
    print_table([name.replace("_", " ") for name in columns], cells)
    if len(shown) < len(rows):
        note(f"The first {len(shown)} of {len(rows):,}. For more, use --top N or --format csv.")


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(inert, header))
    for row in rows:
        writer.writerow(v if _is_number(v) or v is None else guard(inert(_cell(v))) for v in row)


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Columns line up by display width, so Japanese does too. Numbers go to the right."""
    from rich.cells import cell_len

    decimals = [1 if name.endswith("%") else 3 for name in header]
    lines = [list(header)]
    lines += ([" ".join(inert(text).split()) for text in map(_cell, row, decimals)] for row in rows)
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    right = [any(_is_number(row[i]) for row in rows) for i in range(len(header))]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        gaps = [" " * (width - cell_len(text)) for text, width in zip(line, widths, strict=True)]
        padded = (g + t if r else t + g for t, g, r in zip(line, gaps, right, strict=True))
        print("  ".join(padded).rstrip())


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _cell(value: object, decimals: int = 3) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{name}: {_cell(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(map(_cell, value))
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    return "" if value is None else f"{value:,}" if _is_number(value) else str(value)


class TerminalProgress(Listener):
    """Progress bars on a terminal, which vanish when the work is done."""

    def __init__(self) -> None:
        self._bars: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def advance(self, task: str, done: int, total: int | None) -> None:
        if self._bars is None:
            if not sys.stderr.isatty():
                return
            self._bars = _start_bars()
        if task not in self._tasks:
            self._tasks[task] = self._bars.add_task(inert(task))
        self._bars.update(self._tasks[task], completed=done, total=total)

    def finish(self, task: str) -> None:
        if self._bars is not None and task in self._tasks:
            self._bars.remove_task(self._tasks.pop(task))
            if not self._tasks:
                self._bars.stop()
                self._bars = None

    def note(self, message: str) -> None:
        note(message)


def _start_bars() -> "Progress":
    from rich import progress
    from rich.console import Console

    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bars.start()
    return bars
