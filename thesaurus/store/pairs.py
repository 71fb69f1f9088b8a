"""Listing mined pairs, and what mining must know of the editor's decisions."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from thesaurus.store.database import Store
from thesaurus.store.lookup import TermEdge, listed


@dataclass(frozen=True)
class Filter:
    """Which mined edges to list. None is any."""

    origin: str | None = None
    type: str | None = None
    status: str | None = None
    lang: str | None = None
    key: str | None = None
    least: float = 0.0
    top: int | None = None


def mined_edges(store: Store, wanted: Filter) -> list[TermEdge]:
    """The best first. An open proposal about a word marked "not a term" is left out."""
    sql = f"""
        SELECT {", ".join(TermEdge._fields)} FROM (
            SELECT * FROM proposals UNION ALL
            SELECT * FROM edges WHERE lang != '' AND status != 'proposed'
        )
        WHERE origin = coalesce(:origin, origin) AND type = coalesce(:type, type)
            AND (status = :status OR :status IS NULL AND status != 'rejected')
            AND lang = coalesce(:lang, lang) AND coalesce(:key, a) IN (a, b) AND score >= :least
        ORDER BY score DESC, lang, a, b, type, origin LIMIT coalesce(:top, -1)
    """
    return list(map(TermEdge._make, store.rows(sql, asdict(wanted))))


def concepts_by_key(store: Store, keys: Iterable[str]) -> dict[str, list[str]]:
    """`lookup.concepts_of` for many keys at once. A key with no concept is absent."""
    found: dict[str, list[str]] = {}
    for key, concept in store.rows(
        "SELECT key, concept FROM live_terms WHERE key IN (SELECT value FROM json_each(:listed)) "
        "GROUP BY 1, 2 ORDER BY 1, max(preferred) DESC, 2",
        listed(keys),
    ):
        found.setdefault(key, []).append(concept)
    return found


def judged(store: Store) -> set[tuple[str, str, str]]:
    """The (language, lower key, higher key) of each pair that an editor has judged."""
    return set(store.rows("SELECT lang, a, b FROM decisions"))
