"""Mining a stored corpus, one language at a time."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from thesaurus import progress
from thesaurus.corpus.batches import corpus_stamp, read_batches
from thesaurus.mining.pairs.caching import parts_of, restore
from thesaurus.mining.pairs.nouns import Nouns, paper_nouns, reciprocal_pairs
from thesaurus.records import Proposal
from thesaurus.store import Store, caches, documents
from thesaurus.text import PARTICLE_SETS


@dataclass(frozen=True)
class Found:
    """One language's pairs, with the caches that go with them."""

    proposals: list[Proposal]
    stamp: str
    caches: dict[str, dict[str, Any]]

    def save_caches(self, store: Store) -> None:
        for name, parts in self.caches.items():
            caches.save(store, name, self.stamp, parts)


def find_by_paper(store: Store, lang: str, particles: str, floor: int | None) -> Found:
    nouns = _count(store, lang, particles, floor)
    return Found(reciprocal_pairs(nouns), corpus_stamp(store), {f"nouns {lang}": parts_of(nouns)})


def _count(store: Store, lang: str, particles: str, floor: int | None) -> Nouns:
    if floor is None:
        count = documents.count_by_language(store).get(lang, 0)
        floor = max(min(5, count // 50), count // 10_000)
        progress.note(f"Nouns ({lang}) need {floor} documents and {2 * floor} contexts.")
    return paper_nouns(lang, partial(read_batches, store, lang), floor, PARTICLE_SETS[particles])


def nouns_of(store: Store, lang: str) -> Nouns:
    cached = restore(store, f"nouns {lang}", corpus_stamp(store), Nouns)
    return cached or _count(store, lang, "A", None)
