"""A real Dask scheduler and workers on loopback give what the local pool gives."""

import os
import signal

import pytest
from distributed import LocalCluster

from thesaurus import Thesaurus, ThesaurusError, progress, sample
from thesaurus.corpus import batches


class Assassin(progress.Listener):
    """Kills a worker once `add` is under way."""

    def __init__(self, cluster):
        self.victim = next(iter(cluster.workers.values())).process.process

    def advance(self, task, done, total):
        if task == "Adding documents" and done == 30:
            os.kill(self.victim.pid, signal.SIGKILL)
            self.victim = None


def results(thesaurus):
    return thesaurus.pairs(), thesaurus.coverage(), thesaurus.search("protrusion")


def test_a_cluster_that_loses_a_worker_gives_the_local_results(demo, thesaurus, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_DOCUMENTS", 3)
    thesaurus.import_(sample.THESAURUS)
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        monkeypatch.setattr(progress, "_listener", assassin := Assassin(cluster))
        thesaurus.add(sample.DOCUMENTS, scheduler=cluster.scheduler_address)
        added = cluster.scheduler.n_tasks
        thesaurus.mine(scheduler=cluster.scheduler_address)
        assert 0 < added < cluster.scheduler.n_tasks
    assert assassin.victim is None
    with Thesaurus.open(demo) as local:
        assert results(thesaurus) == results(local)


def test_a_wrong_address_is_explained(thesaurus):
    with pytest.raises(ThesaurusError, match="tcp://HOST:PORT"):
        thesaurus.add(sample.DOCUMENTS, scheduler="nonsense://127.0.0.1")
