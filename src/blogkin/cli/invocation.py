"""One run of a command: its arguments, the library that they name, and where its result goes."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import asdict, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from blogkin.cli.console import Bars, say, tell_reading
from blogkin.errors import UsageError
from blogkin.library.collection import PostCollection
from blogkin.library.options import RunOptions
from blogkin.output.formats import format_of, write_file, write_stream
from blogkin.output.result import Result
from blogkin.sources.options import ReadOptions
from blogkin.store.connection import FILE_NAME
from blogkin.validation import Options
from blogkin.version import __version__
from blogkin.wording import flag

if TYPE_CHECKING:
    from blogkin.library.facade import Library

Group = TypeVar("Group", bound=Options)
Opened = TypeVar("Opened", bound=PostCollection)

_DEFAULT_LIBRARY = ".blogkin"
# The arguments that may name a file to read, which --output must not overwrite.
_INPUTS = (
    "sources",
    "given",
    "source",
    "a",
    "like",
    "conflicts",
    "among",
    "exclude",
    "labels",
    "pairs",
    "judgements",
    "known",
)


class Invocation:
    """What a command's function is given. `cleanup` closes the library when the command ends."""

    def __init__(self, arguments: Mapping[str, Any], cleanup: ExitStack) -> None:
        self.arguments = dict(arguments)
        self.format = str(arguments.get("format", "table"))
        self._cleanup = cleanup

    def get(self, name: str, default: Any = None) -> Any:
        """An argument by its `dest`. A flag that was not typed gives `default`."""
        return self.arguments.get(name, default)

    def keywords(self, group: type[Options]) -> dict[str, Any]:
        """The flags of a class of options that were typed, as keywords for `Library`."""
        return self.pick(*(each.name for each in fields(group)))

    def checked(self, group: type[Group]) -> Group:
        """`keywords` as a validated object. Make it first, to refuse bad values before any work."""
        return group(**self.keywords(group))

    def pick(self, *names: str) -> dict[str, Any]:
        """Those of the named arguments that were typed."""
        return {name: self.arguments[name] for name in names if name in self.arguments}

    def one_writer(self) -> str | None:
        """The writer asked for, or None for --all."""
        if (self.get("name") is None) != self.get("all", False):
            raise UsageError("Name one writer, or use --all.")
        name: str | None = self.get("name")
        return name

    def reader(self) -> str | None:
        """Whom a list is for, as a title would say it: a writer or --like. None for --all."""
        name, liked = self.get("name"), self.get("like")
        if (name is not None) + bool(liked) + self.get("all", False) != 1:
            raise UsageError("Name one writer, or use --all or --like.")
        if not liked:
            return None if name is None else self.library.writer(name).name
        names = (Path(each).name if os.path.isfile(each) else each for each in liked)  # noqa: PTH113
        return f"readers of {', '.join(sorted(names))}"

    def check_output(self, *special: str) -> None:
        """Settle the format before the work is done. `special` are the command's extra formats."""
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
        for name in self._input_files():
            if any(place.samefile(name) for place in (path, *path.parents)):
                raise UsageError(
                    f"--output {output} would overwrite an input ({name}). Name another file."
                )

    def _input_files(self) -> Iterator[str]:
        for name in self.pick(*_INPUTS).values():
            yield from filter(os.path.exists, [name] if isinstance(name, str) else name)

    def external_reading(self) -> dict[str, Any]:
        """How to read a text or source from outside the library. Call it before `library`.

        --writer names that text's writer alone; the other reading options serve --from as well.
        """
        keywords = self.keywords(ReadOptions)
        self.arguments.pop("writer", None)
        self.arguments["reads_only_from"] = False
        return keywords

    def refuse_unused_reading(self, keywords: Mapping[str, object]) -> None:
        """Reading options do nothing to posts that are stored already."""
        if not self.get("sources") and (unused := sorted(keywords.keys() - {"offline"})):
            raise UsageError(
                f"{flag(unused[0])} is for reading a source. Use it with add or --from."
            )

    @cached_property
    def library(self) -> Library:
        """The library that --library or --from names, opened on first use."""
        from blogkin.library.facade import Library

        return self._cleanup.enter_context(
            self._read() if self.get("sources") else self._open(Library)
        )

    @cached_property
    def collection(self) -> PostCollection:
        """`library` without its queries, which are slow to import."""
        return self._cleanup.enter_context(self._open(PostCollection))

    def _run_keywords(self) -> dict[str, Any]:
        keywords = self.keywords(RunOptions) | {"notify": say}
        return keywords if self.get("quiet") else keywords | {"progress": Bars()}

    def _open(self, kind: type[Opened]) -> Opened:
        if self.get("reads_only_from"):
            self.refuse_unused_reading(self.keywords(ReadOptions))
        if self.get("scratch") and not self.get("cluster"):
            say("--scratch: no effect without --from or --cluster.")
        folder = self.get("library") or os.environ.get("BLOGKIN_LIBRARY") or _DEFAULT_LIBRARY
        return kind(folder, **self._run_keywords())

    def _read(self) -> Library:
        from blogkin.library.facade import read

        if self.get("library"):
            raise UsageError("--from reads sources instead of a library; leave out --library.")
        library = read(*self.get("sources"), **self._run_keywords(), **self.keywords(ReadOptions))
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
        """Write the result to --output, or else to standard output."""
        if output := self.get("output"):
            write_file(result, Path(output), self.format)
            say(f"Wrote {output}.")
        else:
            write_stream(result, sys.stdout, self.format)
