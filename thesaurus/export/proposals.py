"""Proposals join terms, but every export format joins concepts."""

from collections import defaultdict
from collections.abc import Sequence

from thesaurus.keys import term_key
from thesaurus.records import Concept, Label, Note
from thesaurus.release import Release, running_form
from thesaurus.store.lookup import TermEdge


def add_proposals(thesaurus: Release, mined: Sequence[TermEdge]) -> int:
    """Add each as an edge, with a note that it is only proposed. Gives how many were new.

    A term stands for its concept. With none, or with several to choose from, it becomes one.
    """
    holders: defaultdict[str, set[str]] = defaultdict(set)
    for concept in thesaurus.concepts.values() if mined else ():
        for label in () if concept.deprecated else concept.labels:
            holders[term_key(running_form(label.text))].add(concept.id)

    def concept_of(lang: str, key: str, label: str) -> Concept:
        if len(holders[key]) == 1:
            return thesaurus.concepts[min(holders[key])]
        concept = thesaurus.concept(f"proposed:{lang}:{key}")
        concept.labels = concept.labels or [Label(label, lang, preferred=True)]
        return concept

    before = len(thesaurus.edges)
    for edge in mined:
        if holders[edge.a] & holders[edge.b]:
            continue
        a = concept_of(edge.lang, edge.a, edge.a_label)
        b = concept_of(edge.lang, edge.b, edge.b_label)
        known = len(thesaurus.edges)
        thesaurus.link(a.id, edge.type, b.id)
        if len(thesaurus.edges) > known:
            text = f"Proposed, with confidence {edge.score:.2f}: {edge.type} {edge.b_label}"
            a.notes.append(Note("editorial", "en", text))
    return len(thesaurus.edges) - before
