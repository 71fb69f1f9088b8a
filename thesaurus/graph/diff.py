"""What one thesaurus says that another does not."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from thesaurus.store import Store, edits, lookup


@dataclass(frozen=True)
class Difference:
    change: Literal["added", "removed"]
    concept: str
    term: str  # the concept's name
    what: str  # concept, deprecated, preferred term, term, reading, category, a note or a relation
    value: str
    lang: str


class Statement(NamedTuple):
    concept: str
    what: str
    value: str = ""
    lang: str = ""
    linked: bool = False  # the value is a concept's id


def differences(old: Store, new: Store) -> list[Difference]:
    """Concepts are matched by id. Who made a statement, and open proposals, do not count."""
    before, after = set(_statements(old)), set(_statements(new))
    found = [*_named(old, before - after, "removed"), *_named(new, after - before, "added")]
    return sorted(
        found,
        key=lambda d: (d.term.casefold(), d.concept, d.what != "concept", d.what, d.value, d.lang),
    )


def _statements(store: Store) -> Iterator[Statement]:
    live = set(lookup.concept_ids(store))
    concepts = edits.every_concept(store)
    for concept in concepts:
        yield Statement(concept, "concept")
        if concept not in live:
            yield Statement(concept, "deprecated")
        for note in lookup.notes_of(store, concept):
            yield Statement(
                concept, f"{note.kind} note".removeprefix("note "), note.text, note.lang
            )
    terms = sorted(lookup.terms_of(store, concepts), key=lambda term: term[:2])
    for (concept, lang), group in groupby(terms, lambda term: term[:2]):
        first, *others = group
        for term in (first, *others):
            leads = first.preferred and term.label == first.label
            yield Statement(concept, "preferred term" if leads else "term", term.label, lang)
            if term.reading:
                yield Statement(concept, "reading", term.reading, lang)
    for concept, categories in lookup.categories(store).items():
        yield from (Statement(concept, "category", category) for category in categories)
    for edge in lookup.concept_edges(store):
        yield Statement(edge.a, edge.type, edge.b, linked=True)


def _named(
    store: Store, statements: set[Statement], change: Literal["added", "removed"]
) -> Iterator[Difference]:
    concepts = {s.concept for s in statements} | {s.value for s in statements if s.linked}
    names = lookup.names_of(store, concepts)
    for concept, what, value, lang, linked in statements:
        yield Difference(
            change, concept, names[concept], what, names[value] if linked else value, lang
        )
