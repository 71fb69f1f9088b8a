"""What every part of the library shares: the open database."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Self

from thesaurus.errors import ThesaurusError
from thesaurus.store import Store

PathLike = str | os.PathLike[str]


class Connected:
    def __init__(self, store: Store) -> None:
        self.store = store

    @classmethod
    def open(cls, path: PathLike, *, create: bool = False) -> Self:
        """Open a database. With `create`, make it if it does not exist."""
        return cls(Store(Path(path), create=create))

    def backup(self, path: PathLike) -> None:
        """Copy the database to a new file, whole or not at all, even while others write to it."""
        target = Path(path)
        if target.exists() or not target.parent.is_dir():
            raise ThesaurusError(f"{target}: name a new file in a folder that exists.")
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as drafts:
            self.store.copy_to(draft := Path(drafts, "copy"))
            shutil.copymode(self.store.path, draft)
            draft.replace(target)

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
