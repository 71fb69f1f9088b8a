"""Questions about any terms: what is nearest to this one, and how do these two relate?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from thesaurus.errors import NotFoundError
from thesaurus.keys import language_of, term_key
from thesaurus.mining import lin
from thesaurus.mining.pairs.corpus import nouns_of
from thesaurus.store import Store, documents


@dataclass(frozen=True)
class Neighbour:
    term: str
    similarity: float  # Lin's
    documents: int
    contexts: list[str]  # the best of those that it shares with the term asked about


@dataclass(frozen=True)
class Comparison:
    """With the relation 'broader', b is broader than a; with 'narrower', narrower."""

    a: str
    b: str
    relation: str
    similarity: float | None  # Lin's; None if the corpus lacks either term
    closeness: float  # in meaning, from 0 to 1
    confidence: float  # that the two make an appropriate pair
    signals: list[str]
    contexts: list[str]


def similar_terms(store: Store, term: str, top: int) -> list[Neighbour]:
    known: list[str] = []
    for lang in sorted(documents.count_by_language(store), key=language_of(term).__ne__):
        nouns = nouns_of(store, lang)
        vocabulary = nouns.vocabulary
        if (row := vocabulary.numbers.get(term_key(term))) is None:
            known += vocabulary.labels
            continue
        rows, scores = lin.nearest(
            nouns.predicates.weights, min(top, len(vocabulary)), np.array([row])
        )
        return [
            Neighbour(vocabulary.labels[n], s, int(vocabulary.documents[n]), nouns.contexts(row, n))
            for n, s in zip(rows[0].tolist(), scores[0].tolist(), strict=True)
            if n >= 0
        ]
    raise NotFoundError.among(f'"{term}" is not a noun of enough stored documents.', term, known)


def compare_terms(store: Store, pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
    languages = [language_of(a + b) for a, b in pairs]
    nouns = {lang: nouns_of(store, lang) for lang in set(languages)}
    found = []
    for (a, b), lang in zip(pairs, languages, strict=True):
        i, j = (nouns[lang].vocabulary.numbers.get(term_key(term)) for term in (a, b))
        if i is None or j is None:
            found.append(Comparison(a, b, "similar", None, 0, 0, [], []))
            continue
        s = float(lin.similarity(nouns[lang].predicates.weights, np.array([i]), np.array([j]))[0])
        found.append(Comparison(a, b, "similar", s, s, s, [], nouns[lang].contexts(i, j)))
    return found
