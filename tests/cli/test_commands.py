"""Where the library is, what arguments mean, and what happens when they are wrong."""

import subprocess
import sys
import tempfile

import pytest

import blogkin

TABLE = "author,text\nann,rye loaf crust\nbob,rye loaf crumb\ncy,bike chain\nmute,the of and\n"
BEES = "My bees swarmed, so I moved the queen to a new hive and took the honey."


def test_the_library_is_the_option_else_the_variable_else_a_folder_here(run, write, monkeypatch):
    write("posts.csv", TABLE)
    added = run("add posts.csv --library mine")
    assert added.out == "" and "Added 4 posts by 4 writers" in added.err
    assert len(run("writers --format csv").rows) == 25
    for command in ("friends --library mine ann", "topics classify ann --library mine"):
        assert run(command).out
    monkeypatch.delenv("BLOGKIN_LIBRARY")
    assert "blogkin add" in run("friends ann", status=1).err
    run("add posts.csv")
    assert run("friends ann --format csv --library .blogkin").column("friend") == ["bob"]


def test_merge_remove_and_refresh(run, write):
    run("add --library mine", write("posts.csv", TABLE))
    outcomes = [run(f"{each} --library mine") for each in ("merge ann bob", "remove cy", "refresh")]
    assert all(each.err and not each.out for each in outcomes)
    rows = run("writers --library mine --format csv").rows
    assert [(row["writer"], row["posts"]) for row in rows] == [("ann", "2"), ("mute", "1")]


def test_from_answers_as_a_library_does_and_keeps_nothing(run, examples, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for command in ("friends --all --format csv", "profile ada", "why ada grace"):
        stored = run(command).out
        with monkeypatch.context() as patch:
            patch.delenv("BLOGKIN_LIBRARY")
            assert run(command, "--from", examples).out == stored
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("empty.csv", "", "empty"),
        ("columns.csv", "who,score\nann,1\n", "--text-column"),
        ("cut.xml", "<rss><channel><item><title>Cut sho", "cut short"),
        ("missing.csv", None, "no such file"),
    ],
)
def test_a_bad_file_is_named_and_the_library_unharmed(run, write, name, content, said):
    run("add --library mine", write("posts.csv", TABLE))
    before = run("posts --library mine --format csv").out
    write("good.csv", "author,text\ndee,plum jam\n")
    if content is not None:
        write(name, content)
    for command in (f"add good.csv {name} --library mine", f"friends --all --from {name}"):
        message = run(command, status=1).err
        assert name in message and said in message
    assert run("posts --library mine --format csv").out == before


@pytest.mark.parametrize("command", ["friends", "profile", "posts", "why grace", "topics classify"])
def test_an_unknown_writer_gets_the_nearest_names(run, command):
    assert "Did you mean 'ada'" in run(command, "adda", status=1).err


def test_an_ambiguous_writer_gets_the_choices(run, write):
    write("posts.csv", "author,text\nAnn,rye loaf\nANN,rye jam\n")
    assert "'ANN', 'Ann'" in run("friends ann --from posts.csv", status=1).err


