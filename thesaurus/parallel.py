"""Spread work over the cores, or over a Dask cluster."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import chain, islice
from operator import call
from typing import Any, TypeVar

import loky

from thesaurus.errors import ThesaurusError

T = TypeVar("T")
R = TypeVar("R")

_IDLE_SECONDS = 10
_CONNECT_SECONDS = 10
_YOUNG_OBJECTS = 200_000  # between searches for cycles, which at 700 take a tenth of the time

_client: ContextVar[Any] = ContextVar("the Dask client", default=None)


def cores() -> int:
    """The cores that this process may use; LOKY_MAX_CPU_COUNT lowers it."""
    return int(loky.cpu_count())


def in_processes(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Map a module-level function over items in worker processes, lazily and in order."""
    if _client.get():
        yield from _on_cluster(function, items)
        return
    items = iter(items)
    first = list(islice(items, 3))
    if len(first) < 3 or cores() == 1:  # starting the workers would cost more than it saves
        yield from map(function, chain(first, items))
        return
    pool = loky.get_reusable_executor(cores(), timeout=_IDLE_SECONDS, initializer=_follow_parent)
    try:
        yield from _map(partial(pool.submit, function), chain(first, items), cores())
    except BrokenExecutor as error:
        raise ThesaurusError(
            "A worker process died, perhaps for lack of memory. Finished work is kept; "
            "run the command again to carry on."
        ) from error
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise


def in_threads(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """The same in threads, for kernels and NumPy calls, which release the GIL."""
    with ThreadPoolExecutor(cores()) as pool:
        yield from _map(lambda item: pool.submit(function, item), items, cores())


def in_blocks(function: Callable[[T], R], blocks: Iterable[T]) -> Iterator[R]:
    """In threads, or on the cluster, for a pure function that has large arrays bound to it."""
    return (_on_cluster if _client.get() else in_threads)(function, blocks)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For work that makes millions of objects and hardly a cycle."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@contextmanager
def cluster(scheduler: str | None) -> Iterator[None]:
    """Within this block, work that can leave the process goes to a Dask scheduler, if named."""
    if scheduler is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise ThesaurusError(
            "A scheduler needs Dask. Install patent-thesaurus[cluster]."
        ) from error
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ThesaurusError(
            f"No Dask scheduler answers at {scheduler}. Give its address as tcp://HOST:PORT."
        ) from error
    token = _client.set(client)
    try:
        yield
    finally:
        _client.reset(token)
        client.close()


def _on_cluster(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    client = _client.get()
    # A task, unlike scattered data, is sent once and is still made again if its worker dies.
    sent = client.submit(partial(_same, function), pure=False)

    def submit(item: T) -> Any:
        return client.submit(call, sent, client.submit(partial(_same, item), pure=False))

    return _map(submit, items, max(1, sum(client.nthreads().values())))


def _same(value: T) -> T:
    return value


def _map(submit: Callable[[T], Future[R]], items: Iterable[T], workers: int) -> Iterator[R]:
    """Unlike `Executor.map`, read only a few items ahead, so that memory stays bounded."""
    running: deque[Future[R]] = deque()
    for item in items:
        running.append(submit(item))
        if len(running) > 2 * workers:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def _follow_parent() -> None:
    """In a worker: leave Ctrl-C to the parent, and end if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_YOUNG_OBJECTS)
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
