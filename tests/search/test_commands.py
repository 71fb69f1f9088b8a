import csv
import io

import numpy as np
import pytest
from scipy import stats

from thesaurus.search.evaluation import paired_p


@pytest.fixture
def stocked(db, add, teach):
    add(a="A semiconductor memory.", b="A ROM.", c="A pump with a valve.", **{"d 1": "A valve."})
    teach("semiconductor memory\n  NT ROM\n")
    return db


@pytest.fixture
def write(tmp_path):
    def run(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return run


def test_each_way_to_ask(cli, stocked, write):
    def ids(*arguments):
        return [hit["id"] for hit in cli("search", stocked, *arguments, "--format", "json").json]

    assert ids("semiconductor memory") == ["a", "b"]
    assert ids("semiconductor", "memory", "--without", "ROM") == ["a"]
    assert sorted(ids("--like", "a", "c")) == sorted(ids("--like=a", "--like=c")) == ["b", "d 1"]
    assert ids("--file", write("idea.txt", "A small pump."), "--model", "bm25") == ["c"]
    assert cli("search", stocked).status == cli("search", stocked, "x", "--file", "y").status == 2


def test_the_table_explains_and_the_sheet_charts(cli, stocked):
    shown = cli("search", stocked, "semiconductor memory", "--explain").out
    assert "semiconductor memory → ROM (narrower, thesaurus)" in shown
    assert "A {ROM}." in shown
    sheet = cli("search", stocked, "a new pump; a ball valve", "--chart", "--format", "csv").out
    first = next(csv.DictReader(io.StringIO(sheet)))
    assert first["element 2: a ball valve"] == "49% abstract: A pump with a [valve]."


def test_a_file_of_queries_gives_a_trec_run(cli, stocked, write):
    queries = write("q.jsonl", '{"id": "c", "text": "valve"}\n\n{"id": 2, "text": "the"}\n')
    done = cli("search", stocked, "--queries", queries, "--model", "tfidf")
    assert done.out == "c Q0 d_1 1 1 tfidf\n"
    assert 'found nothing, such as "2"' in done.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"id": "a", "text": "x"}\n{"id": "a", "text": "y"}', "line 2: repeats"),
        ('{"id": "a"}', "line 1: lacks an id or a text"),
        ('{"id": ', "line 1: is not JSON"),
        ("", "holds no query"),
    ],
)
def test_a_bad_file_of_queries_is_refused(cli, stocked, write, text, message):
    done = cli("search", stocked, "--queries", write("q.jsonl", text))
    assert done.status == 1 and message in done.err


def test_evaluate_on_a_case_worked_by_hand(cli, stocked, write):
    queries = write("q.tsv", "q1\tsemiconductor memory\nq2\tzeppelin\nq3\tvalve\nunjudged\tpump\n")
    qrels = write("qrels", "q1 0 a 1\nq1 0 b 1\nq2 0 c 1\nq3 0 c 1\nq3 0 a 0\n")
    found = {
        e["model"]: e for e in cli("evaluate", stocked, queries, qrels, "--format", "json").json
    }
    assert found["tfidf"]["map"] == pytest.approx((1 / 2 + 0 + 1 / 2) / 3)
    assert found["thesaurus"]["recall_100"] == pytest.approx(2 / 3)
    assert found["thesaurus"]["gain"] == pytest.approx(0.5)
    assert found["thesaurus"]["helped"] == [{"query": "q1", "baseline": 0.5, "model": 1.0}]
    assert "Most helped" in cli("evaluate", stocked, queries, qrels).out
    assert "ids agree" in cli("evaluate", stocked, queries, write("other", "z 0 a 1\n")).err


def test_the_paired_test_agrees_with_scipys_exact_one():
    differences = np.random.default_rng(1).normal(0.4, 1, 12)
    exact = stats.permutation_test((differences,), np.mean, permutation_type="samples").pvalue
    assert paired_p(differences) == pytest.approx(exact, abs=0.015)
