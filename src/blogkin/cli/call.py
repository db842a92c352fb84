"""One run of a command: its arguments, the library that they name, and where its result goes."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from blogkin.cli.console import Bars, say, tell_reading
from blogkin.errors import InputError, UsageError
from blogkin.library.facade import Library, read
from blogkin.library.options import OpenOptions, ReadingOptions
from blogkin.output.formats import format_of, write_file, write_stream
from blogkin.output.result import Result
from blogkin.version import __version__

_DEFAULT_LIBRARY = ".blogkin"


class Call:
    def __init__(self, arguments: Mapping[str, Any], cleanup: ExitStack) -> None:
        self.arguments = dict(arguments)
        self.format = str(arguments.get("format", "table"))
        self._cleanup = cleanup

    def get(self, name: str, default: Any = None) -> Any:
        return self.arguments.get(name, default)

    def options(self, known: Any) -> Any:
        """The given arguments that are keywords of one kind."""
        return self.some(*known.__annotations__)

    def some(self, *names: str) -> Any:
        return {name: self.arguments[name] for name in names if name in self.arguments}

    def one_writer(self) -> str | None:
        """The writer asked for, or None for --all."""
        if (self.get("name") is None) != self.get("all", False):
            raise UsageError("Name one writer, or use --all.")
        name: str | None = self.get("name")
        return name

    def check_output(self, *special: str) -> None:
        """Settle the format before the work is done."""
        if output := self.get("output"):
            self.format = format_of(output, self.get("format"), special)
            if Path(output).resolve() in map(Path.resolve, map(Path, self.get("sources", ()))):
                raise UsageError(f"--output {output} would overwrite a source. Name another file.")

    @cached_property
    def library(self) -> Library:
        hooks: Any = {"notify": say} if self.get("quiet") else {"notify": say, "progress": Bars()}
        if not self.get("sources"):
            folder = self.get("library") or os.environ.get("BLOGKIN_LIBRARY") or _DEFAULT_LIBRARY
            return self._cleanup.enter_context(
                Library(folder, **self.options(OpenOptions), **hooks)
            )
        if self.get("library"):
            raise UsageError("--from reads sources instead of a library; leave out --library.")
        library = read(*self.get("sources"), **self.options(ReadingOptions), **hooks)
        self._cleanup.enter_context(library)
        tell_reading(library.report)
        return library

    def about(self, method: str | None = None, settings: Iterable[Any] = ()) -> dict[str, object]:
        """What a result's file records of how it was made."""
        described = asdict(self.library.text_settings)
        for each in settings:
            described |= each if isinstance(each, dict) else asdict(each)
        described.pop("method", None)
        return {
            "version": __version__,
            "method": method,
            "settings": described,
            "seed": self.library.seed,
        }

    def emit(self, result: Result) -> None:
        if output := self.get("output"):
            write_file(result, Path(output), self.format)
            say(f"Wrote {output}.")
        else:
            write_stream(result, sys.stdout, self.format)


def text_or_source(given: str) -> Any:
    """What `match` takes: "-" is standard input, and words that name no file are the text."""
    if given == "-":
        from blogkin.sources import limits
        from blogkin.sources.files import decode

        data = sys.stdin.buffer.read(limits.MAX_POST_BYTES + 1)
        if not data.strip():
            raise InputError("Standard input is empty. Pipe a text into it, or name a file.")
        limits.check_size(len(data), limits.MAX_POST_BYTES, "Standard input", "Shorten it.")
        return decode(data, "Standard input", None)
    looks_like_file = "/" in given or Path(given).suffix[1:].isalnum()
    is_text = not os.path.lexists(given) and (len(given.split()) > 3 or not looks_like_file)
    return given if is_text and " " in given.strip() else [given]
