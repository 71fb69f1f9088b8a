"""Keeping nested dataclasses of arrays, lists and sparse matrices in the database's cache."""

import dataclasses
from typing import Any, TypeVar, get_type_hints

import numpy as np
from scipy.sparse import csr_array

from thesaurus.store import Store, caches

T = TypeVar("T")


def parts_of(value: Any, path: str = "") -> dict[str, Any]:
    """Flatten a value into the named parts that `caches.save` takes."""
    if dataclasses.is_dataclass(value):
        return {
            name: part
            for field in dataclasses.fields(value)
            for name, part in parts_of(getattr(value, field.name), f"{path}/{field.name}").items()
        }
    if isinstance(value, csr_array):
        return {f"{path}/{name}": getattr(value, name) for name in (*_SPARSE, "shape")}
    if isinstance(value, np.ndarray) and value.ndim > 1:
        return {path: value.ravel(), f"{path}/shape": value.shape}
    return {path: value}


def restore(store: Store, name: str, stamp: str, kind: type[T], path: str = "") -> T | None:
    """The value that was saved under a path, or None if the cache is absent or stale."""

    def read(kind: Any, path: str) -> Any:
        if dataclasses.is_dataclass(kind) and isinstance(kind, type):
            hints = get_type_hints(kind).items()
            return kind(*(read(hint, f"{path}/{field}") for field, hint in hints))
        shape = caches.load(store, name, stamp, f"{path}/shape")
        if kind is csr_array:
            return csr_array(tuple(read(None, f"{path}/{part}") for part in _SPARSE), tuple(shape))
        if (part := caches.load(store, name, stamp, path)) is None:
            raise LookupError(path)
        return part if shape is None else part.reshape(shape)

    try:
        value: T = read(kind, path)
    except LookupError:
        return None
    return value


_SPARSE = ("data", "indices", "indptr")
