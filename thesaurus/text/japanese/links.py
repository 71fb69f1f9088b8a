"""Linking each noun that a particle marks to its predicate.

Japanese puts the predicate after its arguments. A linear model chooses among the next few
predicates of the sentence and "none", which is right for the と of AとBの間.
"""

from functools import cache
from pathlib import Path

import numpy as np

from thesaurus.kernels import Bools, Ints, kernel
from thesaurus.text.interning import SCATTER
from thesaurus.text.japanese import words as w
from thesaurus.text.japanese.phrases import Phrases

WEIGHTS = Path(__file__).with_name("links.npz")
SLOT_BITS = 18
_REACH = 150  # tokens
_CANDIDATES = 8

# The columns that `_describe` fills.
_FACTS = (
    # The noun: its particle, that with any は or も, a comma, its last word, the word before it.
    *("particle", "mark", "pause", "noun", "opening"),
    # The predicate: its first and last endings, a comma, the next word, the particle before it.
    *("lemma", "shape", "voice", "ending", "comma", "follower", "follower_shape", "argument"),
    # Between them: predicates, commas, the same particle, は or も, and brackets left open.
    *("rank", "commas", "rivals", "topics", "depth"),
    # The endings of the candidates on either side.
    *("skipped", "next_ending", "zero"),
)
# A feature joins up to four facts.
_FEATURES = """
    rank mark pause, rank particle ending comma, mark pause ending comma,
    rank ending follower_shape, mark pause follower, mark pause follower_shape comma,
    mark rank follower, particle lemma, particle lemma rank, particle lemma voice,
    particle lemma argument, mark lemma ending, particle shape voice rank, particle argument rank,
    mark rivals pause, particle rivals rank, mark topics pause comma, mark commas pause comma,
    mark commas ending, depth, mark skipped pause, skipped ending comma pause,
    mark ending next_ending pause, noun particle rank, noun lemma, opening mark pause ending"""
_TEMPLATES = np.array(
    [
        [_FACTS.index(fact) for fact in [*feature.split(), "zero", "zero", "zero"][:4]]
        for feature in _FEATURES.split(",")
    ],
    np.uint32,
)
# Multiply-shift hashing: a slot is the high bits of a sum of facts, each times its own factor.
_FACTORS = np.full(len(_FACTS), SCATTER).cumprod()
_FACT_COUNT = len(_FACTS)
_BLOCK = 512  # nouns at a time, whose facts stay in the cache


def choose_predicates(phrases: Phrases, marked: Ints) -> Ints:
    """For each of the marked phrases, the last token of its predicate's stem, or 0 for none."""
    chosen: list[Ints] = [np.zeros(0, np.int64)]
    for start in range(0, len(marked), _BLOCK):
        facts, heads, bounds = candidates(phrases, marked[start : start + _BLOCK])
        chosen.append(heads[_best(feature_slots(facts), _weights(), bounds)])
    return np.concatenate(chosen)


def candidates(phrases: Phrases, marked: Ints) -> tuple[Ints, Ints, Ints]:
    """A row of facts and a token for each candidate, and the bounds of each phrase's rows."""
    tokens = phrases.tokens
    places = np.stack((phrases.starts[marked], phrases.ends[marked], phrases.followers[marked]), 1)
    return _describe(tokens.kinds, tokens.codes, tokens.shapes, phrases.predicates, places)


@cache
def _weights() -> Ints:
    with np.load(WEIGHTS) as stored:
        weights: Ints = stored["weights"]
    return weights


@kernel
def _describe(
    kinds: Ints, codes: Ints, shapes: Ints, predicates: Bools, places: Ints
) -> tuple[Ints, Ints, Ints]:
    facts = np.empty((len(places) * (_CANDIDATES + 1), _FACT_COUNT), np.int64)
    heads = np.empty(len(facts), np.int64)
    bounds = np.empty(len(places) + 1, np.int64)
    row = bounds[0] = 0
    for phrase in range(len(places)):
        particle, noun = places[phrase, 2], codes[places[phrase, 1] - 1]
        opening = shapes[places[phrase, 0] - 1]
        i = particle + 1 + (kinds[particle + 1] & w.TOPIC > 0)
        mark, pause = codes[particle] + 3 * shapes[i - 1], kinds[i] & w.COMMA
        rank = commas = rivals = topics = depth = skipped = argument = 0
        for head in range(i - 1, i + _REACH):  # the particle itself stands for "none"
            kind = kinds[head]
            if kind & (w.STOP | w.EDGE) or rank > _CANDIDATES:
                break
            if rank == 0 or predicates[head]:
                end = head + 1
                while rank and end < head + 9 and kinds[end] & (w.ENDING | w.LIGHT | w.TRAILER):
                    end += 1
                after = min(end + (kinds[end] & w.COMMA > 0), len(kinds) - 1)
                voice = codes[head + 1 + (kinds[head + 1] & w.LIGHT > 0)] if end > head + 1 else 0
                ending, comma = shapes[end - 1] if rank else -1, after - end
                formal = codes[after] if kinds[after] & w.FORMAL else shapes[after]
                for column, fact in enumerate((
                    codes[particle], mark, pause, noun, opening,
                    codes[head], shapes[head], voice, ending, comma, formal, shapes[after],
                    argument, rank, min(commas, 3), min(rivals, 2), topics, depth,
                    skipped, -1, 0,
                )):  # fmt: skip
                    facts[row, column] = fact
                if rank:
                    facts[row - 1, _FACT_COUNT - 2] = ending + comma
                heads[row] = head if rank else 0
                row, rank, skipped, argument = row + 1, rank + 1, ending + comma, 0
            elif kind & w.CASE:
                rivals += codes[head] == codes[particle]
                topics |= kind & w.TOPIC
                argument = codes[head]
            else:
                commas += kind & w.COMMA > 0
                depth += (kind & w.OPEN > 0) - (kind & w.CLOSE > 0)
        bounds[phrase + 1] = row
    return facts[:row], heads[:row], bounds


@kernel
def feature_slots(facts: Ints) -> Ints:
    """For each candidate and feature, the slot that holds its weight."""
    slots = np.empty((len(facts), len(_TEMPLATES)), np.uint32)
    values = np.empty(_FACT_COUNT, np.int64)
    for row in range(len(facts)):
        for column in range(_FACT_COUNT):
            values[column] = (facts[row, column] + 99) * _FACTORS[column]  # never 0
        for t in range(len(_TEMPLATES)):
            value = values[_TEMPLATES[t, 0]] + values[_TEMPLATES[t, 1]]
            value += values[_TEMPLATES[t, 2]] + values[_TEMPLATES[t, 3]]
            slots[row, t] = value >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1
    return slots


@kernel
def _best(slots: Ints, weights: Ints, bounds: Ints) -> Ints:
    """The row with the highest score among each phrase's."""
    best = np.empty(len(bounds) - 1, np.int64)
    for phrase in range(len(best)):
        top = -(1 << 30)
        for row in range(bounds[phrase], bounds[phrase + 1]):
            score = 0
            for feature in range(slots.shape[1]):
                score += weights[slots[row, feature]]
            if score > top:
                best[phrase], top = row, score
    return best
