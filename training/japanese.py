"""Train the model that links Japanese nouns to their predicates.

    python -m training.japanese patent-trees.json

It learns from the Wikipedia Annotated Corpus (Kyoto University, CC BY-SA 4.0) and from GiNZA's
parses of patent sentences, which are kept in the file named. GiNZA is needed to make that file.
"""

import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.data import DATA
from thesaurus.kernels import Bools, Floats, Ints
from thesaurus.text.analysis import Tag
from thesaurus.text.cleaning import offsets
from thesaurus.text.japanese import links
from thesaurus.text.japanese.phrases import find_phrases
from thesaurus.text.japanese.tokens import Tokens, tokenise
from training.japanese_treebanks import Tree, patent_trees, read_knp
from training.ranking import fit_ranker

EPOCHS, RATE = 4, 0.08
STEP = 1 / 40  # of the stored weights, which are bytes


def examples(trees: Sequence[Tree]) -> tuple[Ints, Ints, Bools]:
    """Each candidate's slots, the bounds of each choice, and which candidates are right."""
    phrases = find_phrases(tokenise([tree.text for tree in trees]))
    marked = phrases.marked()
    facts, heads, bounds = links.candidates(phrases, marked)
    chunks, parents = _chunks(phrases.tokens, trees)
    sizes = np.diff(bounds)
    wanted = parents[phrases.followers[marked]]
    right = (chunks[heads] == np.repeat(wanted, sizes)) & (heads > 0)
    # "None" is right only where the parent holds no predicate, not where it is out of reach.
    right[bounds[:-1]] = ~np.isin(
        wanted, chunks[phrases.predicates | (phrases.tokens.tags == Tag.VERB)]
    )
    usable = np.add.reduceat(right, bounds[:-1]) > 0
    rows = np.repeat(usable, sizes)
    slots = links.feature_slots(facts[rows])
    return slots, np.append(0, sizes[usable].cumsum()), right[rows]


def _chunks(tokens: Tokens, trees: Sequence[Tree]) -> tuple[Ints, Ints]:
    """For each token, a number for its bunsetsu, and that of the parent or -1 for a conjunct."""
    chunks, parents = np.full((2, len(tokens.ids)), -2)
    edges = pairwise(np.flatnonzero(tokens.ids == 0).tolist())
    for number, (tree, (before, end)) in enumerate(zip(trees, edges, strict=True)):
        words = [tokens.words[word].written for word in tokens.ids[before + 1 : end]]
        own = [number * 10_000 + span.start for span in tree.chunks()]
        parent_of = {
            chunk: -1 if node.relation in ("conj", "nmod") else own[node.head]
            for chunk, node in zip(own, tree.nodes, strict=True)
            if own[node.head] != chunk
        }
        # A token belongs where it ends: the corpus cuts によって after the に.
        starts = [node.start for node in tree.nodes]
        found = np.take(own, np.searchsorted(starts, offsets(tree.text, words)[1]) - 1)
        chunks[before + 1 : end] = found
        parents[before + 1 : end] = [parent_of.get(chunk, -1) for chunk in found.tolist()]
    return chunks, parents


def train(trees: Sequence[Tree]) -> Floats:
    return fit_ranker(*examples(trees), 1 << links.SLOT_BITS, EPOCHS, RATE)


def accuracy(weights: Floats, trees: Sequence[Tree]) -> float:
    slots, bounds, right = examples(trees)
    scores = weights[slots].sum(axis=1)
    return float(np.mean([right[a + scores[a:b].argmax()] for a, b in pairwise(bounds)]))


def main(cache: Path) -> None:
    patents = patent_trees(cache)
    weights = train([*read_knp(DATA / "gold/ja-wikipedia-train.knp.gz"), *patents[1000:]])
    weights = np.clip(np.rint(weights / STEP), -127, 127)
    np.savez_compressed(links.WEIGHTS, weights=weights.astype(np.int8))
    development = list(read_knp(DATA / "gold/ja-wikipedia-dev.knp.gz"))
    print(f"right on Wikipedia's development set: {accuracy(weights, development):.3f}")
    print(f"as GiNZA on held-out patent sentences: {accuracy(weights, patents[:1000]):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
