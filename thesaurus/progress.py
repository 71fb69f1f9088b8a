"""How long work reports on itself. The library is silent unless a listener is set."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class Listener:
    """Hears nothing. An interface overrides what it wants to show."""

    def advance(self, task: str, done: int, total: int | None) -> None:
        """`done` steps of a task are complete."""

    def finish(self, task: str) -> None:
        """The task is over."""

    def note(self, message: str) -> None:
        """Something the user should know that is not a result."""


_listener = Listener()


def listen(listener: Listener) -> None:
    global _listener
    _listener = listener


def note(message: str) -> None:
    _listener.note(message)


def track(steps: Iterable[T], task: str, total: int | None = None) -> Iterator[T]:
    """Yield the steps, reporting each one as it is completed."""
    try:
        _listener.advance(task, 0, total)
        for done, step in enumerate(steps, 1):
            yield step
            _listener.advance(task, done, total)
    finally:
        _listener.finish(task)
