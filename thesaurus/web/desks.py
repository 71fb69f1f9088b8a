"""A `Thesaurus` serves one thread, so each kind of work has its own and never waits for another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal, TypeVar, get_args

from thesaurus import Thesaurus

T = TypeVar("T")

Kind = Literal["lookup", "review", "search", "corpus", "edit"]


class Desk:
    """One connection, with what it has kept warm, and the thread that uses it."""

    def __init__(self, database: Path) -> None:
        self._thesaurus = Thesaurus.open(database)
        self._thread = ThreadPoolExecutor(1)

    def start(self, work: Callable[[Thesaurus], object]) -> None:
        """Do some work without waiting for it. Its errors are left to the real requests."""
        self._thread.submit(work, self._thesaurus)

    async def run(self, work: Callable[[Thesaurus], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work, self._thesaurus))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._thesaurus.close()


def open_desks(database: Path) -> dict[Kind, Desk]:
    return {kind: Desk(database) for kind in get_args(Kind)}


def warm_up(desks: dict[Kind, Desk]) -> None:
    """Load the analysers, the index and the queue before anyone asks for them."""
    desks["search"].start(_search_once)
    desks["review"].start(_review_once)


def _search_once(thesaurus: Thesaurus) -> None:
    for document in thesaurus.sample_documents():
        thesaurus.search(like=[document], top=1)


def _review_once(thesaurus: Thesaurus) -> None:
    for item in thesaurus.queue(top=1).items:
        thesaurus.evidence(item.a, item.b)
