"""One search for a person: hits with their passages and reasons, and the expansions used."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from thesaurus.corpus.batches import grouped
from thesaurus.errors import ThesaurusError
from thesaurus.kernels import Floats
from thesaurus.records import Document
from thesaurus.search.best import Barred
from thesaurus.search.encoder_fusion import Fusion
from thesaurus.search.models import Tfidf
from thesaurus.search.passages import Reading, Sought
from thesaurus.search.results import Expansion, Hit, Reason, Results
from thesaurus.search.searcher import as_document
from thesaurus.search.terms import OWN, Terms, joined
from thesaurus.search.wording import Queries, queries_of
from thesaurus.store import documents
from thesaurus.store.documents import DocumentRow

_HIGHLIGHTED = 500  # the most terms that a passage is chosen by


class _Found(NamedTuple):
    number: int
    score: float
    row: DocumentRow
    gains: dict[str, float]
    folded: list[str]


@dataclass
class Inquiry:
    """A query of one or more documents, which count equally."""

    model: Tfidf
    given: Sequence[Document]
    without: Collection[str]
    fusion: Fusion | None = None

    def __post_init__(self) -> None:
        parts, self._sources = [], []
        for lang, group in grouped(self.given):
            batch = queries_of(lang, group)
            parts.append(terms := self.model.terms(batch, self.without))
            self._sources += _written(batch, terms)
        terms = joined([part._replace(queries=0 * part.queries) for part in parts])
        self._terms = terms.weighted(terms.weights / len(self.given))
        if not self._sources:
            raise ThesaurusError(
                "The query has only stop words, numbers or punctuation. Give a technical term."
            )
        if not self.fusion and not self.model.lists.frequencies(terms.units).any():
            words = list(dict.fromkeys(self._sources))
            raise ThesaurusError(
                f"No document has any word of the query ({', '.join(words[:5])}"
                f"{', …' * (len(words) > 5)}). Check the spelling, or try other words."
            )

    def answer(self, barred: Floats, top: int, fold: bool, elements: list[str]) -> Results:
        found, terms = self._find(barred, top, fold)
        numbers = np.array([[hit.number for hit in found]])
        worths = terms.weights[:, None] * self.model.lists.weights_in(terms, numbers)
        sought = [self._sought(terms), *map(self._sought_in, elements)]
        hits = [self._hit(hit, worths[:, i], sought) for i, hit in enumerate(found)]
        return Results(hits, self._expansions(terms), elements)

    def _find(self, barred: Floats, top: int, fold: bool) -> tuple[list[_Found], Terms]:
        index, depth = self.model.index, 2 * top + 20
        rank = partial(self.fusion.rank, self.model, self.given) if self.fusion else self.model.rank
        while True:
            best, terms = rank(self._terms, Barred(barred, np.array([-1])), depth)
            numbers = best.numbers[best.scores > 0]
            serials = index.serials[numbers].tolist()
            rows = documents.by_serial(index.store, serials)
            found = [
                _Found(numbers[i], float(best.scores[0, i]), rows[serial], best.gains_at(0, i), [])
                for i, serial in enumerate(serials)
            ]
            found = _folded(found) if fold else found
            if len(found) >= top or len(numbers) < depth:
                return found[:top], terms
            depth *= 4

    def _hit(self, hit: _Found, worths: Floats, sought: list[list[Sought]]) -> Hit:
        row = hit.row
        reading = Reading(documents.whole(self.model.index.store, row), row.lang)
        passage, *chart = map(reading.best_passage, sought)
        about = row.lang, row.publication_date, row.applicants, row.classes
        reasons = self._reasons(hit, worths)
        return Hit(row.id, row.title, hit.score, *about, hit.folded, passage, reasons, chart)

    def _reasons(self, hit: _Found, worths: Floats) -> list[Reason]:
        """Each later stage's gain, and the rest of the score shared out among the terms."""
        shares = {("", "", stage, "hits"): gain / hit.score for stage, gain in hit.gains.items()}
        scale = (1 - sum(shares.values())) / (worths.sum() or 1)
        for i in np.flatnonzero(worths).tolist():
            source = self._sources[i]
            reason = source, source, "exact", "query"
            if self._terms.links[i] != OWN:
                link = self.model.expander.links[self._terms.links[i]]
                reason = source, link.label, link.relation, link.origin
            shares[reason] = shares.get(reason, 0) + float(worths[i] * scale)
        reasons = [Reason(*reason, share) for reason, share in shares.items() if share > 1e-7]
        return sorted(reasons, key=lambda reason: (-reason.share, reason.term))

    def _sought(self, terms: Terms) -> list[Sought]:
        phrases = self.model.expander.phrases
        terms = terms.summed(terms.keys).heaviest(_HIGHLIGHTED)
        columns = terms.units.tolist(), terms.weights.tolist(), terms.links.tolist()
        return [
            Sought(phrases.get(unit, (unit,)), weight, link != OWN)
            for unit, weight, link in zip(*columns, strict=True)
            if weight
        ]

    def _sought_in(self, element: str) -> list[Sought]:
        ((lang, group),) = grouped([as_document("", element)])
        return self._sought(self.model.terms(queries_of(lang, group), self.without))

    def _expansions(self, terms: Terms) -> list[Expansion]:
        found = {}
        frequencies = self.model.lists.frequencies(terms.units).tolist()
        for i in np.argsort(-terms.weights, kind="stable").tolist():
            if terms.links[i] >= 0:
                link = self.model.expander.links[terms.links[i]]
                about = link.label, link.relation, link.origin, link.strength
                used = not link.is_among(self.without)
                found[link.id] = Expansion(link.id, self._sources[i], *about, frequencies[i], used)
        return list(found.values())


def _written(batch: Queries, terms: Terms) -> list[str]:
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
