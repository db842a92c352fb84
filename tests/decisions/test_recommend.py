from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import feedparser
import pytest

import blogkin
from blogkin.friends.settings import _day_before, end_of, start_of
from blogkin.output.atom import atom_lines
from blogkin.store.temporary import TemporaryStore


def titles(found):
    return Counter(each.post.title for each in found)


def test_a_list_holds_recent_posts_on_the_subject_and_two_of_an_author_at_most(posts):
    with blogkin.read(posts) as library:
        found = library.recommend("bread0", top=50)
    authors = Counter(each.post.writer for each in found)
    assert authors == {f"bread{number}": 2 for number in range(1, 6)}
    assert not any(each.post.url.endswith("/400") for each in found)
    assert [each.rank for each in found] == list(range(1, 11))
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    assert all(each.words and all(word in each.post.text for word in each.words) for each in found)


def test_the_post_is_judged_and_the_readers_old_posts_count(posts, post):
    extra = [post("chess0", "bread"), *(post("me", "bread", 900) for _ in range(3))]
    with blogkin.read(posts + extra) as library:
        found = library.recommend("me", among="chess0")
    assert [(each.post.writer, each.post.title) for each in found] == [("chess0", "bread")]


@pytest.mark.parametrize("main, side", [(8, 2), (20, 4)])
def test_a_lesser_interest_is_covered(posts, post, main, side):
    own = [post("me", subject) for subject in ["bread"] * main + ["chess"] * side]
    with blogkin.read(posts + own) as library:
        counts = titles(library.recommend("me"))
    assert counts["bread"] > counts["chess"] > counts["stars"] == 0


def test_stubs_and_copies_are_left_out(posts, post):
    story, own = post("first", "bread"), posts[0]
    extra = [
        story,
        replace(story, writer="second", text=f"Reposted: {story.text}"),
        replace(own, writer="echo", url=None, text=f"Quoted: {own.text}"),
        post("terse", "bread", text="sourdough starter flour crust"),
    ]
    with blogkin.read(posts + extra) as library:
        authors = {each.post.writer for each in library.recommend("bread0", top=50)}
    assert len(authors & {"first", "second"}) == 1 and not authors & {"echo", "terse"}


def test_everyones_lists_are_each_ones(posts):
    with blogkin.read(posts) as library:
        frame = library.all_recommendations(top=4)
        for writer in ("bread0", "stars5"):
            found = library.recommend(writer, top=4)
            rows = frame.filter(writer=writer)
            assert rows["url"].to_list() == [each.post.url for each in found]
            assert rows["score"].to_list() == pytest.approx([each.score for each in found], 1e-4)


def test_like_serves_each_liked_writer_and_lists_none_of_them(posts):
    liked = ["bread0", "bread1", "chess0"]
    with blogkin.read(posts) as library:
        reading, friends = library.recommend(like=liked, top=6), library.friends(like=liked, top=4)
        assert library.friends(like="bread0") == library.friends("bread0")
        with pytest.raises(blogkin.UsageError, match="one writer"):
            library.friends("bread0", like=liked)
    assert titles(reading).keys() == {"bread", "chess"}
    assert {each.friend[:5] for each in friends} == {"bread", "chess"}
    assert all(each.friend[:5] == each.writer[:5] for each in friends)
    assert not {*(e.friend for e in friends), *(e.post.writer for e in reading)} & set(liked)


def test_an_empty_list_says_what_to_pass(posts):
    notes = []
    with blogkin.read([each for each in posts if "/400" in each.url], notify=notes.append) as old:
        assert old.recommend("bread0") == []
        assert old.recommend("bread0", since=notes[-1].split('"')[1])
        assert old.recommend("bread0", until="390d")
    with blogkin.read([replace(each, date=None) for each in posts], notify=notes.append) as undated:
        assert undated.recommend("bread0") == [] and 'since="all"' in notes[-1]
        assert undated.recommend("bread0", since="all")


def test_private_posts_are_offered_only_on_request(posts, monkeypatch):
    with blogkin.read(posts) as library:
        corpus = library.view().corpus
        refs = corpus.refs[corpus.post_writers == corpus.names.find("bread1")]
        monkeypatch.setattr(TemporaryStore, "private_refs", lambda _: set(refs.tolist()))
        assert not library.recommend("bread0", among="bread1")
        assert library.recommend("bread0", among="bread1", include_private=True)


def test_a_feed_keeps_its_ids_and_its_text_stays_text(posts, post):
    odd = post("<b>&", "bread", title="<script>\x01", url="javascript:alert(1)")
    with blogkin.read([*posts, odd]) as library:
        lists = library.recommend("bread0", top=50), library.recommend("bread0", top=3)
    long, short = (feedparser.parse("\n".join(atom_lines("Mine", "me", each))) for each in lists)
    assert not long.bozo and long.version == "atom10" and long.feed.id == short.feed.id
    assert len({each.id for each in long.entries}) == len(lists[0])
    assert {each.id for each in short.entries} < {each.id for each in long.entries}
    assert not any("javascript" in each.get("link", "") for each in long.entries)


def test_an_age_is_a_whole_day():
    day = datetime.now(UTC).date() - timedelta(days=14)
    assert start_of("since", "2w") == start_of("since", day) == start_of("since", "14D")
    assert end_of("until", "2w") == end_of("until", day)
    assert _day_before(date(2024, 8, 31), 6, "m") == date(2024, 2, 29)
    assert _day_before(date(2024, 2, 29), 1, "y") == date(2023, 2, 28)
    with pytest.raises(blogkin.UsageError, match="7d"):
        start_of("since", "99999999999y")
