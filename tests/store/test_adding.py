import csv
import itertools
import random

import polars as pl
import pytest
from store.libraries import answers, contents, day, files, files_holding, table

import blogkin
from blogkin import Post
from blogkin.errors import InputError, LibraryError, UnknownWriterError
from blogkin.sources import limits
from blogkin.store.database import Database


def version(text, updated=None, date=0):
    row = ("ada", "1", day(date), None if updated is None else day(updated), text)
    kinds = (pl.String, pl.String, *[pl.Datetime("us", "UTC")] * 2, pl.String)
    names = ("author", "id", "date", "updated", "text")
    return pl.DataFrame([row], dict(zip(names, kinds, strict=True)), orient="row")


def test_adding_the_same_input_again_changes_not_a_byte(folder, examples):
    def add():
        with blogkin.open(folder) as library:
            return library.add(
                examples, table(), [Post(writer="x", text="no id")]
            ), library.revision

    (first, revision), before = add(), files(folder)
    again, same_revision = add()
    assert (again.added, again.updated, again.unchanged) == (0, 0, first.added)
    assert same_revision == revision
    assert files(folder) == before


@pytest.mark.parametrize(
    ("versions", "winner"),
    [
        ([version("an older, longer text", 1), version("newer", 2)], "newer"),
        ([version("teaser"), version("teaser and the rest")], "teaser and the rest"),
        ([version("teaser", 1), version("teaser and the rest", 1)], "teaser and the rest"),
        ([version("teaser", 1), version("teaser and the rest")], "teaser and the rest"),
        # Taken in pairs, each of these beats another.
        ([version("rye", 2), version("rye loaf, the longest", 1), version("rye loaf")], "rye loaf"),
        ([version("rye loaf ok", 2), version("rye", 1), version("rye loaf")], "rye loaf ok"),
        (
            [version("The first words…", 2), version("The first words of all", 1)],
            "The first words of all",
        ),
    ],
)
def test_the_later_updated_version_wins_else_the_fuller_in_any_order(versions, winner, tmp_path):
    for number, frame in enumerate(versions):
        frame.write_parquet(tmp_path / f"{number}.parquet")
    versions = sorted(tmp_path.iterdir())
    with blogkin.read(*versions) as at_once:
        expected = contents(at_once)
    assert [post.text for post in expected[1]] == [winner]
    for order in itertools.permutations(versions):
        with blogkin.open() as library:
            for each in order:
                library.add(each)
            assert contents(library) == expected
            revision = library.revision
            library.add(*order)
            assert library.revision == revision


@pytest.mark.parametrize("seed", range(2))
def test_results_do_not_depend_on_how_posts_arrived(library, seed, tmp_path):
    chance, whole = random.Random(seed), table(seed=seed)
    drafts = whole.sample(8, seed=seed).with_columns(pl.col("text").str.head(60))
    rows = pl.concat([whole, drafts]).sample(fraction=1, shuffle=True, seed=seed)
    for number, batch in enumerate(rows.iter_slices(chance.randint(7, 15))):
        batch.write_parquet(path := tmp_path / f"{number}.parquet")
        library.add(path)
        library.view()
    with blogkin.open() as fresh, blogkin.read(whole) as unkept:
        fresh.add(whole)
        assert answers(library) == answers(fresh) == answers(unkept)
        assert library.all_friends().equals(unkept.all_friends())


def test_an_add_reads_again_only_the_writers_that_it_touched(folder, monkeypatch):
    with blogkin.open(folder) as library:
        library.add(table())
        library.view()
    read, rows = [], Database.rows
    monkeypatch.setattr(Database, "rows", lambda self, keys: read.extend(keys) or rows(self, keys))
    with blogkin.open(folder) as library:
        library.add(table(), [Post(writer="w3", text="comet"), Post(writer="new", text="rye")])
        library.view()
    assert sorted(read) == ["new", "w3"]


def test_posts_are_keyed_by_id_else_address_else_text(library):
    url = "https://ada.example/rye"
    library.add(
        [Post(writer="ada", text="a", id="1", url=url), Post(writer="ada", text="b", url=url)]
    )
    library.add([Post(writer="ada", text="b grown", url=url), Post(writer="ada", text="c")] * 2)
    library.add([Post(writer="bo", text="another's first", id="1")])
    assert sorted(post.text for post in library.posts()) == ["a", "another's first", "b grown", "c"]


