"""The manual and the help texts keep up with the program."""

import re
import shlex
from argparse import _SubParsersAction
from pathlib import Path

import pytest

import blogkin
from blogkin.cli.main import build_parser

DOCS = Path(__file__).parents[2] / "docs"


def commands(parser):
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for child in action.choices.values():
                child.add_pending()
                yield child
                yield from commands(child)


def options(parser):
    return {option for action in parser._actions for option in action.option_strings} - {"-h"}


def mentioned(page):
    return set(re.findall(r"--[a-z][a-z-]*", (DOCS / page).read_text(encoding="utf-8")))


COMMANDS = {parser.prog.removeprefix("blogkin "): parser for parser in commands(build_parser())}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_and_option_is_documented(name):
    assert f"`{name}" in (DOCS / "commands.md").read_text(encoding="utf-8")
    known = mentioned("commands.md")
    if name in ("serve", "site"):
        known |= mentioned("explorer.md")
    assert options(COMMANDS[name]) <= known


def test_no_documented_option_is_gone():
    assert mentioned("commands.md") <= set().union(
        *map(options, [build_parser(), *COMMANDS.values()])
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_ends_with_an_example_that_parses(run, name):
    program, *arguments = shlex.split(run(name, "--help").out.splitlines()[-1])
    assert program == "blogkin" and build_parser().parse_args(arguments).run


def test_the_python_interface_is_documented():
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    methods = {name for name in dir(blogkin.Library) if not name.startswith("_")}
    public = methods - {"view"} | set(blogkin.__all__)
    assert not {name for name in public if not re.search(rf"[`.]{name}\b", page)}


def test_the_python_examples_run(monkeypatch, tmp_path, examples):
    (tmp_path / "examples").symlink_to(examples.parent)
    monkeypatch.chdir(tmp_path)
    for page in ("python.md", "explorer.md"):
        blocks = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
        assert blocks
        exec("\n".join(blocks), {})
    assert (tmp_path / "public" / "writers" / "ada.html").exists()


def test_the_architecture_page_names_only_files_that_exist():
    named = set(re.findall(r"`([\w/]+(?:\.py|/))`", (DOCS / "architecture.md").read_text("utf-8")))
    found = [*DOCS.parent.glob("src/**/*"), DOCS.parent / "tests", *DOCS.parent.glob("tests/*")]
    paths = [each.as_posix() + "/" * each.is_dir() for each in found]
    assert len(named) > 20
    assert not {name for name in named if not any(each.endswith(f"/{name}") for each in paths)}
