"""Placing a compound under the term that its head names: "fuel pump" under "pumps"."""

from collections.abc import Iterable, Sequence

import networkx as nx
import numpy as np

from thesaurus.keys import term_key
from thesaurus.mining.known import Known
from thesaurus.mining.pairs.profile import Profile
from thesaurus.records import Proposal

CONFIDENCE = 0.85
_LEAST_DOCUMENTS = 2
_MOST = 50_000  # compounds, the most widespread first

# A non-metal is no metal.
_NEGATIONS = frozenset(
    {"non", "anti", "pseudo", "quasi", "非", "不", "無", "未", "反", "脱", "擬似"}
)


def head_placements(profile: Profile, known: Known, pairs: Sequence[Proposal]) -> list[Proposal]:
    """Put each recurring compound that has no place under its longest head that has one.

    A head has a place if the thesaurus has it, or if pairs or another head lead there.
    """
    nouns, placed = profile.vocabulary, _placed(known, pairs)
    widespread = np.argsort(-nouns.documents, kind="stable")[:_MOST]
    recurring = widespread[nouns.documents[widespread] >= _LEAST_DOCUMENTS].tolist()
    proposals = []
    for number in sorted(recurring if placed else (), key=lambda n: len(nouns.keys[n])):
        if (key := nouns.keys[number]) in placed:
            continue
        # A hyphen makes one word: "wild-type" is no type.
        words = nouns.labels[number].split() if profile.lang == "en" else profile.words[number]
        head = next((h for h in _heads(words) if h in placed and h in nouns.numbers), None)
        if head is None or known.is_barred(profile.lang, key, head):
            continue
        evidence = {"signals": ["shared head"], "occurrences": int(nouns.occurrences[number])}
        terms = profile.term(number), profile.term(nouns.numbers[head])
        if known.admit(proposal := Proposal(*terms, "broader", CONFIDENCE, evidence=evidence)):
            proposals.append(proposal)
            placed.add(key)
    return proposals


def _placed(known: Known, pairs: Sequence[Proposal]) -> set[str]:
    joined = nx.Graph([(pair.a.key, pair.b.key) for pair in pairs if pair.type != "antonym"])
    groups = nx.connected_components(joined)
    return set(known.concepts).union(
        *(g for g in groups if not known.concepts.keys().isdisjoint(g))
    )


def _heads(words: Sequence[str]) -> Iterable[str]:
    """The longest first. One character, as 部 or 性, ends many compounds but names nothing."""
    for start in range(1, len(words)):
        if words[start - 1].casefold() in _NEGATIONS:
            return
        if len(key := term_key(" ".join(words[start:]))) > 1:
            yield key
