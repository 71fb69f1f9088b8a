"""How close two phrases are in meaning, from 0 to 1."""

from collections.abc import Sequence

import numpy as np

from thesaurus.keys import language_of, term_key
from thesaurus.mining.closeness.features import features, read_pairs
from thesaurus.mining.closeness.model import shipped
from thesaurus.mining.closeness.space import space_of
from thesaurus.mining.pairs.lexicon import Wording
from thesaurus.store import Store, documents

_MOST = 0.99  # 1 is kept for one key
# What a relation is worth at least, when it is certain.
_WORTH = {"synonym": 0.95, "broader": 0.5, "narrower": 0.5}
_OTHER = 0.25


def closeness(store: Store, pairs: Sequence[tuple[str, str]], synonyms: Wording) -> list[float]:
    """The score of each pair, from its wording and the stored corpus. Order does not matter."""
    scores, stored = np.zeros(len(pairs)), documents.count_by_language(store)
    languages = np.array(["ja" if "ja" in map(language_of, pair) else "en" for pair in pairs])
    for lang in map(str, np.unique(languages)):
        rows = np.flatnonzero(languages == lang)
        phrases = read_pairs([pairs[row] for row in rows.tolist()], lang)
        # Japanese documents have Latin words too.
        space = space_of(store, lang if lang in stored else "ja")
        scores[rows] = shipped().by_features(features(phrases, space, synonyms))
        scores[rows] += shipped().by_words(phrases)
    same = [term_key(a) == term_key(b) for a, b in pairs]
    return list(np.where(same, 1.0, scores.clip(0, _MOST).round(4)).tolist())


def given_relation(score: float, relation: str | None, confidence: float) -> float:
    """Move a score, as far as the relation is certain, to what such pairs are worth."""
    if relation is None:
        return score
    worth = _WORTH.get(relation, _OTHER)
    target = worth if relation == "antonym" else max(score, worth)
    return round(score + confidence * (target - score), 4)
