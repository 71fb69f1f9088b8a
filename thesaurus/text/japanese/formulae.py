"""MeCab cuts CO2 into letters and a digit. Inside a term they are one word, as in English."""

import numpy as np

from thesaurus.arrays import spans
from thesaurus.kernels import Ints
from thesaurus.keys import term_key
from thesaurus.text.japanese import words as w
from thesaurus.text.japanese.phrases import Phrases


def with_whole_formulae(phrases: Phrases) -> tuple[list[str], list[str], Ints]:
    """The words, their stems, and each token's word: 0 if it has joined the token before."""
    tokens = phrases.tokens
    kinds, ids = tokens.kinds, tokens.ids.copy()
    starts, ends = phrases.starts[phrases.is_term], phrases.ends[phrases.is_term]
    inside = spans(starts + 1, ends - starts - 1)
    parts = w.LATIN | w.DIGITS
    inside = inside[(kinds[inside] & parts > 0) & (kinds[inside - 1] & parts > 0)]
    joining = inside[kinds[inside] & w.SPACED == 0]
    firsts = joining[np.diff(joining, prepend=-1) > 1] - 1
    ends = joining[np.diff(joining, append=-1) != 1] + 1
    formulae, numbers = tokens.texts(firsts, ends)
    ids[firsts], ids[joining] = len(tokens.words) + numbers, 0
    return (
        [word.written for word in tokens.words] + formulae,
        [word.stem for word in tokens.words] + [*map(term_key, formulae)],
        ids,
    )
