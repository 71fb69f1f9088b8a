"""Spread work over the cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

import loky

from thesaurus.errors import ThesaurusError

T = TypeVar("T")
R = TypeVar("R")

_IDLE_SECONDS = 10


def cores() -> int:
    """The cores that this process may use; LOKY_MAX_CPU_COUNT lowers it."""
    return int(loky.cpu_count())


def in_processes(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Map a module-level function over items in worker processes, lazily and in order."""
    items = iter(items)
    first = list(islice(items, 3))
    if len(first) < 3 or cores() == 1:  # starting the workers would cost more than it saves
        yield from map(function, chain(first, items))
        return
    pool = loky.get_reusable_executor(cores(), timeout=_IDLE_SECONDS)
    try:
        yield from _map(pool, function, chain(first, items))
    except BrokenExecutor as error:
        raise ThesaurusError(
            "A worker process died, perhaps for lack of memory. Finished work is kept; "
            "run the command again to carry on."
        ) from error
    except BaseException:
        pool.shutdown(wait=False, kill_workers=True)
        raise


def in_threads(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """The same in threads, for kernels and NumPy calls, which release the GIL."""
    with ThreadPoolExecutor(cores()) as pool:
        yield from _map(pool, function, items)


def _map(pool: Executor, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Unlike `Executor.map`, read only a few items ahead, so that memory stays bounded."""
    running: deque[Future[R]] = deque()
    ahead = 2 * cores()
    for item in items:
        running.append(pool.submit(function, item))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
