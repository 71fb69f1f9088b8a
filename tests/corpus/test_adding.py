import json
from functools import reduce
from itertools import permutations

import pytest
from samples import document

from thesaurus import ThesaurusError
from thesaurus.corpus import batches
from thesaurus.corpus.adding import merged
from thesaurus.records import FIELDS, Document, Paragraph
from thesaurus.store import documents


def nouns(thesaurus):
    return {missing.term: missing.occurrences for missing in thesaurus.coverage(top=None).missing}


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_DOCUMENTS", 2)


def test_a_document_comes_back_whole(thesaurus):
    given = document(
        "a",
        "ポンプが水を送る。",
        title="ポンプ",
        filing_date="2020-01-02",
        applicants=("架空工業",),
        classes=("F04B1/00",),
        family="7",
    )
    thesaurus.add([given])
    assert thesaurus.document("a") == given
    assert thesaurus.stats().languages == {"ja": 1}


def test_adding_again_replaces_or_skips(thesaurus):
    thesaurus.add([document("a", "The pump is broken."), document("b", "The valve is broken.")])
    done = thesaurus.add(
        [document("a", "The hose is broken."), document("b", "The valve is broken.")]
    )
    assert (done.added, done.replaced, done.unchanged) == (0, 1, 1)
    assert nouns(thesaurus) == {"hose": 1, "valve": 1}
    assert all(row.complete for row in documents.batches(thesaurus.store))


def test_the_last_version_wins_across_batches_and_languages(thesaurus, tiny_batches):
    versions = [
        document("a", "The pump is broken."),
        document("a", "ホースが漏れる。"),
        document("b", "弁が漏れる。"),
        *(document("c", f"The {noun} is broken.") for noun in ("tank", "pipe", "seal", "boiler")),
    ]
    thesaurus.add(versions)
    assert nouns(thesaurus) == {"ホース": 1, "弁": 1, "boiler": 1}


@pytest.mark.parametrize("order", [1, -1])
def test_a_summary_never_overwrites_the_full_text(thesaurus, order):
    full = document("US6837190B2", "The pump is broken.", title="Pump")
    summary = document("US 6,837,190 B2", title="PUMP", applicants=("Invented Ltd",))
    for given in [full, summary][::order]:
        thesaurus.add([given])
    stored = thesaurus.document("US06837190B2")
    assert (stored.text, stored.applicants) == (full.text, summary.applicants)
    assert thesaurus.stats().documents == 1


@pytest.mark.parametrize("order", [1, -1])
def test_claims_and_a_description_given_apart_are_one_document(thesaurus, order):
    parts = [Paragraph("claims", "1", "A pump.\n"), Paragraph("description", "", "It hums.\n")]
    for _ in range(2):
        thesaurus.add([Document("EP1A1", (part,)) for part in parts[::order]])
    assert list(thesaurus.document("EP1A1").paragraphs) == parts


def part(*fields, text="Text.\n"):
    return Document("EP1A1", tuple(Paragraph(field, "", text) for field in fields))


@pytest.mark.parametrize(
    "parts",
    [
        [part("title", "abstract"), part("claims"), part("description")],
        [part("title", "abstract"), part("title", "claims", "description")],
    ],
)
def test_parts_make_one_whole_in_any_order_and_however_often(parts):
    for order in permutations(parts):
        assert reduce(merged, order) == reduce(merged, order * 2) == part(*FIELDS)


def test_a_document_of_the_same_depth_replaces_the_old_whole():
    new = part("title", "description", text="New.\n")
    assert merged(part(*FIELDS), new) == new


def test_a_file_replaces_itself_but_not_its_namesake(thesaurus, tmp_path):
    first, second = tmp_path / "2023/notes.txt", tmp_path / "2024/notes.txt"
    for file in first, second:
        file.parent.mkdir()
        file.write_text("The pump is broken.")
    thesaurus.add(first.parent, [document("other", "The tank is broken.")])
    thesaurus.remove("other")  # the batch is made anew
    assert thesaurus.add(second).unchanged == 1
    second.write_text("The valve is broken.")
    (error,) = thesaurus.add(second.parent).skipped
    assert str(first) in str(error) and nouns(thesaurus) == {"pump": 1}
    first.write_text("The hose is broken.")
    done = thesaurus.add(second, first)
    assert (done.added, done.replaced, nouns(thesaurus)) == (1, 1, {"hose": 1, "valve": 1})


