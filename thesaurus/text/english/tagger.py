"""A greedy part-of-speech tagger: a linear model over hashed features, distilled from spaCy."""

from typing import NamedTuple

import numpy as np

from thesaurus.kernels import Ints, kernel
from thesaurus.text.english.lexicon import DEVICE, FILLER, LABELLED, MARK, NUMBER
from thesaurus.text.english.tokens import Tokens, classify
from thesaurus.text.interning import SCATTER, code_points, hash_spans

NOUN, MODIFIER, ADJECTIVE, ADVERB, NUMERAL, DETERMINER, PRONOUN, PREPOSITION = range(8)
CONJUNCTION, SUBORDINATOR, TO, AUXILIARY, FINITE, INFINITIVE, PARTICIPLE, GERUND = range(8, 16)
CLASSES = 16  # those above, which the model chooses from
PUNCTUATION, EDGE, UNDECIDED = range(16, 19)

# A word's traits. Its habit is a bit for each tag that it often takes, or SURE plus its only tag.
WORD, TAIL4, TAIL3, TAIL2, SHAPE, HABIT = range(6)
SURE = 1 << CLASSES
ROW_BITS = 16


class Tagger(NamedTuple):
    known: Ints  # the low halves of the words' hashes, sorted
    habits: Ints  # for each of them
    weights: Ints  # uint8, a row of CLASSES for each hashed feature


class Sentences(NamedTuple):
    """The tokens with two edges around each sentence, so that no kernel needs to check bounds."""

    tokens: Ints  # the token at each position; -1 at an edge
    words: Ints
    kinds: Ints
    tags: Ints
    traits: Ints  # for each word; the last row is the edge's


def tag(tokens: Tokens, model: Tagger) -> Sentences:
    text = lay_out(tokens, model)
    _decide(text.traits, text.words, text.tags, model.weights.view(np.int64))
    _read_as_a_patent(text)
    return text


def _read_as_a_patent(text: Sentences) -> None:
    """Correct two habits that the model takes from spaCy, which learnt from other text."""
    _, words, kinds, tags, traits = text
    # "image forming apparatus" is no clause.
    i = np.flatnonzero(tags == GERUND)
    i = i[(tags[i - 1] == NOUN) & (kinds[i + 1] & DEVICE > 0) & (kinds[i] & FILLER == 0)]
    tags[i], tags[i + 1] = MODIFIER, NOUN
    # "the controller 10 stores data" counts no stores.
    i = np.flatnonzero(kinds == NUMBER) + 1
    i = i[(tags[i] == NOUN) & (tags[i - 2] == NOUN) & (kinds[i] == 0)]
    i = i[kinds[i - 2] & (FILLER | LABELLED) == 0]
    often_verb = traits[words[i], HABIT] & (SURE | 1 << FINITE) == 1 << FINITE
    tags[i[often_verb | (tags[i + 1] == DETERMINER)]] = FINITE


def lay_out(tokens: Tokens, model: Tagger) -> Sentences:
    """The sentences, with the tags that need no context."""
    traits = traits_of(tokens)
    halves = traits[:, WORD].astype(np.int32)
    places = model.known[:-1].searchsorted(halves)
    habits = traits[:, HABIT]
    habits[:] = np.where(model.known[places] == halves, model.habits[places], 0)
    habits[:-1][tokens.word_kinds == NUMBER] = SURE + NUMERAL
    habits[:-1][tokens.word_kinds == MARK] = SURE + PUNCTUATION
    habits[-1] = SURE + EDGE
    tags = np.where(habits >= SURE, habits - SURE, UNDECIDED).astype(np.uint8)

    bounds = tokens.sentence_bounds
    real = np.ones(len(tokens.numbers) + 2 * len(bounds), np.bool_)
    edges = bounds + np.arange(0, 2 * len(bounds), 2)
    real[edges] = real[edges + 1] = False

    def spread(values: Ints, edge: int) -> Ints:
        result = np.full(len(real), edge, np.int32)
        result[real] = values
        return result

    words = spread(tokens.numbers, len(tokens.words))
    positions = spread(np.arange(len(tokens.numbers), dtype=np.int32), -1)
    return Sentences(positions, words, spread(tokens.kinds, MARK), tags.take(words), traits)


