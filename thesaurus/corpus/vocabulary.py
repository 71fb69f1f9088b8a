"""The terms of a corpus in one language, counted and numbered across its batches."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thesaurus.corpus.batches import Batch
from thesaurus.corpus.counting import Tally, distinct, find
from thesaurus.kernels import Ints
from thesaurus.text.interning import hash_strings, number_hashes

# Gives the same batches each time it is called.
Batches = Callable[[], Iterable[Batch]]


@dataclass(frozen=True)
class Vocabulary:
    """Terms in the order of their keys, so that their numbers do not depend on the batches."""

    keys: list[str]
    labels: list[str]  # the usual written form
    documents: Ints
    occurrences: Ints

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self.keys)}

    @cached_property
    def _by_hash(self) -> tuple[Ints, Ints]:
        hashes = hash_strings(self.keys)
        order = np.argsort(hashes)
        return hashes[order], np.append(order, -1).astype(np.int32)

    def of_phrases(self, batch: Batch) -> Ints:
        """For each noun phrase of the batch its term's number, or -1."""
        hashes, numbers = self._by_hash
        return numbers[find(hashes, hash_strings(batch.analysis.keys))][batch.analysis.phrase_terms]


def build_vocabulary(batches: Batches, min_documents: int = 1) -> Vocabulary:
    hashes, documents, occurrences = count_terms(batches())
    kept = np.flatnonzero(documents >= min_documents)
    keys, labels = name_terms(batches(), hashes[kept])
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return Vocabulary(
        [keys[i] for i in order],
        [labels[i] for i in order],
        documents[kept][order],
        occurrences[kept][order],
    )


def count_terms(batches: Iterable[Batch]) -> tuple[Ints, Ints, Ints]:
    """The hashes of the keys in ascending order, with each one's documents and occurrences."""
    tally = Tally(width=2)
    for batch in batches:
        hashes = hash_strings(batch.analysis.keys)
        numbers, firsts = number_hashes(hashes)
        terms = numbers[batch.analysis.phrase_terms]
        once_a_document = distinct(batch.phrase_documents.astype(np.int64) << 32 | terms)
        tally.add(
            hashes[firsts],
            np.bincount(once_a_document & 0xFFFFFFFF, minlength=len(firsts)),
            np.bincount(terms, minlength=len(firsts)),
        )
    hashes, counts = tally.totals()
    return hashes, counts[:, 0], counts[:, 1]


def name_terms(batches: Iterable[Batch], hashes: Ints) -> tuple[list[str], list[str]]:
    """The key and the most frequent written form for each of some ascending hashes."""
    keys = [""] * len(hashes)
    forms: Counter[tuple[int, str]] = Counter()
    for batch in batches:
        analysis = batch.analysis
        places = find(hashes, hash_strings(analysis.keys))
        counts = np.bincount(analysis.phrase_terms, minlength=len(places))
        wanted = np.flatnonzero(places >= 0)
        for term, place, count in np.column_stack(
            [wanted, places[wanted], counts[wanted]]
        ).tolist():
            keys[place] = analysis.keys[term]
            forms[place, analysis.terms[term]] += count
    best = [(0, "")] * len(hashes)
    for (place, form), count in forms.items():
        best[place] = max(best[place], (count, form))
    return keys, [form for _, form in best]
