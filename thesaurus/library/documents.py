"""The documents: add, remove, reindex and triples."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus.errors import InputError
from thesaurus.library.base import Connected, PathLike
from thesaurus.records import Document
from thesaurus.store import documents, proposals
from thesaurus.store.clusters import replace_clusters
from thesaurus.text import Parser

if TYPE_CHECKING:
    from thesaurus.corpus.adding import Added
    from thesaurus.corpus.places import Triple

Source = PathLike | Iterable[Document]


def read_sources(
    sources: Iterable[Source], lines: bool = False, columns: Mapping[str, str] | None = None
) -> Iterator[Document | InputError]:
    """The documents in some files and folders, then those given as records."""
    from thesaurus.importers.documents import read_documents

    paths, records = [], []
    for source in sources:
        if isinstance(source, str | os.PathLike):
            paths.append(Path(source))
        else:
            records.append(source)
    return chain(read_documents(paths, lines=lines, columns=columns) if paths else (), *records)


def strictly(read: Iterable[Document | InputError]) -> Iterator[Document]:
    """Stop at the first document that cannot be read."""
    for document in read:
        if isinstance(document, InputError):
            raise document
        yield document


class Documents(Connected):
    def add(
        self,
        *sources: Source,
        lines: bool = False,
        columns: Mapping[str, str] | None = None,
        parser: Parser = "fast",
        scheduler: str | None = None,
    ) -> "Added":
        """Analyse and index files, folders or lists of `Document`s. A known id is replaced.

        Finished batches are kept if this is interrupted, and unchanged documents are skipped.
        """
        from thesaurus.corpus import adding
        from thesaurus.parallel import cluster

        with cluster(scheduler):
            summary = adding.add(self.store, read_sources(sources, lines, columns), parser)
        self.reindex()
        return summary

    def remove(self, *ids: str) -> int:
        """Delete documents with their text and analysis: all of them, or none."""
        from thesaurus.corpus.places import stored_document

        with self.store.writing():
            numbers = {stored_document(self.store, document).number for document in ids}
            documents.delete(self.store, numbers)
            documents.clear_caches(self.store)
            if not documents.count_by_language(self.store):  # no later `mine` would clear these
                replace_clusters(self.store, [])
                for origin in proposals.PAIRS, proposals.HEADS, proposals.ANALOGIES:
                    proposals.replace_proposals(self.store, origin, [])
            self.reindex()
        return len(numbers)

    def reindex(self) -> int:
        """Bring the analysis and the index up to date from the stored text. Counts the work."""
        from thesaurus.corpus import adding
        from thesaurus.search import segments

        repaired = adding.repair(self.store)
        segments.update(self.store)
        return repaired

    def document(self, document_id: str) -> Document:
        """A stored document, whole."""
        from thesaurus.corpus.places import stored_document

        with self.store.reading():
            return documents.whole(self.store, stored_document(self.store, document_id))

    @staticmethod
    def triples(*sources: Source, lines: bool = False, parser: Parser = "fast") -> "list[Triple]":
        """What the analyser extracts from some documents. It needs no database."""
        from thesaurus.corpus.batches import analyse_batch, grouped
        from thesaurus.corpus.places import triples_of

        return [
            triple
            for lang, group in grouped(strictly(read_sources(sources, lines)))
            for triple in triples_of(analyse_batch(lang, group, parser))
        ]
