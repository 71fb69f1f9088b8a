"""A `Thesaurus` serves one thread, so each kind of work has its own and never waits for another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Literal, get_args

from thesaurus import Thesaurus
from thesaurus.errors import DatabaseError

Kind = Literal["lookup", "survey", "review", "search", "coverage", "edit"]
Work = Callable[[Thesaurus], object]

PATIENCE = 2  # the seconds that unfinished work gets after Ctrl-C


class Desk:
    """One connection, with what it has kept warm, and the thread that uses it.

    An executor would not do: Python waits at exit for its work, however long that takes.
    """

    def __init__(self, database: Path) -> None:
        self._jobs: SimpleQueue[tuple[Work, Future[object]] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, args=[Thesaurus.open(database)], daemon=True)
        self._thread.start()

    def start(self, work: Work) -> Future[object]:
        future: Future[object] = Future()
        self._jobs.put((work, future))
        return future

    async def run(self, work: Work) -> object:
        try:
            return await asyncio.wrap_future(self.start(work))
        except asyncio.CancelledError:
            raise DatabaseError("The workbench stopped before this was done.") from None

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(PATIENCE)

    def _serve(self, thesaurus: Thesaurus) -> None:
        with thesaurus:
            while job := self._jobs.get():
                work, future = job
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(work(thesaurus))
                    except Exception as error:
                        future.set_exception(error)


def open_desks(database: Path) -> dict[Kind, Desk]:
    return {kind: Desk(database) for kind in get_args(Kind)}


def warm_up(desks: dict[Kind, Desk]) -> None:
    """Load the analysers, the index and the queue early. Errors are left to real requests."""
    desks["search"].start(_search_once)
    desks["review"].start(Thesaurus.queue)


def _search_once(thesaurus: Thesaurus) -> None:
    for document in thesaurus.sample_documents():
        thesaurus.search(like=[document])
