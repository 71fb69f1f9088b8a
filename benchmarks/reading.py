"""How fast JSON Lines become documents with paragraphs, on one core, without gzip's share."""

import gzip
import tempfile
import time
from pathlib import Path

from benchmarks.data import CORPORA
from thesaurus.importers.documents import read_documents


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for corpus in (*CORPORA["en"], *CORPORA["ja"]):
            path = Path(folder, corpus.stem)
            size = path.write_bytes(gzip.decompress(corpus.read_bytes()))
            start = time.process_time()
            count = sum(1 for _ in read_documents([path]))
            seconds = time.process_time() - start
            print(
                f"{path.name}: {size / seconds / 1e6:.0f} MB/s, {count / seconds:,.0f} documents/s"
            )


if __name__ == "__main__":
    main()