def test_remove_leaves_nothing_of_the_document(thesaurus, db):
    secret = document("a", "The zorblax is broken.", title="Zorblax")
    thesaurus.add([secret, document("b", "The valve is broken.")])
    assert thesaurus.remove("a") == 1
    assert nouns(thesaurus) == {"valve": 1}
    thesaurus.close()
    assert b"orblax" not in db.read_bytes()


def test_removing_an_unknown_id_removes_nothing(thesaurus):
    thesaurus.add([document("pump-1", "The pump is broken.")])
    with pytest.raises(ThesaurusError, match="Did you mean: pump-1"):
        thesaurus.remove("pump-1", "pump-2")
    assert thesaurus.stats().documents == 1


def test_arrays_of_an_older_analyser_are_never_used(thesaurus):
    thesaurus.add([document("a", "The pump is broken.")])
    thesaurus.store.rows("UPDATE batches SET analyser = 'english 0'")
    thesaurus.store.rows("UPDATE batch_arrays SET data = x'00'")
    assert nouns(thesaurus) == {"pump": 1}
    assert (thesaurus.reindex(), thesaurus.reindex()) == (1, 0)
    assert nouns(thesaurus) == {"pump": 1}


def test_documents_added_one_by_one_are_joined_into_batches(thesaurus):
    for number in range(20):
        thesaurus.add([document(f"d{number}", "The pump is broken.")])
    assert len(documents.batches(thesaurus.store)) < 10
    assert nouns(thesaurus) == {"pump": 20}


def test_a_broken_record_is_named_and_the_rest_are_added(cli, db, tmp_path):
    file = tmp_path / "docs.jsonl"
    file.write_text('{"id": "a", "text": "The pump is broken."}\n{"id": "b", "text\n')
    outcome = cli("add", db, file)
    assert outcome.status == 1
    assert "line 2" in outcome.err
    assert cli("stats", db, "--format", "json").json["documents"] == 1


def test_a_failed_first_add_leaves_no_database(cli, db, tmp_path):
    outcome = cli("add", db, tmp_path / "absent.jsonl")
    assert outcome.status == 1
    assert len(outcome.err.splitlines()) == 1
    assert not db.exists()


@pytest.mark.parametrize(
    ("text", "noun", "relation", "written"),
    [
        ("㍿の装置。\n前記ｾﾝｻ１２が温<BR>度を検出する。", "温度", "を", ("温<BR>度", "検出")),
        ("A ﬁne day.\n\nThe pump moves the water.", "water", "object", ("water", "moves")),
    ],
)
def test_triples_point_into_the_original_text(cli, tmp_path, text, noun, relation, written):
    file = tmp_path / "docs.jsonl"
    file.write_text(json.dumps({"id": "a", "text": text}))
    (triple,) = (t for t in cli("triples", file, "--format", "json").json if t["noun"] == noun)
    assert triple["relation"] == relation
    assert text[triple["noun_start"] :].startswith(written[0])
    assert text[triple["predicate_start"] :].startswith(written[1])


@pytest.mark.parametrize(
    ("text", "term", "other"),
    [
        ("故障した場合に弁を閉じる。", ("弁", "を", "閉じる"), ("場合", "に", "閉じる")),
        ("2020年に弁を交換した。", ("弁", "を", "交換する"), ("年", "に", "交換する")),
        (
            "This embodiment uses a valve.",
            ("valve", "object", "use"),
            ("embodiment", "subject", "use"),
        ),
    ],
)
def test_nouns_that_are_no_terms_are_listed_but_not_stored(thesaurus, text, term, other):
    given = [document("a", text)]
    listed = {(t.noun, t.relation, t.predicate): t.term for t in thesaurus.triples(given)}
    assert listed == {term: True, other: False}
    thesaurus.add(given)
    (stored,) = batches.read_batches(thesaurus.store)
    assert stored.analysis.terms == [term[0]]
    assert stored.analysis.relations == [term[1]]