@pytest.mark.parametrize("odd", ["a\0b", "'); DROP TABLE posts; --", '"\\', "🦉", "007"])
def test_names_and_ids_are_only_text(library, odd):
    posts = [Post(writer=odd, text="rye loaf", id=odd), Post(writer="a", text="rye loaf crumb")]
    library.add(posts)
    assert library.add(posts).unchanged == 2
    assert list(library.posts(odd)) == posts[:1]
    assert library.writer(odd).posts == 1
    assert library.remove(odd) == 1


def test_namesakes_stay_apart_and_are_offered_as_choices(library, tmp_path):
    for site in ("one", "two"):
        (tmp_path / f"{site}.xml").write_text(
            f"<rss><channel><title>Notes</title><link>https://{site}.example/</link>"
            f"<item><description>From {site}</description></item></channel></rss>"
        )
        library.add(tmp_path / f"{site}.xml")
    names = ("Notes (one.example)", "Notes (two.example)")
    assert tuple(writer.name for writer in library.writers()) == names
    assert [post.text for post in library.posts("two.example")] == ["From two"]
    with pytest.raises(UnknownWriterError) as refusal:
        library.remove("Notes")
    assert refusal.value.choices == names


@pytest.mark.parametrize("content", [None, "", "author,mood\nada,fine\n"])
def test_a_failed_add_stores_nothing_and_makes_no_library(cli, folder, tmp_path, content):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.csv"
    table().write_csv(good)
    if content is not None:
        bad.write_text(content)
    status, _, message = cli("add", good, bad)
    assert (status, "bad.csv" in message, folder.exists()) == (1, True, False)
    table(prefix="earlier").write_csv(tmp_path / "earlier.csv")
    cli("add", tmp_path / "earlier.csv")
    before = files(folder)
    assert cli("add", good, bad)[0] == 1
    assert files(folder) == before


def test_a_folder_of_bad_files_makes_no_library(cli, folder, tmp_path):
    (tmp_path / "posts").mkdir()
    (tmp_path / "posts" / "bad.jsonl").write_text('{"author": "ada", "text": "rye"}\n{"auth')
    assert cli("add", tmp_path / "posts")[0] == 1
    assert not folder.exists()


@pytest.mark.parametrize("mistyped", ["no-such.csv", "https://"])
def test_a_mistyped_source_fails_before_any_is_read(library, mistyped):
    def posts():
        pytest.fail("read too soon")
        yield

    for take in (library.add, blogkin.read):
        with pytest.raises(InputError):
            take(posts(), mistyped)


