"""The normalised keys by which terms and documents are matched.

Keys are stored, so a change here needs a migration that recomputes them.
"""

import re
import unicodedata
from functools import lru_cache

_KANA_OR_KANJI = re.compile("[ぁ-ヿ㐀-鿿ｦ-ﾟ]+")
_LATIN = re.compile("[A-Za-z]+")
_WORD_BREAK = re.compile(r"[\s_・]+|-(?=[^\W\d])|(?<=[^\W\d])-")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"’": "'"})
_DASH_FOR_LONG_VOWEL = re.compile("(?<=[ァ-ヺ])-(?![0-9A-Za-z])")
# A short word keeps its long vowel: ビール is not ビル.
_OPTIONAL_LONG_VOWEL = re.compile("(?<=[ァ-ー]{2}[ァ-ヺ])ー")
_PLURALS = (("ies", "y"), ("sses", "ss"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("s", ""))


@lru_cache(maxsize=1 << 18)
def _word_key(word: str) -> str:
    if not word.isascii():
        return _OPTIONAL_LONG_VOWEL.sub("", word.casefold())
    word = word.lower()
    if len(word) > 3 and not word.endswith(("ss", "us", "is")):
        for plural, singular in _PLURALS:
            if word.endswith(plural):
                return word.removesuffix(plural) + singular
    return word


def term_key(label: str) -> str:
    """The key that a term shares with its spelling variants.

    >>> term_key("Non-volatile Memories") == term_key("nonvolatile memory")
    True
    >>> term_key("ｺﾝﾋﾟｭｰﾀｰ") == term_key("コンピュータ")
    True
    """
    text = _DASH_FOR_LONG_VOWEL.sub("ー", unicodedata.normalize("NFKC", label).translate(_DASHES))
    return "".join(map(_word_key, _WORD_BREAK.split(text)))


def language_of(text: str) -> str:
    """The language to analyse a text in: "ja" or "en"."""
    if text.isascii():
        return "en"
    sample = text[:2000]
    japanese = sum(map(len, _KANA_OR_KANJI.findall(sample)))
    return "ja" if japanese > len(_LATIN.findall(sample)) / 2 else "en"
