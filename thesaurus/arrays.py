"""Small operations on NumPy arrays that mining and search share. They need no compiler."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from thesaurus.kernels import Floats, Ints


def unit(vectors: Floats) -> Floats:
    """Rows of length 1, whose dot products are cosines. Zero rows stay zero."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9))


def owners(bounds: Ints) -> Ints:
    """For each place below bounds[-1], the number of the stretch that it lies in."""
    return np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))


def bounds_of(lengths: Ints) -> Ints:
    """Where stretches of these lengths start and end when they are laid end to end."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def spans(starts: Ints, lengths: Ints, dtype: type = np.int64) -> Ints:
    """The ranges from each start, of each length, end to end."""
    bounds = bounds_of(lengths)
    shifts: Ints = (starts - bounds[:-1]).astype(dtype, copy=False)
    return np.repeat(shifts, lengths) + np.arange(bounds[-1], dtype=dtype)


def runs(ordered: Ints) -> tuple[Ints, Ints]:
    """The distinct values of an ordered array, and the bounds of each one's run."""
    changes = np.ones(len(ordered) + 1, np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:-1])
    bounds = np.flatnonzero(changes)
    return ordered[bounds[:-1]], bounds
