"""The one way to compile a function, and the hashing that kernels share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numpy.typing import NDArray

from thesaurus import progress

F = TypeVar("F", bound=Callable[..., Any])

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


class _Cache(FunctionCache):  # type: ignore[misc]
    """Loads compiled code without starting the compiler, which would take half a second."""

    def load_overload(self, sig: object, target_context: object) -> object:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def kernel(function: F) -> F:
    """Compile on first use and keep the result on disk. The code runs without the GIL."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = _Cache(function)
    return cast(F, compiled)


@kernel
def mix(seed: int, value: int) -> int:
    """Fold a value into a 64-bit hash. Every bit of the result depends on both."""
    x = (seed ^ value) * -0x61C8864680B583EB
    x = (x ^ ((x >> 32) & 0xFFFFFFFF)) * -0x4B47D0C1B1E3A7C5
    return x ^ ((x >> 29) & 0x7FFFFFFFF)


class _Announcer(event.Listener):  # type: ignore[misc]
    announced = False

    def on_start(self, _: object) -> None:
        if not self.announced:
            self.announced = True
            progress.note("Compiling for this machine. Each part is compiled only once.")

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _Announcer())