@pytest.mark.parametrize(
    ("table", "command", "said"),
    [
        (TABLE, "friends mute", "no posts with words"),
        (TABLE, "profile mute", "no posts with words"),
        (TABLE, "friends cy", "anything in common"),
        (TABLE, "topics classify mute", "No topic"),
        ("author,text\nann,rye\n", "friends ann", "only one writer"),
        ("author,text\nann,rye\n", "communities", "only one writer"),
    ],
)
def test_an_empty_answer_is_explained(run, write, table, command, said):
    outcome = run(command, "--from", write("posts.csv", table))
    assert outcome.out == "" and said in outcome.err


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("befriend ada", "invalid choice"),
        ("topics", "required"),
        ("friends", "--all"),
        ("friends ada --all", "--all"),
        ("friends ada --to 3", "unrecognized"),
        ("friends ada --top 0", "--top"),
        ("friends ada --since yesterday", "2024-05-31"),
        ("friends ada --method cosine --decay 1", "no effect"),
        ("friends ada --threads 0", "--threads"),
        ("friends ada --seed -1", "--seed"),
        ("friends ada --language klingon", "ISO 639-1"),
        ("friends ada --max-df 50", "at most 1"),
        ("friends ada --from a.csv --library b", "leave out --library"),
        ("friends --all --writer ada", "add or --from"),
        ("why ada grace --text-column body", "add or --from"),
        ("writers --encoding cp1252", "add or --from"),
        ("friends ada --output out.doc", ".graphml"),
        ("friends ada --output=", "needs a file"),
        ("profile ada --output out.opml", "extension"),
        ("friends ada --format csv --output out.json", "--format"),
        ("match bees --mutual", "--mutual"),
        ("why ada ADA", "one writer"),
        ("communities --resolution 0", "--resolution"),
        ("profile ada --diversity 1", "--diversity"),
        ("topics classify ada --top 0", "--top"),
        ("topics train a.csv --output b.npz --full-text", "unrecognized"),
        ("evaluate friends", "--labels"),
        ("evaluate profiles", "--labels"),
    ],
)
def test_bad_usage_exits_with_2(run, command, said):
    assert said in run(command, status=2).err


@pytest.mark.parametrize(
    "command",
    ["friends --all --from", "friends ada --exclude", "match", "evaluate friends --labels"],
)
def test_an_output_never_overwrites_an_input(run, write, command):
    path = write("precious.csv", TABLE)
    assert "overwrite" in run(command, path, "--output", "precious.csv", status=2).err
    assert path.read_text() == TABLE


def test_an_output_that_cannot_be_written(run):
    assert "does not exist" in run("friends ada --output nowhere/out.csv", status=1).err


@pytest.mark.parametrize(
    ("name", "text", "query"),
    [
        ("olga/pitch.txt", BEES, "pitch.txt"),
        ("olga/pitch", BEES, "pitch"),
        ("olga/pitch.md", f"---\ndraft: true\n---\n{BEES}", "pitch.md"),
        ("olga/pitch.md", f"---\nauthor: Ann\n---\n{BEES}", "Ann"),
        ("posts.csv", f'author,text\nAnn,"{BEES}"\n', "Ann"),
    ],
)
def test_match_takes_a_file_as_it_takes_its_text(run, write, name, text, query):
    typed = run("match --format csv", BEES)
    assert set(typed.column("writer")) == {"text"} and "olga" in typed.column("friend")
    assert run("match - --format csv", stdin=BEES.encode("utf-16")).out == typed.out
    assert run("match --format csv", write(name, text)).rows == [
        row | {"writer": query} for row in typed.rows
    ]


def test_writer_names_the_matched_text_and_not_the_from_source(run, write, examples):
    for given in (BEES, write("pitch.txt", BEES)):
        found = run("match --writer olga --format csv --from", examples, given)
        assert set(found.column("writer")) == {"olga"}
        assert "declan" in found.column("friend") and "olga" not in found.column("friend")


def test_match_takes_a_text_without_spaces(run, write):
    write("posts.csv", "author,text\nli,番茄需要很多阳光\nbo,bike chain\n")
    assert run("match 我在阳台种番茄 --from posts.csv --format csv").column("friend") == ["li"]


@pytest.mark.parametrize("given", ["pitch.txt", "drafts/pitch", "my notes on the new hive.md"])
def test_a_misspelt_file_is_not_matched_as_a_text(run, given):
    assert "no such file" in run("match", given, status=1).err


def test_empty_standard_input(run):
    assert "Standard input is empty" in run("match -", status=1).err


