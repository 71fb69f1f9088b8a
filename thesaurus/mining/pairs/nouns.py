"""The nouns of a corpus with their predicates, and the paper's reciprocal nearest neighbours."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from thesaurus.corpus.batches import Batch
from thesaurus.corpus.vocabulary import Batches, Vocabulary, build_vocabulary
from thesaurus.kernels import Ints
from thesaurus.mining import lin
from thesaurus.mining.pairs.contexts import Contexts, Named, Space
from thesaurus.records import Proposal, Term


@dataclass(frozen=True)
class Nouns:
    lang: str
    vocabulary: Vocabulary
    predicates: Space

    def term(self, number: int) -> Term:
        return Term(self.lang, self.vocabulary.keys[number], self.vocabulary.labels[number])

    def contexts(self, a: int, b: int) -> list[str]:
        """The best shared contexts, as a person would write them."""
        gap = "" if self.lang == "ja" else ": "
        return [gap.join(context) for context in self.predicates.shared(a, b)]


def triple_columns(batch: Batch, kept: Ints) -> tuple[Named, Named]:
    """The relations and predicates of some of a batch's triples."""
    analysis = batch.analysis
    return (
        Named(analysis.triple_relations[kept], analysis.relations),
        Named(analysis.triple_predicates[kept], analysis.predicates),
    )


def paper_floor(documents: int) -> int:
    """The paper names none, but without one most pairs rest on a single shared context."""
    return max(min(5, documents // 50), documents // 10_000)


def paper_nouns(lang: str, batches: Batches, floor: int, particles: Collection[str]) -> Nouns:
    """Raw counts, for nouns in `floor` documents with twice as many contexts.

    The particle sets are Japanese: English counts every relation.
    """
    vocabulary = build_vocabulary(batches, floor)
    contexts = Contexts(len(vocabulary))
    for batch in batches():
        analysis = batch.analysis
        wanted = np.array([lang != "ja" or name in particles for name in analysis.relations], bool)
        kept = np.flatnonzero(wanted[analysis.triple_relations])
        terms = vocabulary.of_phrases(batch)[analysis.triple_phrases[kept]]
        contexts.add(terms, *triple_columns(batch, kept))
    return Nouns(lang, vocabulary, contexts.space(least=2 * floor))


def reciprocal_pairs(nouns: Nouns) -> list[Proposal]:
    """The paper's result. It has no confidence, so each pair's score is its similarity."""
    weights = nouns.predicates.weights
    rows = np.flatnonzero(np.diff(weights.indptr))
    neighbours, scores = lin.nearest(weights[rows], top=1)
    first, second = lin.reciprocal(neighbours)
    found = zip(rows[first].tolist(), rows[second].tolist(), scores[first, 0].tolist(), strict=True)
    return [
        Proposal(
            nouns.term(a),
            nouns.term(b),
            "similar",
            score=min(similarity, 1.0),
            similarity=similarity,
            evidence={"contexts": nouns.contexts(a, b), "signals": ["reciprocal nearest nouns"]},
        )
        for a, b, similarity in found
    ]
