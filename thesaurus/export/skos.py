"""SKOS, with the statements that were kept from SKOS sources."""

import hashlib
import re
from collections.abc import Iterator
from typing import IO

from pyoxigraph import Literal, NamedNode, RdfFormat, parse, serialize

from thesaurus.errors import ThesaurusError
from thesaurus.export.files import for_xml
from thesaurus.export.kept import still_true
from thesaurus.graph.decisions import MINED
from thesaurus.importers.thesauri import rdf
from thesaurus.importers.thesauri.entries import language_tag
from thesaurus.importers.thesauri.rdf import MINTED, OURS, OWL, RDF, RDFS, SKOS, TYPE, XL
from thesaurus.records import Concept, Label
from thesaurus.release import Release, Statement, extra_of
from thesaurus.store.sources import EDITOR

SYNTAXES = {
    "turtle": RdfFormat.TURTLE,
    "rdfxml": RdfFormat.RDF_XML,
    "ntriples": RdfFormat.N_TRIPLES,
    "jsonld": RdfFormat.JSON_LD,
}
_PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "skos": SKOS,
    "skosxl": XL,
    "thes": OURS,
}
_A, _SCHEME = f"<{TYPE}>", f"<{SKOS}ConceptScheme>"
_TRUE = '"true"^^<http://www.w3.org/2001/XMLSchema#boolean>'
_MADE_HERE = (f"{EDITOR}:", f"{MINED}:", "proposed:")
_XML_NAME = re.compile(r"[\d.-]*[^\W\d][\w.-]*")
_URI = re.compile("[a-z][a-z0-9+.-]*://|(urn|tag|info):")


def write(thesaurus: Release, file: IO[bytes], syntax: str, base: str | None) -> None:
    """`base` is the start of the URI of each concept that has none."""
    if base and not _is_iri(base):
        raise ThesaurusError(f"{base!r} is not a URI. Give one such as https://example.org/terms/.")
    statements = set(_statements(thesaurus))
    if base:
        statements = {(_rebased(s, base), p, _rebased(o, base)) for s, p, o in statements}
    lines = sorted(statements, key=lambda x: (x[0], x[1] != _A, x))
    text = "".join(f"{s} {p} {o} .\n" for s, p, o in lines)
    triples = parse(text, RdfFormat.N_TRIPLES, lenient=True)
    if syntax == "rdfxml":
        for predicate in sorted({p[1:-1] for _, p, _ in thesaurus.statements}):
            if not (_is_iri(predicate) and _XML_NAME.fullmatch(re.split("[/#:]", predicate)[-1])):
                raise ThesaurusError(f"RDF/XML cannot name the property {predicate}. Use Turtle.")
        xml = serialize(triples, format=SYNTAXES[syntax], prefixes=_PREFIXES) or b""
        file.write(for_xml(xml.decode()).replace("\r", "&#13;").encode())
    else:
        serialize(triples, file, SYNTAXES[syntax], prefixes=_PREFIXES)


def _is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


def _rebased(node: str, base: str) -> str:
    return f"<{base}{node[len(MINTED) + 1 :]}" if node.startswith(f"<{MINTED}") else node


def _literal(text: str, lang: str = "") -> str:
    return f"{Literal(text)}@{lang}" if lang else str(Literal(text))


def _statements(thesaurus: Release) -> Iterator[Statement]:
    cited = {node for s, _, o in thesaurus.statements for node in (s, o)}
    names = {}
    for concept in {*thesaurus.concepts, *(end for edge in thesaurus.edges for end in edge[:2])}:
        own = f"<{concept}>" in cited or (_URI.match(concept) and _is_iri(concept))
        names[concept] = f"<{concept}>" if own else rdf.minted(concept)
    for found in thesaurus.concepts.values():
        yield from _concept(found, names[found.id])
    for a, b, edge_type in thesaurus.edges:
        link = f"<{rdf.LINK_PROPERTIES[edge_type]}>"
        yield names[a], link, names[b]
        if edge_type != "analogy":
            yield names[b], f"<{SKOS}narrower>" if edge_type == "broader" else link, names[a]
    for edge_type in {edge[2] for edge in thesaurus.edges} - {"broader", "related"}:
        # skos:related is symmetric, and an analogy is not.
        parent = "semanticRelation" if edge_type == "analogy" else "related"
        yield f"<{OURS}{edge_type}>", f"<{RDFS}subPropertyOf>", f"<{SKOS}{parent}>"
    yield from still_true(thesaurus)
    yield from _scheme(thesaurus, names, cited)


def _concept(concept: Concept, name: str) -> Iterator[Statement]:
    yield name, _A, f"<{SKOS}Concept>"
    if concept.deprecated:
        yield name, f"<{OWL}deprecated>", _TRUE
    for label in concept.labels:
        yield from _label(label, name)
    for category in concept.categories:
        yield name, f"<{OURS}category>", _literal(category)
    for kind, lang, text in concept.notes:
        predicate = rdf.NOTE_PROPERTIES.get(kind, f"{SKOS}note")
        yield name, f"<{predicate}>", _literal(text, language_tag(lang))


def _label(label: Label, name: str) -> Iterator[Statement]:
    extra = extra_of(label)
    preferred = label.preferred or extra.get("regional")
    role = "prefLabel" if preferred else "hiddenLabel" if extra.get("hidden") else "altLabel"
    form = _literal(label.text, language_tag(str(extra.get("tag", label.lang))))
    yield name, f"<{SKOS}{role}>", form
    if label.reading or extra.keys() - {"tag", "regional", "hidden"}:
        node = "_:t" + hashlib.sha256(f"{name} {form}".encode()).hexdigest()[:16]
        yield name, f"<{OURS}term>", node
        yield node, f"<{OURS}form>", form
        for detail, text in (("reading", label.reading), ("extra", label.extra)):
            if text:
                yield node, f"<{OURS}{detail}>", _literal(text)


def _scheme(thesaurus: Release, names: dict[str, str], cited: set[str]) -> Iterator[Statement]:
    """Browsers such as Skosmos start from a scheme and its top concepts."""
    schemes = {s for s, p, o in thesaurus.statements if o == _SCHEME and p == _A}
    if len(schemes) > 1 or (_SCHEME in cited and not schemes):
        return
    scheme = min(schemes, default=rdf.minted("scheme"))
    lower = {a for a, _, edge_type in thesaurus.edges if edge_type == "broader"}
    yield scheme, _A, _SCHEME
    for concept in thesaurus.concepts.values():
        # A source's own scheme stays as it is, and gains only the concepts made here.
        if schemes and (names[concept.id] in cited or not concept.id.startswith(_MADE_HERE)):
            continue
        yield names[concept.id], f"<{SKOS}inScheme>", scheme
        if concept.id not in lower and not concept.deprecated:
            yield scheme, f"<{SKOS}hasTopConcept>", names[concept.id]
