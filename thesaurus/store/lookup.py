"""Reading the thesaurus: one concept or term at a time, or whole tables."""

from collections.abc import Iterable
from typing import NamedTuple

import orjson

from thesaurus.records import EdgeType, Note, Status
from thesaurus.store.database import Store


class TermRow(NamedTuple):
    concept: str
    lang: str
    label: str
    key: str
    preferred: bool
    reading: str
    status: Status
    extra: str


class ConceptEdge(NamedTuple):
    a: str
    b: str
    type: EdgeType
    origin: str
    status: Status
    score: float


class TermEdge(NamedTuple):
    """A mined edge. `a` and `b` are keys; `evidence` is JSON."""

    a: str
    b: str
    type: EdgeType
    origin: str
    status: Status
    score: float
    lang: str
    a_label: str
    b_label: str
    similarity: float | None
    cluster: int | None
    evidence: str


_TERM = ", ".join(TermRow._fields)
_TERM_EDGE = ", ".join(TermEdge._fields)
_PREFERRED_FIRST = "preferred DESC, source != 'editor', lang, label"
LISTED = "(SELECT value FROM json_each(:listed))"


def listed(values: Iterable[object]) -> dict[str, str]:
    """The parameter for `IN {LISTED}`, which has no size limit."""
    return {"listed": orjson.dumps(list(values)).decode()}


def concepts_of(store: Store, key: str) -> list[str]:
    """The live concepts that have a term with this key, in any language."""
    sql = "SELECT concept FROM live_terms WHERE key = ? GROUP BY 1 ORDER BY max(preferred) DESC, 1"
    return store.column(sql, [key])


def concept_ids(store: Store) -> list[str]:
    """Every concept that is not deprecated."""
    return store.column("SELECT id FROM concepts GROUP BY id HAVING NOT max(deprecated) ORDER BY 1")


def is_deprecated(store: Store, concept: str) -> bool | None:
    """None if there is no such concept."""
    flag = store.value("SELECT max(deprecated) FROM concepts WHERE id = ?", [concept])
    return None if flag is None else bool(flag)


def terms_of(store: Store, concepts: Iterable[str]) -> list[TermRow]:
    """The terms of some concepts, deprecated or not. Preferred terms come first."""
    sql = f"SELECT {_TERM} FROM terms WHERE concept IN {LISTED} AND status != 'rejected'"
    rows = store.rows(f"{sql} ORDER BY {_PREFERRED_FIRST}", listed(concepts))
    return list(map(TermRow._make, rows))


def all_terms(store: Store) -> list[TermRow]:
    sql = f"SELECT {_TERM} FROM live_terms ORDER BY concept, lang, label"
    return list(map(TermRow._make, store.rows(sql)))


def names_of(store: Store, concepts: Iterable[str], lang: str | None = None) -> dict[str, str]:
    """What to call each concept: its preferred term, in this language if it has one."""
    names = {concept: concept for concept in concepts}
    terms = sorted(terms_of(store, names), key=lambda term: term.lang != (lang or "en"))
    return names | {term.concept: term.label for term in reversed(terms)}


def known_labels(store: Store) -> list[str]:
    """The labels of every term in the thesaurus or in a proposal."""
    return store.column(
        "SELECT label FROM live_terms UNION SELECT a_label FROM proposals "
        "UNION SELECT b_label FROM proposals ORDER BY 1"
    )


def categories(store: Store, concepts: Iterable[str] | None = None) -> dict[str, list[str]]:
    """The subject categories of some concepts, or of all."""
    where = "" if concepts is None else f"WHERE concept IN {LISTED}"
    found: dict[str, list[str]] = {}
    sql = f"SELECT DISTINCT concept, category FROM categories {where} ORDER BY 1, 2"
    for concept, category in store.rows(sql, listed(concepts or ())):
        found.setdefault(concept, []).append(category)
    return found


def notes_of(store: Store, concept: str) -> list[Note]:
    sql = "SELECT DISTINCT kind, lang, text FROM notes WHERE concept = ? ORDER BY 1, 2, 3"
    return list(map(Note._make, store.rows(sql, [concept])))


def concept_edges(store: Store, concepts: Iterable[str] | None = None) -> list[ConceptEdge]:
    """The imported and accepted edges that touch some concepts, or all of them."""
    sql = _touching("SELECT * FROM concept_edges", concepts is not None)
    return list(map(ConceptEdge._make, store.rows(sql, listed(concepts or ()))))


def proposed_edges(store: Store, keys: Iterable[str] | None = None) -> list[TermEdge]:
    """The open proposals that touch some terms, or all of them."""
    sql = _touching(f"SELECT {_TERM_EDGE} FROM proposals", keys is not None)
    return list(map(TermEdge._make, store.rows(sql, listed(keys or ()))))


def _touching(select: str, some: bool) -> str:
    if some:
        select = f"{select} WHERE a IN {LISTED} UNION {select} WHERE b IN {LISTED}"
    return f"{select} ORDER BY a, b, type, origin"


def edges_above(store: Store, concept: str) -> list[tuple[str, str]]:
    """The (narrower, broader) edges that lead up from a concept, however far."""
    return store.rows(
        """
        WITH RECURSIVE above(id) AS (
            SELECT ? UNION SELECT b FROM above CROSS JOIN concept_edges ON a = id
            WHERE type = 'broader'
        )
        SELECT a, b FROM above CROSS JOIN concept_edges ON a = id
        WHERE type = 'broader' ORDER BY a, b
        """,
        [concept],
    )


def non_terms(store: Store) -> set[tuple[str, str]]:
    """The (language, key) of each word that an editor marked "not a term"."""
    return set(store.rows("SELECT lang, key FROM non_terms"))


def counts(store: Store) -> dict[str, int]:
    return {
        "concepts": store.value("SELECT count(DISTINCT id) FROM concepts"),
        "terms": store.value(
            "SELECT count(*) FROM (SELECT DISTINCT concept, lang, label FROM terms "
            "WHERE status != 'rejected')"
        ),
        "documents": store.value("SELECT count(*) FROM documents"),
    }


def edge_counts(store: Store) -> list[tuple[EdgeType, Status, int]]:
    """An accepted proposal counts once, as the statement about concepts that it became."""
    return store.rows(
        """
        SELECT type, status, count(*) FROM (
            SELECT DISTINCT a, b, '' AS lang, type, status FROM concept_edges
            UNION ALL SELECT DISTINCT a, b, lang, type, status FROM proposals
        ) GROUP BY 1, 2 ORDER BY 1, 2
        """
    )


def source_names(store: Store) -> list[str]:
    return store.column("SELECT name FROM sources ORDER BY 1")
