"""Solving A : B :: C : ? from clusters, parallel form, joining words and word vectors."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import numpy as np

from thesaurus.arrays import unit
from thesaurus.errors import NotFoundError
from thesaurus.keys import term_key
from thesaurus.mining.analogies.answers import Clue
from thesaurus.mining.analogies.forms import completion, form_of, written
from thesaurus.mining.analogies.words import WordVectors
from thesaurus.store import Store, caches

if TYPE_CHECKING:
    from thesaurus.kernels import Floats, Ints

_STAMP = "1"  # like the clusters, the index stands until the next `mine`
MOST_LINKS = 2000  # of one term, the best attested
MOST_JOINTS = 10  # of one pair
LEAST_OFFSET = 0.6  # the cosine from which word vectors alone give an answer


@dataclass(frozen=True)
class Index:
    keys: list[str]  # of the terms, in order
    labels: list[str]
    spellings: list[str]
    a: Ints  # for each link
    b: Ints
    documents: Ints
    patterns: Ints
    pattern_bounds: Ints  # pattern i has the `pattern_words` from [i] up to [i + 1]
    pattern_words: Ints  # into `words`
    words: list[str]
    vector_names: list[str]
    vectors: Floats  # end to end


# The words between two terms, and whether the term that is given comes first.
Joint = tuple[tuple[int, ...], bool]


def save_index(store: Store, lang: str, parts: Mapping[str, Any]) -> None:
    caches.save(store, f"analogies {lang}", _STAMP, parts)


def load_solver(store: Store, lang: str) -> Solver | None:
    """None unless the default method has run since a document was last removed."""
    parts = [caches.load(store, f"analogies {lang}", _STAMP, part.name) for part in fields(Index)]
    return None if parts[0] is None else Solver(Index(*parts), lang)


class Solver:
    def __init__(self, index: Index, lang: str) -> None:
        self.index, self.lang = index, lang
        vectors = index.vectors.astype(np.float32).reshape(len(index.vector_names) + 1, -1)
        self.words = WordVectors(index.vector_names, vectors)
        counts = np.bincount(index.pattern_words, minlength=len(index.words))
        self.rarity = np.log(len(index.pattern_bounds) / (counts + 1) + 1).tolist()
        self.partners = cache(self._partners)

    def number(self, label: str) -> int | None:
        keys, key = self.index.keys, term_key(label)
        place = bisect_left(keys, key)
        return place if keys[place : place + 1] == [key] else None

    def spelling(self, label: str) -> str:
        if (term := self.number(label)) is not None:
            return self.index.spellings[term]
        if label.lower() in self.index.vector_names:
            return label.lower()
        problem = f'The mined text says too little about "{label}".'
        raise NotFoundError.among(problem, label, self.index.labels)

    def clues(self, a: str, b: str, c: str) -> list[tuple[str, Clue]]:
        """Answers, each with a clue that counts for more if the answer is like B."""
        spellings = [self.spelling(label) for label in (a, b, c)]
        vectors = self.words.of_phrases(spellings)
        kinds = self._by_form(*spellings), self._by_joints(a, b, c), self._by_offset(vectors)
        given = set(map(self.number, (a, b, c)))
        found = [(term, clue) for term, clue in chain(*kinds) if term not in given]
        likeness = self.words.of_phrases([self.index.spellings[t] for t, _ in found]) @ vectors[1]
        likeness = likeness.clip(0, 1) if vectors[1].any() else likeness + 0.5
        return [
            (self.index.labels[term], Clue(clue.weight * (0.3 + 0.7 * like), clue.reason))
            for (term, clue), like in zip(found, likeness.tolist(), strict=True)
        ]

    def _by_form(self, a: str, b: str, c: str) -> Iterator[tuple[int, Clue]]:
        if (form := form_of(a, b)) and (d := completion(form, c)):
            term = self.number(written(d, self.lang))
            if term is not None:
                yield term, Clue(0.95, f'same form "{form.pattern(self.lang)}"')

    def _by_offset(self, vectors: Floats) -> Iterator[tuple[int, Clue]]:
        """The words nearest to B - A + C."""
        cosines = self.words.vectors @ unit(vectors[1] - vectors[0] + vectors[2])
        close = np.flatnonzero((cosines > LEAST_OFFSET) & vectors.any(axis=1).all())
        for word in close[np.argsort(-cosines[close], kind="stable")[:8]].tolist():
            if (term := self.number(self.words.names[word])) is not None:
                yield term, Clue(0.25 * float(cosines[word]) ** 2, "word vectors")

    def _by_joints(self, a: str, b: str, c: str) -> Iterator[tuple[int, Clue]]:
        """The terms that are joined to C much as B is to A."""
        first, second, third = map(self.number, (a, b, c))
        if first is None or second is None or third is None:
            return
        models = self.partners(first).get(second, {})
        for term, joints in self.partners(third).items() if models else ():
            match, joint = max(
                (self._overlap(model, joint) * weight * models[model] ** 0.3, joint)
                for joint, weight in joints.items()
                for model in models
            )
            if match:
                words = written(" ".join(self.index.words[word] for word in joint[0]), self.lang)
                ends = c, words, self.index.labels[term]
                phrase = " ".join(filter(None, ends if joint[1] else ends[::-1]))
                yield term, Clue(0.9 * match, f'joined alike: "{phrase}"')

    def _overlap(self, x: Joint, y: Joint) -> float:
        """0.3 for the same direction, and the rest by Dice on words, weighted by rarity."""
        if x[1] != y[1]:
            return 0
        these, those = set(x[0]), set(y[0])
        common, left, right = (
            1 + sum(self.rarity[word] for word in words) for words in (these & those, these, those)
        )
        return float(0.3 + 0.7 * 2 * common / (left + right))

    def _partners(self, term: int) -> dict[int, dict[Joint, float]]:
        """The terms linked to one, with how surely. A phrase also speaks for each of its words."""
        index, own = self.index, self.index.spellings[term].split()
        rows = np.flatnonzero((index.a == term) | (index.b == term))
        rows = rows[np.argsort(-index.documents[rows], kind="stable")[:MOST_LINKS]]
        found: dict[int, dict[Joint, float]] = defaultdict(dict)
        for row in rows.tolist():
            start, end = index.pattern_bounds[index.patterns[row] :][:2]
            joint = tuple(index.pattern_words[start:end].tolist()), bool(index.a[row] == term)
            other = int(index.b[row] if joint[1] else index.a[row])
            weight = 1 - 0.3 / int(index.documents[row])
            found[other].setdefault(joint, weight)
            for word in index.spellings[other].split():
                if word not in own and (part := self.number(word)) is not None:
                    found[part].setdefault(joint, 0.9 * weight)
        return {other: dict(islice(joints.items(), MOST_JOINTS)) for other, joints in found.items()}
