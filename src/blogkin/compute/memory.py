"""Gives freed memory back to the system between the steps of a large build."""

import ctypes
import sys

LARGE_CELLS = 2_000_000


def release_freed_memory(cells: int) -> None:
    """Call it after a step that freed the blocks of a matrix with so many cells.

    glibc keeps freed blocks for reuse, but the next step's large arrays cannot use them.
    """
    if sys.platform == "linux" and cells >= LARGE_CELLS:
        trim = getattr(ctypes.CDLL(None), "malloc_trim", None)  # musl has none
        if trim:
            trim(0)
