"""Makes some of a site's files in a second process, since threads cannot share out Python code.

It is a plain subprocess: `multiprocessing` would either fork a process that has threads and open
databases, or import the caller's script again.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.memory import keep_freed_memory
from blogkin.library.exploring.friends import CuratedFriends
from blogkin.store.arrayfile import MappedFile
from blogkin.store.database import Database
from blogkin.text.workspace import Workspace

Job = Callable[[], Any]


@contextmanager
def started(jobs: Sequence[Job]) -> Iterator[list[Job]]:
    """Start on the jobs in turn, and give a call for each that returns its result.

    They are pickled, and may refer to a library in a folder. A job that the second process has not
    begun when it is called for runs in this one. So does one that failed, to raise as usual.
    """
    # The data can be large, so it goes through files, and the pipe only tells of each finished job.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, TemporaryFile() as given:
        with suppress(Exception):  # an option may hold anything; the process then fails to load it
            _Pickler(given, pickle.HIGHEST_PROTOCOL).dump(jobs)
        given.seek(0)
        with subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _work; _work()", folder],
            stdin=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        ) as process:

            def result(number: int) -> Any:
                assert process.stdout
                path = Path(folder, str(number))
                if not _claim(path):
                    while not path.exists() and process.stdout.read(1):
                        pass
                return pickle.loads(path.read_bytes()) if path.exists() else jobs[number]()

            try:
                yield [partial(result, number) for number in range(len(jobs))]
            finally:
                process.kill()


def _claim(result: Path) -> bool:
    """Whether this process is the first to take on the job with this result."""
    try:
        result.with_suffix(".claimed").touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


class _Pickler(pickle.Pickler):
    """Leaves behind connections, locks and callbacks, and what the disk's cache can give again."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and isinstance(file := value.base, MappedFile):
            offset = value.ctypes.data - np.frombuffer(file, np.uint8).ctypes.data
            return np.ndarray, (value.shape, value.dtype, file, offset, value.strides)
        if isinstance(value, Database):
            assert value.connections.path
            return Database, (value.connections.path.parent, _ignore)
        if isinstance(value, Workspace):
            kept = value.seed, value.store, value.cache, value.revision, value.scope
            return Workspace, (value.corpus, Executor(1), *kept)
        if isinstance(value, CuratedFriends):  # it holds a fitted model, which no job needs
            return type(None), ()
        return NotImplemented


def _ignore(note: str) -> None:
    """The first process gives the notes."""


def _work() -> None:
    gc.disable()  # as in the first process
    keep_freed_memory()
    folder = Path(sys.argv[1])
    for number, job in enumerate(pickle.load(sys.stdin.buffer)):
        if _claim(folder / str(number)):
            (folder / "result").write_bytes(pickle.dumps(job(), pickle.HIGHEST_PROTOCOL))
            (folder / "result").rename(folder / str(number))
            print(flush=True)
