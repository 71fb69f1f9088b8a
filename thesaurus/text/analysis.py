"""What an analyser hands on: a run of paragraphs in one language, as integer arrays."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thesaurus.kernels import Ints


class Tag(IntEnum):
    """The coarse word classes that both languages share."""

    NOUN = 0  # anything that can be part of a compound, its prefixes and suffixes included
    VERB = 1  # in Japanese also a verbal noun in front of する
    ADJECTIVE = 2
    ADVERB = 3
    NUMBER = 4
    SIGN = 5  # a reference sign or a paragraph number
    BOILERPLATE = 6  # 前記, 該, "said", "first", "plurality", 【課題】
    PARTICLE = 7  # or preposition
    CONJUNCTION = 8
    FUNCTION = 9  # determiner, pronoun, auxiliary
    PUNCTUATION = 10


@dataclass(frozen=True)
class Analysis:
    """Tokens, noun phrases and triples.

    Each list of strings is a vocabulary local to this analysis, which an array indexes. A
    `*_bounds` array has one more entry than there are things: thing i is the tokens from
    bounds[i] up to bounds[i + 1]. What is found in a paragraph depends on that paragraph alone.
    """

    lang: str

    words: list[str]  # cleaned, in the case written
    stems: list[str]  # for each word, the form that search matches; "" for a stop word
    tokens: Ints  # int32, into `words`: every token, stop words and punctuation too
    tags: Ints  # uint8, a Tag for each token
    sentence_bounds: Ints  # int32; no sentence is empty or crosses a paragraph
    paragraph_bounds: Ints  # int32; one for each paragraph given, even if it has no token

    terms: list[str]  # the distinct noun phrases as written, without signs or boilerplate
    keys: list[str]  # for each term, its `term_key`
    phrase_terms: Ints  # int32, into `terms`, for each noun phrase in the order of the text
    phrase_starts: Ints  # int32, its first token; phrases never overlap
    phrase_ends: Ints  # int32, one past its last token

    relations: list[str]  # particles; or "subject", "object" and prepositions
    predicates: list[str]  # dictionary forms
    triple_phrases: Ints  # int32, into the phrase arrays, in ascending order
    triple_relations: Ints  # int32, into `relations`
    triple_predicates: Ints  # int32, into `predicates`
    triple_tokens: Ints  # int32, the token where the predicate starts
