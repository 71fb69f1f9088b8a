"""The reads behind search as you type and the hierarchy."""

from collections.abc import Iterable

from thesaurus.store.database import Store
from thesaurus.store.lookup import listed

_STARTS = "{0} >= :key AND {0} < :key || char(0x10ffff)"
_NARROWER = "FROM concept_edges WHERE b = {} AND type = 'broader'"


def terms_starting(store: Store, key: str, top: int) -> list[tuple[str, str]]:
    """The (concept, label) of the shortest terms whose keys start so."""
    return _terms(store, _STARTS.format("key"), {"key": key, "top": top})


def terms_containing(store: Store, key: str, text: str, top: int) -> list[tuple[str, str]]:
    """The same for terms that hold the key or the text anywhere, or whose reading starts so."""
    where = "instr(key, :key) OR instr(label, :text) OR instr(reading, :text) = 1"
    return _terms(store, where, {"key": key, "text": text, "top": top})


def _terms(store: Store, where: str, parameters: dict[str, object]) -> list[tuple[str, str]]:
    return store.rows(
        f"SELECT concept, label FROM live_terms WHERE {where} "
        "ORDER BY length(key), key, preferred DESC, concept, label LIMIT :top",
        parameters,
    )


def proposed_starting(store: Store, key: str, top: int) -> list[str]:
    """The labels of the shortest terms that start so and that only proposals have."""
    a, b = (
        f"SELECT {end} AS word, {end}_label AS label FROM proposals WHERE {_STARTS.format(end)}"
        for end in "ab"
    )
    return store.column(
        f"SELECT min(label) FROM ({a} UNION ALL {b}) GROUP BY word "
        "HAVING NOT EXISTS (SELECT 1 FROM live_terms WHERE key = word) "
        "ORDER BY length(word), word LIMIT :top",
        {"key": key, "top": top},
    )


def level(store: Store, parent: str | None, lang: str) -> list[tuple[str, str]]:
    """The (id, name) of the concepts just under one, or else of those under none, by name.

    At the top, the roots of trees come before the concepts that stand alone.
    """
    members = f"SELECT DISTINCT a AS id, 0 AS alone {_NARROWER.format(':parent')}"
    if parent is None:
        members = f"""
            SELECT id, NOT EXISTS (SELECT 1 {_NARROWER.format("id")}) AS alone FROM concepts
            WHERE NOT EXISTS (SELECT 1 FROM concept_edges WHERE a = id AND type = 'broader')
            GROUP BY id HAVING NOT max(deprecated)
        """
    return store.rows(
        f"""
        SELECT id, coalesce((
            SELECT label FROM terms WHERE concept = id AND status != 'rejected'
            ORDER BY lang != :lang, preferred DESC, source != 'editor', lang, label LIMIT 1
        ), id) AS name
        FROM ({members}) ORDER BY alone, name COLLATE NOCASE, id
        """,
        {"parent": parent, "lang": lang},
    )


def narrower_counts(store: Store, concepts: Iterable[str]) -> dict[str, int]:
    count = f"SELECT count(DISTINCT a) {_NARROWER.format('value')}"
    return dict(store.rows(f"SELECT value, ({count}) FROM json_each(:listed)", listed(concepts)))


def first_documents(store: Store) -> list[str]:
    """The id of one document in each language."""
    return store.column("SELECT min(id) FROM documents GROUP BY lang")
