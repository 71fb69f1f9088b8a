"""What the model sees of a pair of phrases. Every feature is the same in either order."""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Postfix, Prefix

from thesaurus.arrays import unit
from thesaurus.kernels import Bools, Floats
from thesaurus.keys import term_key
from thesaurus.mining.closeness.space import Space, stems_of
from thesaurus.mining.pairs.lexicon import ALIKE, Wording
from thesaurus.mining.pairs.spelling import are_opposed
from thesaurus.text import analyse
from thesaurus.text.english.lexicon import look_up

_MOST_WORDS = 8  # of a longer phrase the last are kept, since the head is there
_MOST_CHARACTERS = 300
_BLOCK = 512
_WORD = re.compile(r"[^\W_]+")


class Phrase(NamedTuple):
    keys: tuple[str, ...]
    stems: tuple[str, ...]


Pair = tuple[Phrase, Phrase]  # the shorter first


def read_pairs(pairs: Sequence[tuple[str, str]], lang: str) -> list[Pair]:
    labels = list({label for pair in pairs for label in pair})
    words = _words([label[-_MOST_CHARACTERS:] for label in labels], lang)
    phrases = {
        label: Phrase(*zip(*(its[-_MOST_WORDS:] or [(label, label)]), strict=True))
        for label, its in zip(labels, words, strict=True)
    }
    ordered = (sorted(map(phrases.__getitem__, p), key=lambda x: (len(x.keys), x)) for p in pairs)
    return [(a, b) for a, b in ordered]


def _words(labels: list[str], lang: str) -> list[list[tuple[str, str]]]:
    """The key and the stem of each word of each label."""
    if lang == "en":
        split = (_WORD.findall(normalize("NFKC", label).lower()) for label in labels)
        return [[(term_key(w), look_up(w)[1] or w) for w in words] for words in split]
    analysis = analyse(labels, lang)
    words = list(zip(map(term_key, analysis.words), stems_of(analysis), strict=True))
    return [
        [words[token] for token in analysis.tokens[start:end] if _WORD.search(words[token][0])]
        for start, end in pairwise(analysis.paragraph_bounds.tolist())
    ]


def cues(pair: Pair) -> list[str]:
    """The words that can have a weight of their own, each marked with the part that it plays.

    = shared; - not shared; ~ and ! not shared, with and without others that are; ^ a head that
    differs. Then each two words that stand in one another's place.
    """
    a, b = (set(phrase.stems) for phrase in pair)
    heads = {phrase.stems[-1] for phrase in pair}
    kind = "~" if a & b else "!"
    return [
        *(f"={word}" for word in sorted(a & b)),
        *(f"{part}{word}" for word in sorted(a ^ b) for part in ("-", kind)),
        *(f"^{word}" for word in sorted(heads) if len(heads) > 1),
        *sorted(" ".join(sorted((x, y))) for x in a - b for y in b - a),
    ]


def features(pairs: Sequence[Pair], space: Space, synonyms: Wording) -> Floats:
    """A row for each pair."""
    blocks = (pairs[start : start + _BLOCK] for start in range(0, len(pairs), _BLOCK))
    meanings = np.vstack([_meaning(block, space, synonyms) for block in blocks])
    return np.hstack([[_spelling(a, b) for a, b in pairs], meanings], dtype=np.float32)


def _spelling(a: Phrase, b: Phrase) -> list[float]:
    """Which words are shared and where they stand, and how alike the rest is spelt."""
    x, y = "".join(a.keys), "".join(b.keys)
    short, long = max(min(len(x), len(y)), 1), max(len(x), len(y), 1)
    shared = set(a.stems) & set(b.stems)
    rest = ["".join(k for k, s in zip(*p, strict=True) if s not in shared) for p in (a, b)]
    initials = "".join(key[:1] for key in b.keys)
    return [
        *(len(a.keys), len(b.keys), len(a.keys) == len(b.keys), len(shared), short / long),
        *(len(shared) / len(set(p.stems)) for p in (a, b)),
        *(not shared, not rest[0], not rest[1], a.stems == b.stems),
        len(set(a.keys) & set(b.keys)) - len(shared),
        *(a.stems[i] == b.stems[j] for i in (0, -1) for j in (0, -1)),
        *(p.stems[i] in shared for p in (a, b) for i in (0, -1)),
        *(a.stems == part for part in (b.stems[: len(a.keys)], b.stems[-len(a.keys) :])),
        *(Prefix.similarity(x, y) / short, Postfix.similarity(x, y) / short),
        *(Indel.normalized_similarity(*two) for two in ((x, y), rest)),
        *(fuzz.partial_ratio(*two) / 100 for two in ((x, y), rest)),
        len(initials) > 1 and any(len(key) > 1 and key in initials for key in a.keys),
        any(map(str.isdigit, "".join(rest))),
    ]


