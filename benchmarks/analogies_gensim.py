"""Against gensim's word2vec on the same text: answers to BATS, and the cost of mining.

    python -m benchmarks.analogies_gensim FOLDER [--corpora wordnet europarl] [--development]

Each relation's odd lines were used in development and its even lines are reported. A question is
any two pairs of one half. The vectors and their training time are kept in FOLDER.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import pairwise, permutations
from pathlib import Path
from typing import Any

from gensim.models import KeyedVectors, Word2Vec

from benchmarks.analogies import database
from benchmarks.data import DATA
from thesaurus import Thesaurus
from thesaurus.errors import NotFoundError
from thesaurus.keys import term_key
from thesaurus.mining.analogies.answers import answers
from thesaurus.mining.analogies.solving import load_solver
from thesaurus.mining.analogies.text import read_text
from thesaurus.parallel import cores
from thesaurus.store.clusters import read_clusters

Solve = Callable[[str, str, str], list[str]]


def word2vec(thesaurus: Thesaurus, path: Path) -> tuple[Any, dict[str, float]]:
    """Skip-gram for 5 epochs with gensim's other defaults, on our tokens in lower case."""
    if not path.exists():
        text = read_text(thesaurus.store, "en")
        words = [word.lower() for word in text.words]
        tokens = [words[token] for token in text.tokens.tolist()]
        sentences = [tokens[start:end] for start, end in pairwise(text.bounds.tolist())]
        wall, cpu = time.perf_counter(), time.process_time()
        model = Word2Vec(sentences, sg=1, epochs=5, workers=cores())
        cost = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
        path.with_suffix(".json").write_text(json.dumps(cost))
        model.wv.save_word2vec_format(str(path), binary=True)
    vectors = KeyedVectors.load_word2vec_format(str(path), binary=True)
    return vectors, json.loads(path.with_suffix(".json").read_text())


def mining_cost(path: Path) -> str:
    """Of the whole command, in a process of its own."""
    launcher = Path(__file__).parents[1] / "cli.py"
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, launcher, "mine", path, "--only", "analogies"])
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{wall:.1f} s, {cpu:.1f} CPU s, {usage.ru_maxrss / 2**20:.2f} GB"


def ours(thesaurus: Thesaurus) -> Solve:
    """`Thesaurus.analogy`, with the index loaded once."""
    solver, clusters = load_solver(thesaurus.store, "en"), {}

    def solve(a: str, b: str, c: str) -> list[str]:
        if c not in clusters:
            clusters[c] = read_clusters(thesaurus.store, key=term_key(c))
        try:
            return [answer.term for answer in answers((a, b, c), clusters[c], solver)[:5]]
        except NotFoundError:
            return []

    return solve


def offset(vectors: Any) -> Solve:
    def solve(a: str, b: str, c: str) -> list[str]:
        known = all(word in vectors for word in (a, b, c))
        return [word for word, _ in vectors.most_similar([b, c], [a], topn=5)] if known else []

    return solve


def bats(solvers: dict[str, Solve], vectors: Any, development: bool) -> None:
    """Right first and right in five, of all questions and of those whose words gensim knows."""
    hits: dict[tuple[str, str], list[tuple[bool, bool]]] = {}
    for path in sorted((DATA / "gold/bats").glob("*.txt")):
        lines = path.read_text().splitlines()[0 if development else 1 :: 2]
        pairs = [(word, rest.split("/")) for word, rest in map(str.split, lines)]
        for (a, (b, *_)), (c, wanted) in permutations(pairs, 2):
            known = all(w in vectors for w in (a, b, c)) and any(w in vectors for w in wanted)
            for name, solve in solvers.items():
                right = [term_key(d) in map(term_key, wanted) for d in solve(a, b, c)]
                for group in [path.stem, "all", *["known to gensim"] * known]:
                    hits.setdefault((group, name), []).append((any(right[:1]), any(right)))
    for (group, name), found in sorted(hits.items()):
        first, in_five = (sum(column) / len(found) for column in zip(*found, strict=True))
        print(f"  {group:16} {name:8} {first:6.1%} {in_five:6.1%} of {len(found):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--corpora", nargs="+", default=["wordnet", "europarl"])
    parser.add_argument("--development", action="store_true")
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        with database(arguments.folder, corpus) as thesaurus:
            print(f"{corpus}: mining {mining_cost(thesaurus.store.path)}")
            vectors, cost = word2vec(thesaurus, arguments.folder / f"{corpus}.word2vec")
            print(f"  word2vec {cost['wall']:.1f} s, {cost['cpu']:.1f} CPU s")
            solvers = {"analogy": ours(thesaurus), "gensim": offset(vectors)}
            bats(solvers, vectors, arguments.development)


if __name__ == "__main__":
    main()
