"""The Japanese analyser: MeCab's tokens, compounds by rule, and links by a small model."""

from collections.abc import Sequence

import numpy as np

from thesaurus.kernels import Ints
from thesaurus.keys import term_key
from thesaurus.text import Parser
from thesaurus.text.analysis import Analysis, Tag
from thesaurus.text.interning import distinct_strings, number_hashes
from thesaurus.text.japanese import ginza, links
from thesaurus.text.japanese import words as w
from thesaurus.text.japanese.formulae import with_whole_formulae
from thesaurus.text.japanese.phrases import find_phrases
from thesaurus.text.japanese.tokens import Tokens, tokenise
from thesaurus.text.nouns import Nouns

_QUANTITY = "数値だ"  # the one predicate for 5である, 20%だ and their like


def analyse(paragraphs: Sequence[str], parser: Parser = "fast") -> Nouns:
    tokens = tokenise(paragraphs)
    phrases = find_phrases(tokens)
    marked = phrases.marked()
    choose = links.choose_predicates if parser == "fast" else ginza.choose_predicates
    heads = choose(phrases, marked)
    linked = heads > 0
    marked, heads = marked[linked], heads[linked]
    particles = phrases.followers[marked]
    triple_relations, firsts = number_hashes(tokens.codes[particles])
    predicates, triple_predicates, triple_tokens = _dictionary_forms(tokens, heads)

    words, stems, ids = with_whole_formulae(phrases)
    real = ids > 0
    places = np.cumsum(real, dtype=np.int32) - real  # where each token is, once the others are gone
    closing = np.flatnonzero(tokens.kinds & (w.EDGE | w.STOP))
    analysis = Analysis(
        lang="ja",
        words=words[1:],
        stems=stems[1:],
        tokens=ids[real] - 1,
        tags=tokens.tags[real].astype(np.uint8),
        sentence_bounds=np.unique(places[closing] + real[closing]),
        paragraph_bounds=places[tokens.ids == 0],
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
        triple_tokens=places[triple_tokens] - ~real[triple_tokens],
    )
    return Nouns(analysis, phrases.is_term)


def _dictionary_forms(tokens: Tokens, heads: Ints) -> tuple[list[str], Ints, Ints]:
    """The distinct predicates, and the number and the first token of each head's."""
    before, kinds, after = (tokens.kinds[heads + step] for step in (-1, 0, 1))
    tags = tokens.tags[heads]
    inflects = (kinds & w.PREDICATE > 0) & (tags != Tag.NOUN)
    # 小型化する, 係止する and 再利用する take in the word before their last.
    bound = (kinds & w.BOUND > 0) | inflects | (before & w.PREFIX > 0)
    starts = heads - (bound & (before & w.NOUN > 0) & (tokens.tags[heads - 1] == tags))
    verbal = (tags == Tag.VERB) | (kinds & w.VERBAL > 0) & (after & w.COPULA == 0)
    endings = np.where(inflects, 0, 2 - verbal)
    affixes, stems = tokens.ids[starts] * (starts < heads), tokens.ids[heads].astype(np.int64)
    stems[(tags == Tag.NUMBER) | (kinds & w.NUMERAL > 0)] = 0
    numbers, firsts = number_hashes((affixes * 3 + endings) * (len(tokens.words) | 1) + stems)
    words, parts = tokens.words, np.stack((affixes, stems, endings), 1)[firsts].tolist()
    forms = [
        words[affix].written + words[stem].lemma + ("", "する", "だ")[ending] if stem else _QUANTITY
        for affix, stem, ending in parts
    ]
    predicates, merged = distinct_strings(forms)
    return predicates, merged[numbers], starts
