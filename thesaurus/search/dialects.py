"""How each outside search system spells a Boolean query, and how much of one it takes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

System = Literal["uspto", "espacenet", "google", "jplatpat", "lucene"]

_WORD = re.compile(r"[^\W_]+(?:(?<=\d)[.,]\d[^\W_]*)*")
_OPERATOR = re.compile(r"(?i)and|or|not|xor|prox|any|all|within|(adj|near|same|with|aj)\d*")
# Patent Public Search does not index these, and ADJ steps over them.
_USPTO_STOP_WORDS = re.compile(
    "a|an|and|are|as|at|be|by|for|if|in|into|is|it|no|not|of|on|or|such|that|the|their|then"
    "|there|these|they|this|to|was|will"
)


class Alternative(NamedTuple):
    term: str
    weight: float  # against the 1 of the query's own term


@dataclass(frozen=True)
class Dialect:
    spell: Callable[[Alternative], str]
    either: str = " OR "
    both: str = " AND "
    brackets: str = "()"
    japanese: bool = True
    most_words: int = 1024
    most_characters: int = 100_000

    def write(self, groups: Sequence[Sequence[Alternative]]) -> str:
        """Every group is bracketed and every operator written out, since precedence differs."""
        spelt = (dict.fromkeys(map(self.spell, group)) for group in groups)
        return self.both.join(self.either.join(terms).join(self.brackets) for terms in spelt)

    def takes(self, groups: Sequence[Sequence[Alternative]]) -> bool:
        words = sum(len(words_of(one.term)) for group in groups for one in group)
        return words <= self.most_words and len(self.write(groups)) <= self.most_characters


def words_of(term: str) -> list[str]:
    """These systems index no punctuation, and most of it would be read as syntax."""
    return _WORD.findall(term)


def _phrase(words: list[str]) -> str:
    text = " ".join(words)
    return text if text.isalnum() and not _OPERATOR.fullmatch(text) else f'"{text}"'


def _quoted(one: Alternative) -> str:
    return _phrase(words_of(one.term))


def _uspto(one: Alternative) -> str:
    words = words_of(one.term)
    words = [word for word in words if not _USPTO_STOP_WORDS.fullmatch(word)] or words
    text = " ADJ ".join(_phrase([word]) for word in words)
    return f"({text})" if len(words) > 1 else text


# In full width these marks are text to J-PlatPat; in half width they are syntax.
_FULL_WIDTH = {ord(mark): ord(mark) + 0xFEE0 for mark in "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"}


def _jplatpat(one: Alternative) -> str:
    text = one.term.translate(_FULL_WIDTH)
    return f"'{text}'/TX" if " " in text else f"{text}/TX"


def _lucene(one: Alternative) -> str:
    text = _phrase([re.sub(r'["\\]', r"\\\g<0>", one.term)])
    if not text.isascii() and not text.startswith('"'):  # else its tokens would be ORed
        text = f'"{text}"'
    return text if one.weight == 1 else f"{text}^{one.weight:.2g}"


DIALECTS: dict[System, Dialect] = {
    "uspto": Dialect(_uspto, japanese=False),
    "espacenet": Dialect(_quoted, japanese=False, most_words=10),
    "google": Dialect(_quoted),
    "jplatpat": Dialect(_jplatpat, "+", "*", "[]", most_characters=500),
    "lucene": Dialect(_lucene),
}
