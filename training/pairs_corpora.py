"""The corpora that the pair model learns from, and its labels.

Each language is read whole, as a few dozen documents, as abstracts and as a few dozen abstracts, so
that the model sees what evidence is worth at each size.
"""

import csv
import dataclasses
import zlib
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import CORPORA
from thesaurus.corpus.batches import analyse_batch, characters, grouped
from thesaurus.corpus.vocabulary import build_vocabulary
from thesaurus.keys import term_key
from thesaurus.library.documents import read_sources, strictly
from thesaurus.mining.pairs.candidates import candidates
from thesaurus.mining.pairs.features import Table, Witness
from thesaurus.mining.pairs.profile import Profile, build_profile, default_floor

NAMES = [lang + size for lang in CORPORA for size in ("", "-few", "-abstracts", "-tiny")]
LABELS = Path(__file__).with_name("pairs_labels.tsv")
REVERSED = {"broader": "narrower", "narrower": "broader"}

Labels = dict[tuple[str, str], str]


class Weighed(NamedTuple):
    """A corpus's candidates with their evidence."""

    keys: list[tuple[str, str]]
    labels: list[tuple[str, str]]
    table: Table


def is_for_tuning(a: str, b: str) -> bool:
    """Half of all pairs of keys may be labelled for training. The rest are kept for reports."""
    return zlib.crc32("\t".join(sorted((a, b))).encode()) >> 7 & 1 == 0


def read_labels(path: Path) -> Labels:
    """Each labelled pair of keys, both ways round. 'broader' says that b is the broader."""
    labels = {}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if label := row.get("label"):
                a, b = term_key(row["a"]), term_key(row["b"])
                labels[a, b], labels[b, a] = label, REVERSED.get(label, label)
    return labels


def profile_of(name: str) -> Profile:
    lang, _, size = name.partition("-")
    documents = list(strictly(read_sources(CORPORA[lang])))
    if size == "few":
        documents = [d for d in documents if characters(d) > 5000][5::12][:80]
    elif size:
        documents = [
            dataclasses.replace(
                d, paragraphs=tuple(p for p in d.paragraphs if p.field == "abstract")
            )
            for d in documents[:: len(documents) // 1500]
        ]
        documents = documents[:: len(documents) // 60] if size == "tiny" else documents
    batches = [analyse_batch(lang, group) for found, group in grouped(documents) if found == lang]
    floor = default_floor(sum(map(characters, documents)), lang)
    return build_profile(lang, build_vocabulary(lambda: batches, floor), lambda: batches)


def weigh(profile: Profile) -> Weighed:
    a, b = candidates(profile)
    keys, labels = profile.vocabulary.keys, profile.vocabulary.labels
    return Weighed(
        [(keys[i], keys[j]) for i, j in zip(a, b, strict=True)],
        [(labels[i], labels[j]) for i, j in zip(a, b, strict=True)],
        Witness(profile, {}).table(a, b),
    )
