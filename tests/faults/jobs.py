"""Work for a test to interrupt: `python jobs.py JOB DB` prints a line, then does the job."""

import sys
from pathlib import Path

from thesaurus import Thesaurus, ThesaurusError, sample
from thesaurus.corpus import batches
from thesaurus.graph.queue import Selection

LARGE = "".join(f"term {n}\n  BT term {n // 3}\n  UF other {n}\n" for n in range(1, 4000))


def import_(thesaurus):
    file = thesaurus.store.path.with_name("large.txt")
    file.write_text(LARGE)
    thesaurus.import_(file)


def add(thesaurus):
    batches.BATCH_DOCUMENTS = 3
    file = thesaurus.store.path.with_name("changed.jsonl")
    text = sample.DOCUMENTS.read_text("utf-8")
    file.write_text(text.replace("sensor", "gauge") + text.replace("INVENTED", "MORE"), "utf-8")
    thesaurus.add(file)


def mine(thesaurus):
    thesaurus.mine(paper=True)


def remove(thesaurus):
    if thesaurus.stats().documents == 40:
        thesaurus.remove("INVENTED-EN-01", "INVENTED-JA-03")


def accept(thesaurus):
    if not thesaurus.log():
        thesaurus.accept_all(Selection())


JOBS = {"import": import_, "add": add, "mine": mine, "remove": remove, "accept": accept}

if __name__ == "__main__":
    job, database = JOBS[sys.argv[1]], Path(sys.argv[2])
    with Thesaurus.open(database) as opened:
        opened.search("pump ポンプ"), opened.search("ポンプ")  # so that no kill is spent on imports
        print("ready", flush=True)
        try:
            job(opened)
        except ThesaurusError as error:
            sys.exit(str(error))
