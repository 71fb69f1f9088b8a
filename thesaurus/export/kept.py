"""The statements kept from SKOS sources, without those that would undo an editor's work."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, RdfFormat, parse

from thesaurus.importers.thesauri import rdf
from thesaurus.importers.thesauri.entries import one_line
from thesaurus.importers.thesauri.rdf import ISO, RDF, SKOS, XL
from thesaurus.release import Release, Statement, extra_of

_LABELLING = {f"<{space}{role}>" for space in (SKOS, XL) for role in rdf.ROLES}
_UPWARDS = {
    f"<{ISO}{link}{kind}>": link == "broader"
    for link in ("broader", "narrower")
    for kind in rdf.ISO_KINDS
}
_USE = f"<{rdf.NASA_USE}>"
_REIFYING = (f"<{RDF}subject>", f"<{RDF}object>")


def still_true(thesaurus: Release) -> Iterator[Statement]:
    statements = (x for x in _without_removed_uses(thesaurus) if not _removed_edge(thesaurus, *x))
    return _as_labelled(thesaurus, statements)


def _text(node: str) -> str:
    """The term that a literal gives. A resource gives none."""
    value = next(parse(f"_:s <urn:p> {node} .", RdfFormat.N_TRIPLES, lenient=True)).object
    return one_line(value.value) if isinstance(value, Literal) else ""


def _removed_edge(thesaurus: Release, subject: str, predicate: str, value: str) -> bool:
    """Whether an ISO 25964 link was read as a broader edge that is gone."""
    if predicate not in _UPWARDS or subject[0] != "<" or value[0] != "<":
        return False
    a, b = map(rdf.id_of, (subject, value) if _UPWARDS[predicate] else (value, subject))
    was_edge = a in thesaurus.concepts or b in thesaurus.concepts
    return was_edge and (a, b, "broader") not in thesaurus.edges


def _without_removed_uses(thesaurus: Release) -> list[Statement]:
    """NASA's non-preferred term is a node, which would come back as a term or a concept."""
    statements = thesaurus.statements
    uses = {(s, o) for s, p, o in statements if p == _USE}
    texts: defaultdict[str, set[str]] = defaultdict(set)
    nodes = {node for node, _ in uses}
    for subject, predicate, value in statements:
        if subject in nodes and predicate == f"<{SKOS}prefLabel>":
            texts[subject].add(_text(value))
    cut = {
        (node, target)
        for node, target in uses
        if (concept := thesaurus.concepts.get(rdf.id_of(target)))
        and any(texts[node])
        and texts[node].isdisjoint(label.text for label in concept.labels)
    }
    if not cut:
        return statements
    gone = nodes - {node for node, _ in uses - cut}
    gone |= {s for s, p, o in statements if p in _REIFYING and o in gone}
    return [
        (s, p, o)
        for s, p, o in statements
        if gone.isdisjoint((s, o)) and cut.isdisjoint([(s, o), (o, s)])
    ]


def _as_labelled(thesaurus: Release, statements: Iterable[Statement]) -> Iterator[Statement]:
    """Follow the removal or demotion of a term."""
    forms = {s: o for s, p, o in thesaurus.statements if p == f"<{rdf.LITERAL_FORM}>"}
    labels: dict[str, dict[str, bool]] = {}  # whether each term of a concept is preferred
    for subject, predicate, value in statements:
        concept = thesaurus.concepts.get(rdf.id_of(subject)) if predicate in _LABELLING else None
        if concept and (text := _text(forms.get(value, value))):
            if subject not in labels:
                labels[subject] = {
                    x.text: x.preferred or "regional" in extra_of(x) for x in concept.labels[::-1]
                }
            if text not in labels[subject]:
                continue
            if not labels[subject][text]:
                predicate = predicate.replace("#prefLabel", "#altLabel")
        yield subject, predicate, value
