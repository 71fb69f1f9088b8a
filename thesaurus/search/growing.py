"""Arrays that grow as a search reads more of the index."""

from typing import Any

import numpy as np

from thesaurus.corpus.counting import find
from thesaurus.kernels import Ints


class Slots:
    """Numbers units from 0 as they are first asked for."""

    def __init__(self) -> None:
        self._units = self._slots = np.empty(0, np.int64)

    def of(self, units: Ints) -> tuple[Ints, Ints]:
        """The slot of each unit; and the units that are new, in the order of their slots."""
        wanted, inverse = np.unique(units, return_inverse=True)
        new = wanted[find(self._units, wanted) < 0]
        if len(new):
            places = np.searchsorted(self._units, new)
            self._slots = np.insert(self._slots, places, len(self._slots) + np.arange(len(new)))
            self._units = np.insert(self._units, places, new)
        return self._slots[np.searchsorted(self._units, wanted)][inverse], new


def with_room(array: Any, used: int, needed: int) -> Any:
    """The array, or a longer one that starts with what is used of it and goes on with zeros."""
    if needed <= len(array):
        return array
    larger = np.zeros(2 * needed, array.dtype)
    larger[:used] = array[:used]
    return larger
