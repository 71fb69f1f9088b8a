"""The history of the editor's work: log, undo and diff."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from thesaurus.graph.diff import Difference, differences
from thesaurus.graph.edits import Editor
from thesaurus.graph.history import undo
from thesaurus.library.base import Connected, PathLike
from thesaurus.store import Store, history, lookup
from thesaurus.store.database import is_database
from thesaurus.store.history import Change
from thesaurus.store.sources import EDITOR


@dataclass
class Outcome:
    """What an edit or a decision did."""

    summary: str = ""
    change: int | None = None  # its number in the log; None if all was so already
    concept: str | None = None  # the concept that was made or edited
    decided: int = 0
    refused: list[str] = field(default_factory=list)  # in bulk: why some proposals stay open


class Changes(Connected):
    @contextmanager
    def _change(self) -> Iterator[tuple[Editor, Outcome]]:
        """One transaction and one entry in the log, under the summary that the caller sets."""
        outcome = Outcome()
        with self.store.writing():
            with history.recording(self.store) as images:
                yield Editor(self.store), outcome
            if images:
                with self.store.writing("thesaurus"):
                    outcome.change = history.save(self.store, outcome.summary, images).id

    def log(self, top: int | None = None) -> list[Change]:
        """The editor's changes, the latest first."""
        return history.log(self.store, top)

    def undo(self, change: int | None = None) -> Change:
        """Take back the last change that stands, or the one with this number."""
        with self.store.writing("thesaurus"):
            return undo(self.store, change)

    @staticmethod
    def diff(old: PathLike, new: PathLike) -> list[Difference]:
        """What changed from one database or thesaurus file to another."""
        paths = [Path(old), Path(new)]
        with ExitStack() as stack:
            # Ids hold the name of their source, so a file is read under that of the other side.
            opened = {path: _open(path, stack) for path in paths if is_database(path)}
            opened = opened or {paths[1]: _read(paths[1], None, stack)}
            name = _usual_prefix(next(iter(opened.values())))
            return differences(*(opened.get(path) or _read(path, name, stack) for path in paths))


def _open(path: Path, stack: ExitStack, *, create: bool = False) -> Store:
    store = stack.enter_context(Connected.open(path, create=create)).store
    if not create:
        stack.enter_context(store.reading())
    return store


def _usual_prefix(store: Store) -> str | None:
    prefixes = Counter(concept.partition(":")[0] for concept in lookup.concept_ids(store))
    return next((prefix for prefix, _ in prefixes.most_common() if prefix != EDITOR), None)


def _read(path: Path, name: str | None, stack: ExitStack) -> Store:
    from tempfile import TemporaryDirectory

    from thesaurus.graph.importing import import_files

    store = _open(Path(stack.enter_context(TemporaryDirectory())) / "diff.db", stack, create=True)
    import_files(store, [path], None, name)
    return store
