"""Writing the thesaurus to a file. The same thesaurus always gives the same bytes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from thesaurus.errors import ThesaurusError
from thesaurus.export import graphml, skos, synonyms, tables, tagged
from thesaurus.export.files import replacing
from thesaurus.export.proposals import add_proposals
from thesaurus.release import Release, in_bulk
from thesaurus.store import Store, lookup
from thesaurus.store.snapshot import snapshot

_WRITERS: dict[str, Callable[[Release, IO[bytes]], list[synonyms.Group] | None]] = {
    "tagged": tagged.write,
    "csv": partial(tables.write_text, separator=","),
    "tsv": partial(tables.write_text, separator="\t"),
    "xlsx": tables.write_workbook,
    "solr": synonyms.write_solr,
    "sudachi": synonyms.write_sudachi,
    "graphml": graphml.write,
}
FORMATS = ("skos", *skos.SYNTAXES, *_WRITERS)
_SUFFIXES = {form: form for form in FORMATS} | {
    "ttl": "turtle",
    "rdf": "rdfxml",
    "xml": "rdfxml",
    "nt": "ntriples",
    "json": "jsonld",
    "txt": "tagged",
    "synonyms": "solr",
}


@dataclass(frozen=True)
class Options:
    format: str | None = None
    proposals: bool = False
    lang: str | None = None
    base: str | None = None


@dataclass(frozen=True)
class ExportSummary:
    """The counts are of what the file holds."""

    path: str
    format: str
    concepts: int
    terms: int
    edges: int
    proposals: int  # among the edges
    groups: int | None = None  # in a synonym file


def export(store: Store, path: Path, options: Options) -> ExportSummary:
    form = _format(path, options.format)
    if options.base and form not in skos.SYNTAXES:
        raise ThesaurusError("A base URI is for SKOS only. Leave it out.")
    write = _WRITERS.get(form) or partial(skos.write, syntax=form, base=options.base)
    with replacing(path, store.path) as file, in_bulk():
        with store.reading():
            thesaurus = snapshot(store)
            mined = lookup.proposed_edges(store) if options.proposals else []
        settled = {(a, b) for a, b, kind in thesaurus.edges if kind == "synonym"}
        proposals = add_proposals(thesaurus, mined)
        concepts = thesaurus.concepts.values()
        for concept in concepts if options.lang else ():
            concept.labels = [label for label in concept.labels if label.lang == options.lang]
        if not (terms := sum(len(concept.labels) for concept in concepts)):
            raise ThesaurusError("There are no terms to export. Import or accept some first.")
        groups = write(thesaurus, file)
    if groups is None:
        return ExportSummary(str(path), form, len(concepts), terms, len(thesaurus.edges), proposals)
    members = {concept for group in groups for concept in group.concepts}
    words = {word.text for group in groups for word in group.words}
    edges = {group.concepts for group in groups if group.concepts[1:]}
    counts = len(members), len(words), len(edges), len(edges - settled), len(groups)
    return ExportSummary(str(path), form, *counts)


def _format(path: Path, asked: str | None) -> str:
    name = path.name.lower().removesuffix(".gz")
    implied = _SUFFIXES.get(name.rpartition(".")[2])
    if re.search(r"(synonyms?|solr|sudachi).*\.txt$", name):
        implied = "sudachi" if "sudachi" in name else "solr"
    form = asked or implied
    if form not in FORMATS:
        raise ThesaurusError(
            f"{path}: which format? End the name in .ttl, .rdf, .txt, .csv, .xlsx or .graphml, "
            f"or give --format: {', '.join(FORMATS)}."
        )
    if form == "skos":
        return implied if implied and implied in skos.SYNTAXES else "turtle"
    return form