def test_a_file_that_fails_midway_is_named_and_the_others_are_kept(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PART_BYTES", 3_000)
    posts = tmp_path / "posts"
    posts.mkdir()
    for name in "abc":
        table(prefix=name).write_ndjson(posts / f"{name}.jsonl")
    whole = (posts / "b.jsonl").read_bytes()
    (posts / "b.jsonl").write_bytes(whole[:-20])
    status, _, message = cli("add", posts)
    assert status == 1
    assert "b.jsonl" in message
    assert "Added 64 posts" in message
    assert cli("writers", "--from", posts)[0] == 1
    (posts / "b.jsonl").write_bytes(whole)
    assert "Added 32 posts" in cli("add", posts)[2]
    assert cli("posts", "--format", "csv")[1] == cli("posts", "--format", "csv", "--from", posts)[1]


def test_asking_a_missing_library_makes_none(library, folder):
    for ask in (library.writers, library.refresh, lambda: library.remove("ada")):
        with pytest.raises(LibraryError, match="no library"):
            ask()
    assert not folder.exists()


def test_every_sample_is_stored_as_expected(shared, tmp_path):
    samples = shared / "data" / "formats"
    with (samples / "EXPECTED.tsv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(rows) > 80
    for number, row in enumerate(rows):
        name, feeds = row["file"], row["note"].startswith("feeds=")
        with blogkin.open(tmp_path / str(number)) as library:
            try:
                report = library.add(samples / name, offline=True)
            except InputError:  # a part of an export that means nothing by itself
                assert (row["public_posts"], feeds) == ("NA", False), name
                continue
            posts = list(library.posts())
        assert report.subscribed == (int(row["note"].rpartition("=")[2]) if feeds else 0), name
        distinct = {(post.id, post.url, post.title, post.text) for post in posts}
        expected = int(row["public_posts"].replace("NA", "0"))
        assert len(distinct) == expected, name
        firsts = {(p.title or "", f"{p.date:%Y-%m-%dT%H:%M:%SZ}" if p.date else "") for p in posts}
        assert not posts or (row["first_title"], row["first_date_utc"]) in firsts, name
    with blogkin.open(tmp_path / "all") as library:
        library.add(samples, offline=True)
        library.view()
        assert files_holding(samples, "MUSTNOTAPPEAR")
        assert not files_holding(tmp_path, "MUSTNOTAPPEAR")


def saved(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.mark.parametrize(
    ("name", "form"), [("posts.csv", "id,text\n1,{}\n"), ("notes/a.md", "{}\n")]
)
def test_a_file_without_authors_never_replaces_its_namesakes_posts(library, tmp_path, name, form):
    ours = saved(tmp_path / "bo" / name, form.format("A rye loaf"))
    theirs = saved(tmp_path / "cy" / name, form.format("Oiling a bicycle chain"))
    for read in (library.add, blogkin.read):
        with pytest.raises(InputError, match="would become one writer"):
            read(ours, theirs)
    library.add(ours)
    with pytest.raises(InputError, match="other posts with the same ids"):
        library.add(theirs)
    library.add(theirs, writer="cy")
    assert library.add(saved(ours, form.format("A rye loaf baked well"))).updated == 1
    assert [post.text for post in library.posts()] == [
        "Oiling a bicycle chain",
        "A rye loaf baked well",
    ]


def test_joining_a_writer_by_a_files_name_is_noted(library, tmp_path):
    ours = saved(tmp_path / "bo" / "notes" / "a.md", "A rye loaf")
    assert not library.add(ours).notes and not library.add(ours).notes
    (note,) = library.add(saved(tmp_path / "cy" / "notes" / "b.md", "A bicycle")).notes
    assert "'notes', who was in the library already" in note


def test_posts_of_function_words_and_addresses_count_as_wordless(library):
    idle = ["The of, AND", "I don\u2019t", "https://example.org/rye", "12"]
    worded = ["the theory", "android", "see https://example.org", "\u756a\u8304"]
    assert library.add([Post(writer="a", text=text) for text in idle]).wordless == 4
    assert library.add([Post(writer="b", text=text) for text in worded]).wordless == 0
    assert library.add([Post(writer="c", title="Rye", text="the")]).wordless == 0


def test_listed_posts_name_their_coauthors(library):
    posts = [Post(writer="bo", text="rye", coauthors=("cy", "ada")), Post(writer="bo", text="oat")]
    library.add(posts)
    with blogkin.read(posts) as spooled:
        assert list(spooled.posts()) == list(library.posts())
    assert {post.text: post.coauthors for post in library.posts("bo")} == {
        "rye": ("ada", "cy"),
        "oat": (),
    }
    library.remove("cy")
    assert [post.coauthors for post in library.posts("ada")] == [("bo",)]


def test_values_as_they_come_from_frames_and_globs(library, tmp_path):
    paths = [saved(tmp_path / f"{n}.csv", f"author,text\n{n},rye loaf\n") for n in (1, 2)]
    assert library.add(paths).writers == 2
    library.add([Post(writer="3", text="rye", title=float("nan"), topics=None, coauthors=None)])
    assert [each.friend for each in library.friends(1, among=pl.Series([3]))] == ["3"]
    for mistake in (lambda: library.friends(None), lambda: blogkin.open(seed=None)):
        with pytest.raises(blogkin.UsageError):
            mistake()


@pytest.mark.parametrize("spill_bytes", [1, 10**9])
def test_one_writer_who_fills_many_blocks_leaves_no_block_empty(monkeypatch, spill_bytes):
    monkeypatch.setattr("blogkin.store.staging.BLOCK_BYTES", 100)
    monkeypatch.setattr("blogkin.store.staging.SPILL_BYTES", spill_bytes)
    posts = [blogkin.Post(writer="ada", text=f"rye loaf{'s' * number}") for number in range(40)]
    with blogkin.read(posts) as library:
        assert len(library.profile("ada")) == 5


def test_spilled_rows_hold_each_text_once(monkeypatch, tmp_path):
    monkeypatch.setattr("blogkin.store.staging.SPILL_BYTES", 1)
    texts = [f"{number} {'rye loaf ' * 300}" for number in range(1_000)]
    authors = ["ada" if number % 50 else f"writer {number}" for number in range(1_000)]
    with blogkin.read(pl.DataFrame({"author": authors, "text": texts}), scratch=tmp_path):
        spilled = sum(file.stat().st_size for file in tmp_path.glob("*/*"))
    assert 1 < spilled / sum(map(len, texts)) < 1.2
