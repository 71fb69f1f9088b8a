"""Files that are easily taken for something else, or read only in part."""

import json

import pytest

GAZETTE = """{}(11)【公開番号】特開平６－{}
(54)【発明の名称】合金
【発明の詳細な説明】
【０００１】表に示す。
　────────────
【０００２】硬い。
────────────
{}
"""


@pytest.mark.parametrize(
    "back", ["フロントページの続き\n(72)発明者", "【公報種別】特許法第１７条の２による補正の掲載"]
)
@pytest.mark.parametrize(
    "opening",
    [
        "【公報種別】公開\n",
        "【発行国】日本\n【公報種別】公開\n",
        "【公報種別】公開\n【発行国】日本\n",
    ],
)
def test_gazettes_with_table_rules(read, opening, back):
    documents, errors = read("a.txt", "".join(GAZETTE.format(opening, n, back) for n in "１２"))
    assert ([d.id for d in documents], errors) == (["特開平6-1", "特開平6-2"], [])
    assert all(d.text.endswith("【０００２】硬い。\n") for d in documents)


@pytest.mark.parametrize(
    "text",
    [
        "All features in the description, claims, abstract, and drawings may be combined.\n",
        "A pump.\nThe description, claims, abstract, drawings\nmay be combined.\n",
    ],
)
def test_prose_that_lists_fields_is_no_table(read, text):
    for lines in False, True:
        assert "".join(d.text for d in read("a.txt", text, lines=lines)[0]) == text


def test_a_table_typed_with_spaces(read):
    assert read("a.txt", "id, title, inventor\n7, Pump, Ito\n")[0][0].id == "7"


HITS = [{"id": "a", "title": "Pump"}, {"id": "b", "title": "Fan"}]


@pytest.mark.parametrize(
    ("value", "ids"),
    [
        ({"query": "fuel cell", "facets": [{"count": 2}], "found": HITS}, ["a", "b"]),
        ({"query": {"text": "fuel cell"}, "response": {"docs": HITS}}, ["a", "b"]),
        ({"title": "My export", "results": HITS}, ["a", "b"]),
        ({"query": "fuel cell", "results": []}, []),
        ({"id": "c", "title": "Valve", "documents": HITS}, ["c"]),
        ({"id": "c", "query": "fuel cell"}, ["c"]),
    ],
)
def test_an_answer_is_told_from_a_document(read, value, ids):
    assert [d.id for d in read("a.json", json.dumps(value))[0]] == ids


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "patent_id,claim_text\nUS1,1. A valve.\nUS1,2. A seat.\n"),
        ("a.csv", "ID,Publication Number,claim\n8,US1,1. A valve.\n9,US1,2. A seat.\n"),
        ("a.csv", "id,Claim 2,claim 1,claim 3\nUS1,2. A seat.,1. A valve.,\n"),
        ("a.jsonl", '{"id":"US1","claim_1":"1. A valve.","claim_2":"2. A seat."}'),
        ("a.jsonl", '{"id":"US1","claim":"1. A valve."}\n{"id":"US1","claim":"2. A seat."}'),
    ],
)
def test_a_row_or_a_column_a_claim(read, name, content):
    (document,), errors = read(name, content)
    assert (document.id, errors) == ("US1", [])
    assert document.paragraphs == (
        ("claims", "1", "1. A valve.\n"),
        ("claims", "2", "2. A seat.\n"),
    )


def test_rows_that_differ_in_more_are_versions(read):
    assert len(read("a.csv", "id,title,claim\n1,Pump,A pump.\n1,Fan,A fan.\n")[0]) == 2


@pytest.mark.parametrize(
    ("given", "dates"),
    [
        *((d, ["2024-03"]) for d in ("2024/03", "2024.03", "2024年3月", "03/2024", "March 2024")),
        *((d, [""]) for d in ("pending", "n/a", "未定")),
        *((d, []) for d in ("2024/13", "2024.1", "03/04", "01/02/2024")),
    ],
)
def test_months_and_placeholders(read, given, dates):
    documents, errors = read("a.csv", f"id,title,filing date\n1,Pump,{given}\n")
    assert [d.filing_date for d in documents] == dates and len(errors) == 1 - len(dates)
