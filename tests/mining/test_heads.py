import pytest
from samples import document, import_text

RECORDS = """\
pumps
metals
types
cells
cells (biology)
センサ
金属
"""
TEXT = (
    "We need a fuel pump, a diesel fuel pump and a pump. It is made of a non metal or a metal. "
    "It has the wild-type, with a solar cell and a cell of the type."
)


@pytest.fixture
def heads(thesaurus):
    import_text(thesaurus, "".join(f"{term}\n  SC any\n\n" for term in RECORDS.splitlines()))
    thesaurus.add([document("D1", TEXT), document("D2", TEXT), document("D3", "A lone pump.")])
    japanese = "温度センサとセンサがある。非金属と金属がある。"
    thesaurus.add([document("J1", japanese), document("J2", japanese)])
    thesaurus.mine("pairs", min_confidence=1)
    return {pair.a: pair for pair in thesaurus.pairs(origin="heads")}


def test_a_recurring_compound_goes_under_its_longest_placed_head(heads):
    assert {term: pair.b for term, pair in heads.items()} == {
        "fuel pump": "pump",
        "diesel fuel pump": "fuel pump",
        "solar cell": "cell",
        "温度センサ": "センサ",
    }


def test_the_unqualified_sense_is_shown_and_accepted(thesaurus, heads):
    assert heads["solar cell"].placement.name == "cells"
    thesaurus.accept("solar cell", "cell")
    assert thesaurus.path("solar cell", heads["solar cell"].placement.concept)


def test_removing_the_last_document_takes_the_proposals_too(thesaurus, heads):
    thesaurus.remove("D1", "D2", "D3", "J1", "J2")
    assert heads and not thesaurus.pairs(origin="all")
