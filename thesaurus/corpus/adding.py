"""Analysing documents on every core and storing them, one batch a transaction."""

import dataclasses
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from thesaurus import progress
from thesaurus.corpus import batches
from thesaurus.errors import InputError
from thesaurus.importers.documents.numbers import normal_number
from thesaurus.parallel import collecting_seldom, in_processes
from thesaurus.records import FIELDS, Document, Field
from thesaurus.store import Store, documents
from thesaurus.store.documents import BatchRow, PackedDocument
from thesaurus.text import Parser

# So many batches under a tenth of the full size are joined, so that one-by-one adding stays fast.
_SMALL_BATCHES = 16
_METADATA = ("priority_date", "filing_date", "publication_date", "applicants", "classes", "family")

_Packed = tuple[BatchRow, dict[str, bytes], list[PackedDocument]]


class _Group(NamedTuple):
    lang: str
    parser: Parser
    documents: list[Document]


@dataclasses.dataclass
class Added:
    """What `add` did with the documents that it read."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    skipped: list[InputError] = dataclasses.field(default_factory=list)


@collecting_seldom()
def add(store: Store, given: Iterable[Document | InputError], parser: Parser) -> Added:
    summary = Added()
    waiting: dict[str, Document] = {}  # read but not yet committed, by number
    analysers = {row.id: row.analyser for row in documents.batches(store)}

    def changed() -> Iterator[Document]:
        for document in progress.track(given, "Adding documents"):
            if isinstance(document, InputError):
                summary.skipped.append(document)
                continue
            number = normal_number(document.id)
            old, same_parser = waiting.get(number), True
            if old is None and (row := documents.by_number(store, number)):
                old, wanted = documents.whole(store, row), batches.analyser_of(row.lang, parser)
                same_parser = analysers.get(row.batch, wanted) == wanted
            if (
                old
                and old.file
                and document.file not in ("", old.file)
                and old.text != document.text
            ):
                problem = f"would replace {old.id!r}, which came from {old.file}"
                advice = "rename the file, or remove that document first"
                summary.skipped.append(InputError(document.file, f"{problem}; {advice}"))
                continue
            new = document if old is None else merged(old, document)
            if new == old and same_parser:
                summary.unchanged += 1
                continue
            summary.added += old is None
            summary.replaced += old is not None
            waiting[number] = new
            yield new

    def latest() -> Iterator[_Group]:
        for lang, group in batches.grouped(changed()):
            # A document that was given again further on has lost its place in `waiting`.
            if kept := [d for d in group if waiting.get(normal_number(d.id)) is d]:
                yield _Group(lang, parser, kept)

    for group, packed in _analysed(latest()):
        documents.insert_batch(store, *packed)
        for document in group.documents:
            if waiting.get(number := normal_number(document.id)) is document:
                del waiting[number]
    return summary


def merged(old: Document, new: Document) -> Document:
    """The deeper document, completed by the other. At the same depth the new replaces the old."""
    old_fields, new_fields = ({p.field for p in d.paragraphs} for d in (old, new))
    described = new_fields == {"description"} and "claims" in old_fields  # OPS gives them apart
    # Adding one of its sources again must not take away what the others gave.
    repeated = new.paragraphs == tuple(p for p in old.paragraphs if p.field in new_fields)
    if _depth(new_fields) < _depth(old_fields):
        new, old = _completed(old, new), new
    elif _depth(new_fields) > _depth(old_fields) or described or repeated:
        new = _completed(new, old)
    gaps = {name: getattr(old, name) for name in _METADATA if not getattr(new, name)}
    return dataclasses.replace(new, **gaps)


def _depth(fields: set[Field]) -> int:
    """0 for a title alone, 1 with an abstract, 2 with claims, 3 with a description."""
    return max(map(FIELDS.index, fields), default=0)


def _completed(document: Document, other: Document) -> Document:
    """The document, with the fields that only the other has."""
    have = {paragraph.field for paragraph in document.paragraphs}
    if lacking := tuple(p for p in other.paragraphs if p.field not in have):
        paragraphs = sorted(document.paragraphs + lacking, key=lambda p: FIELDS.index(p.field))
        return dataclasses.replace(document, paragraphs=tuple(paragraphs))
    return document


def repair(store: Store) -> int:
    """Analyse again, from the stored text, each batch that is out of date. Counts the documents."""
    rows = documents.batches(store)
    small = {r.id for r in rows if 10 * r.characters < batches.BATCH_CHARACTERS[r.lang]}
    joined = small if len(small) > _SMALL_BATCHES else set()
    due = [row for row in rows if row.id in joined or not batches.is_current(row)]
    serials: dict[str, int] = {}

    def stored(parser: Parser) -> Iterator[Document]:
        for batch in (row for row in due if batches.parser_of(row) == parser):
            with store.reading():
                found = documents.in_batch(store, batch.id)
                texts = [documents.whole(store, row) for row in found]
            serials.update((row.id, row.serial) for row in found)
            yield from texts

    groups = (
        _Group(lang, parser, group)
        for parser in get_args(Parser)
        for lang, group in batches.grouped(progress.track(stored(parser), "Analysing again"))
    )
    for group, packed in _analysed(groups):
        with store.writing():
            read = [serials[document.id] for document in group.documents]
            if len(documents.by_serial(store, read)) == len(read):  # else another writer came first
                documents.insert_batch(store, *packed)
    return len(serials)


def _analysed(groups: Iterable[_Group]) -> Iterator[tuple[_Group, _Packed]]:
    sent: deque[_Group] = deque()

    def sending() -> Iterator[_Group]:
        for group in groups:
            sent.append(group)
            yield group
        if sent:
            _load_kernels()

    for packed in in_processes(_analyse, sending()):
        yield sent.popleft(), packed


def _load_kernels() -> None:
    """Start numba while the workers finish. The index needs it next, and would wait for it."""
    from thesaurus.text.interning import hash_strings

    hash_strings([])


def _analyse(group: _Group) -> _Packed:
    lang, parser, given = group
    size = sum(map(batches.characters, given))
    return (
        BatchRow(0, lang, batches.analyser_of(lang, parser), size, complete=True),
        batches.pack_batch(batches.analyse_batch(lang, given, parser)),
        [documents.pack_document(document, normal_number(document.id)) for document in given],
    )
