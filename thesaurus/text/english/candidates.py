"""The links that a noun phrase might have.

A candidate is no link, a verb before the phrase, a verb after it, or an earlier phrase whose
link it shares as a conjunct.
"""

import numpy as np

from thesaurus.kernels import Ints, kernel
from thesaurus.text.english.lexicon import JOINT, QUANTIFIER
from thesaurus.text.english.tagger import (
    AUXILIARY,
    CONJUNCTION,
    DETERMINER,
    EDGE,
    FINITE,
    GERUND,
    MODIFIER,
    NOUN,
    NUMERAL,
    PREPOSITION,
    PUNCTUATION,
    SUBORDINATOR,
    WORD,
)

NONE, BEFORE, AFTER, CONJUNCT = range(4)

# The positions that matter to a phrase, the columns of `landmarks`.
LANDMARKS = (
    "head",
    "lead",  # before its determiners and quantifiers
    "next",  # after its reference sign
    "clause",  # the verb or start of a clause before it
    "ahead",  # the finite verb or start of a clause after it
    "prior",  # the head of the phrase before
    "prior_lead",
)
HEAD, LEAD, NEXT = range(3)

# The columns of `candidates`. `path` hashes the tags on the way; `seen` has a bit for each.
COLUMNS = ("phrase", "sort", "other", "target", "rank", "distance", "path", "seen")
PHRASE, SORT, OTHER, TARGET = range(4)

_REACH = 40  # tokens
_EACH = 3  # candidates of one sort
_CLAUSE_STARTS = (1 << FINITE + 1) - (1 << SUBORDINATOR) | 1 << EDGE
_VERBS = (1 << GERUND + 1) - (1 << FINITE)
_SEPARATORS = 1 << CONJUNCTION | 1 << PUNCTUATION


@kernel
def landmarks(tags: Ints, kinds: Ints, starts: Ints, ends: Ints) -> Ints:
    found = np.empty((len(starts), len(LANDMARKS)), np.int64)
    for phrase in range(len(starts)):
        lead, after = _lead(tags, kinds, starts[phrase]), ends[phrase]
        if tags[after] == NUMERAL:
            after += 1
        clause, ahead = lead, after
        while clause > lead - _REACH and not 1 << tags[clause] & (_CLAUSE_STARTS | _VERBS):
            clause -= 1
        while ahead < after + _REACH and not 1 << tags[ahead] & _CLAUSE_STARTS:
            ahead += 1
        prior = lead
        while prior > lead - _REACH and tags[prior] != EDGE:
            if phrase and prior < ends[phrase - 1]:
                break
            prior -= 1
        near = phrase > 0 and prior < ends[phrase - 1] and tags[prior] != EDGE
        prior, prior_lead = (ends[phrase - 1] - 1, found[phrase - 1, LEAD]) if near else (1, 1)
        for column, at in enumerate(
            (ends[phrase] - 1, lead, after, clause, ahead, prior, prior_lead)
        ):
            found[phrase, column] = at
    return found


@kernel
def _lead(tags: Ints, kinds: Ints, start: int) -> int:
    i, determined = start - 1, False
    while i > start - _REACH:
        tag = tags[i]
        if kinds[i - 1] & QUANTIFIER and PREPOSITION <= tag <= CONJUNCTION:
            i, determined = i - 1, False
        elif determined:
            break
        elif tag <= DETERMINER:
            determined = tag == DETERMINER
        elif not (kinds[i] & JOINT or (1 << tag & _SEPARATORS and tags[i - 1] == MODIFIER)):
            break
        i -= 1
    return i


@kernel
def candidates(traits: Ints, words: Ints, tags: Ints, marks: Ints, first: int, last: int) -> Ints:
    """The candidates of the phrases from `first` up to `last`, nearest first."""
    found = np.empty(((last - first) * (1 + 3 * _EACH), len(COLUMNS)), np.int64)
    count = 0
    for phrase in range(first, last):
        lead = marks[phrase, LEAD]
        fronted = tags[lead - 1] >= PUNCTUATION or tags[lead - 1] == SUBORDINATOR
        for sort in range(4):
            if sort == AFTER and tags[lead] == PREPOSITION and not fronted:
                continue
            if sort == CONJUNCT and not 1 << tags[lead] & _SEPARATORS:
                continue
            i, step = (marks[phrase, NEXT], 1) if sort == AFTER else (lead, -1)
            rank = path = seen = previous = 0
            other = phrase
            for distance in range(_REACH if sort else 1):
                tag = tags[i] + 0
                while sort == CONJUNCT and other > 0 and marks[other, HEAD] > i:
                    other -= 1
                if sort == NONE or (
                    marks[other, HEAD] == i if sort == CONJUNCT else 1 << tag & _VERBS
                ):
                    far = distance if distance < 6 else 5 + distance // 5
                    row = (phrase, sort, other, i if sort else 1, rank, far, path, seen)
                    for column, value in enumerate(row):
                        found[count, column] = value
                    count, rank = count + 1, rank + 1
                if tag == EDGE or rank == _EACH:
                    break
                tag = NOUN if tag <= DETERMINER else tag
                if tag != previous or not path:
                    exact = tag in (PUNCTUATION, AUXILIARY)
                    path = path * 31 + 1 + (traits[words[i], WORD] if exact else tag)
                seen, previous, i = seen | 1 << tag, tag, i + step
    return found[:count]
