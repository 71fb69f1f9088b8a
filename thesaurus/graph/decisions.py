"""Accepting and rejecting proposals. A proposal joins two terms; accepting it changes concepts."""

from collections.abc import Collection

import orjson

from thesaurus.errors import NotFoundError, ThesaurusError
from thesaurus.graph.edits import Editor, as_edge
from thesaurus.graph.entries import seen_from
from thesaurus.graph.naming import choose, one_line
from thesaurus.keys import term_key
from thesaurus.records import EdgeType, Label
from thesaurus.release import running_form
from thesaurus.store import Store, decisions, edits, lookup
from thesaurus.store.decisions import Effect
from thesaurus.store.lookup import TermEdge

MINED = "mined"  # begins the id of a concept that accepting made


def proposal_between(store: Store, a: str, b: str) -> tuple[TermEdge, bool]:
    """The mined edge between two terms, judged or not, and whether it starts at the first."""
    a, b = one_line(a), one_line(b)
    for spell in (str, running_form):
        keys = term_key(spell(a)), term_key(spell(b))
        if found := decisions.edges_between(store, *keys):
            return found[0], found[0].a == keys[0]
    known = sorted({*lookup.known_labels(store), *decisions.judged_labels(store)})
    known_keys = {term_key(running_form(label)) for label in known}
    for term, key in zip((a, b), keys, strict=True):
        if key not in known_keys:
            raise NotFoundError.among(f'Unknown term "{term}".', term, known)
    raise NotFoundError(
        f'No proposal joins "{a}" and "{b}". `edit` adds and removes edges and terms by hand.'
    )


def turned(relation: str) -> str:
    """The same relation, seen from the other end."""
    return {"broader": "narrower", "narrower": "broader"}.get(relation, relation)


def describe(edge: TermEdge, relation: str | None = None, forwards: bool = True) -> str:
    a, b = (edge.a_label, edge.b_label) if forwards else (edge.b_label, edge.a_label)
    return f'"{a}" {relation or seen_from(edge.type, forwards)} "{b}"'


def pinned(edge: TermEdge) -> set[str]:
    """The concepts that mining had in mind for terms that have several."""
    return set(orjson.loads(edge.evidence or "{}").get("concepts", ()))


def accept(
    editor: Editor, edge: TermEdge, relation: str | None = None, pins: Collection[str] = ()
) -> None:
    """Make "b is the `relation` of a" true. An open proposal that is refused writes nothing."""
    store = editor.store
    a, kind, b = as_edge(edge.a, relation or edge.type, edge.b)
    earlier = _take_back(editor, edge)
    candidates = {key: lookup.concepts_of(store, key) for key in (a, b)}
    if strays := sorted(set(pins).difference(*candidates.values())):
        raise ThesaurusError(f'Neither term is of the concept "{strays[0]}". `show` gives the ids.')
    if kind != "synonym" or set(candidates[a]).isdisjoint(candidates[b]):
        labels = {edge.a: Label(edge.a_label, edge.lang), edge.b: Label(edge.b_label, edge.lang)}
        preferences = (pins, earlier, pinned(edge))
        first, second = (
            choose(
                store, labels[key].text, candidates[key], _first_pins(candidates[key], preferences)
            )
            for key in (a, b)
        )
        if effect := _join(editor, (first, labels[a]), kind, (second, labels[b])):
            decisions.put_effect(store, edge, effect)
    decisions.record(store, edge, "accepted")
    if relation and edge.type != "analogy":  # an analogy stays what it is in its cluster
        decisions.retype(store, edge, a, kind, b)


def reject(editor: Editor, edge: TermEdge) -> None:
    _take_back(editor, edge)
    decisions.record(editor.store, edge, "rejected")


def _first_pins(concepts: list[str], preferences: tuple[Collection[str], ...]) -> Collection[str]:
    return next((pins for pins in preferences if not set(concepts).isdisjoint(pins)), ())


End = tuple[str | None, Label]  # a term's concept, if it has one, and its label


def _join(editor: Editor, start: End, kind: EdgeType, end: End) -> Effect | None:
    """Gives what was added, or None if the thesaurus said it already."""
    (a, a_label), (b, b_label) = start, end
    if kind == "synonym" and not (a and b):
        concept = a or b or editor.create(b_label, (), MINED)
        label = b_label if a else a_label
        editor.add_term(concept, label)
        return Effect(concept, "term", label.text)
    a = a or editor.create(a_label, editor.categories(b), MINED)
    b = b or editor.create(b_label, editor.categories(a), MINED)
    effect = Effect(a, kind, b)
    if edits.has_edge(editor.store, a, kind, b) and not decisions.has_effect(editor.store, effect):
        return None
    editor.link(a, kind, b)
    return effect


def _take_back(editor: Editor, edge: TermEdge) -> list[str]:
    """Remove what only this pair's acceptance put there. Gives the concepts that it concerned."""
    store = editor.store
    effect = decisions.pop_effect(store, edge)
    if effect is None:
        return []
    concept, kind, target = effect
    concepts = [concept] if kind == "term" else [concept, target]
    if decisions.has_effect(store, effect):
        return concepts
    if kind == "term":
        terms = [term for term in lookup.terms_of(store, concepts) if term.lang == edge.lang]
        if len(terms) > 1 and terms[0].preferred and terms[0].label == target:
            raise ThesaurusError(f'"{target}" is now a preferred term. Rename its concept first.')
        edits.drop_term(store, concept, edge.lang, target)
    else:
        edits.drop_edge(store, concept, kind, target)
        if not edits.has_edge(store, concept, kind, target):
            editor.cycles.forget(concept, kind, target)
    for left in concepts:
        if _is_leftover(store, left):
            edits.drop_concept(store, left)
    return concepts


def _is_leftover(store: Store, concept: str) -> bool:
    """Accepting made it, and nothing but its first term is left."""
    return (
        concept.startswith(f"{MINED}:")
        and not lookup.is_deprecated(store, concept)
        and not edits.has_edges(store, concept)
        and len(lookup.terms_of(store, [concept])) < 2
    )
