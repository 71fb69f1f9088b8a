"""Analogical clusters and their pairs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from thesaurus.records import Term
from thesaurus.store.database import Store
from thesaurus.store.proposals import ANALOGIES


class PairRow(NamedTuple):
    a: Term
    b: Term
    place: Sequence[Any]  # the fields of a `Place`


class ClusterRow(NamedTuple):
    score: float
    patterns: list[str]  # the main one first
    pairs: list[PairRow]

    @property
    def lang(self) -> str:
        return self.pairs[0].a.lang


def replace_clusters(store: Store, clusters: Sequence[ClusterRow]) -> None:
    """Store clusters in place of the old ones, numbered from 1."""
    numbered = list(enumerate(clusters, 1))
    with store.writing("thesaurus"):
        store.rows("DELETE FROM clusters")
        store.run_many(
            "INSERT INTO clusters VALUES (?, ?, ?, ?)",
            ((n, c.lang, c.score, orjson.dumps(c.patterns).decode()) for n, c in numbered),
        )
        store.run_many(
            "INSERT INTO cluster_pairs VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                (n, position, a.key, b.key, a.label, b.label, orjson.dumps([*place]).decode())
                for n, cluster in numbered
                for position, (a, b, place) in enumerate(cluster.pairs)
            ),
        )
        _renumber_judged(store)


def _renumber_judged(store: Store) -> None:
    """A judged edge outlives its cluster, and `undo` can open it again."""
    judged = "lang != '' AND status != 'proposed'"
    pairs = "clusters JOIN cluster_pairs ON cluster = id"
    store.rows(f"UPDATE edges SET cluster = NULL WHERE {judged} AND cluster IS NOT NULL")
    store.run_many(
        f"UPDATE edges SET cluster = ? WHERE lang = ? AND a = ? AND b = ? AND {judged} "
        f"AND origin = '{ANALOGIES}'",
        store.rows(f"SELECT id, lang, a, b FROM {pairs} UNION SELECT id, lang, b, a FROM {pairs}"),
    )


def read_clusters(
    store: Store, *, key: str | None = None, number: int | None = None
) -> dict[int, ClusterRow]:
    """Clusters by id, best first: all, those that hold a term, or one.

    Pairs that an editor has ruled out are left out, and so is a cluster with one pair left.
    """
    rows = store.rows(
        """
        SELECT id, lang, score, patterns, a, a_label, b, b_label, place
        FROM clusters c JOIN cluster_pairs p ON cluster = id
        WHERE (:number IS NULL OR id = :number)
            AND (:key IS NULL OR id IN (SELECT cluster FROM cluster_pairs WHERE :key IN (a, b)))
            AND NOT EXISTS (SELECT 1 FROM non_terms n WHERE n.lang = c.lang AND key IN (a, b))
            AND NOT EXISTS (
                SELECT 1 FROM decisions d WHERE d.lang = c.lang AND verdict = 'rejected'
                    AND d.a = min(p.a, p.b) AND d.b = max(p.a, p.b)
            )
        ORDER BY id, position
        """,
        {"key": key, "number": number},
    )
    found: dict[int, ClusterRow] = {}
    for n, lang, score, patterns, a, a_label, b, b_label, place in rows:
        if n not in found:
            found[n] = ClusterRow(score, orjson.loads(patterns), [])
        pair = PairRow(Term(lang, a, a_label), Term(lang, b, b_label), orjson.loads(place))
        found[n].pairs.append(pair)
    return {
        n: cluster
        for n, cluster in found.items()
        if len(cluster.pairs) > 1
        and (key is None or any(key in (a.key, b.key) for a, b, _ in cluster.pairs))
    }


def ruled_out(store: Store, key: str) -> set[str]:
    """The keys that an editor has rejected beside this one, or as terms."""
    sql = """
        SELECT iif(a = :key, b, a) FROM decisions WHERE verdict = 'rejected' AND :key IN (a, b)
        UNION SELECT key FROM non_terms
    """
    return set(store.column(sql, {"key": key}))
