"""The links in spaCy's parse, which the neural parser, training and the benchmark share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from thesaurus.kernels import Ints
from thesaurus.text import neural
from thesaurus.text.analysis import Analysis
from thesaurus.text.english.lexicon import QUANTIFIERS
from thesaurus.text.english.verbs import lemma
from thesaurus.text.interning import distinct_strings

_ARGUMENTS = {"nsubj": "subject", "nsubjpass": "subject", "dobj": "object"}


class Link(NamedTuple):
    """Places count the characters before them that are not white space, as tokens do."""

    noun: int  # the place of the noun's last character
    relation: str
    predicate: str
    verb: int  # the place of the predicate's first character


def relink(analysis: Analysis, paragraphs: Sequence[str]) -> Analysis:
    """The analysis of these paragraphs with the neural parser's links in place of its own."""
    links = list(links_in(neural.parse(paragraphs, "en")))
    places = token_places(analysis)
    phrases = phrases_at(analysis, [link.noun for link in links])
    by_phrase = {phrase: link for phrase, link in zip(phrases, links, strict=True) if phrase >= 0}
    kept = [by_phrase[phrase] for phrase in sorted(by_phrase)]
    relations, triple_relations = distinct_strings(link.relation for link in kept)
    predicates, triple_predicates = distinct_strings(link.predicate for link in kept)
    verbs = np.searchsorted(places, [link.verb for link in kept], "right") - 1
    return replace(
        analysis,
        relations=relations,
        predicates=predicates,
        triple_phrases=np.array(sorted(by_phrase), np.int32),
        triple_relations=triple_relations,
        triple_predicates=triple_predicates,
        triple_tokens=verbs.astype(np.int32),
    )


def links_in(documents: Iterable[Any]) -> Iterator[Link]:
    """The links in a run of parsed documents."""
    start = 0
    for document in documents:
        places = list(accumulate((len("".join(t.text.split())) for t in document), initial=start))
        start = places[-1]
        for noun in document:
            if noun.pos_ in ("NOUN", "PROPN") and (found := _link_of(noun)):
                relation, verb = found
                yield Link(places[noun.i + 1] - 1, relation, lemma(verb.text), places[verb.i])


def _link_of(noun: Any) -> tuple[str, Any] | None:
    """A verb's subject (passive too), its object, or the object of its preposition.

    Conjuncts share their link, and in "a plurality of pins" the link passes to the pins.
    """
    while True:
        if noun.dep_ == "conj":
            noun = noun.head
        elif (
            noun.dep_ == "pobj"
            and noun.head.lower_ == "of"
            and noun.head.head.lower_ in QUANTIFIERS.split()
        ):
            noun = noun.head.head
        else:
            break
    head = noun.head
    if noun.dep_ in _ARGUMENTS and head.pos_ == "VERB":
        return _ARGUMENTS[noun.dep_], head
    if noun.dep_ == "pobj" and head.pos_ == "ADP" and head.head.pos_ == "VERB":
        return head.lower_, head.head
    return None


def token_places(analysis: Analysis) -> Ints:
    """The place where each token starts, and where the last one ends."""
    lengths = np.array([len(word) for word in analysis.words], np.int64)
    return np.concatenate([[0], np.cumsum(lengths[analysis.tokens])])


def phrases_at(analysis: Analysis, places: Sequence[int]) -> Ints:
    """The noun phrase at each place, or -1."""
    tokens = np.searchsorted(token_places(analysis), places, "right") - 1
    phrases = np.searchsorted(analysis.phrase_starts, tokens, "right") - 1
    return np.where(tokens < np.append(analysis.phrase_ends, 0)[phrases], phrases, -1)
