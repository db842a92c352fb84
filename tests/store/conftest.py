import pytest
from loopback import Loopback

import blogkin
from blogkin.cli.main import main


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "library"


@pytest.fixture
def library(folder):
    with blogkin.open(folder) as opened:
        yield opened


@pytest.fixture
def server():
    with Loopback() as running:
        yield running


@pytest.fixture
def cli(folder, capsys, monkeypatch):
    """Run a command on the library, and return its status, output and messages."""
    monkeypatch.setenv("BLOGKIN_LIBRARY", str(folder))

    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run
