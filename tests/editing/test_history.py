from contextlib import suppress
from random import Random

import networkx as nx
import pytest
from editing.small import MINED, RELEASE, labels, links, mine, proposal, release, state, waiting
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from thesaurus import Thesaurus
from thesaurus.errors import ThesaurusError
from thesaurus.graph.edits import RELATIONS
from thesaurus.graph.queue import Selection
from thesaurus.graph.view import hierarchy
from thesaurus.store import edits

WORDS = st.sampled_from(["devices", "memory", "storage", "ROM", "RAM", "flash", "bolt", "メモリ"])
RELATION = st.sampled_from(RELATIONS)
PAIRS = st.sampled_from([(a, b) for a, _, b, _ in MINED])
FILTERS = st.builds(Selection, min_confidence=st.sampled_from([0.0, 0.5, 0.8]))
ARGUMENTS = {
    "accept": st.builds(lambda pair, relation: (*pair, relation), PAIRS, st.none() | RELATION),
    "reject": PAIRS,
    "place": st.tuples(WORDS, st.sampled_from(["under", "beside", "synonym"]), WORDS),
    "undo": st.tuples(st.none()),
    **dict.fromkeys(["accept_all", "reject_all"], st.tuples(FILTERS)),
    **dict.fromkeys(["add_concept", "deprecate", "not_a_term"], st.tuples(WORDS)),
    **dict.fromkeys(["rename", "merge", "add_term", "remove_term"], st.tuples(WORDS, WORDS)),
    **dict.fromkeys(["add_edge", "remove_edge"], st.tuples(WORDS, RELATION, WORDS)),
}
EDITS = st.lists(
    st.one_of(st.tuples(st.just(name), values) for name, values in ARGUMENTS.items()),
    min_size=4,
    max_size=12,
)
# Each example ends by restoring the database, so the next can use it.
reusing = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def standing(thesaurus):
    return [change.id for change in thesaurus.log() if not change.undone]


def assert_sound(thesaurus):
    rows = state(thesaurus)
    named = {row[0] for row in rows["terms"] + rows["categories"]}
    named |= {end for row in rows["edges"] if not row[2] for end in row[:2]}
    assert named <= set(edits.every_concept(thesaurus.store))
    assert nx.is_directed_acyclic_graph(hierarchy(thesaurus.store))


@settings(reusing, max_examples=50)
@given(EDITS)
def test_any_edits_undone_restore_the_graph_exactly(small, steps):
    states = [state(small)]
    graph = small.graph()
    for name, arguments in steps:
        with suppress(ThesaurusError):
            outcome = getattr(small, name)(*arguments)
            if name == "undo":
                states.pop()
            elif outcome.change:
                states.append(state(small))
        assert state(small) == states[-1]
        assert_sound(small)
    while states.pop() and states:
        small.undo()
        assert state(small) == states[-1]
    assert standing(small) == [] and nx.utils.graphs_equal(small.graph(), graph)


@settings(reusing, max_examples=25)
@given(EDITS, st.integers(0, 99))
def test_undoing_in_any_order_after_mining_and_importing(small, tmp_path, steps, seed):
    before = state(small)
    for name, arguments in steps:
        with suppress(ThesaurusError):
            getattr(small, name)(*arguments)
    mine(small)
    release(small, tmp_path)
    for change in Random(seed).sample(standing(small), len(standing(small))):
        with suppress(ThesaurusError):
            small.undo(change)
        assert_sound(small)
    while standing(small):
        small.undo()
    assert state(small) == before


def test_undo_names_the_later_work_that_depends_on_it(small, cli, db):
    small.accept("flash", "ROM")
    small.reject("bolt", "screw")
    small.add_term("flash", "flash memory")
    assert "First undo 3." in cli("undo", db, 1).err
    assert [cli("undo", db, number).status for number in (2, 2, 3, 1, 10**30)] == [0, 1, 0, 0, 1]
    assert "nothing to undo" in cli("undo", db).err
    assert [row["undone"] for row in cli("log", db, "--format", "json").json] == [True] * 3


def test_undo_never_closes_a_cycle(small):
    small.remove_edge("ROM", "broader", "memory")
    small.add_edge("memory", "broader", "ROM")
    with pytest.raises(ThesaurusError, match="ROM < memory < ROM"):
        small.undo(1)


def test_undo_keeps_what_mining_and_a_release_did_since(small, tmp_path):
    small.accept("store unit", "memory")
    small.add_term("biological cells", "cytes")
    small.remove_term("biological cells", "cell")
    mine(small, proposal("nut", "similar", "washer"))
    newer = RELEASE.partition("biological")[0].replace("UF storage", "UF core")
    release(small, tmp_path, newer)
    while standing(small):
        small.undo()
    assert labels(small, "memory") == {"memory", "core"}
    assert [entry.term for entry in small.show("cell")] == ["batteries"]
    assert small.stats().concepts == 5
    assert waiting(small) == [("memory", "store unit"), ("nut", "washer")]
    assert ("narrower", "ROM") in links(small, "memory")


def test_diff_of_releases_and_databases(small, cli, db, tmp_path):
    old, new = tmp_path / "2025.txt", tmp_path / "2026.txt"
    old.write_text(RELEASE)
    new.write_text(RELEASE.replace("  RT RAM\n", "  UF PROM\n"))
    assert Thesaurus.diff(old, db) == []
    rows = cli("diff", old, new, "--format", "json").json
    assert [(row["change"], row["term"], row["what"], row["value"]) for row in rows] == [
        ("removed", "RAM", "related", "ROM"),
        ("added", "ROM", "term", "PROM"),
    ]
    small.add_term("ROM", "PROM")
    small.remove_edge("ROM", "related", "RAM")
    assert Thesaurus.diff(db, new) == []


def test_a_file_does_not_differ_from_its_own_export(thesaurus, tmp_path):
    (source := tmp_path / "terms.txt").write_text("pumps\n  NT fuel pumps\n", "utf-8")
    thesaurus.import_(source)
    thesaurus.export(published := tmp_path / "published.ttl")
    assert thesaurus.diff(source, published) == thesaurus.diff(published, source) == []
