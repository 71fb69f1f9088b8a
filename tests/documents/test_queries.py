"""Queries and judgements as spreadsheets save them."""

import pytest

from thesaurus.errors import InputError
from thesaurus.search.files import read_judgements, read_queries


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "a.tsv").write_text(content)
        return tmp_path / "a.tsv"

    return save


@pytest.mark.parametrize(
    "content", ['"q1"\t"a pump"\r\n', "id\ttext\nq1\ta pump\n", "Query\tNote\tQID\na pump\t\tq1\n"]
)
def test_queries(saved, content):
    assert read_queries(saved(content)) == {"q1": "a pump"}


@pytest.mark.parametrize(
    "content", ['"q1"\t"a"\t"2"\n', "q1 0 a 2.0\n", "\ndoc-id\tqid\tscore\trank\na\tq1\t2\t7\n"]
)
def test_judgements(saved, content):
    assert read_judgements(saved(content)) == {"q1": {"a": 2}}


@pytest.mark.parametrize(
    ("reader", "content", "cause"),
    [
        (read_queries, '{"id": "q1", "text": ""}', "line 1: lacks"),
        (read_judgements, "q1\ta\t2\nTotal\t\t2\n", "line 2: is not a judgement"),
        (read_judgements, "q1 0 a 0.5\nq1 0 b 1\n", "line 1: is not a judgement"),
        (read_judgements, "q1 0 a 1\nq1 0 a 0\n", "line 2: gives"),
    ],
)
def test_what_would_be_misread_is_refused(saved, reader, content, cause):
    with pytest.raises(InputError, match=cause):
        reader(saved(content))
