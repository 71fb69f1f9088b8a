"""Cutting English into tokens and sentences."""

# ruff: noqa: SIM109  (a tuple test is slower to compile and to run)

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from thesaurus.kernels import Bools, Ints, kernel
from thesaurus.text.cleaning import clean
from thesaurus.text.english.lexicon import (
    ABBREVIATION,
    BROKEN,
    FILLER,
    JOINT,
    LABEL,
    MARK,
    STOP,
    look_up,
)
from thesaurus.text.interning import code_points, number_slices

# The classes of character. Those from HYPHEN up can be inside a word; those from DIGIT make one.
SPACE, SYMBOL, OPEN, CLOSE, BACKSLASH, END, SLASH, HYPHEN, POINT, COMMA, APOSTROPHE = range(11)
DIGIT, UPPER, LOWER = range(11, 14)


def _character_classes() -> Ints:
    characters = np.arange(1 << 16, dtype=np.uint32).view("U1")
    classes = np.full(1 << 16, SYMBOL, np.uint8)
    classes[np.strings.isalnum(characters)] = LOWER
    classes[np.strings.isupper(characters)] = UPPER
    classes[np.strings.isdecimal(characters)] = DIGIT
    classes[np.strings.isspace(characters)] = SPACE
    marks = {"_′": LOWER, "-‐": HYPHEN, "/": SLASH, ".": POINT, ",": COMMA, "'’": APOSTROPHE}
    marks |= {"?!": END, "([{": OPEN, ")]}": CLOSE, "\\": BACKSLASH}
    for group, value in marks.items():
        classes[code_points(group)] = value
    return classes


_CLASSES = _character_classes()
_NEWLINE = ord("\n")
_BLOCK = 1 << 16  # characters; `take` copies its indices, and a block's stay in the cache


@dataclass(frozen=True)
class Tokens:
    text: str  # the cleaned paragraphs, joined
    words: list[str]
    stems: list[str]
    word_kinds: Ints
    numbers: Ints  # for each token, its word
    kinds: Ints
    starts: Ints
    ends: Ints
    paragraph_bounds: Ints
    sentence_bounds: Ints


def tokenise(paragraphs: Sequence[str]) -> Tokens:
    cleaned = [clean(paragraph) for paragraph in paragraphs]
    text = " ".join([*cleaned, "  "])
    points = code_points(text)
    classes = classify(points)
    starts, ends = _cut(classes)
    words, numbers = number_slices(text, points, starts, ends)
    entries = list(map(look_up, words))
    word_kinds = np.array([kind for kind, _ in entries], np.int32)
    kinds = word_kinds.take(numbers)
    paragraph_starts = np.cumsum([0, *(len(paragraph) + 1 for paragraph in cleaned)])
    paragraph_bounds = starts.searchsorted(paragraph_starts).astype(np.int32)
    opens = np.zeros(len(starts) + 1, np.bool_)
    opens[paragraph_bounds] = True
    _read_marks(points, classes, starts, ends, kinds, opens)
    return Tokens(
        text=text,
        words=words,
        stems=[stem for _, stem in entries],
        word_kinds=word_kinds,
        numbers=numbers,
        kinds=kinds,
        starts=starts,
        ends=ends,
        paragraph_bounds=paragraph_bounds,
        sentence_bounds=np.flatnonzero(opens).astype(np.int32),
    )


def classify(points: Ints) -> Ints:
    classes = np.empty(len(points), np.uint8)
    for start in range(0, len(points), _BLOCK):
        block = slice(start, start + _BLOCK)
        _CLASSES.take(points[block], mode="clip", out=classes[block])
    return classes


@kernel
def _cut(classes: Ints) -> tuple[Ints, Ints]:
    """Where tokens start and end. The text ends with spaces.

    1,3-butadiene, H.264 and IL-6 are one token each; boundary-layer is three.
    """
    starts = np.empty(len(classes), np.int64)
    ends = np.empty(len(classes), np.int64)
    count = i = 0
    while i < len(classes):
        start, first = i, classes[i]
        i += 1
        if first == SPACE:
            continue
        while first >= DIGIT:
            while classes[i] >= DIGIT:
                i += 1
            mark = classes[i]
            if mark < HYPHEN or classes[i + 1] < DIGIT:
                break
            before, after = classes[i - 1], classes[i + 1]
            if not (
                (mark == POINT and (before != LOWER or after != UPPER))
                or (mark == HYPHEN and (after == DIGIT or first == before == DIGIT))
                or (mark == COMMA and before == after == DIGIT)
                or (mark == COMMA and before == after == UPPER and i == start + 1)
                or (mark == APOSTROPHE and after != DIGIT)
            ):
                break
            i += 1
        starts[count], ends[count] = start, i
        count += 1
    return starts[:count], ends[:count]


@kernel
def _read_marks(
    points: Ints, classes: Ints, starts: Ints, ends: Ints, kinds: Ints, opens: Bools
) -> None:
    """Note the tokens that open a sentence, the joints, and the words that marks break off."""
    for i in range(1, len(starts) - 1):
        if not kinds[i] & MARK or opens[i] or opens[i + 1]:
            continue
        at, left, right = starts[i], kinds[i - 1], kinds[i + 1]
        mark, following = classes[at], classes[starts[i + 1]]
        tight_left, tight_right = classes[at - 1] != SPACE, classes[at + 1] != SPACE
        lone_right = ends[i + 1] == starts[i + 1] + 1
        shortened = following == UPPER and classes[ends[i + 1]] == POINT
        breaks_left = breaks_right = cited = False
        if mark == HYPHEN or mark == SLASH:
            wrapped = mark == HYPHEN and points[at + 1] == _NEWLINE
            if tight_left and (tight_right or wrapped):
                if (left | right) & MARK:
                    breaks_left = breaks_right = mark == HYPHEN  # 2-(4-tolyl)-ethanol
                else:
                    kinds[i] |= JOINT
        elif mark == POINT and tight_left and left & (ABBREVIATION | LABEL):
            opens[i + 1] = following == UPPER and right & (STOP | LABEL) == STOP
            cited = True
            if starts[i - 1] == at - 1 and classes[at - 1] == UPPER and following == LOWER:
                kinds[i] |= 0 if right else JOINT  # E. coli
        elif mark == POINT or mark == END:
            opens[i + 1] = not tight_right
            cited = shortened or following in (DIGIT, COMMA, CLOSE)  # Biol. Chem. 12
        elif mark == COMMA:
            cited = right & BROKEN > 0 or (shortened and lone_right)  # Lee, et al; Lee, J.
        elif mark == OPEN:  # poly(lactide), but not sensor(s) or sensor(12)
            breaks_left = tight_left and following != DIGIT and not lone_right
            breaks_right = classes[at - 1] == HYPHEN
        elif mark == CLOSE or mark == BACKSLASH:
            breaks_right = tight_right
        elif mark == APOSTROPHE and tight_left and lone_right:  # the Council' s
            kinds[i + 1] |= FILLER
        if breaks_left or (cited and classes[starts[i - 1]] == UPPER and classes[at - 1] == LOWER):
            kinds[i - 1] |= BROKEN
        if breaks_right:
            kinds[i + 1] |= BROKEN
