"""SKOS and SKOS-XL. Each step takes what it models out of the graph, and the rest is kept."""

from collections.abc import Iterator
from typing import cast

from pyoxigraph import Literal

from thesaurus.importers.files import Source
from thesaurus.importers.thesauri import rdf
from thesaurus.importers.thesauri.entries import extra_in, language_tag, note_of, one_line
from thesaurus.importers.thesauri.rdf import OURS, OWL, RDF, RDFS, SKOS, TYPE, XL, Graph, Node
from thesaurus.keys import language_of
from thesaurus.records import Concept, EdgeType, Label
from thesaurus.release import Release, as_extra, extra_of

_CONCEPT = f"<{SKOS}Concept>"
_NDL_READING = "http://ndl.go.jp/dcndl/terms/transcription"
_NASA_NOTE = "http://synaptica.net/zthes/label"
_NASA_KINDS = {"Definition": "definition", "Scope Note": "scope"}


def recognise(source: Source) -> bool:
    return rdf.syntax_of(source) is not None


def read(source: Source, release: Release) -> None:
    _Reading(rdf.read_graph(source, release), release).run()


def _label(literal: Literal, role: str, reading: str = "") -> Label:
    text, tag = one_line(literal.value), language_tag(literal.language)
    lang = tag.partition("-")[0] or language_of(text)
    extra = ""
    if "-" in tag or role == "hiddenLabel":
        extra = as_extra(tag=tag if "-" in tag else "", hidden=role == "hiddenLabel")
    return Label(text, lang, role == "prefLabel", reading, extra)


