"""Block functions for the tests, in a module that workers can import."""

import multiprocessing
import os
import signal
from contextlib import suppress
from uuid import uuid4

from threadpoolctl import threadpool_info

from blogkin.store import staging


def noted(block, log, fatal, function, *shared):
    (log / f"{function.__name__}@{os.getpid()}@{uuid4()}").touch()
    staging.SPILL_BYTES = 0  # so that small batches go through the scratch folder too
    if fatal and fatal in function.__name__:
        with suppress(FileExistsError):
            with (log / "killed").open("x") as note:
                note.write(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
    return function(block, *shared)


class Traveller:
    """Gets a new `arrival` whenever it is unpickled."""

    def __init__(self):
        self.arrival = uuid4()

    def __reduce__(self):
        return Traveller, ()


def surroundings(number, traveller):
    threads = max(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")
    return number, traveller.arrival, threads


def fail(error):
    raise error


def version_by_process(package):
    return multiprocessing.current_process().name
