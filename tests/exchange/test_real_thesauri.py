"""Real files, counted by other means than our readers."""

import csv
import gzip
import os
import re
from xml.etree import ElementTree

import pytest
import rdflib

from thesaurus.importers import thesauri
from thesaurus.importers.files import open_sources
from thesaurus.release import Release, in_bulk
from thesaurus.store.snapshot import snapshot

SKOS = rdflib.SKOS
XL = rdflib.Namespace("http://www.w3.org/2008/05/skos-xl#")
slow = pytest.mark.skipif("THESAURUS_SLOW" not in os.environ, reason="set THESAURUS_SLOW=1")


def large(*names):
    return [pytest.param(name, marks=slow) for name in names]


@pytest.fixture
def folder(shared):
    return shared / "thesauri"


def read(path):
    release = Release("real")
    with in_bulk():
        for source in open_sources([path]):
            thesauri.read(source, thesauri.format_of(source), release)
    return release


def terms(release):
    return {(c.id, label.text) for c in release.concepts.values() for label in c.labels}


def edges(release, kind):
    return {(a, b) for a, b, edge_type in release.edges if edge_type == kind}


def test_nasa(folder):
    with gzip.open(folder / "nasa.csv.gz", "rt", encoding="utf-8") as file:
        rows = list(csv.reader(row[0] for row in csv.reader(file)))[1:]
    release = read(folder / "nasa.csv.gz")
    assert (release.records, release.skipped, len(release.concepts)) == (len(rows), {}, 18_336)
    assert len(terms(release)) == 18_336 + sum(row[3] == "Use" for row in rows)
    assert edges(release, "broader") == {
        (f"real:{r[0]}", f"real:{r[4]}") for r in rows if r[3] == "BT"
    }
    assert edges(release, "related") == {
        tuple(sorted((f"real:{r[0]}", f"real:{r[4]}"))) for r in rows if r[3] == "RT"
    }


def test_nasa_in_skos(folder):
    text = (folder / "nasa-skos-sample.xml").read_text()
    release = read(folder / "nasa-skos-sample.xml")
    assert len(release.concepts) == text.count("<skos:Concept ") - text.count("<skm:Use ")
    assert len(release.edges) == len(re.findall("<skos:(broader|narrower|related) ", text))
    assert sum(len(c.notes) for c in release.concepts.values()) == 2


@pytest.mark.parametrize("pattern", ["skos-cases/*.*", *large("uat.rdf", "stw.ttl")])
def test_skos(folder, pattern):
    for path in folder.glob(pattern):
        release = read(path)
        graph = rdflib.Graph().parse(path, publicID="real:/")
        concepts = set(graph.subjects(rdflib.RDF.type, SKOS.Concept))
        for kind in graph.subjects(rdflib.RDFS.subClassOf, SKOS.Concept):
            concepts |= set(graph.subjects(rdflib.RDF.type, kind)) & set(
                graph.subjects(SKOS.prefLabel)
            )
        labels = {
            (concept, str(text).strip())
            for concept in concepts
            for role in ("prefLabel", "altLabel", "hiddenLabel")
            for text in graph.objects(concept, SKOS[role] | XL[role] / XL.literalForm)
        }
        broader = set(graph.subject_objects(SKOS.broader | ~SKOS.narrower))
        counts = len(release.concepts), len(terms(release)), len(edges(release, "broader"))
        assert counts == (len(concepts), len(labels), len(broader)), path


def test_the_levels_of_uat_say_what_its_skos_says(folder):
    def hierarchy(release):
        return {tuple(release.name(end).text for end in edge) for edge in edges(release, "broader")}

    with (folder / "uat.csv").open(encoding="utf-8-sig") as file:
        cells = {cell for row in list(csv.reader(file))[1:] for cell in row if cell}
    levels = read(folder / "uat.csv")
    assert len(levels.concepts) == len(cells)
    assert hierarchy(levels) == hierarchy(read(folder / "uat.rdf"))


def test_mesh(folder):
    root = ElementTree.parse(folder / "mesh-sample.xml").getroot()
    release = read(folder / "mesh-sample.xml")
    assert (len(release.concepts), len(terms(release))) == (43, len(root.findall(".//Term")))


def test_sudachi(folder):
    rows = [
        line.split(",") for line in (folder / "sudachi-synonyms.txt").read_text("utf-8").split("\n")
    ]
    release = read(folder / "sudachi-synonyms.txt")
    assert (release.records, len(release.concepts)) == (67_311, 24_862)
    assert len(terms(release)) == len({(row[0], row[8].strip()) for row in rows if row[0]})


def test_solr(folder):
    text = (folder / "ads-solr.synonyms").read_text("utf-8").replace("\0", " ")  # as in o\0star
    lines = [line.strip() for line in text.split("\n")]
    rules = [{x.strip() for x in line.split(",")} - {""} for line in lines if line[:1] not in "#"]
    release = read(folder / "ads-solr.synonyms")
    groups = {frozenset(label.text for label in c.labels) for c in release.concepts.values()}
    assert (release.records, groups) == (len(rules), set(map(frozenset, rules)))


@pytest.mark.parametrize("name", ["data.adv", "data.verb", "data.adj", *large("data.noun")])
def test_wordnet(folder, name):
    text = (folder / "wordnet" / name).read_text()
    sizes = [int(size, 16) for size in re.findall(r"(?m)^\d{8} \d\d . (..)", text)]
    release = read(folder / "wordnet" / name)
    assert [len(concept.labels) for concept in release.concepts.values()] == sizes
    assert len(edges(release, "broader")) == len(re.findall(r" ~i? \d{8} ", text))


def test_the_japanese_wordnet(folder):
    lines = (folder / "wordnet/wn-data-jpn.tab").read_text("utf-8").splitlines()[1:]
    expected = {(f"wn30:{line[:10]}", line.split("\t")[2].strip()) for line in lines}
    assert terms(read(folder / "wordnet/wn-data-jpn.tab")) == expected


@pytest.mark.parametrize(
    "pattern",
    [
        "*-sample.xml",
        "skos-cases",
        *large("uat.*", "stw.ttl", "nasa.csv.gz", "*synonyms*", "wordnet/data.adj"),
    ],
)
def test_export_then_import_gives_the_same_graph(folder, fresh, tmp_path, pattern):
    with fresh() as first:
        first.import_(*sorted(folder.glob(pattern)))
        before = snapshot(first.store)
        for file in (tmp_path / f"out.{suffix}" for suffix in ("ttl", "txt", "csv")):
            first.export(file)
            with fresh() as second:
                second.import_(file)
                after = snapshot(second.store)
            assert (after.concepts, after.edges) == (before.concepts, before.edges), file
            assert file.suffix != ".ttl" or set(after.statements) >= set(before.statements)
