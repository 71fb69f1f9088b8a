import json
import random

import pytest
import xlsxwriter

from thesaurus.errors import InputError, ThesaurusError
from thesaurus.store import lookup

SKOS = "http://www.w3.org/2004/02/skos/core#"
MEMORY = {
    ("ROM", "broader", "memory"),
    ("ROM", "UF", "read-only memory"),
    ("RAM", "broader", "memory"),
    ("RAM", "related", "ROM"),
}
TURTLE = f"""# a comment
@prefix skos: <{SKOS}> . @prefix : <http://example.org/> .
:m a skos:Concept ; skos:prefLabel "memory"@en ; skos:narrower :b .
:b a skos:Concept ; skos:prefLabel "ROM" ; skos:altLabel "read-only memory"@en-GB .
:a skos:prefLabel "RAM"@en ; skos:broader :m ; skos:related :b .
"""
SAME = {
    "iso.txt": "memory\n  NT RAM\n     ROM\n\nRAM\n  RT ROM\n\nread-only memory\n  USE ROM\n",
    "flat.txt": "ROM\nUF: read-only memory\nBT: memory\n\nRAM\nBT memory\nRT ROM\n",
    "tabs.txt": "ROM\n\tUF\tread-only memory\n\tBT1\tmemory\n\t\tBT2\tdevice\nRAM\n\tBT\tmemory\n"
    "\tRT\tROM\n",
    "japanese.txt": "memory\n　下位語：RAM、ROM\n"
    "ROM\n　【同義語】read-only memory\n　関連語　RAM\n",
    "relations.csv": "Term,Relation,Related term\nROM,BT,memory\nmemory,narrower,RAM\n"
    "RAM,RT,ROM\nread-only memory,Use,ROM\n",
    "terms.csv": "Our terms\n\nterm;synonyms;broader;related\nROM;read-only memory;memory;RAM\n"
    "memory;;;\nRAM;;memory;\n",
    "ids.csv": "id,prefLabel,altLabel,parent id,related\n1,memory\n2,RAM,,1,3\n"
    "3,ROM,read-only memory,1\n",
    "pandas.csv": "id,term,UF,parent id,RT\n1,memory,-,NaN,\n2,RAM,,1.0,ＲＯＭ\n"
    "3,ROM,read-only\xa0memory,1.0,N/A\n",
    "reversed.csv": "UF,RT,L2,L1\n,ROM,RAM,memory\nread-only memory,,ROM,\n",
    "commas.csv": 'term,NT,UF,RT\nmemory,"RAM, ROM",,\nROM,,read-only memory,RAM\n',
    "用語.tsv": "見出し語\t同義語\t上位語\t関連語\n"
    "ROM\tread-only memory\tmemory\tRAM\nRAM\t\tmemory\t\n",
    "levels.csv": "Level 1,Level 2,Synonyms,Related\n"
    "memory,,,\n,RAM,,ROM\n,ROM,read-only memory,\n",
    "skos.ttl": TURTLE,
    "skos.nt": "".join(
        f"<urn:x:{s}> <{SKOS}{p}> {o} .\n"
        for s, p, o in [
            ("m", "prefLabel", '"memory"'),
            ("a", "prefLabel", '"RAM"'),
            ("b", "prefLabel", '"ROM"'),
            ("b", "hiddenLabel", '"read-only memory"'),
            ("a", "broader", "<urn:x:m>"),
            ("b", "broader", "<urn:x:m>"),
            ("b", "related", "<urn:x:a>"),
        ]
    ),
    "skos.json": json.dumps(
        {
            "@context": {"@vocab": SKOS},
            "@graph": [
                {"@id": "m", "prefLabel": "memory", "narrower": [{"@id": "a"}, {"@id": "b"}]},
                {"@id": "a", "prefLabel": "RAM", "related": {"@id": "b"}},
                {"@id": "b", "prefLabel": "ROM", "altLabel": "read-only memory"},
            ],
        }
    ),
    "skos.xml": f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE rdf:RDF [<!ENTITY s "{SKOS}"> <!ENTITY m "memory">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="&s;" xml:lang="en"
  xmlns:xl="http://www.w3.org/2008/05/skos-xl#">
<Concept rdf:about="#m"><prefLabel>&m;</prefLabel> ; <narrower rdf:resource="#a"/></Concept>
<Concept rdf:about="#a"><prefLabel>RAM</prefLabel><related rdf:resource="#b"/></Concept>
<Concept rdf:about="#b"><prefLabel>ROM</prefLabel><broader rdf:resource="#m"/>
<xl:altLabel><xl:Label><xl:literalForm>read-only memory</xl:literalForm></xl:Label></xl:altLabel>
</Concept></rdf:RDF>""",
}
NDL = (
    "件名標目\t標目よみ\tID\t同義語\t上位語\t下位語\t関連語\t注記\n"
    "風車\tフウシャ\t001\t風力タービン[フウリョクタービン];かざぐるま\t原動機<002>\t\t\t風で回る\n"
    "原動機\tゲンドウキ\t002\t\t\t風車<001>\t\t\n"
)
SUDACHI = (
    "000001,1,0,1,0,0,0,(IT/通信),計算機,,\n000001,1,1,2,0,1,0,(IT),B\\u002FS,,\n"
    "000001,1,2,1/2,0,0,0,(),電脳,,\n\n000002,2,0,1,0,0,0,(),走る,,\n"
)
NOUNS = (
    "  1 WordNet 3.0 Copyright 2006\n"
    "00000010 03 n 01 engine 0 001 ~ 00000020 n 0000 | a machine\n"
    "00000020 03 n 02 jet_engine 0 jet 1 001 @ 00000010 n 0000 | one that blows\n"
)
LEMMAS = "00000020-n\tjpn:lemma\tジェットエンジン\n00000020-n\tjpn:lemma\t噴流機関\n"
MESH = """<DescriptorRecordSet LanguageCode="eng">
<DescriptorRecord><DescriptorUI>D1</DescriptorUI><DescriptorName><String>Eye</String>
</DescriptorName><TreeNumberList><TreeNumber>A01</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord><DescriptorUI>D2</DescriptorUI><DescriptorName><String>Lens</String>
</DescriptorName><TreeNumberList><TreeNumber>A01.5</TreeNumber></TreeNumberList>
<ConceptList><Concept PreferredConceptYN="Y"><ScopeNote>It bends light.</ScopeNote><TermList>
<Term><String>Lens</String></Term><Term><String>Eye Lens</String></Term></TermList></Concept>
</ConceptList></DescriptorRecord></DescriptorRecordSet>"""
SOLR = "# rules\n1\\,3-butadiene, divinyl\ntv => television\nbank, shore\nbank, lender\na => a, b\n"


@pytest.mark.parametrize("name", SAME)
def test_every_layout_gives_the_same_thesaurus(load, facts, name):
    load(SAME[name], "no-suffix")
    assert facts() == MEMORY


@pytest.mark.parametrize(
    "encoding, separator, end",
    [
        ("utf-8-sig", ",", "\r\n"),
        ("cp932", ",", "\r\n"),
        ("utf-16", "\t", "\r\n"),
        ("utf-8", "\t", "\n"),
    ],
)
def test_ndl_headings_as_each_system_saves_them(load, facts, encoding, separator, end):
    load(NDL.replace("\t", separator).replace("\n", end), "ndl.csv", encoding)
    assert facts() == {
        ("風車", "broader", "原動機"),
        ("風車", "UF", "風力タービン"),
        ("風車", "UF", "かざぐるま"),
        ("風車", "scope", "風で回る"),
        ("風車", "reading", "フウシャ"),
        ("風力タービン", "reading", "フウリョクタービン"),
        ("原動機", "reading", "ゲンドウキ"),
    }


def test_a_european_table(load, facts):
    load('term;synonyms\r\nÅngström unit;"Ångström;1,5 café"\r\n', "eu.csv", "cp1252")
    assert facts() == {("Ångström unit", "UF", "Ångström"), ("Ångström unit", "UF", "1,5 café")}


def test_a_workbook(thesaurus, facts, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "terms.xlsx") as book:
        book.add_worksheet().write(0, 0, "Read me first")
        sheet = book.add_worksheet()
        for number, line in enumerate(SAME["ids.csv"].splitlines()):
            sheet.write_row(number, 0, [int(x) if x.isdigit() else x for x in line.split(",")])
    thesaurus.import_(tmp_path / "terms.xlsx")
    assert facts() == MEMORY


def test_a_term_may_start_like_a_tag(load, facts):
    load("BT cotton\n  SN Cotton that makes\n     its own toxin; see below.\n  NT SC cut\nname\n")
    assert facts() == {
        ("BT cotton", "scope", "Cotton that makes its own toxin; see below."),
        ("SC cut", "broader", "BT cotton"),
    }


def test_what_is_skipped_is_counted_with_its_reason(load):
    summary = load("a\n  BT b\n  XYZ c\nx\n  USE y\ny\n  USE x\n")
    assert summary.records == 3
    assert summary.skipped == {"USE leads to no preferred term": 2, "unknown tag XYZ": 1}


def test_a_term_is_found_without_its_marker_or_qualifier(load, thesaurus):
    load("Mars (planet)\n  RT ~ aircraft\n  RT iron (III)\n")
    keys = {term.label: term.key for term in lookup.all_terms(thesaurus.store)}
    assert thesaurus.show("Mars")[0].term == "Mars (planet)"
    assert (keys["~ aircraft"], keys["iron (III)"]) == ("aircraft", "iron(iii)")


def test_sudachi(load, thesaurus):
    load(SUDACHI, "s.txt")
    terms = {
        t.label: (t.concept, t.lang, t.preferred, t.extra)
        for t in lookup.all_terms(thesaurus.store)
    }
    assert terms["計算機"] == ("s:000001", "ja", True, "")
    assert terms["B/S"] == ("s:000001", "en", False, '{"expand":"target"}')
    assert terms["電脳"][3] == '{"expand":"never"}'
    assert lookup.categories(thesaurus.store) == {"s:000001": ["IT", "通信"]}


def test_solr(load, facts, thesaurus):
    assert load(SOLR).concepts.total == 5
    pairs = {"1,3-butadiene divinyl", "television tv", "bank shore", "bank lender", "a b"}
    assert {f"{a} {b}" for a, _, b in facts()} == pairs
    assert [t.label for t in lookup.all_terms(thesaurus.store) if t.extra] == ["b"]


def test_mesh(load, facts):
    load(MESH)
    assert facts() - {(name, "category", "A01") for name in ("Eye", "Lens")} == {
        ("Lens", "broader", "Eye"),
        ("Lens", "UF", "Eye Lens"),
        ("Lens", "scope", "It bends light."),
    }


@pytest.mark.parametrize("order", [1, -1])
def test_wordnet_files_join_in_any_order(load, facts, order):
    for text, name in [(NOUNS, "data.noun"), (LEMMAS, "wn-data-jpn.tab")][::order]:
        load(text, name)
    name = "ジェットエンジン"
    assert facts() >= {(name, "PT", "jet engine"), (name, "UF", "jet"), (name, "broader", "engine")}


def test_a_folder_may_hold_other_files(thesaurus, tmp_path):
    folder = tmp_path / "wordnet"
    folder.mkdir()
    for name, text in {
        "data.noun": NOUNS,
        "ja.tab": LEMMAS,
        "LICENSE": "Use it as you like.",
    }.items():
        (folder / name).write_text(text, "utf-8")
    summary = thesaurus.import_(folder)
    assert [source.source for source in summary.sources] == ["data.noun", "ja"]
    assert summary.ignored == [(folder / "LICENSE").as_posix()]


@pytest.mark.parametrize(
    "text, name, message",
    [
        ("", "a.txt", "is empty"),
        (
            "A pump moves water, and it does so by turning a rotor in a case.",
            "a.txt",
            "known format",
        ),
        ("price,colour\n1,red\n", "a.csv", "known format"),
        ("term,broader\n", "a.csv", "no terms were read"),
        ('term,broader\na,b\n"c,d\n', "a.csv", "line 3: has an unmatched quote"),
        (TURTLE + ":x :y", "a.ttl", "broken Turtle.*line 6"),
        (SAME["skos.xml"][:-20], "a.rdf", "broken RDF/XML"),
        (MESH[:-40], "a.xml", "broken XML"),
        (SUDACHI + "000003,1\n", "a.txt", "line 6"),
        (NOUNS + "00000030 03 n 09 x 0 | cut\n", "data.noun", "line 4"),
        ("a, b\nc => d => e\n", "a.txt", "line 2"),
        ('{"@id": "a", ' + '"b": {' * 2000 + "}" * 2001, "a.json", "broken JSON-LD"),
        ('{"@context": "context.jsonld", "@id": "a"}', "a.json", "broken JSON-LD"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_refused_with_its_cause(load, facts, text, name, message):
    with pytest.raises(InputError, match=message):
        load(text, name)
    assert not facts()


def test_entities_reach_no_file_and_do_not_swell(load, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    swelling = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(7))
    for entity in (
        f'<!ENTITY m SYSTEM "{(tmp_path / "private.txt").as_uri()}">',
        f'<!ENTITY e0 "ha">{swelling}<!ENTITY m "&e7;">',
    ):
        with pytest.raises(InputError, match="broken RDF/XML"):
            load(SAME["skos.xml"].replace('<!ENTITY m "memory">', entity))


def mutated(text, rng):
    pieces = [
        "",
        "\n",
        "\t",
        '"',
        ",",
        ";",
        "<",
        ">",
        "\\",
        "{",
        "[",
        "\0",
        "=>",
        "@",
        ":",
        "%",
        " ",
    ]
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        piece = rng.choice([*pieces, text[other : other + 20]])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 9]) :]
    return text


def test_damaged_files_are_refused_or_read_into_something_that_exports(fresh, tmp_path):
    rng, file = random.Random(0), tmp_path / "damaged"
    samples = [*SAME.values(), NDL, SUDACHI, NOUNS, LEMMAS, MESH, SOLR]
    with fresh() as thesaurus:
        for text in samples * 10:
            file.write_text(mutated(text, rng), "utf-8")
            try:
                thesaurus.import_(file)
            except ThesaurusError as error:
                assert "\n" not in str(error)
        for suffix in ("ttl", "txt", "csv", "solr", "sudachi", "graphml"):
            assert thesaurus.export(tmp_path / f"out.{suffix}").terms
