import pytest

from thesaurus.mining.pairs import spelling
from thesaurus.mining.pairs.cues import Cue, find_links, symbols_of
from thesaurus.text import analyse


def links(text, lang, *cues):
    analysis = analyse(text if isinstance(text, list) else [text], lang)
    terms = [analysis.terms[term] for term in analysis.phrase_terms]
    found = zip(*find_links(analysis, symbols_of(analysis)), strict=True)
    return {(terms[a], terms[b]) for a, b, cue in found if not cues or cue in cues}


@pytest.mark.parametrize(
    ("text", "cue", "expected"),
    [
        ("It holds a bolt 12 or a screw 14.", Cue.OR, "bolt screw"),
        ("It holds copper and/or zinc.", Cue.OR, "copper zinc"),
        ("It holds copper, zinc, and nickel.", Cue.LIST, "copper zinc, zinc nickel"),
        ("It holds copper, zinc, and nickel.", Cue.APART, "copper nickel"),
        ("It holds a metal such as copper or zinc.", Cue.EXAMPLE, "copper metal, zinc metal"),
        ("It holds a metal (e.g., copper).", Cue.EXAMPLE, "copper metal"),
        ("It holds copper or other metals.", Cue.EXAMPLE, "copper metals"),
        ("It holds polyethylene (“PE”) or glass.", Cue.BRACKET, "polyethylene PE"),
        ("It holds polyethylene (PE) or glass.", Cue.OR, "polyethylene glass"),
        ("It holds a lid, also known as a cap.", Cue.ALIAS, "lid cap"),
        ("ボルト１２又はねじ１４を用いる。", Cue.OR, "ボルト ねじ"),
        ("銅、鉄等の金属を用いる。", Cue.EXAMPLE, "銅 金属, 鉄 金属"),
        ("溶剤としては、例えば、アセトンを用いる。", Cue.EXAMPLE, "アセトン 溶剤"),
        ("制御装置（以下、「ＥＣＵ」という）を用いる。", Cue.ALIAS, "制御装置 ECU"),
        ("発光ダイオード（ＬＥＤ）を用いる。", Cue.BRACKET, "発光ダイオード LED"),
    ],
)
def test_a_cue_links_its_terms(text, cue, expected):
    lang = "en" if text.startswith("It") else "ja"
    assert links(text, lang, cue) == {tuple(pair.split()) for pair in expected.split(", ")}


@pytest.mark.parametrize(
    "text", [["It holds copper", "or zinc."], "Inside the housing, a valve opens.", "", "Go."]
)
def test_no_cue_crosses_a_paragraph_or_reads_a_clause_as_a_list(text):
    assert links(text, "en") == set()


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ("upper flange", "lower flange", "antonym"),
        ("volatile solvent", "non-volatile solvent", "antonym"),
        ("LED", "light-emitting diode", "synonym"),
        ("rotation axis", "rotational axis", "synonym"),
        ("fuel pump", "pump", "broader"),
        ("pump", "fuel pump", "narrower"),
        ("pump", "pump housing", None),
        ("入力端子", "出力端子", "antonym"),
        ("検出手段", "検出部", "synonym"),
    ],
)
def test_spelling_alone(a, b, relation):
    words = spelling.words_of([a, b], "en" if a.isascii() else "ja")
    assert spelling.relation_by_spelling((a, b), *words) == relation
