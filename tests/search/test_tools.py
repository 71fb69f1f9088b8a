"""The searcher's tools: groups, filters, folding, passages, reasons and the claim chart."""

import pytest
from samples import document

from thesaurus import Thesaurus, ThesaurusError
from thesaurus.records import Document, Paragraph
from thesaurus.search.claims import elements_of
from thesaurus.search.results import MODELS, Filters

CLAIM = """1. A pump comprising: an impeller with curved vanes;
a ceramic bearing that supports the impeller; and a magnetic coupling, wherein a sensor stops it."""


def patent(name, *paragraphs):
    numbered = (Paragraph("description", f"{i:04}", p + "\n") for i, p in enumerate(paragraphs, 1))
    return Document(name, tuple(numbered))


def marked(passage):
    return [(passage.text[start:end], expanded) for start, end, expanded in passage.highlights]


@pytest.mark.parametrize("model", MODELS)
def test_a_group_finds_what_its_members_share_and_leaves_them_out(add, found, model):
    add(a="Pump, valve.", b="Pump, gear.", both="Valve, gear.", one="Valve, hose.", ja="歯車。")
    assert found(like=["a", "b", "ja"], model=model) == ["both", "one"]


@pytest.mark.parametrize(
    ("filters", "ids", "lacking"),
    [
        (Filters(before="2015-06-30"), ["old"], {"publication_date": 2}),
        (Filters(before="2015/07/01"), ["new", "old"], {"publication_date": 2}),
        (Filters(before="2016"), ["new", "old", "vague"], {"publication_date": 2}),
        (Filters(classes=["f04d"]), ["new", "old"], {"classes": 3}),
        (Filters(classes=["F04D 1"]), ["old"], {"classes": 3}),
        (Filters(classes=["H01M", "F04D 13/02"]), ["new"], {"classes": 3}),
        (Filters(applicants=["ACME pump"]), ["old"], {"applicants": 4}),
        (Filters(lang="ja"), ["ja"], {}),
        (Filters(lang="ja", applicants=["acme"]), [], {"applicants": 4}),
    ],
)
def test_filters_exclude_and_count_what_lacks_the_field(thesaurus, add, filters, ids, lacking):
    old = {"publication_date": "2001-02-03", "classes": ("F04D1/00",)}
    add(
        old=("A LED pump.", old | {"applicants": ("Ａｃｍｅ Pumps, Inc.",)}),
        new=("A LED valve.", {"publication_date": "2015-06-30", "classes": ("F04D13/02",)}),
        vague=("A LED hose.", {"publication_date": "2015"}),
        bare="A LED gear.",
        ja="ＬＥＤを備える照明装置。",
    )
    results = thesaurus.search("LED", filters=filters)
    assert (sorted(hit.id for hit in results), results.lacking) == (ids, lacking)
    assert sorted(thesaurus.search_many({"q": "LED"}, filters=filters)["q"].ids) == ids


def test_duplicates_and_families_fold_except_in_a_run(thesaurus, add, found):
    copies = {f"copy{i:02}": "A pump." for i in range(40)}
    add(
        **copies, us=("A pump and gear.", {"family": "7"}), ep=("A pump and hose.", {"family": "7"})
    )
    results = thesaurus.search("pump", model="tfidf", top=2)
    assert [(hit.id, hit.folded) for hit in results] == [("copy00", [*copies][1:]), ("ep", ["us"])]
    assert len(found("pump", fold=False, top=99)) == 42
    assert len(thesaurus.search_many({"us": "pump"})["us"].ids) == 41


def test_the_best_passage_is_numbered_cut_and_highlighted(thesaurus, teach):
    padding = "Nothing of note happens here. " * 30
    thesaurus.add([patent("a", "A memory.", f"{padding}The ﬁrst ROM has\ntwo decoders. {padding}")])
    teach("semiconductor memory\n  NT ROM\n")
    passage = thesaurus.search("decoder for semiconductor memory")[0].passage
    assert (passage.number, passage.paragraph) == ("0002", 1)
    assert marked(passage) == [("ROM", True), ("decoders", False)]
    assert len(passage.text) < 450


def test_a_japanese_passage_is_mended_where_a_word_was_broken(thesaurus):
    thesaurus.add([patent("a", "装置１２は、ｶﾞｽ中の二酸化炭<BR>素を回収する。")])
    passage = thesaurus.search("ガスと二酸化炭素")[0].passage
    assert marked(passage) == [("ｶﾞｽ", False), ("二酸化炭素", False)]


