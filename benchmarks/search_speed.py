"""Queries a second beside bm25s and tantivy, and one search from a cold process.

    python -m benchmarks.search_speed [--times 10] [--keep FOLDER]

The documents are us-citations; `--times` adds synthetic ones made of its sentences. Queries are
whole abstracts, analysis included, top 100, on one thread. Each engine first answers one set of
queries, which loads its index, and is then timed on others that it has not seen.
"""

import argparse
import random
import re
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import bm25s
import Stemmer
import tantivy

from benchmarks.data import DATA, THESAURI
from benchmarks.timing import row, thesaurus
from thesaurus import Thesaurus
from thesaurus.library.documents import read_sources, strictly
from thesaurus.search.results import MODELS, Model
from thesaurus.search.searcher import as_document

TOP, QUERIES = 100, 2000
Engine = Callable[[list[str]], object]


def abstracts(times: int) -> list[str]:
    source = DATA / "retrieval/us-citations/docs.jsonl.gz"
    real = [document.text for document in strictly(read_sources([source]))]
    sentences, rng = [re.split(r"(?<=[.\n])\s*", text) for text in real], random.Random(0)
    mixed = (
        zip(*rng.choices(sentences, k=2), strict=False) for _ in range((times - 1) * len(real))
    )
    return real + [" ".join(map(rng.choice, pairs)) for pairs in mixed]


def with_bm25s(texts: list[str]) -> Engine:
    stemmer = Stemmer.Stemmer("english")
    tokenise = partial(bm25s.tokenize, stopwords="en", stemmer=stemmer, show_progress=False)
    index = bm25s.BM25(backend="numba")
    index.index(tokenise(texts), show_progress=False)
    return lambda some: index.retrieve(tokenise(some), k=TOP, n_threads=1, show_progress=False)


def with_tantivy(texts: list[str]) -> Engine:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    for step in ("lowercase",), ("stopword", "english"), ("stemmer", "english"):
        builder = builder.filter(getattr(tantivy.Filter, step[0])(*step[1:]))
    fields = tantivy.SchemaBuilder()
    fields.add_text_field("text", tokenizer_name="english", index_option="freq")
    index = tantivy.Index(fields.build())
    index.register_tokenizer("english", builder.build())
    writer = index.writer(500_000_000, 1)
    for text in texts:
        writer.add_document(tantivy.Document(text=text))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    searcher = index.searcher()

    def search(query: str) -> object:
        words = re.sub(r"[\W_]+", " ", query.lower())
        return searcher.search(index.parse_query(words, ["text"]), TOP, count=False).hits

    return lambda some: list(map(search, some))


def with_ours(database: Path, model: Model) -> Engine:
    search = partial(Thesaurus.open(database).search_many, model=model, top=TOP)
    return lambda some: search({f"query {i}": text for i, text in enumerate(some)})


def rates(engine: Engine, sets: list[list[str]]) -> tuple[float, float]:
    """Queries for each second of CPU time: on the first set, and at best on the others."""
    found = []
    for queries in sets:
        start = time.process_time()
        engine(queries)
        found.append(len(queries) / (time.process_time() - start))
    return found[0], max(found[1:])


def measure(folder: Path, times: int) -> None:
    texts = abstracts(times)
    database = folder / f"speed-{times}.db"
    if not database.exists():
        with Thesaurus.open(database, create=True) as made:
            made.add(as_document(str(number), text) for number, text in enumerate(texts))
            made.import_(THESAURI["en"])
            made.mine(only="pairs")
    sample = random.Random(1).sample(abstracts(1), 3 * QUERIES)
    sets = [sample[start::3] for start in range(3)]
    engines = {"bm25s, numba": partial(with_bm25s, texts), "tantivy": partial(with_tantivy, texts)}
    engines |= {f"--model {model}": partial(with_ours, database, model) for model in MODELS}
    row(f"{len(texts):,} documents", "first set", "queries a second", "to bm25s", "to tantivy")
    row(*["---"] * 5)
    with_ours(database, "default")(sample[:2])  # loads the compiled code
    found = {name: rates(make(), sets) for name, make in engines.items()}
    for name, (first, rate) in found.items():
        row(name, first, rate, rate / found["bm25s, numba"][1], rate / found["tantivy"][1])
    cold = min(thesaurus("search", database, query).seconds for query in sample[:3])
    print(f"\nOne search from a cold process: {cold:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=1, help="so many times the documents")
    parser.add_argument("--keep", type=Path, help="keep the database here, and use it again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        measure(arguments.keep or Path(temporary), arguments.times)
