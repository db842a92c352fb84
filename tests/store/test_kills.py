"""Whatever stops a command, the library is whole, and running it again finishes the job."""

import random
import shutil
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from loopback import item, rss
from store import victims
from store.libraries import contents_of, files_holding, sql, table

import blogkin
from blogkin import Post

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")
KILLS = 5


@dataclass
class Job:
    """A command, with the library before it and after it."""

    name: str
    arguments: list
    start: Path
    folder: Path

    def run(self, **mishap):
        shutil.rmtree(self.folder, ignore_errors=True)
        if self.start.exists():
            shutil.copytree(self.start, self.folder)
        return victims.run(*self.arguments, "--library", self.folder, **mishap)

    def rehearse(self):
        status, self.steps, message = self.run()
        assert status == 0, message
        self.before, self.after = posts_by_writer(self.start), posts_by_writer(self.folder)
        self.friends = friends(self.folder)

    def check(self, cli):
        now = posts_by_writer(self.folder)
        if self.name == "refresh":  # each feed is a batch
            assert now.keys() == self.before.keys()
            assert all(now[name] in (self.before[name], self.after[name]) for name in now)
        else:
            assert now in (self.before, self.after)
        assert cli(*self.arguments)[0] == 0
        assert posts_by_writer(self.folder) == self.after
        assert friends(self.folder) == self.friends
        assert not list(self.folder.glob(".*"))
        assert bool(files_holding(self.folder, "xylograph")) == (
            self.name not in ("first", "remove")
        )


def posts_by_writer(folder):
    if not (folder / "library.sqlite").exists():
        return {}
    writers, posts = contents_of(folder)
    assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
    return {each.name: (each, [p for p in posts if p.writer == each.name]) for each in writers}


def friends(folder):
    with blogkin.open(folder) as library:
        return library.all_friends(method="cosine").rows()


@pytest.fixture(params=["first", "add", "refresh", "remove", "build"])
def job(request, tmp_path, folder, server):
    def publish(*titles):
        return [
            server.serve(
                f"/{n}/feed", rss(*(item(t, f"{t} " * 900) for t in titles), title=f"f{n}")
            )
            for n in range(3)
        ]

    name, start = request.param, tmp_path / "start"
    table(12, 5, seed=1, words=60).write_parquet(more := tmp_path / "more.parquet")
    if name != "first":
        with blogkin.open(start) as library:
            library.add(table(), [Post(writer="quill", text="xylograph rye")])
            if name == "refresh":
                library.add(*publish("rye"))
                publish("comet", "mulch")
            if name == "remove":
                library.all_friends(method="cosine")
    arguments = {
        "refresh": ["refresh"],
        "remove": ["remove", "quill"],
        "build": ["friends", "w0", "--method", "cosine", "--output", tmp_path / "friends.csv"],
    }.get(name, ["add", more])
    job = Job(name, arguments, start, folder)
    job.rehearse()
    return job


def test_kills_interrupts_and_a_full_disk(job, cli):
    chance, statuses = random.Random(job.name), []
    for stretch in range(KILLS):
        step = 1 + int(job.steps * (stretch + chance.random()) / KILLS)
        delay = chance.choice([0, chance.uniform(0, 0.003)])
        statuses.append(job.run(signal=signal.SIGKILL, step=step, delay=delay)[0])
        job.check(cli)
    assert statuses.count(-signal.SIGKILL) > KILLS // 2

    status, _, message = job.run(
        signal=signal.SIGINT, step=int(job.steps * chance.uniform(0.3, 0.8))
    )
    assert (status, message.splitlines()[-1]) == (130, "Stopped.")
    assert job.name != "first" or not job.folder.exists()
    job.check(cli)

    status, _, message = job.run(file_limit=chance.randrange(33_000, 60_000))
    assert status == (job.name != "build"), message  # a build goes on without its cache
    assert job.name == "build" or "free space" in message
    job.check(cli)


def test_a_remove_stopped_after_its_commit_is_finished_by_the_next(cli, folder, monkeypatch):
    with blogkin.open(folder) as library:
        library.add(table(), [Post(writer="quill", text="xylograph rye")])
        library.view()
        with monkeypatch.context() as patch:
            patch.setattr("blogkin.store.editor.scrub", lambda *_: None)
            library.remove("quill")
    assert files_holding(folder, "xylograph")
    assert cli("remove", "quill")[0] == 0
    assert not files_holding(folder, "xylograph")


@pytest.mark.parametrize("name", ["posts.csv", "posts.parquet", "posts/"])
def test_an_output_is_whole_or_left_as_it_was(library, folder, tmp_path, cli, name):
    (outputs := tmp_path / "outputs").mkdir()
    arguments = ("posts", "--library", folder, "--output", f"{outputs}/{name}")
    library.add(table())
    assert cli(*arguments)[0] == 0
    before = {path: path.is_file() and path.read_bytes() for path in outputs.rglob("*")}
    library.add(table(40, 20, words=200))
    status, _, message = victims.run(*arguments, file_limit=40_000)
    assert (status, "Cannot write" in message) == (1, True)
    assert {path: path.is_file() and path.read_bytes() for path in outputs.rglob("*")} == before


def test_the_next_run_sweeps_a_killed_runs_folder_and_spares_a_live_one(tmp_path, cli):
    (scratch := tmp_path / "scratch").mkdir()
    (own := scratch / "blogkin-notes").mkdir()
    table().write_csv(source := tmp_path / "posts.csv")
    arguments = ("writers", "--from", source, "--scratch", scratch, "--output", tmp_path / "w.csv")
    with blogkin.read(source, scratch=scratch):
        live = set(scratch.iterdir())
        steps = victims.run(*arguments)[1]
        victims.run(*arguments, signal=signal.SIGKILL, step=steps * 2 // 3)
        (abandoned,) = set(scratch.iterdir()) - live
        assert abandoned.stat().st_mode & 0o077 == 0
        cli(*arguments)
        assert set(scratch.iterdir()) == live
    assert list(scratch.iterdir()) == [own]
