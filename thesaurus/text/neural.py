"""Links taken from a neural parser: spaCy for English, GiNZA for Japanese.

The training labels and the benchmarks use this definition of a link too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from thesaurus.errors import ThesaurusError
from thesaurus.kernels import Ints
from thesaurus.text.analysis import Analysis
from thesaurus.text.cleaning import clean

_MODELS = {
    "en": ("en_core_web_sm", "pip install spacy && python -m spacy download en_core_web_sm"),
    "ja": ("ja_ginza", "pip install ginza ja-ginza"),
}
_LONGEST = 10_000  # characters parsed at once; GiNZA refuses more than 49,149 bytes
_ARGUMENTS = {"nsubj": "subject", "nsubjpass": "subject", "dobj": "object"}
_QUANTIFIERS = {"plurality", "one", "more", "each", "any", "some", "all", "both", "variety"}


class Link(NamedTuple):
    """Places count the characters before them that are not white space, as tokens do."""

    noun: int  # the place of the noun's last character
    relation: str
    predicate: str
    verb: int  # the place of the predicate's first character


def relink(analysis: Analysis, paragraphs: Sequence[str]) -> Analysis:
    """The analysis of these paragraphs with the neural parser's links in place of its own."""
    links = list(links_in(parse(paragraphs, analysis.lang), analysis.lang))
    places = token_places(analysis)
    phrases = phrases_at(analysis, [link.noun for link in links])
    by_phrase = {phrase: link for phrase, link in zip(phrases, links, strict=True) if phrase >= 0}
    kept = [by_phrase[phrase] for phrase in sorted(by_phrase)]
    relations, triple_relations = np.unique([link.relation for link in kept], return_inverse=True)
    predicates, numbers = np.unique([link.predicate for link in kept], return_inverse=True)
    verbs = np.searchsorted(places, [link.verb for link in kept], "right") - 1
    return replace(
        analysis,
        relations=relations.tolist(),
        predicates=predicates.tolist(),
        triple_phrases=np.array(sorted(by_phrase), np.int32),
        triple_relations=triple_relations.astype(np.int32),
        triple_predicates=numbers.astype(np.int32),
        triple_tokens=verbs.astype(np.int32),
    )


def parse(paragraphs: Sequence[str], lang: str) -> Iterator[Any]:
    """spaCy documents that together hold the cleaned text."""
    space = " " if lang == "en" else ""
    texts = (space.join(clean(paragraph).split()) for paragraph in paragraphs)
    pieces = (text[i : i + _LONGEST] for text in texts for i in range(0, len(text), _LONGEST))
    encodable = (piece.encode(errors="replace").decode() for piece in pieces)
    return iter(_model(lang).pipe(encodable, batch_size=32))


@cache
def _model(lang: str) -> Any:
    name, command = _MODELS[lang]
    try:
        import spacy

        return spacy.load(name, exclude=["ner", "compound_splitter"])
    except (ImportError, OSError) as error:
        raise ThesaurusError(f"The neural parser needs {name}. Install it: {command}") from error


def links_in(documents: Iterator[Any], lang: str) -> Iterator[Link]:
    """The links in a run of parsed documents."""
    link_of = _english_link if lang == "en" else _japanese_link
    start = 0
    for document in documents:
        places = list(accumulate((len("".join(t.text.split())) for t in document), initial=start))
        start = places[-1]
        for noun in document:
            if noun.pos_ in ("NOUN", "PROPN") and (found := link_of(noun)):
                relation, verb = found
                yield Link(places[noun.i + 1] - 1, relation, verb.lemma_.lower(), places[verb.i])


def _english_link(noun: Any) -> tuple[str, Any] | None:
    """A verb's subject (passive too), its object, or the object of its preposition.

    Conjuncts share their link, and in "a plurality of pins" the link passes to the pins.
    """
    while True:
        if noun.dep_ == "conj":
            noun = noun.head
        elif noun.head.lower_ == "of" and noun.head.head.lower_ in _QUANTIFIERS:
            noun = noun.head.head
        else:
            break
    head = noun.head
    if noun.dep_ in _ARGUMENTS and head.pos_ == "VERB":
        return _ARGUMENTS[noun.dep_], head
    if noun.dep_ == "pobj" and head.pos_ == "ADP" and head.head.pos_ == "VERB":
        return head.lower_, head.head
    return None


def _japanese_link(noun: Any) -> tuple[str, Any] | None:
    """A noun, the particles after it, and the verb or adjective that it depends on."""
    if noun.dep_ not in ("nsubj", "obj", "iobj", "obl") or noun.head.pos_ not in ("VERB", "ADJ"):
        return None
    cases = [child for child in noun.rights if child.dep_ == "case"]
    particle = "".join(token.text for case in cases for token in case.subtree)
    return (particle, noun.head) if particle else None


def token_places(analysis: Analysis) -> Ints:
    """The place where each token starts, and where the last one ends."""
    lengths = np.array([len(word) for word in analysis.words], np.int64)
    return np.concatenate([[0], np.cumsum(lengths[analysis.tokens])])


def phrases_at(analysis: Analysis, places: Sequence[int]) -> Ints:
    """The noun phrase at each place, or -1."""
    tokens = np.searchsorted(token_places(analysis), places, "right") - 1
    phrases = np.searchsorted(analysis.phrase_starts, tokens, "right") - 1
    return np.where(tokens < np.append(analysis.phrase_ends, 0)[phrases], phrases, -1)