def traits_of(tokens: Tokens) -> Ints:
    lengths = np.fromiter(map(len, tokens.words), np.int64, len(tokens.words))
    ends = lengths.cumsum()
    starts = ends - lengths
    points = code_points("".join(tokens.words))
    folded = points | 32  # lower case, where it matters
    folded.flags.writeable = False  # as `points` is, so that one compiled kernel serves both
    traits = np.zeros((len(lengths) + 1, HABIT + 1), np.int64)
    traits[:-1, WORD] = hash_spans(folded, starts, ends)
    for column, length in ((TAIL4, 4), (TAIL3, 3), (TAIL2, 2)):
        traits[:-1, column] = hash_spans(folded, np.maximum(starts, ends - length), ends)
    traits[:-1][tokens.word_kinds == NUMBER] = 1  # all numbers are alike
    classes = classify(points).astype(np.int64)
    shapes = classes[starts] + 16 * classes[np.minimum(starts + 1, ends - 1)]
    traits[:-1, SHAPE] = shapes + 256 * classes[ends - 1] + 4096 * np.minimum(lengths, 3)
    return traits


@kernel
def describe(traits: Ints, words: Ints, i: int, past: int) -> tuple[int, ...]:
    """The features of position i. `past` holds the tags before it, as `remember` packs them."""
    word, left, right, far = words[i], words[i - 1], words[i + 1], words[i + 2]
    this, before, after = traits[word, WORD], traits[left, WORD], traits[right, WORD]
    habit, tail = traits[word, HABIT], traits[word, TAIL2]
    coming = traits[right, HABIT] or traits[right, TAIL2]
    beyond = traits[far, HABIT] or traits[far, TAIL2]
    last, clause = past & 31, past >> 15
    return (
        this,
        traits[word, TAIL4],
        traits[word, TAIL3] + habit,
        traits[word, SHAPE] + (traits[right, SHAPE] << 16) + (traits[left, SHAPE] << 32),
        before + habit,
        after + habit,
        traits[right, TAIL3] + last,
        traits[far, WORD] + coming,
        past,
        this + last,
        this + 3 * after,
        this + 3 * before,
        tail + last + 32 * clause,
        tail + 3 * coming + (last << 20),
        tail + 3 * coming + (beyond << 20),
        this + 3 * coming,
        traits[words[i - 2], WORD] + last + 3 * tail,
        traits[word, SHAPE] + (last << 16) + (habit << 24),
        habit + ((past & 1023) << 20) + (coming << 32),
        traits[left, TAIL2] + 3 * tail + clause,
    )


@kernel
def remember(past: int, tag: int) -> int:
    """The last three tags, five bits each, and above them the last verb or start of a clause."""
    clause = past >> 15 if tag < SUBORDINATOR or tag == PUNCTUATION else tag
    return EDGE if tag == EDGE else clause << 15 | (past & 1023) << 5 | tag


@kernel
def row_of(number: int, feature: int) -> int:
    return ((feature * 33 + number) * SCATTER >> 64 - ROW_BITS) & (1 << ROW_BITS) - 1


@kernel
def _decide(traits: Ints, words: Ints, tags: Ints, weights: Ints) -> None:
    """A row of weights is two integers, whose sixteen bytes are added four at a time."""
    lanes, past = 0x00FF00FF00FF00FF, tags[0] + 0  # a literal would compile the callees twice
    for i in range(len(words)):
        if tags[i] == UNDECIDED:
            a = b = c = d = 0
            for number, feature in enumerate(describe(traits, words, i, past)):
                row = row_of(number, feature)
                low, high = weights[row, 0], weights[row, 1]
                a, b = a + (low & lanes), b + (low >> 8 & lanes)
                c, d = c + (high & lanes), d + (high >> 8 & lanes)
            best = 0  # a score, with its tag in the low four bits
            for lane in range(4):
                for first, sums in ((0, a), (1, b), (8, c), (9, d)):
                    scored = (sums >> 16 * lane & 0xFFFF) << 4 | first + 2 * lane
                    best = scored if scored > best else best
            tags[i] = best & 15
        past = remember(past, tags[i] + 0)
