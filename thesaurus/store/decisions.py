"""Verdicts on pairs of terms, and what accepting each pair added to the thesaurus."""

from typing import Literal, NamedTuple

from thesaurus.records import EdgeType
from thesaurus.store.database import Store
from thesaurus.store.edits import ends
from thesaurus.store.lookup import TermEdge

Verdict = Literal["accepted", "rejected"]

_COLUMNS = ", ".join(TermEdge._fields)
_PAIR = "lang = ? AND a = ? AND b = ?"
_BETWEEN = "(a = :a AND b = :b OR a = :b AND b = :a)"
# An analogy says the least about its two terms.
_BEST_FIRST = "ORDER BY type = 'analogy', score DESC, lang, a, type, origin"
_EFFECT = (
    "type = :type AND (concept = :concept AND target = :target "
    "OR concept = :target AND target = :concept AND type NOT IN ('broader', 'analogy', 'term'))"
)


class Effect(NamedTuple):
    """An edge from `concept` to `target`, or the term of `concept` that is labelled `target`."""

    concept: str
    type: EdgeType | Literal["term"]
    target: str


def edges_between(store: Store, a: str, b: str) -> list[TermEdge]:
    """The mined edges between two keys, judged or not."""
    sql = f"SELECT {_COLUMNS} FROM edges WHERE {_BETWEEN} AND lang != ''"
    return list(map(TermEdge._make, store.rows(f"{sql} {_BEST_FIRST}", {"a": a, "b": b})))


def judged_labels(store: Store) -> list[str]:
    sql = "SELECT {} FROM edges WHERE lang != '' AND status != 'proposed'"
    return store.column(f"{sql.format('a_label')} UNION {sql.format('b_label')}")


def record(store: Store, edge: TermEdge, verdict: Verdict) -> None:
    """Judge a pair, and with it every mined edge between its terms."""
    store.rows("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?)", [*_pair(edge), verdict])
    store.rows(
        f"UPDATE edges SET status = :verdict WHERE {_BETWEEN} AND lang = :lang",
        {"a": edge.a, "b": edge.b, "lang": edge.lang, "verdict": verdict},
    )


def retype(store: Store, edge: TermEdge, a: str, edge_type: EdgeType, b: str) -> None:
    a, b = ends(a, edge_type, b)
    labels = {edge.a: edge.a_label, edge.b: edge.b_label}
    store.rows(
        "UPDATE OR IGNORE edges SET a = ?, b = ?, type = ?, a_label = ?, b_label = ? "
        f"WHERE {_PAIR} AND type = ? AND origin = ?",
        [a, b, edge_type, labels[a], labels[b], edge.lang, edge.a, edge.b, edge.type, edge.origin],
    )


def put_effect(store: Store, edge: TermEdge, effect: Effect) -> None:
    store.rows("INSERT INTO effects VALUES (?, ?, ?, ?, ?, ?)", [*_pair(edge), *effect])


def pop_effect(store: Store, edge: TermEdge) -> Effect | None:
    sql = f"DELETE FROM effects WHERE {_PAIR} RETURNING concept, type, target"
    return next(map(Effect._make, store.rows(sql, _pair(edge))), None)


def has_effect(store: Store, effect: Effect) -> bool:
    """Whether some accepted pair stands behind this statement."""
    return bool(store.value(f"SELECT 1 FROM effects WHERE {_EFFECT} LIMIT 1", effect._asdict()))


def drop_effects(store: Store, concept: str, kind: str, target: str) -> None:
    parameters = {"concept": concept, "type": kind, "target": target}
    store.rows(f"DELETE FROM effects WHERE {_EFFECT}", parameters)


def move_effects(store: Store, concept: str, into: str) -> None:
    store.rows("UPDATE effects SET concept = ? WHERE concept = ?", [into, concept])
    store.rows("UPDATE effects SET target = ? WHERE target = ? AND type != 'term'", [into, concept])


def _pair(edge: TermEdge) -> list[str]:
    return [edge.lang, *sorted((edge.a, edge.b))]


def open_edges(store: Store) -> list[TermEdge]:
    """Those about a word marked "not a term" too, since the mark can be taken off."""
    sql = f"SELECT {_COLUMNS} FROM edges WHERE lang != '' AND status = 'proposed'"
    return list(map(TermEdge._make, store.rows(f"{sql} {_BEST_FIRST}")))
