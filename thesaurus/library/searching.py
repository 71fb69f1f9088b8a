"""Finding patents: search, expand and evaluate."""

import dataclasses
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus import progress
from thesaurus.errors import ThesaurusError
from thesaurus.library.base import Connected, PathLike
from thesaurus.records import Document
from thesaurus.search.results import MODELS, Filters, Model, Ranking, Results
from thesaurus.store import documents, postings

if TYPE_CHECKING:
    from thesaurus.kernels import Floats
    from thesaurus.search.evaluation import Evaluation, Judgements
    from thesaurus.search.searcher import Searcher

LONGEST_QUERY = 5_000_000  # characters
LARGEST_GROUP = 1000  # documents

_NO_FILTERS = Filters()


class Searching(Connected):
    @cached_property
    def _searcher(self) -> "Searcher":
        from thesaurus.search.searcher import Searcher

        return Searcher(self.store)

    def search(
        self,
        text: str = "",
        *,
        like: Sequence[str | Document] = (),
        model: Model = "default",
        top: int = 10,
        filters: Filters = _NO_FILTERS,
        without: Collection[str] = (),
        fold: bool = True,
        chart: bool = False,
        encoder: PathLike | None = None,
    ) -> Results:
        """Rank the documents for a text, for some documents or their ids, or for both together.

        The `like` documents are left out of the hits. `without` takes the ids of expansions to
        switch off. `chart` matches each element of the text, or of the first document's claim.
        `encoder` is a sentence encoder's folder, or its name on Hugging Face.
        """
        from thesaurus.corpus.places import stored_document
        from thesaurus.importers.documents.numbers import normal_number
        from thesaurus.search.answering import Inquiry
        from thesaurus.search.claims import claim_of, elements_of
        from thesaurus.search.filters import barred_by, lacking
        from thesaurus.search.searcher import as_document

        store, fusion = self.store, self._searcher.fusion(encoder)
        with store.reading():
            examples = [
                documents.whole(store, stored_document(store, one)) if isinstance(one, str) else one
                for one in ([like] if isinstance(like, str) else like)
            ]
            if len(examples) > LARGEST_GROUP:
                raise ThesaurusError(
                    f"A group holds at most {LARGEST_GROUP:,} documents. Give fewer."
                )
            given = [as_document("", text)] * bool(text.strip()) + examples
            _check(top, [document.text for document in given])
            ranker = self._searcher.model(model)
            barred = barred_by(filters, ranker.index)
            own = postings.serials_of(store, [normal_number(example.id) for example in examples])
            barred[ranker.index.numbers(list(own.values()))] = -float("inf")
            elements = elements_of(claim_of(given[0])) if chart else []
            results = Inquiry(ranker, given, without, fusion).answer(barred, top, fold, elements)
            return dataclasses.replace(results, lacking=lacking(filters, store))

    def search_many(
        self,
        queries: PathLike | Mapping[str, str],
        *,
        model: Model = "default",
        top: int = 1000,
        filters: Filters = _NO_FILTERS,
        encoder: PathLike | None = None,
    ) -> dict[str, Ranking]:
        """A run: the ranking for each query in a file, or in a mapping from id to text.

        Nothing is folded. A document that has the query's id is left out.
        """
        from thesaurus.search.filters import barred_by, lacking

        texts = _queries(queries)
        _check(top, list(texts.values()))
        fusion = self._searcher.fusion(encoder)
        with self.store.reading():
            barred = barred_by(filters, self._searcher.model(model).index)
            run = dict(self._searcher.run(texts, model, barred, top, fusion))
            for field, count in lacking(filters, self.store).items():
                progress.note(f"Left out for having no {field.replace('_', ' ')}: {count:,}.")
        if empty := [query for query in texts if not run[query].ids]:
            progress.note(f'{len(empty):,} of the queries found nothing, such as "{empty[0]}".')
        return {query: run[query] for query in texts}

    def evaluate(
        self,
        queries: PathLike | Mapping[str, str],
        qrels: "PathLike | Judgements",
        models: Sequence[Model] = MODELS,
        encoder: PathLike | None = None,
    ) -> "list[Evaluation]":
        """Measure the models on the queries that have a relevant document, against the first."""
        from thesaurus.search import evaluation
        from thesaurus.search.files import read_judgements

        texts = _queries(queries)
        grades = qrels if isinstance(qrels, Mapping) else read_judgements(Path(qrels))
        judged = {q: grades[q] for q in texts if any(g > 0 for g in grades.get(q, {}).values())}
        if not judged:
            raise ThesaurusError("No query has a relevant document. Check that the ids agree.")
        if len(judged) < len(texts):
            progress.note(f"Left out {len(texts) - len(judged):,} queries with nothing relevant.")
        texts = {query: texts[query] for query in judged}
        runs = (self.search_many(texts, model=model, top=evaluation.DEPTH) for model in models)
        tables = [evaluation.measure(run, judged) for run in runs]
        named = dict[str, "Floats"](zip(models, tables, strict=True))
        if encoder:
            run = self.search_many(texts, model=models[-1], top=evaluation.DEPTH, encoder=encoder)
            named[f"{models[-1]} + encoder"] = evaluation.measure(run, judged)
        return evaluation.compare(named, list(judged))


def _queries(queries: PathLike | Mapping[str, str]) -> Mapping[str, str]:
    from thesaurus.search.files import read_queries

    return queries if isinstance(queries, Mapping) else read_queries(Path(queries))


def _check(top: int, texts: Sequence[str]) -> None:
    if not texts:
        raise ThesaurusError("The query is empty. Give some words, or a document to be like.")
    if max(map(len, texts)) > LONGEST_QUERY:
        raise ThesaurusError(f"A query is over {LONGEST_QUERY:,} characters long. Give less of it.")
    if top < 1:
        raise ThesaurusError("Ask for at least one hit.")