class _Side(NamedTuple):
    """One phrase of each pair, as a row of words."""

    present: Bools
    own: Bools  # not in the other phrase
    rows: np.ndarray  # in the space
    rarity: Floats
    evidence: Floats  # how far its vectors can be trusted


def _meaning(pairs: Sequence[Pair], space: Space, synonyms: Wording) -> Floats:
    """How well each phrase's words find a like word in the other, by several kinds of likeness."""
    sides = [_side([p[i] for p in pairs], [p[1 - i] for p in pairs], space) for i in (0, 1)]
    a, b = sides
    columns, likenesses = [], list(_written_likeness(pairs, synonyms))
    for table in (space.usage, space.topic):
        x, y = (unit(table[side.rows].astype(np.float32)) for side in sides)
        likenesses.append(x @ y.transpose(0, 2, 1))
        for first, second in product((a.present, a.own), (b.present, b.own)):
            sums = _sum(x, first * a.rarity), _sum(y, second * b.rarity)
            columns.append((sums[0] * sums[1]).sum(axis=1))
    for likeness in likenesses:
        columns.append(likeness[:, -1, -1])
        for side, other, matrix in ((a, b, likeness), (b, a, likeness.transpose(0, 2, 1))):
            best = (matrix * other.present[:, None]).max(axis=2)
            rival = (matrix * other.own[:, None]).max(axis=2)
            columns += [_mean(best, side.present * side.rarity), *_summary(rival, side.own)]
    for side in sides:
        columns += [*_summary(side.rarity, side.own), *_summary(side.evidence, side.own)]
        columns.append(_mean(side.own, side.present * side.rarity))
    shared = a.present & ~a.own
    columns += [*_summary(a.rarity, shared), *_summary(a.evidence, shared)]
    return np.column_stack(columns)


def _side(phrases: list[Phrase], others: list[Phrase], space: Space) -> _Side:
    """The words stand at the right of their row, so that the heads share a column."""
    present = np.arange(_MOST_WORDS, 0, -1) <= np.array([[len(p.stems)] for p in phrases])
    own, rows = np.zeros_like(present), np.full(present.shape, -1)
    own[present] = [s not in q.stems for p, q in zip(phrases, others, strict=True) for s in p.stems]
    rows[present] = space.rows([stem for phrase in phrases for stem in phrase.stems])
    return _Side(present, own, rows, space.rarity(rows), np.log1p(space.documents[rows]))


def _written_likeness(pairs: Sequence[Pair], synonyms: Wording) -> Floats:
    """For every two words: how alike they are spelt, and if they are synonyms or opposites."""
    found = np.zeros((3, len(pairs), _MOST_WORDS, _MOST_WORDS), np.float32)
    for row, (a, b) in enumerate(pairs):
        for i, x in enumerate(a.keys, -len(a.keys)):
            alike = ALIKE.get(x, set()) | synonyms.get(x, set())
            for j, y in enumerate(b.keys, -len(b.keys)):
                spelt = Indel.normalized_similarity(x, y)
                found[:, row, i, j] = spelt, y in alike, are_opposed(x, y)
    return found


def _sum(vectors: Floats, weights: Floats) -> Floats:
    return unit((weights[:, None].astype(np.float32) @ vectors)[:, 0])


def _mean(values: Floats | Bools, weights: Floats | Bools) -> Floats:
    return np.asarray((values * weights).sum(axis=1) / weights.sum(axis=1).clip(min=1e-9))


def _summary(values: Floats, chosen: Bools) -> list[Floats]:
    """The mean, the greatest and the least of the chosen values in each row, or 0."""
    least = values.min(axis=1, where=chosen, initial=99) * chosen.any(axis=1)
    return [_mean(values, chosen), (values * chosen).max(axis=1), least]
