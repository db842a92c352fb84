"""Commands run in a child process that gets a signal, or finds the disk full."""

import io
import multiprocessing
import os
import sys
import threading
from contextlib import redirect_stderr
from pathlib import Path

from blogkin import store
from blogkin.cli.main import main

# Children are forked from a process that has done the imports, and nothing else.
_CONTEXT = multiprocessing.get_context("forkserver")
_PRELOADED = (
    "cli.main cli.collection cli.friends library.adding library.removing text.indexing"
    " friends.cosine sources.live.fetch"
)


def run(*arguments, signal=None, step=None, delay=0.0, file_limit=None):
    """The exit code, the steps taken in the store and the messages; a killed child has neither.

    The signal comes `delay` seconds after the numbered step, so that it may fall within SQLite.
    """
    _CONTEXT.set_forkserver_preload([f"blogkin.{name}" for name in _PRELOADED.split()])
    receiving, sending = _CONTEXT.Pipe(duplex=False)
    plan = (list(map(str, arguments)), signal, step, delay, file_limit, sending)
    child = _CONTEXT.Process(target=_child, args=plan)
    child.start()
    sending.close()
    try:
        told = receiving.recv()
    except EOFError:
        told = (None, "")
    child.join()
    return child.exitcode, *told


def _child(arguments, signal, step, delay, file_limit, sending):
    import resource

    steps, home = 0, str(Path(store.__file__).parent)

    def count(frame, event, _):
        nonlocal steps
        # Comprehensions are left out, or most steps would lie in loops over rows.
        if event == "call" and (caller := frame.f_back) and home in caller.f_code.co_filename:
            if frame.f_code.co_name.startswith("<"):
                return
            steps += 1
            if steps == step and delay:
                threading.Timer(delay, os.kill, (os.getpid(), signal)).start()
            elif steps == step:
                os.kill(os.getpid(), signal)

    if file_limit is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))
    with redirect_stderr(io.StringIO()) as messages:
        sys.setprofile(count)
        status = main(arguments)
        sys.setprofile(None)
    sending.send((steps, messages.getvalue()))
    sys.exit(status)
