"""Import speed against rdflib's parser, and the memory that a JST-sized thesaurus takes."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.data import DATA
from thesaurus import Thesaurus

STW = DATA / "thesauri/stw.ttl"
RUNS = 5
CONCEPTS, TERMS = 215_000, 430_000

# Each runs in a process of its own, with its libraries loaded before the clock starts.
MEASURE = """
import re, sys, time
{setup}
start = time.process_time()
{work}
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(time.process_time() - start, time.process_time(), int(peak) / 1024)
"""
OURS = MEASURE.format(
    setup="from thesaurus import Thesaurus; import thesaurus.importers.thesauri.skos",
    work="with Thesaurus.open(sys.argv[2], create=True) as t: t.import_(sys.argv[1])",
)
RDFLIB = MEASURE.format(setup="import rdflib", work="rdflib.Graph().parse(sys.argv[1])")


def measure(program: str, file: Path, database: Path) -> list[float]:
    """CPU seconds of the work and of the whole process, and the peak memory in MB."""
    command = [sys.executable, "-c", program, str(file), str(database)]
    return [float(figure) for figure in subprocess.check_output(command).split()]


def large_thesaurus() -> Iterator[str]:
    """Invented terms, each concept with a reading, a synonym, a category and three links."""
    rng = random.Random(0)
    kanji = [chr(code) for code in range(0x4E00, 0x5600)]
    names = [f"{''.join(rng.choices(kanji, k=5))}{n}" for n in range(CONCEPTS)]
    for n, name in enumerate(names):
        yield f"{name}\n  RD {'ヨミカタ' * 3}\n  UF technical term {n}\n  SC EG{n % 200:03}\n"
        yield f"  BT {names[n // 8]}\n" * (n > 0)
        yield from (f"  RT {other}\n" for other in rng.choices(names, k=2))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        runs = [
            [measure(program, STW, folder / f"{run}.db") for program in (OURS, RDFLIB)]
            for run in range(RUNS)
        ]
        ours, theirs = (min(figures) for figures in zip(*runs, strict=True))
        for at, what in enumerate(("the work", "the whole process")):
            print(
                f"stw.ttl, {what}: import {ours[at]:.2f} s, rdflib's parse {theirs[at]:.2f} s, "
                f"ratio {ours[at] / theirs[at]:.2f}"
            )
        (folder / "large.txt").write_text("".join(large_thesaurus()), "utf-8")
        for suffix in ("txt", "txt", "csv", "ttl"):
            file, path = folder / f"large.{suffix}", folder / f"{suffix}.db"
            if not file.exists():
                with Thesaurus.open(folder / "txt.db") as thesaurus:
                    assert thesaurus.export(file).terms == TERMS
            again = " again" * path.exists()
            seconds, _, peak = measure(OURS, file, path)
            print(
                f"{TERMS:,} terms as .{suffix}{again}: {seconds:.1f} s, {peak:.0f} MB", flush=True
            )


if __name__ == "__main__":
    main()
