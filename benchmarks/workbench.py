"""How quickly the workbench answers over HTTP: python -m benchmarks.workbench [DB]

The database is the NASA Thesaurus with retrieval/us-citations, mined. It is built unless one is
named. A copy is served, and each action is timed as the sum of the calls that its page makes.
"""

import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import httpx
import numpy as np

from benchmarks.data import DATA, THESAURI
from benchmarks.timing import THESAURUS, row, thesaurus
from thesaurus import Thesaurus
from thesaurus.search.files import read_queries
from thesaurus.store import lookup

COLLECTION = DATA / "retrieval/us-citations"
ROUNDS = 200


class Session:
    def __init__(self, address: str) -> None:
        self.client = httpx.Client(base_url=address, timeout=300, trust_env=False)
        self.times: dict[tuple[str, int | None], list[float]] = defaultdict(list)
        self.refused = 0
        self._spent = 0.0

    def call(self, name: str, **arguments: object) -> Any:
        start = time.perf_counter()
        response = self.client.post(f"api/{name}", json=arguments)
        self._spent += time.perf_counter() - start
        if response.status_code in (400, 409):  # a cycle, or a term of several concepts
            self.refused += 1
            return None
        return response.raise_for_status().json()

    def record(self, action: str, target: int | None = None) -> None:
        """The calls since the last record make up one action."""
        self.times[action, target].append(1000 * self._spent)
        self._spent = 0.0


def work(session: Session, concepts: dict[str, str], queries: list[str]) -> None:
    call, record, chance = session.call, session.record, random.Random(0)
    call("search", text=queries.pop())
    item = call("queue")["items"][0]
    call("examples", a=item["a"], b=item["b"])
    record("the first answers after starting")
    for concept in chance.sample(sorted(concepts), ROUNDS):
        name = concepts[concept]
        call("suggest", typed=name[: chance.randint(1, len(name))], top=30)
        record("lookup as you type", 50)
        call("show", term=concept, lang="en")
        call("trail", concept=concept)
        record("concept page", 50)
        call("hierarchy", concept=concept)
        record("branch of the hierarchy", 50)
    for text in chance.sample(queries, ROUNDS):
        call("search", text=text)
        record("search for a whole abstract", 200)
    for text in chance.sample(queries, ROUNDS):
        decided = call(chance.choice(["accept", "reject"]), a=item["a"], b=item["b"])
        item = call("queue", top=50, offset=session.refused)["items"][0]
        record("review decision, with the next page of the queue", 50)
        call("examples", a=item["a"], b=item["b"])
        record("examples for a proposal", 50)
        call("search", text=text)
        record("search just after a decision" if decided else "search for a whole abstract", 200)
    for text in chance.sample(queries, ROUNDS // 10):
        call("search", text=text, chart=True)
        record("claim chart")
        call("hierarchy")
        record("top of the hierarchy")
        call("clusters", top=37)
        record("analogical clusters")
        call("coverage")
        record("coverage, counted once")


def build(database: Path) -> None:
    thesaurus("import", database, THESAURI["en"])
    thesaurus("add", database, COLLECTION / "docs.jsonl.gz")
    thesaurus("mine", database)


def measure(database: Path) -> Session:
    with Thesaurus.open(database) as opened:
        concepts = lookup.names_of(opened.store, lookup.concept_ids(opened.store))
    command = [THESAURUS, "serve", database, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            session = Session(server.stderr.readline().split()[1])
            work(session, concepts, list(read_queries(COLLECTION / "queries.jsonl").values()))
        finally:
            server.send_signal(signal.SIGINT)
    return session


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "workbench.db"
        if sys.argv[1:]:
            thesaurus("backup", sys.argv[1], database)
        else:
            build(database)
        session = measure(database)
    row("action", "times", "median, ms", "95th percentile, ms", "slowest, ms", "target, ms")
    row(*["---"] * 6)
    for (action, target), times in session.times.items():
        row(action, len(times), *np.percentile(times, [50, 95, 100]).tolist(), target or "")


if __name__ == "__main__":
    main()
