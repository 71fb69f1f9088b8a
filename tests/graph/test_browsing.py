import networkx as nx
import pytest
from rich.cells import cell_len
from samples import import_text, propose

RECORDS = """\
semiconductor memory
  UF solid-state memory
  SC EG01
  BT storage device
  NT ROM
  RT processor
"""


@pytest.fixture
def small(thesaurus):
    import_text(thesaurus, RECORDS)
    propose(thesaurus, ("EEPROM", "broader", "ROM"))
    return thesaurus


def test_show_finds_a_concept_by_any_spelling_of_any_term(small):
    (entry,) = small.show("Solid State Memories")
    assert (entry.term, entry.categories) == ("semiconductor memory", ["EG01"])
    assert [(link.relation, link.term) for link in entry.links] == [
        ("broader", "storage device"),
        ("narrower", "ROM"),
        ("related", "processor"),
    ]
    assert small.show(entry.concept) == [entry]


def test_a_qualifier_narrows_what_show_finds(thesaurus):
    import_text(thesaurus, "Mercury (planet)\n  BT planets\nmercury (metal)\n  BT metals\n")
    assert len(thesaurus.show("mercury")) == 2
    assert [entry.term for entry in thesaurus.show("mercury (planet)")] == ["Mercury (planet)"]


def test_a_proposal_shows_at_both_ends_and_makes_no_concept(small, cli, db):
    assert "NT   EEPROM  (proposed, 0.90)" in cli("show", db, "rom").out
    (entry,) = small.show("eeprom")
    assert (entry.concept, entry.links[0].relation) == (None, "broader")
    stats = cli("stats", db, "--format", "json").json
    assert (stats["concepts"], stats["terms"], stats["edges"]["broader"]) == (4, 5, 3)


def test_an_unknown_term_gets_suggestions(small, cli, db):
    outcome = cli("show", db, "procesor")
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err == 'Error: Unknown term "procesor". Did you mean: processor?\n'


def test_the_graph_answers_path_questions(small):
    steps = small.path("processor", "EEPROM")
    assert [(step.relation, step.to) for step in steps] == [
        ("related", "semiconductor memory"),
        ("narrower", "ROM"),
        ("narrower", "EEPROM"),
    ]
    assert nx.dag_longest_path_length(small.graph(proposals=False)) == 2


def test_tables_line_up_in_japanese_and_escapes_stay_text(thesaurus, cli, db):
    import_text(thesaurus, "半導体メモリ\n  NT ROM\nROM\n  NT 書換可能メモリ\n")
    propose(thesaurus, ("書換可能メモリ", "similar", "\x1b[2Jx"), lang="ja")
    lines = cli("path", db, "半導体メモリ", "\x1b[2Jx").out.splitlines()
    assert len({cell_len(line.rsplit("  ", 1)[0]) for line in lines[:2]}) == 1
    assert len({cell_len(line[: line.index("narrower")]) for line in lines[2:4]}) == 1
    assert "\x1b" not in "".join(lines)
