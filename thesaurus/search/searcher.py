"""What a long-lived `Thesaurus` keeps between searches, and the ranking of many queries."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import islice

import numpy as np

from thesaurus import progress
from thesaurus.corpus.batches import grouped
from thesaurus.errors import ThesaurusError
from thesaurus.importers.documents.numbers import normal_number
from thesaurus.kernels import Floats
from thesaurus.records import Document, Paragraph
from thesaurus.search.best import Barred
from thesaurus.search.combined import Combined
from thesaurus.search.encoder_fusion import Fusion
from thesaurus.search.expansion import Expander
from thesaurus.search.index import Index
from thesaurus.search.models import Bm25, Expanded, Tfidf
from thesaurus.search.results import Model, Ranking
from thesaurus.search.wording import queries_of
from thesaurus.store import Store, postings

MODELS = {"tfidf": Tfidf, "bm25": Bm25, "thesaurus": Expanded, "default": Combined}

_QUERIES_AT_ONCE, _HITS_AT_ONCE = 1000, 4_000_000
_POSTINGS_KEPT = 1 << 27  # about a gigabyte


class Searcher:
    """Use it inside `store.reading()`. It notices what any process has changed."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._documents: object = None
        self._thesaurus: object = None
        self._models: dict[Model, Tfidf] = {}
        self._fusions = cache(Fusion)

    def fusion(self, encoder: object) -> Fusion | None:
        """Encode the documents that lack a vector. Call this one outside `store.reading()`."""
        return self._fusions(str(encoder)).prepared(self.store) if encoder else None

    def model(self, name: Model) -> Tfidf:
        if name not in MODELS:
            raise ThesaurusError(f'Unknown model "{name}". Use one of: {", ".join(MODELS)}.')
        documents = self.store.revision("documents"), postings.segments(self.store)
        if documents != self._documents:
            self.index = Index(self.store)
            self._documents, self._thesaurus = documents, None
        if not self.index.size:
            raise ThesaurusError(f"{self.store.path} has no documents to search. `add` some first.")
        thesaurus = self.store.revision("thesaurus")
        kept = sum(model.lists.bounds[-1] for model in self._models.values())
        if thesaurus != self._thesaurus or kept > _POSTINGS_KEPT:
            self._expander = Expander(self.index)
            self._thesaurus, self._models = thesaurus, {}
        if name not in self._models:
            self._models[name] = MODELS[name](self.index, self._expander)
        return self._models[name]

    def run(
        self,
        queries: Mapping[str, str],
        name: Model,
        barred: Floats,
        top: int,
        fusion: Fusion | None = None,
    ) -> Iterator[tuple[str, Ranking]]:
        """Rank the documents for each query, leaving out the one that has the query's id."""
        texts = progress.track(queries.items(), "Searching", len(queries))
        at_once = min(_QUERIES_AT_ONCE, _HITS_AT_ONCE // min(top, self.index.size) + 1)
        while chunk := [as_document(*query) for query in islice(texts, at_once)]:
            for lang, group in grouped(chunk):
                model, index = self.model(name), self.index
                numbers = [normal_number(query.id) for query in group]
                serials = postings.serials_of(self.store, numbers)
                own = np.array([serials.get(number, 0) for number in numbers])
                own = np.where(own > 0, index.numbers(own), -1).astype(np.int64)
                terms = model.terms(queries_of(lang, group))
                rank = partial(fusion.rank, model, group) if fusion else model.rank
                best = rank(terms, Barred(barred, own), top)[0]
                ids, scores = index.ids(best.numbers).tolist(), best.scores.tolist()
                for row, hits in enumerate(np.count_nonzero(best.scores, axis=1).tolist()):
                    yield group[row].id, Ranking(ids[row][:hits], scores[row][:hits])


def as_document(query_id: str, text: str) -> Document:
    return Document(query_id, (Paragraph("abstract", "", text),))
