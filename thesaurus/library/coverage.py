"""How much of a text the thesaurus covers."""

from collections.abc import Iterable

from thesaurus.coverage.report import Report
from thesaurus.errors import ThesaurusError
from thesaurus.library.base import Connected
from thesaurus.library.documents import Source, read_sources, strictly


class Coverage(Connected):
    def coverage(
        self, *sources: Source, lines: bool = False, top: int | None = 100, unused: bool = False
    ) -> Report:
        """The coverage of some documents, which are not stored, or else of the stored ones.

        `top` limits the missing terms that are named; `unused` also lists the unused concepts.
        """
        from thesaurus.corpus import batches
        from thesaurus.coverage.measure import measure

        given = batches.analysed(strictly(read_sources(sources, lines))) if sources else []

        def in_language(lang: str) -> Iterable[batches.Batch]:
            if sources:
                return (batch for batch in given if batch.analysis.lang == lang)
            return batches.read_batches(self.store, lang, "Counting nouns")

        with self.store.reading():
            report = measure(self.store, in_language, top, unused)
        if not report.documents:
            raise ThesaurusError("There is no text to measure. Name some files, or `add` them.")
        return report
