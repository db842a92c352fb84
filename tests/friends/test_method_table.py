"""A new method takes its module and one row of the table. test_contract.py runs it too."""

import pytest
import toy_method
from fastapi.testclient import TestClient

import blogkin
from blogkin import Post, UsageError
from blogkin.cli.main import main
from blogkin.friends.methods import METHODS


@pytest.fixture
def library(monkeypatch, tmp_path):
    monkeypatch.setitem(METHODS, "jaccard", toy_method.ROW)
    texts = {"ann": "rye loaf crust", "bob": "rye loaf crumb", "cy": "rye bike", "di": "bike chain"}
    with blogkin.open(tmp_path / "library", language="en") as library:
        library.add([Post(writer=writer, text=text) for writer, text in texts.items()])
        yield library


def test_it_is_in_the_library(library):
    found = library.friends("ann", method="jaccard")
    assert [(each.friend, each.score) for each in found] == [("bob", 0.5), ("cy", 0.25)]
    assert library.match("bike chain oil", method="jaccard")[0].score == pytest.approx(2 / 3)
    assert library.why("ann", "bob", method="jaccard").score == 0.5
    with pytest.raises(UsageError, match="no effect"):
        library.friends("ann", method="jaccard", decay=1)


def test_it_is_on_the_command_line(library, capsys):
    where = ["--library", str(library.path), "--format", "csv"]
    assert main(["friends", "ann", "--method", "jaccard", *where]) == 0
    assert "ann,1,bob,0.5," in capsys.readouterr().out


def test_it_is_in_the_explorer(library):
    client = TestClient(library.web_app(), base_url="http://127.0.0.1")
    assert '<option value="jaccard"' in client.get("/writer?name=ann").text
    assert client.get("/api/friends?name=ann&method=jaccard").json()["friends"][0]["score"] == 0.5


def test_it_is_evaluated(library, tmp_path):
    (tmp_path / "pairs.csv").write_text("a,b\nann,bob\ncy,di\n")
    results = library.evaluate_friends(pairs=tmp_path / "pairs.csv", lda_topics=2, sweeps=2)
    assert results.filter(method="jaccard", measure="hit rate")["value"].item() == 1
