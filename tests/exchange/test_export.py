import csv
from pathlib import Path

import networkx as nx
import pytest
import rdflib
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from rdflib.compare import isomorphic
from samples import propose

from thesaurus import export
from thesaurus.errors import ThesaurusError
from thesaurus.importers.thesauri.entries import NOTE_TAGS, note_of, one_line
from thesaurus.records import LINK_TAGS, Concept, Label
from thesaurus.release import Release
from thesaurus.store.snapshot import snapshot
from thesaurus.store.sources import replace_source

SKOS = rdflib.SKOS
CHEMICALS = (
    "1,3-butadiene\n  UF divinyl\n  UF a=>b\n  UF C\\D\n  UF ???\n  BT diene\n"
    '{"text":"#1 oil"}\n  UF kerosene (fuel)\n  UF =SUM(A1)\n'
    'hot\n  UF warm\n  UF cold\n  UF heated {"expand":"target"}\n  UF spicy {"expand":"never"}\n'
    "  ANT cold\ncold\n  UF chilly\n"
)
TURTLE = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Colours"@en ; :made [ :year 2020 ; :by ("a" "b") ] .
:a a skos:Concept, :Kind ; skos:prefLabel "color"@en, "colour"@en-gb ; skos:hiddenLabel "culor"@en ;
   skos:altLabel "hue"@en, "hue"@en-gb ; skos:notation "1"^^:code ; skos:exactMatch :other ;
   skos:definition :text ; skos:scopeNote "Two\\nlines" ; skos:altLabel "tint"@en ; xl:altLabel :t .
