"""Train the English tagger and link ranker on spaCy's reading of US patents.

python -m training.english LABELS.jsonl    (written by training.english_labels)
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus.kernels import Floats, Ints, kernel
from thesaurus.text import english
from thesaurus.text.english import links, tagger
from thesaurus.text.english.lexicon import MARK
from thesaurus.text.english.tagger import CLASSES, FEATURES, PUNCTUATION, ROWS, describe
from thesaurus.text.english.tokens import Tokens, tokenise
from training.english_labels import Labelled, read
from training.ranking import fit_ranker

_FOLDS = 3


@kernel
def fit_tagger(traits: Ints, words: Ints, gold: Ints, bounds: Ints, order: Ints) -> Floats:
    """Softmax regression by AdaGrad over the sentences in `order`, given its own earlier tags."""
    weights = np.zeros((ROWS, CLASSES), np.float32)
    squares = np.ones((ROWS, CLASSES), np.float32)
    rows, odds = np.empty(FEATURES, np.uint32), np.empty(CLASSES, np.float32)
    tags = gold.copy()
    for sentence in order:
        start, end, clause = bounds[sentence], bounds[sentence + 1], 0
        for i in range(start, end):
            if gold[i] == PUNCTUATION:
                continue
            describe(traits, words[start:end], tags[start:end], i - start, clause, rows)
            odds[:] = 0
            for row in rows:
                for c in range(CLASSES):
                    odds[c] += weights[row, c]
            tags[i] = odds.argmax()
            clause = tags[i] + 0 if tags[i] >= tagger.SUBORDINATOR else clause
            top, total = odds[tags[i]], 0.0
            for c in range(CLASSES):
                odds[c] = np.exp(odds[c] - top)
                total += odds[c]
            for c in range(CLASSES):
                gradient = (c == gold[i]) - odds[c] / total
                if abs(gradient) > 0.01:
                    for row in rows:
                        squares[row, c] += gradient * gradient
                        weights[row, c] += 0.15 * gradient / np.sqrt(squares[row, c])
    return weights


def quantised(weights: Floats) -> Ints:
    return np.clip(np.round(weights * 24), -127, 127).astype(np.int8)


def places_of(tokens: Tokens) -> Ints:
    """The place of each token's last character, counted as `neural.Link` counts."""
    return np.cumsum(tokens.ends - tokens.starts) - 1


def train_tagger(labelled: Labelled) -> Ints:
    tokens = tokenise(labelled.texts)
    gold = labelled.tags[np.searchsorted(labelled.places, places_of(tokens))]
    gold[gold == PUNCTUATION] = tagger.NUMERAL
    gold[tokens.kinds == MARK] = PUNCTUATION
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(len(tokens.sentence_bounds) - 1) for _ in range(4)])
    return quantised(fit_tagger(tokens.traits, tokens.numbers, gold, tokens.sentence_bounds, order))


def link_examples(labelled: Labelled, tagger_weights: Ints) -> tuple[Ints, Ints, Ints]:
    """The features, sort and rightness of the candidates of each phrase that has a right one."""
    tokens = tokenise(labelled.texts)
    text, places = english.chunk(tokens, tagger_weights), places_of(tokens)
    nouns, verbs = np.searchsorted(places, [[k.noun, k.verb] for k in labelled.links]).T
    holders = np.searchsorted(text.starts, nouns, "right") - 1
    inside = (holders >= 0) & (nouns < text.ends[holders])
    gold = np.full(len(text.starts), -1)
    gold[holders[inside]] = verbs[inside]
    gold_relations = np.full(len(gold), "", object)
    gold_relations[holders[inside]] = np.array([k.relation for k in labelled.links])[inside]

    leads = links.find_leads(text)
    features, options = links.candidates(text, leads, 0, len(gold), links.TEMPLATES)
    phrases, sorts, targets, relations = options.T
    names = np.array([*map(str.lower, tokens.words), "object", "subject"], object)
    relations = names[np.where(relations < 0, relations, tokens.numbers[relations])]
    shared = sorts == links.CONJUNCT
    relations[shared] = gold_relations[targets[shared]]
    targets[shared] = gold[targets[shared]]
    right = (targets == gold[phrases]) & ((targets < 0) | (relations == gold_relations[phrases]))
    kept = np.bincount(phrases, right)[phrases] > 0
    return features[kept], sorts[kept], right[kept]


def train_ranker(records: list[dict[str, Any]]) -> Ints:
    """Each fold is tagged by a tagger that has not seen it, so that its mistakes are real ones."""
    examples = []
    for fold in range(_FOLDS):
        held = Labelled.of([r for r in records if r["patent"] % _FOLDS == fold])
        rest = Labelled.of([r for r in records if r["patent"] % _FOLDS != fold])
        examples.append(link_examples(held, train_tagger(rest)))
    features, sorts, right = map(np.concatenate, zip(*examples, strict=True))
    bounds = np.append(np.flatnonzero(sorts == links.NONE), len(sorts))
    return quantised(fit_ranker(features, bounds, right, links.SLOTS, 3, 0.1))


def main(file: Path) -> None:
    records = read(file, "training")
    for record in records[::6]:  # some collections and most queries have no capitals
        if record["text"].isascii():
            record["text"] = record["text"].lower()
    weights = train_tagger(Labelled.of(records))
    np.savez_compressed(english.MODEL, tagger=weights, links=train_ranker(records))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
