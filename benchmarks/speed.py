"""Each stage beside its peer, in one run on the same cores.

    python -m benchmarks.speed [add] [lin] [word2vec] [startup] [incremental] [search] [imports]

SPACY_PYTHON and GINZA_PYTHON name interpreters that have those parsers, if this one has not.
"""

import os
import shutil
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import fugashi
import ipadic
import numpy as np
import orjson
from scipy import sparse

from benchmarks import synthetic
from benchmarks.data import CORPORA
from benchmarks.timing import THESAURUS, fastest, row, run, thesaurus
from thesaurus import Thesaurus
from thesaurus.corpus.batches import read_batches
from thesaurus.library.documents import read_sources, strictly
from thesaurus.mining import lin
from thesaurus.mining.pairs.nouns import paper_nouns
from thesaurus.parallel import cores
from thesaurus.text import PARTICLE_SETS

WORK = tempfile.TemporaryDirectory()
FOLDER = Path(WORK.name)
NEURAL = {"en": ("SPACY_PYTHON", "en_core_web_sm", 600), "ja": ("GINZA_PYTHON", "ja_ginza", 120)}
TIME_PARSER = """
import json, sys, time, spacy
parser, texts = spacy.load(sys.argv[1], exclude=["ner"]), json.load(open(sys.argv[2]))
start = time.perf_counter()
list(parser.pipe(texts))
print(time.perf_counter() - start)
"""


@cache
def paragraphs(lang: str) -> list[str]:
    return [p.text for d in strictly(read_sources(CORPORA[lang])) for p in d.paragraphs]


