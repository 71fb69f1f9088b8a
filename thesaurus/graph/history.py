"""Undoing a change, unless the thesaurus as it now stands cannot do without it."""

from dataclasses import replace

from thesaurus.errors import NotFoundError, ThesaurusError
from thesaurus.graph.cycles import CycleError, CycleGuard
from thesaurus.store import Store, edits, history, lookup
from thesaurus.store.history import Change, Image


def undo(store: Store, number: int | None) -> Change:
    """Revert a change. The caller's transaction takes that back if it is refused."""
    change = history.find(store, number)
    if change is None:
        missing = "nothing to undo" if number is None else f"no change {number}"
        raise NotFoundError(f"There is {missing}. `log` lists the changes.")
    if change.undone:
        raise ThesaurusError(f"Change {change.id} is already undone.")
    images = history.revert(store, change.id)
    made = [new["id"] for table, old, new in images if table == "concepts" and new and not old]
    gone = [concept for concept in made if lookup.is_deprecated(store, concept) is None]
    if later := history.dependants(store, change.id, gone):
        raise ThesaurusError(
            f"Later work depends on change {change.id}. "
            f"First undo {', '.join(map(str, later[:10]))}{' and others' * (len(later) > 10)}."
        )
    try:
        _reconcile(store, images)
    except CycleError as error:
        raise ThesaurusError(f"Change {change.id} cannot be undone. {error}") from None
    return replace(change, undone=True)


def _reconcile(store: Store, images: list[Image]) -> None:
    """Allow for what happened since: other edges, and releases that withdrew concepts."""
    guard = CycleGuard(store)
    for table, old, new in images:
        if table == "terms" and old and old["status"] == "imported":
            edits.drop_withdrawn_terms(store, old["concept"], old["source"])
        elif table == "terms" and new and not lookup.terms_of(store, [new["concept"]]):
            edits.drop_concept(store, new["concept"])
        elif table == "edges" and old and not old["lang"]:
            edge = old["a"], old["type"], old["b"]
            if any(lookup.is_deprecated(store, end) is None for end in edge[::2]):
                edits.reject_edge(store, *edge)
            elif edits.has_edge(store, *edge):
                guard.admit(*edge)
