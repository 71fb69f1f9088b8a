"""A database of each released format opens whole. Never change or remake a frozen file.

To freeze a new format: `python tests/store/test_frozen.py`.
"""

import gzip
import tempfile
from pathlib import Path

import orjson
import pytest

from thesaurus import Thesaurus, sample
from thesaurus.library.documents import read_sources
from thesaurus.schema import migrations

FROZEN = Path(__file__).with_name("frozen")
VERSIONS = range(1, len(migrations()) + 1)


def contents(thesaurus):
    """What the user put in and decided, in plain values."""
    thesaurus.export(file := thesaurus.store.path.with_name("contents.csv"), proposals=True)
    statuses = ("proposed", "accepted", "rejected")
    pairs = [p for status in statuses for p in thesaurus.pairs(status=status, origin="all")]
    return {
        "thesaurus": file.read_text("utf-8-sig").splitlines(),
        "pairs": [f"{p.a}, {p.relation}, {p.b}, {p.confidence}, {p.status}" for p in pairs],
        "clusters": [str(cluster.pairs) for cluster in thesaurus.clusters()],
        "log": [change.summary for change in thesaurus.log()],
    }


@pytest.fixture(params=VERSIONS)
def frozen(request, db):
    db.write_bytes(gzip.decompress((FROZEN / f"format-{request.param}.db.gz").read_bytes()))
    with Thesaurus.open(db) as thesaurus:
        yield thesaurus, orjson.loads((FROZEN / f"format-{request.param}.json").read_bytes())


def test_it_opens_whole(frozen):
    thesaurus, expected = frozen
    assert contents(thesaurus) == expected
    assert not [problem for problem in thesaurus.check() if problem.severity == "error"]
    for document in read_sources([sample.DOCUMENTS]):
        assert thesaurus.document(document.id) == document


def test_work_goes_on_in_it(frozen):
    thesaurus, _ = frozen
    assert "INVENTED-EN-02" in [hit.id for hit in thesaurus.search("semiconductor memory")]
    thesaurus.reindex()
    thesaurus.mine()
    assert [pair.a for pair in thesaurus.pairs(status="rejected")] == ["bolt"]
    assert not [pair for pair in thesaurus.pairs("bolt") if pair.b == "screw"]
    thesaurus.undo()
    assert thesaurus.show("gas")[0].term == "gas"


def freeze(path):
    with Thesaurus.open(path, create=True) as thesaurus:
        thesaurus.import_(sample.THESAURUS)
        thesaurus.add(sample.DOCUMENTS)
        thesaurus.mine()
        thesaurus.accept("projection", "protrusion", "synonym")
        thesaurus.accept("銅", "金属")
        thesaurus.reject("bolt", "screw")
        thesaurus.not_a_term("groove")
        thesaurus.add_term("valve", "弁")
        thesaurus.rename("gas", "gases and vapours")
        expected = orjson.dumps(contents(thesaurus), option=orjson.OPT_INDENT_2)
    with (FROZEN / f"format-{VERSIONS[-1]}.db.gz").open("xb") as file:
        file.write(gzip.compress(path.read_bytes(), mtime=0))
    (FROZEN / f"format-{VERSIONS[-1]}.json").write_bytes(expected)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        freeze(Path(folder) / "new.db")