def megabytes(texts: list[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def added(lang: str, on: int | None = None) -> float:
    """The seconds that `add` takes to make a new database of the corpus."""
    (FOLDER / f"{lang}.db").unlink(missing_ok=True)
    return thesaurus("add", FOLDER / f"{lang}.db", *CORPORA[lang], cores=on).seconds


def database(lang: str) -> Path:
    if not (FOLDER / f"{lang}.db").exists():
        added(lang)
    return FOLDER / f"{lang}.db"


def add() -> None:
    for lang, (variable, model, count) in NEURAL.items():
        texts = paragraphs(lang)
        one, every = (megabytes(texts) / min(added(lang, n), added(lang, n)) for n in (1, None))
        sample = [text for text in texts[:: len(texts) // count] if len(text) < 5000]
        (FOLDER / "sample.json").write_bytes(orjson.dumps(sample))
        python = os.environ.get(variable, sys.executable)
        parsing = run(python, "-c", TIME_PARSER, model, FOLDER / "sample.json", cores=1)
        neural = megabytes(sample) / float(parsing.output)
        row(f"`add`, {lang}, one core, MB/s", one, f"{model}: {neural:.3f}", one / neural)
        row(f"`add`, {lang}, {cores()} cores, MB/s", every, f"one core: {one:.2f}", every / one)
        if lang == "ja":
            tagger = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} -Owakati")
            bare = megabytes(texts) / fastest(partial(_each, tagger.parse, texts), 2)
            row("`add`, ja, one core, MB/s", one, f"bare MeCab: {bare:.2f}", one / bare)


def _each(action, texts: list[str]) -> None:
    for text in texts:
        action(text)


def by_scipy(weights: sparse.csr_array, top: int) -> np.ndarray:
    """Lin's numerator is one sparse product: [W, sign W] times [sign W, W] transposed."""
    left, right = _halves(weights)
    totals, best = weights.sum(axis=1), []
    for start in range(0, weights.shape[0], 256):
        block = (left[start : start + 256] @ right).toarray()
        block /= totals[start : start + 256, None] + totals
        np.fill_diagonal(block[:, start:], 0)
        best.append(-np.sort(np.partition(-block, top, axis=1)[:, :top]))
    return np.concatenate(best)


def by_sparse_dot_topn(weights: sparse.csr_array) -> None:
    """Only the numerators. Its own top n cannot divide by the totals, so this flatters it."""
    from sparse_dot_topn import sp_matmul

    left, right = (sparse.csr_matrix(half) for half in _halves(weights))
    for start in range(0, weights.shape[0], 2048):
        sp_matmul(left[start : start + 2048], right, n_threads=cores())


def _halves(weights: sparse.csr_array) -> tuple[sparse.csr_array, sparse.csr_array]:
    signs = weights.sign()
    return sparse.hstack([weights, signs], "csr"), sparse.hstack([signs, weights]).T.tocsr()


def neighbours() -> None:
    with Thesaurus.open(database("en")) as opened:
        batches = partial(read_batches, opened.store, "en")
        weights = paper_nouns("en", batches, 5, PARTICLE_SETS["A"]).predicates.weights
    weights = weights[np.flatnonzero(weights.sum(axis=1))]
    np.testing.assert_allclose(lin.nearest(weights, 10)[1], by_scipy(weights, 10))
    ours = fastest(partial(lin.nearest, weights, 10))
    name = f"Lin top 10 of {weights.shape[0]:,} nouns, s"
    for peer, action in (
        ("SciPy", partial(by_scipy, weights, 10)),
        ("sparse_dot_topn", partial(by_sparse_dot_topn, weights)),
    ):
        theirs = fastest(action, 1)
        row(name, ours, f"{peer}: {theirs:.2f}", theirs / ours)


def word2vec() -> None:
    from gensim.models import Word2Vec

    for lang in CORPORA:
        ours = added(lang) + thesaurus("mine", database(lang), "--only", "pairs").seconds
        tokenised = FOLDER / "tokens.txt"
        with Thesaurus.open(database(lang)) as opened, tokenised.open("w") as file:
            for batch in read_batches(opened.store, lang):
                words = np.array([word.lower() for word in batch.analysis.words], object)
                runs = np.split(words[batch.analysis.tokens], batch.analysis.sentence_bounds[1:-1])
                file.writelines(" ".join(sentence) + "\n" for sentence in runs)
        model = Word2Vec(sg=1, epochs=5, workers=cores())
        model.build_vocab(corpus_file=str(tokenised))
        size = {"total_words": model.corpus_total_words, "epochs": 5}
        theirs = fastest(partial(model.train, corpus_file=str(tokenised), **size), 1)
        row(
            f"`add` and `mine --only pairs`, {lang}, s",
            ours,
            f"gensim: {theirs:.0f}",
            theirs / ours,
        )


def startup() -> None:
    thesaurus("demo", demo := FOLDER / "demo.db")
    theirs = fastest(partial(run, THESAURUS.with_name("sqlite-utils"), "--help"), 10)
    for arguments in (["--help"], ["show", demo, "ROM"], ["search", database("en"), "fuel pump"]):
        ours = fastest(partial(thesaurus, *arguments), 10)
        row(f"`{arguments[0]}`, s", ours, f"`sqlite-utils --help`: {theirs:.2f}", theirs / ours)


def incremental() -> None:
    more = synthetic.write(FOLDER / "more.jsonl", "en", 100, 15_000)
    thesaurus("demo", small := FOLDER / "demo.db")

    def adding_to(original: Path) -> float:
        copy = shutil.copy(original, FOLDER / "copy.db")
        os.sync()
        return thesaurus("add", copy, more).seconds

    to_small, to_large = (min(adding_to(db) for _ in range(3)) for db in (small, database("en")))
    name = "`add` 100 documents to us-patents, s"
    row(name, to_large, f"to the demo: {to_small:.2f}", to_small / to_large)


def _script(name: str) -> None:
    print(run(sys.executable, "-m", f"benchmarks.{name}").output)


STAGES = {
    "add": add,
    "lin": neighbours,
    "word2vec": word2vec,
    "startup": startup,
    "incremental": incremental,
    "search": partial(_script, "search_speed"),
    "imports": partial(_script, "importing"),
}

if __name__ == "__main__":
    row("Measure", "Ours", "Peer", "Times faster")
    row(*["---"] * 4)
    for stage in sys.argv[1:] or STAGES:
        STAGES[stage]()
