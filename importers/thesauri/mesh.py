"""MeSH descriptors in XML. A descriptor is one concept, with the terms of all its subconcepts."""

from thesaurus.errors import InputError
from thesaurus.importers.files import Source
from thesaurus.importers.markup import (
    Element,
    find_all,
    find_text,
    read_elements,
    root_name,
    text_of,
)
from thesaurus.importers.thesauri.entries import language_tag
from thesaurus.keys import language_of
from thesaurus.records import Label, Note
from thesaurus.release import Release

_NOTES = {
    "ConceptList/Concept[@PreferredConceptYN='Y']/ScopeNote": "scope",
    "HistoryNote": "history",
    "Annotation": "editorial",
}
_RELATED = "SeeRelatedList/SeeRelatedDescriptor/DescriptorReferredTo/DescriptorUI"


def recognise(source: Source) -> bool:
    return root_name(source) in ("DescriptorRecordSet", "DescriptorRecord")


def read(source: Source, release: Release) -> None:
    at_tree_number: dict[str, str] = {}
    for record in read_elements(source, ["DescriptorRecord"]):
        if isinstance(record, InputError):
            raise record
        release.records += 1
        number, name = find_text(record, "DescriptorUI"), find_text(record, "DescriptorName/String")
        if not number or not name:
            release.skipped["a descriptor with no id or name"] += 1
            continue
        concept = release.concept(f"mesh:{number}")
        root = record.getroottree().getroot()
        lang = language_tag(root.get("LanguageCode")) or language_of(name)
        concept.labels.append(Label(name, lang, preferred=True))
        terms = _texts(record, "ConceptList/Concept/TermList/Term/String")
        concept.labels += [Label(term, lang) for term in terms]
        for path, kind in _NOTES.items():
            concept.notes += [Note(kind, lang, text) for text in _texts(record, path)]
        for other in _texts(record, _RELATED):
            release.link(concept.id, "related", f"mesh:{other}")
        for tree_number in _texts(record, "TreeNumberList/TreeNumber"):
            at_tree_number[tree_number] = concept.id
            concept.categories.append(tree_number.partition(".")[0])
    for tree_number, child in at_tree_number.items():
        if (parent := tree_number.rpartition(".")[0]) in at_tree_number:
            release.link(child, "broader", at_tree_number[parent])
        elif parent:
            release.skipped["a tree number whose parent is not in the file"] += 1


def _texts(record: Element, path: str) -> list[str]:
    return [text for found in find_all(record, path) if (text := text_of(found))]
