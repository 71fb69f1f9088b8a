"""Mining a stored corpus, one language at a time. Call these inside `store.reading()`."""

from dataclasses import dataclass, field
from functools import partial

from thesaurus import progress
from thesaurus.corpus.batches import corpus_stamp, read_batches
from thesaurus.corpus.vocabulary import Batches, build_vocabulary
from thesaurus.mining.heads import head_placements
from thesaurus.mining.known import Known
from thesaurus.mining.pairs.caching import parts_of, restore
from thesaurus.mining.pairs.candidates import candidates
from thesaurus.mining.pairs.choosing import choose, weigh
from thesaurus.mining.pairs.examples import add_examples
from thesaurus.mining.pairs.nouns import Nouns, paper_floor, paper_nouns, reciprocal_pairs
from thesaurus.mining.pairs.profile import Profile, build_profile, default_floor
from thesaurus.records import Proposal
from thesaurus.store import Store, caches, documents
from thesaurus.store.proposals import HEADS, PAIRS, replace_proposals
from thesaurus.text import PARTICLE_SETS


@dataclass(frozen=True)
class Findings:
    stamp: str
    pairs: list[Proposal] = field(default_factory=list)
    heads: list[Proposal] = field(default_factory=list)
    counted: list[Nouns] = field(default_factory=list)

    def save(self, store: Store) -> None:
        replace_proposals(store, PAIRS, self.pairs)
        replace_proposals(store, HEADS, self.heads)
        for nouns in self.counted:
            caches.save(store, _cache(nouns.lang), self.stamp, parts_of(nouns))


def find_pairs(store: Store, floor: int | None, least: float | None) -> Findings:
    """The default method, for pairs with a confidence of `least` or more."""
    found, known = Findings(corpus_stamp(store)), Known(store)
    for lang in documents.count_by_language(store):
        profile = _profile(store, lang, floor)
        weighed = weigh(profile, known, *candidates(profile))
        pairs = choose(profile, known, weighed, least)
        add_examples(pairs, profile.vocabulary, _batches(store, lang, "Choosing examples"))
        found.heads.extend(head_placements(profile, known, pairs))
        found.pairs.extend(pairs)
        found.counted.append(profile)
    return found


def find_by_paper(store: Store, particles: str, floor: int | None) -> Findings:
    """Suzuki and Fukumoto's method."""
    found, known = Findings(corpus_stamp(store)), Known(store)
    for lang, count in documents.count_by_language(store).items():
        least = paper_floor(count) if floor is None else floor
        if floor is None and least:
            progress.note(f"A noun ({lang}) needs {least} documents and {2 * least} contexts.")
        nouns = paper_nouns(lang, _batches(store, lang), least, PARTICLE_SETS[particles])
        pairs = [p for p in reciprocal_pairs(nouns) if not known.is_barred(lang, p.a.key, p.b.key)]
        add_examples(pairs, nouns.vocabulary, _batches(store, lang, "Choosing examples"))
        found.pairs.extend(pairs)
        found.counted.append(nouns)
    return found


def profile_of(store: Store, lang: str) -> Profile:
    """The default method's counts: those that `mine` kept or, if they are stale, new ones."""
    if profile := restore(store, _cache(lang), corpus_stamp(store), Profile):
        return profile
    progress.note("Counting the documents afresh. `mine` keeps the counts for next time.")
    return _profile(store, lang, None)


def kept_nouns(store: Store, lang: str) -> Nouns | None:
    """Lin's weights as the last `mine` counted them, by either method."""
    return restore(store, _cache(lang), corpus_stamp(store), Nouns)


def _profile(store: Store, lang: str, floor: int | None) -> Profile:
    if floor is None:
        size = sum(batch.characters for batch in documents.batches(store) if batch.lang == lang)
        if (floor := default_floor(size, lang)) > 1:
            progress.note(f"At this size, a term ({lang}) needs {floor} documents.")
    batches = _batches(store, lang)
    return build_profile(lang, build_vocabulary(batches, floor), batches)


def _batches(store: Store, lang: str, task: str = "Counting nouns") -> Batches:
    return partial(read_batches, store, lang, task)


def _cache(lang: str) -> str:
    return f"nouns {lang}"
