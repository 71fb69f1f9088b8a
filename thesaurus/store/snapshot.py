"""The whole thesaurus as it stands, with the sources merged and the editor's word last."""

from itertools import groupby
from typing import Any

from thesaurus.records import Concept, Label, Note
from thesaurus.release import Release
from thesaurus.store import lookup
from thesaurus.store.database import Store
from thesaurus.store.sources import EDITOR

# The order of languages in an entry. The first preferred term names the concept.
_LEADING = {"ja": 0, "en": 1}


def snapshot(store: Store) -> Release:
    """Every concept and every imported or accepted edge, in an order that no history changes."""
    release = Release()
    concepts = release.concepts
    with store.reading():
        sql = "SELECT id, max(deprecated) FROM concepts GROUP BY id ORDER BY id"
        for concept, deprecated in store.rows(sql):
            concepts[concept] = Concept(concept, deprecated=bool(deprecated))
        terms = store.rows(
            "SELECT concept, lang, label, preferred, reading, extra, source FROM terms "
            "WHERE status != 'rejected' ORDER BY concept, source != ?, source",
            [EDITOR],
        )
        for concept, rows in groupby(terms, lambda row: row[0]):
            if concept in concepts:
                concepts[concept].labels = _merged(list(rows))
        for concept, categories in lookup.categories(store).items():
            if concept in concepts:
                concepts[concept].categories = categories
        sql = "SELECT DISTINCT concept, kind, lang, text FROM notes ORDER BY 1, 2, 3, 4"
        for concept, *note in store.rows(sql):
            if concept in concepts:
                concepts[concept].notes.append(Note(*note))
        release.edges = set(store.rows("SELECT a, b, type FROM concept_edges"))
        sql = "SELECT DISTINCT subject, predicate, object FROM statements ORDER BY 1, 2, 3"
        release.statements = store.rows(sql)
    return release


def _merged(rows: list[Any]) -> list[Label]:
    """In each language, the first source to prefer a term has its way."""
    labels: dict[tuple[str, str], Label] = {}
    leader: dict[str, str] = {}
    for _, lang, text, preferred, reading, extra, source in rows:
        preferred = bool(preferred) and leader.setdefault(lang, source) == source
        if known := labels.get((lang, text)):
            preferred, reading = known.preferred or preferred, known.reading or reading
            extra = known.extra or extra
        labels[lang, text] = Label(text, lang, preferred, reading, extra)
    return sorted(
        labels.values(), key=lambda x: (not x.preferred, _LEADING.get(x.lang, 2), x.lang, x.text)
    )
