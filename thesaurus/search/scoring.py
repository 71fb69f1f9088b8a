"""The compiled loops behind `Lists`."""

import numpy as np

from thesaurus.kernels import Floats, Ints, kernel
from thesaurus.search.best import LAST_RANK
from thesaurus.search.codec import TALLY, TALLY_BITS


@kernel
def place(
    postings: Ints,
    weighting: tuple[Floats, float, Floats],
    lengths: Ints,
    bounds: Ints,
    numbers: Ints,
    placed: Floats,
) -> None:
    """Weigh each list and lay it between its bounds, as a full row if they are wider than it."""
    tfs, slope, norms = weighting
    at = 0
    for slot in range(len(lengths)):
        start, full_row = bounds[slot], bounds[slot + 1] - bounds[slot] > lengths[slot]
        for i in range(lengths[slot]):
            number, tf = postings[at] >> TALLY_BITS, tfs[postings[at] & TALLY]
            weight = tf / (slope * tf + norms[number])
            if full_row:
                placed[start + number] = weight
            else:
                numbers[start + i], placed[start + i] = number, weight
            at += 1


@kernel
def search(
    queries: tuple[Ints, Ints, Floats],
    lists: tuple[Ints, Ints, Floats],
    barred: tuple[Floats, Ints],
    ranks: Ints,
    scores: Floats,
    bits: Ints,
    keys: Ints,
) -> None:
    """Sum each query's lists into `scores`, of which `bits` is a view, and keep its best keys."""
    bounds, slots, weights = queries
    starts, numbers, values = lists
    row_starts = np.zeros(len(slots) + 3, np.int64)
    row_weights = np.zeros(len(slots) + 3, np.float32)
    for query in range(len(keys)):
        for i in range(len(scores)):
            scores[i] = barred[0][i]
        if barred[1][query] >= 0:
            scores[barred[1][query]] = -np.inf
        rows = 0
        for term in range(bounds[query], bounds[query + 1]):
            start, end = starts[slots[term]], starts[slots[term] + 1]
            if end - start == len(scores):
                row_starts[rows], row_weights[rows] = start, weights[term]
                rows += 1
            else:
                _add_list(scores, weights[term], numbers[start:end], values[start:end])
        for row in range(rows, rows + 3):
            row_starts[row], row_weights[row] = row_starts[max(rows - 1, 0)], 0
        for row in range(0, rows, 4):
            _add_four_rows(scores, row_weights[row:], row_starts[row:], values)
        _select(bits, ranks, keys[query])


@kernel
def _add_list(scores: Floats, weight: float, numbers: Ints, values: Floats) -> None:
    for i in range(len(values)):
        scores[numbers[i]] += weight * values[i]


@kernel
def _add_four_rows(scores: Floats, weights: Floats, starts: Ints, values: Floats) -> None:
    """Four at a time, since reading and writing the scores is half the cost of adding one."""
    a, b, c, d = values[starts[0] :], values[starts[1] :], values[starts[2] :], values[starts[3] :]
    wa, wb, wc, wd = weights[0], weights[1], weights[2], weights[3]
    for i in range(len(scores)):
        scores[i] += wa * a[i] + wb * b[i] + wc * c[i] + wd * d[i]


@kernel
def _select(bits: Ints, ranks: Ints, heap: Ints) -> None:
    """Keep the highest keys in a heap. Positive floats are ordered as their bits are.

    Documents are dealt into groups. If k groups have a score that reaches some floor, no document
    below it is among the best k, and few groups need a closer look.
    """
    groups = min(len(bits), 16 * len(heap))
    highest = np.zeros(groups, np.int32)
    for start in range(0, len(bits), groups):
        part = bits[start : start + groups]
        for group in range(len(part)):
            highest[group] = max(highest[group], part[group])
    floor = np.int32(1)
    for bit in range(30, 15, -1):
        trial, reaching = np.int32(floor | 1 << bit), 0
        for group in range(groups):
            reaching += highest[group] >= trial
        if reaching >= len(heap):
            floor = trial
    for group in range(groups):
        if highest[group] >= floor:
            for number in range(group, len(bits), groups):
                if bits[number] >= floor:
                    _push(heap, np.int64(bits[number]) << 32 | LAST_RANK - ranks[number])


@kernel
def _push(heap: Ints, key: int) -> None:
    """Put a key in place of the lowest, if it is higher."""
    if key > heap[0]:
        at, child = 0, 1
        while child < len(heap):
            child += child + 1 < len(heap) and heap[child + 1] < heap[child]
            if heap[child] >= key:
                break
            heap[at], at, child = heap[child], child, 2 * child + 1
        heap[at] = key


@kernel
def look_up(
    queries: Ints,
    slots: Ints,
    lists: tuple[Ints, Ints, Floats],
    size: int,
    wanted: Ints,
    table: Floats,
) -> None:
    """Find by bisection each term's weight in the documents that are wanted for its query."""
    starts, numbers, values = lists
    for term in range(len(slots)):
        start, end = starts[slots[term]], starts[slots[term] + 1]
        for column in range(table.shape[1]):
            number = wanted[queries[term], column]
            if end - start == size:
                table[term, column] = values[start + number]
                continue
            low, high = start, end
            while low < high:
                middle = (low + high) >> 1
                low, high = (middle + 1, high) if numbers[middle] < number else (low, middle)
            if low < end and numbers[low] == number:
                table[term, column] = values[low]
