"""Linking noun phrases to verbs: a linear model ranks a few candidates for each phrase.

A candidate is no link, a verb before the phrase, a verb after it, or an earlier phrase whose
link it shares as a conjunct.
"""

# ruff: noqa: SIM109  (a tuple test is slower to compile and to run)

from typing import NamedTuple

import numpy as np

from thesaurus.kernels import Ints, kernel, mix
from thesaurus.text.english import tagger
from thesaurus.text.english.lexicon import QUANTIFIER
from thesaurus.text.english.tagger import (
    AUXILIARY,
    CONJUNCTION,
    DETERMINER,
    FINITE,
    NOUN,
    PREPOSITION,
    PUNCTUATION,
)

NONE, BEFORE, AFTER, CONJUNCT = range(4)
SUBJECT, OBJECT = -1, -2  # any other relation is the preposition's token
SLOTS = 1 << 19
_REACH = 40  # tokens
_EACH = 3  # candidates of one sort
_BLOCK = 2048  # phrases whose features are held at once

_ATOMS = """
    nothing head head_tail first lead lead_tag lead2 lead2_tag next next_tag next2_tag clause
    previous_lead ahead
    rank distance path seen word tag left left_tag right right_tag other_lead same
""".split()  # noqa: SIM905
_TEMPLATES = """
    lead rank tag; lead word; lead lead2 rank; lead head rank; lead path; path tag next_tag;
    lead_tag seen rank; lead_tag distance tag; lead_tag next next2_tag; word head;
    lead_tag tag left rank; lead word right; lead lead2_tag clause previous_lead;
    lead_tag next_tag ahead clause; lead first rank; lead_tag left_tag right_tag tag;
    lead other_lead rank same; seen lead tag left_tag; lead_tag word rank; next lead rank;
    head_tail lead next_tag; path lead_tag clause left_tag
"""
TEMPLATES = np.array(
    [[*map(_ATOMS.index, template.split()), 0, 0][:4] for template in _TEMPLATES.split(";")],
    np.uint32,
)


class Text(NamedTuple):
    """What the ranker sees."""

    traits: Ints
    words: Ints
    kinds: Ints
    tags: Ints
    starts: Ints  # of the phrases
    ends: Ints
    floors: Ints  # for each phrase, the bounds of its sentence
    ceilings: Ints


def link(text: Text, weights: Ints) -> tuple[Ints, Ints]:
    """Each phrase's verb token, or -1, and its relation."""
    verbs = np.empty(len(text.starts), np.int32)
    relations = np.empty(len(text.starts), np.int32)
    leads = find_leads(text)
    for first in range(0, len(verbs), _BLOCK):
        found = candidates(text, leads, first, min(first + _BLOCK, len(verbs)), TEMPLATES)
        _choose(*found, weights, verbs, relations)
    return verbs, relations


@kernel
def find_leads(text: Text) -> Ints:
    """For each phrase, the token before its determiners and quantifiers, or -1."""
    tags, kinds = text.tags, text.kinds
    leads = np.empty(len(text.starts), np.int32)
    for phrase in range(len(leads)):
        floor = text.floors[phrase]
        i = text.starts[phrase] - 1
        limit, open_ = i - _REACH, True
        while i >= floor and i > limit:
            tag = tags[i]
            if i > floor and kinds[i - 1] & QUANTIFIER and PREPOSITION <= tag <= CONJUNCTION:
                i, open_ = i - 1, True
            elif open_ and tag <= DETERMINER:
                open_ = tag != DETERMINER
            elif not (
                open_
                and i > floor
                and (tag == CONJUNCTION or tag == PUNCTUATION)
                and tags[i - 1] == tagger.MODIFIER
            ):
                break
            i -= 1
        leads[phrase] = i if i >= floor else -1
    return leads