:t xl:literalForm "tint"@en .
"""

pieces = [
    *"ab Z;、|,\"'\\<>[]{}#:=+@\n\t\x1b\u3000é%",
    "語",
    "[ヨミ]",
    " <x>",
    "BT ",
    '{"a":1}',
    "_x0041_",
]
texts = st.lists(st.sampled_from(pieces), min_size=1, max_size=4).map("".join).filter(str.strip)
lines = texts.map(one_line)
langs = st.sampled_from(["en", "ja", "de"])
ids = st.sampled_from(["s:1", "s:a b", "s:語<%>", "http://example.org/1", "urn:x:y", "wn:=1"])
labels = st.builds(
    Label,
    lines,
    langs,
    st.booleans(),
    st.just("") | lines,
    st.sampled_from(["", '{"expand":"never"}']),
)
notes = st.builds(note_of, st.sampled_from(list(NOTE_TAGS.values())), st.just("") | langs, texts)


@st.composite
def releases(draw):
    release = Release("s", {"s:0": Concept("s:0", [Label("zero", "en", True)])})
    for concept in map(release.concept, draw(st.lists(ids, unique=True))):
        concept.labels = draw(st.lists(labels, max_size=3))
        concept.categories = draw(st.lists(lines, max_size=2))
        concept.notes = draw(st.lists(notes, max_size=2))
        concept.deprecated = draw(st.booleans())
        for edge_type in draw(st.lists(st.sampled_from(list(LINK_TAGS.values())), max_size=3)):
            release.link(concept.id, edge_type, draw(ids))
    return release


@pytest.mark.parametrize("suffix", ["ttl", "jsonld", "txt", "csv", "xlsx"])
@settings(max_examples=12, phases=[Phase.generate])  # shrinking would take minutes
@given(release=releases())
def test_export_then_import_gives_the_same_graph(fresh, suffix, release):
    with fresh() as first, fresh() as second:
        file = first.store.path.with_suffix(f".{suffix}")
        replace_source(first.store, release, "test")
        first.export(file)
        second.import_(file)
        before, after = snapshot(first.store), snapshot(second.store)
    assert (after.concepts, after.edges) == (before.concepts, before.edges)


@pytest.mark.parametrize("suffix", ["ttl", "rdf", "nt", "jsonld"])
def test_skos_that_is_not_modelled_survives(load, thesaurus, tmp_path, suffix):
    load(TURTLE)
    thesaurus.export(file := tmp_path / f"out.{suffix}")
    assert isomorphic(rdflib.Graph().parse(file), rdflib.Graph().parse(data=TURTLE))


def test_a_property_that_xml_cannot_name_is_refused(load, thesaurus, tmp_path):
    load(TURTLE + ':a :123 "x" .')
    with pytest.raises(ThesaurusError, match="Use Turtle"):
        thesaurus.export(tmp_path / "out.rdf")


def test_kept_statements_do_not_bring_back_a_removed_term(load, thesaurus, tmp_path):
    load(TURTLE)
    thesaurus.remove_term("color", "hue")
    thesaurus.remove_term("color", "tint")
    thesaurus.export(file := tmp_path / "out.nt")
    assert '"hue"' not in file.read_text()
    assert "skos-xl#altLabel" not in file.read_text()


def test_our_own_edges_are_subproperties_and_a_base_names_concepts(load, thesaurus, tmp_path):
    load(CHEMICALS)
    thesaurus.export(file := tmp_path / "out.ttl", base="https://example.org/")
    graph = rdflib.Graph().parse(file)
    hot, cold = (rdflib.URIRef(f"https://example.org/terms:{name}") for name in ("hot", "cold"))
    (antonym,) = graph.predicates(hot, cold)
    assert graph.value(antonym, rdflib.RDFS.subPropertyOf) == SKOS.related


@pytest.mark.parametrize("form", export.FORMATS)
def test_the_order_of_imports_changes_no_byte(fresh, tmp_path, form):
    files = [tmp_path / "a.txt", tmp_path / "b.ttl"]
    for file, text in zip(files, (CHEMICALS, TURTLE), strict=True):
        file.write_text(text)
    for order in (1, -1):
        with fresh() as thesaurus:
            thesaurus.import_(*files[::order])
            thesaurus.export(tmp_path / f"{order}.gz", form)
    assert (tmp_path / "1.gz").read_bytes() == (tmp_path / "-1.gz").read_bytes()


def test_solr_rules(load, thesaurus, tmp_path):
    load(CHEMICALS)
    thesaurus.export(file := tmp_path / "synonyms.txt")
    assert file.read_text().splitlines()[1:] == [
        r"1\,3-butadiene, C\\D, a\=>b, divinyl",
        r"\#1 oil, =SUM(A1), kerosene",
        "cold, chilly",
        "hot, warm => hot, heated, warm",
    ]


def test_lucene_loads_our_synonyms(load, thesaurus, tmp_path, lucene):
    load(CHEMICALS)
    thesaurus.export(file := tmp_path / "synonyms.txt")
    pairs = lucene(Path(__file__).with_name("ListSynonyms.java"), file).splitlines()
    assert {"1,3-butadiene|divinyl", "a=>b|C\\D", "kerosene|#1 oil", "warm|heated"} <= set(pairs)
    assert not {"hot|cold", "heated|warm", "hot|spicy"} & set(pairs)


def test_sudachi_keeps_its_numbers_and_flags(load, thesaurus, tmp_path):
    text = "000007,2,0,1,0,0,0,(IT),計算,,\n000007,1,1,2,0,0,0,(IT),a\\u002Cb,,\n\n"
    load(text)
    thesaurus.export(file := tmp_path / "out", "sudachi")
    assert file.read_text("utf-8") == text


def test_proposals_come_only_on_request_and_antonyms_are_no_synonyms(load, thesaurus, tmp_path):
    load("pump\n  UF impeller\n")
    mined = [("pump", "synonym", "blower"), ("inlet", "antonym", "outlet"), ("a", "similar", "b")]
    propose(thesaurus, *mined)
    file = tmp_path / "out.synonyms"
    assert thesaurus.export(file).edges == 0
    assert "blower" not in file.read_text()
    assert thesaurus.export(file, proposals=True).proposals == 1
    assert file.read_text().splitlines()[1:] == ["blower, pump, impeller", "pump, impeller"]
    thesaurus.accept("pump", "blower")
    thesaurus.export(file)
    assert file.read_text().splitlines()[1:] == ["pump, blower, impeller"]


def test_cells_are_inert_and_graphml_is_well_formed(load, thesaurus, tmp_path):
    load("=1+1\n  BT <b>\x1b[31m&\n")
    thesaurus.export(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert "'=1+1" in {row["term"] for row in csv.DictReader(file)}
    thesaurus.export(tmp_path / "out.graphml")
    graph = nx.read_graphml(tmp_path / "out.graphml")
    ((a, b, kind),) = graph.edges(data="type")
    assert (graph.nodes[a]["label"], kind, graph.nodes[b]["label"]) == (
        "=1+1",
        "broader",
        "<b>\ufffd[31m&",
    )


def test_an_export_never_overwrites_the_database(load, thesaurus, db, tmp_path):
    load(CHEMICALS)
    (tmp_path / "link.csv").symlink_to(db)
    for path in (db, f"{db}-wal", tmp_path / "link.csv"):
        with pytest.raises(ThesaurusError, match="never overwrites"):
            thesaurus.export(path, "csv")


def test_a_failed_export_leaves_the_old_file_and_nothing_else(load, thesaurus, tmp_path):
    load(f"pump\n  SN {'long ' * 10_000}\n")
    (folder := tmp_path / "out").mkdir()
    (file := folder / "terms.xlsx").write_text("old")
    with pytest.raises(ThesaurusError, match="too long for Excel"):
        thesaurus.export(file)
    assert [(path, path.read_text()) for path in folder.iterdir()] == [(file, "old")]


def test_the_command(cli, load, db, tmp_path):
    load("pump\n  UF impeller\n  UF ポンプ\n")
    assert "which format?" in cli("export", db, tmp_path / "out.doc").err
    assert "cannot be written" in cli("export", db, tmp_path / "absent" / "out.csv").err
    assert cli("export", db, tmp_path / "out", "--format", "solr", "--lang", "en").status == 0
    assert (tmp_path / "out").read_text().endswith("\npump, impeller\n")


def test_removed_iso_links_and_use_nodes_stay_removed(load, thesaurus, tmp_path):
    added = """
    @prefix iso: <http://purl.org/iso25964/skos-thes#> . @prefix skm: <http://synaptica.net/skm/> .
    :b a skos:Concept ; skos:prefLabel "red"@en ; iso:broaderGeneric :a ; skm:UF :u .
    :a iso:narrowerGeneric :b ; skm:UF :u .
    :u a skos:Concept ; skos:prefLabel "rouge"@en ; skm:Use :a, :b .
    """
    load(TURTLE + added)
    thesaurus.export(file := tmp_path / "out.nt")
    assert set(rdflib.Graph().parse(file)) >= {
        x for x in rdflib.Graph().parse(data=TURTLE + added) if "skos-thes" in x[1] or "skm" in x[1]
    }
    thesaurus.remove_edge("red", "broader", "color")
    thesaurus.remove_term("red", "rouge")
    thesaurus.export(file)
    assert [file.read_text().count(word) for word in ("Generic", "skm/Use", "skm/UF")] == [0, 1, 1]
    thesaurus.remove_term("color", "rouge")
    thesaurus.export(file)
    assert "example.org/u>" not in file.read_text()


def test_an_editors_concept_joins_the_only_scheme(load, thesaurus, tmp_path):
    load(TURTLE)
    thesaurus.add_concept("shape")
    thesaurus.add_concept("red", broader=["color"])
    thesaurus.export(file := tmp_path / "out.nt")
    graph, scheme = rdflib.Graph().parse(file), rdflib.URIRef("http://example.org/scheme")
    for path, names in ((~SKOS.inScheme, {"red", "shape"}), (SKOS.hasTopConcept, {"shape"})):
        assert set(map(str, graph.objects(scheme, path / SKOS.prefLabel))) == names


@pytest.mark.parametrize("form", ["solr", "sudachi"])
def test_a_synonym_files_summary_counts_its_groups(cli, load, db, tmp_path, form):
    load("pump\n  UF impeller\n  BT machine\nfan\n  EQ blower\n")
    assert "4 terms in 2 groups" in cli("export", db, tmp_path / "out", "--format", form).out
    assert "EQ   blower" in cli("show", db, "fan").out
