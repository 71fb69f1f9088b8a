"""Paragraphs to tokens, numbered by word."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from thesaurus.kernels import Ints, kernel
from thesaurus.text.cleaning import clean
from thesaurus.text.interning import code_points, number_slices
from thesaurus.text.japanese import mecab
from thesaurus.text.japanese.words import SPACED, Word, read_word

_NEWLINE, _SPACE, _COMMA, _PERIOD, _HYPHEN = map(ord, "\n ,.-")
_JAPANESE_COMMA, _JAPANESE_PERIOD, _LONG_VOWEL = map(ord, "、。ー")
_FIRST_LETTER, _PRIME = map(ord, "A＇")
_SAID, _HIT = map(ord, "該当")  # the dictionary lacks 該, and would glue it to the next kanji
_TO_FULL_WIDTH = 0xFEE0
_ALPHANUMERIC = np.array([chr(code).isalnum() for code in range(128)])


@dataclass(frozen=True)
class Tokens:
    """The tokens of some paragraphs, with an edge token before, between and after them."""

    text: str
    words: list[Word]  # the first is the edge
    ids: Ints  # into `words`
    kinds: Ints
    codes: Ints
    shapes: Ints
    tags: Ints
    offsets: Ints  # token i, with the space in front of it, is text[offsets[i] : offsets[i + 1]]

    def texts(self, starts: Ints, ends: Ints) -> tuple[list[str], Ints]:
        """The distinct texts of some spans of tokens, and the number of each span's."""
        starts = self.offsets[starts] + (self.kinds[starts] & SPACED > 0)
        texts, numbers = number_slices(
            self.text, code_points(self.text), starts, self.offsets[ends]
        )
        return clean("\n".join(texts)).splitlines(), numbers


def tokenise(paragraphs: Sequence[str]) -> Tokens:
    cleaned = "\0".join(["", *map(clean, paragraphs), ""])
    text = str(_respell(code_points(cleaned)).data, "utf-32-le")
    output = "\n".join(["", *map(mecab.split, text.split("\n")[1:-1]), ""])
    characters = code_points(output)
    ends = np.flatnonzero(characters == _NEWLINE)
    lines, ids = number_slices(output, characters, np.append(0, ends[:-1] + 1), ends)
    words = list(map(read_word, lines))
    columns = np.fromiter(chain.from_iterable([word.numbers for word in words]), np.int64)
    kinds, codes, shapes, tags, widths = columns.reshape(len(words), -1).T.take(ids, axis=1)
    return Tokens(text, words, ids, kinds, codes, shapes, tags, np.append(0, widths.cumsum()))


@kernel
def _respell(codes: Ints) -> Ints:
    """Spell cleaned paragraphs, which NULs enclose, as the dictionary expects, one to a line.

    Wrapped lines are joined and other white space becomes one space. Every other character
    stays one character, so that tokens can be found again in the original.
    """
    out = np.empty(2 * len(codes), np.int32)
    out[0], count, spaced = _NEWLINE, 1, False
    for i in range(1, len(codes)):
        code, before = codes[i] + 0, out[count - 1]
        if code == 0:
            code, spaced = _NEWLINE, False
        elif code <= _SPACE:
            between_words = 97 <= before <= 122 and 65 <= codes[i + 1] <= 122
            spaced |= before != _NEWLINE and (code != _NEWLINE or between_words)
            continue
        elif not _ALPHANUMERIC[code] if code < 128 else 0x2010 <= code <= 0x2015 or code == 0x2212:
            after = codes[i + 1]
            after_japanese = 0x3000 < before < 0xFF00
            ends_word = after > 127 or not _ALPHANUMERIC[after]
            locants = before < _FIRST_LETTER > after or before == after  # 1,3- and N,N-
            if code == _COMMA and (ends_word or (not locants and before != _PRIME)):
                code = _JAPANESE_COMMA
            elif code == _PERIOD and (after_japanese or after == 0):
                code = _JAPANESE_PERIOD
            elif (code == _HYPHEN or code > 127) and 0x30A1 <= before <= 0x30FA and ends_word:
                code = _LONG_VOWEL
            elif code < 128:  # the dictionary knows marks in full width only
                code += _TO_FULL_WIDTH
        spaced |= before == _SAID and code != _HIT and code != _NEWLINE
        if spaced:
            out[count], count, spaced = _SPACE, count + 1, False
        out[count], count = code, count + 1
    return out[:count]
