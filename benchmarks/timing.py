"""Running a command on chosen cores, with its wall time and its peak memory."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

THESAURUS = Path(sys.executable).with_name("thesaurus")


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak resident memory of the process and its workers together
    output: str


def run(*command: object, cores: int | None = None) -> Cost:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    while True:
        try:
            output = process.communicate(timeout=0.25)[0]
            break
        except subprocess.TimeoutExpired:
            with suppress(psutil.Error):
                root = psutil.Process(process.pid)
                family = [root, *root.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - start, peak / 1e6, output)


def thesaurus(*arguments: object, cores: int | None = None) -> Cost:
    return run(THESAURUS, *arguments, cores=cores)


def fastest(action: Callable[[], object], times: int = 3) -> float:
    """The least wall time of a few runs, which is the one least disturbed."""
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    texts = (f"{c:,.{2 if c < 100 else 0}f}" if isinstance(c, float) else str(c) for c in cells)
    print("| " + " | ".join(texts) + " |", flush=True)