class _Reading:
    def __init__(self, graph: Graph, release: Release) -> None:
        self.graph, self.release = graph, release
        self.concepts: dict[str, Concept] = {}  # by resource
        self.ids: dict[Node, str] = {}

    def run(self) -> None:
        self.find_concepts()
        self.labels()
        self.non_preferred_concepts()
        self.links()
        self.notes()
        for concept, value in self.take_literals(f"{OURS}category"):
            concept.categories.append(one_line(value.value))
        for concept, value in self.take_literals(f"{OWL}deprecated"):
            concept.deprecated = value.value.lower() in ("true", "1")
        while self.graph:
            predicate, pairs = self.graph.popitem()
            predicate = rdf.spelled(predicate)
            self.release.statements += [(s, predicate, _spelled(o)) for s, o in pairs]

    def find_concepts(self) -> None:
        """Whatever is typed as one, and what has a preferred label and is nothing else."""
        graph = self.graph
        kinds = {s for s, o in graph[f"{RDFS}subClassOf"] if o == _CONCEPT}
        typed = {s for s, o in graph[TYPE] if o == _CONCEPT}
        other = {s for s, _ in graph[TYPE]} - {s for s, o in graph[TYPE] if o in kinds}
        other -= {s for link in ("broader", "narrower", "related") for s, _ in graph[SKOS + link]}
        names = dict(graph[f"{XL}prefLabel"] + graph[f"{SKOS}prefLabel"])
        found = (typed | (names.keys() - other)) - {s for s, _ in graph[rdf.NASA_USE]}
        for resource in found:
            concept, name = rdf.id_of(resource), names.get(resource)
            if resource.startswith("_:") and isinstance(name, Literal):
                concept = self.release.derived_id(one_line(name.value))
            self.concepts[resource], self.ids[resource] = self.release.concept(concept), concept
        graph[TYPE] = [(s, o) for s, o in graph[TYPE] if o != _CONCEPT or s not in found]

    def take_literals(self, predicate: str) -> Iterator[tuple[Concept, Literal]]:
        pairs, self.graph[predicate] = self.graph[predicate], []
        for subject, value in pairs:
            if subject in self.concepts and isinstance(value, Literal) and value.value.strip():
                yield self.concepts[subject], value
            else:
                self.graph[predicate].append((subject, value))

    def literals(self, predicate: str) -> dict[Node, Literal]:
        """One value for each subject, the same whatever their order in the file."""
        pairs = ((s, o) for s, o in self.graph[predicate] if isinstance(o, Literal))
        return dict(sorted(pairs, key=lambda pair: pair[1].value))

    def labels(self) -> None:
        forms, readings = self.literals(rdf.LITERAL_FORM), self.literals(_NDL_READING)
        for role in rdf.ROLES:
            for subject, node in self.graph[XL + role]:
                if subject in self.concepts and node in forms and forms[node].value.strip():
                    reading = one_line(readings[node].value) if node in readings else ""
                    self.concepts[subject].labels.append(_label(forms[node], role, reading))
            for concept, value in self.take_literals(SKOS + role):
                concept.labels.append(_label(value, role))
        for resource, concept in self.concepts.items():
            if any(label.extra for label in concept.labels):
                concept.labels = self.without_variants(resource, concept.labels)
        self.term_details()

    def without_variants(self, resource: str, labels: list[Label]) -> list[Label]:
        """Beside `en`, an `en-GB` label is not the preferred term, nor a second equal term."""
        kept: dict[tuple[str, str], Label] = {}
        led: dict[str, str] = {}
        for label in sorted(labels, key=lambda x: (not x.preferred, x.extra, x.text)):
            extra = extra_of(label)
            tag = extra.get("tag", label.lang)
            role = "hiddenLabel" if extra.get("hidden") else rdf.ROLES[not label.preferred]
            displaced = label.preferred and led.setdefault(label.lang, tag) != tag
            if displaced:
                label = label._replace(preferred=False, extra=as_extra(tag=tag, regional=True))
            first = kept.setdefault((label.lang, label.text), label)
            if (first.preferred, first.extra) != (label.preferred, label.extra):
                self.graph[SKOS + role].append((resource, Literal(label.text, language=tag)))
        return list(kept.values())

    def term_details(self) -> None:
        """Our own exports give a term's reading and flags on a node of their own."""
        forms, readings, extras = (self.literals(OURS + p) for p in ("form", "reading", "extra"))
        details: dict[str, dict[tuple[str, str], tuple[str, str]]] = {}
        for subject, node in self.graph[f"{OURS}term"]:
            if subject in self.concepts and node in forms:
                reading, extra = (x[node].value if node in x else "" for x in (readings, extras))
                term = _label(forms[node], "")[:2]
                details.setdefault(subject, {})[term] = one_line(reading), extra_in(extra)
        for subject, given in details.items():
            concept = self.concepts[subject]
            concept.labels = [Label(*x[:3], *given.get(x[:2], x[3:])) for x in concept.labels]
        for name in ("term", "form", "reading", "extra"):
            del self.graph[OURS + name]

    def non_preferred_concepts(self) -> None:
        """NASA types a non-preferred term as a concept, which points to those to use."""
        names = self.literals(f"{SKOS}prefLabel")
        for subject, target in self.graph[rdf.NASA_USE]:
            if isinstance(target, str) and target in self.concepts and subject in names:
                self.concepts[target].labels.append(_label(names[subject], "altLabel"))
            else:
                self.release.skipped["USE leads to no preferred term"] += 1

    def links(self) -> None:
        for name, predicate in rdf.LINK_PROPERTIES.items():
            for a, b in self.ends(predicate, take=True):
                self.release.link(a, cast(EdgeType, name), b)
        for a, b in self.ends(f"{SKOS}narrower", take=True):
            self.release.link(b, "broader", a)
        for kind in rdf.ISO_KINDS:
            for a, b in self.ends(f"{rdf.ISO}broader{kind}", take=False):
                self.release.link(a, "broader", b)
            for a, b in self.ends(f"{rdf.ISO}narrower{kind}", take=False):
                self.release.link(b, "broader", a)

    def ends(self, predicate: str, *, take: bool) -> Iterator[tuple[str, str]]:
        """The ids that links join. One end may be absent, but it is then named by a URI."""
        ids, rest = self.ids, []
        for a, b in self.graph[predicate]:
            x, y = ids.get(a), ids.get(b)
            if x and y:
                yield x, y
            elif (x or y) and isinstance(b, str) and (b if x else a)[0] == "<":
                yield x or rdf.id_of(a), y or rdf.id_of(b)
            else:
                rest.append((a, b))
        if take:
            self.graph[predicate] = rest

    def notes(self) -> None:
        for kind, predicate in rdf.NOTE_PROPERTIES.items():
            for concept, value in self.take_literals(predicate):
                concept.notes.append(note_of(kind, language_tag(value.language), value.value))
        # NASA puts a note's text on a statement about the statement that names its kind.
        if texts := self.literals(_NASA_NOTE):
            kinds = self.literals(f"{RDF}object")
            for node, subject in self.graph[f"{RDF}subject"]:
                named = _NASA_KINDS.get(kinds[node].value) if node in kinds else None
                if named and node in texts and (found := self.concepts.get(str(subject))):
                    found.notes.append(note_of(named, "", texts[node].value))


def _spelled(node: Node) -> str:
    """A value as N-Triples spells it, with a faulty language tag or datatype mended."""
    if isinstance(node, str):
        return node
    text = str(node)
    if text.endswith('"') or (node.language and node.language == language_tag(node.language)):
        return text
    plain = str(Literal(node.value))
    if node.language is None:
        return f"{plain}^^{rdf.spelled(node.datatype.value)}"
    return f"{plain}@{language_tag(node.language)}".removesuffix("@")
