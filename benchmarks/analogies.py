"""Analogical clusters on four corpora: their counts, the paper's Table 8, and their quality.

    python -m benchmarks.analogies counts FOLDER    # keeps its databases in FOLDER
    python -m benchmarks.analogies sample FOLDER    # writes the samples to label
    python -m benchmarks.analogies score

To label, put 1 to 5 in the `rating` column of labels/analogies.tsv: 1 noise; 2 no analogy, but
some contiguity or similarity; 3 a weak analogy; 4 a good one with a few noisy pairs; 5 perfect.
Which method made each sample is kept apart, in labels/analogies-key.tsv.
"""

import argparse
import csv
import hashlib
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.data import CORPORA, DATA
from thesaurus import Thesaurus
from thesaurus.mining.analogies import find_analogies
from thesaurus.store.clusters import ClusterRow

SOURCES = {
    "wordnet": [DATA / "corpora/wordnet-definitions.txt.gz"],
    "europarl": [DATA / "corpora/europarl.txt.gz"],
    "us-patents": CORPORA["en"],
    "jp-patents": CORPORA["ja"],
}
LABELS = Path(__file__).parent / "labels/analogies.tsv"
KEY = LABELS.with_name("analogies-key.tsv")
SAMPLE, SHOWN_PAIRS = 50, 12

TABLE_8 = [
    "arc_cotangent:cotangent arc_tangent:tangent arc_cosine:cosine arc_secant:secant "
    "arc_sine:sine arc_cosecant:cosecant",
    "picofarad:trillionth millifarad:thousandth microfarad:millionth",
    "lobectomy:lobe mastectomy:breast nephrectomy:kidney pneumonectomy:lung",
    "unlawfulness:authorized unclearness:explicit",
]


def database(folder: Path, corpus: str) -> Thesaurus:
    path = folder / f"{corpus}.db"
    new = not path.exists()
    folder.mkdir(parents=True, exist_ok=True)
    thesaurus = Thesaurus.open(path, create=True)
    if new:
        thesaurus.add(*SOURCES[corpus], lines=corpus in ("wordnet", "europarl"))
    return thesaurus


def mined(thesaurus: Thesaurus, paper: bool, **settings: float) -> list[ClusterRow]:
    with thesaurus.store.reading():
        return find_analogies(thesaurus.store, paper=paper, settings=settings).clusters


def is_formal(cluster: ClusterRow) -> bool:
    return " : " in cluster.patterns[0] and "X" in cluster.patterns[0]


def report(name: str, clusters: Sequence[ClusterRow]) -> None:
    pairs = [frozenset(pair[:2]) for cluster in clusters for pair in cluster.pairs]
    patterns = {cluster.patterns[0] for cluster in clusters}
    print(
        f"{name:28} {len(clusters):6,} clusters ({sum(map(is_formal, clusters)):,} by form), "
        f"{len(pairs):,} pairs, mean size {len(pairs) / max(len(clusters), 1):.1f}; repeated: "
        f"{len(pairs) - len(set(pairs))} pairs, {len(clusters) - len(patterns)} main patterns"
    )


def table_8(clusters: Sequence[ClusterRow]) -> None:
    grids = [{f"{a.label}:{b.label}" for a, b, _ in cluster.pairs} for cluster in clusters]
    for wanted in map(str.split, TABLE_8):
        best = max(grids, key=lambda grid: len(grid.intersection(wanted)))
        lacking = [pair for pair in wanted if pair not in best]
        print(f"  {wanted[0]}: {len(wanted) - len(lacking)} of {len(wanted)}", *lacking)


def counts(folder: Path, corpora: Iterable[str]) -> None:
    for corpus in corpora:
        with database(folder, corpus) as thesaurus:
            report(corpus, mined(thesaurus, paper=False))
            for name, settings in ("--paper", {}), ("--paper, unpruned", {"pruning": -2}):
                report(f"{corpus} {name}", clusters := mined(thesaurus, True, **settings))
                if corpus == "wordnet":
                    table_8(clusters)


def is_held_out(cluster: ClusterRow) -> bool:
    """The default method was tuned by reading clusters of the other half only."""
    return hashlib.sha256(cluster.patterns[0].encode()).digest()[0] % 2 == 1


def sample(folder: Path, corpora: Iterable[str]) -> None:
    if LABELS.exists() and any(row["rating"] for row in read(LABELS)):
        raise SystemExit(f"{LABELS} has ratings. Delete it to draw new samples.")
    rng = random.Random(0)
    drawn = []
    for corpus in corpora:
        with database(folder, corpus) as thesaurus:
            both = []
            for method in "default", "paper":
                report(f"{corpus} {method}", clusters := mined(thesaurus, method == "paper"))
                held_out = list(filter(is_held_out, clusters))
                both += [(method, c) for c in rng.sample(held_out, min(SAMPLE, len(held_out)))]
        drawn += [(corpus, *row) for row in rng.sample(both, len(both))]
    labels, key = [], []
    for number, (corpus, method, cluster) in enumerate(drawn, 1):
        pairs = rng.sample(cluster.pairs, min(SHOWN_PAIRS, len(cluster.pairs)))
        shown = " | ".join(f"{a.label} : {b.label}" for a, b, _ in pairs)
        labels.append({"sample": number, "rating": "", "pairs": shown})
        kind = "form" if is_formal(cluster) else "joining words"
        key.append({"sample": number, "corpus": corpus, "method": method, "kind": kind})
    LABELS.parent.mkdir(exist_ok=True)
    write(LABELS, labels)
    write(KEY, key)


def score() -> None:
    key = {row["sample"]: row for row in read(KEY)}
    ratings = defaultdict(list)
    for row in read(LABELS):
        if row["rating"]:
            _, corpus, method, kind = key[row["sample"]].values()
            for group in [method, *([f"{method}, by {kind}"] if method == "default" else [])]:
                ratings[corpus, group].append(int(row["rating"]))
    for (corpus, group), given in sorted(ratings.items()):
        error = stdev(given) / len(given) ** 0.5 if len(given) > 1 else 0
        print(f"{corpus:12} {group:26} {fmean(given):.2f} ± {error:.2f} ({len(given)} clusters)")
    if not ratings:
        print(f"No sample in {LABELS} has a rating yet.")


def read(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


def write(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["counts", "sample", "score"])
    parser.add_argument("folder", type=Path, nargs="?", default=Path("build/analogies"))
    parser.add_argument("--corpora", nargs="+", choices=SOURCES, default=list(SOURCES))
    arguments = parser.parse_args()
    if arguments.job == "score":
        score()
    else:
        {"counts": counts, "sample": sample}[arguments.job](arguments.folder, arguments.corpora)


if __name__ == "__main__":
    main()
