"""Label a sample of US patents with spaCy's en_core_web_sm.

python -m training.english_labels LABELS.jsonl    (needs spaCy and its model)

A line holds one paragraph: its patent's line in the corpus, its text, and its tokens. Patents
are split by that number, so that tuning and the report see none that training saw.
"""

import gzip
import json
import random
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.data import CORPORA
from thesaurus.kernels import Ints
from thesaurus.text import neural
from thesaurus.text.english import dependencies, tagger

_BY_TAG = {
    "TO": tagger.TO,
    "WDT": tagger.SUBORDINATOR,
    "WP": tagger.SUBORDINATOR,
    "PRP$": tagger.DETERMINER,
    "RP": tagger.ADVERB,
}
_VERBS = {"VB": tagger.INFINITIVE, "VBN": tagger.PARTICIPLE, "VBG": tagger.GERUND}
_BY_CLASS = {
    "NOUN": tagger.NOUN,
    "PROPN": tagger.NOUN,
    "ADJ": tagger.ADJECTIVE,
    "ADV": tagger.ADVERB,
    "PART": tagger.ADVERB,
    "DET": tagger.DETERMINER,
    "PRON": tagger.PRONOUN,
    "ADP": tagger.PREPOSITION,
    "CCONJ": tagger.CONJUNCTION,
    "SCONJ": tagger.SUBORDINATOR,
    "AUX": tagger.AUXILIARY,
}


def _tag_of(token: Any) -> int:
    if token.pos_ in ("ADJ", "VERB") and token.dep_ in ("amod", "compound", "nmod"):
        return tagger.MODIFIER if token.head.i > token.i else tagger.ADJECTIVE
    if token.pos_ == "VERB":
        return _VERBS.get(token.tag_, tagger.FINITE)
    if token.tag_ == "POS":
        return tagger.MODIFIER
    return _BY_TAG.get(token.tag_, _BY_CLASS.get(token.pos_, tagger.NUMERAL))


def label(patent: int, text: str, document: Any) -> dict[str, Any]:
    return {
        "patent": patent,
        "text": text,
        "lengths": [len(token.text) for token in document],
        "tags": [_tag_of(token) for token in document],
        "links": list(dependencies.links_in([document])),
    }


@dataclass
class Labelled:
    """A run of paragraphs. Places are those of `dependencies.Link`."""

    texts: list[str]
    places: Ints  # of each spaCy token's last character
    tags: Ints
    links: list[dependencies.Link]

    @staticmethod
    def of(records: list[dict[str, Any]]) -> "Labelled":
        links, start = [], 0
        for record in records:
            for noun, relation, predicate, verb in record["links"]:
                links.append(dependencies.Link(start + noun, relation, predicate, start + verb))
            start += sum(record["lengths"])
        return Labelled(
            [record["text"] for record in records],
            np.cumsum([length for record in records for length in record["lengths"]]) - 1,
            np.array([tag for record in records for tag in record["tags"]], np.uint8),
            links,
        )


def read(file: Path, part: str) -> list[dict[str, Any]]:
    """The paragraphs for "training", "tuning" or the "report"."""
    with file.open(encoding="utf-8") as lines:
        records = map(json.loads, lines)
        parts = {0: "report", 1: "tuning"}
        return [r for r in records if parts.get(r["patent"] % 16, "training") == part]


def _sample() -> Iterator[tuple[int, str]]:
    chance = random.Random(0)

    def some(paragraphs: list[str], count: int) -> list[str]:
        usable = [paragraph for paragraph in paragraphs if 0 < len(paragraph) < 3000]
        return chance.sample(usable, min(count, len(usable)))

    with gzip.open(CORPORA["en"][0], "rt", encoding="utf-8") as lines:
        for number, patent in enumerate(map(json.loads, lines)):
            texts = some(patent["description"].split("\n"), 10)
            texts += some(re.split(r"\n(?=\d+\. )", patent["claims"]), 1)
            texts += [patent["abstract"]] if chance.random() < 0.3 else []
            yield from ((number, text) for text in [*texts, patent["title"]])


def main(file: Path) -> None:
    with file.open("w", encoding="utf-8") as out:
        for patent, text in _sample():
            # spaCy reads capitals badly, and the tagger should learn what it would have said.
            for document in neural.parse([text.lower() if text.isupper() else text], "en"):
                written = document.text.upper() if text.isupper() else document.text
                print(json.dumps(label(patent, written, document)), file=out)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
