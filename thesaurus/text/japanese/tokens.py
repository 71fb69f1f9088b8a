"""Paragraphs to MeCab's tokens, numbered by word."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import fugashi
import ipadic
import numpy as np

from thesaurus.kernels import Ints, kernel
from thesaurus.text.cleaning import clean
from thesaurus.text.interning import code_points, hash_spans, number_hashes
from thesaurus.text.japanese.words import Word, read_word

_FORMAT = r'-O "" -F "%M\t%F,[0,1,2,5]\t%f[6]\n" -U "%M\t%F,[0,1,2]\t\n" -E "$"'
# MeCab's time is quadratic in a run of like characters, and it gives up on very long input.
_LONGEST_PIECE = 1000
_NEWLINE, _SPACE, _COMMA, _PERIOD, _HYPHEN = map(ord, "\n ,.-")
_JAPANESE_COMMA, _JAPANESE_PERIOD, _LONG_VOWEL = map(ord, "、。ー")
_TO_FULL_WIDTH = 0xFEE0


class _Local(threading.local):
    """A tagger serves one thread."""

    def __init__(self) -> None:
        self.tagger = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} {_FORMAT}")


_local = _Local()


@dataclass(frozen=True)
class Tokens:
    """The tokens of some paragraphs, with an edge token before, between and after them."""

    text: str
    words: list[Word]
    ids: Ints  # into `words`
    kinds: Ints
    offsets: Ints  # token i, with the space in front of it, is text[offsets[i] : offsets[i + 1]]


def tokenise(paragraphs: Sequence[str]) -> Tokens:
    codes = _respell(code_points("\0".join(["", *map(clean, paragraphs), ""])))
    text = codes.tobytes().decode("utf-32-le")
    parse = _local.tagger.parse
    # The closing $ keeps fugashi from stripping the last line's end.
    output = "\n" + "".join(
        "".join([parse(piece)[:-1] for piece in _pieces(paragraph)]) + "\n"
        for paragraph in text.split("\n")[1:-1]
    )
    characters = code_points(output)
    ends = np.flatnonzero(characters == _NEWLINE)
    starts = np.concatenate(([0], ends[:-1] + 1))
    ids, firsts = number_hashes(hash_spans(characters, starts, ends))
    lines = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    words = [read_word(output[start:end]) for start, end in lines]
    offsets = np.zeros(len(ids) + 1, np.int64)
    np.cumsum(np.array([word.width for word in words]).take(ids), out=offsets[1:])
    return Tokens(text, words, ids, np.array([word.kind for word in words]).take(ids), offsets)


def _pieces(paragraph: str) -> Iterator[str]:
    """Cut a long paragraph, after punctuation if there is any. No piece ends in a space."""
    start = 0
    while len(paragraph) - start > _LONGEST_PIECE:
        limit = start + _LONGEST_PIECE
        cuts = (paragraph.rfind(mark, start + 1, limit) + 1 for mark in "。、 ")
        end = next(filter(None, cuts), limit)
        end -= paragraph[end - 1] == " "
        yield paragraph[start:end]
        start = end
    yield paragraph[start:]


@kernel
def _respell(codes: Ints) -> Ints:
    """Spell cleaned paragraphs, which NULs enclose, as the dictionary expects, one to a line.

    Wrapped lines are joined and other white space becomes one space. Every other character
    stays one character.
    """
    out = np.empty(len(codes), np.int32)
    out[0], count, spaced = _NEWLINE, 1, False
    for i in range(1, len(codes)):
        code, before = np.int64(codes[i]), out[count - 1]
        if code == 0:
            code, spaced = _NEWLINE, False
        elif code <= _SPACE:
            between_words = 97 <= before <= 122 and 65 <= codes[i + 1] <= 122
            spaced |= before != _NEWLINE and (code != _NEWLINE or between_words)
            continue
        elif code < 128 or 0x2010 <= code <= 0x2015 or code == 0x2212:
            code = _respell_mark(before, code, codes[i + 1])
        if spaced:
            out[count], count, spaced = _SPACE, count + 1, False
        out[count], count = code, count + 1
    return out[:count]


@kernel
def _respell_mark(before: int, code: int, after: int) -> int:
    ends_word = not (48 <= after <= 57 or 65 <= after <= 90 or 97 <= after <= 122)
    if code == _COMMA and (ends_word or 127 < before < 0xFF00):
        return _JAPANESE_COMMA
    if code == _PERIOD and (127 < before < 0xFF00 or after == 0):
        return _JAPANESE_PERIOD
    if (code == _HYPHEN or code > 127) and 0x30A1 <= before <= 0x30FA and ends_word:
        return _LONG_VOWEL
    # The dictionary knows marks in full width only, and would glue the others together.
    if code < 48 or 58 <= code <= 64 or 91 <= code <= 96 or 123 <= code <= 126:
        return code + _TO_FULL_WIDTH
    return code
