import subprocess
import sys

import pytest

from thesaurus import Thesaurus
from thesaurus.errors import NotFoundError
from thesaurus.mining.analogies import find_analogies, text
from thesaurus.mining.analogies.forms import completion, form_of
from thesaurus.store import lookup
from thesaurus.store.clusters import read_clusters, replace_clusters


def grid(thesaurus, term):
    [cluster] = thesaurus.clusters(term=term)
    return cluster


def test_whole_terms_in_both_languages(mined):
    assert {frozenset(pair) for pair in grid(mined, "Zinc Chlorides").pairs} >= {
        frozenset(("zinc chloride", "zinc sulfate")),
        frozenset(("cobalt chloride", "cobalt sulfate")),
    }
    japanese = grid(mined, "入力部")
    assert (japanese.lang, japanese.pattern) == ("ja", "X部 : X信号")
    assert ("制御部", "制御信号") in japanese.pairs


def test_duplicates_are_merged_and_clusters_ranked(mined):
    clusters = mined.clusters()
    assert set(grid(mined, "torque").patterns) == {"X : X sensor", "A is measured by the B"}
    pairs = [frozenset(pair) for cluster in clusters for pair in cluster.pairs]
    assert len(set(pairs)) == len(pairs)
    assert [c.score for c in clusters] == sorted((c.score for c in clusters), reverse=True)


def test_a_glossary_pairs_its_headwords(thesaurus, as_documents):
    cut = {("gastritis", "stomach"), ("hepatitis", "liver"), ("nephritis", "kidney")}
    thesaurus.add(as_documents(f"{a} painful inflammation of the {b}" for a, b in sorted(cut)))
    thesaurus.mine("analogies")
    assert set(grid(thesaurus, "liver").pairs) == cut


@pytest.mark.parametrize("paper", [False, True])
def test_the_order_of_documents_changes_nothing(tmp_path, corpus, paper):
    settings = {"frequent_words": 5, "shortest_pattern": 2} if paper else {}
    results = []
    for name, parts in ("a", [corpus]), ("b", [corpus[:20:-1], corpus[20::-1]]):
        with Thesaurus.open(tmp_path / name, create=True) as thesaurus:
            for part in parts:
                thesaurus.add(part)
            results.append(find_analogies(thesaurus.store, paper=paper, settings=settings).clusters)
    assert results[0]
    assert results[0] == results[1]


@pytest.mark.parametrize("paper", [False, True])
@pytest.mark.parametrize(
    "texts", [[], [" "], ["."], ["the"], ["valve"], ["-"], ["弁。"], ["a b", "x -"]]
)
def test_next_to_no_text(thesaurus, as_documents, texts, paper):
    thesaurus.add(as_documents(texts))
    assert find_analogies(thesaurus.store, paper=paper, settings={}).save(thesaurus.store) == 0


def test_a_large_corpus_is_sampled_by_digest(mined, monkeypatch):
    notes = []
    whole = text.read_text(mined.store, "en")
    monkeypatch.setattr(text, "MOST_BATCHES", 0.0002)
    monkeypatch.setattr(text.progress, "note", notes.append)
    part = text.read_text(mined.store, "en")
    assert 0 < len(part.documents) < len(whole.documents)
    assert part.documents == whole.documents[: len(part.documents)]
    assert part.places(part.bounds[:-1]) == whole.places(part.bounds[:-1])
    assert "sample" in notes[0]


def test_each_pair_is_an_edge_with_its_cluster(mined):
    links = [(x.relation, x.term, x.cluster) for x in mined.show("torque")[0].links]
    assert links == [("analogy", "torque sensor", grid(mined, "torque").id)]


def test_a_reopened_pair_follows_its_cluster_when_they_are_renumbered(mined):
    mined.accept("torque", "torque sensor")
    before = grid(mined, "torque").id
    rows = list(read_clusters(mined.store).values())
    replace_clusters(mined.store, rows[1:] + rows[:1])
    mined.undo()
    [link] = mined.show("torque")[0].links
    assert link.cluster == grid(mined, "torque").id != before


def test_a_reopened_pair_has_no_cluster_once_its_own_is_gone(mined):
    mined.reject("torque", "torque sensor")
    replace_clusters(mined.store, [])
    mined.undo()
    assert [link.cluster for link in mined.show("torque")[0].links] == [None]


