"""Numbers, dates, classes and paragraphs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.importers.documents import split_paragraphs
from thesaurus.importers.documents.dates import plain_date
from thesaurus.importers.documents.numbers import normal_number
from thesaurus.importers.documents.symbols import class_symbols

ONE_DOCUMENT_A_LINE = """\
特開2010-68|特開２０１０－００００６８号公報|JP2010000068A|JP 2010-000068 A|JP2010-68
特開平6-81054|特開平６～８１０５４|JPH0681054A|JP-A-H06-081054|JP1994081054A
特公平6-81054|JPH0681054B2
実開平6-81054|JPH0681054U
特開平1-5|特開平元-5|JPH015A
特許7448894|特許第７４４８８９４号|JP7448894B2|JP-7448894-B1|JP7448894
特許3211191
実登3211191|JP3211191U
再表2018/134950|JPWO2018134950A1
WO2018134950A1|WO 2018/134950|WO2018134950 (A1)
WO99/12345|WO1999012345A1|WO9912345A1
US06837190|US 6,837,190|US-6837190-B2|us6837190b1
US20150056336|US 2015/0056336 A1|US2015056336 (A1)
US10123456B2|US 10,123,456
US 10/123,456
USD0558629S1|US D558,629
USRE039123|USRE39123E
US558629
EP2031600A1|EP 2 031 600 A1
EP2031600B1
EP0012345B1|EP12345B1
特願2010-68"""


def test_spellings_of_one_number_meet_and_different_numbers_do_not():
    groups = [set(map(normal_number, line.split("|"))) for line in ONE_DOCUMENT_A_LINE.splitlines()]
    assert [group for group in groups if len(group) > 1] == []
    assert len(set.union(*groups)) == len(groups)


@pytest.mark.parametrize(
    "name", ["1", "01", "①", "Doc-1", "doc 1", "US1", "JP01", "ID0001234", "a:1"]
)
def test_other_ids_are_left_alone(name):
    assert normal_number(name) == name


@pytest.mark.parametrize(
    "text",
    [
        "1994-03-22",
        "1994/3/22",
        "19940322",
        "22.03.1994",
        "22/03/94",
        "3/22/1994",
        "Mar. 22, 1994",
        "22-Mar-94",
        "34415",
        "平成６年（１９９４）３月２２日",
        "H6.3.22",
        "1994年3月22日",
        "1994-03-22T10:00:00Z",
        "764294400000",
    ],
)
def test_dates(text):
    assert plain_date(text) == "1994-03-22"


@pytest.mark.parametrize("text", ["01/02/2024", "2024-02-30", "soon"])
def test_a_date_is_never_guessed(text):
    assert plain_date(text) == ""


def test_classes():
    spellings = ["G05D   1/02   20060101AFI", "G05D001/02", "G05D  102", "7G 05D   1/02  A"]
    assert class_symbols([*spellings, "G05D1/02@W,G05D1/02,200"]) == ("G05D1/02",)
    assert class_symbols(["B22D 21/04  8926-4E\n   27/04  G"]) == ("B22D21/04", "B22D27/04")
    assert class_symbols(["optics; G02B"]) == ("optics", "G02B")


PIECES = ["\n", "\r\n", " ", "。", ".", "1. ", "2. ", "【０００１】", "装置", "a", "The", "\u2028"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["claims", "description"]))
def test_paragraphs_lose_nothing(text, field):
    text = f"{text}x\n"
    assert "".join(p.text for p in split_paragraphs(text, field)) == text


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["技術分野\n", "遊技機は、主制\n御装置を備える。\n", "１　基板\n", "２　電極\n"],
        ["発明が解決しようとする課題\n", "前記主制\r\n御装置は熱い。\r\n\r\n", "次。\n"],
        ["BACKGROUND\n", "A pump, shown in FIG.\n2, moves the\nFreon.\n", "It is small.\n"],
        ["The valve is opened by a spring that presses lever\n12 against the seat.\n"],
    ],
)
def test_headings_and_sentences_end_paragraphs_and_wrapped_lines_do_not(paragraphs):
    assert [p.text for p in split_paragraphs("".join(paragraphs), "description")] == paragraphs


def test_paragraph_numbers():
    found = split_paragraphs("【０００１】\n装置。\n続き。\n[0002] A pump.", "description")
    assert [p.number for p in found] == ["0001", "0001", "0002"]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (
            "We claim:\n1. A kit of:\n1. a lid;\n2. a pot.\n2-4. (canceled)\n5. A pot.",
            ["", "1", "2", "5"],
        ),
        ("1. A salt of formula:\n2. The salt of claim 1.", ["1", "2"]),
        ("【請求項１】板と、\n軸とを備える装置\n【請求項２】請求項１の装置。", ["1", "2"]),
        ("板と、\n軸とを備える装置。\n（式中、Ｒは水素。）\n請求項１の装置。", ["1", "2"]),
    ],
)
def test_a_claim_is_one_paragraph(text, numbers):
    assert [p.number for p in split_paragraphs(text, "claims")] == numbers


def test_a_title_loses_its_line_break_tags():
    assert split_paragraphs("制<BR>御 of<br>pumps", "title")[0].text == "制御 of pumps\n"
