"""Questions about any terms: what is nearest to this one, and how do these two relate?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from thesaurus.errors import NotFoundError
from thesaurus.graph.decisions import turned
from thesaurus.keys import language_of, term_key
from thesaurus.mining import lin
from thesaurus.mining.closeness import closeness, given_relation
from thesaurus.mining.known import Known
from thesaurus.mining.pairs.candidates import rarer_first
from thesaurus.mining.pairs.choosing import weigh
from thesaurus.mining.pairs.corpus import kept_nouns, profile_of
from thesaurus.mining.pairs.nouns import Nouns
from thesaurus.mining.pairs.signals import named
from thesaurus.mining.pairs.spelling import relation_by_spelling, words_of
from thesaurus.store import Store, documents

_PLAUSIBLE = 0.4  # the confidence under which no relation is named
_BY_SPELLING = 0.7  # the confidence in a relation that no corpus bears out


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
    relation: str | None = None  # None if the evidence supports none
    similarity: float | None = None  # Lin's; None if the corpus lacks either term
    closeness: float = 0.0  # in meaning, from 0 to 1
    confidence: float = 0.0  # that the two make an appropriate pair
    signals: list[str] = field(default_factory=list)
    contexts: list[str] = field(default_factory=list)


def similar_terms(store: Store, term: str, top: int, only: str | None) -> list[Neighbour]:
    labels: list[str] = []
    languages = [lang for lang in documents.count_by_language(store) if only in (None, lang)]
    for lang in sorted(languages, key=language_of(term).__ne__):
        nouns = kept_nouns(store, lang) or profile_of(store, lang)
        terms = nouns.vocabulary
        if (row := terms.numbers.get(term_key(term))) is None:
            labels += terms.labels
            continue
        rows, scores = lin.nearest(nouns.predicates.weights, min(top, len(terms)), np.array([row]))
        return [
            Neighbour(terms.labels[n], score, int(terms.documents[n]), nouns.contexts(row, n))
            for n, score in zip(rows[0].tolist(), scores[0].tolist(), strict=True)
            if n >= 0
        ]
    raise NotFoundError.among(f'"{term}" is not a noun of enough stored documents.', term, labels)


def compare_terms(store: Store, pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
    """The thesaurus decides if it can, then the corpus, then the spelling alone."""
    known, keys = Known(store), [(term_key(a), term_key(b)) for a, b in pairs]
    languages = [language_of(a + b) for a, b in pairs]
    found = list(_by_spelling(pairs, languages))
    for lang in documents.count_by_language(store):
        # Latin letters are Japanese too, when no English document has the pair.
        rows = [
            i for i, c in enumerate(found) if c.similarity is None and lang in (languages[i], "ja")
        ]
        if rows:
            _ask_corpus(store, lang, known, {i: keys[i] for i in rows}, found)
    for i, (a, b) in enumerate(keys):
        if stated := "synonym" if a == b else known.relation(a, b):
            signals = ["same key" if a == b else "in the thesaurus", *found[i].signals]
            found[i] = replace(found[i], relation=stated, confidence=1.0, signals=signals)
    scored = zip(found, closeness(store, pairs, known.synonyms()), strict=True)
    return [replace(c, closeness=given_relation(s, c.relation, c.confidence)) for c, s in scored]


def _by_spelling(pairs: Sequence[tuple[str, str]], languages: list[str]) -> Iterator[Comparison]:
    words = {}
    for lang in set(languages):
        labels = [
            t for pair, its in zip(pairs, languages, strict=True) if its == lang for t in pair
        ]
        words[lang] = dict(zip(labels, words_of(labels, lang), strict=True))
    for (a, b), lang in zip(pairs, languages, strict=True):
        if relation := relation_by_spelling((a, b), words[lang][a], words[lang][b]):
            yield Comparison(a, b, relation, confidence=_BY_SPELLING, signals=["spelling"])
        else:
            yield Comparison(a, b)


def _ask_corpus(
    store: Store, lang: str, known: Known, keys: dict[int, tuple[str, str]], found: list[Comparison]
) -> None:
    """Replace the comparisons of those pairs that the corpus of one language has."""
    profile = profile_of(store, lang)
    rows, first, second = _numbered(profile, keys)
    weighed = weigh(profile, known, *rarer_first(profile, first, second))
    for n, row in enumerate(rows):
        relation, confidence = weighed.relations[n], float(weighed.confidences[n])
        if weighed.a[n] != first[n]:
            relation = turned(relation)
        found[row] = replace(
            found[row],
            relation=relation if confidence >= _PLAUSIBLE else None,
            confidence=confidence,
            signals=named(weighed.signals, n),
        )
    nouns = kept_nouns(store, lang) or profile  # after `mine --paper`, the paper's weights
    rows, first, second = _numbered(nouns, keys)
    scores = lin.similarity(nouns.predicates.weights, first, second).tolist()
    for row, a, b, score in zip(rows, first, second, scores, strict=True):
        found[row] = replace(found[row], similarity=score, contexts=nouns.contexts(a, b))


def _numbered(
    nouns: Nouns, keys: dict[int, tuple[str, str]]
) -> tuple[list[int], np.ndarray, np.ndarray]:
    numbers = nouns.vocabulary.numbers
    rows = [row for row, (a, b) in keys.items() if a in numbers and b in numbers]
    first, second = (np.array([numbers[keys[r][side]] for r in rows], np.int64) for side in (0, 1))
    return rows, first, second
