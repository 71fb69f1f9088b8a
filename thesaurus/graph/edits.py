"""Editing concepts, terms and edges. Concepts are given by id."""

from collections.abc import Iterable
from hashlib import blake2b
from itertools import count
from typing import cast, get_args

from thesaurus.errors import NotFoundError, ThesaurusError
from thesaurus.graph.cycles import CycleGuard
from thesaurus.graph.naming import name_of
from thesaurus.keys import term_key
from thesaurus.records import EdgeType, Label, Note
from thesaurus.store import Store, decisions, edits, lookup

RELATIONS = ("narrower", *get_args(EdgeType))


def edge_type(relation: str) -> EdgeType:
    """The type under which a relation is stored: narrower is broader, read backwards."""
    if relation not in RELATIONS:
        raise ThesaurusError(f'"{relation}" is not a relation. Use {", ".join(RELATIONS)}.')
    return cast(EdgeType, "broader" if relation == "narrower" else relation)


def as_edge(a: str, relation: str, b: str) -> tuple[str, EdgeType, str]:
    """The edge that says "b is the `relation` of a"."""
    return (b, "broader", a) if relation == "narrower" else (a, edge_type(relation), b)


class Editor:
    """The edits of one transaction."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.cycles = CycleGuard(store)

    def create(self, label: Label, categories: Iterable[str], prefix: str = "editor") -> str:
        """A concept whose id comes from its term, so that it is the same in every database."""
        digest = blake2b(f"{label.lang}:{term_key(label.text)}".encode(), digest_size=6).hexdigest()
        ids = (f"{prefix}:{digest}" + f"-{number}" * (number > 1) for number in count(1))
        concept = next(free for free in ids if lookup.is_deprecated(self.store, free) is None)
        edits.put_concept(self.store, concept)
        edits.put_term(self.store, concept, label._replace(preferred=True))
        for category in categories:
            edits.put_category(self.store, concept, category)
        return concept

    def categories(self, concept: str | None) -> list[str]:
        return lookup.categories(self.store, [concept]).get(concept, []) if concept else []

    def add_term(self, concept: str, label: Label) -> None:
        """A concept's first term in a language is its preferred term there."""
        terms = [t for t in lookup.terms_of(self.store, [concept]) if t.lang == label.lang]
        same = [term for term in terms if term.label == label.text]
        if same:
            leads = terms[0].preferred and terms[0].label == label.text
            if (leads or not label.preferred) and label.reading in ("", same[0].reading):
                return
            label = label._replace(reading=label.reading or same[0].reading, extra=same[0].extra)
        edits.put_term(self.store, concept, label._replace(preferred=label.preferred or not terms))

    def remove_term(self, concept: str, text: str) -> None:
        terms = lookup.terms_of(self.store, [concept])
        doomed = {(t.lang, t.label) for t in terms if t.label == text} or {
            (t.lang, t.label) for t in terms if term_key(text) in (t.key, term_key(t.label))
        }
        name = name_of(self.store, concept)
        if not doomed:
            raise NotFoundError.among(
                f'"{name}" has no term "{text}".', text, sorted({t.label for t in terms})
            )
        kept = [term for term in terms if (term.lang, term.label) not in doomed]
        if not kept:
            raise ThesaurusError(f'"{text}" is the only term of its concept. Deprecate that.')
        for lang, label in sorted(doomed):
            rest = [term.preferred for term in kept if term.lang == lang]
            if rest and not any(rest) and any(t.preferred for t in terms if t.lang == lang):
                raise ThesaurusError(f'"{label}" is a preferred term. Rename its concept first.')
            edits.reject_term(self.store, concept, lang, label)
            decisions.drop_effects(self.store, concept, "term", label)

    def link(self, a: str, kind: EdgeType, b: str) -> None:
        if a == b:
            name = name_of(self.store, a)
            raise ThesaurusError(f'Both ends are the concept "{name}". An edge joins two.')
        if not edits.has_edge(self.store, a, kind, b):
            self.cycles.admit(a, kind, b)
            edits.put_edge(self.store, a, kind, b)

    def unlink(self, a: str, kind: EdgeType, b: str) -> None:
        edits.reject_edge(self.store, a, kind, b)
        decisions.drop_effects(self.store, a, kind, b)
        self.cycles.forget(a, kind, b)

    def deprecate(self, concept: str) -> None:
        """Its narrower concepts move up to its broader ones, so that none is cut off."""
        edges = [e for e in lookup.concept_edges(self.store, [concept]) if e.type == "broader"]
        for edge in edges:
            self.unlink(edge.a, edge.type, edge.b)
        above = [e.b for e in edges if lookup.is_deprecated(self.store, e.b) is False]
        below = [e.a for e in edges if lookup.is_deprecated(self.store, e.a) is False]
        for narrower in below:
            for broader in above:
                if concept not in (narrower, broader) and narrower != broader:
                    self.link(narrower, "broader", broader)
        edits.put_concept(self.store, concept, deprecated=True)

    def merge(self, concept: str, into: str) -> None:
        """Give one concept's terms, edges, categories and notes to another, and deprecate it."""
        store = self.store
        if concept == into:
            raise ThesaurusError(f'Both are the concept "{name_of(store, into)}". Name two.')
        for term in lookup.terms_of(store, [concept]):
            self.add_term(into, Label(term.label, term.lang, False, term.reading, term.extra))
        for category in self.categories(concept):
            edits.put_category(store, into, category)
        for note in lookup.notes_of(store, concept):
            edits.put_note(store, into, note)
        decisions.move_effects(store, concept, into)
        edges = lookup.concept_edges(store, [concept])
        for edge in edges:
            self.unlink(edge.a, edge.type, edge.b)
        for edge in edges:
            a, b = (into if end == concept else end for end in (edge.a, edge.b))
            if a != b:
                self.link(a, edge.type, b)
        edits.put_note(store, concept, Note("change", "en", f"Merged into {into}."))
        edits.put_concept(store, concept, deprecated=True)

    def place_beside(self, concept: str, sibling: str) -> None:
        """Give it the sibling's broader concepts or, if there are none, a coordinate edge."""
        edges = lookup.concept_edges(self.store, [sibling])
        above = [edge.b for edge in edges if edge.type == "broader" and edge.a == sibling]
        for broader in above:
            self.link(concept, "broader", broader)
        if not above:
            self.link(concept, "coordinate", sibling)

    def mark_non_term(self, text: str, lang: str) -> None:
        if lookup.concepts_of(self.store, term_key(text)):
            raise ThesaurusError(f'"{text}" is in the thesaurus. Remove it from its concept first.')
        edits.mark_non_term(self.store, lang, term_key(text), text)
