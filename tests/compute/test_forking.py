"""Forking needs a process with one thread and no Polars, so each test starts one."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from textwrap import dedent

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

_START = """
import os, signal, sys, threading, time
from blogkin.compute.forking import run_ahead
me = os.getpid()
def has_children():
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True
"""


def printed(script, *arguments):
    command = [sys.executable, "-c", _START + dedent(script), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_results_come_in_order_and_calls_past_the_limit_are_left_to_the_caller():
    script = """
        calls = (lambda n=n: (n, os.getpid() != me) for n in range(2_100))
        with run_ahead(calls, 3) as ready:
            numbers, forked = zip(*(call() for call in ready))
        print(numbers == tuple(range(2_100)), forked.index(False), sum(forked), has_children())
    """
    assert printed(script) == ["True 2048 2048 False"]


def test_the_caller_makes_the_calls_that_raise_or_kill_a_worker():
    script = """
        def fatal():
            return "survived" if os.getpid() == me else os.kill(os.getpid(), signal.SIGKILL)
        with run_ahead([lambda: 1 / 0, fatal, fatal, lambda: "last"], 2) as ready:
            for call in ready:
                try:
                    print(call())
                except ZeroDivisionError:
                    print("raised")
    """
    assert printed(script) == ["raised", "survived", "survived", "last"]


def test_an_interrupt_ends_the_workers():
    script = """
        def slow():
            time.sleep(600)
        try:
            with run_ahead([slow, slow], 2) as ready:
                signal.signal(signal.SIGALRM, signal.default_int_handler)
                signal.setitimer(signal.ITIMER_REAL, 0.05)
                print(has_children())
                next(ready)
        except KeyboardInterrupt:
            print(has_children())
    """
    assert printed(script) == ["True", "False"]


def test_a_default_timeout_for_sockets_does_not_cut_the_wait_short():
    script = """
        import socket
        socket.setdefaulttimeout(0.001)
        with run_ahead([lambda: time.sleep(0.05) or os.getpid()] * 2, 2) as ready:
            print(me in [call() for call in ready])
    """
    assert printed(script) == ["False"]


def test_nothing_is_forked_beside_a_thread():
    script = """
        threading.Thread(target=time.sleep, args=[600], daemon=True).start()
        with run_ahead([os.getpid] * 4, 2) as ready:
            print({call() for call in ready} == {me})
    """
    assert printed(script) == ["True"]


def test_add_stores_the_same_with_forked_readers_and_loads_no_numpy(tmp_path):
    folder = tmp_path / "feeds"
    folder.mkdir()
    for number in range(6):
        body = f"<p>Caf\u00e9 {number}, see <a href='https://b.example/'>this</a>.</p>" * 9_000
        item = f"<item><guid>{number}</guid><description><![CDATA[{body}]]></description></item>"
        feed = f"<rss><channel><title>Blog {number}</title>{item}</channel></rss>"
        (folder / f"{number}.xml").write_text(feed[:-20] if number == 3 else feed, "utf-8")
    script = """
        from blogkin.cli.main import main
        os.register_at_fork(after_in_parent=lambda: print("forked"))
        sys.stderr = sys.stdout
        print(main(["add", "--quiet", *sys.argv[1:]]), "numpy" in sys.modules)
    """
    told, stored = [], []
    for threads in (1, 2):
        library = tmp_path / f"library-{threads}"
        told.append(printed(script, folder, "--library", library, "--threads", threads))
        with closing(sqlite3.connect(os.fspath(library / "library.sqlite"))) as database:
            stored.append(database.execute("SELECT * FROM posts").fetchall())
    assert told[1] == ["forked", "forked", *told[0]]
    assert told[0][-2:] == ["Added 5 posts by 5 writers; 1 failed.", "1 False"]
    assert stored[0] == stored[1] and len(stored[0]) == 5
