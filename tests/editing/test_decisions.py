import pytest
from editing.small import MINED, labels, links, mine, proposal, state, waiting

from thesaurus.errors import NotFoundError, ThesaurusError
from thesaurus.graph import cycles
from thesaurus.graph.naming import AmbiguousError
from thesaurus.graph.queue import Selection


def test_a_synonym_joins_its_partners_concept(small):
    revision = small.store.revision("thesaurus")
    small.accept("Memories", "store unit")
    assert labels(small, "memory") == {"memory", "storage", "store unit"}
    assert small.show("store unit")[0].term == "memory"
    assert small.store.revision("thesaurus") > revision
    assert [pair.status for pair in small.pairs("store unit")] == ["accepted"]


def test_two_new_synonyms_make_one_concept_and_two_known_ones_an_edge(small):
    small.accept("bolt", "screw")
    small.accept("RAM", "ROM")
    assert labels(small, "bolt") == {"bolt", "screw"}
    assert ("synonym", "RAM") in links(small, "ROM")


def test_a_new_term_gets_a_stable_concept_with_its_partners_category(small):
    small.accept("flash", "memory")
    (entry,) = small.show("flash")
    assert (entry.categories, links(small, "flash")) == (["EG01"], {("broader", "memory")})
    small.undo()
    small.accept("flash", "ROM")
    assert small.show("flash")[0].concept == entry.concept


@pytest.mark.parametrize(
    ("a", "b", "relation", "expected"),
    [
        ("ROM", "flash", None, "broader"),
        ("ROM", "flash", "narrower", "broader"),
        ("ROM", "flash", "broader", "narrower"),
        ("flash", "ROM", "narrower", "narrower"),
        ("flash", "ROM", "related", "related"),
    ],
)
def test_retyping_reads_the_terms_in_the_order_given(small, a, b, relation, expected):
    small.accept("flash", "ROM", "antonym")
    small.accept("flash", "ROM", "broader")
    small.accept(a, b, relation)
    assert links(small, "flash") == {(expected, "ROM")}


def test_a_term_of_several_concepts_is_never_guessed(small):
    before = state(small)
    with pytest.raises(AmbiguousError, match=r"small:batteries.*small:biological cells"):
        small.accept("accumulator", "cell")
    with pytest.raises(ThesaurusError, match="Neither term"):
        small.accept("accumulator", "cell", concepts=["small:ROM"])
    assert state(small) == before
    small.accept("accumulator", "cell", concepts=["small:batteries"])
    assert "accumulator" in labels(small, "batteries")


def test_a_concept_pinned_in_the_proposal_is_taken(small):
    mine(small, proposal("neuron", "broader", "cell", concepts=["small:biological cells"]))
    small.accept("neuron", "cell")
    assert links(small, "neuron") == {("broader", "biological cells")}


@pytest.mark.parametrize("pair", [(a, b) for a, _, b, _ in MINED if b != "cell" and a != "devices"])
def test_rejecting_takes_back_an_acceptance_for_good(small, pair):
    before = state(small)
    small.accept(*pair)
    small.reject(*pair)
    mine(small)
    after = state(small)
    assert all(after[table] == before[table] for table in ("concepts", "terms", "categories"))
    assert len(after["edges"]) == len(before["edges"])
    assert len(waiting(small)) == len(MINED) - 1


def test_an_edge_stays_while_another_acceptance_or_the_editor_wants_it(small):
    small.accept("flash", "memory")
    small.accept("flash", "storage")
    small.reject("flash", "memory")
    assert links(small, "flash") == {("broader", "memory")}
    small.add_edge("flash", "broader", "ROM")
    small.accept("flash", "ROM")
    small.reject("flash", "ROM")
    small.reject("flash", "storage")
    assert links(small, "flash") == {("broader", "ROM")}


def test_rejecting_follows_a_merge(small):
    small.accept("flash", "ROM")
    small.merge("ROM", "RAM")
    small.reject("flash", "ROM")
    assert ("narrower", "flash") not in links(small, "RAM")


@pytest.mark.parametrize("few", [0, 200])
def test_bulk_leaves_cycles_and_ambiguities_open(small, monkeypatch, few):
    monkeypatch.setattr(cycles, "FEW", few)
    ring = [proposal(f"t{n}", "broader", f"t{(n + 1) % 3}", 0.9 - n / 10) for n in range(3)]
    mine(small, *ring, proposal("accumulator", "synonym", "cell"))
    outcome = small.accept_all(Selection())
    assert outcome.decided == 2 and "t2 < t0 < t1 < t2" in outcome.refused[0]
    assert waiting(small) == [("t2", "t0"), ("accumulator", "cell")]
    assert len(small.log()) == 1


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (["--all"], 9),
        (["--relation", "synonym", "--min-confidence", "0.5"], 3),
        (["--max-confidence", "0.3"], 2),
        (["--lang", "ja"], 1),
        (["--term", "Flashes"], 3),
        (["--origin", "heads"], 0),
        (["--cluster", "0"], 0),
    ],
)
def test_filters(small, cli, db, options, count):
    assert cli("reject", db, *options).status == 0
    assert len(waiting(small)) == len(MINED) - count


@pytest.mark.parametrize("arguments", [[], ["flash"], ["flash", "ROM", "--all"]])
def test_bulk_is_never_an_accident(small, cli, db, arguments):
    assert cli("accept", db, *arguments).status == 2
    assert small.log() == []


def test_unknown_terms_and_pairs(small):
    with pytest.raises(NotFoundError, match="Did you mean: flash"):
        small.accept("flsh", "ROM")
    with pytest.raises(NotFoundError, match="No proposal joins"):
        small.reject("bolt", "ROM")
