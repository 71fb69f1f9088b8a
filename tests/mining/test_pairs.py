import json
import random
import subprocess
import sys
from collections import Counter
from math import log

import networkx as nx
import pytest

from thesaurus import Thesaurus, sample
from thesaurus.corpus import batches
from thesaurus.errors import NotFoundError, ThesaurusError
from thesaurus.keys import term_key
from thesaurus.mining.known import Known
from thesaurus.mining.pairs import comparing, corpus
from thesaurus.records import Document, Paragraph, Proposal, Term
from thesaurus.text import PARTICLE_SETS


def documents(*texts):
    return [Document(f"D{i}", (Paragraph("abstract", "", t),)) for i, t in enumerate(texts)]


@pytest.fixture
def mined(thesaurus):
    thesaurus.import_(sample.THESAURUS)
    thesaurus.add(sample.DOCUMENTS)
    thesaurus.mine("pairs")
    return thesaurus


def between(thesaurus, a, b):
    return next((pair for pair in thesaurus.pairs(a) if b in (pair.a, pair.b)), None)


def test_a_small_corpus_gives_typed_pairs_in_both_languages(mined):
    assert between(mined, "inlet valve", "outlet valve").relation == "antonym"
    assert between(mined, "LED", "light-emitting diode").relation == "synonym"
    assert between(mined, "アルゴン", "窒素").relation == "coordinate"
    confidences = [pair.confidence for pair in mined.pairs()]
    assert confidences == sorted(confidences, reverse=True)


def test_a_new_term_is_placed_and_inherits_its_category(mined):
    pair = between(mined, "copper", "metal")
    assert (pair.a, pair.relation, pair.b) == ("copper", "broader", "metal")
    assert str(pair.placement) == "under metal [chemistry]"
    assert between(mined, "inlet valve", "outlet valve").placement is None


def test_what_the_thesaurus_states_is_not_proposed(mined):
    assert between(mined, "RAM", "random-access memory") is None
    (stated,) = mined.compare([("storage device", "ROM")])
    assert (stated.relation, stated.confidence) == ("narrower", 1)


def test_evidence_has_sentences_until_their_documents_go(mined):
    evidence = mined.evidence("metal", "copper")
    assert "given as an example" in evidence.signals
    (example,) = evidence.examples
    assert "copper" in example.text and "metal" in example.text
    mined.remove(example.document)
    assert mined.evidence("metal", "copper").examples == []


def test_judged_pairs_and_non_terms_do_not_come_back(mined):
    with mined.store.writing():
        mined.store.rows("INSERT INTO decisions VALUES ('en', 'copper', 'metal', 'rejected')")
        mined.store.rows("INSERT INTO non_terms VALUES ('en', 'led', 'LED')")
    mined.mine("pairs")
    assert between(mined, "copper", "metal") is None
    assert not mined.store.value("SELECT count(*) FROM edges WHERE lang = 'en' AND a = 'led'")


def test_filters(mined):
    assert {pair.lang for pair in mined.pairs(lang="ja")} == {"ja"}
    assert {pair.relation for pair in mined.pairs(relation="antonym")} == {"antonym"}
    assert mined.pairs(min_confidence=0.9) == [p for p in mined.pairs() if p.confidence >= 0.9]
    assert mined.pairs(top=3) == mined.pairs()[:3]
    assert mined.pairs(status="accepted") == []


