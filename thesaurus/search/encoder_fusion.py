"""Ranking by words and by a sentence encoder together."""

from collections.abc import Sequence

import numpy as np

from thesaurus.arrays import unit
from thesaurus.kernels import Bools, Floats, Ints
from thesaurus.records import Document
from thesaurus.search.best import LAST_RANK, Barred, Best, from_keys
from thesaurus.search.encoder import Encoder, encode_documents
from thesaurus.search.index import Index
from thesaurus.search.models import Tfidf
from thesaurus.search.terms import Terms
from thesaurus.store import Store, vectors

_CANDIDATES = 1000  # by words; any document can come in by its vector
_QUERIES_AT_ONCE = 32
_CENTRING = 0.7  # the share of the mean that is taken away
_PRIOR = 50  # documents; with fewer, a collection's mean says little


class Space:
    """The documents' vectors in the order of their ids.

    They are centred, so that what a whole collection has in common counts for less.
    """

    def __init__(self, index: Index, encoder: str, dimensions: int) -> None:
        self.index, kept = index, vectors.by_serial(index.store, encoder)
        absent = bytes(dimensions)  # for a document that another process has just added
        joined = b"".join([kept.get(s, absent) for s in index.serials[index.by_id].tolist()])
        rows = unit(np.frombuffer(joined, np.int8).reshape(-1, dimensions).astype(np.float32))
        self._mean = _CENTRING * rows.sum(axis=0) / (len(rows) + _PRIOR)
        self.documents = self.centred(rows)

    def centred(self, rows: Floats) -> Floats:
        return unit(rows - self._mean * rows.any(axis=1, keepdims=True))


class Fusion:
    """Each weight here can be set to 0, which is how the benchmark measures its part."""

    likeness = 1.2  # to the query, against the 1 of the best hit by words
    feedback, leaders, leader_power = 2.0, 5, 4
    neighbours, neighbourhood, near_power = 0.9, 100, 8

    def __init__(self, name: str) -> None:
        self.encoder = Encoder(name)
        self._space: Space | None = None

    def prepared(self, store: Store) -> "Fusion":
        """Call it outside `store.reading()`, so that what it encodes is committed as it goes."""
        encode_documents(store, self.encoder)
        return self

    def rank(
        self, model: Tfidf, given: Sequence[Document], terms: Terms, barred: Barred, top: int
    ) -> tuple[Best, Terms]:
        """As `model.rank`. Each document given is a query, or all of them together are one."""
        index, encoded = model.index, self.encoder.encode(given)
        if self._space is None or self._space.index is not index:
            self._space = Space(index, self.encoder.key, encoded.shape[1])
        queries = self._space.centred(encoded)
        if len(barred.own) == 1:
            queries = unit(queries.sum(axis=0, keepdims=True))
        best, terms = model.rank(terms, barred, max(top, _CANDIDATES))
        parts = []
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            rows = slice(start, start + _QUERIES_AT_ONCE)
            gains = {stage: gain[rows] for stage, gain in best.gains.items()}
            some = Best(best.numbers[rows], best.scores[rows], gains)
            allowed = _allowed(barred.everywhere, barred.own[rows])[:, index.by_id]
            parts.append(self._fused(self._space, some, queries[rows], allowed).first(top))
        gains = {stage: np.vstack([p.gains[stage] for p in parts]) for stage in parts[0].gains}
        numbers, scores = (
            np.vstack([p.numbers for p in parts]),
            np.vstack([p.scores for p in parts]),
        )
        return Best(numbers, scores, gains), terms

    def _fused(self, space: Space, best: Best, queries: Floats, allowed: Bools) -> Best:
        """Each table here has a column for every document, in the order of their ids."""
        index, documents = space.index, space.documents
        scale = 1 / best.scores[:, :1].clip(min=1e-30)
        hits = np.nonzero(best.scores)

        def spread(values: Floats) -> Floats:
            table = np.zeros(allowed.shape, np.float32)
            table[hits[0], index.ranks[best.numbers[hits]]] = (values * scale)[hits]
            return table

        words = spread(best.scores)
        scores = words + self.likeness * _relative(queries @ documents.T * allowed)
        scores += self.feedback * _relative(self._centre(scores, documents) @ documents.T * allowed)
        self._smooth(scores, documents)
        places, ordered = _highest(scores, best.scores.shape[1])
        gains = {stage: spread(gain) for stage, gain in best.gains.items()}
        gains["encoder"] = (scores - words).clip(min=0)
        share = 1 / (1 + self.likeness + self.feedback) / (1 + self.neighbours)
        gains = {stage: share * np.take_along_axis(g, places, 1) for stage, g in gains.items()}
        return Best(index.by_id[places], share * ordered, gains)

    def _centre(self, scores: Floats, documents: Floats) -> Floats:
        """Rocchio's feedback: the weighted mean of the best hits."""
        places, ordered = _highest(scores, self.leaders)
        return np.asarray((ordered[:, None] ** self.leader_power @ documents[places])[:, 0])

    def _smooth(self, scores: Floats, documents: Floats) -> None:
        """Raise each of the best hits by the mean score of the others, weighted by likeness."""
        places, ordered = _highest(scores, self.neighbourhood)
        rows = documents[places] * (ordered > 0)[..., None]
        alike = (rows @ rows.transpose(0, 2, 1) * (1 - np.eye(rows.shape[1]))).clip(min=0)
        weights = alike**self.near_power
        around = (weights @ ordered[..., None])[..., 0] / (weights.sum(axis=2) + 1e-6)
        np.put_along_axis(scores, places, ordered + self.neighbours * around, 1)


def _allowed(everywhere: Floats, own: Ints) -> Bools:
    return np.asarray((everywhere == 0) & (np.arange(len(everywhere)) != own[:, None]))


def _relative(cosines: Floats) -> Floats:
    """The square of each one's share of its row's highest, or 0 for a negative one."""
    highest = cosines.max(axis=1, keepdims=True).clip(min=1e-9)
    return np.asarray(np.square(cosines.clip(min=0) / highest))


def _highest(scores: Floats, count: int) -> tuple[Ints, Floats]:
    """The columns of each row's highest scores, and those scores. The first column wins a tie."""
    columns = np.arange(scores.shape[1])
    keys = scores.view(np.int32).astype(np.int64) << 32 | LAST_RANK - columns
    count = min(count, len(columns))
    best = from_keys(np.partition(keys, -count)[:, -count:], columns)
    return best.numbers, best.scores
