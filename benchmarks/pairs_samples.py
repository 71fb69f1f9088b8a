"""Samples of pairs to be labelled blind, and the labels that they are scored by.

A sample is the first 200 pairs in the order of a hash, among those that training may not use. When
the proposals change a little, so does the sample, and only its new pairs need labels.

A file in labels/ has the columns a, b and label. A label is synonym, antonym, coordinate, broader
(b is the broader), narrower (b is the narrower) or wrong.
"""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.data import CORPORA
from thesaurus import Thesaurus
from thesaurus.keys import term_key
from thesaurus.mining.pairs.listing import Pair
from training.pairs_corpora import is_for_tuning, read_labels

LABELS = Path(__file__).with_name("labels")
SIZE = 200
SEED = 2  # take a new one, and new labels, after any change that a sample's score prompted

Labelled = list[tuple[Pair, str]]


def database(folder: Path, lang: str) -> Thesaurus:
    """A language's corpora with no thesaurus, added on first use."""
    folder.mkdir(parents=True, exist_ok=True)
    thesaurus = Thesaurus.open(folder / f"{lang}.db", create=True)
    if not thesaurus.stats().documents:
        thesaurus.add(*CORPORA[lang])
    return thesaurus


def keys(pair: Pair) -> tuple[str, str]:
    return term_key(pair.a), term_key(pair.b)


def draw(text: str) -> bytes:
    return hashlib.sha256(f"{SEED} {text}".encode()).digest()


def sample(pairs: Iterable[Pair], size: int = SIZE) -> list[Pair]:
    unseen = [pair for pair in pairs if not is_for_tuning(*keys(pair))]
    return sorted(unseen, key=lambda pair: draw("\t".join(sorted(keys(pair)))))[:size]


def labelled(pairs: Sequence[Pair], name: str) -> Labelled:
    """The pairs that have labels. The file gets an empty label for each of the others."""
    path = LABELS / f"{name}.tsv"
    lines = path.read_text("utf-8").splitlines()[1:] if path.exists() else []
    kept = [line for line in lines if line.split("\t")[2:] not in ([], [""])]
    labels = read_labels(path) if lines else {}
    rows = (sorted((pair.a, pair.b), key=draw) for pair in pairs if keys(pair) not in labels)
    wanted = sorted({f"{a}\t{b}\t" for a, b in rows}, key=draw)
    path.write_text("\n".join(["a\tb\tlabel", *kept, *wanted, ""]), "utf-8")
    if wanted:
        print(f"{len(wanted)} pairs await labels in {path.name}.")
    return [(pair, labels[keys(pair)]) for pair in pairs if keys(pair) in labels]


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits) / len(hits):.1%} ({sum(hits)} of {len(hits)})" if hits else "-"


def precision(found: Labelled) -> str:
    return share([label != "wrong" for _, label in found])


def contains(a: str, b: str) -> bool:
    return a in b or b in a
