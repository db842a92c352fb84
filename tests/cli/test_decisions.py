from xml.etree import ElementTree

import pytest

import blogkin
from blogkin.library import external_text
from blogkin.output.xml import opml_lines


@pytest.fixture
def submissions(examples):
    return examples.parent / "submissions.csv"


def test_recommend(run, examples, tmp_path):
    rows = run("recommend ada --since 2025 --format csv").rows
    assert ",".join(rows[0]) == "writer,rank,author,id,date,title,url,score,strength,words"
    assert rows[0]["url"] in run("recommend ada --since 2025").out
    everyone = run("recommend --all --since 2025 --format csv").rows
    assert [row["id"] for row in everyone if row["writer"] == "ada"] == [row["id"] for row in rows]
    empty = run("recommend ada")
    assert not empty.out and "--since 2025-" in empty.err
    following = examples.parent / "following.opml"
    run("recommend --since 2025 --output x.atom --like", following)
    authors = {each.text for each in ElementTree.parse("x.atom").iterfind("{*}entry//{*}name")}
    assert authors and not authors & {"bernard", "noor", "tomas"}
    for wrong in ("--all --output x.atom", "ada --like grace", "", "ada --since soon"):
        run(f"recommend {wrong}", status=2)
    run("friends ada --output x.atom", status=2)


def test_assign(run, write, submissions):
    conflicts = write("conflicts.csv", "Paper;Reviewer\r\nS1;Grace\r\n")
    found = run("assign --per-text 1 --format csv", submissions, "--conflicts", conflicts)
    assert ",".join(found.rows[0]) == "id,title,reviewer,score,strength,words,flag"
    assert found.column("reviewer")[0] == "declan"
    assert found.column("flag") == ["", "", "", "", "no close reviewer"] and "S5" in found.err
    refused = run("assign --among sam --per-text 1 --max-load 2", submissions, status=1)
    assert "--max-load 5 would work" in refused.err
    assert "id,reviewer" in run("assign", submissions, "--conflicts", "grace", status=1).err


def test_one_row(run, submissions):
    for rows in ("--per-row", "--author-column id", "--per-row --author-column id --brief"):
        found = run(f"match --top 1 --format csv {rows}", submissions)
        assert found.column("writer") == ["S1", "S2", "S3", "S4", "S5"]
        assert found.column("friend")[0] in ("grace", "declan")
        assert ("text" in found.rows[0]) != ("--brief" in rows)
    explained = run("why", submissions, "grace", "--row", "S1").out
    assert explained == run("why", submissions, "grace", "--writer", "S1").out
    assert "--row" in run("why", submissions, "grace", status=1).err


def test_a_round_of_pairs_excludes_itself(run):
    first = run("pair --format csv").rows
    run("pair --output first.csv")
    second = run("pair --exclude first.csv --format csv").rows
    assert len(first) == len(second) == 13
    assert not {(row["a"], row["b"]) for row in first} & {(row["a"], row["b"]) for row in second}


def test_circles_as_folders_hold_every_feed(run):
    run("communities --output folders.opml")
    folders = ElementTree.parse("folders.opml").find("body")
    names = [feed.get("text") for folder in folders for feed in folder]
    assert len(folders) > 3 and sorted(names) == run("writers --format csv").column("writer")


def test_opml_names_whom_it_leaves_out():
    writer = blogkin.Writer(name="Ann ---> <b>-", posts=1, first=None, last=None)
    text = "\n".join(opml_lines("All", [writer]))
    assert "Ann" in text and not len(ElementTree.fromstring(text.encode()).find("body"))


@pytest.mark.parametrize(
    "text",
    [
        "My bees swarmed\r\n\r\nThe <b>hive</b> &amp; queen</p>",
        "\ufeffTitle: Bees\n\nhive, queen",
        "---\ntitle: Bees\nauthor: Ann\ndate: 2024-05-01\n---\nThe **hive** has a queen",
        "---\nauthors: [Ann, Bo]\n---\nThe hive has a queen",
        "---\ntitle: Bees\ndraft: true\n---\nThe hive has a queen",
    ],
)
@pytest.mark.parametrize("name", ["pitch.txt", "2024-05-01-pitch.md", "pitch"])
def test_one_file_is_matched_as_a_store_of_it_would_be(run, write, monkeypatch, text, name):
    quick = run("match --format csv", write(name, text))
    monkeypatch.setattr(external_text.LoneText, "of", lambda _: None)
    assert quick.rows and quick.out == run(f"match {name} --format csv").out
