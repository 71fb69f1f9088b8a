"""The English analyser: tokens, tags, noun phrases and their links to verbs."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from thesaurus.kernels import Ints
from thesaurus.keys import term_key
from thesaurus.text import Parser
from thesaurus.text.analysis import Analysis, Tag
from thesaurus.text.english import lexicon, links, tagger
from thesaurus.text.english.phrases import find_phrases
from thesaurus.text.english.tokens import Tokens, tokenise
from thesaurus.text.english.verbs import lemma
from thesaurus.text.interning import hash_spans, number_hashes
from thesaurus.text.neural import relink

MODEL = Path(__file__).with_name("model.npz")

_COARSE = np.full(tagger.PUNCTUATION + 1, Tag.FUNCTION, np.uint8)
_COARSE[: tagger.NUMERAL + 1] = Tag.NOUN, Tag.ADJECTIVE, Tag.ADJECTIVE, Tag.ADVERB, Tag.NUMBER
_COARSE[[tagger.PREPOSITION, tagger.CONJUNCTION]] = Tag.PARTICLE, Tag.CONJUNCTION
_COARSE[tagger.FINITE :] = Tag.VERB
_COARSE[tagger.PUNCTUATION] = Tag.PUNCTUATION


def analyse(paragraphs: Sequence[str], parser: Parser = "fast") -> Analysis:
    tagger_weights, link_weights = _model()
    tokens = tokenise(paragraphs)
    text = chunk(tokens, tagger_weights)
    verbs, relations = links.link(text, link_weights)
    linked = np.flatnonzero(verbs >= 0).astype(np.int32)
    verbs, relations = verbs[linked], relations[linked]

    terms, phrase_terms = _terms(tokens, text.starts, text.ends)
    names = [*tokens.words, "object", "subject"]  # OBJECT and SUBJECT count from the end
    relation_words = np.where(relations < 0, relations, tokens.numbers.take(relations, mode="clip"))
    relation_names, triple_relations = _forms(relation_words, names, str.lower)
    predicates, triple_predicates = _forms(tokens.numbers[verbs], names, lemma)
    analysis = Analysis(
        lang="en",
        words=tokens.words,
        stems=tokens.stems,
        tokens=tokens.numbers,
        tags=_coarse_tags(text),
        sentence_bounds=tokens.sentence_bounds,
        paragraph_bounds=tokens.paragraph_bounds,
        terms=terms,
        keys=list(map(term_key, terms)),
        phrase_terms=phrase_terms,
        phrase_starts=text.starts,
        phrase_ends=text.ends,
        relations=relation_names,
        predicates=predicates,
        triple_phrases=linked,
        triple_relations=triple_relations,
        triple_predicates=triple_predicates,
        triple_tokens=verbs,
    )
    return relink(analysis, paragraphs) if parser == "neural" else analysis


@cache
def _model() -> tuple[Ints, Ints]:
    with np.load(MODEL) as model:
        return model["tagger"], model["links"]


def chunk(tokens: Tokens, weights: Ints) -> links.Text:
    """Tag the tokens and find their noun phrases."""
    bounds = tokens.sentence_bounds
    tags = tagger.tag(tokens.traits, tokens.numbers, tokens.kinds, bounds, weights)
    starts, ends = find_phrases(tags, tokens.kinds, tokens.joints, bounds)
    following = np.searchsorted(bounds, starts, "right")
    sentences = bounds[following - 1], bounds[following]
    return links.Text(tokens.traits, tokens.numbers, tokens.kinds, tags, starts, ends, *sentences)


def _terms(tokens: Tokens, starts: Ints, ends: Ints) -> tuple[list[str], Ints]:
    """The distinct phrases, with wrapped lines joined, and the number of each phrase."""
    words = tokens.numbers.view()
    words.flags.writeable = False
    hashes = hash_spans(words, starts.astype(np.int64), ends.astype(np.int64))
    numbers, firsts = number_hashes(hashes)
    spans = tokens.starts[starts[firsts]].tolist(), tokens.ends[ends[firsts] - 1].tolist()
    written = "\0".join([tokens.text[start:end] for start, end in zip(*spans, strict=True)])
    terms = " ".join(written.split()).replace("- ", "-").split("\0")
    return terms[: len(firsts)], numbers


def _forms(numbers: Ints, words: list[str], form: Callable[[str], str]) -> tuple[list[str], Ints]:
    """The distinct forms of some words, and the number of each word's form."""
    places, firsts = number_hashes(numbers.astype(np.int64) * 0x9E3779B1)
    forms: dict[str, int] = {}
    merged = [forms.setdefault(form(words[n]), len(forms)) for n in numbers[firsts].tolist()]
    return list(forms), np.array(merged, np.int32)[places]


def _coarse_tags(text: links.Text) -> Ints:
    tags = _COARSE[text.tags]
    tags[(text.kinds & lexicon.FILLER != 0) & (text.tags <= tagger.MODIFIER)] = Tag.BOILERPLATE
    following = text.ends[text.ends < text.ceilings]
    tags[following[text.kinds[following] & (lexicon.NUMBER | lexicon.LABEL) != 0]] = Tag.SIGN
    return tags
