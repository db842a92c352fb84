"""Runs the commands that the README and the recipes show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from blogkin.cli.main import main

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BLOGKIN_LIBRARY", raising=False)


@pytest.mark.parametrize("page", ["docs/recipes.md", "README.md", "examples/README.md"])
def test_every_command_gives_a_result(page, checkout, capsys):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("blogkin ")
    ]
    commands = [each for each in commands if each[0] != "discover"]  # it needs the web
    assert commands
    for command in commands:
        assert main(command) == 0, command
        printed = capsys.readouterr().out
        if "--output" in command:
            assert Path(command[command.index("--output") + 1]).stat().st_size > 200, command
        elif command[0] == "site":
            assert Path(command[1], "index.html").exists()
        elif command[0] != "add":
            assert len(printed.splitlines()) > 2, command


def test_the_readme_shows_what_is_printed(checkout, capsys):
    (shown,) = blocks("README.md", "console")
    command, _, expected = shown.partition("\n")
    main(shlex.split(command)[2:])
    assert capsys.readouterr().out == expected


def test_the_readmes_python_runs(checkout):
    (code,) = blocks("README.md", "python")
    names = {}
    exec(code, names)
    assert names["library"].friends("ada")


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
