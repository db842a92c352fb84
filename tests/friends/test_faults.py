"""Kinds of fault that similar tools have had. Those about words are in tests/text."""

import tracemalloc
from math import isfinite

import polars as pl
import pytest
from corpora import FRIEND_METHODS, library_of, names, planted_posts, posts_of, quick

import blogkin
from blogkin import Post
from blogkin.compute.kernel import Kernel


@pytest.mark.parametrize(
    "text", ["", " \n", "<img src=a.png>", "the of and", "12 345", "🙂 !!", "https://example.org/a"]
)
def test_a_wordless_post_is_listed_and_matches_nothing(text):
    rows = [("a", "1", text), ("b", "2", text), ("c", "3", "rye loaf"), ("d", "4", "rye crust")]
    library = library_of(pl.DataFrame(rows, ["author", "id", "text"], orient="row"))
    assert [writer.posts for writer in library.writers()] == [1, 1, 1, 1]
    for method in ("kin", "cosine"):
        assert library.all_friends(method=method)["writer"].to_list() == ["c", "d"]
    assert library.profile("a") == []
    assert "posts with words" in library.notes[-1]


@pytest.mark.parametrize("date", [None, "0001-01-01", "2099-01-01", "0000-00-00", "1970-01-01"])
def test_a_bad_date_is_unknown(date):
    rows = [
        ("a", "rye loaf", "2020-05-01", "Home"),
        ("a", "rye crust", date, "Home"),
        ("b", "rye jam", date, "Home"),
    ]
    library = library_of(pl.DataFrame(rows, ["author", "text", "date", "topic"], orient="row"))
    assert library.writer("b").last is None
    assert library.profile("a", method="newest", size=1)[0].post.text == "rye loaf"
    assert library.friends("a", active_since="1900") == []
    for how in ({"decay": 5}, quick("two-level")):
        (friend,) = library.friends("a", **how)
        assert 0 < friend.score <= 1


@pytest.mark.parametrize("decay", [0.5, 1e308])
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", ["kin", "two-level"])
def test_posts_decades_apart_have_a_finite_score(method, decay):
    table = {"author": ["a", "b"], "text": ["rye", "rye"], "date": ["1995-01-01", "2025-01-01"]}
    library = library_of(pl.DataFrame(table).with_columns(topic=pl.lit("Home")))
    (friend,) = library.friends("a", decay=decay, **quick(method))
    assert 0 < friend.score < 1


@pytest.mark.parametrize(
    "how",
    [
        {"method": "coarse-count", "coarse": "kl", "topics_from": "given"},
        {"method": "coarse-sum", "coarse": "kl", "topics_from": "given"},
        {"method": "lda", "lda_topics": 2, "alpha": 1e-9, "beta": 1e-9},
    ],
)
def test_zeros_in_topic_shares_give_a_finite_score(how):
    posts = [Post(writer=name, text=f"{name} " * 9, topics=(name,)) for name in ("rye", "bike")]
    (friend,) = library_of(posts).friends("rye", **how)
    assert isfinite(friend.score) and friend.score <= 0


def test_new_words_later_are_as_in_a_fresh_library(tmp_path):
    posts = planted_posts(members=3)
    with blogkin.open(tmp_path) as library:
        library.add(posts[:24])
        for method in FRIEND_METHODS:
            library.all_friends(**quick(method))
        library.add(posts[24:])
    fresh = library_of(posts)
    with blogkin.open(tmp_path) as library:
        for how in map(quick, FRIEND_METHODS):
            assert library.all_friends(**how).equals(fresh.all_friends(**how))


@pytest.mark.parametrize("method", ["kin", "cosine", "two-level"])
def test_nothing_in_common_means_no_friends(method):
    library = library_of(posts_of(a="rye loaf", b="bike chain", c="tax form"))
    assert library.all_friends(method=method).is_empty()
    assert "anything in common" in library.notes[-1]


def test_namesakes_on_two_sites_are_two_writers(tmp_path):
    for site in ("one", "two"):
        (tmp_path / f"{site}.xml").write_text(
            f"<rss xmlns:dc='http://purl.org/dc/elements/1.1/'><channel><title>Blog</title>"
            f"<link>https://{site}.example/</link><item><dc:creator>admin</dc:creator>"
            f"<description>rye loaf {site}x</description></item></channel></rss>"
        )
    for by in ("author", "blog"):
        with blogkin.read(tmp_path, by=by) as library:
            one, two = (writer.name for writer in library.writers())
            assert names(library.friends(one)) == [two]


@pytest.fixture
def peak_bytes(monkeypatch):
    """The most memory that a question takes. Loops are compiled first, as tracing slows that."""
    monkeypatch.setattr(Kernel, "sized", lambda loop, steps: loop)

    def measure(ask, posts):
        with blogkin.read(posts.head(2_100), language="en", threads=1) as library:
            ask(library)
        with blogkin.read(posts, language="en", threads=1) as library:
            tracemalloc.start()
            try:
                ask(library)
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    return measure


def one_liners(count, writers):
    number = pl.int_range(count)
    return pl.select(
        author=pl.format("w{}", number % writers),
        text=pl.format("common k{} m{} n{}", number % 50, number % 701, number),
        date=pl.date(2020 + number % 3, 1 + number % 12, 1),
        topic=pl.format("T{}", number % 31),
    )


@pytest.mark.parametrize("method", ["kin", "two-level"])
def test_many_writers_need_no_square_of_memory(peak_bytes, method):
    def ask(library):
        assert len(library.all_friends(top=2, **quick(method)))

    count = 7_000
    assert peak_bytes(ask, one_liners(count, count)) < 3 * count**2  # a float32 square takes 4


def test_writers_of_many_posts_need_no_square_of_memory(peak_bytes):
    def ask(library):
        for method in ("kin", "two-level"):
            assert library.friends("w0", decay=0.5, **quick(method))
        assert library.why("w0", "w1").pairs
        assert library.match("common k1")
        assert len(library.profile("w0")) == 5

    each = 6_000
    assert peak_bytes(ask, one_liners(2 * each, 2)) < 2 * each**2
