"""Every command in every format, and users' text staying text in each."""

import csv
import json
import re
from xml.etree import ElementTree

import polars as pl
import pytest

import blogkin
from blogkin.output.plain import table_lines

FRIENDS = "writer rank friend score strength"
COLUMNS = {
    "friends ada": FRIENDS,
    "friends ada --words": f"{FRIENDS} words",
    "friends --all --top 2": FRIENDS,
    "match sourdough": f"{FRIENDS} words id date title url text",
    "why ada grace": "a b kind item score",
    "profile ada": "writer rank id date title url text",
    "profile --all --size 1": "writer rank id date title url text",
    "writers": "writer posts first last",
    "posts ada": "writer id date title url text",
    "communities": "community label writer",
    "topics list": "topic posts words",
    "topics classify ada": "topic share",
    "evaluate sheet --writers 2 --method cosine": "writer friend verdict",
}
GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"


def as_text(rows):
    return [{key: "" if cell is None else str(cell) for key, cell in row.items()} for row in rows]


@pytest.mark.parametrize("command", COLUMNS)
def test_all_formats_hold_the_same_rows(run, tmp_path, command):
    expected = COLUMNS[command].split()
    printed = {name: run(command, "--format", name) for name in ("csv", "jsonl", "json", "table")}
    document = json.loads(printed["json"].out)
    rows = document.pop("rows")
    assert list(rows[0])[: len(expected)] == expected
    assert printed["csv"].rows == as_text(rows)
    assert list(map(json.loads, printed["jsonl"].out.splitlines())) == rows
    assert printed["table"].out == run(command).out != ""
    assert list(document) == ["version", "method", "settings", "seed"]
    for name in ("csv", "jsonl", "json"):
        assert run(command, "--output", f"out.{name}").out == ""
        assert (tmp_path / f"out.{name}").read_bytes().decode() == printed[name].out
    for output in ("out.parquet", "parts/"):
        run(command, "--output", output)
        frame = pl.read_parquet(tmp_path / output)
        assert frame.columns == list(rows[0])
        assert frame[expected[0]].to_list() == [row[expected[0]] for row in rows]
    assert json.loads(pl.read_parquet_metadata(tmp_path / "out.parquet")["blogkin"]) == document


