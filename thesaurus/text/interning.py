"""Numbering strings and spans without a Python object for each one.

Things are told apart by a 64-bit hash, which is the same in every process and every batch.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from thesaurus.kernels import Ints, kernel, mix

SCATTER = -0x61C8864680B583EB  # a product with it has well-mixed high bits


@kernel
def hash_spans(data: Ints, starts: Ints, ends: Ints) -> Ints:
    """A hash of each data[start:end]."""
    hashes = np.empty(len(starts), np.int64)
    for span in range(len(starts)):
        state = 0
        for i in range(starts[span], ends[span]):
            state = (state + data[i] + 1) * 0x5851F42D4C957F2D
            state ^= state >> 41
        hashes[span] = mix(state, ends[span] - starts[span])
    return hashes


def hash_strings(strings: Sequence[str]) -> Ints:
    """A hash of each string."""
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    ends = np.cumsum(lengths)
    return hash_spans(code_points("".join(strings)), ends - lengths, ends)


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)


def number_slices(text: str, points: Ints, starts: Ints, ends: Ints) -> tuple[list[str], Ints]:
    """The distinct slices of a text, whose code points are given, and the number of each slice."""
    numbers, firsts = number_hashes(hash_spans(points, starts, ends))
    spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    return [text[start:end] for start, end in spans], numbers


def distinct_strings(strings: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct strings as they appear, and the number of each string."""
    distinct: dict[str, int] = {}
    numbers = [distinct.setdefault(string, len(distinct)) for string in strings]
    return list(distinct), np.array(numbers, np.int32)


def renumber(values: Ints) -> tuple[Ints, Ints]:
    """Number the distinct integers as they appear: each one's number, and each number's value."""
    numbers, firsts = number_hashes(values.astype(np.int64) * 0x9E3779B1)
    return numbers, values[firsts]


@kernel
def number_hashes(hashes: Ints) -> tuple[Ints, Ints]:
    """Number the distinct hashes as they appear: each one's number, and each number's first."""
    numbers = np.empty(len(hashes), np.int32)
    firsts = np.empty(len(hashes), np.int32)
    distinct = np.empty(len(hashes), np.int64)
    table = np.zeros(1024, np.int32)  # a number plus one; 0 is a free slot
    count = 0
    for i in range(len(hashes)):
        slot = _slot(table, distinct, hashes[i])
        numbers[i] = table[slot] - 1
        if table[slot] == 0:
            numbers[i], firsts[count], distinct[count] = count, i, hashes[i]
            count += 1
            table[slot] = count
            if 2 * count > len(table):
                table = np.zeros(4 * len(table), np.int32)
                for number in range(count):
                    table[_slot(table, distinct, distinct[number])] = number + 1
    return numbers, firsts[:count]


@kernel
def _slot(table: Ints, distinct: Ints, value: int) -> int:
    slot = value & (len(table) - 1)
    while table[slot] and distinct[table[slot] - 1] != value:
        slot = (slot + 1) & (len(table) - 1)
    return slot
