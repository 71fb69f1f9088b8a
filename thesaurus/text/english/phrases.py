"""Finding the noun phrases that are terms."""

import numpy as np

from thesaurus.kernels import Bools, Ints, kernel
from thesaurus.text.english.lexicon import (
    EMPTY,
    FILLER,
    LABEL,
    LABELLED,
    MARK,
    NUMBER,
    UNIT,
    VAGUE,
)
from thesaurus.text.english.tagger import MODIFIER, NOUN

_LONGEST = 6  # words; a longer run of nouns is a table or a sequence listing
_OUTSIDE, _INSIDE, _HEAD = range(3)


@kernel
def find_phrases(tags: Ints, kinds: Ints, joints: Bools, bounds: Ints) -> tuple[Ints, Ints]:
    """Where terms start and end: runs of modifiers and nouns, up to their last noun.

    Words tied by joints count as one.
    """
    starts = np.empty(len(tags), np.int32)
    ends = np.empty(len(tags), np.int32)
    count = 0
    for sentence in range(len(bounds) - 1):
        i, stop = bounds[sentence] + 0, bounds[sentence + 1]
        start = end = i
        length = before = 0
        while i <= stop:
            last, role = i, _OUTSIDE
            if i < stop:
                while last + 1 < stop and joints[last + 1]:
                    last += 2
                role = _role(tags[last], kinds[i], kinds[last], before, last > i)
                before = kinds[last]
            if role == _OUTSIDE:
                if end > start and length <= _LONGEST:
                    vague = end == start + 1 and kinds[start] & VAGUE
                    if not vague and not kinds[end - 1] & EMPTY:
                        starts[count], ends[count] = start, end
                        count += 1
                start, length = last + 1, 0
            else:
                length += 1
                if role == _HEAD:
                    end = last + 1
            i = last + 1
    return starts[:count], ends[:count]


@kernel
def _role(tag: int, first: int, last: int, before: int, tied: bool) -> int:
    """A word's place in a term, from the kinds of its first and last part and the word before."""
    if before & LABELLED and last & (LABEL | NUMBER) and not last & FILLER:
        return _HEAD
    if first & NUMBER or (first & UNIT and before & NUMBER and not first & LABEL):
        return _OUTSIDE
    if tied:
        if (last & FILLER and (first & FILLER or tag != NOUN)) or (first & UNIT and last & UNIT):
            return _OUTSIDE
        return _HEAD if tag == NOUN and not first & last & LABEL else _INSIDE
    if last & (FILLER | MARK) or tag > MODIFIER:
        return _OUTSIDE
    return _HEAD if tag == NOUN and not last & LABEL else _INSIDE
