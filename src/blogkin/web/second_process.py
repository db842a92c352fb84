"""Makes some of a site's files in a second process, since threads cannot share out Python code.

It is a plain subprocess: `multiprocessing` would either fork a process that has threads and open
databases, or import the caller's script again.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

from blogkin.compute.executor import Executor
from blogkin.store.database import Database
from blogkin.text.workspace import Workspace

T = TypeVar("T")


@contextmanager
def started(make: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Start on `make()` at once, and give a call that waits for its result.

    `make` is pickled, and may refer to a library in a folder. If the process fails, `make` runs in
    this one, which raises any error as usual.
    """
    # The corpus can be large, so both ways go through files, and neither process waits on a pipe.
    with TemporaryFile() as job, TemporaryFile() as made:
        _Pickler(job, pickle.HIGHEST_PROTOCOL).dump(make)
        job.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _work; _work()"],
            stdin=job,
            stdout=made,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )

        def result() -> T:
            if process.wait():
                return make()
            made.seek(0)
            return cast(T, pickle.load(made))

        try:
            yield result
        finally:
            process.kill()
            process.wait()


class _Pickler(pickle.Pickler):
    """Leaves behind connections, locks and callbacks, and what the disk's cache can give again."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Database):
            assert value.connections.path
            return Database, (value.connections.path.parent, _ignore)
        if isinstance(value, Workspace):
            kept = value.seed, value.store, value.cache, value.revision, value.scope
            return Workspace, (value.corpus, Executor(1), *kept)
        return NotImplemented


def _ignore(note: str) -> None:
    """The first process gives the notes."""


def _work() -> None:
    gc.set_threshold(100_000)  # as on the command line
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
    sys.stdout.flush()
    os._exit(0)  # freeing millions of objects would keep the first process waiting
