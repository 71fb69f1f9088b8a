"""The English analyser's links against spaCy's, on patents that training has not seen.

python -m benchmarks.links_english LABELS.jsonl [tuning]    (from training.english_labels)

A link is right when the phrase holds spaCy's noun, the predicate starts at the same character,
and the relation is the same. `thesaurus.text.english.dependencies` defines spaCy's links.
"""

import gzip
import json
import sys
import time
from pathlib import Path

from benchmarks.data import CORPORA
from thesaurus.text import analyse
from thesaurus.text.analysis import Analysis
from thesaurus.text.english import dependencies
from training.english_labels import Labelled, read


def own_links(analysis: Analysis) -> set[tuple[int, str, int]]:
    relations = [analysis.relations[number] for number in analysis.triple_relations]
    verbs = dependencies.token_places(analysis)[analysis.triple_tokens]
    return set(zip(analysis.triple_phrases.tolist(), relations, verbs.tolist(), strict=True))


def compare(name: str, texts: list[str], links: list[dependencies.Link]) -> None:
    analysis = analyse(texts, "en")
    found = own_links(analysis)
    phrases = dependencies.phrases_at(analysis, [link.noun for link in links]).tolist()
    wanted = [(p, link.relation, link.verb) for p, link in zip(phrases, links, strict=True)]
    right = len(found.intersection(wanted))
    on_terms = sum(phrase >= 0 for phrase in phrases)
    for nouns, total in (("all nouns", len(links)), ("nouns in terms", on_terms)):
        print(
            f"{name}, {nouns}: {total} links, precision {right / len(found):.3f}, "
            f"recall {right / total:.3f}, F {2 * right / (len(found) + total):.3f}"
        )


def rate() -> None:
    """Batches of 4 MB, none seen before, after one to warm up."""
    with gzip.open(CORPORA["en"][0], "rt", encoding="utf-8") as file:
        batches = [
            [
                p
                for line in file.readlines(4_000_000)
                for p in json.loads(line)["description"].split("\n")
            ]
            for _ in range(6)
        ]
    analyse(batches.pop(), "en")
    start = time.process_time()
    for batch in batches:
        analyse(batch, "en")
    seconds = time.process_time() - start
    size = sum(len(paragraph.encode()) for batch in batches for paragraph in batch)
    print(f"{size / seconds / 1e6:.1f} MB a CPU second")


def main(file: str, part: str = "report") -> None:
    labelled = Labelled.of(read(Path(file), part))
    compare("as written", labelled.texts, labelled.links)
    compare("lower case", [t.lower() if t.isascii() else t for t in labelled.texts], labelled.links)
    rate()


if __name__ == "__main__":
    main(*sys.argv[1:])
