"""WordNet agreement of the default pairs, of plain Lin and of gensim's word2vec.

    python -m benchmarks.pairs_wordnet FOLDER [--only en|ja]

Of the pairs whose terms are both WordNet nouns, neither containing the other, it is the share with
a common synset, a common direct hypernym, an antonym link, or one within two hypernym steps of the
other. No thesaurus is loaded. The databases and the vectors are kept in FOLDER.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

from benchmarks.data import CORPORA, DATA
from benchmarks.pairs_samples import contains, database, keys, share
from benchmarks.timing import row
from thesaurus import Thesaurus
from thesaurus.corpus.batches import read_batches
from thesaurus.keys import term_key
from thesaurus.mining import lin
from thesaurus.mining.pairs.corpus import kept_nouns
from thesaurus.parallel import cores
from training.pairs_corpora import is_for_tuning

WORDNET = DATA / "thesauri/wordnet"


class WordNet:
    def __init__(self, lang: str) -> None:
        self.synsets: dict[str, set[str]] = defaultdict(set)
        self.pointers: dict[tuple[str, str], set[str]] = defaultdict(set)
        for line in (WORDNET / "data.noun").read_text().splitlines():
            if not line.startswith(" "):
                synset, _, _, count, *rest = line.partition("|")[0].split()
                words, pointers = rest[: 2 * int(count, 16) : 2], rest[2 * int(count, 16) + 1 :]
                for symbol, target in zip(pointers[::4], pointers[1::4], strict=True):
                    self.pointers[synset, symbol[0]].add(target)
                for word in words if lang == "en" else ():
                    self.synsets[term_key(word)].add(synset)
        for line in (WORDNET / "wn-data-jpn.tab").read_text().splitlines() if lang == "ja" else ():
            synset, kind, word, *_ = line.split("\t")
            if synset.endswith("-n") and kind == "jpn:lemma":
                self.synsets[term_key(word)].add(synset[:-2])

    def follow(self, synsets: set[str], symbol: str) -> set[str]:
        return {target for synset in synsets for target in self.pointers[synset, symbol]}

    def agrees(self, a: str, b: str) -> bool:
        x, y = self.synsets[a], self.synsets[b]
        over_x, over_y = self.follow(x, "@"), self.follow(y, "@")
        near_x = x | over_x | self.follow(over_x, "@") | self.follow(x, "!")
        near_y = over_y | self.follow(over_y, "@") | self.follow(y, "!")
        return bool(near_x & y or near_y & x or over_x & over_y)

    def agreement(self, pairs: Iterable[tuple[str, str]]) -> str:
        known = (pair for pair in pairs if all(key in self.synsets for key in pair))
        return share([self.agrees(*pair) for pair in known if not contains(*pair)])


def word2vec(thesaurus: Thesaurus, lang: str, path: Path) -> KeyedVectors:
    """Skip-gram with a window of 2, on our tokens with each noun phrase as one word."""
    if not path.exists():
        text = path.with_suffix(".txt")
        with text.open("w", encoding="utf-8") as file:
            for batch in read_batches(thesaurus.store, lang):
                analysis = batch.analysis
                words = np.array([word.lower() for word in analysis.words], object)[analysis.tokens]
                steps = np.zeros(len(words) + 1, int)
                steps[analysis.phrase_starts] += 1
                steps[analysis.phrase_ends] -= 1
                words[np.cumsum(steps)[:-1] > 0] = ""
                words[analysis.phrase_starts] = np.array(analysis.keys, object)[
                    analysis.phrase_terms
                ]
                bounds = pairwise(analysis.sentence_bounds.tolist())
                file.writelines(" ".join(words[start:end]) + "\n" for start, end in bounds)
        Word2Vec(corpus_file=str(text), sg=1, window=2, workers=cores()).wv.save(str(path))
        text.unlink()
    return KeyedVectors.load(str(path))


def reciprocal_vectors(vectors: KeyedVectors, nouns: list[str]) -> list[tuple[str, str]]:
    nouns = [noun for noun in nouns if noun in vectors]
    matrix = np.array([vectors.get_vector(noun, norm=True) for noun in nouns])
    nearest = []
    for rows in np.array_split(np.arange(len(nouns)), len(nouns) // 1000 + 1):
        cosines = matrix[rows] @ matrix.T
        cosines[np.arange(len(rows)), rows] = -1
        nearest.append(cosines.argmax(axis=1))
    first, second = lin.reciprocal(np.concatenate(nearest)[:, None])
    return [(nouns[a], nouns[b]) for a, b in zip(first, second, strict=True)]


def measure(thesaurus: Thesaurus, lang: str, folder: Path) -> None:
    thesaurus.mine("pairs", paper=True)
    methods = {"Lin RNN": list(map(keys, thesaurus.pairs()))}
    nouns = kept_nouns(thesaurus.store, lang)
    assert nouns
    compared = np.flatnonzero(np.diff(nouns.predicates.weights.indptr))
    vectors = word2vec(thesaurus, lang, folder / f"{lang}.word2vec")
    methods["word2vec RNN"] = reciprocal_vectors(vectors, [nouns.term(n).key for n in compared])
    thesaurus.mine("pairs")
    methods["default"] = list(map(keys, thesaurus.pairs()))
    wordnet = WordNet(lang)
    for name, pairs in methods.items():
        unseen = (pair for pair in pairs if not is_for_tuning(*pair))
        row(lang, name, len(pairs), wordnet.agreement(pairs), wordnet.agreement(unseen))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=list(CORPORA))
    arguments = parser.parse_args()
    row("language", "method", "pairs", "agreement", "in the half kept from tuning")
    for lang in [arguments.only] if arguments.only else CORPORA:
        with database(arguments.folder, lang) as thesaurus:
            measure(thesaurus, lang, arguments.folder)


if __name__ == "__main__":
    main()
