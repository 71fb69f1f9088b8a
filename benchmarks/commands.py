"""Each command's wall time, from a cold process, on the demo's sample and on the real corpora.

python -m benchmarks.commands FOLDER    # keeps its databases there
"""

import sys
from pathlib import Path

from benchmarks.data import CORPORA, THESAURI
from benchmarks.timing import row, thesaurus
from thesaurus import sample

INPUTS = {
    "demo": (sample.THESAURUS, [sample.DOCUMENTS], "a pump with a pressure sensor"),
    "en": (THESAURI["en"], CORPORA["en"], "a pump with a pressure sensor"),
    "ja": (THESAURI["ja"], CORPORA["ja"], "圧力センサを備えるポンプ"),
}


def seconds(folder: Path, name: str) -> dict[str, float]:
    source, corpus, query = INPUTS[name]
    (database := folder / f"{name}.db").unlink(missing_ok=True)
    steps = {
        "import": [source],
        "add": corpus,
        "mine": [],
        "coverage": [],
        "search": [query],
        "search --explain": [query],
        "pairs": [],
        "clusters": [],
        "export": [folder / "export.ttl"],
        "check": [],
        "accept --all --relation synonym": [],
        "undo": [],
    }
    return {
        step: thesaurus(step.split()[0], database, *step.split()[1:], *arguments).seconds
        for step, arguments in steps.items()
    }


if __name__ == "__main__":
    columns = [seconds(Path(sys.argv[1]), name) for name in INPUTS]
    row("Seconds", *INPUTS)
    row(*["---"] * (len(INPUTS) + 1))
    for step in columns[0]:
        row(f"`{step}`", *(column[step] for column in columns))
