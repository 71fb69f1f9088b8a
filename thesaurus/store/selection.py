"""What a search asks of the tables: documents that pass a filter, and terms to expand."""

from collections.abc import Iterable

import orjson

from thesaurus.store.database import Store
from thesaurus.store.lookup import LISTED, listed


def published_before(store: Store, date: str) -> list[int]:
    """A date that gives only a year or a month passes only if all of it is earlier."""
    return _serials(store, "publication_date != '' AND publication_date || '~' < ?", date)


def in_language(store: Store, lang: str) -> list[int]:
    return _serials(store, "lang = ?", lang)


def lacking(store: Store, column: str) -> int:
    """How many documents have nothing in a column."""
    return int(store.value(f"SELECT count(*) FROM documents WHERE {column} IN ('', '[]')"))


def by_value(store: Store, column: str) -> Iterable[tuple[str, list[int]]]:
    """Each distinct applicant or class, with the serials of its documents."""
    sql = f"SELECT value, json_group_array(serial) FROM documents, json_each({column}) GROUP BY 1"
    return ((value, orjson.loads(serials)) for value, serials in store.rows(sql))


def _serials(store: Store, where: str, value: str) -> list[int]:
    sql = f"SELECT json_group_array(serial) FROM documents WHERE {where}"
    return list(orjson.loads(store.value(sql, [value])))


def concepts_by_key(store: Store, keys: Iterable[str]) -> list[tuple[str, str, str]]:
    """The key, concept and `extra` of each live term that has one of these keys."""
    sql = f"SELECT DISTINCT key, concept, extra FROM live_terms WHERE key IN {LISTED}"
    return store.rows(f"{sql} ORDER BY 1, 2, 3", listed(keys))


def labels_by_concept(store: Store, concepts: Iterable[str]) -> list[tuple[str, ...]]:
    """The concept, key, label, language and `extra` of each live term of these concepts."""
    sql = "SELECT DISTINCT concept, key, label, lang, extra FROM live_terms"
    return store.rows(f"{sql} WHERE concept IN {LISTED} ORDER BY 1, 2, 3", listed(concepts))


def mined_links(store: Store, keys: Iterable[str]) -> list[tuple[str, str, str, str, str, float]]:
    """Each open proposal as seen from one of these keys: the key, the other end's key, label and
    language, what it is to the first, and the confidence.

    Compounds under their head are left out: they are many, and the head's own word matches them.
    """
    return store.rows(
        f"""
        SELECT a, b, b_label, lang, type, score FROM proposals WHERE a IN {LISTED}
        UNION ALL
        SELECT b, a, a_label, lang, replace(type, 'broader', 'narrower'), score FROM proposals
        WHERE b IN {LISTED} AND NOT (
            type = 'broader' AND substr(a, -length(b)) = b AND (lang = 'ja' OR a_label LIKE '% %')
        )
        """,
        listed(keys),
    )


def rejected_pairs(store: Store) -> list[tuple[str, str]]:
    """The keys of each two terms that an editor has said do not go together."""
    return store.rows("SELECT a, b FROM decisions WHERE verdict = 'rejected'")


def beginnings(store: Store, keys: Iterable[str]) -> list[str]:
    """Those of some keys that are, or begin, the key of a term or of an end of an edge."""
    probe = "EXISTS (SELECT 1 FROM {0} WHERE {1} >= j.value AND {1} < j.value || char(0x10FFFF))"
    probes = (probe.format(*place) for place in (("terms", "key"), ("edges", "a"), ("edges", "b")))
    sql = f"SELECT j.value FROM json_each(:listed) AS j WHERE {' OR '.join(probes)}"
    return store.column(sql, listed(keys))
