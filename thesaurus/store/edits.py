"""Writing the editor's statements. A source's statement is never deleted, only rejected."""

from thesaurus.keys import term_key
from thesaurus.records import DIRECTED, EdgeType, Label, Note
from thesaurus.release import running_form
from thesaurus.store.database import Store
from thesaurus.store.sources import EDITOR


def put_concept(store: Store, concept: str, *, deprecated: bool = False) -> None:
    store.rows(
        "INSERT INTO concepts (id, source, deprecated) VALUES (?, ?, ?) "
        "ON CONFLICT DO UPDATE SET deprecated = excluded.deprecated",
        [concept, EDITOR, deprecated],
    )


def drop_concept(store: Store, concept: str) -> None:
    """Delete the editor's own concept, which no edge touches."""
    store.rows("DELETE FROM concepts WHERE id = ? AND source = ?", [concept, EDITOR])
    for table in ("terms", "categories", "notes"):
        store.rows(f"DELETE FROM {table} WHERE concept = ? AND source = ?", [concept, EDITOR])


def put_term(store: Store, concept: str, label: Label) -> None:
    key = term_key(running_form(label.text))
    row = {"concept": concept, "editor": EDITOR, "key": key, **label._asdict()}
    if label.preferred:
        store.rows(
            "UPDATE terms SET preferred = 0 "
            "WHERE concept = :concept AND lang = :lang AND source = :editor",
            row,
        )
    store.rows(
        """
        INSERT INTO terms (concept, lang, label, source, key, preferred, reading, status, extra)
        VALUES (:concept, :lang, :text, :editor, :key, :preferred, :reading, 'accepted', :extra)
        ON CONFLICT DO UPDATE
        SET preferred = max(preferred, :preferred), reading = iif(:reading = '', reading, :reading)
        """,
        row,
    )
    unmark_non_term(store, label.lang, key)


def drop_term(store: Store, concept: str, lang: str, label: str) -> None:
    """Delete the editor's own statement of a term."""
    sql = "DELETE FROM terms WHERE concept = ? AND lang = ? AND label = ? AND source = ?"
    store.rows(sql, [concept, lang, label, EDITOR])


def reject_term(store: Store, concept: str, lang: str, label: str) -> None:
    drop_term(store, concept, lang, label)
    sql = "UPDATE terms SET status = 'rejected' WHERE concept = ? AND lang = ? AND label = ?"
    store.rows(sql, [concept, lang, label])


def drop_withdrawn_terms(store: Store, concept: str, source: str) -> None:
    """Delete a source's terms for a concept that it no longer has."""
    store.rows(
        "DELETE FROM terms WHERE concept = :concept AND source = :source AND status != 'rejected' "
        "AND NOT EXISTS (SELECT 1 FROM concepts WHERE id = :concept AND source = :source)",
        {"concept": concept, "source": source},
    )


def put_category(store: Store, concept: str, category: str) -> None:
    sql = "INSERT OR IGNORE INTO categories (concept, category, source) VALUES (?, ?, ?)"
    store.rows(sql, [concept, category, EDITOR])


def put_note(store: Store, concept: str, note: Note) -> None:
    sql = "INSERT OR IGNORE INTO notes (concept, kind, lang, text, source) VALUES (?, ?, ?, ?, ?)"
    store.rows(sql, [concept, *note, EDITOR])


def ends(a: str, edge_type: str, b: str) -> tuple[str, str]:
    """The ends of an edge in the order in which they are stored."""
    return (a, b) if edge_type in DIRECTED or a < b else (b, a)


def has_edge(store: Store, a: str, edge_type: EdgeType, b: str) -> bool:
    sql = "SELECT 1 FROM concept_edges WHERE a = ? AND b = ? AND type = ?"
    return bool(store.value(sql, [*ends(a, edge_type, b), edge_type]))


def has_edges(store: Store, concept: str) -> bool:
    sql = "SELECT 1 FROM concept_edges WHERE {} = ? LIMIT 1"
    return any(store.value(sql.format(end), [concept]) for end in "ab")


def has_narrower(store: Store, concept: str) -> bool:
    sql = "SELECT 1 FROM concept_edges WHERE b = ? AND type = 'broader' LIMIT 1"
    return bool(store.value(sql, [concept]))


def put_edge(store: Store, a: str, edge_type: EdgeType, b: str) -> None:
    store.rows(
        "INSERT OR IGNORE INTO edges (a, b, type, origin, status) VALUES (?, ?, ?, ?, 'accepted')",
        [*ends(a, edge_type, b), edge_type, EDITOR],
    )


def drop_edge(store: Store, a: str, edge_type: str, b: str) -> None:
    """Delete the editor's own statement of an edge."""
    sql = "DELETE FROM edges WHERE a = ? AND b = ? AND lang = '' AND type = ? AND origin = ?"
    store.rows(sql, [*ends(a, edge_type, b), edge_type, EDITOR])


def reject_edge(store: Store, a: str, edge_type: EdgeType, b: str) -> None:
    drop_edge(store, a, edge_type, b)
    sql = "UPDATE edges SET status = 'rejected' WHERE a = ? AND b = ? AND lang = '' AND type = ?"
    store.rows(sql, [*ends(a, edge_type, b), edge_type])


def mark_non_term(store: Store, lang: str, key: str, label: str) -> None:
    store.rows("INSERT OR IGNORE INTO non_terms VALUES (?, ?, ?)", [lang, key, label])


def unmark_non_term(store: Store, lang: str, key: str) -> None:
    store.rows("DELETE FROM non_terms WHERE lang = ? AND key = ?", [lang, key])


def every_concept(store: Store) -> list[str]:
    """Deprecated ones too."""
    return store.column("SELECT DISTINCT id FROM concepts")
