"""Linking noun phrases to verbs: a linear model ranks the candidates of each phrase."""

import re

import numpy as np

from thesaurus.kernels import Ints, kernel
from thesaurus.text.english import tagger
from thesaurus.text.english.candidates import (
    AFTER,
    COLUMNS,
    CONJUNCT,
    LANDMARKS,
    LEAD,
    NONE,
    OTHER,
    PHRASE,
    SORT,
    TARGET,
    candidates,
)
from thesaurus.text.english.tagger import EDGE, PREPOSITION, Sentences
from thesaurus.text.interning import SCATTER

SUBJECT, OBJECT = -1, -2  # any other relation is the number of a preposition's word
SLOT_BITS = 19
_BLOCK = 1024  # phrases whose features are held at once

# A feature joins the candidate's sort with up to four atoms. An atom is a column of the
# candidate, or a position, an offset and what is read there. `other` is a conjunct's lead.
_FEATURES = """
    lead.word rank target.tag
    lead.word target.word
    lead.word lead-1.word rank
    lead.word head.word rank
    lead.word path
    path target.tag next.tag
    lead.tag seen rank
    lead.tag distance target.tag
    lead.tag next.word next+1.tag
    target.word head.word
    lead.tag target.tag target-1.word rank
    lead.word target.word target+1.word
    lead.word lead-1.tag clause.tag prior_lead.word
    lead.tag next.tag ahead.tag clause.tag
    lead.word lead+1.word rank
    lead.tag target-1.tag target+1.tag target.tag
    lead.word other.word other.tag rank
    seen lead.word target.tag target-1.tag
    lead.tag target.word rank
    next.word lead.word rank
    head.tail lead.word next.tag
    path lead.tag clause.tag target-1.tag
    lead.word prior.word lead-1.tag
    lead+1.word other+1.word rank
    head.tail target.tail lead.tag
    lead.tag target.habit target.tag target+1.tag
    lead.tag head.habit next.habit next.tag
    lead.tag clause.word ahead.word
    lead.tag other.tag other-1.tag seen
    lead.tag ahead.tag ahead-1.tag prior_lead.tag
"""
_ANCHORS = (*LANDMARKS, "target", "other")
_READINGS = {"word": tagger.WORD, "tail": tagger.TAIL2, "habit": tagger.HABIT, "tag": -1}


def _compile(features: str) -> tuple[Ints, Ints]:
    """Each positional atom's anchor, offset and reading; and each feature's atoms."""
    rows = [line.split() for line in features.strip().splitlines()]
    parts = sorted(set(re.findall(r"(\w+)([+-]\d)?\.(\w+)", features)))
    names = [*COLUMNS, *(f"{anchor}{offset}.{reading}" for anchor, offset, reading in parts)]
    atoms = [(_ANCHORS.index(a), int(offset or 0), _READINGS[r]) for a, offset, r in parts]
    padded = [[*row, "sort", "sort"][:4] for row in rows]
    return np.array(atoms), np.array([[*map(names.index, row)] for row in padded], np.uint32)


_ATOMS, _TEMPLATES = _compile(_FEATURES)
# Multiply-shift hashing: a slot is the high bits of a sum of atoms, each times its own factor.
_FACTORS = np.full(len(COLUMNS) + len(_ATOMS), SCATTER).cumprod()


def link(text: Sentences, marks: Ints, weights: Ints) -> tuple[Ints, Ints]:
    """Each phrase's verb position, or -1, and its relation."""
    verbs, relations = np.empty((2, len(marks)), np.int64)
    plain = plain_relations(text, marks)
    for first in range(0, len(marks), _BLOCK):
        options, slots = describe(text, marks, first, min(first + _BLOCK, len(marks)))
        _choose(options, slots, weights, plain, verbs, relations)
    return verbs, relations


def plain_relations(text: Sentences, marks: Ints) -> Ints:
    """Each phrase's preposition, or else OBJECT: its relation to a verb before it."""
    leads = marks[:, LEAD]
    return np.where(text.tags[leads] == PREPOSITION, text.words[leads], OBJECT)


def describe(text: Sentences, marks: Ints, first: int, last: int) -> tuple[Ints, Ints]:
    """The candidates of some phrases, and the slots of their features."""
    options = candidates(text.traits, text.words, text.tags, marks, first, last)
    return options, _slots(text.traits, text.words, text.tags, marks, options)


@kernel
def _slots(traits: Ints, words: Ints, tags: Ints, marks: Ints, options: Ints) -> Ints:
    slots = np.empty((len(options), len(_TEMPLATES)), np.uint32)
    values = np.empty(len(_FACTORS), np.int64)
    for row in range(len(options)):
        phrase, sort = options[row, PHRASE], options[row, SORT]
        other = marks[options[row, OTHER], LEAD] if sort == CONJUNCT else 1  # 1 is an edge
        for column in range(len(COLUMNS)):
            values[column] = (options[row, column] + 1) * _FACTORS[column]
        for atom in range(len(_ATOMS)):
            anchor, reading = _ATOMS[atom, 0], _ATOMS[atom, 2]
            if anchor >= len(LANDMARKS):
                at = options[row, TARGET] if anchor == len(LANDMARKS) else other
            elif sort == NONE:  # a phrase's first candidate; its own atoms serve the rest
                at = marks[phrase, anchor]
            else:
                continue
            i = at + _ATOMS[atom, 1]
            value = tags[i] if reading < 0 else traits[words[i], reading]
            value = EDGE if tags[at] == EDGE else value
            values[len(COLUMNS) + atom] = (value + 1) * _FACTORS[len(COLUMNS) + atom]
        for t in range(len(_TEMPLATES)):
            value = values[SORT] + values[_TEMPLATES[t, 0]] + values[_TEMPLATES[t, 1]]
            value += values[_TEMPLATES[t, 2]] + values[_TEMPLATES[t, 3]]
            slots[row, t] = value >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1
    return slots


@kernel
def _choose(
    options: Ints, slots: Ints, weights: Ints, plain: Ints, verbs: Ints, relations: Ints
) -> None:
    best = 0
    for row in range(len(options)):
        score = 0
        for feature in range(slots.shape[1]):
            score += weights[slots[row, feature]]
        phrase, sort, other = options[row, PHRASE], options[row, SORT], options[row, OTHER]
        if sort == NONE or score > best:
            best = score
            if sort == CONJUNCT:
                verbs[phrase], relations[phrase] = verbs[other], relations[other]
            else:
                verbs[phrase] = options[row, TARGET] if sort else -1
                subject = sort == AFTER and plain[phrase] == OBJECT
                relations[phrase] = SUBJECT if subject else plain[phrase]
