"""The pairs that are worth weighing: near in some view, linked by a cue, or spelt alike."""

from collections.abc import Iterator

import numpy as np

from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Ints
from thesaurus.mining.pairs import lexicon, spelling
from thesaurus.mining.pairs.cues import Cue
from thesaurus.mining.pairs.profile import NEIGHBOURS, Profile, cue_columns

MOST = 80_000
_CERTAIN = 10.0
_CUE_PROMISE = {Cue.BRACKET: 1.5, Cue.ALIAS: 1.5, Cue.AND: 0.5, Cue.APART: 0.5, Cue.LOOSE: 0.2}


def candidates(profile: Profile) -> tuple[Ints, Ints]:
    """The most promising pairs, each with its rarer term first."""
    first, second, promise = map(np.concatenate, zip(*_votes(profile), strict=True))
    a, b = rarer_first(profile, first, second)
    keys, places = np.unique(a.astype(np.int64) << 32 | b, return_inverse=True)
    promise = np.bincount(places, promise, len(keys))
    best = distinct(keys[np.argsort(-promise, kind="stable")[:MOST]])
    return best >> 32, best & 0xFFFFFFFF


def rarer_first(profile: Profile, first: Ints, second: Ints) -> tuple[Ints, Ints]:
    documents = profile.vocabulary.documents
    ahead = documents[first] - documents[second]
    swap = (ahead > 0) | (ahead == 0) & (first > second)
    return np.where(swap, second, first), np.where(swap, first, second)


def _votes(profile: Profile) -> Iterator[tuple[Ints, Ints, np.ndarray]]:
    documents = profile.vocabulary.documents
    for view in (profile.by_predicates, profile.by_windows, profile.by_partners):
        terms, ranks = np.nonzero(view.neighbours >= 0)
        others = view.neighbours[terms, ranks]
        trust = np.minimum(1, np.minimum(documents[terms], documents[others]) / NEIGHBOURS)
        yield terms, others, np.sqrt(trust / (ranks + 1))
    first, second, cues = cue_columns(profile.cues.keys)
    weights = np.array([_CUE_PROMISE.get(cue, 0.8) for cue in Cue])
    kept = cues != Cue.OF
    yield first[kept], second[kept], (weights[cues] * np.sqrt(profile.cues.counts))[kept]
    spelt = np.array(list(_spelt_alike(profile)), np.int64).reshape(-1, 2)
    yield spelt[:, 0], spelt[:, 1], np.full(len(spelt), _CERTAIN)


def _spelt_alike(profile: Profile) -> Iterator[tuple[int, int]]:
    """Terms that differ in an opposite word, or only in their words' endings."""
    numbers = profile.vocabulary.numbers
    by_roots: dict[str, int] = {}
    for term, words in enumerate(profile.words):
        others = [by_roots.setdefault("".join(map(spelling.root, words)), term)]
        for place, word in enumerate(words):
            for opposite in lexicon.OPPOSITES.get(word, ()):
                key = "".join([*words[:place], opposite, *words[place + 1 :]])
                others.append(numbers.get(key, term))
        yield from ((term, other) for other in others if other != term)
