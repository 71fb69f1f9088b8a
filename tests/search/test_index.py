"""The index against slow references, and as documents come and go."""

import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus import Thesaurus
from thesaurus.arrays import bounds_of
from thesaurus.corpus import adding
from thesaurus.records import Document, Paragraph
from thesaurus.search import codec
from thesaurus.search.results import MODELS
from thesaurus.store import documents, postings

WORDS = [a + b + c for a in ("ba", "ke", "lo", "mu") for b in ("ra", "ti", "vo") for c in "kpt"]


def texts(count, seed=0):
    rng = random.Random(seed)
    weights = [1 / rank**1.5 for rank in range(1, len(WORDS) + 1)]
    return {
        f"d{i}": " ".join(rng.choices(WORDS, weights, k=rng.randint(1, 12))) for i in range(count)
    }


def records(named):
    return [Document(name, (Paragraph("abstract", "", text),)) for name, text in named.items()]


def naive(model, corpus, query):
    counts = {name: Counter(text.split()) for name, text in corpus.items()}
    df, n = Counter(word for found in counts.values() for word in found), len(corpus)
    mean = sum(found.total() for found in counts.values()) / n

    def vector(found):
        v = {w: (1 + math.log(c)) * (1 + math.log((1 + n) / (1 + df[w]))) for w, c in found.items()}
        return {w: x / math.hypot(*v.values()) for w, x in v.items()}

    def cosine(found):
        asked = vector(Counter(word for word in query.split() if df[word]))
        return sum(x * asked.get(w, 0) for w, x in vector(found).items())

    def bm25(found):
        k = 1.2 * (0.25 + 0.75 * found.total() / mean)
        idf = {w: math.log(1 + (n - df[w] + 0.5) / (df[w] + 0.5)) for w in query.split()}
        return sum(idf[w] * found[w] / (found[w] + k) for w in query.split())

    scores = {name: (cosine if model == "tfidf" else bm25)(c) for name, c in counts.items()}
    return {name: score for name, score in scores.items() if score}


@given(
    st.dictionaries(
        st.integers(0, 1 << 38),
        st.tuples(st.integers(1, 3000), st.integers(1, 1 << 12), st.integers(1, codec.TALLY)),
        min_size=1,
    ),
    st.randoms(),
)
def test_any_lists_come_back_from_their_blocks(shapes, rng):
    lists = {
        key: np.arange(length) * step << codec.TALLY_BITS | np.arange(length) % most + 1
        for key, (length, step, most) in sorted(shapes.items())
    }
    bounds = bounds_of(np.array([*map(len, lists.values())]))
    _, blocks = codec.encode(np.array([*lists]), bounds, np.concatenate([*lists.values()]))
    wanted = sorted({key + rng.randint(0, 1) for key in lists if rng.random() < 0.7})
    lengths, decoded = codec.decode(blocks, np.array(wanted, np.int64))
    assert lengths.tolist() == [len(lists.get(key, ())) for key in wanted]
    assert decoded.tolist() == [posting for key in wanted for posting in lists.get(key, ())]


@pytest.mark.parametrize("model", ["tfidf", "bm25"])
def test_scores_equal_the_formula(thesaurus, model):
    corpus = texts(300)
    for start in range(0, 300, 100):
        thesaurus.add(records(dict(list(corpus.items())[start : start + 100])))
    queries = {f"q{name}": text + " zzz" for name, text in texts(10, seed=1).items()}
    whole = thesaurus.search_many(queries, model=model)
    first = thesaurus.search_many(queries, model=model, top=7)
    for query, (ids, scores) in whole.items():
        expected = naive(model, corpus, queries[query])
        assert dict(zip(ids, scores, strict=True)) == pytest.approx(expected, rel=1e-5)
        pairs = [(-score, name) for name, score in zip(ids, scores, strict=True)]
        assert pairs == sorted(pairs)
        assert first[query].ids == ids[:7]


def runs(thesaurus):
    queries = {f"q{name}": text for name, text in texts(5, seed=1).items()}
    return [thesaurus.search_many(queries, model=model) for model in MODELS]


def fresh_runs(path, corpus):
    with Thesaurus.open(path, create=True) as other:
        other.add(records(corpus))
        return runs(other)


def test_small_additions_are_gathered_and_their_order_changes_nothing(thesaurus, tmp_path):
    corpus = texts(60)
    backwards = records(corpus)[::-1]
    for start in range(0, 60, 5):
        thesaurus.add(backwards[start : start + 5])
    assert len(postings.segments(thesaurus.store)) < 8
    assert runs(thesaurus) == fresh_runs(tmp_path / "fresh.db", corpus)


def test_a_search_in_the_middle_of_anothers_add_is_right(thesaurus, db, tmp_path):
    corpus, more = texts(40), {"d3": "kerap lotik", "new": "barak muvot"}
    thesaurus.add(records(corpus))
    runs(thesaurus)
    with Thesaurus.open(db) as writer:
        adding.add(writer.store, records(more), "fast")  # and has not yet reached the index
        expected = fresh_runs(tmp_path / "fresh.db", corpus | more)
        assert runs(thesaurus) == expected
        writer.reindex()
    assert runs(thesaurus) == expected


def test_a_removed_document_leaves_no_trace(thesaurus, tmp_path):
    def stored(store):
        return store.column("SELECT data FROM blocks ORDER BY id")

    corpus = texts(20)
    thesaurus.add(records(corpus | {"secret": "perpetual motion engine"}))
    thesaurus.remove("secret")
    assert runs(thesaurus) == fresh_runs(tmp_path / "fresh.db", corpus)
    with Thesaurus.open(tmp_path / "fresh.db") as fresh:
        assert stored(thesaurus.store) == stored(fresh.store)
    documents.delete(thesaurus.store, corpus)
    assert stored(thesaurus.store) == []


def test_a_search_needs_no_leave_to_write(thesaurus, found):
    adding.add(thesaurus.store, records({"a": "A pump.", "b": "A valve."}), "fast")
    thesaurus.store.rows("PRAGMA query_only = ON")
    assert [found("pumps", model=model) for model in MODELS] == [["a"]] * len(MODELS)


def test_documents_without_words_are_harmless(add, found):
    add(empty="... of the")
    add(pump="A pump.")
    assert [found("pump", model=model) for model in MODELS] == [["pump"]] * len(MODELS)
