"""Several programs at one library. Each `Library` has connections and locks of its own."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import filelock
import pytest
from store.libraries import answers, contents, files_holding, table

import blogkin
from blogkin import Post
from blogkin.errors import InputError
from blogkin.store import connection
from blogkin.store.connection import Connections
from blogkin.text import indexing

PATIENCE = 60


@pytest.fixture
def pool():
    with ThreadPoolExecutor(2) as threads:
        yield threads


@pytest.mark.parametrize("earlier", [[], ["w0"]])
@pytest.mark.parametrize("first_fails", [False, True])
def test_a_second_writer_queues_and_says_so(
    library, folder, pool, monkeypatch, earlier, first_fails
):
    monkeypatch.setattr(connection, "_SILENT_SECONDS", 0)
    writing, waiting = threading.Event(), threading.Event()
    if earlier:
        library.add(table(1))

    def slow_posts():
        writing.set()
        assert waiting.wait(PATIENCE)
        yield Post(writer="" if first_fails else "first", text="rye")

    with blogkin.open(folder, notify=lambda _: waiting.set()) as other:
        first = pool.submit(library.add, slow_posts())
        assert writing.wait(PATIENCE)
        assert not earlier or [each.name for each in other.writers()] == earlier
        other.add([Post(writer="second", text="oats")])
    assert isinstance(first.exception(), InputError if first_fails else type(None))
    expected = ["first"] * (not first_fails) + ["second", *earlier]
    assert [each.name for each in library.writers()] == expected


@pytest.fixture
def paused_build(folder, library, pool, monkeypatch):
    """A build in another library that has counted the words, and the event that lets it go on."""
    library.add(table(), [Post(writer="quill", text="xylograph rye")])
    paused, resume, assemble = threading.Event(), threading.Event(), indexing.assemble

    def pausing(*arguments):
        paused.set()
        assert resume.wait(PATIENCE)
        return assemble(*arguments)

    monkeypatch.setattr(indexing, "assemble", pausing)
    with blogkin.open(folder) as builder:
        build = pool.submit(builder.view)
        assert paused.wait(PATIENCE)
        yield build, resume
        resume.set()
        build.result()


def test_an_add_during_a_build_mixes_no_revisions(library, pool, paused_build):
    build, resume = paused_build
    library.add(table(prefix="later"))
    assert len(contents(library)[0]) == 17
    reader = pool.submit(answers, library)
    resume.set()
    assert build.result().corpus.writer_count == 9
    quill = [Post(writer="quill", text="xylograph rye")]
    with blogkin.read(table(), table(prefix="later"), quill) as fresh:
        assert reader.result() == answers(fresh)


def test_a_build_under_way_cannot_put_a_removed_writers_words_back(
    library, folder, pool, paused_build
):
    build, resume = paused_build
    revision = library.revision
    removal = pool.submit(library.remove, "quill")
    while library.revision == revision and not removal.done():
        resume.wait(0.01)
    resume.set()
    assert (removal.result(), build.result().corpus.writer_count) == (1, 9)
    assert not files_holding(folder, "xylograph")


def test_a_first_add_outlasts_another_taking_the_new_folder_away(library, folder, monkeypatch):
    """A failed first add removes its folder, which a second may have just found to be there."""
    acquire, tries = filelock.FileLock.acquire, []

    def acquire_too_late(lock, *args, **options):
        tries.append(lock)
        if len(tries) == 1:
            folder.rmdir()
            raise FileNotFoundError(lock.lock_file)
        return acquire(lock, *args, **options)

    monkeypatch.setattr(filelock.FileLock, "acquire", acquire_too_late)
    assert library.add(table(1)).added == 4


def test_a_dropped_library_closes_its_connections():
    connections = Connections(None, print)
    with connections.borrowed() as connection:
        connection.execute("SELECT 1")
    del connections
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")
