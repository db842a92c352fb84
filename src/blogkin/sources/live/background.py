"""An event loop in a thread of its own.

The caller may be inside another loop, as in a notebook, and time-outs must not run down while
the caller works on a result.
"""

import asyncio
import threading
from collections.abc import Callable, Collection, Coroutine, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from functools import partial
from typing import Any

Submit = Callable[[Coroutine[Any, Any, Any]], Future[Any]]

_SECONDS_TO_STOP = 1.0
# On Windows, Ctrl-C does not end a wait that has no time limit.
_SECONDS_TO_WAIT = 0.2


@contextmanager
def background_loop() -> Iterator[Submit]:
    """Yields the call that starts a coroutine. Those still running at the end are cancelled."""
    loop, stop = asyncio.new_event_loop(), asyncio.Event()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(stop.wait())

    thread = threading.Thread(target=run, name="blogkin-fetch", daemon=True)
    thread.start()
    try:
        yield partial(asyncio.run_coroutine_threadsafe, loop=loop)
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join(_SECONDS_TO_STOP)


def wait_briefly(futures: Collection[Future[Any]]) -> None:
    """Return once one of the futures is done, or after a moment."""
    wait(futures, _SECONDS_TO_WAIT, FIRST_COMPLETED)
