"""The English analyser: tokens, tags, noun phrases and their links to verbs."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from thesaurus.kernels import Ints
from thesaurus.keys import term_key
from thesaurus.text import Parser
from thesaurus.text.analysis import Analysis, Tag
from thesaurus.text.english import lexicon, tagger
from thesaurus.text.english.candidates import landmarks
from thesaurus.text.english.dependencies import relink
from thesaurus.text.english.links import link
from thesaurus.text.english.phrases import find_phrases
from thesaurus.text.english.tokens import Tokens, tokenise
from thesaurus.text.english.verbs import lemma
from thesaurus.text.interning import distinct_strings, hash_spans, number_hashes, renumber
from thesaurus.text.nouns import Nouns

MODEL = Path(__file__).with_name("model.npz")
_WRAPPED = re.compile(r"-\n\s*")

_COARSE = np.full(tagger.EDGE + 1, Tag.FUNCTION, np.uint8)
_COARSE[: tagger.NUMERAL + 1] = Tag.NOUN, Tag.ADJECTIVE, Tag.ADJECTIVE, Tag.ADVERB, Tag.NUMBER
_COARSE[[tagger.PREPOSITION, tagger.CONJUNCTION]] = Tag.PARTICLE, Tag.CONJUNCTION
_COARSE[tagger.FINITE :] = Tag.VERB
_COARSE[tagger.PUNCTUATION] = Tag.PUNCTUATION


def analyse(paragraphs: Sequence[str], parser: Parser = "fast") -> Nouns:
    tagger_model, link_weights = _model()
    tokens = tokenise(paragraphs)
    text = tagger.tag(tokens, tagger_model)
    starts, ends, is_term = find_phrases(text)
    verbs, relations = link(text, landmarks(text.tags, text.kinds, starts, ends), link_weights)
    linked = np.flatnonzero(verbs >= 0).astype(np.int32)
    verbs = text.tokens[verbs[linked]]
    phrase_starts, phrase_ends = text.tokens[starts], text.tokens[ends - 1] + 1

    terms, keys, phrase_terms = _terms(tokens, phrase_starts, phrase_ends)
    names = [*tokens.words, "object", "subject"]  # OBJECT and SUBJECT count from the end
    relation_names, triple_relations = _forms(relations[linked], names, str.lower)
    predicates, triple_predicates = _forms(tokens.numbers[verbs], names, lemma)
    analysis = Analysis(
        lang="en",
        words=tokens.words,
        stems=tokens.stems,
        tokens=tokens.numbers,
        tags=_coarse_tags(text, ends[is_term]),
        sentence_bounds=tokens.sentence_bounds,
        paragraph_bounds=tokens.paragraph_bounds,
        terms=terms,
        keys=keys,
        phrase_terms=phrase_terms,
        phrase_starts=phrase_starts,
        phrase_ends=phrase_ends,
        relations=relation_names,
        predicates=predicates,
        triple_phrases=linked,
        triple_relations=triple_relations,
        triple_predicates=triple_predicates,
        triple_tokens=verbs,
    )
    return Nouns(relink(analysis, paragraphs) if parser == "neural" else analysis, is_term)


@cache
def _model() -> tuple[tagger.Tagger, Ints]:
    with np.load(MODEL) as model:
        return tagger.Tagger(*(model[name] for name in tagger.Tagger._fields)), model["links"]


def _terms(tokens: Tokens, starts: Ints, ends: Ints) -> tuple[list[str], list[str], Ints]:
    """The distinct phrases with wrapped lines joined, their keys, and each phrase's number."""
    words = tokens.numbers.view()
    words.flags.writeable = False  # as code points are, so that one compiled kernel serves both
    hashes = hash_spans(words, starts.astype(np.int64), ends.astype(np.int64))
    numbers, firsts = number_hashes(hashes)
    spans = tokens.starts[starts[firsts]].tolist(), tokens.ends[ends[firsts] - 1].tolist()
    # All the terms are worked on as one string. None holds a bar, and a key ignores spaces.
    written = " | ".join([tokens.text[start:end] for start, end in zip(*spans, strict=True)])
    pieces = _WRAPPED.sub("-", written).split()
    terms = " ".join(pieces).split(" | ")
    keys = "".join(map(term_key, pieces)).split("|")
    return terms[: len(firsts)], keys[: len(firsts)], numbers


def _forms(numbers: Ints, words: list[str], form: Callable[[str], str]) -> tuple[list[str], Ints]:
    """The distinct forms of some words, and the number of each word's form."""
    places, distinct = renumber(numbers)
    forms, merged = distinct_strings(form(words[number]) for number in distinct.tolist())
    return forms, merged[places]


def _coarse_tags(text: tagger.Sentences, phrase_ends: Ints) -> Ints:
    tags = _COARSE.take(text.tags)
    tags[(text.kinds & lexicon.FILLER > 0) & (text.tags <= tagger.MODIFIER)] = Tag.BOILERPLATE
    following = text.kinds[phrase_ends]
    signs = (following & (lexicon.NUMBER | lexicon.LABEL) > 0) & (following & lexicon.STOP == 0)
    tags[phrase_ends[signs & (text.tags[phrase_ends] <= tagger.NUMERAL)]] = Tag.SIGN
    return tags[text.tokens >= 0]
