"""Loops that Numba compiles, and that tiny inputs run as they are."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")

# Importing Numba and loading one cached loop costs about as much as this many plain steps.
PLAIN_STEPS = 600_000
_PLAIN_STEPS_ONCE_IMPORTED = PLAIN_STEPS // 10  # loading another cached loop costs far less

_compiling = threading.Lock()
_pending_steps: list[Callable[[], object]] = []


class Kernel(Generic[P, R]):
    """A loop over arrays, compiled on first use and cached on disk. It releases the GIL.

    A kernel calls only the `subroutine`s of its own file. Where `sized` is used, it must give the
    same values compiled or not: no fast-math, and no result that depends on integer overflow.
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

                while _pending_steps:
                    _pending_steps.pop()()
                dispatcher = numba.njit(
                    self.plain, nogil=True, error_model="numpy", **self._options
                )
                with suppress(RuntimeError):  # no folder is writable, so compile in every run
                    dispatcher.enable_caching()
                self._compiled = cast(Callable[P, R], dispatcher)
        return self._compiled(*args, **kwargs)

    def sized(self, steps: int) -> Callable[P, R]:
        """The version to call for a job of about `steps` inner iterations.

        It is the uncompiled one until this kernel's jobs add up to the cost of loading Numba.
        """
        self._plain_steps += steps
        limit = _PLAIN_STEPS_ONCE_IMPORTED if "numba" in sys.modules else PLAIN_STEPS
        return self.plain if self._plain_steps < limit and self._compiled is None else self


def expect_large_job() -> None:
    """Load Numba before a job of many blocks, whose first few would else run uncompiled."""
    import_module("numba")


def kernel(plain: Callable[P, R]) -> Kernel[P, R]:
    """Mark a function as a kernel."""
    return Kernel(plain)


def subroutine(plain: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call. It is compiled as part of them."""

    @before_compiling
    def register() -> None:
        from numba.extending import register_jitable

        register_jitable(error_model="numpy", forceinline=True)(plain)

    return plain


def before_compiling(step: Callable[[], None]) -> None:
    """Put off a step that needs Numba until a kernel does."""
    _pending_steps.append(step)


def vector_kernel(plain: Callable[P, R]) -> Kernel[P, R]:
    """Mark a kernel whose sums may be reordered for SIMD. Always run it compiled."""
    return Kernel(plain, fastmath={"reassoc", "contract", "nsz", "arcp"})
