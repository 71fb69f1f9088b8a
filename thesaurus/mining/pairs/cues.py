"""What a text says outright about two terms: "A or B", "B such as A", "A (B)", AなどのB.

The tokens between one noun phrase and the next are reduced to a few symbols, and each distinct
run of symbols is matched once.
"""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from thesaurus.kernels import Bools, Ints
from thesaurus.text.analysis import Analysis, Tag


class Cue(IntEnum):
    BRACKET = 0  # first (second)
    ALIAS = 1  # first, also known as second
    EXAMPLE = 2  # the first is an example of the second
    OR = 3
    LIST = 4  # next to each other among three or more
    AND = 5
    SLASH = 6
    APART = 7  # in one list, with others between
    LOOSE = 8  # joined, but perhaps as parts of longer phrases: "X of first or second of Y"
    OF = 9  # first of second, which speaks against a pair


class Links(NamedTuple):
    """Pairs of noun phrases, each with its cue."""

    first: Ints
    second: Ints
    cues: Ints


_WORDS = {
    "-": "a an the its their said either both “ ” \" ' ‘ ’ 「 」 『 』 . 前記 上記 該 その",
    ",": ", 、 ・",
    "|": "or nor versus vs 又は または 若しくは もしくは 或いは あるいは や",
    "&": "and 及び および 並びに ならびに",
    "+": "と",
    "/": "/",
    "(": "( [",
    ")": ") ]",
    "e": "e.g eg example instance 例えば たとえば 例 一例",
    "s": "such including especially particularly",
    "v": "include includes selected",
    "i": """i.e ie namely known called termed referred named abbreviated aka hereinafter hereafter
        すなわち 即ち つまり いわゆる 所謂 以下 以降 別名""",
    "w": "as for also to but not are limited herein commonly often sometimes simply so は 単に",
    "o": "other another その他 他",
    "n": "etc like 等 など",
    "k": "といった",
    "f": "of の",
    "t": "として",
    "y": "よう",
    "z": "な",
}
_SYMBOLS = "-x$" + "".join(list(_WORDS)[1:])  # nothing, any other word, the end of a sentence
_CODES = {word: _SYMBOLS.index(s) for s, words in _WORDS.items() for word in words.split()}
_BITS, _LONGEST = 5, 12
_REACH = 3  # how far apart two members of a list may be
_EXAMPLES = 8  # how many members of a list count as examples

_GAPS = {
    "opens": r"\(",
    "closes": r"(\+?x{1,3}|\+w?x)?\).*",
    "alias": r"[,(]w*i[,wi]*|\(\|,?|i,?",
    "comma": r",",
    "or": r",?(&/)?\|,?",
    "and": r",?&,?|\+,?",
    "slash": r"/",
    "more": r"n.*|,[&|]?[no].*|[&|][no].*|k.*",
    "examples follow": r"[,(]?(sw?|[w]?e|n(?!.))[,w]*(e,?)?|(fe)?tw[,e]*|t,?e,?|,?v[,w]+e?,?",
    "kind follows": r"n\)?f,?|k,?|fyz,?|,?(&/)?[&|]of?|,of?",
    "of": r"f",
}


class Gaps:
    """What follows each noun phrase, up to the next."""

    def __init__(self, signatures: Ints, lang: str) -> None:
        found, self._places = np.unique(signatures, return_inverse=True)
        self._kinds = np.array([_kinds(s, lang) for s in found.tolist()], np.int64)

    def __getitem__(self, kind: str) -> Bools:
        return np.asarray(self._kinds >> list(_GAPS).index(kind) & 1, bool)[self._places]


@lru_cache(maxsize=1 << 17)
def _kinds(signature: int, lang: str) -> int:
    gap = "".join(_SYMBOLS[signature >> _BITS * i & 31] for i in range(_LONGEST)).rstrip("-")
    if lang == "ja" and gap.startswith("n") and not gap.startswith(("nf", "n)f")):
        gap = "nx"  # 等 closes a list, whereas "like" opens one
    return sum(1 << bit for bit, form in enumerate(_GAPS.values()) if re.fullmatch(form, gap))


def symbols_of(analysis: Analysis) -> Ints:
    """Each token's symbol. It is 0 for articles, quotes, reference signs and boilerplate."""
    symbols = np.array([_CODES.get(word, 1) for word in analysis.words], np.int8)[analysis.tokens]
    symbols[(analysis.tags == Tag.SIGN) | (analysis.tags == Tag.BOILERPLATE) & (symbols == 1)] = 0
    return symbols


