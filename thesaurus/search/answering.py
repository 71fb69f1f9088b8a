"""One search for a person: hits with their passages and reasons, and the expansions used."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from thesaurus.corpus.batches import Batch, analyse_batch, grouped
from thesaurus.errors import ThesaurusError
from thesaurus.kernels import Floats
from thesaurus.records import Document
from thesaurus.search.models import Tfidf
from thesaurus.search.passages import Reading, Sought
from thesaurus.search.results import Expansion, Hit, Reason, Results
from thesaurus.search.searcher import as_document
from thesaurus.search.terms import FEEDBACK, OWN, Terms, joined
from thesaurus.store import documents
from thesaurus.store.documents import DocumentRow


class _Found(NamedTuple):
    number: int
    score: float
    row: DocumentRow
    folded: list[str]


@dataclass
class Inquiry:
    """A query of one or more documents, which count equally."""

    model: Tfidf
    given: Sequence[Document]
    without: Collection[str]

    def __post_init__(self) -> None:
        parts, self._sources = [], []
        for lang, group in grouped(self.given):
            batch = analyse_batch(lang, group)
            parts.append(terms := self.model.terms(batch, self.without))
            self._sources += _written(batch, terms)
        terms = joined([part._replace(queries=0 * part.queries) for part in parts])
        self._terms = terms.weighted(terms.weights / len(self.given))
        if not self._sources:
            raise ThesaurusError(
                "The query has only stop words, numbers or punctuation. Give a technical term."
            )
        if not self.model.lists.frequencies(terms.units).any():
            words = list(dict.fromkeys(self._sources))
            raise ThesaurusError(
                f"No document has any word of the query ({', '.join(words[:5])}"
                f"{', …' * (len(words) > 5)}). Check the spelling, or try other words."
            )

    def answer(self, barred: Floats, top: int, fold: bool, elements: list[str]) -> Results:
        found, terms = self._find(barred, top, fold)
        numbers = np.array([hit.number for hit in found], np.int64)
        gains = terms.weights[:, None] * self.model.lists.weights_in(terms.units, numbers)
        sought = [self._sought(self._terms), *map(self._sought_in, elements)]
        hits = [self._hit(hit, terms, gains[:, i], sought) for i, hit in enumerate(found)]
        return Results(hits, self._expansions(), elements)

    def _find(self, barred: Floats, top: int, fold: bool) -> tuple[list[_Found], Terms]:
        index, depth = self.model.index, 2 * top + 20
        while True:
            best, terms = self.model.rank(self._terms, (barred, np.array([-1])), depth)
            numbers, scores = (column[0][best.scores[0] > 0] for column in best)
            serials = index.serials[numbers].tolist()
            rows = documents.by_serial(index.store, serials)
            found = [
                _Found(number, score, rows[serial], [])
                for number, score, serial in zip(numbers, scores.tolist(), serials, strict=True)
            ]
            found = _folded(found) if fold else found
            if len(found) >= top or len(numbers) < depth:
                return found[:top], terms
            depth *= 4

    def _hit(self, hit: _Found, terms: Terms, gains: Floats, sought: list[list[Sought]]) -> Hit:
        row = hit.row
        reading = Reading(documents.whole(self.model.index.store, row), row.lang)
        passage, *chart = map(reading.best_passage, sought)
        shares: dict[tuple[str, str, str, str], float] = {}
        for i in np.flatnonzero(gains).tolist():
            if terms.links[i] == FEEDBACK:
                reason = "", reading.word(terms.units[i]), "feedback", "best hits"
            elif terms.links[i] == OWN:
                reason = self._sources[i], self._sources[i], "exact", "query"
            else:
                link = self.model.expander.links[terms.links[i]]
                reason = self._sources[i], link.label, self._relation(terms.links[i]), link.origin
            shares[reason] = shares.get(reason, 0) + float(gains[i]) / hit.score
        reasons = [Reason(*reason, share) for reason, share in shares.items()]
        reasons.sort(key=lambda reason: (-reason.share, reason.term))
        about = row.lang, row.publication_date, row.applicants, row.classes
        return Hit(row.id, row.title, hit.score, *about, hit.folded, passage, reasons, chart)

    def _relation(self, link: int) -> str:
        expander = self.model.expander
        relation = expander.links[link].relation
        return "translation" if relation == "synonym" and expander.foreign[link] else relation

    def _sought(self, terms: Terms) -> list[Sought]:
        phrases = self.model.expander.phrases
        columns = terms.units.tolist(), terms.weights.tolist(), terms.links.tolist()
        return [
            Sought(phrases.get(unit, (unit,)), weight, link != OWN)
            for unit, weight, link in zip(*columns, strict=True)
            if weight
        ]

    def _sought_in(self, element: str) -> list[Sought]:
        ((lang, group),) = grouped([as_document("", element)])
        return self._sought(self.model.terms(analyse_batch(lang, group), self.without))

    def _expansions(self) -> list[Expansion]:
        terms, found = self._terms, {}
        frequencies = self.model.lists.frequencies(terms.units).tolist()
        for i in np.argsort(-terms.weights, kind="stable").tolist():
            if terms.links[i] >= 0:
                link = self.model.expander.links[terms.links[i]]
                about = link.label, self._relation(terms.links[i]), link.origin, link.strength
                used = not link.is_among(self.without)
                found[link.id] = Expansion(link.id, self._sources[i], *about, frequencies[i], used)
        return list(found.values())


def _written(batch: Batch, terms: Terms) -> list[str]:
    """The words of the query that each term comes from."""
    analysis, space = batch.analysis, " " * (batch.analysis.lang == "en")
    return [
        space.join(analysis.words[t] for t in analysis.tokens[first : last + 1]).replace(" - ", "-")
        for first, last in zip(terms.firsts.tolist(), terms.lasts.tolist(), strict=True)
    ]


def _folded(found: list[_Found]) -> list[_Found]:
    """Fold each document into the best one that has the same text or the same family."""
    kept: list[_Found] = []
    heads: dict[tuple[str, str], _Found] = {}
    for hit in found:
        marks = [("text", hit.row.digest), *[("family", hit.row.family)] * bool(hit.row.family)]
        head = next((heads[mark] for mark in marks if mark in heads), hit)
        heads |= {mark: head for mark in marks if mark not in heads}
        if head is hit:
            kept.append(hit)
        else:
            head.folded.append(hit.row.id)
    return kept
