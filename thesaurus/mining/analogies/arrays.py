"""Small operations on arrays that both methods use."""

from collections.abc import Sequence

import numpy as np

from thesaurus.corpus.counting import distinct
from thesaurus.kernels import Ints


def numbered(strings: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct strings in order, and the number of each string given."""
    names = sorted(set(strings))
    numbers = {name: number for number, name in enumerate(names)}
    return names, np.fromiter(map(numbers.__getitem__, strings), np.int32, len(strings))


def variety(groups: Ints, members: Ints) -> Ints:
    """For each group, by its number, how many different members it has."""
    return np.bincount(distinct(groups.astype(np.int64) << 32 | members) >> 32)