def test_machine_formats_hold_full_precision_and_iso_dates(run, example_library):
    with blogkin.open(example_library) as library:
        scores = [each.score for each in library.friends("ada")]
    assert list(map(float, run("friends ada --format csv").column("score"))) == scores
    dates = run("posts ada --format csv").column("date")
    assert all(re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", date) for date in dates)


def test_files_record_how_they_were_made(run, tmp_path):
    command = "friends --all --method two-level --top 2 --seed 7 --min-df 2 --since 2020 --output"
    run(command, "out.json")
    run(command, "out.graphml")
    document = json.loads((tmp_path / "out.json").read_text())
    assert (document["version"], document["method"]) == (blogkin.__version__, "two-level")
    wanted = {"decay": 0.5, "top": 2, "min_df": 2, "since": "2020-01-01T00:00:00Z"}
    assert document["seed"] == 7 and document["settings"].items() >= wanted.items()
    graph = ElementTree.parse(tmp_path / "out.graphml").find(f"{GRAPHML}graph")
    about = {data.get("key"): data.text for data in graph.findall(f"{GRAPHML}data")}
    assert (about["method"], about["seed"]) == ("two-level", "7")
    assert json.loads(about["settings"]) == document["settings"]
    edges = [(edge.get("source"), edge.get("target")) for edge in graph.iter(f"{GRAPHML}edge")]
    assert edges == [(row["writer"], row["friend"]) for row in document["rows"]]


def test_circles_as_a_graph(run, tmp_path):
    run("communities --output circles.graphml")
    nodes = ElementTree.parse(tmp_path / "circles.graphml").iter(f"{GRAPHML}node")
    rows = run("communities --format csv").rows
    assert {node.get("id"): node[0].text for node in nodes if len(node)} == {
        row["writer"]: row["community"] for row in rows
    }


def test_an_empty_result_keeps_its_columns(run, tmp_path):
    command = "friends ada --min-posts 999"
    assert run(command, "--format", "csv").out.strip() == FRIENDS.replace(" ", ",")
    assert json.loads(run(command, "--format", "json").out)["rows"] == []
    run(command, "--output", "none.parquet")
    assert pl.read_parquet(tmp_path / "none.parquet").schema["score"] == pl.Float64
    outcome = run(command)
    assert outcome.out == "" and "No friends" in outcome.err


def test_opml_goes_round(run, example_library):
    best = run("friends ada --top 6 --format csv").column("friend")
    run("friends ada --top 3 --output new.opml")
    assert run("friends ada --top 3 --exclude new.opml --format csv").column("friend") == best[3:]
    assert run("friends ada --among new.opml --format csv").column("friend") == best[:3]
    run("add new.opml --offline --library reader")
    with blogkin.open("reader") as reader, blogkin.open(example_library) as library:
        assert set(reader.subscriptions()) == {library.writer(name).feed for name in best[:3]}


HOSTILE = [
    "=HYPERLINK(1)",
    "@cmd",
    "-2+3",
    "\x1b[2J\x1b]0;owned\x07",
    '"><outline xmlUrl="x"/>&amp;',
    "two\nlines",
    "two lines",
    "two\tlines",
    "[bold]\u202egnp.exe\x9b",
]


@pytest.fixture
def hostile(write):
    for number, name in enumerate(HOSTILE):
        feed = {
            "version": "https://jsonfeed.org/version/1.1",
            "title": name,
            "home_page_url": f"https://site{number}.example/",
            "feed_url": f"https://site{number}.example/feed?a=1&b=2",
            "items": [{"id": name, "title": name, "content_text": f"{name} rye loaf"}],
        }
        write(f"feeds/{number}.json", json.dumps(feed))
    texts = ("rye loaf crust crumb oven", "oven crumb crust loaf rye")
    rows = [{"author": name, "title": name, "text": text} for name in HOSTILE for text in texts]
    rows += [{"author": f"other {number}", "text": f"k{number}"} for number in range(20)]
    write("table.jsonl", "\n".join(map(json.dumps, rows)))


@pytest.mark.usefixtures("hostile")
@pytest.mark.parametrize(
    "command", ["friends --all", "match rye", "profile --all", "writers", "posts", "communities"]
)
def test_hostile_text_stays_text_in_terminals_and_spreadsheets(run, command):
    shown = run(command, "--from", "table.jsonl")
    assert "HYPERLINK" in shown.out
    assert not re.search("[\x1b\x07\x9b\u202e\t]|^lines", shown.out + shown.err, re.MULTILINE)
    rows = run(command, "--from", "table.jsonl", "--format", "csv").rows
    cells = [cell for row in rows for key, cell in row.items() if key != "score"]
    assert "'=HYPERLINK(1)" in cells
    assert not any(cell.startswith(("=", "+", "-", "@", "\t")) for cell in cells)


@pytest.mark.usefixtures("hostile")
def test_hostile_text_stays_text_in_reasons_and_errors(run):
    shown = run("why --from table.jsonl", HOSTILE[3], HOSTILE[-1]).out
    said = run("friends --from table.jsonl", HOSTILE[3][:-2], status=1).err
    assert "owned" in shown and not re.search("[\x1b\x07\x9b\u202e]", shown + said)


@pytest.mark.usefixtures("hostile")
def test_hostile_text_stays_text_in_xml(run, tmp_path):
    run("friends --all --from table.jsonl --output out.graphml")
    nodes = ElementTree.parse(tmp_path / "out.graphml").iter(f"{GRAPHML}node")
    ids = {node.get("id") for node in nodes}
    ids = {name for name in ids if not name.startswith("other")}
    assert len(ids) == len(HOSTILE) and ids >= set(HOSTILE) - {HOSTILE[3]}
    run("friends --all --from feeds --output out.opml")
    outlines = list(ElementTree.parse(tmp_path / "out.opml").iter("outline"))
    assert len(outlines) == len(HOSTILE)
    assert all(outline.get("xmlUrl").endswith("/feed?a=1&b=2") for outline in outlines)


@pytest.mark.usefixtures("hostile")
def test_guarded_names_are_read_back(run, tmp_path):
    run("writers --from table.jsonl --output writers.csv")
    with (tmp_path / "writers.csv").open(newline="", encoding="utf-8") as file:
        assert "'@cmd" in [row["writer"] for row in csv.DictReader(file)]
    found = run("match rye --from table.jsonl --among writers.csv --format csv")
    assert len(found.rows) == len(HOSTILE)


@pytest.mark.parametrize("budget", ["", "--max-words 3"])
def test_one_writers_picks_are_their_rows_of_everyones(run, budget):
    one = run(f"profile ada --format csv {budget}").out.splitlines()
    everyone = run(f"profile --all --format csv {budget}").out.splitlines()
    assert len(one) > 1 and everyone[: len(one)] == one


@pytest.mark.parametrize("name", ["x.csv", "x.tsv", "x.json", "x.jsonl", "x.parquet"])
def test_exported_posts_read_back_unchanged(run, tmp_path, name):
    texts = ['<script src="a.js"> &amp; **more**', "'=1+1", "-1", 'a\t"b"\n\nc', "12", ""]
    posts = [
        blogkin.Post(
            writer="@Smith and Sons",
            coauthors=("Li, Ada; Bo", "Cy and Di") if number == 0 else ("Cy and Di",)[: number % 2],
            id=f"00{number}",
            url="https://a.example/",
            title=" ".join(text.split()),
            text=text,
            comments=text,
            links=("https://b.example/?a=1&copy=2", "https://c.example/")[:number],
        )
        for number, text in enumerate(texts)
    ]
    with blogkin.open(tmp_path / "first") as first, blogkin.open() as second:
        first.add(posts)
        run(f"posts --library first --output {name}")
        second.add(tmp_path / name)
        assert {post.text for post in first.posts()} == set(texts)
        assert {len(post.links) for post in first.posts()} == {0, 1, 2}
        assert set(second.posts()) == set(first.posts())


def test_a_table_shows_small_scores_without_an_exponent():
    scores = [0.3621, 0.0, 0.00024, 9.52e-05, -0.00999, 3e-12]
    lines = table_lines({"score": float}, zip(scores))
    shown = [line.strip() for line in lines][2:]
    assert shown == ["0.362", "0.000", "0.00024", "0.000095", "-0.01", "3e-12"]
