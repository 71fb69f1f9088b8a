"""A seeded, synthetic corpus of any size, recombined from real sentences.

    python -m benchmarks.synthetic ja 689238 14650 corpus.jsonl

A document draws its sentences from a few real patents, so it has a topic. It then renames some
of its nouns throughout, joining a real modifier, drawn by Zipf's law, to the noun. The distinct
nouns therefore keep growing with the corpus, as those of real text do.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import orjson

from benchmarks.data import CORPORA
from thesaurus.library.documents import read_sources, strictly

SENTENCE = {"ja": re.compile(r"[^。\n]{10,400}。"), "en": re.compile(r"[A-Z][^.\n]{20,400}\.")}
NOUN = {
    "ja": re.compile("[一-鿿]{2,4}(?=[をがのは])|[ァ-ー]{3,8}"),
    "en": re.compile(r"(?<=the )[a-z]{4,}"),
}
JOINER = {"ja": "", "en": " "}
SOURCES = 3
RENAMED_PER_KB = 1.5


def documents(lang: str, count: int, size: int, seed: int = 0) -> Iterator[dict[str, str]]:
    """`count` documents of about `size` bytes each."""
    real = [SENTENCE[lang].findall(d.text) for d in strictly(read_sources(CORPORA[lang]))]
    pools = [sentences for sentences in real if len(sentences) >= 30]
    everything = [sentence for sentences in pools for sentence in sentences]
    mean = sum(len(sentence.encode()) for sentence in everything) / len(everything)
    nouns = [noun for noun, _ in Counter(NOUN[lang].findall("\n".join(everything))).most_common()]
    zipf = list(accumulate(1 / rank for rank in range(20, len(nouns) + 20)))
    chance = random.Random(seed)
    for number in range(count):
        sentences = []
        for pool in chance.sample(pools, SOURCES):
            sentences += chance.choices(pool, k=max(1, round(0.96 * size / mean / SOURCES)))
        paragraphs = (JOINER[lang].join(sentences[i : i + 3]) for i in range(0, len(sentences), 3))
        text = "\n".join(paragraphs)
        present = NOUN[lang].findall(text[: 1500 + size // 10]) or nouns[:1]
        for noun in sorted(set(chance.choices(present, k=1 + int(size / 1000 * RENAMED_PER_KB)))):
            modifier = chance.choices(nouns, cum_weights=zipf)[0]
            text = text.replace(noun, f"{modifier}{JOINER[lang]}{noun}")
        abstract, _, description = text.partition("\n")
        yield {
            "id": f"SYNTHETIC-{seed}-{number}",
            "title": present[0],
            "abstract": abstract,
            "description": description,
            "date": f"{1993 + number % 30}-01-01",
        }


def write(path: Path, lang: str, count: int, size: int, seed: int = 0) -> Path:
    with path.open("wb") as file:
        for document in documents(lang, count, size, seed):
            file.write(orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE))
    return path


if __name__ == "__main__":
    language, how_many, each, output = sys.argv[1:]
    write(Path(output), language, int(how_many), int(each))
