"""Input in which one thing can be taken for another."""

import pytest
import xlsxwriter

from thesaurus.errors import InputError
from thesaurus.mining.pairs.tables import read_pairs
from thesaurus.store.snapshot import snapshot

RULES = "car, automobile\ntv, television\nname, alias\nsofa, couch\n"


def test_a_rule_that_looks_like_a_header(load):
    summary = load(RULES, "synonyms.txt")
    assert (summary.format, summary.records) == ("solr", 4)
    with pytest.raises(InputError, match=r"line 3.*--format"):
        load(RULES, "words.txt")
    assert load(RULES, "words.txt", format="table").skipped == {"a row above the header": 2}


def test_a_sheet_with_an_unknown_header_is_counted(thesaurus, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "terms.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["term", "pump"])
        book.add_worksheet("More").write_column(0, 0, ["Begriff", "Ventil"])
    (summary,) = thesaurus.import_(tmp_path / "terms.xlsx").sources
    assert summary.skipped == {"a row of sheet More, which has no known header": 2}


def test_stray_quotes_in_a_tsv_join_no_rows(load, facts):
    load('term\tUF\nvalve\t"smart tap\nseat\tchair\npipe\ttube 3"\nfan\t"a\nb"\n', "t.tsv")
    expected = {'valve "smart tap', "seat chair", 'pipe tube 3"', "fan a", "fan b"}
    assert {f"{a} {b}" for a, _, b in facts()} == expected


def test_a_markdown_fence_and_padding_are_no_terms(load, thesaurus):
    load("```csv\nterm,UF\npump\0,impeller\n```\n", "t.csv")
    assert list(snapshot(thesaurus.store).concepts) == ["t:pump"]


@pytest.mark.parametrize("start", ["", "pump\nRT valve\n\n"])
def test_an_unindented_term_may_start_like_a_tag(load, facts, start):
    load(f"{start}CT scanner\nBT device\nCT camera\n")
    assert facts() - {("pump", "related", "valve")} == {
        ("CT scanner", "broader", "device"),
        ("CT scanner", "coordinate", "camera"),
    }


def test_a_line_that_may_be_a_term_or_a_tag(load, facts):
    with pytest.raises(InputError, match=r"line 4.*term or a tag"):
        load("pump\nUF impeller\n\nBT device\n")
    load("pump\n\nBT device\n")
    assert facts() == {("pump", "broader", "device")}


@pytest.mark.parametrize(
    "rows, concepts",
    [
        ("機械,その他,ねじ\n化学,その他,触媒", 6),
        ("機械,その他,ねじ\n化学,その他", 5),
        ("a,parts,other,screw\nb,parts,other,acid", 8),
        ("a,valve,gate\nb,valve,gate\nc,valve", 5),
        ("a,valve\nb,valve", 3),
    ],
)
def test_a_label_under_several_parents(load, rows, concepts):
    assert load(f"L1,L2,L3,L4\n{rows}\n", "t.csv").concepts.total == concepts


def test_sudachi_numbers_with_decimals(load, thesaurus):
    load("7.0,2.00E+00,1.0,1,0,0,0,(),走る,,\n")
    (label,) = snapshot(thesaurus.store).concepts["terms:000007"].labels
    assert label.extra == '{"expand":"target","predicate":true}'


@pytest.mark.parametrize("separator", ";\t")
def test_a_comma_in_a_pair_is_no_separator(tmp_path, separator):
    (path := tmp_path / "pairs.csv").write_text(f"1,3-butadiene{separator}divinyl\n")
    assert read_pairs(path) == [("1,3-butadiene", "divinyl")]
    path.write_text("a,b\n")
    with pytest.raises(InputError, match="no pairs"):
        read_pairs(path)
