"""The English analyser's links against spaCy's, on patents that training has not seen.

python -m benchmarks.links_english LABELS.jsonl [tuning]    (from training.english_labels)

A link is right when the phrase holds spaCy's noun, the predicate starts at the same character,
and the relation is the same. `thesaurus.text.english.dependencies` defines spaCy's links.
"""

import sys
from pathlib import Path

from thesaurus.text import analyse_nouns
from thesaurus.text.analysis import Analysis
from thesaurus.text.english import dependencies
from training.english_labels import Labelled, read


def own_links(analysis: Analysis) -> set[tuple[int, str, int]]:
    relations = [analysis.relations[number] for number in analysis.triple_relations]
    verbs = dependencies.token_places(analysis)[analysis.triple_tokens]
    return set(zip(analysis.triple_phrases.tolist(), relations, verbs.tolist(), strict=True))


def compare(name: str, texts: list[str], links: list[dependencies.Link]) -> None:
    nouns = analyse_nouns(texts, "en")
    for which, analysis in (("all nouns", nouns.analysis), ("terms", nouns.terms_only())):
        found = own_links(analysis)
        phrases = dependencies.phrases_at(analysis, [link.noun for link in links]).tolist()
        wanted = [(p, link.relation, link.verb) for p, link in zip(phrases, links, strict=True)]
        right = len(found.intersection(wanted))
        total = sum(phrase >= 0 for phrase in phrases) if which == "terms" else len(links)
        print(
            f"{name}, {which}: {total} links, precision {right / len(found):.3f}, "
            f"recall {right / total:.3f}, F {2 * right / (len(found) + total):.3f}"
        )


def main(file: str, part: str = "report") -> None:
    labelled = Labelled.of(read(Path(file), part))
    compare("as written", labelled.texts, labelled.links)
    compare("lower case", [t.lower() if t.isascii() else t for t in labelled.texts], labelled.links)


if __name__ == "__main__":
    main(*sys.argv[1:])
