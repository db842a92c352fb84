"""The real files in ../shared, against values that were computed without blogkin."""

import csv

from blogkin.errors import InputError

FEEDS = ("atom", "rss1", "rss2", "jsonfeed")
# The listed figures count neither co-author terms nor the blog that owns an unsigned post.
MORE_WRITERS = {"wxr/co-authors-plus.xml": 1, "ghost/migrate-ghost.json": 1}


def test_every_sample_gives_the_expected_posts(shared, read):
    folder = shared / "data" / "formats"
    with (folder / "EXPECTED.tsv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(rows) > 80
    for row in rows:
        name = row["file"]
        if row["public_posts"] == "NA":
            try:
                batch = read(folder / name)
            except InputError:
                assert "feeds=" not in row["note"], name
            else:
                assert len(batch.subscriptions) == int(row["note"].rpartition("=")[2]), name
            continue
        posts = read(folder / name).posts
        assert posts.height == int(row["public_posts"]), name
        if posts.is_empty():
            continue
        date = posts["date"][0]
        assert (posts["title"][0] or "") == row["first_title"], name
        assert (f"{date:%Y-%m-%dT%H:%M:%SZ}" if date else "") == row["first_date_utc"], name
        if not name.startswith(FEEDS):
            expected = max(1, int(row["distinct_authors"])) + MORE_WRITERS.get(name, 0)
            assert posts["writers"].explode().n_unique() == expected, name


def test_nothing_private_is_read_from_the_whole_folder(shared, read):
    batch = read(shared / "data" / "formats")
    assert batch.posts.height > 700
    assert not batch.failures
    assert "MUSTNOTAPPEAR" not in repr((batch.posts.rows(), batch.writers, batch.notes))


def test_one_table_saved_seven_ways(shared, read):
    folder = shared / "data" / "formats" / "table"
    clean = read(folder / "utf8.csv").posts
    for path in folder.iterdir():
        posts = read(path).posts
        # cp1252 cannot hold every character of the texts.
        same = ["writers", "date", "url"] if "cp1252" in path.name else posts.drop("source").columns
        assert posts[same].equals(clean[same]), path.name


def test_an_archive_of_feeds(shared, read):
    batch = read(shared / "data" / "feeds.tar.gz")
    assert not batch.failures
    assert batch.posts.height > 4100
