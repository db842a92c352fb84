"""Declares commands. Their flags are derived from the option classes that `Library` takes."""

from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable
from inspect import get_annotations
from os import PathLike
from typing import Any, Protocol

from blogkin.cli.invocation import Invocation
from blogkin.library.options import RunOptions
from blogkin.output.formats import STREAM_FORMATS
from blogkin.sources.options import ReadOptions
from blogkin.validation import OptionField, Options, option_fields
from blogkin.wording import flag

ArgumentGroup = Callable[[ArgumentParser], None]
_METAVARS = {int: "N", float: "X", PathLike: "FILE"}


class Commands(Protocol):
    """What `add_subparsers` returns."""

    def add_parser(self, name: str, **options: Any) -> Any: ...


class CommandParser(ArgumentParser):
    """Adds a command's groups of arguments only when it is run, since the others' cost time."""

    pending: tuple[ArgumentGroup, ...] = ()

    def add_pending(self) -> None:
        groups, self.pending = self.pending, ()
        for group in groups:
            group(self)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        self.add_pending()
        return super().parse_known_args(args, namespace)


def command(
    commands: Commands,
    name: str,
    run: Callable[[Invocation], int | None] | None,
    summary: str,
    example: str,
    *groups: ArgumentGroup,
) -> ArgumentParser:
    """Add a command, and return its parser for any arguments of its own.

    `run` is None for a command that only has subcommands. Each of `groups` adds some arguments,
    as `flags(...)` does. Flags that are not typed are absent from the `Invocation`.
    """
    parser: CommandParser = commands.add_parser(
        name,
        help=summary,
        description=summary[0].upper() + summary[1:] + ".",
        epilog=f"example:\n  {example}",
        argument_default=SUPPRESS,
        allow_abbrev=False,
        formatter_class=RawDescriptionHelpFormatter,
    )
    if run:
        parser.set_defaults(run=run)
    parser.pending = groups
    return parser


def flags(options: type[Options], *only: str) -> ArgumentGroup:
    """A flag for each option of a class, or for the named ones, under the sections' headings."""

    def add(parser: ArgumentParser) -> None:
        sections: dict[str, Any] = {Options.section: parser}
        for field in option_fields(options):
            if field.option.python_only or (only and field.name not in only):
                continue
            section = _section(options, field.name)
            if section not in sections:
                sections[section] = parser.add_argument_group(section)
            name = field.option.flag or flag(field.name)
            sections[section].add_argument(name, dest=field.name, **_argument(field))

    return add


def _section(options: type[Options], name: str) -> str:
    owner = next(each for each in options.__mro__ if name in get_annotations(each))
    return str(vars(owner).get("section", Options.section))


def _argument(field: OptionField) -> dict[str, Any]:
    """The keywords of `add_argument` for an option."""
    text, default = field.option.help.replace("%", "%%"), field.default
    if field.kind is bool:
        return {"action": "store_true", "help": text}
    argument: dict[str, Any] = {}
    if field.choices is not None:
        argument["choices"] = tuple(field.choices)
    else:
        argument["metavar"] = field.option.metavar or _METAVARS.get(field.kind, "NAME")
    if field.kind in (int, float):
        argument["type"] = field.kind
    if field.repeated:
        argument |= {"action": "extend", "nargs": "+" if field.option.variadic else 1}
        text, default = f"{text}; repeatable", ", ".join(map(str, default or ())) or None
    return argument | {"help": text if default is None else f"{text} (default: {default})"}


def library_flags(parser: ArgumentParser) -> None:
    """What every command that opens a library takes."""
    add = parser.add_argument_group("library").add_argument
    add("--library", metavar="DIR", help="its folder (default: $BLOGKIN_LIBRARY, else .blogkin)")
    add("--quiet", action="store_true", help="show no progress")


work_flags = flags(RunOptions, "language", "seed", "threads")


def query_flags(parser: ArgumentParser) -> None:
    """All that a command needs to read a library, or sources in its place."""
    library_flags(parser)
    parser.set_defaults(reads_only_from=True)
    parser.add_argument(
        "--from",
        dest="sources",
        action="append",
        metavar="SOURCE",
        help="read this instead of a library, and keep nothing; repeatable",
    )
    flags(RunOptions)(parser)
    flags(ReadOptions)(parser)


def output_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--format", choices=STREAM_FORMATS, help="for standard output (default: table)")
    add("--output", metavar="FILE", help="write a file, by its extension; DIR/ gives Parquet parts")


def writer_or_all(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="?", default=None, metavar="WRITER", help="a name, site or feed"
    )
    parser.add_argument("--all", action="store_true", help="every writer")
