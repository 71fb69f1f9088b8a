"""A synthetic Japanese corpus through every stage, with the time and memory of each.

python -m benchmarks.scale FOLDER 68924     # 1 GB
python -m benchmarks.scale FOLDER 689238    # the paper's 10 GB
"""

import sys
from pathlib import Path

from benchmarks import synthetic
from benchmarks.data import THESAURI
from benchmarks.timing import row, thesaurus

DOCUMENT_BYTES = 14_650


def main(folder: Path, count: int) -> None:
    corpus, database = folder / f"synthetic-{count}.jsonl", folder / f"synthetic-{count}.db"
    if not corpus.exists():
        synthetic.write(corpus, "ja", count, DOCUMENT_BYTES)
    more = synthetic.write(folder / "more.jsonl", "ja", 100, DOCUMENT_BYTES, seed=1)
    query = next(synthetic.documents("ja", 1, DOCUMENT_BYTES, seed=2))["abstract"]
    database.unlink(missing_ok=True)
    row("Stage", "Seconds", "Peak MB")
    row(*["---"] * 3)
    for name, *arguments in (
        ("import", THESAURI["ja"]),
        ("add", corpus),
        ("mine",),
        ("coverage",),
        ("search", query),
        ("add", more),
    ):
        cost = thesaurus(name, database, *arguments)
        row(name + " 100 more" * (more in arguments), cost.seconds, cost.megabytes)
    sizes = (f"{path.stat().st_size / 1e9:.2f} GB" for path in (corpus, database))
    print("\nInput {}, database {}.".format(*sizes))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
