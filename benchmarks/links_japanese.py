"""Links from nouns to predicates, against UD Japanese GSD, which nothing is trained or tuned on.

    python -m benchmarks.links_japanese

A gold link is a noun that a particle of set A marks as the subject, object or oblique of a
predicate. A link is found when both of its offsets fall in the gold words' bunsetsu.
"""

from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec

import numpy as np

from benchmarks.data import DATA
from thesaurus.text import PARTICLE_SETS, Parser, analyse_nouns
from thesaurus.text.analysis import Tag
from thesaurus.text.cleaning import offsets
from training.japanese_treebanks import Tree, parse_with_ginza, read_conllu

Link = tuple[int, int]  # the offsets of the noun and of the predicate


def links_in_tree(tree: Tree) -> Iterator[Link]:
    particles: dict[int, str] = {}
    for node in tree.nodes:
        if node.relation == "case" and node.text not in ("など", "のみ", "だけ"):
            particles.setdefault(node.head, node.text)
        elif node.relation == "fixed" and tree.nodes[node.head].relation == "case":
            noun = tree.nodes[node.head].head
            particles[noun] = particles.get(noun, "") + node.text
    for index, particle in particles.items():
        word = tree.nodes[index]
        argument = word.relation.partition(":")[0] in ("nsubj", "obj", "iobj", "obl")
        if argument and word.pos in ("NOUN", "PROPN") and particle in PARTICLE_SETS["A"]:
            yield word.start, tree.nodes[word.head].start


def our_links(text: str, parser: Parser = "fast") -> Iterator[Link]:
    found = analyse_nouns([text], "ja", parser).analysis
    starts, _ = offsets(text, [found.words[word] for word in found.tokens])
    for phrase, relation, head in zip(
        found.triple_phrases, found.triple_relations, found.triple_tokens, strict=True
    ):
        if found.relations[relation] in PARTICLE_SETS["A"]:
            yield starts[found.phrase_ends[phrase] - 1], starts[head]


def next_predicate(text: str) -> Iterator[Link]:
    """The baseline: a noun in front of a particle goes to the next verb or adjective."""
    found = analyse_nouns([text], "ja").analysis
    words = [found.words[word] for word in found.tokens]
    starts, _ = offsets(text, words)
    predicates = np.flatnonzero(np.isin(found.tags, (Tag.VERB, Tag.ADJECTIVE)))
    for end in found.phrase_ends[found.phrase_ends < len(words)]:
        if words[end] in PARTICLE_SETS["A"]:
            yield from (
                (starts[end - 1], starts[head]) for head in predicates[predicates > end][:1]
            )


def score(trees: Sequence[Tree], answers: Iterable[Iterable[Link]]) -> tuple[float, float, float]:
    """Precision, recall and F."""
    gold, given = set(), set()
    for number, (tree, answer) in enumerate(zip(trees, answers, strict=True)):
        chunk = {offset: span.start for span in tree.chunks() for offset in span}
        gold |= {(number, chunk[noun], chunk[head]) for noun, head in links_in_tree(tree)}
        given |= {(number, chunk[noun], chunk[head]) for noun, head in answer}
    right = len(gold & given)
    return right / len(given), right / len(gold), 2 * right / (len(gold) + len(given))


def main() -> None:
    trees = list(read_conllu(DATA / "gold/ja-gsd-dev.conllu.gz"))
    texts = [tree.text for tree in trees]
    systems: dict[str, Iterable[Iterable[Link]]] = {
        "next predicate": map(next_predicate, texts),
        "fast parser": map(our_links, texts),
    }
    if find_spec("ja_ginza"):
        systems["neural parser"] = (our_links(text, "neural") for text in texts)
        systems["GiNZA alone"] = map(links_in_tree, parse_with_ginza(texts))
    print(
        f"{sum(len(list(links_in_tree(tree))) for tree in trees)} links in {len(trees)} sentences"
    )
    for name, answers in systems.items():
        print(
            "{:16} precision {:.3f}  recall {:.3f}  F {:.3f}".format(name, *score(trees, answers))
        )


if __name__ == "__main__":
    main()
