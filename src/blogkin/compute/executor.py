"""Heavy work is a pure function over blocks; an executor decides where the blocks run."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, Protocol, TypeVar

R = TypeVar("R")

# Given a label and a number of steps, if known, opens a bar and yields the call that advances it.
Progress = Callable[[str, int | None], AbstractContextManager[Callable[[], None]]]


def no_progress(label: str, total: int | None) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


class Pending(Protocol):
    """What thread pools' and Dask's futures have in common."""

    def result(self) -> Any: ...
    def cancel(self) -> Any: ...


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


class _SharedLimit:
    """A reference-counted limit of one BLAS thread, since the setting is process-wide."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit = _thread_pools().limit(limits=1, user_api="blas")
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


_BLAS_LIMIT = _SharedLimit()


def single_threaded_blas() -> AbstractContextManager[None]:
    """BLAS splits its sums by thread count, which would change results in the last digit."""
    return _BLAS_LIMIT if "numpy" in sys.modules else nullcontext()


class Executor:
    """Runs blocks on threads. Callers cut blocks by the data alone, never by `workers`."""

    def __init__(self, threads: int | None = None, progress: Progress = no_progress) -> None:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
        self.workers = threads or (len(usable) if usable else os.cpu_count() or 1)
        self.progress = progress

    @property
    def local(self) -> "Executor":
        """The executor for blocks that share memory with the caller."""
        return self

    def map(
        self, function: Callable[..., R], blocks: Iterable[Any], *shared: Any, label: str = ""
    ) -> Iterator[R]:
        """Yield `function(block, *shared)` for each block, in order, with few blocks in flight."""
        total = len(blocks) if isinstance(blocks, Sized) else None
        if total == 1 and self is self.local:
            with single_threaded_blas():
                only = [function(block, *shared) for block in blocks]
            yield from only
            return
        with ExitStack() as stack:
            advance = stack.enter_context((self.progress if label else no_progress)(label, total))
            submit = self._start(stack, function, shared)
            waiting = iter(blocks)
            running = deque(map(submit, islice(waiting, 2 * self.workers)))
            stack.callback(lambda: [task.cancel() for task in running])
            for block in chain(waiting, [_NO_MORE] * len(running)):
                finished = running.popleft().result()
                if block is not _NO_MORE:
                    running.append(submit(block))
                advance()
                yield finished

    def require_shared(self, files: Collection[Path], folder: Path) -> None:
        """Raise unless blocks can read these files and write in this folder, as threads can."""

    def close(self) -> None:
        """Release what outlives a single `map`."""

    def _start(
        self, stack: ExitStack, function: Callable[..., Any], shared: tuple[Any, ...]
    ) -> Callable[[Any], Pending]:
        from concurrent.futures import ThreadPoolExecutor

        stack.enter_context(single_threaded_blas())
        pool = stack.enter_context(ThreadPoolExecutor(self.workers))
        return lambda block: pool.submit(function, block, *shared)


_NO_MORE = object()
