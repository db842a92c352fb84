"""Loops that Numba compiles, and that tiny inputs run as they are."""

import sys
import threading
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")

# Importing Numba and loading one cached loop costs about as much as this many plain steps.
PLAIN_STEPS = 600_000
_SOONER = 10  # once it is imported, another loop costs far less

_compiling = threading.Lock()


class Kernel(Generic[P, R]):
    """A loop over arrays, compiled on first use and cached on disk. It releases the GIL.

    A kernel calls no other kernel and, where `sized` is used, must give the same values
    compiled or not: no fast-math, and no integer overflow.
    """

    def __init__(self, plain: Callable[P, R], **options: Any) -> None:
        self.plain = plain
        self._options = options
        self._compiled: Callable[P, R] | None = None
        self._plain_steps = 0

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        with _compiling:
            if self._compiled is None:
                import numba

                jit = numba.njit(cache=True, nogil=True, error_model="numpy", **self._options)
                self._compiled = cast(Callable[P, R], jit(self.plain))
        return self._compiled(*args, **kwargs)

    def sized(self, steps: int) -> Callable[P, R]:
        """The loop for about `steps` inner steps: plain until that has cost as much as Numba."""
        self._plain_steps += steps
        patience = PLAIN_STEPS // _SOONER if "numba" in sys.modules else PLAIN_STEPS
        return self.plain if self._plain_steps < patience and self._compiled is None else self


def kernel(plain: Callable[P, R]) -> Kernel[P, R]:
    """Mark a function as a kernel."""
    return Kernel(plain)


def vector_kernel(plain: Callable[P, R]) -> Kernel[P, R]:
    """Mark a kernel whose sums may be reordered for SIMD. Always run it compiled."""
    return Kernel(plain, fastmath={"reassoc", "contract", "nsz", "arcp"})
