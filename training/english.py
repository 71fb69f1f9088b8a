"""Train the English tagger and link ranker on spaCy's reading of US patents.

python -m training.english LABELS.jsonl    (written by training.english_labels)
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus.kernels import Bools, Floats, Ints, kernel
from thesaurus.text import english
from thesaurus.text.english import candidates, lexicon, links, tagger
from thesaurus.text.english.phrases import find_phrases
from thesaurus.text.english.tagger import CLASSES, ROW_BITS, UNDECIDED, describe, remember, row_of
from thesaurus.text.english.tokens import Tokens, tokenise
from training.english_labels import Labelled, read
from training.ranking import fit_ranker

_FOLDS = 3
_SCALE = 16  # steps of a stored weight in one unit of log odds


@kernel
def fit_tagger(text: tagger.Sentences, gold: Ints, starts: Ints) -> Floats:
    """Softmax regression by AdaGrad on the sentences at `starts`, given its own earlier tags."""
    weights = np.zeros((1 << ROW_BITS, CLASSES), np.float32)
    squares = np.ones((1 << ROW_BITS, CLASSES), np.float32)
    for start in starts:
        past, i = tagger.EDGE, start
        while text.tags[i] != tagger.EDGE:
            tag = text.tags[i] + 0
            if tag == UNDECIDED:
                features = describe(text.traits, text.words, i, past)
                rows = [row_of(number, feature) for number, feature in enumerate(features)]
                scores = np.zeros(CLASSES, np.float32)
                for row in rows:
                    for c in range(CLASSES):
                        scores[c] += weights[row, c]
                tag = scores.argmax()
                odds = np.exp(scores - scores[tag])
                total = odds.sum()
                for c in range(CLASSES):
                    gradient = (1.0 if c == gold[i] else 0.0) - odds[c] / total
                    if abs(gradient) > 0.02:
                        for row in rows:
                            squares[row, c] += gradient * gradient
                            weights[row, c] += 0.12 * gradient / np.sqrt(squares[row, c])
            past, i = remember(past, tag), i + 1
    return weights


def quantised(weights: Floats) -> Ints:
    return np.clip(np.round(weights * _SCALE), -127, 127).astype(np.int8)


def places_of(tokens: Tokens) -> Ints:
    """The place of each token's last character, counted as `dependencies.Link` counts."""
    return np.cumsum(tokens.ends - tokens.starts) - 1


def learn_habits(tokens: Tokens, gold: Ints) -> tuple[Ints, Ints]:
    """The words seen often enough, and the tags that each takes."""
    halves = tagger.traits_of(tokens)[:-1, tagger.WORD].astype(np.int32)
    known, numbers = np.unique(halves, return_inverse=True)
    counts = np.zeros((len(known), CLASSES), np.int64)
    np.add.at(counts, (numbers[tokens.numbers], gold), 1)
    totals = counts.sum(axis=1)
    habits = (counts > 0.08 * totals[:, None]) @ (1 << np.arange(CLASSES))
    sure = (counts.max(axis=1) >= 0.99 * totals) & (totals >= 30)
    habits[sure] = tagger.SURE + counts[sure].argmax(axis=1)
    return known[totals >= 8], habits[totals >= 8].astype(np.int32)


def train_tagger(labelled: Labelled) -> tagger.Tagger:
    tokens = tokenise(labelled.texts)
    gold = labelled.tags[np.searchsorted(labelled.places, places_of(tokens))]
    model = tagger.Tagger(*learn_habits(tokens, gold), np.empty(0, np.uint8))
    text = tagger.lay_out(tokens, model)
    starts = np.flatnonzero(text.tokens >= 0)[tokens.sentence_bounds[:-1]]
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(starts) for _ in range(3)])
    weights = quantised(fit_tagger(text, gold[text.tokens], order))
    return model._replace(weights=(weights.astype(np.int16) + 128).astype(np.uint8))


def link_examples(labelled: Labelled, model: tagger.Tagger) -> tuple[Ints, Ints, Bools]:
    """The slots, sort and rightness of the candidates of each phrase that has a right one."""
    tokens = tokenise(labelled.texts)
    text = tagger.tag(tokens, model)
    starts, ends, _ = find_phrases(text)
    spans = np.searchsorted(places_of(tokens), [[k.noun, k.verb] for k in labelled.links])
    nouns, verbs = np.flatnonzero(text.tokens >= 0)[spans].T
    holders = np.searchsorted(starts, nouns, "right") - 1
    inside = (holders >= 0) & (nouns < ends[holders])
    gold = np.full(len(starts), -1)
    gold[holders[inside]] = verbs[inside]
    gold_relations = np.full(len(gold), "", object)
    gold_relations[holders[inside]] = np.array([k.relation for k in labelled.links])[inside]

    marks = candidates.landmarks(text.tags, text.kinds, starts, ends)
    options, slots = links.describe(text, marks, 0, len(marks))
    phrases, sorts, others, targets = options.T[:4]
    plain = links.plain_relations(text, marks)[phrases]
    plain[(sorts == candidates.AFTER) & (plain == links.OBJECT)] = links.SUBJECT
    relations = np.array([*map(str.lower, tokens.words), "object", "subject"], object)[plain]
    shared = sorts == candidates.CONJUNCT
    relations[shared], targets[shared] = gold_relations[others[shared]], gold[others[shared]]
    targets[sorts == candidates.NONE] = -1
    right = (targets == gold[phrases]) & ((targets < 0) | (relations == gold_relations[phrases]))
    # Where spaCy took the verb of "the unit 10 stores data" for a noun, its links teach nothing.
    taught = labelled.tags[np.searchsorted(labelled.places, places_of(tokens))][text.tokens]
    after_number = np.roll(text.kinds, 1) == lexicon.NUMBER
    misread = after_number & (text.tags == tagger.FINITE) & (taught == tagger.NOUN)
    sentences = np.cumsum(text.tokens < 0)
    sound = ~np.isin(sentences[starts], sentences[misread])
    kept = (sound & (np.bincount(phrases, right) > 0))[phrases]
    return slots[kept], sorts[kept], right[kept]


def train_ranker(records: list[dict[str, Any]]) -> Ints:
    """Each fold is tagged by a tagger that has not seen it, so that its mistakes are real ones."""
    examples = []
    for fold in range(_FOLDS):
        held = Labelled.of([r for r in records if r["patent"] % _FOLDS == fold])
        rest = Labelled.of([r for r in records if r["patent"] % _FOLDS != fold])
        examples.append(link_examples(held, train_tagger(rest)))
    features, sorts, right = map(np.concatenate, zip(*examples, strict=True))
    bounds = np.append(np.flatnonzero(sorts == candidates.NONE), len(sorts))
    return quantised(fit_ranker(features, bounds, right, 1 << links.SLOT_BITS, 3, 0.07))


def main(file: Path) -> None:
    records = read(file, "training")
    for record in records[::6]:  # some collections and most queries have no capitals
        if record["text"].isascii():
            record["text"] = record["text"].lower()
    model = train_tagger(Labelled.of(records))
    np.savez_compressed(english.MODEL, links=train_ranker(records), **model._asdict())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
