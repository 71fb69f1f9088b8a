"""Two vectors for each word of a corpus: one from its neighbours, one from its documents."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from thesaurus import progress
from thesaurus.arrays import unit
from thesaurus.corpus.batches import Batch, corpus_stamp, read_batches
from thesaurus.corpus.counting import distinct, find
from thesaurus.errors import DatabaseError
from thesaurus.kernels import Floats, Ints
from thesaurus.mining.analogies.vectors import latent, positive_pmi
from thesaurus.mining.pairs.caching import parts_of, restore
from thesaurus.store import Store, caches, documents
from thesaurus.text.analysis import Analysis
from thesaurus.text.interning import hash_strings

DIMENSIONS = 96
_WORDS, _CONTEXTS = 40_000, 6_000
_LEAST = 2  # the documents that a word needs
_ENOUGH = 200_000_000  # characters; of a larger corpus, a sample of about this size is read

Text = tuple[str, Ints, Ints]  # a document's digest, its stems' hashes, and its tokens into them


@dataclass(frozen=True)
class Space:
    """Each array has a row for each word, then a row of zeros for any other."""

    words: Ints  # the hashes of stems, ascending
    documents: Ints
    usage: Ints  # int8
    topic: Ints  # int8

    def rows(self, stems: list[str]) -> Ints:
        return find(self.words, hash_strings(stems))

    def rarity(self, rows: Ints) -> Floats:
        """The inverse document frequency, as a share of an unknown word's."""
        most = self.documents.max() + 2
        return np.asarray(np.log(most / (self.documents[rows] + 1)) / np.log(most))


def stems_of(analysis: Analysis) -> list[str]:
    """Stop words stand for themselves: "up" and "down" matter in a phrase."""
    return [s or word.casefold() for s, word in zip(analysis.stems, analysis.words, strict=True)]


def space_of(store: Store, lang: str) -> Space:
    """The kept space or, if it is stale, a new one, which is kept if the file can be written."""
    name, stamp = f"word vectors {lang}", corpus_stamp(store)
    if space := restore(store, name, stamp, Space):
        return space
    size = sum(batch.characters for batch in documents.batches(store) if batch.lang == lang)
    if not size:
        return build_space([])
    progress.note("Learning word vectors. They are kept until the documents change.")
    space = build_space(read_batches(store, lang), _ENOUGH / size)
    with suppress(DatabaseError):
        caches.save(store, name, stamp, parts_of(space))
    return space


def build_space(batches: Iterable[Batch], share: float = 1) -> Space:
    """From a share of the stored documents, picked by digest and so not by order of adding."""
    texts = sorted(_texts(batches, share), key=lambda text: text[0])
    nothing = np.empty(0, np.int64)
    hashes, counts = np.unique(
        np.concatenate([nothing, *(t[1] for t in texts)]), return_counts=True
    )
    ranked = np.argsort(-counts, kind="stable")[: min(_WORDS, (counts >= _LEAST).sum())]
    ranks = np.full(len(hashes), -1)
    ranks[ranked] = np.arange(len(ranked))
    neighbours: list[Ints] = [nothing]
    topics, amounts = [nothing], [nothing]
    for column, (_, stems, tokens) in enumerate(texts):
        words = ranks[find(hashes, stems)]
        neighbours.append(_neighbours(words[tokens]))
        topics.append(words[words >= 0] << 32 | column)
        amounts.append(np.bincount(tokens)[words >= 0])
    size = len(ranked) + 1
    cells, times = np.unique(np.concatenate(neighbours), return_counts=True)
    usage = _matrix(cells, times, size)
    topic = _matrix(np.concatenate(topics), np.concatenate(amounts), size)
    rows = np.append(np.argsort(ranked), -1)
    seen = np.append(counts[ranked], 0)
    return Space(hashes[np.sort(ranked)], seen[rows], _vectors(usage)[rows], _vectors(topic)[rows])


def _texts(batches: Iterable[Batch], share: float) -> Iterator[Text]:
    for batch in batches:
        stems, numbers = np.unique(hash_strings(stems_of(batch.analysis)), return_inverse=True)
        parts = np.split(numbers[batch.analysis.tokens], batch.document_bounds[1:-1])
        local = np.empty(len(stems), np.int32)
        for row, part in zip(batch.documents, parts, strict=True):
            assert isinstance(row, documents.DocumentRow)
            if int(row.digest[:8], 16) < share * 16**8:
                used = distinct(part)
                local[used] = np.arange(len(used))
                yield row.digest, stems[used], local[part]


def _neighbours(words: Ints) -> Ints:
    """The cells (word, common word on its left or right), once each however often they recur."""
    cells = []
    for side, (word, context) in enumerate([(words[1:], words[:-1]), (words[:-1], words[1:])]):
        kept = (word >= 0) & (context >= 0) & (context < _CONTEXTS)
        cells.append((word << 32 | 2 * context + side)[kept])
    return distinct(np.concatenate(cells))


def _matrix(cells: Ints, counts: Ints, height: int) -> csr_array:
    columns = cells & 0xFFFFFFFF
    return csr_array((counts, (cells >> 32, columns)), (height, columns.max(initial=0) + 1))


def _vectors(counts: csr_array) -> Ints:
    """Positive PMI, then U Σ^½, which gives the lesser axes more say than U Σ does."""
    vectors = latent(positive_pmi(counts), DIMENSIONS, rounds=2)
    vectors = unit(vectors / np.sqrt(np.linalg.norm(vectors, axis=0).clip(min=1e-9)))
    return np.asarray(np.rint(127 * vectors), np.int8)
