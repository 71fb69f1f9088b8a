"""The Japanese analyser: MeCab's tokens, compounds by rule, and links by a small model."""

from collections.abc import Sequence

import numpy as np

from thesaurus.kernels import Ints
from thesaurus.keys import term_key
from thesaurus.text import Parser
from thesaurus.text.analysis import Analysis, Tag
from thesaurus.text.interning import number_hashes
from thesaurus.text.japanese import links
from thesaurus.text.japanese import words as w
from thesaurus.text.japanese.phrases import find_phrases
from thesaurus.text.japanese.tokens import Tokens, tokenise


def analyse(paragraphs: Sequence[str], parser: Parser = "fast") -> Analysis:
    tokens = tokenise(paragraphs)
    phrases = find_phrases(tokens)
    marked = phrases.marked()
    heads = links.choose_predicates(phrases, marked)
    linked = tokens.kinds[heads] & (w.EDGE | w.NUMERAL) == 0
    marked, heads = marked[linked], heads[linked]
    particles = phrases.followers[marked]
    triple_relations, firsts = number_hashes(tokens.codes[particles])
    predicates, triple_predicates, triple_tokens = _dictionary_forms(tokens, heads)

    real = tokens.ids > 0
    places = np.cumsum(real, dtype=np.int32) - real  # where each token is, once the edges are gone
    closing = np.flatnonzero(tokens.kinds & (w.EDGE | w.STOP))
    return Analysis(
        lang="ja",
        words=[word.written for word in tokens.words[1:]],
        stems=[word.stem for word in tokens.words[1:]],
        tokens=tokens.ids[real] - 1,
        tags=tokens.tags[real].astype(np.uint8),
        sentence_bounds=np.unique(places[closing] + real[closing]),
        paragraph_bounds=places[~real],
        terms=phrases.terms,
        keys=list(map(term_key, phrases.terms)),
        phrase_terms=phrases.ids,
        phrase_starts=places[phrases.starts],
        phrase_ends=places[phrases.ends],
        relations=[tokens.words[word].written for word in tokens.ids[particles[firsts]].tolist()],
        predicates=predicates,
        triple_phrases=marked.astype(np.int32),
        triple_relations=triple_relations,
        triple_predicates=triple_predicates,
        triple_tokens=places[triple_tokens],
    )


def _dictionary_forms(tokens: Tokens, heads: Ints) -> tuple[list[str], Ints, Ints]:
    """The distinct predicates, and the number and the first token of each head's."""
    kinds, tags = tokens.kinds[heads], tokens.tags[heads]
    before = tokens.kinds[heads - 1]
    affixed = (kinds & w.SUFFIX > 0) & (before & w.NOUN > 0) | (before & w.PREFIX > 0)
    verbal = (tags == Tag.VERB) | (kinds & w.VERBAL > 0) & (tokens.kinds[heads + 1] & w.COPULA == 0)
    endings = np.where(kinds & w.PREDICATE, 0, 2 - verbal)
    parts = np.stack((tokens.ids[heads - 1] * affixed, tokens.ids[heads], endings), 1)
    numbers, firsts = number_hashes(
        tokens.codes[heads] * 3 + endings + (tokens.codes[heads - 1] * affixed << 31)
    )
    forms = [
        tokens.words[affix].written + tokens.words[word].lemma + ("", "する", "だ")[ending]
        for affix, word, ending in parts[firsts].tolist()
    ]
    distinct = {form: number for number, form in enumerate(dict.fromkeys(forms))}
    return (
        list(distinct),
        np.array([distinct[form] for form in forms], np.int32)[numbers],
        heads - affixed,
    )
