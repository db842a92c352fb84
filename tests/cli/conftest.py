import csv
import io
from dataclasses import dataclass

import pytest

import blogkin
from blogkin.cli.main import main


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out, newline="")))

    def column(self, name):
        return [row[name] for row in self.rows]


@pytest.fixture(scope="session")
def example_library(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("library")
    with blogkin.open(folder) as library:
        library.add(examples)
    return folder


@pytest.fixture
def run(capsys, monkeypatch, tmp_path, example_library):
    """Run a command line in an empty folder, on the examples unless it names something else."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BLOGKIN_LIBRARY", str(example_library))

    def command(words, *more, status=0, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            code = main([*words.split(), *map(str, more)])
        except SystemExit as stop:
            code = stop.code
        outcome = Outcome(code, *capsys.readouterr())
        assert code == status, outcome.err
        assert not (status and outcome.out)
        return outcome

    return command


@pytest.fixture
def write(tmp_path):
    def file(name, text):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="")
        return path

    return file
