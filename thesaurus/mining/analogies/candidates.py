"""Pairs gathered by pattern, each with the merit of its evidence.

A pair's fit in a cluster is its merit plus the weighted AvSS of its terms. The weights were set by
reading clusters, so that a fit of about 0.6 is a fair analogy.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.kernels import Bools, Floats, Ints
from thesaurus.mining.analogies.arrays import variety
from thesaurus.mining.analogies.forms import ABBREVIATION, Form, form_of
from thesaurus.mining.analogies.links import Links, least_documents, pattern_text
from thesaurus.mining.analogies.mentions import Mentions
from thesaurus.mining.analogies.space import Space
from thesaurus.text.analysis import Tag

LEAST_PAIRS = 3

_LABEL = re.compile(r"\d|(?<!\S)[a-z](?!\S)")
_OF = ("of", "の")
_SILENT = (Tag.SIGN, Tag.BOILERPLATE, Tag.FUNCTION)


class Candidate(NamedTuple):
    pattern: str
    a: Ints
    b: Ints
    mentions: Ints  # for each pair, one in a sentence that has both
    merits: Floats
    weights: tuple[float, float]  # of the AvSS of each side

    def only(self, rows: Ints) -> "Candidate":
        kept = self.a[rows], self.b[rows], self.mentions[rows], self.merits[rows]
        return Candidate(self.pattern, *kept, self.weights)


def association(mentions: Mentions, links: Links) -> Floats:
    """The share of links whose terms have less of their documents in common than these do."""
    apart = np.sqrt(mentions.documents[links.a] * mentions.documents[links.b])
    share = (links.pair_documents - 0.7) / apart  # one document may be chance
    _, numbers, counts = np.unique(share, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - counts / 2)[numbers] / max(len(share), 1))


def by_joining_words(mentions: Mentions, links: Links) -> Iterator[Candidate]:
    """Patterns such as "A is a salt of B"."""
    defining = mentions.headwords[links.left]
    merits = np.where(defining, _in_definition(mentions, links), _in_prose(mentions, links))
    usable = np.flatnonzero(
        (defining | (links.documents >= least_documents(mentions))) & (merits > 0)
    )
    patterns = 2 * links.patterns[usable].astype(np.int64) + defining[usable]
    varied = np.minimum(*(variety(patterns, side[usable]) for side in (links.a, links.b)))[patterns]
    usable, patterns = usable[varied >= LEAST_PAIRS], patterns[varied >= LEAST_PAIRS]
    order = np.argsort(patterns, kind="stable")
    for rows in np.split(usable[order], np.flatnonzero(np.diff(patterns[order])) + 1):
        if not len(rows):
            continue
        left, right = links.left[rows[0]], links.right[rows[0]]
        pattern = pattern_text(mentions, left, right)
        if specificity := _specificity(mentions, left, right):
            weights = (0.1, 0.45) if defining[rows[0]] else (0.3, 0.3)
            a, b, places = links.a[rows], links.b[rows], links.left[rows]
            yield Candidate(pattern, a, b, places, merits[rows] + specificity, weights)


def _in_definition(mentions: Mentions, links: Links) -> Floats:
    """B should be specific, and all that the definition says after the pattern."""
    text, ends = mentions.text, mentions.ends[links.right]
    final = ends == text.bounds[mentions.sentences[links.right] + 1]
    following = text.tags.take(ends, mode="clip")
    closed = np.isin(following, (Tag.PUNCTUATION, Tag.FUNCTION, Tag.VERB)) & ~final
    rarity = 1 - np.log(mentions.documents[links.b]) / np.log(len(text.documents) + 1)
    wordy = (ends - mentions.starts[links.right] - 2).clip(0, 2)
    whole = final | (mentions.nominal[links.right] & ~_before_of(mentions, links.right))
    return np.asarray(whole * (0.035 + 0.17 * final + 0.08 * closed + 0.25 * rarity - 0.04 * wordy))


def _in_prose(mentions: Mentions, links: Links) -> Floats:
    """The pair should be firm, and neither term a mere part of a longer phrase."""
    tags, starts = mentions.text.tags, mentions.starts[links.left]
    before = np.where(np.isin(tags[starts - 1], _SILENT), tags[starts - 2], tags[starts - 1])
    governed = (before == Tag.PARTICLE) & (mentions.text.lang == "en")
    typical = links.documents / links.pair_documents
    merits = 0.15 * association(mentions, links) + 0.05 * typical + 0.1 * ~governed
    return np.asarray(merits * ~_before_of(mentions, links.right))


def _before_of(mentions: Mentions, which: Ints) -> Bools:
    of = [number for number, word in enumerate(mentions.words[:1000]) if word in _OF]
    return np.isin(mentions.stream.take(mentions.ends[which], mode="clip"), of)


def _specificity(mentions: Mentions, left: int, right: int) -> float:
    """How surely the words between two mentions name a relation. 0 if they cannot."""
    first, stop = mentions.ends[left], mentions.starts[right]
    said = [tag for tag in mentions.text.tags[first:stop].tolist() if tag not in _SILENT]
    if not said or said[-1] not in (Tag.PARTICLE, Tag.VERB):
        return 0
    if mentions.headwords[left]:
        return 0.08 * (Tag.NOUN in said) + 0.04 * min(sum(t <= Tag.ADVERB for t in said), 3)
    if {Tag.CONJUNCTION, Tag.PUNCTUATION, Tag.NOUN} & set(said):
        return 0  # a list, or boilerplate that runs across other terms
    last = mentions.words[mentions.stream[stop - 1]]
    modifies = said[-1] == Tag.VERB or (len(said) > 1 and last in _OF)
    if mentions.text.lang == "ja" and not modifies:
        return 0  # A and B only share a later predicate
    return 0.01 + 0.07 * (Tag.VERB in said)


def by_form(mentions: Mentions, found: Sequence[Links], space: Space) -> Iterator[Candidate]:
    """Patterns such as "X acid : X salt"."""
    a, b, places = np.hstack([(links.a, links.b, links.left) for links in found])
    firmness = np.concatenate([association(mentions, links) for links in found])
    merits = 0.15 * np.where(mentions.headwords[places], 0.8, firmness)
    by_merit = np.argsort(-merits, kind="stable")
    unordered = np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)
    rows = by_merit[np.unique(unordered[by_merit], return_index=True)[1]]
    by_forms: dict[Form, list[tuple[int, int, int]]] = defaultdict(list)
    for row, x, y in zip(rows.tolist(), a[rows].tolist(), b[rows].tolist(), strict=True):
        if form := form_of(space.spellings[x], space.spellings[y]):
            if (len(form.a), form.a) > (len(form.b), form.b):
                form, x, y = form.backwards(), y, x
            by_forms[form].append((x, y, row))
    for form, members in by_forms.items():
        if len(members) >= LEAST_PAIRS:
            xs, ys, rows = np.array(members, np.int32).T
            pattern = form.pattern(mentions.text.lang)
            merit, weight = _contrast(form, space)
            yield Candidate(pattern, xs, ys, places[rows], merits[rows] + merit, (weight, 0))


def _contrast(form: Form, space: Space) -> tuple[float, float]:
    """How clear a relation the parts that differ make, and how alike the X must be to make one."""
    a, b = form.a.split(), form.b.split()
    if form == ABBREVIATION:
        return 0.7, 0
    if _LABEL.search(f"{form.a} {form.b}"):
        return 0, 0  # labels and serial numbers
    if "X" not in a or "X" not in b:  # an affix
        return 0.5, 0.2
    if a == ["X"]:  # a new head makes a new thing; a modifier only narrows
        return (0.33, 0.45) if b[0] == "X" else (0.24, 0.4)
    if (a[0] == "X") != (b[0] == "X"):
        return 0, 0
    differing = (w for w in a if w not in b), (w for w in b if w not in a)
    x, y = space.words.of_phrases([" ".join(words) for words in differing])
    if a[0] == "X":  # two heads need not be alike: 入力部 handles 入力信号
        return 0.36 + 0.27 * max(float(x @ y), 0), 0.22
    return 0.26 + 0.5 * float(x @ y), 0.08
