"""A real scheduler with two worker processes, all on loopback."""

import os
import signal
import socket
import time
from collections import Counter
from contextlib import closing

import polars as pl
import pytest
from cluster import blocks
from store.libraries import table

import blogkin
from blogkin.cli.main import main
from blogkin.compute import cluster
from blogkin.compute.cluster import ClusterExecutor
from blogkin.compute.executor import Executor
from blogkin.errors import ClusterError, InputError, UnknownWriterError

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")

SMALL_BLOCKS = {
    "sources.walking._GROUP_BYTES": 0,
    "sources.table.parts._MAX_PART_ROWS": 150,
    "store.staging.BLOCK_BYTES": 20_000,
    "store.database.BLOCK_BYTES": 20_000,
    "compute.rowops.BLOCK_CELLS": 2_000,
    "compute.products._BLOCK_CELLS": 1_000,
    "compute.products._SMALL_ENOUGH_TO_FILL": 0,
    "compute.neighbours._BLOCK_SCORES": 1,
    "profiles.blogs.BLOCK_CELLS": 2_000,
}


def start(workers):
    return distributed.LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        n_workers=workers,
        threads_per_worker=1,
        silence_logs=100,
    )


@pytest.fixture(scope="module")
def running():
    with start(2) as started:
        yield started


@pytest.fixture
def address(running):
    running.wait_for_workers(2)
    return running.scheduler_address


