"""A greedy part-of-speech tagger: a linear model over hashed features, distilled from spaCy."""

import numpy as np

from thesaurus.kernels import Ints, kernel, mix
from thesaurus.text.english.lexicon import MARK

NOUN, MODIFIER, ADJECTIVE, ADVERB, NUMERAL, DETERMINER, PRONOUN, PREPOSITION = range(8)
CONJUNCTION, SUBORDINATOR, TO, AUXILIARY, FINITE, INFINITIVE, PARTICIPLE, GERUND = range(8, 16)
CLASSES = 16  # those above, which the model chooses from
PUNCTUATION = 16
ROWS = 1 << 16
FEATURES = 18

WORD, TAIL4, TAIL3, TAIL2, SHAPE = range(5)  # the columns of `Tokens.traits`


@kernel
def describe(traits: Ints, words: Ints, tags: Ints, i: int, clause: int, rows: Ints) -> None:
    """Write the features of token i to `rows`.

    `words` and `tags` are one sentence. `clause` is the last tag from SUBORDINATOR up.
    """
    word, edge = words[i], len(traits) - 1
    left = words[i - 1] if i > 0 else edge
    right = words[i + 1] if i + 1 < len(words) else edge
    far = words[i + 2] if i + 2 < len(words) else edge
    last = tags[i - 1] + 1 if i > 0 else 0
    history = 32 * last + (tags[i - 2] + 1 if i > 1 else 0)
    this, before, after = traits[word, WORD], traits[left, WORD], traits[right, WORD]
    tail = traits[word, TAIL2]
    features = (
        this,
        traits[word, TAIL4],
        traits[word, TAIL3],
        traits[word, SHAPE] + (traits[right, SHAPE] << 16),
        before,
        after,
        traits[right, TAIL3],
        traits[far, WORD],
        history + 1024 * clause,
        this + last,
        this + 3 * after,
        this + 3 * before,
        tail + last + 32 * clause,
        tail + 3 * after,
        tail + 3 * traits[right, TAIL2] + last,
        traits[right, TAIL2] + 3 * traits[far, TAIL2],
        traits[words[i - 2] if i > 1 else edge, WORD] + last,
        traits[word, SHAPE] + (last << 16) + (traits[left, SHAPE] << 24),
    )
    for f in range(FEATURES):
        rows[f] = mix(f, features[f] << 5) & (ROWS - 1)


@kernel
def tag(traits: Ints, words: Ints, kinds: Ints, bounds: Ints, weights: Ints) -> Ints:
    """Tag each sentence from left to right."""
    tags = np.empty(len(words), np.uint8)
    rows = np.empty(FEATURES, np.uint32)
    scores = np.empty(CLASSES, np.int16)
    for sentence in range(len(bounds) - 1):
        start, end = bounds[sentence], bounds[sentence + 1]
        its_words, its_tags, clause = words[start:end], tags[start:end], 0
        for i in range(end - start):
            best = PUNCTUATION
            if kinds[start + i] != MARK:
                describe(traits, its_words, its_tags, i, clause, rows)
                for c in range(CLASSES):
                    scores[c] = 0
                for f in range(FEATURES):
                    row = rows[f]
                    for c in range(CLASSES):
                        scores[c] += weights[row, c]
                best = 0
                for c in range(CLASSES):
                    if scores[c] > scores[best]:
                        best = c
                if best >= SUBORDINATOR:
                    clause = best
            its_tags[i] = best
    return tags
