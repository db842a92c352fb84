"""One run of a command: its arguments, the library that they name, and where its result goes."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

from blogkin.cli.console import Bars, say, tell_reading
from blogkin.errors import UsageError
from blogkin.library.facade import Library, read
from blogkin.library.options import OpenOptions, ReadingOptions, SourceOptions, flag
from blogkin.output.formats import format_of, write_file, write_stream
from blogkin.output.result import Result
from blogkin.store.connection import FILE_NAME
from blogkin.version import __version__

Options = TypeVar("Options")

_DEFAULT_LIBRARY = ".blogkin"
_INPUTS = ("sources", "given", "a", "among", "exclude", "labels", "pairs", "judgements", "known")


class Call:
    def __init__(self, arguments: Mapping[str, Any], cleanup: ExitStack) -> None:
        self.arguments = dict(arguments)
        self.format = str(arguments.get("format", "table"))
        self._cleanup = cleanup

    def get(self, name: str, default: Any = None) -> Any:
        return self.arguments.get(name, default)

    def options(self, known: type[Options]) -> Options:
        """The given arguments that are keywords of one kind."""
        return cast(Options, self.some(*known.__annotations__))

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
        if (output := self.get("output")) == "":
            raise UsageError("--output needs a file's name.")
        if output:
            self.format = format_of(output, self.get("format"), special)
            self.protect_inputs(output)

    def protect_inputs(self, output: str) -> None:
        """Refuse to replace an input, a file in a folder of inputs, or a library's database."""
        if not os.path.exists(output):  # noqa: PTH110 (Path's own raises on a long name)
            return
        path = Path(output).resolve()
        if path.name.startswith(FILE_NAME):
            raise UsageError(f"--output {output} would overwrite a library. Name another file.")
        for given in self._input_files():
            if any(place.samefile(given) for place in (path, *path.parents)):
                raise UsageError(
                    f"--output {output} would overwrite an input ({given}). Name another file."
                )

    def _input_files(self) -> Iterator[str]:
        for given in self.some(*_INPUTS).values():
            yield from filter(os.path.exists, [given] if isinstance(given, str) else given)

    def outsider_options(self) -> SourceOptions:
        """How to read a text or source from outside the library. Call it before `library`.

        --writer names that outsider alone; the other reading options serve --from as well.
        """
        options = self.options(SourceOptions)
        self.arguments.pop("writer", None)
        self.arguments["reads_only_from"] = False
        return options

    def refuse_idle_reading(self, options: Mapping[str, object]) -> None:
        """Reading options do nothing to posts that are stored already."""
        if not self.get("sources") and (idle := sorted(options.keys() - {"offline"})):
            raise UsageError(f"{flag(idle[0])} is for reading a source. Use it with add or --from.")

    @cached_property
    def library(self) -> Library:
        hooks: OpenOptions = {"notify": say}
        if not self.get("quiet"):
            hooks["progress"] = Bars()
        library = self._read(hooks) if self.get("sources") else self._open(hooks)
        return self._cleanup.enter_context(library)

    def _open(self, hooks: OpenOptions) -> Library:
        if self.get("reads_only_from"):
            self.refuse_idle_reading(self.options(SourceOptions))
        if self.get("scratch") and not self.get("cluster"):
            say("--scratch: no effect without --from or --cluster.")
        folder = self.get("library") or os.environ.get("BLOGKIN_LIBRARY") or _DEFAULT_LIBRARY
        return Library(folder, **(self.options(OpenOptions) | hooks))

    def _read(self, hooks: OpenOptions) -> Library:
        if self.get("library"):
            raise UsageError("--from reads sources instead of a library; leave out --library.")
        options = self.options(ReadingOptions)
        options.update(cast(ReadingOptions, hooks))
        library = read(*self.get("sources"), **options)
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
