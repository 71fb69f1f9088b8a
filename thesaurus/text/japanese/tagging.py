"""Tagging tokens in context: verbs made of nouns, signs, numbers and headings."""

from thesaurus.kernels import Ints, kernel
from thesaurus.text.analysis import Tag
from thesaurus.text.japanese import words as w

_NOUN, _VERB, _ADJECTIVE = Tag.NOUN.value, Tag.VERB.value, Tag.ADJECTIVE.value
_NUMBER, _SIGN, _BOILERPLATE = Tag.NUMBER.value, Tag.SIGN.value, Tag.BOILERPLATE.value
_FUNCTION = Tag.FUNCTION.value
_LONGEST_HEADING = 16


@kernel
def tag_in_context(kinds: Ints, tags: Ints) -> None:
    """Correct the tags that the words have by themselves."""
    end = 0
    for start in range(1, len(kinds) - 1):
        if start < end:
            continue
        end = start + 1
        kind, tag = kinds[start], _BOILERPLATE
        noun = kinds[start - 1] if tags[start - 1] == _NOUN else 0
        if kind & w.HEADING and kind & w.OPEN:
            while not kinds[end] & (w.HEADING | w.EDGE) and end - start < _LONGEST_HEADING:
                end += 1
            end = end + 1 if kinds[end] & w.HEADING else start + 1
        elif kind & w.ORDINAL and kinds[end] & (w.NUMERAL | w.LETTER):
            graded = kinds[end + 1] & w.GRADE  # 第3級アミン
            end, tag = end + 1, _NOUN if graded else _BOILERPLATE
        elif kind & w.CONTINUATIVE and _acts_as_noun(kinds[start - 1], kinds[end]):
            tag = _NOUN
        elif kind & (w.DIGITS | w.LATIN):
            name_end, end, tag = _read_code(kinds, start, noun)
            for i in range(start, name_end):
                tags[i] = _NOUN
            start = name_end
        elif kind & w.LIGHT and noun and not (noun & w.TRAILER or kind & kinds[end] & w.NOUN):
            tags[start], tag = _FUNCTION, _VERB
        elif (
            kind & w.PREDICATE
            and noun & w.BOUND
            and tags[start - 2] != _NOUN
            and not noun & w.TRAILER
        ):
            tag = _VERB  # 加 in 加圧し
        elif kind & w.ATTRIBUTIVE and noun & w.ADJECTIVAL:
            tag = _ADJECTIVE
        else:
            continue
        if tag in (_VERB, _ADJECTIVE):  # the stem in front: 小型化, 再利用, 往復駆動
            start, end, joining = start - 1, start, w.PREFIX | (w.VERBAL if tag == _VERB else 0)
            while tags[start - 1] == _NOUN and (
                kinds[start] & w.BOUND or kinds[start - 1] & joining
            ):
                start -= 1
        for i in range(start, end):
            tags[i] = tag


@kernel
def _acts_as_noun(before: int, after: int) -> bool:
    """Whether a verb between these words is a noun, as in 切り欠き部, 押しボタン and 曲げを."""
    if after & w.NOUN and not after & w.LIGHT:
        governs = before & (w.CASE | w.ATTRIBUTIVE | w.GERUND) and not before & (w.WITH | w.TOPIC)
        return after & w.SUFFIX > 0 or not governs
    return after & (w.CASE | w.GENITIVE | w.DIGITS) > 0 and not (before & w.CASE or after & w.TOPIC)


@kernel
def _read_code(kinds: Ints, start: int, noun: int) -> tuple[int, int, int]:
    """Read a run of letters and digits, which follows a word of the kind `noun`, or 0.

    Returns where the part that is a name ends, where the run ends, and the tag of the rest.
    """
    end, letters, named, chemical = start, 0, False, True
    while end == start or not kinds[end] & w.SPACED:
        inner = kinds[end] & w.JOINER and kinds[end + 1] & (w.DIGITS | w.LATIN)
        if not (inner or kinds[end] & (w.DIGITS | w.LATIN)):
            break
        if kinds[end] & w.LATIN:
            letters += 1
            named |= not kinds[end] & w.LETTER
            chemical &= kinds[end] & w.FORMULA > 0
        end += 1
    first, after, length = kinds[start], kinds[end], end - start
    follows_noun = noun != 0 and not (first & w.SPACED or noun & w.PREFIX)
    leads_noun = after & w.NOUN != 0 and not after & (w.SPACED | w.TRAILER)
    if after & w.HYPHEN and kinds[end + 1] & w.NOUN and not follows_noun:  # 1,3-ブタジエン
        return end + 1, end + 1, _SIGN
    if first & w.DIGITS:
        counted = length == 1 and after & w.COUNTED != 0  # 3次元
        lettered = length == 2 and leads_noun and not follows_noun and not named  # 3Dプリンタ
        if first & w.SMALL and (counted or lettered):
            return end, end, _SIGN
        if (follows_noun or kinds[start - 1] & w.OPEN) and not after & w.UNIT:
            return start, end, _SIGN
        while kinds[end] & w.UNIT or (kinds[end] & w.LETTER and kinds[end - 1] == w.UNIT):  # °C
            end += 1
        return start, end, _NUMBER
    if chemical and kinds[start + 1] & w.SMALL and (named or letters > 1 or not follows_noun):
        return end, end, _SIGN  # CO2, H2O, N2
    if named:  # the name in ECU10a, and all of COVID-19
        name_end = start + 1
        while name_end < end and not kinds[name_end] & w.DIGITS:
            name_end += 1
        return end if kinds[name_end - 1] & w.JOINER else name_end, end, _SIGN
    spelt = length == 2 * letters - 1 and (leads_noun or not follows_noun)
    return end if spelt else start, end, _SIGN  # X線 and A/D, but not S101
