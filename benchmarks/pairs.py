"""The yield, precision and types of the default pairs, and the paper's Table 6.

    python -m benchmarks.pairs FOLDER [--only en|ja|table6]

The databases are kept in FOLDER. Pairs that still need labels are added to the files in labels/.
"""

import argparse
from collections import Counter
from itertools import pairwise
from pathlib import Path

from benchmarks.pairs_samples import contains, database, keys, labelled, precision, sample, share
from benchmarks.timing import row
from thesaurus import Thesaurus
from thesaurus.mining.pairs.listing import Pair
from thesaurus.mining.pairs.spelling import differ_in_number
from thesaurus.text import PARTICLE_SETS

MOST_USES = 5
BANDS = (0.0, 0.98, 0.99, 1.01)


def counted(pairs: list[Pair]) -> list[Pair]:
    """Without pairs that differ only in a number, and with no term more than five times."""
    uses: Counter[str] = Counter()
    kept = []
    for pair in pairs:
        if not differ_in_number(*keys(pair)) and max(uses[k] for k in keys(pair)) < MOST_USES:
            uses.update(keys(pair))
            kept.append(pair)
    return kept


def default_method(thesaurus: Thesaurus, lang: str) -> None:
    thesaurus.mine("pairs")
    proposed = thesaurus.pairs()
    pairs, found = counted(proposed), labelled(sample(proposed), f"pairs-{lang}")
    row(lang, "proposed", len(proposed))
    row(lang, "yield", len(pairs))
    row(lang, "neither contains the other", share([not contains(*keys(p)) for p in pairs]))
    row(lang, "synonyms", share([p.relation == "synonym" for p in pairs]))
    row(lang, "typed", share([p.relation != "similar" for p in proposed]))
    row(lang, "precision", precision(found))
    typed = [p.relation == label for p, label in found if p.relation != "similar"]
    row(lang, "right type", share(typed))
    opposed = [label == "antonym" for p, label in found if p.relation == "synonym"]
    row(lang, "synonyms that are opposites", share(opposed))
    for relation, count in Counter(p.relation for p in proposed).most_common():
        part = [(p, label) for p, label in found if p.relation == relation]
        row(lang, f"precision of {count} {relation} pairs", precision(part))
    for low, high in pairwise(BANDS):
        part = [(p, label) for p, label in found if low <= p.confidence < high]
        row(lang, f"precision at a confidence from {low} to {min(high, 1)}", precision(part))


def table_6(thesaurus: Thesaurus) -> None:
    samples, counts = {}, {}
    for name in PARTICLE_SETS:
        counts[name] = thesaurus.mine("pairs", paper=True, particles=name).pairs
        samples[name] = sample(thesaurus.pairs(), 100)
    found = labelled([pair for pairs in samples.values() for pair in pairs], "table6")
    labels = {keys(pair): label for pair, label in found}
    for name, pairs in samples.items():
        judged = [(pair, labels[keys(pair)]) for pair in pairs if keys(pair) in labels]
        row(f"set {name}", f"{counts[name]} pairs", precision(judged))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=["en", "ja", "table6"])
    arguments = parser.parse_args()
    for part in [arguments.only] if arguments.only else ["table6", "ja", "en"]:
        with database(arguments.folder, "ja" if part == "table6" else part) as thesaurus:
            if part == "table6":
                table_6(thesaurus)
            else:
                default_method(thesaurus, part)


if __name__ == "__main__":
    main()
