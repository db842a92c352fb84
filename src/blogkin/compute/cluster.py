"""Runs an executor's blocks on the workers of a Dask cluster."""

import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any
from uuid import uuid4

from blogkin.compute.executor import Executor, Pending, single_threaded_blas
from blogkin.errors import BlogkinError, ClusterError, import_extra

CONNECT_SECONDS = 10.0
WORKERLESS_SECONDS = 15.0  # long enough for a dead worker to be restarted
_CHECK_SECONDS = 1.0
# Results, and the hash that deals writers into buckets, may change with these.
_PINNED_PACKAGES = ("blogkin", "numpy", "polars", "numba")
_SETTINGS = {
    "distributed.admin.large-graph-warning-threshold": "1TB",
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
}


@contextmanager
def _sigint_blocked_in_children() -> Iterator[None]:
    """Workers started within leave stopping to this process, and print no tracebacks."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # or it starts with the first worker, and lifts the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class ClusterExecutor(Executor):
    """`address` is a scheduler's, or "local" for worker processes here. Connects on first use."""

    def __init__(self, address: str, local: Executor) -> None:
        super().__init__(local.workers, local.progress)
        self._dask = import_extra("distributed", "cluster")
        self._address = address
        self._local = local
        self._client: Any = None
        self._connecting = threading.Lock()
        self._resources = ExitStack()

    @property
    def local(self) -> Executor:
        return self._local

    def require_shared(self, files: Collection[Path], folder: Path) -> None:
        client = self._connected()
        with self._as_cluster_errors():
            answers = client.run(_inaccessible, list(files), folder)
        for worker, paths in sorted(answers.items()):
            if paths:
                raise ClusterError(
                    f"The worker at {worker} cannot use {paths[0]}. Workers read Parquet sources "
                    "and write to the `scratch=` folder under the same paths as this machine: put "
                    "both on a shared file system, and run the workers as the same user."
                )

    def close(self) -> None:
        self._client = None
        self._resources.close()

    def _start(
        self, stack: ExitStack, function: Callable[..., Any], shared: tuple[Any, ...]
    ) -> Callable[[Any], Pending]:
        client = self._connected()

        def submit(task: Callable[..., Any], name: str, *arguments: Any) -> Any:
            with self._as_cluster_errors():
                return client.submit(task, *arguments, key=f"{name}-{uuid4().hex}")

        with self._as_cluster_errors():
            self.workers = max(1, sum(client.nthreads().values()))
        # A task, not scattered data, so that the scheduler can replace what a dead worker held.
        call = submit(_SharedCall, "shared", _pickled((function, shared)))
        stack.callback(call.release)
        name = getattr(function, "__name__", "block").strip("_")
        return lambda block: _Task(submit(_run, name, call, _pickled(block)), self._result)

    def _result(self, future: Any) -> Any:
        with self._as_cluster_errors():
            last_worker = time.monotonic()
            while True:
                try:
                    future.exception(timeout=_CHECK_SECONDS)
                    break
                except TimeoutError:
                    if self._client.nthreads():
                        last_worker = time.monotonic()
                    elif time.monotonic() - last_worker > WORKERLESS_SECONDS:
                        raise self._no_workers() from None
            succeeded, outcome = future.result()
        if succeeded:
            return outcome
        raise outcome

    def _connected(self) -> Any:
        with self._connecting:
            if self._client is None:
                with ExitStack() as stack:
                    self._client = self._connect(stack)
                    self._resources = stack.pop_all()
            return self._client

    def _connect(self, stack: ExitStack) -> Any:
        stack.enter_context(import_extra("dask", "cluster").config.set(_SETTINGS))
        # Were an earlier, failed client collected on the new one's thread, it would deadlock Dask.
        gc.collect()
        try:
            target = self._local_cluster(stack) if self._address == "local" else self._address
            client = self._dask.Client(target, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise ClusterError(
                f"Cannot reach a Dask scheduler at {self._address}: {_first_line(error)}. Start "
                "one with `dask scheduler`, and give its address, as in tcp://host:8786."
            ) from error
        stack.callback(client.close, timeout=CONNECT_SECONDS)
        try:
            client.wait_for_workers(1, timeout=WORKERLESS_SECONDS)
        except TimeoutError:
            raise self._no_workers() from None
        for package in _PINNED_PACKAGES:
            for worker, found in client.run(version, package, on_error="return").items():
                if found != version(package):
                    raise ClusterError(
                        f"The worker at {worker} has {found if type(found) is str else 'no'} "
                        f"{package}, and this machine has {version(package)}. Install the same."
                    )
        return client

    @_sigint_blocked_in_children()
    def _local_cluster(self, stack: ExitStack) -> Any:
        import_extra("cryptography", "cluster")
        cluster = self._dask.LocalCluster(
            host="127.0.0.1",
            security=True,  # a key for this run, or any user of the machine could run code in it
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            n_workers=self._local.workers,
            threads_per_worker=1,
            memory_limit=0,  # nothing is spilled to disk
            silence_logs=100,
        )
        stack.callback(cluster.close)
        return cluster

    def _no_workers(self) -> ClusterError:
        return ClusterError(
            f"The scheduler at {self._address} has no workers. Start some with "
            f"`dask worker {self._address}`."
        )

    @contextmanager
    def _as_cluster_errors(self) -> Iterator[None]:
        try:
            yield
        except self._dask.KilledWorker as error:
            raise ClusterError(
                "Several workers died on the same block, most likely for want of memory. Give "
                "each more, or fewer threads."
            ) from error
        except (OSError, CancelledError, self._dask.client.ClosedClientError) as error:
            raise ClusterError(
                f"Lost the scheduler at {self._address}: {_first_line(error)}. "
                "Start it again, then run the command again."
            ) from error


@dataclass(frozen=True, slots=True)
class _Task:
    future: Any
    wait: Callable[[Any], Any]

    def result(self) -> Any:
        try:
            return self.wait(self.future)
        finally:
            self.cancel()

    def cancel(self) -> None:
        self.future.release()


class _SharedCall:
    """A map's function and shared arguments, sent as bytes and unpickled once on each worker."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._unpickled: Any = None
        self._unpickling = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _SharedCall, (self._data,)

    def __sizeof__(self) -> int:
        return len(self._data)

    def unpickled(self) -> Any:
        with self._unpickling:
            self._unpickled = self._unpickled or pickle.loads(self._data)
        return self._unpickled


def _pickled(value: object) -> bytes:
    """Dask would look inside tuples, and would not keep arrays read-only as kernels expect."""
    return pickle.dumps(value, protocol=5)


def _run(call: _SharedCall, block: bytes) -> tuple[bool, Any]:
    """A block's own error travels as a result, to be told apart from the cluster's."""
    function, shared = call.unpickled()
    try:
        with single_threaded_blas():
            return True, function(pickle.loads(block), *shared)
    except (BlogkinError, OSError) as error:
        return False, error


def _inaccessible(files: list[Path], folder: Path) -> list[Path]:
    wanted = [*((file, os.R_OK) for file in files), (folder, os.W_OK)]
    return [path for path, access in wanted if not os.access(path, access)]


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
