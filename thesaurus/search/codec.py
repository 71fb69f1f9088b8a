"""Posting lists as blocks of bytes.

A posting is a number, usually a document's, above a tally. A block is a run of whole lists. Each
list is the step from the key before, then for each posting the step from the number before with
two flags (its tally is over 1; it is the last), then that tally. All are varints.
"""

from itertools import pairwise

import numpy as np

from thesaurus.arrays import bounds_of
from thesaurus.kernels import Ints, kernel

# A tally is 2 * count - 1, and one more if the unit is among the document's opening words.
TALLY_BITS = 11
TALLY = (1 << TALLY_BITS) - 1
COUNTS = (np.arange(TALLY + 1) + 1) // 2  # for each tally
OPENS = 1 - np.arange(TALLY + 1) % 2

# A little over a page: SQLite then fills an overflow page and packs the remainders together.
_BLOCK_BYTES = 4600


def encode(keys: Ints, bounds: Ints, postings: Ints) -> tuple[Ints, list[bytes]]:
    """The lists of some ascending keys as blocks, with the first key of each block."""
    data = np.empty(6 * len(keys) + 7 * len(postings), np.uint8)
    starts = np.full(len(keys) + 1, -1)
    _encode(keys, bounds, postings, data, starts)
    opening = np.flatnonzero(starts >= 0)
    return keys[opening[:-1]], [data[a:b].tobytes() for a, b in pairwise(starts[opening].tolist())]


def decode(blocks: list[bytes], keys: Ints) -> tuple[Ints, Ints]:
    """The length of the list of each of some ascending keys, and those lists end to end."""
    data = np.frombuffer(b"".join(blocks), np.uint8)
    lengths, postings = np.zeros(len(keys), np.int64), np.empty(len(data), np.int64)
    bounds = bounds_of(np.fromiter(map(len, blocks), np.int64, len(blocks)))
    return lengths, postings[: _decode(data, bounds, keys, lengths, postings)]


@kernel
def _encode(keys: Ints, bounds: Ints, postings: Ints, data: Ints, starts: Ints) -> None:
    at, opened, key = bounds[0], -_BLOCK_BYTES, 0
    for i in range(len(keys)):
        if at - opened >= _BLOCK_BYTES:
            starts[i], opened, key = at, at, 0
        at = _put(data, at, keys[i] - key)
        key, before = keys[i], 0
        for p in range(bounds[i], bounds[i + 1]):
            number, tally = postings[p] >> TALLY_BITS, postings[p] & TALLY
            at = _put(
                data, at, (number - before) << 2 | (tally > 1) << 1 | (p + 1 == bounds[i + 1])
            )
            if tally > 1:
                at = _put(data, at, tally)
            before = number
    starts[len(keys)] = at


@kernel
def _decode(data: Ints, bounds: Ints, keys: Ints, lengths: Ints, postings: Ints) -> int:
    wanted = size = 0
    for block in range(len(bounds) - 1):
        at, key = bounds[block], 0
        beyond = 1 << 62 if block + 2 == len(bounds) else _get(data, bounds[block + 1])[0]
        while at < bounds[block + 1]:
            step, at = _get(data, at)
            key += step
            while wanted < len(keys) and keys[wanted] < key:
                wanted += 1
            if wanted == len(keys) or keys[wanted] >= beyond:
                break
            end, number, flagged = size, 0, 0
            while not flagged & 1:
                flagged, at = _get(data, at)
                number, tally = number + (flagged >> 2), 1
                if flagged & 2:
                    tally, at = _get(data, at)
                postings[end] = number << TALLY_BITS | tally
                end += 1
            if keys[wanted] == key:
                lengths[wanted], size = end - size, end
    return size


@kernel
def _put(data: Ints, at: int, value: int) -> int:
    while value >= 128:
        data[at] = value & 127 | 128
        at, value = at + 1, value >> 7
    data[at] = value
    return at + 1


@kernel
def _get(data: Ints, at: int) -> tuple[int, int]:
    value = shift = 0
    while data[at] >= 128:
        value |= (data[at] & 127) << shift
        at, shift = at + 1, shift + 7
    return value | data[at] << shift, at + 1
