"""What every part of the library shares: the open database."""

import os
from pathlib import Path
from typing import Self

from thesaurus.store import Store

PathLike = str | os.PathLike[str]


class Connected:
    def __init__(self, store: Store) -> None:
        self.store = store

    @classmethod
    def open(cls, path: PathLike, *, create: bool = False) -> Self:
        """Open a database. With `create`, make it if it does not exist."""
        return cls(Store(Path(path), create=create))

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
