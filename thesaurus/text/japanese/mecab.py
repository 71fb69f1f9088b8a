"""MeCab with IPADIC.

Printing each token's features costs half as much again as finding the tokens. So running text
gets only a context id, which stands for a part of speech and an inflection, and the features
are looked up once for each word.
"""

import threading
from collections.abc import Iterator

import fugashi
import ipadic

# MeCab's time is quadratic in a run of like characters, and it gives up on very long input.
_LONGEST_PIECE = 1000


class _Taggers(threading.local):
    """A tagger serves one thread. The closing $ keeps fugashi from stripping the last line."""

    def __init__(self) -> None:
        common = f'{ipadic.MECAB_ARGS} -O "" -E "$"'
        entry = r'"%m\t%phl\t%H\n"'
        self.best = fugashi.GenericTagger(rf'{common} -F "%M\t%phl\n"').parse
        self.every = fugashi.GenericTagger(f"{common} --all-morphs -F {entry}").parse


_taggers = _Taggers()


def split(paragraph: str) -> str:
    """A line for each token: its text with the space in front, a tab, and its context id."""
    if len(paragraph) <= _LONGEST_PIECE:
        return str(_taggers.best(paragraph)[:-1])
    return "".join(map(split, _pieces(paragraph)))


def look_up(surface: str, context: str) -> tuple[str, str]:
    """A token's part of speech with its inflection, and its dictionary form if it inflects.

    The context id alone does not tell: unknown symbols share theirs with the verbal nouns.
    """
    entries = "\n" + _taggers.every(surface)
    entry = entries.partition(f"\n{surface}\t{context}\t")[2].partition("\n")[0]
    if not entry:  # the dictionary's guess for an unknown character depends on its neighbours
        return "名詞,一般,*,*", ""
    *classes, _, _, form, lemma = entry.split(",")[:7]
    return ",".join([*classes, form]), "" if form == "*" else lemma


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
