"""Pairs gathered by pattern, each with the merit of its evidence. Merits are from 0 to about 1."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Floats, Ints
from thesaurus.mining.analogies.forms import ABBREVIATION, Form, form_of
from thesaurus.mining.analogies.likeness import Space
from thesaurus.mining.analogies.links import Links, pattern_text
from thesaurus.mining.analogies.mentions import Mentions, written
from thesaurus.text.analysis import Tag

LEAST_PAIRS = 3


class Candidate(NamedTuple):
    pattern: str
    rows: Ints  # of the links
    a: Ints
    b: Ints
    merits: Floats
    weights: tuple[float, float]  # what the likeness of each side adds to a pair's merit


def association(mentions: Mentions, links: Links) -> Floats:
    """How firmly two terms go together: their share of each other's documents, on a log scale."""
    together = links.pair_documents - 0.7
    share = together / np.sqrt(mentions.documents[links.a] * mentions.documents[links.b])
    return np.asarray(1 + np.log10(share) / 3).clip(0, 1)


def by_joining_words(mentions: Mentions, links: Links) -> Iterator[Candidate]:
    """Patterns such as "A is a salt of B"."""
    defining = mentions.headwords[links.left]
    tags = np.append(mentions.text.tags, Tag.PUNCTUATION)
    ends, stops = mentions.ends[links.right], mentions.text.bounds[mentions.sentences + 1]
    final = ends == stops[links.right]
    whole = final | np.isin(tags[ends], (Tag.PUNCTUATION, Tag.FUNCTION, Tag.VERB))
    rarity = 1 - np.log(mentions.documents[links.b]) / np.log(len(mentions.text.documents) + 1)
    typical = links.documents / links.pair_documents
    merits = np.where(
        defining,
        0.1 * final + 0.1 * whole + 0.2 * rarity,
        0.3 * association(mentions, links) + 0.1 * typical - 0.1,
    )
    usable = np.flatnonzero(defining | (links.documents >= links.least_documents))
    patterns = 2 * links.patterns[usable].astype(np.int64) + defining[usable]
    varied = np.minimum(*(_variety(patterns, side[usable]) for side in (links.a, links.b)))
    usable, patterns = usable[varied >= LEAST_PAIRS], patterns[varied >= LEAST_PAIRS]
    order = np.argsort(patterns, kind="stable")
    for rows in np.split(usable[order], np.flatnonzero(np.diff(patterns[order])) + 1):
        if len(rows):
            left, right = links.left[rows[0]], links.right[rows[0]]
            between = tags[mentions.ends[left] : mentions.starts[right]].tolist()
            if specificity := _specificity(between, defining[rows[0]]):
                yield Candidate(
                    pattern_text(mentions, left, right),
                    rows,
                    links.a[rows],
                    links.b[rows],
                    merits[rows] + specificity,
                    (0.1, 0.5) if defining[rows[0]] else (0.35, 0.35),
                )


def _variety(patterns: Ints, terms: Ints) -> Ints:
    return np.bincount(distinct(patterns << 32 | terms) >> 32)[patterns]


def _specificity(tags: list[int], defining: bool) -> float:
    """How surely a run of words names a relation. 0 for a list, or for the end of one."""
    said = [tag for tag in tags if tag not in (Tag.SIGN, Tag.BOILERPLATE, Tag.FUNCTION)]
    if not said or said[-1] in (Tag.CONJUNCTION, Tag.PUNCTUATION, Tag.NUMBER):
        return 0
    if defining:
        return 0.1 + 0.1 * (Tag.NOUN in said) + 0.05 * (len(said) > 2)
    if {Tag.CONJUNCTION, Tag.PUNCTUATION, Tag.NOUN} & set(said):
        return 0
    return 0.05 + 0.1 * (Tag.VERB in said)


def by_form(mentions: Mentions, links: Links, space: Space) -> Iterator[Candidate]:
    """Patterns such as "X acid : X salt"."""
    low, high = np.minimum(links.a, links.b).astype(np.int64), np.maximum(links.a, links.b)
    by_strength = np.argsort(-links.pair_documents, kind="stable")
    rows = by_strength[np.unique((low << 32 | high)[by_strength], return_index=True)[1]]
    terms = distinct(np.concatenate([low, high]))
    spellings = dict(zip(terms.tolist(), mentions.spellings(terms), strict=True))
    found: dict[Form, list[tuple[int, int, int]]] = defaultdict(list)
    for row, a, b in np.column_stack([rows, links.a[rows], links.b[rows]]).tolist():
        if form := form_of(spellings[a], spellings[b]):
            if (len(form.a), form.a) > (len(form.b), form.b):
                form, a, b = form.backwards(), b, a
            found[form].append((row, a, b))
    merits = np.where(mentions.headwords[links.left], 0.2, 0.25 * association(mentions, links))
    for form, members in found.items():
        if len(members) >= LEAST_PAIRS:
            rows, a, b = np.array(members).T
            pattern = " : ".join(written(side, mentions.text.lang) for side in form)
            yield Candidate(pattern, rows, a, b, merits[rows] + _contrast(form, space), (0.1, 0.1))


def _contrast(form: Form, space: Space) -> float:
    """How clear a relation the parts that differ make."""
    if form == ABBREVIATION:
        return 0.6
    a, b = form.a.split(), form.b.split()
    if "X" not in a or "X" not in b:
        return 0.45
    if a == ["X"]:
        return 0.4 if b[0] == "X" else 0.3
    if a.index("X") * b.index("X") == 0 and a.index("X") + b.index("X") > 0:
        return 0.1
    return 0.2 + 0.4 * space.cosine([w for w in a if w not in b], [w for w in b if w not in a])
