"""Writing a file whole or not at all."""

import gzip
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from thesaurus.errors import ThesaurusError
from thesaurus.store.database import is_database

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def for_xml(text: str) -> str:
    """XML has no way to write most control characters."""
    return _NOT_IN_XML.sub("\ufffd", text)


@contextmanager
def replacing(path: Path, database: Path) -> Iterator[IO[bytes]]:
    """A file that takes the path's place once it is complete. A name in .gz is compressed."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        _refuse_database(path, database)
        with draft.open("xb") as file:
            if path.suffix.lower() == ".gz":
                with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as packed:
                    yield cast(IO[bytes], packed)
            else:
                yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        cause = error.strerror or error
        raise ThesaurusError(f"{path}: cannot be written ({cause}). Nothing changed.") from None
    finally:
        if draft.exists():
            draft.unlink()


def _refuse_database(path: Path, database: Path) -> None:
    ours = re.sub("-(wal|shm|journal)$", "", str(path.resolve())) == str(database.resolve())
    if path.exists() and not path.is_file():
        raise ThesaurusError(f"{path}: is a folder or a device. Name a file.")
    if ours or is_database(path):
        raise ThesaurusError(f"{path}: an export never overwrites a database. Name another file.")