@pytest.fixture
def executor(address):
    with closing(ClusterExecutor(address, Executor())) as connected:
        yield connected


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Two Parquet partitions, which every step cuts into several blocks."""
    for name, value in SMALL_BLOCKS.items():
        monkeypatch.setattr(f"blogkin.{name}", value)
    (folder := tmp_path / "posts").mkdir()
    for number, part in enumerate(
        table(140, 4).sample(fraction=1, shuffle=True, seed=0).iter_slices(280)
    ):
        part.write_parquet(folder / f"part-{number}.parquet")
    return folder


def results(library):
    return [
        library.all_friends().rows(),
        library.all_friends(method="two-level").rows(),
        library.all_profiles(size=2).rows(),
    ]


def watch(monkeypatch, log, fatal=""):
    """Have each block note where it ran. The first block of a `fatal` function kills its worker."""
    start = ClusterExecutor._start

    def watched(self, stack, function, shared):
        return start(self, stack, blocks.noted, (log, fatal, function, *shared))

    log.mkdir()
    monkeypatch.setattr(ClusterExecutor, "_start", watched)


def test_workers_give_the_threads_results_to_the_bit(address, source, tmp_path, monkeypatch):
    watch(monkeypatch, log := tmp_path / "log")
    with blogkin.read(source) as threads, blogkin.read(source, cluster=address) as workers:
        expected = results(threads)
        assert all(expected)
        assert results(workers) == expected
    functions, processes = zip(*(note.name.split("@")[:2] for note in log.iterdir()), strict=True)
    assert len(set(processes) - {str(os.getpid())}) == len(set(processes)) == 2
    steps = "read count classify times_dense exact rank select"
    ran = Counter(step for step in steps.split() for name in functions if step in name)
    assert all(ran[step] > 1 for step in steps.split()), Counter(functions)


def test_a_stored_library_gives_partitioned_parquet(address, source, tmp_path, monkeypatch):
    monkeypatch.setattr("blogkin.output.formats._PARTITION_ROWS", 500)
    library, output = ["--library", str(tmp_path / "library")], tmp_path / "friends"
    assert main(["add", str(source), *library]) == 0
    assert main(["friends", "--all", "--cluster", address, "--output", f"{output}/", *library]) == 0
    assert len(list(output.iterdir())) == 3
    with blogkin.read(source) as threads:
        expected = threads.all_friends()
    assert pl.read_parquet(output).select(expected.columns).equals(expected)


def test_shared_arguments_are_opened_once_by_each_worker(executor):
    seen = list(executor.map(blocks.surroundings, range(12), blocks.Traveller()))
    assert [number for number, *_ in seen] == list(range(12))
    assert len({arrival for _, arrival, _ in seen}) <= 2
    assert {threads for *_, threads in seen} == {1}


def test_errors_arrive_as_themselves(executor):
    with pytest.raises(UnknownWriterError, match="Nobody") as raised:
        list(executor.map(blocks.fail, [UnknownWriterError("Nobody", ("ada",))]))
    assert raised.value.choices == ("ada",)
    with pytest.raises(OSError, match="No space"):
        list(executor.map(blocks.fail, [OSError(28, "No space")]))


def test_a_partition_that_a_worker_finds_damaged_is_named(address, source):
    data = (part := source / "part-0.parquet").read_bytes()
    part.write_bytes(data[:4] + bytes(2_000) + data[2_004:])
    with pytest.raises(InputError, match=r"part-0\.parquet"):
        blogkin.read(part, cluster=address)


def test_workers_that_cannot_see_the_files_are_named(executor, address, source, monkeypatch):
    with pytest.raises(ClusterError, match=r"elsewhere.*`scratch=`"):
        executor.require_shared([], source / "elsewhere")
    asked = ClusterExecutor.require_shared

    def unmounted(self, files, folder):
        source.rename(source.with_name("gone"))
        asked(self, files, folder)

    monkeypatch.setattr(ClusterExecutor, "require_shared", unmounted)
    with pytest.raises(ClusterError, match=r"cannot use .*part-\d\.parquet"):
        blogkin.read(source, cluster=address)


def test_workers_with_other_versions_are_refused(executor, monkeypatch):
    monkeypatch.setattr(cluster, "version", blocks.version_by_process)
    with pytest.raises(ClusterError, match="Install the same"):
        list(executor.map(abs, [1]))


def test_a_worker_killed_midway_changes_nothing(address, source, tmp_path, monkeypatch):
    watch(monkeypatch, log := tmp_path / "log", fatal="rank")
    with blogkin.read(source) as threads, blogkin.read(source, cluster=address) as workers:
        assert results(workers) == results(threads)
    killed = int((log / "killed").read_text())
    assert not psutil.pid_exists(killed) or psutil.Process(killed).status() == "zombie"


@pytest.mark.parametrize(
    "written", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}", "127.0.0.1:x"]
)
def test_an_unreachable_scheduler_is_an_error(written, examples, capsys, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = written.format(deaf.getsockname()[1])
        assert main(["writers", "--from", str(examples), "--cluster", address]) == 1
    assert f"Cannot reach a Dask scheduler at {address}" in capsys.readouterr().err


def test_a_scheduler_without_workers_is_an_error(examples, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.2)
    with start(0) as empty, pytest.raises(ClusterError, match="has no workers"):
        blogkin.read(examples, cluster=empty.scheduler_address)


def test_a_local_cluster_is_private_and_its_loss_is_an_error(monkeypatch):
    def family():
        return {psutil.Process(), *psutil.Process().children(recursive=True)}

    def listening():
        connections = (each for process in family() for each in process.net_connections("tcp"))
        return {each.laddr for each in connections if each.status == "LISTEN"}

    before = listening()
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with closing(ClusterExecutor("local", Executor(1))) as local:
        assert list(local.map(abs, [-1, -2])) == [1, 2]
        assert {ip for ip, _ in listening() - before} == {"127.0.0.1"}
        assert signal.SIGINT in next(local.map(signal.pthread_sigmask, [signal.SIG_BLOCK], []))
        started = local._client.cluster
        assert started.scheduler_address.startswith("tls://")
        monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.2)
        started.scale(0)
        while local._client.nthreads():
            time.sleep(0.01)
        with pytest.raises(ClusterError, match="has no workers"):
            list(local.map(abs, [-1]))
        # Or closing would wait half a minute for the scheduler.
        monkeypatch.setattr(started.scheduler_comm, "timeout", 0.1)
        started.sync(started.scheduler.close)
        with pytest.raises(ClusterError, match="Lost the scheduler"):
            list(local.map(abs, [-1]))
    assert not listening() - before
