"""Where the benchmarks find their data, and the databases that they build from it."""

import os
from pathlib import Path

DATA = Path(os.environ.get("THESAURUS_DATA", Path(__file__).resolve().parents[2] / "shared/data"))

CORPORA = {
    "en": [DATA / "corpora/us-patents.jsonl.gz"],
    "ja": [DATA / "corpora/jp-patents.jsonl.gz", DATA / "corpora/jp-abstracts.jsonl.gz"],
}
THESAURI = {"en": DATA / "thesauri/nasa.csv.gz", "ja": DATA / "thesauri/sudachi-synonyms.txt"}