@pytest.mark.parametrize("model", ["thesaurus", "default"])
def test_reasons_name_the_edge_and_sum_to_one(thesaurus, add, teach, model):
    add(a="A ROM with a decoder.", b="A decoder for video.")
    teach("semiconductor memory\n  NT ROM\n")
    reasons = thesaurus.search("Semiconductor memories and decoders", model=model)[0].reasons
    paths = {(reason.source, reason.term, reason.relation) for reason in reasons}
    assert {
        ("Semiconductor memories", "ROM", "narrower"),
        ("decoders", "decoders", "exact"),
    } <= paths
    assert sum(reason.share for reason in reasons) == pytest.approx(1)


def test_a_reasons_share_is_what_the_hit_loses_when_it_is_switched_off(thesaurus, add, teach):
    add(a="A ROM with a decoder.")
    teach("semiconductor memory\n  NT ROM\n")
    query = "semiconductor memory decoder"
    whole = thesaurus.search(query, model="thesaurus")
    (share,) = [reason.share for reason in whole[0].reasons if reason.term == "ROM"]
    for name in (whole.expansions[0].id, "rom"):
        less = thesaurus.search(query, model="thesaurus", without=[name])
        assert [(e.term, e.used) for e in less.expansions] == [("ROM", False)]
        assert less[0].score == pytest.approx(whole[0].score * (1 - share))


def test_an_editors_decision_changes_the_next_search(db, add, propose, found):
    add(duct="A duct.", hose="A hose.", pipe="A pipe.")
    propose(("pipe", "similar", "duct", 0.6), ("pipe", "similar", "hose", 0.3))
    assert found("pipe") == ["pipe", "duct", "hose"]
    with Thesaurus.open(db) as editor:
        editor.reject("pipe", "duct")
        assert found("pipe") == ["pipe", "hose"]
        editor.undo()
        editor.accept("pipe", "hose")
        assert found("pipe") == ["pipe", "hose", "duct"]


def test_claims_split_into_elements():
    assert elements_of(CLAIM) == [
        "A pump comprising:",
        "an impeller with curved vanes;",
        "a ceramic bearing that supports the impeller;",
        "a magnetic coupling,",
        "wherein a sensor stops it.",
    ]
    claim = "【請求項１】画像を撮る撮像部と、画像を処理する制御部と、を備え、"
    claim += "前記制御部は警告を出す、装置。"
    assert elements_of(claim) == [
        "画像を撮る撮像部と、",
        "画像を処理する制御部と、を備え、",
        "前記制御部は警告を出す、装置。",
    ]


def test_the_chart_has_each_elements_best_passage(thesaurus):
    texts = "This pump is small.", "Its ceramic bearings last.", "Curved vanes form the impeller."
    thesaurus.add([patent("a", *texts)])
    mine = Document("mine", (Paragraph("title", "", "Pump\n"), Paragraph("claims", "1", CLAIM)))
    for results in thesaurus.search(CLAIM, chart=True), thesaurus.search(like=[mine], chart=True):
        assert results.elements == elements_of(CLAIM)
        assert [p and p.number for p in results[0].chart] == ["0001", "0003", "0002", None, None]
        assert results[0].chart[1].cover == 1 > results[0].chart[2].cover


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"text": " "}, "query is empty"),
        ({"text": "of the 12 ..."}, "only stop words"),
        ({"text": "zeppelin"}, r"any word of the query \(zeppelin\)"),
        ({"like": ["pumb"]}, 'id "pumb". Did you mean: pump'),
        ({"text": "pump", "filters": Filters(before="3/4/2015")}, "not one date"),
    ],
)
def test_a_query_that_cannot_work_says_why(thesaurus, add, model, asked, message):
    add(pump="A pump.")
    with pytest.raises(ThesaurusError, match=message):
        thesaurus.search(**asked, model=model)


def test_a_shared_title_alone_folds_nothing(thesaurus):
    thesaurus.add([document(name, title="無人搬送車") for name in ("JP1A", "JP2A")])
    assert [hit.folded for hit in thesaurus.search("無人搬送車")] == [[], []]


@pytest.mark.parametrize("query", ["CO2", "ＣＯ２を"])
def test_a_formula_in_japanese_is_one_word(thesaurus, query):
    thesaurus.add([document("two", "ＣＯ２を回収する。"), document("one", "ＣＯを除去する。")])
    [hit] = thesaurus.search(query, model="tfidf")
    assert [hit.passage.text[start:end] for start, end, _ in hit.passage.highlights] == ["ＣＯ２"]
