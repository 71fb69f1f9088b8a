import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus import Thesaurus
from thesaurus.corpus.batches import read_batches
from thesaurus.mining.closeness import closeness, given_relation, space
from thesaurus.records import Document, Paragraph


def scores(thesaurus, *pairs):
    return [comparison.closeness for comparison in thesaurus.compare(pairs)]


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    with Thesaurus.open(tmp_path_factory.mktemp("empty") / "empty.db", create=True) as thesaurus:
        yield thesaurus


@pytest.fixture
def corpus():
    """Two fields, each with nouns that are used alike."""
    fields = [
        ("belt strap band", "pulley roller drum", "drives tightens wraps"),
        ("enzyme protein peptide", "receptor antigen cell", "binds inhibits cleaves"),
    ]
    pick = random.Random(0).choice

    def text(field):
        subjects, objects, verbs = map(str.split, field)
        return " ".join(f"The {pick(subjects)} {pick(verbs)} a {pick(objects)}." for _ in range(4))

    return [Document(f"D{n}", (Paragraph("abstract", "", text(fields[n % 2])),)) for n in range(60)]


@pytest.mark.parametrize(
    ("phrase", "closer", "farther"),
    [
        ("cooling device", "cooling apparatus", "wedding cake"),
        ("rotating shaft", "rotatable shaft", "rotating schedule"),
        ("flexible belt", "belt", "acid"),
        ("dissolve quickly", "quickly dissolving", "read aloud"),
        ("制御装置", "制御ユニット", "二酸化炭素"),
        ("温度センサ", "温度検出センサ", "車線変更"),
        ("入力端子", "入力用端子", "出力端子"),
    ],
)
def test_the_order_is_sensible_with_no_corpus(empty, phrase, closer, farther):
    near, far = scores(empty, (phrase, closer), (phrase, farther))
    assert 1 > near > far + 0.1


def test_one_key_scores_one(empty):
    pairs = ("Non-volatile Memories", "nonvolatile memory"), ("コンピューター", "ｺﾝﾋﾟｭｰﾀ")
    assert scores(empty, *pairs) == [1, 1]
    assert scores(empty) == []


phrases = st.text("ab -1²é制御ーア\n", max_size=30) | st.text(max_size=5)


@given(phrases, phrases)
def test_any_text_scores_in_range_in_either_order_and_in_any_company(empty, a, b):
    there, back, _ = closeness(empty.store, [(a, b), (b, a), ("gear " * 999, "歯車")], {})
    assert 0 <= there <= 1
    assert [back, *closeness(empty.store, [(a, b)], {})] == pytest.approx([there] * 2, abs=2e-4)


def test_imported_synonyms_score_high_and_help_inside_phrases(thesaurus, tmp_path):
    pairs = ("car", "automobile"), ("car door", "automobile door")
    before = scores(thesaurus, *pairs)
    (tmp_path / "synonyms.txt").write_text("car, automobile\n")
    thesaurus.import_(tmp_path / "synonyms.txt")
    after = scores(thesaurus, *pairs)
    assert before[0] < 0.6 < 0.9 < after[0]
    assert after[1] > before[1]


def test_a_relation_counts_as_far_as_it_is_certain():
    assert given_relation(0.2, None, 0.3) == 0.2
    assert given_relation(0.2, "broader", 0.5) == 0.35
    assert given_relation(0.7, "broader", 1) == 0.7
    assert given_relation(0.7, "antonym", 1) == 0.25


def test_the_corpus_tells_which_words_are_alike(thesaurus, corpus):
    thesaurus.add(corpus)
    near, far = closeness(thesaurus.store, [("belt", "strap"), ("belt", "antigen")], {})
    assert near > far + 0.05


def test_the_vectors_are_kept_until_the_documents_change(thesaurus, corpus, monkeypatch):
    built, build = [], space.build_space
    monkeypatch.setattr(space, "build_space", lambda *given: built.append(1) or build(*given))
    thesaurus.add(corpus[:1])
    pair = "belt", "strap"
    assert scores(thesaurus, pair) == scores(thesaurus, pair)
    assert len(built) == 1
    thesaurus.add(corpus[1:])
    scores(thesaurus, pair)
    assert len(built) == 2


def test_another_writer_does_not_stop_an_answer(thesaurus, db, corpus):
    thesaurus.add(corpus)
    with Thesaurus.open(db) as other, other.store.writing():
        during = scores(thesaurus, ("belt", "strap"))
    assert during == scores(thesaurus, ("belt", "strap"))


@pytest.mark.parametrize("share", [1, 0.5])
def test_the_order_of_adding_changes_nothing(thesaurus, corpus, tmp_path, share):
    thesaurus.add(corpus)
    with Thesaurus.open(tmp_path / "other.db", create=True) as other:
        other.add(corpus[:20:-1])
        other.add(corpus[:21])
        ours, theirs = (space.build_space(read_batches(t.store), share) for t in (thesaurus, other))
    assert (ours.documents.max() == len(corpus)) == (share == 1)
    for name, array in vars(ours).items():
        np.testing.assert_array_equal(array, getattr(theirs, name))
