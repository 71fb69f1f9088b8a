"""What the spelling of two terms says of their relation."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Postfix, Prefix

from thesaurus.keys import term_key
from thesaurus.mining.pairs.lexicon import ALIKE, NEGATIONS, OPPOSITES
from thesaurus.text import analyse

Words = Sequence[str]  # the keys of a term's words

_NUMBERS = re.compile(r"[\d.,]+|[一二三四五六七八九十]")
_ENDINGS = re.compile(r"(?<=[a-z]{4})(?:at)?(?:ional|ion|ing|ive|ed|ical|ic|al|ment|e|y)$|[ぁ-ゖ]")


class Difference(NamedTuple):
    """Two terms without the words that they both start or end with."""

    a: str
    b: str
    before: int  # the words that they share
    after: int


def words_of(labels: Sequence[str], lang: str) -> list[list[str]]:
    if lang == "en":
        return [[*map(term_key, label.replace("-", " ").split())] or [""] for label in labels]
    analysis = analyse(labels, lang)
    keys = [term_key(word) for word in analysis.words]
    words = [keys[token] for token in analysis.tokens.tolist()]
    return [words[i:j] or [""] for i, j in pairwise(analysis.paragraph_bounds.tolist())]


def difference(a: Words, b: Words) -> Difference:
    after, before, most = 0, 0, min(len(a), len(b))
    while after < most and a[-1 - after] == b[-1 - after]:
        after += 1
    while before + after < most and a[before] == b[before]:
        before += 1
    middles = "".join(a[before : len(a) - after]), "".join(b[before : len(b) - after])
    return Difference(*middles, before, after)


def differ_in_number(a: str, b: str) -> bool:
    """Whether two keys are the same but for their numbers, as "IL-2" and "IL-6" are."""
    return _NUMBERS.sub("", a) == _NUMBERS.sub("", b)


@lru_cache(maxsize=1 << 17)
def root(word: str) -> str:
    """A word without the ending that tells "rotation" from "rotating", or 取り付け from 取付."""
    return _ENDINGS.sub("", word)


def same_roots(a: Words, b: Words) -> bool:
    return a[0][:1] == b[0][:1] and "".join(map(root, a)) == "".join(map(root, b))


def are_opposed(a: str, b: str) -> bool:
    short, long = (a, b) if len(a) < len(b) else (b, a)
    negated = long.endswith(short) and long.removesuffix(short) in NEGATIONS
    return negated or b in OPPOSITES.get(a, ())


def abbreviates(label: str, words: Words) -> float:
    """How well a label stands for some words: 1 for their initials, 0 for letters they lack."""
    if len(label) > 10 or sum(map(str.isupper, label)) < 2 - (len(label) < 4):
        return 0.0
    short = "".join(filter(str.isalnum, label.removesuffix("s").lower()))
    whole, initials = "".join(words), "".join(word[:1] for word in words)
    if not 0 < 2 * len(short) <= len(whole) or LCSseq.similarity(short, whole) < len(short):
        return 0.0
    if short[0] != whole[0]:
        return 0.2
    found = LCSseq.similarity(short, initials)
    return 0.3 + 0.5 * found / len(initials) + 0.2 * found / len(short)


def relation_by_spelling(labels: tuple[str, str], a: Words, b: Words) -> str | None:
    """The best guess for terms that the corpus lacks."""
    parts = difference(a, b)
    initials = max(abbreviates(labels[0], b), abbreviates(labels[1], a)) > 0.9
    if are_opposed(parts.a, parts.b):
        return "antonym"
    if initials or same_roots(a, b) or parts.b in ALIKE.get(parts.a, ()):
        return "synonym"
    if parts.after and not (parts.a and parts.b):
        return "broader" if parts.a else "narrower"
    return None


def overlaps(a: str, b: str) -> tuple[int, int, float, float]:
    """The characters shared at the start and at the end, and each key's share of those in order."""
    common = LCSseq.similarity(a, b)
    start, end = Prefix.similarity(a, b), Postfix.similarity(a, b)
    return start, end, common / max(len(a), 1), common / max(len(b), 1)


def script(label: str) -> int:
    """0 for capitals, 1 for other Latin letters, 2 for katakana, 3 for the rest."""
    if label.isascii():
        return int(2 * sum(map(str.isupper, label)) <= len(label) - 1)
    return 2 if all("ァ" <= character <= "ー" for character in label) else 3
