"""Tagging tokens in context, and finding the compounds among them."""

import numpy as np

from thesaurus.kernels import Ints, kernel
from thesaurus.text.analysis import Tag
from thesaurus.text.japanese import words as w

_NOUN, _VERB, _ADJECTIVE = Tag.NOUN.value, Tag.VERB.value, Tag.ADJECTIVE.value
_NUMBER, _SIGN, _BOILERPLATE = Tag.NUMBER.value, Tag.SIGN.value, Tag.BOILERPLATE.value
_FUNCTION = Tag.FUNCTION.value
_LONGEST_HEADING = 16
_LONGEST_TERM = 14  # tokens; longer runs are tables and sequence listings


@kernel
def tag_in_context(kinds: Ints, tags: Ints) -> None:
    """Correct the tags that the words have by themselves."""
    i = 1
    while i < len(kinds) - 1:
        kind, end = kinds[i], i + 1
        if kind & w.HEADING and kind & w.OPEN:
            while not kinds[end] & (w.HEADING | w.EDGE) and end - i < _LONGEST_HEADING:
                end += 1
            end = end + 1 if kinds[end] & w.CLOSE else i + 1
            _fill(tags, i, end, _BOILERPLATE)
        elif kind & w.ORDINAL and kinds[end] & (w.NUMERAL | w.LETTER):
            end += 1
            _fill(tags, i, end, _BOILERPLATE)
        elif kind & (w.DIGITS | w.LATIN):
            end = _tag_code(kinds, tags, i)
        elif kind & w.LIGHT and tags[i - 1] == _NOUN and kinds[i - 1] & w.VERBAL:
            if not (kind & w.NOUN and kinds[end] & w.NOUN):  # 再生可能エネルギー
                _fill(tags, _stem_start(kinds, tags, i - 1, w.VERBAL), i, _VERB)
                tags[i] = _FUNCTION
        elif kind & w.ATTRIBUTIVE and tags[i - 1] == _NOUN and kinds[i - 1] & w.ADJECTIVAL:
            _fill(tags, _stem_start(kinds, tags, i - 1, 0), i, _ADJECTIVE)
        i = end


@kernel
def _fill(tags: Ints, start: int, end: int, tag: int) -> None:
    for i in range(start, end):
        tags[i] = tag


@kernel
def _stem_start(kinds: Ints, tags: Ints, i: int, joining: int) -> int:
    """Where the verb or adjective starts whose last noun is at i: 小型化, 再利用, 往復駆動."""
    while tags[i - 1] == _NOUN and (kinds[i] & w.SUFFIX or kinds[i - 1] & (w.PREFIX | joining)):
        i -= 1
    return i


@kernel
def _tag_code(kinds: Ints, tags: Ints, start: int) -> int:
    """Tag a run of letters and digits as a sign, a number or a name. Returns its end."""
    end, letters, named = start, 0, False
    while end == start or not kinds[end] & w.SPACED:
        inner = kinds[end] & w.JOINER and kinds[end + 1] & (w.DIGITS | w.LATIN)
        if not (inner or kinds[end] & (w.DIGITS | w.LATIN)):
            break
        if kinds[end] & w.LATIN:
            letters += 1
            named |= not kinds[end] & w.LETTER
        end += 1
    first, after = kinds[start], kinds[end]
    follows_noun = tags[start - 1] == _NOUN and not (
        first & w.SPACED or kinds[start - 1] & w.PREFIX
    )
    leads_noun = after & w.NOUN and not after & (w.SPACED | w.TRAILER)
    formula = first & w.FORMULA and end > start + 1 and kinds[start + 1] & w.SMALL
    tag = _SIGN
    if after & w.HYPHEN and kinds[end + 1] & w.NOUN and not follows_noun:  # 1,3-ブタジエン
        end, tag = end + 1, _NOUN
    elif first & w.DIGITS:
        if first & w.SMALL and end == start + 1 and after & w.COUNTED:  # 3次元
            tag = _NOUN
        elif not follows_noun and first & w.SMALL and end == start + 2 and leads_noun:  # 3Dプリンタ
            tag = _NOUN
        elif after & w.UNIT or not (follows_noun or kinds[start - 1] & w.OPEN):
            tag = _NUMBER
            while kinds[end] & w.UNIT:
                end += 1
    elif formula and (named or letters > 1 or not follows_noun and first & w.LETTER):  # CO2, H2O
        tag = _NOUN
    elif named:  # ECU, and the sign in ECU10a
        name_end = start + 1
        while name_end < end and not kinds[name_end] & w.DIGITS:
            name_end += 1
        if kinds[name_end - 1] & w.JOINER:  # COVID-19
            name_end = end
        _fill(tags, name_end, end, _SIGN)
        _fill(tags, start, name_end, _NOUN)
        return end
    elif end == start + 2 * letters - 1 and (leads_noun or end > start + 1 and not follows_noun):
        tag = _NOUN  # X線, A/D
    elif first & w.FORMULA and end == start + 1 and not follows_noun:  # Si
        tag = _NOUN
    _fill(tags, start, end, tag)
    return end


@kernel
def find_compounds(kinds: Ints, tags: Ints) -> tuple[Ints, Ints]:
    """The starts and ends of the runs of nouns, less what cannot start or end a term."""
    starts, ends = np.empty(len(kinds), np.int64), np.empty(len(kinds), np.int64)
    count, i = 0, 1
    while i < len(kinds):
        start, i = i, i + 1
        if tags[start] != _NOUN:
            continue
        while tags[i] == _NOUN and (not kinds[i] & w.SPACED or kinds[i] & kinds[i - 1] & w.LATIN):
            i += 1
        end = i
        while end > start and kinds[end - 1] & w.TRAILER:
            end -= 1
        if start < end and kinds[start] & w.SUFFIX and _NUMBER <= tags[start - 1] <= _SIGN:
            start += 1
        if start < end <= start + _LONGEST_TERM:
            starts[count], ends[count] = start, end
            count += 1
    return starts[:count], ends[:count]
