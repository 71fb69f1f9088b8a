"""Storing mined edges."""

from collections.abc import Iterable

import orjson

from thesaurus.records import DIRECTED, Proposal
from thesaurus.store.database import Store

PAIRS = "mined:pairs"
ANALOGIES = "mined:analogies"
HEADS = "mined:heads"


def replace_proposals(store: Store, origin: str, proposals: Iterable[Proposal]) -> int:
    """Replace a method's open proposals, leaving out pairs that an editor has judged."""
    with store.writing("thesaurus"):
        store.rows(
            "DELETE FROM edges WHERE lang != '' AND origin = ? AND status = 'proposed'", [origin]
        )
        store.run_many(
            """
            INSERT OR IGNORE INTO edges
                (a, b, lang, type, origin, status, score, a_label, b_label, similarity, cluster,
                 evidence)
            SELECT :a, :b, :lang, :type, :origin, 'proposed', :score, :a_label, :b_label,
                :similarity, :cluster, :evidence
            WHERE NOT EXISTS (
                SELECT 1 FROM decisions WHERE lang = :lang AND a = min(:a, :b) AND b = max(:a, :b)
            )
            """,
            (_row(proposal, origin) for proposal in proposals),
        )
        return int(store.value("SELECT count(*) FROM proposals WHERE origin = ?", [origin]))


def _row(proposal: Proposal, origin: str) -> dict[str, object]:
    a, b = proposal.a, proposal.b
    if proposal.type not in DIRECTED and a.key > b.key:
        a, b = b, a
    return {
        "a": a.key,
        "b": b.key,
        "lang": a.lang,
        "type": proposal.type,
        "origin": origin,
        "score": proposal.score,
        "a_label": a.label,
        "b_label": b.label,
        "similarity": proposal.similarity,
        "cluster": proposal.cluster,
        "evidence": orjson.dumps(proposal.evidence).decode(),
    }
