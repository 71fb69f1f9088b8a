"""`compare`'s closeness against people's ratings of patent phrases, beside string overlap.

Run as `python -m benchmarks.closeness [DB]`. DB is a database of the US patents alone, which is
otherwise built afresh.
"""

import csv
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rapidfuzz import fuzz
from scipy.stats import spearmanr

from benchmarks.data import CORPORA, DATA
from thesaurus import Thesaurus


def rated(name: str) -> tuple[list[tuple[str, str]], list[float]]:
    with (DATA / f"gold/patent-phrases/{name}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return [(row["anchor"], row["target"]) for row in rows], [float(row["score"]) for row in rows]


def trigram_dice(a: str, b: str) -> float:
    x, y = ({f" {text} "[i : i + 3] for i in range(len(text))} for text in (a, b))
    return 2 * len(x & y) / (len(x) + len(y))


def word_jaccard(a: str, b: str) -> float:
    x, y = set(a.split()), set(b.split())
    return len(x & y) / len(x | y)


def main(database: str | None = None) -> None:
    pairs, ratings = rated("validation")
    scores = {
        "shared words (Jaccard)": [word_jaccard(*pair) for pair in pairs],
        "shared character trigrams (Dice)": [trigram_dice(*pair) for pair in pairs],
        "RapidFuzz token set ratio": [fuzz.token_set_ratio(*pair) for pair in pairs],
    }
    with TemporaryDirectory() as folder, Thesaurus.open(Path(folder, "us.db"), create=True) as new:
        scores["closeness, empty database"] = [found.closeness for found in new.compare(pairs)]
        if not database:
            new.add(*CORPORA["en"])
        with Thesaurus.open(database or new.store.path) as patents:
            scores["closeness, US patents"] = [found.closeness for found in patents.compare(pairs)]
    print(f"| Score | Spearman on {len(pairs):,} pairs |\n|---|---|")
    for name, values in scores.items():
        print(f"| {name} | {spearmanr(values, ratings).statistic:.3f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