def test_the_order_of_documents_and_batches_changes_nothing(mined, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_DOCUMENTS", 7)
    shuffled = tmp_path / "shuffled.jsonl"
    lines = sample.DOCUMENTS.read_text("utf-8").splitlines()
    shuffled.write_text("\n".join(random.Random(0).sample(lines, len(lines))), "utf-8")
    with Thesaurus.open(tmp_path / "other.db", create=True) as other:
        other.add(shuffled)
        other.import_(sample.THESAURUS)
        other.mine("pairs")
        sql = "SELECT * FROM proposals ORDER BY a, b"
        assert other.store.rows(sql) == mined.store.rows(sql)


def test_compare_agrees_with_mine_from_the_cache_and_without_it(mined, monkeypatch):
    pair = between(mined, "copper", "metal")
    asked = [("Copper", "metals"), ("metal", "copper"), ("copper", "zeolite")]
    with monkeypatch.context() as patch:
        patch.setattr(corpus, "build_profile", None)
        forth, back, unseen = cached = mined.compare(asked)
    assert (forth.relation, back.relation, unseen.relation) == ("broader", "narrower", None)
    assert forth.confidence == back.confidence == pytest.approx(pair.confidence, abs=1e-4)
    assert (forth.similarity, unseen.similarity) == (pair.similarity, None)
    with mined.store.writing():
        mined.store.rows("DELETE FROM caches")
    assert mined.compare(asked) == cached


def test_similar_follows_new_documents_and_suggests_spellings(mined):
    mined.add(documents(*["A crane lifts the girder. A crane lifts the beam."] * 2))
    assert mined.similar("girders", top=1) == [comparing.Neighbour("beam", 1, 2, ["object: lift"])]
    with pytest.raises(NotFoundError, match="Did you mean: girder"):
        mined.similar("girdr")


@pytest.mark.parametrize("particles", "AC")
def test_the_papers_method_is_the_formula_on_raw_counts(thesaurus, particles):
    thesaurus.add(sample.DOCUMENTS)
    thesaurus.mine("pairs", paper=True, particles=particles, floor=0)
    triples = Counter(
        (term_key(t.noun), t.relation, t.predicate)
        for t in Thesaurus.triples(sample.DOCUMENTS)
        if t.relation in PARTICLE_SETS[particles]
    )

    def total(w=None, r=None, p=None):
        return sum(
            n for t, n in triples.items() if w in (None, t[0]) and t[1] == r and p in (None, t[2])
        )

    def features(noun):
        mine = [(r, p, n) for (w, r, p), n in triples.items() if w == term_key(noun)]
        found = {
            (r, p): n * total(r=r) / total(term_key(noun), r) / total(r=r, p=p) for r, p, n in mine
        }
        return {feature: log(ratio) for feature, ratio in found.items() if ratio > 1 + 1e-12}

    pairs = thesaurus.pairs(lang="ja")
    assert len(pairs) > 5
    for pair in pairs:
        a, b = features(pair.a), features(pair.b)
        shared = sum(a[f] + b[f] for f in a.keys() & b.keys())
        assert pair.similarity == pytest.approx(shared / (sum(a.values()) + sum(b.values())))
        assert term_key(thesaurus.similar(pair.a, lang="ja")[0].term) == term_key(pair.b)


@pytest.mark.parametrize("seed", range(10))
def test_no_set_of_proposals_makes_a_cycle(thesaurus, tmp_path, seed):
    path = tmp_path / "tree.txt"
    path.write_text("a\n  UF z\n  BT b\n\nb\n  BT c\n\nd\n  BT c\n")
    thesaurus.import_(path)
    known, draw = Known(thesaurus.store), random.Random(seed)
    same, above = nx.Graph([("a", "z")]), [("a", "b"), ("b", "c"), ("d", "c")]
    same.add_nodes_from("abcdefgh")
    for _ in range(40):
        a, b = draw.sample("abcdefghz", 2)
        relation = draw.choice(["broader", "broader", "synonym"])
        if known.admit(Proposal(Term("en", a, a), Term("en", b, b), relation, 1)):
            same.add_edge(a, b) if relation == "synonym" else above.append((a, b))
    group = {key: min(keys) for keys in nx.connected_components(same) for key in keys}
    assert len(above) > 5
    assert nx.is_directed_acyclic_graph(nx.DiGraph((group[a], group[b]) for a, b in above))


@pytest.mark.parametrize("paper", [False, True])
@pytest.mark.parametrize("text", ["...", "Valve", "A valve or a pump.", "弁", "そして。"])
def test_a_corpus_with_next_to_nothing(thesaurus, text, paper):
    thesaurus.add(documents(text))
    assert thesaurus.mine("pairs", paper).pairs <= 1
    assert thesaurus.compare([("gear", "cog"), ("歯車", "ギア")])[0].similarity is None


def test_refusals(thesaurus):
    with pytest.raises(ThesaurusError, match="no documents"):
        thesaurus.mine()
    with pytest.raises(ThesaurusError, match="Add --paper"):
        thesaurus.mine(particles="B")


def test_the_commands(mined, db, cli, tmp_path):
    assert cli("mine", db, "--only", "pairs", "--format", "json").json["pairs"] > 20
    first = cli("pairs", db, "--format", "json").json[0]
    assert {"a", "b", "relation", "similarity", "confidence", "status"} <= first.keys()
    assert "INVENTED-EN" in cli("compare", db, "copper", "metal").out
    assert "protrusion" in cli("similar", db, "projection").out
    assert cli("compare", db, "copper").status == cli("mine", db, "--set", "dice").status == 2


@pytest.mark.parametrize(
    "content",
    ["bolt,screw\n", "a,b\nbolt,screw\n", "\ufeffbolt;screw\r\n", "x,y,score\nbolt,screw,0.5\n"],
)
def test_compare_reads_tables_with_or_without_a_header(thesaurus, db, cli, tmp_path, content):
    (path := tmp_path / "pairs.csv").write_text(content, "utf-8")
    (found,) = cli("compare", db, "--pairs", path, "--format", "json").json
    assert (found["a"], found["b"], found["similarity"]) == ("bolt", "screw", None)


def test_compare_names_the_row_that_lacks_a_term(thesaurus, db, cli, tmp_path):
    (path := tmp_path / "pairs.csv").write_text("bolt,screw\nnut\n")
    outcome = cli("compare", db, "--pairs", path)
    assert outcome.status == 1 and "line 2" in outcome.err


def test_listing_pairs_needs_no_compiler(mined, db):
    script = (
        "import json, sys; from thesaurus import Thesaurus; "
        "print(json.dumps([len(Thesaurus.open(sys.argv[1]).pairs()), 'numba' in sys.modules]))"
    )
    count, compiler = json.loads(subprocess.check_output([sys.executable, "-c", script, db]))
    assert count > 0 and not compiler
