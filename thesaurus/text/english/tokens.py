"""Cutting English into tokens and sentences."""

# ruff: noqa: SIM109  (a tuple test is slower to compile and to run)

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from thesaurus.kernels import Bools, Ints, kernel
from thesaurus.text.cleaning import clean
from thesaurus.text.english.lexicon import ABBREVIATION, LABEL, MARK, STOP, look_up
from thesaurus.text.interning import code_points, hash_spans, number_hashes

# The classes of character. Those from DIGIT up make words.
SPACE, SYMBOL, HYPHEN, SLASH, POINT, COMMA, APOSTROPHE, END, DIGIT, UPPER, LOWER = range(11)


def _character_classes() -> Ints:
    characters = np.arange(1 << 16, dtype=np.uint32).view("U1")
    classes = np.full(1 << 16, SYMBOL, np.int32)
    classes[np.strings.isalnum(characters)] = LOWER
    classes[0x300:0x370] = LOWER  # combining accents
    classes[np.strings.isupper(characters)] = UPPER
    classes[np.strings.isdecimal(characters)] = DIGIT
    classes[np.strings.isspace(characters)] = SPACE
    marks = {"_′": LOWER, "-‐": HYPHEN, "/": SLASH, ".": POINT, ",": COMMA, "'’": APOSTROPHE}
    for group, value in (marks | {"?!": END}).items():
        classes[code_points(group)] = value
    return classes


_CLASSES = _character_classes()


@dataclass(frozen=True)
class Tokens:
    text: str  # the cleaned paragraphs, joined
    words: list[str]
    stems: list[str]
    traits: Ints  # for each word, hashes of what the tagger sees in it
    numbers: Ints  # for each token, its word
    kinds: Ints
    starts: Ints
    ends: Ints
    joints: Bools  # whether it is a hyphen or slash that ties two words
    paragraph_bounds: Ints
    sentence_bounds: Ints


def tokenise(paragraphs: Sequence[str]) -> Tokens:
    cleaned = [clean(paragraph) for paragraph in paragraphs]
    text = " ".join([*cleaned, " "])
    points = code_points(text)
    classes = _CLASSES.take(points, mode="clip")
    starts, ends = _cut(classes)
    numbers, firsts = number_hashes(hash_spans(points, starts, ends))
    spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    words = [text[start:end] for start, end in spans]
    entries = list(map(look_up, words))
    kinds = np.array([kind for kind, _ in entries], np.int32)[numbers]
    paragraph_starts = np.cumsum([0, *(len(paragraph) + 1 for paragraph in cleaned)])
    paragraph_bounds = np.searchsorted(starts, paragraph_starts).astype(np.int32)
    opens = np.zeros(len(starts) + 1, np.bool_)
    opens[paragraph_bounds] = True
    joints = _read_marks(points, classes, starts, ends, kinds, opens)
    return Tokens(
        text=text,
        words=words,
        stems=[stem for _, stem in entries],
        traits=_traits(words),
        numbers=numbers,
        kinds=kinds,
        starts=starts,
        ends=ends,
        joints=joints,
        paragraph_bounds=paragraph_bounds,
        sentence_bounds=np.flatnonzero(opens).astype(np.int32),
    )


@kernel
def _cut(classes: Ints) -> tuple[Ints, Ints]:
    """Where tokens start and end. The text ends with a space.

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
            if mark <= SYMBOL or classes[i + 1] < DIGIT:
                break
            before, after = classes[i - 1], classes[i + 1]
            if not (
                (mark == POINT and (before != LOWER or after != UPPER))
                or (mark == HYPHEN and (after == DIGIT or (first == DIGIT and before == DIGIT)))
                or (mark == COMMA and before == after and (after == DIGIT or i == start + 1))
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
) -> Bools:
    """Note in `opens` the tokens that open a sentence, and return the joints."""
    joints = np.zeros(len(starts), np.bool_)
    for i in range(1, len(starts) - 1):
        if kinds[i] != MARK or opens[i] or opens[i + 1]:
            continue
        mark, following = classes[starts[i]], classes[starts[i + 1]]
        tight_left, tight_right = ends[i - 1] == starts[i], ends[i] == starts[i + 1]
        if mark == HYPHEN or mark == SLASH:
            wrapped = mark == HYPHEN and points[ends[i]] < 32
            between_words = not (kinds[i - 1] | kinds[i + 1]) & MARK
            joints[i] = between_words and tight_left and (tight_right or wrapped)
        elif mark == POINT and tight_left and kinds[i - 1] & (ABBREVIATION | LABEL):
            opens[i + 1] = following == UPPER and kinds[i + 1] & (STOP | LABEL) == STOP
            initial = ends[i - 1] - starts[i - 1] == 1 and classes[starts[i - 1]] == UPPER
            joints[i] = initial and following == LOWER and not kinds[i + 1]  # E. coli
        elif mark == POINT or mark == END:
            opens[i + 1] = not tight_right
    return joints


def _traits(words: list[str]) -> Ints:
    """Each word without its case; its last four, three and two letters; and its shape."""
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    ends = np.cumsum(lengths)
    starts = ends - lengths
    points = code_points("".join(words))
    folded = np.where(points < 128, points | 32, points)
    folded.flags.writeable = False  # as `points` is, so that one compiled kernel serves both
    classes = _CLASSES.take(points, mode="clip")
    second = np.minimum(starts + 1, ends - 1)
    shapes = classes[starts] + 16 * classes[second] + 256 * classes[ends - 1]
    tails = [hash_spans(folded, np.maximum(starts, ends - n), ends) for n in (99, 4, 3, 2)]
    traits = np.zeros((len(words) + 1, 5), np.int64)  # the last row is for beyond the sentence
    traits[:-1].T[:] = *tails, shapes + 4096 * np.minimum(lengths, 3)
    return traits
