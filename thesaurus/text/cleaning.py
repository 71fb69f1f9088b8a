"""Normalising text before it is tokenised, and finding tokens again in the original."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from thesaurus.kernels import Ints

_BREAK = re.compile("<br ?/?>", re.IGNORECASE)
_EXPONENT = re.compile(r"[⁰¹²³⁴-⁹⁺⁻](?<=[0-9].)")
_MARK = "[\u0300-\u036f\u3099\u309aﾞﾟ]"  # combines with the character before it
_PIECE = re.compile(f"<br ?/?>|.{_MARK}*", re.IGNORECASE | re.DOTALL)
_STRETCH = re.compile(f".{{1,1000}}(?:{_MARK}|[⁰¹²³⁴-⁹⁺⁻]){{0,30}}", re.DOTALL)


def _common_replacements() -> Ints:
    """For each code point, the one that replaces it."""
    table = np.arange(0x110000, dtype=np.uint32)
    table[0xFF01:0xFF5F] -= 0xFEE0  # full-width ASCII
    table[[*range(9), *range(11, 32), *range(0x7F, 0xA1), 0x1680, 0x2028, 0x2029, 0x3000]] = ord(
        " "
    )
    table[ord("\r")] = ord("\n")
    table[0xD800:0xE000] = 0xFFFD  # lone surrogates
    return table


_REPLACEMENTS = _common_replacements()
_ASCII_REPLACEMENTS = bytes(_REPLACEMENTS[:256].tolist())


def clean(text: str) -> str:
    """NFKC, with <BR> as a line break, controls as spaces, and 10² as "10 2", not 102."""
    if "<" in text:
        text = _BREAK.sub("\n", text)
    if text.isascii():
        return text.encode().translate(_ASCII_REPLACEMENTS).decode()
    if len(text) > 2000:  # NFKC is quadratic in a run of marks
        return "".join(map(clean, _STRETCH.findall(text)))
    # NFKC is slow unless it has nothing to do, and the table leaves it nothing in most text.
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    text = str(_REPLACEMENTS.take(codes).data, "utf-32-le")
    if unicodedata.is_normalized("NFKC", text):
        return text
    return unicodedata.normalize("NFKC", _EXPONENT.sub(r" \g<0>", text))


def offsets(original: str, words: Sequence[str]) -> tuple[Ints, Ints]:
    """Where each token starts and ends in the original text.

    Tokens cover every character of the cleaned text but its white space, so lengths are enough.
    """
    pieces = _PIECE.findall(original)
    edges = np.cumsum([0, *map(len, pieces)])
    filled = np.cumsum([*map(_width, pieces)])
    bounds = np.cumsum([0, *map(len, words)])
    first = np.searchsorted(filled, bounds[:-1], "right")
    return edges[first], edges[np.searchsorted(filled, bounds[1:]) + 1]


@lru_cache(maxsize=1 << 14)
def _width(piece: str) -> int:
    return len("".join(clean(piece).split()))
