"""Segments: the index of some whole batches, built from their stored analysis.

Nothing is ever merged or patched. Small segments are built again as one, and a segment that
loses a document is dropped and built again.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy as np

from thesaurus import progress
from thesaurus.arrays import bounds_of, owners, runs, spans
from thesaurus.corpus.batches import BATCH_CHARACTERS, Batch, is_current, read_batch
from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Ints
from thesaurus.parallel import in_threads
from thesaurus.search import codec
from thesaurus.search.codec import COUNTS, TALLY, TALLY_BITS
from thesaurus.search.units import PAIR, VECTOR, depths, occurrences
from thesaurus.store import Store, documents, postings
from thesaurus.store.documents import BatchRow, DocumentRow
from thesaurus.store.packing import pack, unpack

# A unit, a document and a tally share 63 bits, so that one plain sort builds the lists.
_DOCUMENT_BITS = 15
_POSTING_BITS = _DOCUMENT_BITS + TALLY_BITS
_FULL_BATCHES = 96  # the most text in a segment, which bounds memory and the cost of `remove`
_TIER = 8  # so many segments of about one size become one
OPENING_WORDS = 16  # about a title and the first clause after it
VECTOR_WORDS = 96  # a document's vector keeps its most frequent words


@dataclass(frozen=True)
class Segment:
    serials: Ints  # of its documents, which it numbers from 0
    lengths: Ints  # in words
    words: Ints  # ascending units
    frequencies: Ints  # for each word, the documents that have it
    occurrences: Ints
    directory: Ints  # the first unit of each block
    blocks: Callable[[list[int]], list[bytes]]

    def read(self, units: Ints) -> tuple[Ints, Ints]:
        """The length of the list of each of some ascending units, and those lists end to end."""
        numbers = distinct(np.searchsorted(self.directory, units, "right") - 1)
        return codec.decode(self.blocks(numbers[numbers >= 0].tolist()), units)


def load(store: Store) -> list[Segment]:
    """Segments that cover every document. Those that are not stored yet are built in memory."""
    stored, loose = _survey(store)
    if loose:
        progress.note("The index is behind the documents, which slows search. Run `reindex`.")
    return [
        Segment(
            **{name: unpack(blob) for name, blob in postings.arrays_of(store, segment).items()},
            blocks=partial(postings.blocks_of, store, segment),
        )
        for segment in stored
    ] + [segment for _, segment in _built(store, loose)]


def update(store: Store) -> None:
    """Index the batches that no segment covers, together with any tier that is full."""
    with store.reading():
        stored, loose = _survey(store)
        if loose:
            loose = _with_full_tiers(store, loose, list(stored.values()))
    for group, segment in _built(store, loose):
        arrays = {name: pack(value) for name, value in vars(segment).items() if name != "blocks"}
        blocks = segment.blocks(list(range(len(segment.directory))))
        postings.insert_segment(store, [row.id for row in group], arrays, blocks)


def _survey(store: Store) -> tuple[dict[int, list[BatchRow]], list[BatchRow]]:
    """The segments that are up to date, with their batches; and the other batches."""
    rows = {row.id: row for row in documents.batches(store)}
    stored = {
        segment: [rows.pop(batch) for batch in batches]
        for segment, batches in postings.segments(store).items()
        if all(is_current(rows[batch]) for batch in batches)
    }
    return stored, list(rows.values())


def _with_full_tiers(
    store: Store, loose: list[BatchRow], stored: list[list[BatchRow]]
) -> list[BatchRow]:
    """A batch is indexed again only when its segment grows several times, so a few times in all."""
    stored = [group for group in stored if _text(group) < 0.4]
    loads = _loads(store, [*loose, *(row for group in stored for row in group)])

    def load_of(group: list[BatchRow]) -> float:
        return sum(loads[row.id] for row in group)

    while True:
        peers = [group for group in stored if load_of(group) < min(0.4, 3 * load_of(loose))]
        if len(peers) + 1 < _TIER:
            return loose
        loose = loose + [row for group in peers for row in group]
        stored = [group for group in stored if group not in peers]


def _text(rows: Iterable[BatchRow]) -> float:
    return sum(row.characters / BATCH_CHARACTERS[row.lang] for row in rows) / _FULL_BATCHES


def _loads(store: Store, rows: Sequence[BatchRow]) -> dict[int, float]:
    """The share of a full segment that each batch takes up."""
    sizes = postings.batch_sizes(store, [row.id for row in rows])
    return {row.id: max(_text([row]), sizes[row.id] / (1 << _DOCUMENT_BITS)) for row in rows}


def _built(store: Store, rows: list[BatchRow]) -> Iterator[tuple[list[BatchRow], Segment]]:
    def read() -> Iterator[list[tuple[BatchRow, Batch]]]:
        group: list[tuple[BatchRow, Batch]] = []
        loads, filled = _loads(store, rows), 0.0
        for row in progress.track(rows, "Indexing", len(rows)):
            if group and filled + loads[row.id] > 1:
                yield group
                group, filled = [], 0.0
            with store.reading():
                if postings.batch_sizes(store, [row.id])[row.id]:  # else another writer removed it
                    group.append((row, read_batch(store, row)))
                    filled += loads[row.id]
        if group:
            yield group

    def build(group: list[tuple[BatchRow, Batch]]) -> tuple[list[BatchRow], Segment]:
        covered = [row for row, _ in group]
        return covered, _build(group.pop()[1] for _ in covered)  # each is freed once it is read

    return in_threads(build, read()) if rows else iter(())


def _build(batches: Iterable[Batch]) -> Segment:
    serials: list[int] = []
    parts = []
    for rows, part in in_threads(lambda batch: (batch.documents, _entries(batch)), batches):
        parts.append(part + (len(serials) << TALLY_BITS))
        serials += [cast(DocumentRow, row).serial for row in rows]
    entries = np.concatenate(parts)
    parts.clear()
    entries.sort()
    units, bounds = runs(entries >> _POSTING_BITS)
    entries &= (1 << _POSTING_BITS) - 1
    directory, blocks = codec.encode(units, bounds, entries)

    word_bounds = bounds[: np.searchsorted(units, PAIR) + 1]
    words, of_words = owners(word_bounds), entries[: word_bounds[-1]]
    numbers, counts = of_words >> TALLY_BITS, COUNTS[of_words & TALLY]
    vector_directory, vector_blocks = codec.encode(*_vectors(numbers, words, counts))
    blocks += vector_blocks
    return Segment(
        serials=np.array(serials),
        lengths=np.bincount(numbers, counts, len(serials)).astype(np.int64),
        words=units[: len(word_bounds) - 1].copy(),
        frequencies=np.diff(word_bounds),
        occurrences=np.bincount(words, counts).astype(np.int64),
        directory=np.concatenate([directory, vector_directory]),
        blocks=lambda wanted: [blocks[number] for number in wanted],
    )


def _entries(batch: Batch) -> Ints:
    """Unit, document and tally in one number, for each unit of each document."""
    found, bounds = occurrences(batch.analysis), batch.document_bounds
    keys = found.units << _DOCUMENT_BITS | owners(bounds)[found.firsts]
    ordered = np.sort(keys << 1 | (depths(found, bounds) < OPENING_WORDS))
    once, bounds = runs(ordered >> 1)
    counts, opens = np.diff(bounds).clip(max=TALLY // 2), ordered[bounds[1:] - 1] & 1
    return np.asarray(once << TALLY_BITS | 2 * counts - 1 + opens)


def _vectors(numbers: Ints, words: Ints, counts: Ints) -> tuple[Ints, Ints, Ints]:
    """For each document, its most frequent words: places in `Segment.words`, above counts."""
    by_count = np.sort(numbers << 44 | (TALLY - counts) << 32 | words)
    present, bounds = runs(by_count >> 44)
    sizes = np.diff(bounds).clip(max=VECTOR_WORDS)
    kept = by_count[spans(bounds[:-1], sizes)]
    words, counts = kept & 0xFFFFFFFF, TALLY - (kept >> 32 & TALLY)
    by_word = np.sort(kept >> 44 << 44 | words << TALLY_BITS | counts)
    return VECTOR | present, bounds_of(sizes), by_word & (1 << 44) - 1
