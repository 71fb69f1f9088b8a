"""Finding the noun phrases, and telling which are terms."""

import numpy as np

from thesaurus.kernels import Bools, Ints, kernel
from thesaurus.text.english.lexicon import (
    BROKEN,
    EMPTY,
    FILLER,
    JOINT,
    LABEL,
    LABELLED,
    LATIN,
    MARK,
    NUMBER,
    STOP,
    UNIT,
    VAGUE,
)
from thesaurus.text.english.tagger import MODIFIER, NOUN, Sentences

_LONGEST = 6  # words; a longer run of nouns is a table or a sequence listing
_MOST_TOKENS = 13
_OUTSIDE, _INSIDE, _HEAD = range(3)


def find_phrases(text: Sentences) -> tuple[Ints, Ints, Bools]:
    """Where noun phrases start and end, and which are terms."""
    tags, kinds = text.tags, text.kinds
    starts, ends, is_term = _runs(tags, kinds)
    latin = is_term & (kinds[starts] & LATIN > 0) & (kinds[starts - 1] & STOP > 0)
    return starts - latin, ends, is_term


@kernel
def _runs(tags: Ints, kinds: Ints) -> tuple[Ints, Ints, Bools]:
    """Runs of modifiers and nouns, up to their last noun. Words tied by joints count as one."""
    starts, ends = np.empty(len(tags), np.int64), np.empty(len(tags), np.int64)
    is_term = np.empty(len(tags), np.bool_)
    count = start = end = length = spoilt = 0
    i = 1
    while i < len(tags) - 1:
        last = i
        while kinds[last + 1] & JOINT:
            last += 2
        role = _role(tags[last], kinds[i], kinds[last], kinds[i - 1], last > i)
        if not kinds[i] & MARK:
            spoilt |= (kinds[i] | kinds[last]) & BROKEN
        if role == _OUTSIDE:
            if start < end:
                vague = (end == start + 1 and kinds[start] & VAGUE) or kinds[end - 1] & EMPTY
                long = end > start + _MOST_TOKENS or length > _LONGEST
                starts[count], ends[count] = start, end
                is_term[count] = not (vague or long or spoilt)
                count += 1
            if tags[last] == NOUN and tags[last + 1] > MODIFIER and not kinds[last] & NUMBER:
                starts[count], ends[count], is_term[count] = i, last + 1, False  # embodiment, mg
                count += 1
            start, length, spoilt = last + 1, 0, 0
        else:
            length += 1
            if role == _HEAD:
                end = last + 1
        i = last + 1
    return starts[:count], ends[:count], is_term[:count]


@kernel
def _role(tag: int, first: int, last: int, before: int, tied: bool) -> int:
    """A word's place in a term, from the kinds of its first and last part and the word before."""
    if before & LABELLED and last & (LABEL | NUMBER) and (tag == NOUN or not last & FILLER):
        return _INSIDE if before & VAGUE else _HEAD  # type 2 diabetes, vitamin D
    if first & NUMBER or (first & UNIT and before & NUMBER and not first & LABEL):
        return _OUTSIDE
    if tied:
        if first & last & FILLER or (first & last & UNIT and (first | last) & VAGUE):
            return _OUTSIDE  # above-mentioned, mg/ml
        return _HEAD if tag == NOUN and not first & last & LABEL else _INSIDE
    if last & LATIN:
        return _INSIDE
    if last & (FILLER | MARK) or tag > MODIFIER:
        return _OUTSIDE
    return _HEAD if tag == NOUN and not last & LABEL else _INSIDE
