"""A library that version 1 of the format wrote, which must always open."""

import shutil
import signal
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import polars as pl
import pytest
from loopback import rss
from store import victims
from store.libraries import contents_of, sql, table

import blogkin
from blogkin import Post
from blogkin.records import Writer

FEED = "https://night.example/feed.xml"


def at(month, day):
    return datetime(2024, month, day, 9, 30, tzinfo=UTC)


@pytest.fixture
def old(folder, library):
    shutil.copytree(Path(__file__).parent.parent / "fixtures" / "library-v1", folder)
    return library


def test_it_holds_all_its_posts_and_writers(old):
    joint = {"id": "joint", "date": at(2, 3), "text": "A telescope mirror, ground by two."}
    assert list(old.posts()) == [
        Post(
            writer="Ada",
            id="1",
            date=at(1, 2),
            title="Rye",
            url="https://ada.example/rye",
            text="Sourdough with rye flour, naïvely.",
            comments="Lovely crumb.",
            topics=("Home/Cooking", "Home"),
        ),
        Post(writer="Ada", id="1", date=at(3, 4), text="Feeding a sourdough starter."),
        Post(writer="Bo", coauthors=("Cy",), **joint),
        Post(writer="Cy", coauthors=("Bo",), **joint),
        Post(writer="Cy", text=""),
        Post(writer="Eve", id="1", text="Rye sourdough again, at greater length."),
        Post(
            writer="Night Notes",
            id="comet",
            date=at(5, 5),
            title="A comet",
            url="https://night.example/comet",
            text="The comet filled the telescope.",
        ),
    ]
    site = {"url": "https://night.example/", "feed": FEED}
    assert old.writers() == [
        Writer(name="Ada", posts=2, first=at(1, 2), last=at(3, 4)),
        Writer(name="Bo", posts=1, first=at(2, 3), last=at(2, 3)),
        Writer(name="Cy", posts=2, first=at(2, 3), last=at(2, 3)),
        Writer(name="Eve", posts=1, first=None, last=None),
        Writer(name="Night Notes", posts=1, first=at(5, 5), last=at(5, 5), **site),
    ]
    assert old.subscriptions() == [FEED]


def test_it_knows_its_coauthors(old):
    def friends(**options):
        return {each.friend for each in old.friends("Bo", method="cosine", **options)}

    assert friends() == {"Night Notes"}
    assert friends(include_coauthors=True) == {"Cy", "Night Notes"}


def test_it_remembers_its_keys_merge_removal_and_versions(old):
    report = old.add(
        [
            Post(writer="A. L.", id="1", date=at(3, 4), text="Feeding a sourdough starter."),
            Post(writer="Cy", text=""),
            Post(writer="Dee", text="Back again."),
        ]
    )
    assert (report.added, report.unchanged, sum(report.skipped.values())) == (0, 2, 1)
    old.add(pl.DataFrame({"author": ["Eve"], "id": ["1"], "updated": [at(6, 1)], "text": ["Rye."]}))
    assert [post.text for post in old.posts("Eve")] == ["Rye."]
    assert (old.remove("Dee"), old.remove("Night Notes"), old.subscriptions()) == (0, 1, [])


def test_once_written_to_it_has_the_tables_of_a_new_library(old, folder, tmp_path):
    with blogkin.open(tmp_path / "new") as new:
        for library in (old, new):
            library.add(table(1))
    columns = (
        "SELECT tables.name, columns.name, columns.type FROM sqlite_master AS tables,"
        " pragma_table_info(tables.name) AS columns ORDER BY 1, 2"
    )
    assert sql(folder, columns) == sql(tmp_path / "new", columns)


def test_adding_its_sources_again_duplicates_nothing(old, tmp_path):
    posts = list(old.posts())
    signed = [replace(post, writer="A. L.") if "Feeding" in post.text else post for post in posts]
    (feed := tmp_path / "feed.xml").write_bytes(
        rss(
            "<item><guid>comet</guid><title>A comet</title><link>https://night.example/comet</link>"
            "<pubDate>2024-05-05T09:30:00Z</pubDate>"
            "<description>The comet filled the telescope.</description></item>",
            title="Night Notes",
            home="https://night.example/",
            own=FEED,
        )
    )
    report = old.add(signed[:-1], feed, offline=True)
    assert (report.added, list(old.posts())) == (0, posts)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")
def test_a_killed_migration_leaves_format_1_or_2_and_all_the_posts(old, folder, tmp_path):
    def migrate(name, **mishap):
        copy = shutil.copytree(folder, tmp_path / name)
        return copy, *victims.run("subscriptions", "--library", copy, **mishap)

    whole, _, steps, _ = migrate("whole")
    assert (whole / "library.sqlite").stat().st_mode & 0o077 == 0
    versions = set()
    for step in range(steps // 10, steps, steps // 10):
        copy, status, *_ = migrate(str(step), signal=signal.SIGKILL, step=step)
        assert status == -signal.SIGKILL
        versions.update(*sql(copy, "PRAGMA user_version"))
        assert contents_of(copy) == contents_of(whole)
    assert versions == {1, 2}


def test_a_read_only_library_is_read_without_being_migrated(old, folder, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)
    assert len(list(old.posts())) == 7
    assert sql(folder, "PRAGMA user_version") == [(1,)]
