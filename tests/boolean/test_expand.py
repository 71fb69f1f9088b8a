from pathlib import Path

import pytest
from samples import import_text, propose

from thesaurus import ThesaurusError

RECORDS = """\
fuel cell
  UF electrochemical generator
  UF 燃料電池
  RT battery
angle of attack
  UF near-stall "AoA"
butadiene
  UF 1,3-butadiene
"""


@pytest.fixture
def small(thesaurus):
    import_text(thesaurus, RECORDS)
    propose(thesaurus, ("pump", "synonym", "blower", 0.8), ("pump", "antonym", "drain"))
    return thesaurus


@pytest.mark.parametrize(
    ("system", "query"),
    [
        ("uspto", "(pump OR blower) AND ((fuel ADJ cell) OR (electrochemical ADJ generator))"),
        ("espacenet", '(pump OR blower) AND ("fuel cell" OR "electrochemical generator")'),
        ("google", '(pump OR blower) AND ("fuel cell" OR 燃料電池 OR "electrochemical generator")'),
        (
            "jplatpat",
            "[pump/TX+blower/TX]*['fuel cell'/TX+燃料電池/TX+'electrochemical generator'/TX]",
        ),
    ],
)
def test_each_system_gets_its_own_syntax(small, cli, db, system, query):
    assert cli("expand", db, "a pump for the fuel cell", "--for", system).out == query + "\n"


def test_marks_and_operator_words_stay_text(small):
    assert small.expand("angle of attack", "uspto").query == (
        '((angle ADJ attack) OR ("near" ADJ stall ADJ AoA))'
    )
    assert r'"near-stall \"AoA\""^0.' in small.expand("angle of attack", "lucene").query
    assert small.expand("butadiene", "jplatpat").query == "[butadiene/TX+1，3－butadiene/TX]"


def test_a_japanese_text_is_translated_or_refused(small):
    assert small.expand("燃料電池", "espacenet").groups == [
        ["electrochemical generator", "fuel cell"]
    ]
    assert small.expand("前記燃料電池の制御部１２", "jplatpat").groups[1] == ["制御部"]
    with pytest.raises(ThesaurusError, match="none for"):
        small.expand("風車", "uspto")


def test_limits_cost_synonyms_before_terms(thesaurus):
    many = "".join(f"  UF impeller of the type x{number}\n" for number in range(60))
    import_text(thesaurus, f"pump\n{many}")
    found = thesaurus.expand("pump, valve and hose", "jplatpat")
    assert 450 < len(found.query) <= 500
    assert [group[0] for group in found.groups] == ["pump", "valve", "hose"]
    assert len(found.groups[0]) + len(found.left_out) == 61
    assert len(thesaurus.expand("pump, valve and hose", "espacenet").groups[0]) == 2


def test_a_rejected_or_unwanted_synonym_is_left_out(small):
    assert small.expand("pump", "lucene", without=["blower"]).query == "(pump)"
    small.reject("pump", "blower")
    assert small.expand("pump", "lucene").query == "(pump)"


def test_lucene_parses_the_query(small, lucene):
    query = small.expand("angle of attack and butadiene", "lucene").query
    parsed = lucene(Path(__file__).with_name("ParseQuery.java"), stdin=query)
    assert parsed.count("+(") == 2
    assert 'text:"near-stall "AoA""' in parsed and "text:1,3-butadiene" in parsed
