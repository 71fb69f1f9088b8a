"""Arrays and lists of strings as compact blobs."""

from typing import Any

import numpy as np
import orjson
import zstandard

_JSON, _PLAIN, _DELTAS = b"j", b"p", b"d"
_WIDTHS = (np.uint8, np.int8, np.uint16, np.int16, np.int32, np.int64)


def pack(value: Any) -> bytes:
    """Pack a one-dimensional array, or anything that JSON can hold."""
    if not isinstance(value, np.ndarray):
        return _JSON + zstandard.compress(orjson.dumps(value))
    kind, stored = _PLAIN, value
    if value.dtype.kind == "i" and len(value):
        stored = _narrow(value)
        if stored.itemsize > 2:  # positions are large, but close to one another
            deltas = _narrow(np.diff(value, prepend=value.dtype.type(0)))
            if deltas.itemsize < stored.itemsize or (value[1:] >= value[:-1]).all():
                kind, stored = _DELTAS, deltas
    header = kind + f"{value.dtype.str}{stored.dtype.str}".encode()
    return header + zstandard.compress(stored.tobytes())


def unpack(blob: bytes) -> Any:
    if blob[:1] == _JSON:
        return orjson.loads(zstandard.decompress(blob[1:]))
    dtype, stored_as = blob[1:4].decode(), blob[4:7].decode()
    stored = np.frombuffer(zstandard.decompress(blob[7:]), stored_as)
    return np.cumsum(stored, dtype=dtype) if blob[:1] == _DELTAS else stored.astype(dtype)


def _narrow(values: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    low, high = int(values.min()), int(values.max())
    width = next(w for w in _WIDTHS if np.iinfo(w).min <= low and high <= np.iinfo(w).max)
    return values.astype(width, copy=False)
