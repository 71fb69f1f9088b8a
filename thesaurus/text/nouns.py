"""Analysers link every noun. Only those that are terms are stored, mined and counted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from thesaurus.kernels import Bools, Ints
from thesaurus.text.analysis import Analysis
from thesaurus.text.interning import renumber


class Nouns(NamedTuple):
    """An analysis whose phrases include the nouns that are no terms: こと, "embodiment", dates."""

    analysis: Analysis
    is_term: Bools  # for each phrase

    def terms_only(self) -> Analysis:
        every, kept = self
        linked = kept[every.triple_phrases]
        phrase_terms, terms = renumber(every.phrase_terms[kept])
        triple_relations, relations = renumber(every.triple_relations[linked])
        triple_predicates, predicates = renumber(every.triple_predicates[linked])
        return replace(
            every,
            terms=_pick(every.terms, terms),
            keys=_pick(every.keys, terms),
            phrase_terms=phrase_terms,
            phrase_starts=every.phrase_starts[kept],
            phrase_ends=every.phrase_ends[kept],
            relations=_pick(every.relations, relations),
            predicates=_pick(every.predicates, predicates),
            triple_phrases=np.cumsum(kept, dtype=np.int32)[every.triple_phrases[linked]] - 1,
            triple_relations=triple_relations,
            triple_predicates=triple_predicates,
            triple_tokens=every.triple_tokens[linked],
        )


def _pick(strings: Sequence[str], numbers: Ints) -> list[str]:
    return [strings[number] for number in numbers.tolist()]
