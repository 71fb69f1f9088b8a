"""How much of what a thesaurus misses in unseen documents mining attaches, and how rightly.

    python -m benchmarks.pairs_placement FOLDER [--only en|ja]

Every fifth document is held back. Placements that still need labels are added to the files in
labels/. One beside a concept is right if the pair is; any other must also have the right type.
"""

import argparse
from pathlib import Path

from benchmarks.data import CORPORA, THESAURI
from benchmarks.pairs_samples import keys, labelled, sample, share
from benchmarks.timing import row
from thesaurus import Thesaurus
from thesaurus.library.documents import read_sources, strictly


def measure(folder: Path, lang: str) -> None:
    documents = list(strictly(read_sources(CORPORA[lang])))
    with Thesaurus.open(folder / f"{lang}-placement.db", create=True) as thesaurus:
        if not thesaurus.stats().documents:
            thesaurus.import_(THESAURI[lang])
            thesaurus.add([document for i, document in enumerate(documents) if i % 5])
        thesaurus.mine("pairs")
        report = thesaurus.coverage(documents[::5])
        placements = {
            "pairs": [pair for pair in thesaurus.pairs() if pair.placement],
            "heads": thesaurus.pairs(origin="heads"),
        }
    covered = report.covered
    missed = report.nouns.occurrences - covered.imported.occurrences
    samples = {origin: sample(pairs, 100) for origin, pairs in placements.items()}
    found = labelled([*samples["pairs"], *samples["heads"]], f"placements-{lang}")
    labels = {keys(pair): label for pair, label in found}
    for origin, gain in (("pairs", covered.proposed), ("heads", covered.shared_head)):
        right = [
            label == pair.relation
            or (label != "wrong" and pair.relation in ("coordinate", "similar"))
            for pair in samples[origin]
            if (label := labels.get(keys(pair)))
        ]
        row(lang, origin, len(placements[origin]), f"{gain.occurrences / missed:.1%}", share(right))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=list(CORPORA))
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    row("language", "placed by", "placements", "of missed occurrences", "right")
    for lang in [arguments.only] if arguments.only else CORPORA:
        measure(arguments.folder, lang)


if __name__ == "__main__":
    main()