def _signatures(analysis: Analysis, symbols: Ints) -> Ints:
    """The symbols after each phrase as one number, the first in the lowest bits."""
    starts, ends = analysis.phrase_starts, analysis.phrase_ends
    bounds = analysis.sentence_bounds
    following, stops = np.append(starts[1:], len(symbols) + 1), bounds[bounds.searchsorted(ends)]
    kept = np.flatnonzero(symbols)
    before = np.concatenate([[0], np.cumsum(symbols > 0, dtype=np.int32)])
    firsts = before[ends]
    lengths = before[np.minimum(following, stops)] - firsts
    cut = np.minimum(lengths, _LONGEST - 1).astype(np.int64)
    signatures = np.where((following >= stops) | (lengths > cut), 2 << _BITS * cut, 0)
    # A gap that starts with an ordinary word is no cue, and most do.
    active = np.flatnonzero(cut)
    for place in range(_LONGEST - 1):
        symbol = symbols[kept[firsts[active] + place]].astype(np.int64)
        signatures[active] |= symbol << _BITS * place
        active = active[(cut[active] > place + 1) & ((symbol != 1) | (place < 4))]
    return signatures


def find_links(analysis: Analysis, symbols: Ints) -> Links:
    signatures = _signatures(analysis, symbols)
    gaps = Gaps(signatures, analysis.lang)
    closed = np.append(gaps["closes"][1:], False)[: len(signatures)]
    brackets = np.flatnonzero(gaps["opens"] & closed)
    aliases = np.flatnonzero(gaps["alias"] & ~np.roll(gaps["of"], -1))
    found = [(brackets, brackets + 1, Cue.BRACKET), (aliases, aliases + 1, Cue.ALIAS)]

    # A list reads on past a bracketed term: "A (a), B (b) or C".
    signatures[brackets] = signatures[brackets + 1] >> _BITS
    phrases = np.delete(np.arange(len(signatures)), brackets + 1)
    in_lists = _list_links(Gaps(signatures[phrases], analysis.lang), analysis.lang)
    found += [(phrases[first], phrases[second], cue) for first, second, cue in in_lists]
    first, second, cues = zip(*found, strict=True)
    return Links(
        np.concatenate(first), np.concatenate(second), np.repeat(cues, list(map(len, first)))
    )


def _list_links(gaps: Gaps, lang: str) -> list[tuple[Ints, Ints, Cue]]:
    conjoined, of = gaps["or"] | gaps["and"], gaps["of"]
    joined = conjoined | gaps["comma"]
    goes_on = joined & ~(np.roll(conjoined, 1) & gaps["comma"] & (lang == "en"))
    lasts = np.flatnonzero(~goes_on)
    firsts = np.append(0, lasts[:-1] + 1)[: len(lasts)]
    lists = np.repeat(np.arange(len(lasts)), lasts - firsts + 1)
    first, last, phrases = firsts[lists], lasts[lists], np.arange(len(lists))
    size = last - first + 1
    marked = np.bincount(lists, conjoined | gaps["more"])[lists] > 0
    listed = goes_on & (marked | (size > 3))
    loose = np.roll(of, -1) & (np.roll(of, 1) | (size > 2) | (lang == "en"))
    near = {
        Cue.LOOSE: listed & loose,
        Cue.LIST: listed & ~loose & (size > 2),
        Cue.OR: listed & ~loose & (size == 2) & ~gaps["and"],
        Cue.AND: listed & ~loose & (size == 2) & gaps["and"],
        Cue.SLASH: gaps["slash"],
        Cue.OF: of,
    }
    found = [(phrases[where], phrases[where] + 1, cue) for cue, where in near.items()]
    for step in range(2, _REACH + 1):
        apart = phrases[listed & (phrases + step <= last)]
        found.append((apart, apart + step, Cue.APART))
    whole = (marked | (size == 1)) & ~of
    after = whole & gaps["examples follow"][first - 1] & (phrases - first < _EXAMPLES)
    before = gaps["kind follows"][last] & ~np.roll(of, -1)[last] & (last - phrases < _EXAMPLES)
    found.append((phrases[after], first[after] - 1, Cue.EXAMPLE))
    found.append((phrases[before], last[before] + 1, Cue.EXAMPLE))
    return found


def joined_words(analysis: Analysis, symbols: Ints) -> tuple[Ints, Ints]:
    """The tokens on either side of "and", "or" or a slash, as in "upper and lower plates"."""
    kept = np.flatnonzero(symbols)
    joins = np.array([symbol in "|&/" for symbol in _SYMBOLS])[symbols[kept[1:-1]]]
    left, right = kept[:-2][joins], kept[2:][joins]
    content = (analysis.tags[left] <= Tag.ADJECTIVE) & (analysis.tags[right] <= Tag.ADJECTIVE)
    return left[content], right[content]
