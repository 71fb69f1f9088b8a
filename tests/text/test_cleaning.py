import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.text.cleaning import clean, offsets


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ＣＯ２　ｶﾞｽ", "CO2 ガス"),
        ("a<BR>b<br/>c", "a\nb\nc"),
        ("a\0b", "a b"),
        ("水\0\ud800", "水 \ufffd"),
        ("10² m² 10⁻³", "10 2 m2 10 −3"),
    ],
)
def test_clean(text, expected):
    assert clean(text) == expected


@given(st.text(st.characters(exclude_categories=["C", "Z"], exclude_characters="<0123456789")))
def test_the_fast_path_is_nfkc(text):
    assert clean(text).replace(" ", "") == unicodedata.normalize("NFKC", text).replace(" ", "")


def test_a_long_text_is_not_cut_inside_a_character():
    assert clean("ｶﾞｽ" * 3000) == "ガス" * 3000


def test_offsets_point_into_the_original():
    text = " ㍿のｶﾞｽ炭<BR>素 ﬁn"
    starts, ends = offsets(text, ["株式", "会社", "の", "ガス", "炭素", "fin"])
    found = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    assert found == ["㍿", "㍿", "の", "ｶﾞｽ", "炭<BR>素", "ﬁn"]


@given(st.text() | st.text("a \n´ｶﾞ\u0301\u3099\u1100\u1161\u11a8ㄱㅏ\u09c7\u09be²1\0"))
def test_offsets_cover_any_text_in_order(text):
    starts, ends = offsets(text, clean(text).split())
    assert (starts < ends).all()
    assert (ends <= len(text)).all()
    assert starts.tolist() == sorted(starts)