def test_why_and_classify_take_a_new_text(run, write):
    for given in (BEES, write("pitch.txt", BEES), "-"):
        assert "hive" in run("why", given, "olga", stdin=BEES.encode()).out
        topics = run("topics classify --library none --format csv", given, stdin=BEES.encode())
        assert topics.rows == run("topics classify --format csv", BEES).rows != []


def test_a_trained_classifier_is_used(run, write):
    subjects = {"Food/Bread": "rye loaf crust crumb", "Sport/Cycling": "bike chain saddle brake"}
    rows = [
        f"{topic},{words.split()[number % 4]} {words.split()[number // 4 % 4]} k{number}"
        for topic, words in subjects.items()
        for number in range(40)
    ]
    write("labelled.csv", "\n".join(["kind,text", *rows]))
    assert (
        "Wrote mine.npz"
        in run("topics train labelled.csv --topic-column kind --output mine.npz").err
    )
    found = run("topics classify --classifier mine.npz --format csv", "a rye loaf")
    assert found.column("topic")[0].startswith("Food")


def test_version(run):
    assert run("--version").out == f"blogkin {blogkin.__version__}\n"


@pytest.mark.parametrize(
    "query", ["friends ada", "recommend ada --since all", "match pitch.txt", "match sourdough"]
)
def test_a_default_query_on_a_built_library_loads_nothing_heavy(run, write, query):
    write("pitch.txt", "My bees swarmed in May, and the hive is empty.")
    expected = run(query).out
    script = (
        "import sys, blogkin\n"
        "def report(): print(*{name.partition('.')[0] for name in sys.modules}, file=sys.stderr)\n"
        "from blogkin.cli.main import main\n"
        "assert 'numpy' not in sys.modules, 'too early for run() to set it up'\n"
        f"main({query.split()})\n"
        "report()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    heavy = {"polars", "scipy", "numba", "sklearn", "httpx", "lxml", "rich", "fastapi", "pandas"}
    assert done.stdout == expected
    assert "numpy" in done.stderr.split() and not heavy & set(done.stderr.split())


@pytest.mark.parametrize("other", ["cy", "mute"])
def test_why_of_writers_without_a_shared_word(run, write, other):
    assert run("why ann", other, "--from", write("posts.csv", TABLE)).out


def test_output_replaces_no_library_and_no_file_of_a_source_folder(run, write):
    table = write("data/posts.csv", TABLE)
    assert "an input" in run("writers --from data --output data/posts.csv", status=2).err
    assert table.read_text() == TABLE
    run("add data --library mine")
    run("writers --library mine --format csv --output mine/library.sqlite", status=2)
    assert len(run("writers --library mine --format csv").rows) == 4


def test_coauthors_survive_an_export(run, write):
    write("papers.jsonl", '{"authors": ["ann", "b; c"], "text": "rye loaf"}\n' * 2)
    write("more.csv", "authors,text\nann; di,rye crust\neve,rye crumb\n")
    run("posts --from papers.jsonl --from more.csv --output posts.csv")
    assert len(run("writers --from posts.csv --format csv").rows) == 4
    assert run("friends ann --from posts.csv --format csv").column("friend") == ["eve"]


def test_match_says_how_it_read_a_table(run, write):
    write("texts.csv", f'id,status,abstract\nt1,public,"{BEES}"\nt2,draft,rye\n')
    notes = run("match texts.csv").err
    assert "no author column" in notes and "Skipped 1" in notes
    by_row = run("match texts.csv --author-column id --top 1 --format csv")
    assert by_row.column("writer") == ["t1", "t2"]


@pytest.mark.parametrize("command", ["writers", "posts"])
def test_listings_say_that_analysis_options_do_nothing(run, command):
    assert "--min-df: no effect" in run(f"{command} --min-df 2").err


def test_a_list_read_offline_says_why_it_gave_no_posts(run, examples):
    outcome = run("friends --all --offline --from", examples.parent / "following.opml", status=1)
    assert "because of --offline: 3" in outcome.err
