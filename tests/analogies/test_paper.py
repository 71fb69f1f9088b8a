import random
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from thesaurus.arrays import unit
from thesaurus.errors import ThesaurusError
from thesaurus.mining.analogies.dice import dice, dice_clusters
from thesaurus.mining.analogies.paper import BREAK, term_pattern_matrix, word_pairs
from thesaurus.mining.analogies.settings import Settings, adjusted
from thesaurus.mining.analogies.vectors import average_similarity, latent, positive_pmi


def test_table_1():
    words = ["_", "the", "on", "it", "put", "cup", "table"]
    text = "_ put the cup on the table _ put it on the table _"
    stream = np.array([words.index(word) for word in text.split()], np.int32)
    settings = Settings(stop_words=3, term_count=1, pattern_count=1)
    counts, patterns = term_pattern_matrix(stream, settings)
    names = [" ".join(words[word] for word in pattern) for pattern in patterns]
    columns = ["_ the", "the _", "_ on the", "on the _", "_ it on the", "it on the _"]
    assert sorted(names) == sorted(columns)
    assert counts.toarray()[4:, [names.index(name) for name in columns]].tolist() == [
        [1, 0, 0, 0, 1, 0],
        [0, 1, 1, 0, 0, 0],
        [0, 0, 0, 1, 0, 1],
    ]


def algorithm_1(contexts, threshold):
    left, clusters = list(range(len(contexts))), []
    while left:
        cluster = [i for i in left if dice(contexts[left[0]], contexts[i]) >= threshold]
        left = [i for i in left if i not in cluster]
        if len(cluster) >= 2:
            clusters.append(cluster)
    return clusters


@given(
    st.lists(st.frozensets(st.integers(0, 8), min_size=1), min_size=10, max_size=80),
    st.sampled_from([0.1, 0.5, 2 / 3, 0.8, 1]),
)
def test_clustering_equals_the_naive_loop(contexts, threshold):
    assert dice_clusters(contexts, threshold) == algorithm_1(contexts, threshold)


@pytest.mark.parametrize("offset", [0, 300, 70_000])
def test_suffix_array_finds_what_scanning_does(offset):
    rng = random.Random(offset)
    words = [offset + n for n in [1, 2] * 25 + list(range(3, 40))]
    sentences = [rng.choices(words, k=rng.randint(1, 12)) for _ in range(200)]
    joins = defaultdict(set)
    for s in sentences:
        for i, j in combinations(range(len(s)), 2):
            if 3 <= j - i <= 5 and min(s[i], s[j]) > offset + 2:
                joins[tuple(s[i + 1 : j])].add((s[i], s[j]))
    expected = defaultdict(set)
    for pattern, pairs in joins.items():
        if all(len(set(side)) >= 3 for side in zip(*pairs, strict=True)):
            for pair in (pair for pair in pairs if pair[0] != pair[1]):
                expected[pair].add(pattern)

    stream = np.array([BREAK, *(word for s in sentences for word in (*s, BREAK))], np.int32)
    settings = Settings(shortest_pattern=2, longest_pattern=4)
    found = word_pairs(stream, np.arange(offset + 40) > offset + 2, settings)
    assert expected
    assert {(pair.a, pair.b): pair.patterns for pair in found} == expected


def test_positive_pmi():
    weights = positive_pmi(sparse.csr_array([[3, 1], [1, 3]])).toarray()
    assert weights == pytest.approx(np.log(1.5) * np.eye(2))


def test_latent_space_has_the_cosines_of_the_truncated_svd():
    matrix = np.random.default_rng(1).random((80, 60), np.float32) ** 8
    u, sigma, vt = np.linalg.svd(matrix, full_matrices=False)
    exact = unit(u[:, :5] * sigma[:5] @ vt[:5])
    found = unit(latent(sparse.csr_array(matrix), 5))
    assert found @ found.T == pytest.approx(exact @ exact.T, abs=0.02)


def test_average_similarity_passes_over_unknown_words():
    scores = average_similarity(np.array([[1, 0], [1, 0], [0, 1], [0, 0.0]]))
    assert scores == pytest.approx([0.5, 0.5, 0, np.nan], nan_ok=True)


@pytest.mark.parametrize(
    "changes",
    [
        {"margin": 1},
        {"merging": 0},
        {"dimensions": 2.5},
        {"pruning": np.nan},
        {"longest_pattern": 3},
    ],
)
def test_a_bad_setting_is_named(changes):
    with pytest.raises(ThesaurusError, match=next(iter(changes))):
        adjusted(changes)


def test_a_cluster_like_those_of_table_8(thesaurus, as_documents):
    cut = [("gastrectomy", "stomach"), ("hepatectomy", "liver"), ("splenectomy", "spleen")]
    thesaurus.add(as_documents(f"{a} the cutting out of the {b}" for a, b in cut))
    thesaurus.mine("analogies", paper=True, settings={"frequent_words": 4})
    [cluster] = thesaurus.clusters()
    assert (cluster.pattern, cluster.pairs) == ("the cutting out of the", cut)
    [example] = thesaurus.cluster_examples(cluster.id, top=1)
    assert example.text == "gastrectomy the cutting out of the stomach"
    assert [a.term for a in thesaurus.analogy("liver", "hepatectomy", "spleen")] == ["splenectomy"]
