"""When freed memory goes back to the system."""

import ctypes
import sys

LARGE_CELLS = 2_000_000
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # the options of mallopt


def release_freed_memory(cells: int) -> None:
    """Call it after a step that freed the blocks of a matrix with so many cells.

    glibc keeps freed blocks for reuse, but the next step's large arrays cannot use them.
    """
    if sys.platform == "linux" and cells >= LARGE_CELLS:
        trim = getattr(ctypes.CDLL(None), "malloc_trim", None)  # musl has none
        if trim:
            trim(0)


def keep_freed_memory() -> None:
    """Have glibc reuse freed blocks, on any thread, which saves their page faults."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_MMAP_THRESHOLD, 32_000_000)
        set_option(_TRIM_THRESHOLD, 64_000_000)
        set_option(_ARENA_MAX, 1)
