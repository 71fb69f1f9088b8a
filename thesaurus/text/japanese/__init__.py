"""The Japanese analyser: MeCab's tokens, compounds by rule, and links by a small model."""

from collections.abc import Iterable, Sequence

import numpy as np

from thesaurus.kernels import Ints
from thesaurus.keys import term_key
from thesaurus.text import Parser
from thesaurus.text.analysis import Analysis, Tag
from thesaurus.text.cleaning import clean
from thesaurus.text.interning import code_points, hash_spans, number_hashes
from thesaurus.text.japanese import lexicon, words
from thesaurus.text.japanese.phrases import find_compounds, tag_in_context
from thesaurus.text.japanese.tokens import Tokens, tokenise


def analyse(paragraphs: Sequence[str], parser: Parser = "fast") -> Analysis:
    tokens = tokenise(paragraphs)
    kinds, ids = tokens.kinds, tokens.ids
    tags = np.array([word.tag for word in tokens.words], np.uint8).take(ids)
    tag_in_context(kinds, tags)
    starts, ends = find_compounds(kinds, tags)
    terms, phrase_terms = _texts(tokens, starts, ends)
    good = np.array([not lexicon.NOT_TERMS.fullmatch(term) for term in terms], bool)
    kept = good[phrase_terms]
    starts, ends, phrase_terms = starts[kept], ends[kept], (np.cumsum(good) - 1)[phrase_terms[kept]]
    terms = [term for term, keep in zip(terms, good.tolist(), strict=True) if keep]

    real = kinds & words.EDGE == 0
    places = (np.cumsum(real) - real).astype(np.int32)
    closing = np.flatnonzero(kinds & (words.EDGE | words.STOP))
    sentence_bounds = np.unique(places[closing] + real[closing])

    after = np.flatnonzero((tags != Tag.SIGN) & (kinds & words.TRAILER == 0))
    particles = after[np.searchsorted(after, ends)]
    heads = np.flatnonzero(
        (tags == Tag.VERB) | (tags == Tag.ADJECTIVE) | (kinds & (words.EDGE | words.STOP) > 0)
    )
    heads = heads[np.searchsorted(heads, particles)]
    linked = np.flatnonzero((kinds[particles] & words.CASE > 0) & (tags[heads] != Tag.PUNCTUATION))
    relations, triple_relations = _vocabulary(w.lemma for w in tokens.words)
    predicates, triple_predicates = _vocabulary(
        w.lemma + "する" * bool(w.kind & words.VERBAL) for w in tokens.words
    )
    return Analysis(
        lang="ja",
        words=[word.written for word in tokens.words[1:]],
        stems=[word.stem for word in tokens.words[1:]],
        tokens=ids[real] - 1,
        tags=tags[real],
        sentence_bounds=sentence_bounds,
        paragraph_bounds=places[~real],
        terms=terms,
        keys=list(map(term_key, terms)),
        phrase_terms=phrase_terms.astype(np.int32),
        phrase_starts=places[starts],
        phrase_ends=places[ends],
        relations=relations,
        predicates=predicates,
        triple_phrases=linked.astype(np.int32),
        triple_relations=triple_relations[ids[particles[linked]]],
        triple_predicates=triple_predicates[ids[heads[linked]]],
        triple_tokens=places[heads[linked]],
    )


def _texts(tokens: Tokens, starts: Ints, ends: Ints) -> tuple[list[str], Ints]:
    """The distinct texts of some spans of tokens, and the number of each span's."""
    starts = tokens.offsets[starts] + (tokens.kinds[starts] & words.SPACED > 0)
    ends = tokens.offsets[ends]
    numbers, firsts = number_hashes(hash_spans(code_points(tokens.text), starts, ends))
    spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    texts = clean("\n".join([tokens.text[start:end] for start, end in spans]))
    return texts.splitlines(), numbers


def _vocabulary(strings: Iterable[str]) -> tuple[list[str], Ints]:
    numbers: dict[str, int] = {}
    ids = [numbers.setdefault(string, len(numbers)) for string in strings]
    return list(numbers), np.array(ids, np.int32)
