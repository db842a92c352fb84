"""The `blogkin` program. It exits with 0 on success, 1 on bad input and 2 on bad usage.

The commands are imported on use, so that `run` sets the process up before NumPy loads.
"""

import gc
import io
import os
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module

from blogkin.compute.memory import keep_freed_memory
from blogkin.errors import BlogkinError, UsageError
from blogkin.version import __version__

# The modules of `cli` that have a `register(commands)`, in the order of --help.
_COMMAND_MODULES = (
    "collection",
    "friends",
    "decisions",
    "discover",
    "profiles",
    "topics",
    "web",
    "evaluation",
)
# Polars' allocator otherwise keeps the memory of the text while the model is fitted.
_JEMALLOC_SETTINGS = "background_thread:true,muzzy_decay_ms:0,narenas:2,oversize_threshold:0"
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # exit statuses, as shells give them


def build_parser() -> ArgumentParser:
    from blogkin.cli.arguments import CommandParser

    parser = CommandParser(
        prog="blogkin",
        description="Find writers' latent friends, and the posts that stand for each writer.",
        epilog="example: blogkin friends ada --from examples/blogs",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"blogkin {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in _COMMAND_MODULES:
        import_module(f"blogkin.cli.{module}").register(commands)
    return parser


def main(arguments: Sequence[str]) -> int:
    """Run one command in this process, and return its exit status."""
    from blogkin.cli.console import say
    from blogkin.cli.invocation import Invocation

    parsed = vars(build_parser().parse_args(arguments or ["--help"]))
    try:
        with ExitStack() as cleanup:
            status = parsed["run"](Invocation(parsed, cleanup))
            sys.stdout.flush()
    except BlogkinError as error:
        say(f"blogkin: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        say("Stopped.")
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting flushes again
        return _PIPE_CLOSED
    except OSError as error:
        say(f"blogkin: {error.filename or 'cannot go on'}: {error.strerror or error}.")
        return 1
    return status or 0


def run() -> None:
    """The entry point: `main`, with settings that affect the whole process."""
    # Treated as Ctrl-C, so that temporary files go.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="", write_through=False)
    if sys.platform == "linux":
        os.environ.setdefault("_RJEM_MALLOC_CONF", _JEMALLOC_SETTINGS)
    keep_freed_memory()
    # The executor runs blocks in parallel. BLAS's own threads would only cost time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make very many objects and no garbage, so collect seldom, and not at exit.
    gc.set_threshold(100_000)
    # A thread that returns from compiled code would otherwise wait 5 ms for one that runs Python.
    sys.setswitchinterval(0.0005)
    status = main(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