@kernel
def candidates(
    text: Text, leads: Ints, first: int, last: int, templates: Ints
) -> tuple[Ints, Ints]:
    """The features of each candidate, and its phrase, sort, target and relation."""
    traits, words, _, tags, starts, ends, floors, ceilings = text
    size = (last - first) * (1 + 3 * _EACH)
    features = np.empty((size, len(templates)), np.uint32)
    options = np.empty((size, 4), np.int32)
    atoms = np.zeros(26, np.int64)
    count = 0
    for phrase in range(first, last):
        floor, ceiling, lead, end = floors[phrase], ceilings[phrase], leads[phrase], ends[phrase]
        head = words[end - 1]
        after = end + 0
        while after < ceiling and after < end + 3 and tags[after] == tagger.NUMERAL:
            after += 1
        lead_tag = tags[lead] + 0 if lead >= 0 else -1
        atoms[1], atoms[2] = traits[head, 0], traits[head, 3]
        atoms[3] = traits[words[lead + 1 if lead >= 0 else floor], 0]
        atoms[4], atoms[5] = traits[words[lead], 0] if lead >= 0 else 0, lead_tag
        atoms[6] = traits[words[lead - 1], 0] if lead > floor else 0
        atoms[7] = tags[lead - 1] + 1 if lead > floor else 0
        atoms[8] = traits[words[after], 0] if after < ceiling else 0
        atoms[9] = tags[after] + 1 if after < ceiling else 0
        atoms[10] = tags[after + 1] + 1 if after + 1 < ceiling else 0
        i = lead + 0
        while i >= floor and i > lead - _REACH and not tagger.SUBORDINATOR <= tags[i] < PUNCTUATION:
            i -= 1
        atoms[11] = tags[i] + 1 if i >= floor else 0
        earlier = leads[phrase - 1] if phrase and starts[phrase - 1] >= floor else -1
        atoms[12] = traits[words[earlier], 0] if earlier >= 0 else 0
        i = after
        while i < ceiling and i < after + _REACH and not tagger.SUBORDINATOR <= tags[i] <= FINITE:
            i += 1
        atoms[13] = tags[i] + 1 if i < ceiling else 0
        for sort in range(4):
            if sort == AFTER and lead_tag == PREPOSITION:
                continue
            if sort == CONJUNCT and lead_tag != CONJUNCTION and lead_tag != PUNCTUATION:
                continue
            step = 1 if sort == AFTER else -1
            i = origin = after if sort == AFTER else lead + 0
            rank = path = seen = previous = 0
            other = phrase - 1
            while rank < _EACH and (sort == NONE or (floor <= i < ceiling)):
                tag = tags[i] + 0
                while sort == CONJUNCT and other >= 0 and ends[other] - 1 > i:
                    other -= 1
                if sort == CONJUNCT:
                    found = other >= 0 and ends[other] - 1 == i
                else:
                    found = sort == NONE or FINITE <= tag < PUNCTUATION
                if found:
                    for a in range(14, 26):
                        atoms[a] = 0
                    if sort != NONE:
                        distance = (i - origin) * step
                        atoms[14], atoms[15] = rank, distance if distance < 6 else 5 + distance // 5
                        atoms[16], atoms[17] = path, seen
                        atoms[18], atoms[19] = traits[words[i], 0], tag
                        if i > floor:
                            atoms[20], atoms[21] = traits[words[i - 1], 0], tags[i - 1] + 1
                        if i + 1 < ceiling:
                            atoms[22], atoms[23] = traits[words[i + 1], 0], tags[i + 1] + 1
                    if sort == CONJUNCT:
                        j = leads[other]
                        atoms[19] = tags[j] + 1 if j >= 0 else 0
                        atoms[24] = traits[words[j], 0] if j >= 0 else 0
                        same_first = traits[words[j + 1 if j >= 0 else floor], 0] == atoms[3]
                        same_tail = traits[words[i], 3] == atoms[2]
                        atoms[25] = (atoms[18] == atoms[1]) + 2 * same_first + 4 * same_tail
                    for t in range(len(templates)):
                        value = atoms[templates[t, 0]] * 1021 + atoms[templates[t, 1]]
                        value = (value * 1021 + atoms[templates[t, 2]]) * 1021
                        value = (value + atoms[templates[t, 3]]) << 8
                        features[count, t] = mix(4 * t + sort, value) & (SLOTS - 1)
                    options[count, 0], options[count, 1] = phrase, sort
                    options[count, 2] = other if sort == CONJUNCT else i if sort else -1
                    relation = lead if lead_tag == PREPOSITION else OBJECT
                    options[count, 3] = SUBJECT if sort == AFTER else relation
                    count += 1
                    rank += 1
                if sort == NONE or (i - origin) * step > _REACH:
                    break
                if tag <= DETERMINER:
                    tag = NOUN
                if tag != previous or not path:
                    exact = tag == PUNCTUATION or tag == AUXILIARY
                    path = path * 31 + 1 + (traits[words[i], 0] if exact else tag)
                seen |= 1 << tag
                previous = tag
                i += step
    return features[:count], options[:count]


@kernel
def _choose(features: Ints, options: Ints, weights: Ints, verbs: Ints, relations: Ints) -> None:
    best = 0
    for row in range(len(options)):
        score = 0
        for f in range(features.shape[1]):
            score += weights[features[row, f]]
        phrase, sort, target = options[row, 0], options[row, 1], options[row, 2]
        if sort == NONE or score > best:
            best = score
            if sort == CONJUNCT:
                verbs[phrase], relations[phrase] = verbs[target], relations[target]
            else:
                verbs[phrase], relations[phrase] = target, options[row, 3]