def test_examples_go_with_their_documents(mined, corpus):
    cluster = grid(mined, "入力部")
    assert all("部１２は" in example.text for example in mined.cluster_examples(cluster.id))
    assert len(mined.cluster_examples(cluster.id)) == 3
    mined.remove(*{example.document for example in mined.cluster_examples(cluster.id)})
    assert mined.cluster_examples(cluster.id) == []
    with pytest.raises(NotFoundError):
        mined.cluster_examples(999)


def test_an_editors_verdicts_leave_the_grid(mined, db, cli):
    assert cli("reject", db, "torque", "torque sensor").status == 0
    with mined.store.writing():
        mined.store.rows("INSERT INTO non_terms VALUES ('en', 'voltage', 'voltage')")
    assert {a for a, _ in grid(mined, "pressure").pairs} == {"pressure", "humidity", "vibration"}
    assert mined.clusters(term="torque") == []
    assert "torque sensor" not in [
        a.term for a in mined.analogy("pressure", "pressure sensor", "torque")
    ]


def test_a_shared_relation_is_proposed_but_never_a_cycle(mined, db, cli, tmp_path):
    path = tmp_path / "known.csv"
    rows = [f"{s} sensor,{s}" for s in ("pressure", "humidity")] + [
        "torque,load",
        "load,torque sensor",
    ]
    path.write_text("\n".join(["term,broader", *rows]))
    assert cli("import", db, path).status == 0
    mined.mine("analogies")
    edges = [e for e in lookup.proposed_edges(mined.store) if e.type == "broader" and e.cluster]
    assert {(e.a_label, e.b_label) for e in edges} == {
        ("voltage sensor", "voltage"),
        ("vibration sensor", "vibration"),
    }


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (("zinc chloride", "zinc sulfate", "silver chloride"), "silver sulfate"),
        (("torque sensor", "torque", "voltage sensor"), "voltage"),
        (("torque", "voltage", "torque sensor"), "voltage sensor"),
        (("入力部", "入力信号", "駆動部"), "駆動信号"),
    ],
)
def test_analogy(mined, question, answer):
    best = mined.analogy(*question)[0]
    assert best.term == answer
    assert f"cluster {best.cluster}" in best.reason


def test_analogy_outside_any_cluster(thesaurus, as_documents):
    texts = ["The insulin is secreted by the pancreas.", "The bile is secreted by the liver."]
    thesaurus.add(as_documents([*texts, "The bile flows into the intestine."]))
    thesaurus.mine("analogies")
    best = thesaurus.analogy("insulin", "pancreas", "bile")[0]
    assert (best.term, best.cluster) == ("liver", None)
    assert "secreted by" in best.reason


def test_analogy_says_when_it_has_no_answer(mined, db, cli):
    none = cli("analogy", db, "zinc chloride", "torque", "voltage sensor")
    assert (none.status, none.out) == (0, "")
    assert "No answer" in none.err
    unknown = cli("analogy", db, "torque", "torque sensor", "voltag")
    assert unknown.status == 1
    assert "Did you mean: voltage" in unknown.err


@pytest.mark.parametrize(
    ("a", "b", "c", "d"),
    [
        ("upper end", "lower end", "upper die plate", "lower die plate"),
        ("polymer", "copolymer", "factor", "cofactor"),
        ("geology", "geologist", "botany", "botanist"),
        ("light emitting diode", "led", "central processing unit", "cpu"),
    ],
)
def test_a_form_carries_over(a, b, c, d):
    assert completion(form_of(a, b), c) == d


def test_the_clusters_command(mined, db, cli):
    [listed] = cli("clusters", db, "--pattern", "SENSOR", "--format", "json").json
    assert {"id", "pattern", "score"} <= set(listed)
    assert ["torque", "torque sensor"] in listed["pairs"]
    assert "is measured by the" in cli("clusters", db, "--term", "torque", "--examples").out
    assert len(cli("clusters", db, "--lang", "ja", "--format", "csv").out.splitlines()) == 6
    assert "No cluster matches" in cli("clusters", db, "--term", "gasket").err


def test_reading_needs_no_compiler(mined, db):
    code = (
        f"import sys, thesaurus; t = thesaurus.Thesaurus.open({str(db)!r}); assert t.clusters();"
        "assert t.analogy('torque', 'torque sensor', 'voltage'); assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
