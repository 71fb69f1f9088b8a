"""Batches: documents of one language, analysed together."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from thesaurus import progress
from thesaurus.keys import language_of
from thesaurus.records import FIELDS, Document
from thesaurus.store import Store, documents
from thesaurus.store.documents import BatchRow, DocumentRow
from thesaurus.store.packing import pack, unpack
from thesaurus.text import LANGUAGES, Parser, analyse_nouns, analyser_name
from thesaurus.text.analysis import Analysis

if TYPE_CHECKING:
    from thesaurus.kernels import Ints
    from thesaurus.text.nouns import Nouns

# About 4 MB of UTF-8: enough to share a vocabulary, little enough to redo.
BATCH_CHARACTERS = {"en": 4_000_000, "ja": 1_400_000}
BATCH_DOCUMENTS = 20_000

_NEURAL = ", neural links"
# Most keys and stems equal their source, and are stored only where they do not.
_DERIVED = {"keys": "terms", "stems": "words"}
_FIELD_NUMBERS = {field: number for number, field in enumerate(FIELDS)}


@dataclasses.dataclass(frozen=True)
class Batch:
    analysis: Analysis
    documents: Sequence[DocumentRow | Document]  # rows, for a batch that came from the store
    document_paragraphs: Ints  # document i has the paragraphs from [i] up to [i + 1]
    fields: Ints  # for each paragraph, its place in FIELDS
    nouns: Nouns | None = None  # with those that are no terms, which the store does not keep

    @cached_property
    def document_bounds(self) -> Ints:
        """Document i has the tokens from [i] up to [i + 1]."""
        return self.analysis.paragraph_bounds[self.document_paragraphs]

    @cached_property
    def phrase_documents(self) -> Ints:
        """For each noun phrase, its document's place in the batch."""
        counts = np.diff(np.searchsorted(self.analysis.phrase_starts, self.document_bounds))
        return np.repeat(np.arange(len(self.documents), dtype=np.int32), counts)


def language_of_document(document: Document) -> str:
    """Judged from its longest paragraphs, since a title or abstract may be a translation."""
    step = len(document.paragraphs) // 8 + 1
    sample = sorted([p.text for p in document.paragraphs[::step]], key=len, reverse=True)
    return language_of("".join([text[:500] for text in sample]))


def grouped(given: Iterable[Document]) -> Iterator[tuple[str, list[Document]]]:
    """Gather documents into batches, each with its language."""
    groups: dict[str, list[Document]] = {lang: [] for lang in LANGUAGES}
    sizes = dict.fromkeys(LANGUAGES, 0)
    for document in given:
        lang = language_of_document(document)
        groups[lang].append(document)
        sizes[lang] += characters(document)
        if sizes[lang] >= BATCH_CHARACTERS[lang] or len(groups[lang]) >= BATCH_DOCUMENTS:
            yield lang, groups[lang]
            groups[lang], sizes[lang] = [], 0
    yield from ((lang, group) for lang, group in groups.items() if group)


def characters(document: Document) -> int:
    return sum([len(paragraph.text) for paragraph in document.paragraphs])


def analyse_batch(lang: str, given: Sequence[Document], parser: Parser = "fast") -> Batch:
    paragraphs = [paragraph for document in given for paragraph in document.paragraphs]
    nouns = analyse_nouns([paragraph.text for paragraph in paragraphs], lang, parser)
    return Batch(
        nouns.terms_only(),
        given,
        np.cumsum([0, *(len(document.paragraphs) for document in given)], dtype=np.int32),
        np.array([_FIELD_NUMBERS[paragraph.field] for paragraph in paragraphs], np.uint8),
        nouns,
    )


def analysed(given: Iterable[Document]) -> list[Batch]:
    """Analyse documents on every core, without storing them."""
    from thesaurus.parallel import in_processes

    return list(progress.track(in_processes(_analyse_group, grouped(given)), "Analysing"))


def _analyse_group(group: tuple[str, list[Document]]) -> Batch:
    return analyse_batch(*group)


def pack_batch(batch: Batch) -> dict[str, bytes]:
    parts = vars(batch.analysis) | {
        "document_paragraphs": batch.document_paragraphs,
        "fields": batch.fields,
    }
    for name, source in _DERIVED.items():
        parts[name] = [
            None if a == b else a for a, b in zip(parts[name], parts[source], strict=True)
        ]
    return {name: pack(value) for name, value in parts.items()}


class _Packed:
    """An analysis whose parts are unpacked when they are first read."""

    def __init__(self, blobs: dict[str, bytes]) -> None:
        self._blobs = blobs

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        value = unpack(self._blobs[name])
        if name in _DERIVED:
            sources = getattr(self, _DERIVED[name])
            value = [b if a is None else a for a, b in zip(value, sources, strict=True)]
        self.__dict__[name] = value
        return value


@cache
def analyser_of(lang: str, parser: Parser) -> str:
    return analyser_name(lang) + _NEURAL * (parser == "neural")


def parser_of(row: BatchRow) -> Parser:
    return "neural" if row.analyser.endswith(_NEURAL) else "fast"


def is_current(row: BatchRow) -> bool:
    """Whether the stored arrays are what analysing the batch's documents now would give."""
    return bool(row.complete) and row.analyser == analyser_of(row.lang, parser_of(row))


def read_batch(store: Store, row: BatchRow) -> Batch:
    """A stored batch. One that is out of date is analysed afresh, so results are never mixed."""
    rows = documents.in_batch(store, row.id)
    if not is_current(row):
        texts = [documents.whole(store, document) for document in rows]
        return dataclasses.replace(analyse_batch(row.lang, texts, parser_of(row)), documents=rows)
    packed = _Packed(documents.arrays_of(store, row.id))
    return Batch(cast(Analysis, packed), rows, packed.document_paragraphs, packed.fields)


def read_batches(store: Store, lang: str | None = None, task: str = "Reading") -> Iterator[Batch]:
    """Every stored batch, or those of one language. Call it inside `store.reading()`."""
    rows = [row for row in documents.batches(store) if lang in (None, row.lang)]
    if not all(map(is_current, rows)):
        progress.note("Some documents must be analysed again. `reindex` does that once for all.")
    for row in progress.track(rows, task, len(rows)):
        yield read_batch(store, row)


def corpus_stamp(store: Store) -> str:
    """A stamp for caches, which changes with the documents and with the analysers."""
    analysers = "; ".join(analyser_of(lang, "fast") for lang in LANGUAGES)
    return f"{store.revision('documents')}; {analysers}"
