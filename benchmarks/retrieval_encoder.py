"""The default model with a sentence encoder on the English collections, and what each part adds.

    python -m benchmarks.retrieval_encoder [--encoder NAME] [--ablate] [--keep FOLDER]

The collections and their halves are those of benchmarks/retrieval.py. Nearly all the time goes to
encoding, which `--keep` saves for the next run.
"""

import argparse
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.retrieval import Collection, gains, header, line
from thesaurus import Thesaurus
from thesaurus.kernels import Floats
from thesaurus.search.encoder_fusion import Fusion
from thesaurus.search.evaluation import DEPTH, measure

NAMES = ("cranfield", "us-cpc", "us-citations")
PARTS = ("likeness", "feedback", "neighbours")


def measured(collection: Collection, encoder: str) -> Floats:
    with Thesaurus.open(collection.database) as thesaurus:
        run = thesaurus.search_many(collection.queries, top=DEPTH, encoder=encoder)
    return measure(run, collection.judgements)


def report(collections: list[Collection], encoder: str, ablate: bool) -> None:
    tables = {
        "tfidf": [c.measured("tfidf") for c in collections],
        "default": [c.measured("default") for c in collections],
        "default + encoder": [measured(c, encoder) for c in collections],
    }
    for part in PARTS if ablate else ():
        with patch.object(Fusion, part, 0):
            tables[f"without its {part}"] = [measured(c, encoder) for c in collections]
    header("MAP, all queries / held-out half", *NAMES, "over TF-IDF", "held-out")
    for model, found in tables.items():
        pairs = zip(found, collections, strict=True)
        cells = [f"{t[:, 0].mean():.4f} / {t[c.held_out(), 0].mean():.4f}" for t, c in pairs]
        line(model, *cells, *gains(collections, found, tables["tfidf"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", default="Xenova/all-MiniLM-L6-v2")
    parser.add_argument("--ablate", action="store_true")
    parser.add_argument("--keep", type=Path, help="keep the databases here, and use them again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        collections = [Collection(name, arguments.keep or Path(folder)) for name in NAMES]
        report(collections, arguments.encoder, arguments.ablate)


if __name__ == "__main__":
    main()
