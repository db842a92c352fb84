"""Runs pure-Python calls ahead of their use, in forked processes.

Threads cannot share such work, and a spawned process spends its gain on imports. A fork starts
with the calls and modules in place, but is safe only in a process with one thread. The workers
only save time: a call whose result does not arrive is left to the caller, who so meets its error.
"""

import ctypes
import gc
import os
import pickle
import signal
import socket
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from blogkin.compute.memory import keep_freed_memory

R = TypeVar("R")

_NUMBER_BYTES = 2
_MOST_CALLS = 4_096 // _NUMBER_BYTES  # their numbers fit the smallest pipe
_MOST_BYTES = 300_000_000  # of memory, for the calls that wait
_MOST_WORKERS = 16  # more would outrun the caller


@contextmanager
def run_ahead(
    calls: Iterable[Callable[[], R]], workers: int
) -> Iterator[Iterator[Callable[[], R]]]:
    """The same calls, of which the first ones are worked on meanwhile, if forking is safe.

    Calls must have no side effects, and results must be picklable.
    """
    rest = iter(calls)
    first = _leading(rest) if workers > 1 and _can_fork() else []
    with ExitStack() as stack:
        ready = _drained(first)
        if len(first) > 1 and _can_fork():
            with suppress(OSError):  # no more processes or files are allowed
                inbox = _start(stack, first, min(workers, len(first), _MOST_WORKERS))
                ready = _finished(ready, inbox)
        yield chain(ready, rest)


def _can_fork() -> bool:
    """Polars rules it out by itself, since a fork would inherit its locks without its threads."""
    if sys.platform != "linux" or "polars" in sys.modules:
        return False
    try:
        return len(list(Path("/proc/self/task").iterdir())) == 1
    except OSError:
        return False


def _leading(calls: Iterator[Callable[[], R]]) -> list[Callable[[], R]]:
    """As many calls as may wait in memory. Making one may load Polars, which ends the list."""
    taken, most_bytes = [], _resident_bytes() + _MOST_BYTES
    for call in calls:
        taken.append(call)
        if len(taken) == _MOST_CALLS or "polars" in sys.modules or _resident_bytes() > most_bytes:
            break
    return taken


def _resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def _drained(calls: list[Callable[[], R]]) -> Iterator[Callable[[], R]]:
    """Empties the list as it goes, since a call may hold a file's content."""
    while calls:
        yield calls.pop(0)


def _start(stack: ExitStack, calls: Sequence[Callable[[], object]], workers: int) -> socket.socket:
    """Fork the workers, which `stack` ends, and return the socket on which results arrive."""
    inbox, outbox = socket.socketpair(type=socket.SOCK_SEQPACKET)
    stack.enter_context(inbox)
    for end in (inbox, outbox):
        end.settimeout(None)  # the program may have set a default
    with outbox, ExitStack() as forking:
        queue, filling = os.pipe()
        forking.callback(os.close, queue)
        os.write(filling, b"".join(number.to_bytes(_NUMBER_BYTES) for number in range(len(calls))))
        os.close(filling)
        # Workers keep signals blocked, so that none of the caller's handlers ever runs in them.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        forking.callback(signal.pthread_sigmask, signal.SIG_SETMASK, blocked)
        for _ in range(workers):
            if not (process := os.fork()):
                _work(calls, queue, inbox, outbox)
            stack.callback(_end, process)
    return inbox


def _work(
    calls: Sequence[Callable[[], object]], queue: int, inbox: socket.socket, outbox: socket.socket
) -> NoReturn:
    """Each result goes in a file in memory, so that a worker never waits for a busy caller."""
    try:
        gc.freeze()  # the caller's garbage is not for a worker to finalise
        keep_freed_memory()
        inbox.close()  # so that sending fails once the caller is gone
        memfd_create = ctypes.CDLL(None).memfd_create  # conda's Python has none in `os`
        while number := os.read(queue, _NUMBER_BYTES):
            with os.fdopen(memfd_create(b"result", 0), "wb") as file:
                results = []
                with suppress(Exception):
                    pickle.dump(calls[int.from_bytes(number)](), file, pickle.HIGHEST_PROTOCOL)
                    file.seek(0)
                    results = [file.fileno()]
                socket.send_fds(outbox, [number], results)
    finally:
        os._exit(0)


def _end(process: int) -> None:
    with suppress(ChildProcessError, ProcessLookupError):  # the program reaps its children itself
        if not os.waitpid(process, os.WNOHANG)[0]:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)


def _finished(calls: Iterable[Callable[[], R]], inbox: socket.socket) -> Iterator[Callable[[], R]]:
    """For each call in turn, one that returns a worker's result, or else the call itself."""
    arrived: dict[int, Callable[[], R] | None] = {}
    for wanted, call in enumerate(calls):
        while wanted not in arrived:
            number, files, *_ = socket.recv_fds(inbox, _NUMBER_BYTES, 1)
            if not number:  # every worker has ended
                break
            arrived[int.from_bytes(number)] = _loaded(files[0]) if files else None
        yield arrived.pop(wanted, None) or call


def _loaded(descriptor: int) -> Callable[[], Any]:
    with os.fdopen(descriptor, "rb") as file:
        result = pickle.load(file)
    return lambda: result
