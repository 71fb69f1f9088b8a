"""Writers are killed at seeded moments. KILL_ROUNDS=40 makes it the long run of 200 kills."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from faults.jobs import JOBS

from thesaurus import Thesaurus, sample
from thesaurus.corpus import batches

ROUNDS = int(os.environ.get("KILL_ROUNDS", "2"))
SCRIPT = Path(__file__).with_name("jobs.py")


def state(thesaurus):
    """All that a user can see of a database."""
    hits = [
        [(hit.id, round(hit.score, 5)) for hit in thesaurus.search(text, top=50, fold=False)]
        for text in ("a gauge and a protrusion", "突起")
    ]
    exported = thesaurus.store.path.with_name("state.csv")
    thesaurus.export(exported, proposals=True)
    return thesaurus.stats(), thesaurus.coverage(), hits, exported.read_text("utf-8")


def start(job, database):
    process = subprocess.Popen(
        [sys.executable, SCRIPT, job, database], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    assert process.stdout.readline() == b"ready\n", process.stderr.read()
    return process


def workers_of(process, wanted=1):
    """Wait until the process has started its workers."""
    while process.poll() is None:
        with suppress(psutil.Error):
            children = psutil.Process(process.pid).children()
            if len(workers := [c for c in children if "popen_loky" in str(c.cmdline())]) >= wanted:
                return workers
        time.sleep(0.01)
    pytest.skip("one core, so there are no workers")


def assert_ended(workers):
    _, alive = psutil.wait_procs(workers, timeout=30, callback=None) if workers else ([], [])
    assert not [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("job", JOBS)
def test_a_killed_writer_loses_nothing_and_can_run_again(job, demo, tmp_path, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # no kill is spent on starting workers
    monkeypatch.setattr(batches, "BATCH_DOCUMENTS", batches.BATCH_DOCUMENTS)  # a job changes it
    with Thesaurus.open(shutil.copy(demo, tmp_path / "undisturbed.db")) as thesaurus:
        before, began = state(thesaurus), time.perf_counter()
        JOBS[job](thesaurus)
        duration, after = time.perf_counter() - began, state(thesaurus)
    assert before != after
    chance = random.Random(job)
    for round_ in range(ROUNDS):
        database = shutil.copy(demo, tmp_path / f"{round_}.db")
        with start(job, database) as process:
            time.sleep(chance.uniform(0, 1.5 * duration))
            process.kill()
        with Thesaurus.open(database) as thesaurus:
            assert not [problem for problem in thesaurus.check() if problem.severity == "error"]
            if job == "add":  # which commits by batch
                assert state(thesaurus)[0].documents >= before[0].documents
            else:
                assert state(thesaurus) in (before, after)
            JOBS[job](thesaurus)
            assert state(thesaurus) == after


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_an_interrupted_add(how, demo, tmp_path):
    with start("add", shutil.copy(demo, tmp_path / "copy.db")) as process:
        workers = workers_of(process, 2)
        time.sleep(0.5)
        process.send_signal(how)
        assert process.wait(60) != 0
        assert_ended(workers)


def test_a_dead_worker_is_explained(demo, tmp_path):
    with start("add", database := shutil.copy(demo, tmp_path / "copy.db")) as process:
        workers_of(process)[0].kill()
        assert b"run the command again" in process.communicate(timeout=120)[1]
    with Thesaurus.open(database) as thesaurus:
        assert thesaurus.add(sample.DOCUMENTS).skipped == []
        assert not [problem for problem in thesaurus.check() if problem.severity == "error"]
