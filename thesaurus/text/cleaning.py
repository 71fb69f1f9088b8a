"""Normalising text before it is tokenised, and finding tokens again in the original."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from thesaurus.kernels import Ints

_BREAK = re.compile("<br ?/?>", re.IGNORECASE)
_PIECE = re.compile("<br ?/?>|.[\u0300-\u036f\u3099\u309aﾞﾟ]*", re.IGNORECASE | re.DOTALL)


def clean(text: str) -> str:
    """NFKC, with <BR> as a line break and no NUL."""
    return unicodedata.normalize("NFKC", _BREAK.sub("\n", text)).replace("\0", " ")


def offsets(original: str, words: Sequence[str]) -> tuple[Ints, Ints]:
    """Where each token starts and ends in the original text.

    Tokens cover every character of the cleaned text but its white space, so lengths are enough.
    """
    starts, ends = [], []
    for piece in _PIECE.finditer(original):
        width = len("".join(clean(piece[0]).split()))
        starts += [piece.start()] * width
        ends += [piece.end()] * width
    bounds = np.cumsum([0, *map(len, words)])
    return np.array(starts, np.int64)[bounds[:-1]], np.array(ends, np.int64)[bounds[1:] - 1]
