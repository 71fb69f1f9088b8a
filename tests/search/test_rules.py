"""The rules that expansion keeps."""

import pytest

EXPANDING = pytest.mark.parametrize("model", ["thesaurus", "default"])
MEMORY = "semiconductor memory\n  NT ROM\n  UF solid-state storage\n"


@EXPANDING
def test_the_papers_story(add, teach, found, model):
    add(memory="A semiconductor memory with a decoder.", rom="ROM", pump="A pump with a valve.")
    teach(MEMORY)
    assert found(like=["memory"], model=model) == ["rom"]
    assert found(like=["memory"], model="tfidf") == []


@EXPANDING
def test_a_term_of_several_words_matches_as_a_unit(add, teach, found, model):
    add(
        whole="A solid state storage.",
        scattered="Storage of a solid in this state.",
        half="A solid state laser and storage.",
    )
    teach(MEMORY)
    assert found("semiconductor memories", model=model) == ["whole"]
    assert found("ROM", model=model) == ["whole"]


@EXPANDING
def test_a_term_in_the_query_is_expanded_only_when_it_is_whole(add, teach, found, model):
    add(rom="ROM", wafer="A semiconductor wafer.")
    teach(MEMORY)
    assert found("semiconductor laser with memory", model=model) == ["wafer"]


@EXPANDING
def test_a_qualifier_is_not_searched_for(add, teach, found, model):
    add(mars="A probe for Mars.", bus="バスが停留所に止まる。")
    teach("Mars (planet)\n  UF red world\n\nバス（乗り物）\n  UF 乗合自動車\n")
    assert found("red world", model=model) == ["mars"]
    assert found("乗合自動車", model=model) == ["bus"]


@EXPANDING
def test_an_exact_term_outranks_even_a_much_rarer_synonym(add, teach, found, model):
    add(
        a_rare="An automobile with a hitch.",
        **{f"c{i}": f"A car with a gadget{'x' * i}." for i in range(1, 9)},
    )
    add(**{f"h{i}": f"A hitch for plough{'x' * i}." for i in range(9)})
    teach("car\n  UF automobile\n")
    assert found("car", model=model, top=9)[-1] == "a_rare"


@EXPANDING
def test_proposals_expand_by_their_confidence(add, propose, found, model):
    add(a="A duct.", b="A conduit.", c="A pipe.")
    propose(("pipe", "similar", "duct", 0.4), ("pipe", "similar", "conduit", 0.9))
    assert found("pipe", model=model) == ["c", "b", "a"]


@EXPANDING
@pytest.mark.parametrize("kind", ["antonym", "analogy"])
def test_antonyms_and_analogies_never_expand(add, propose, found, model, kind):
    add(inlet="An inlet.", outlet="An outlet.")
    propose(("inlet", kind, "outlet", 1.0))
    assert found("inlet", model=model) == ["inlet"]
    assert found("outlet", model=model) == ["outlet"]


def test_an_antonym_does_not_expand_by_another_way(add, teach, propose, found):
    add(inlet="An inlet.", outlet="An outlet.")
    teach("inlet\n  RT outlet\n")
    assert found("inlet") == ["inlet", "outlet"]
    propose(("inlet", "antonym", "outlet", 0.9))
    assert found("inlet") == ["inlet"]


def test_a_mined_edge_reaches_the_concept_of_its_term(add, teach, propose, found):
    add(a="An automobile.", b="A wagon.")
    teach("car\n  UF automobile\n")
    propose(("wagon", "synonym", "car", 0.9))
    assert found("wagon") == ["b", "a"]


def test_sudachi_limits_on_expansion(add, teach, found):
    add(always="自動車を洗う。", target="乗用車を磨く。", never="カーを売る。")
    teach(
        "000001,1,0,1,0,0,0,(),自動車,,\n000001,1,1,2,0,0,0,(),乗用車,,\n"
        "000001,1,2,3,0,0,0,(),カー,,\n"
    )
    assert found("自動車") == ["always", "target"]
    assert found("乗用車") == ["target"]
    assert found("カー") == ["never"]


@EXPANDING
def test_an_english_query_finds_japanese_patents(thesaurus, add, teach, found, model):
    add(cell="燃料電池の電極を冷却する。", tank="燃料タンクと電池を備える。", en="A pump.")
    teach(
        """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        <http://example.org/1> a skos:Concept; skos:prefLabel "fuel cells"@en, "燃料電池"@ja .""",
        "both.ttl",
    )
    results = thesaurus.search("a fuel cell", model=model)
    assert results[0].id == "cell"
    assert [(e.term, e.relation) for e in results.expansions] == [("燃料電池", "translation")]
    assert found("a fuel cell", model="thesaurus") == ["cell"]


@EXPANDING
def test_a_term_that_stands_whole_outranks_its_words_apart(add, teach, found, model):
    add(apart="A cell of fuel.", whole="A fuel cell.")
    teach("fuel cell\n  BT generator\n")
    assert found("fuel cells", model=model) == ["whole", "apart"]


def test_an_expansion_that_the_best_hits_use_counts_for_more(add, teach, found):
    add(best="A drive with a gear and a clutch.", a="A disk.", b="A clutch.", c="A disk box.")
    teach("drive\n  RT disk\n  RT clutch\n")
    assert found("drive gear", model="thesaurus") == ["best", "b", "a", "c"]
