"""Choosing example sentences for pairs: one with both terms if there is one, or one for each."""

from collections.abc import Sequence

import numpy as np

from thesaurus.corpus.batches import Batch
from thesaurus.corpus.counting import distinct, find
from thesaurus.corpus.places import Place, place_of
from thesaurus.corpus.vocabulary import Batches, Vocabulary
from thesaurus.kernels import Ints
from thesaurus.records import Proposal
from thesaurus.text.interning import hash_strings

_REACH = 3  # noun phrases
_READABLE = 8, 60  # tokens in a sentence
_FAR = 15  # tokens between the two terms


def add_examples(proposals: Sequence[Proposal], vocabulary: Vocabulary, batches: Batches) -> None:
    numbers = vocabulary.numbers
    a = np.array([numbers[proposal.a.key] for proposal in proposals], np.int64)
    b = np.array([numbers[proposal.b.key] for proposal in proposals], np.int64)
    wanted = distinct(np.concatenate([_key(a, b), _key(a, a), _key(b, b)]))
    paired = np.isin(np.arange(len(vocabulary) + 1), [a, b])
    least = np.full(len(wanted), np.iinfo(np.int64).max)
    places: dict[int, Place] = {}
    for batch in batches() if proposals else ():
        terms = vocabulary.of_phrases(batch)
        phrases = np.flatnonzero(paired[terms])
        keys, costs, tokens = _mentions(batch, phrases, terms[phrases].astype(np.int64))
        slots = find(wanted, keys)
        better = np.flatnonzero((slots >= 0) & (costs < least[slots]))
        np.minimum.at(least, slots[better], costs[better])
        best = better[costs[better] == least[slots[better]]][::-1]  # so that the first one stays
        for key, token in dict(
            zip(keys[best].tolist(), tokens[best].tolist(), strict=True)
        ).items():
            places[key] = place_of(batch, token)
    for proposal, both, *each in zip(proposals, _key(a, b), _key(a, a), _key(b, b), strict=True):
        chosen = [both] if both in places else each
        proposal.evidence["places"] = [tuple(places[key]) for key in chosen]


def _key(a: Ints, b: Ints) -> Ints:
    return np.asarray(np.minimum(a, b) << 32 | np.maximum(a, b))


def _mentions(batch: Batch, phrases: Ints, terms: Ints) -> tuple[Ints, Ints, Ints]:
    """Each term, and each two that are close in a sentence, with a cost that a good one lacks."""
    analysis = batch.analysis
    starts, ends = analysis.phrase_starts[phrases], analysis.phrase_ends[phrases]
    sentences = analysis.sentence_bounds.searchsorted(starts, "right") - 1
    lengths = np.diff(analysis.sentence_bounds)[sentences]
    draws = hash_strings([document.id for document in batch.documents]) & (1 << 48) - 1
    costs = (lengths.clip(*_READABLE) != lengths) << 48 | draws[batch.phrase_documents[phrases]]
    found = [(_key(terms, terms), costs, starts)]
    for step in range(1, _REACH + 1):
        i = np.flatnonzero(
            (sentences[:-step] == sentences[step:]) & (terms[:-step] != terms[step:])
        )
        gaps = np.minimum(starts[i + step] - ends[i], _FAR).astype(np.int64) // 4
        found.append((_key(terms[i], terms[i + step]), costs[i] + (gaps << 49), starts[i]))
    keys, costs, tokens = map(np.concatenate, zip(*found, strict=True))
    return keys, costs, tokens
