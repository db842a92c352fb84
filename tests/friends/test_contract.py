"""What every friend method promises, on a planted pattern with a known answer."""

import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from datetime import date
from math import isfinite

import polars as pl
import pytest
import toy_method
from corpora import (
    SUBJECTS,
    circle,
    library_of,
    month,
    names,
    planted_posts,
    posts_of,
    quick,
    random_posts,
)

import blogkin
from blogkin import Post
from blogkin.friends.methods import METHODS, local_methods

GARDEN = SUBJECTS["Home/Gardening"]
GARDENERS = {f"gardening{number}" for number in range(1, 5)}


@pytest.fixture(params=[*local_methods(), toy_method.ROW.name])
def method(request, monkeypatch):
    """Each row of the table, and a method that has nothing but its module and its row."""
    monkeypatch.setitem(METHODS, toy_method.ROW.name, toy_method.ROW)
    return request.param


@pytest.fixture
def how(method):
    return quick(method)


@pytest.fixture(scope="module")
def planted():
    return library_of(planted_posts())


def gardener(name, text=GARDEN, **more):
    return Post(writer=name, text=text, topics=("Home/Gardening",), **more)


@pytest.fixture(scope="module")
def mixed():
    """The planted circles, with some odd gardeners."""
    return library_of(
        [
            *planted_posts(),
            *(gardener(name, date=month(2023, 2)) for name in ("twin b", "twin a", "twin c")),
            gardener("joint", coauthors=("gardening0",), id="joint", date=month(2023, 1)),
            gardener("undated"),
            gardener("wordless", "the of and"),
            Post(writer="topicless", text=GARDEN),
        ]
    )


def as_rows(friends):
    return [(each.writer, each.rank, each.friend, each.score, each.strength) for each in friends]


def assert_same_lists(rows, others):
    assert [(*row[:3], row[4]) for row in rows] == [(*row[:3], row[4]) for row in others]
    assert [row[3] for row in rows] == pytest.approx([row[3] for row in others], abs=1e-6)


def test_the_planted_circles_are_found(planted, how):
    frame = planted.all_friends(top=4, **how)
    assert len(frame) == 20 * 4
    assert all(circle(writer) == circle(friend) for writer, _, friend, *_ in frame.rows())


def test_lists_are_ranked_from_one_by_score_then_name(mixed, how):
    frame = mixed.all_friends(top=50, **how)
    assert frame.columns == ["writer", "rank", "friend", "score", "strength"]
    assert frame.equals(frame.sort("writer", "score", "friend", descending=[False, True, False]))
    for rows in frame.partition_by("writer"):
        assert rows["rank"].to_list() == list(range(1, len(rows) + 1))
        assert rows["friend"].is_unique().all()
    assert frame["score"].is_finite().all()
    assert not (frame["writer"] == frame["friend"]).any()
    assert "wordless" not in {*frame["writer"], *frame["friend"]}


def test_equal_writers_tie_and_come_by_name(mixed, how):
    if how["method"] == "lda":
        pytest.skip("sampling gives equal writers unequal shares")
    twins = ["twin a", "twin b", "twin c"]
    found = mixed.friends("gardening1", among=twins[::-1], **how)
    assert names(found) == twins
    assert len({each.score for each in found}) == 1
    assert names(mixed.friends("gardening1", among=twins, top=1, **how)) == ["twin a"]


def test_nothing_in_common_is_no_friend(planted, how):
    found = set(names(planted.friends("gardening0", top=50, **how)))
    assert len(found) == 19 if how["method"] == "lda" else found == GARDENERS


def test_coauthors_are_friends_only_on_request(mixed, how):
    for one, other in (("joint", "gardening0"), ("gardening0", "joint")):
        assert other not in names(mixed.friends(one, top=50, **how))
        assert other in names(mixed.friends(one, top=50, include_coauthors=True, **how))


@pytest.mark.parametrize(
    "filters",
    [{}, {"mutual": True}, {"min_strength": "fair"}, {"mutual": True, "min_posts": 2}],
    ids=str,
)
def test_one_query_equals_its_rows_of_all(mixed, how, filters):
    frame = mixed.all_friends(top=3, **how, **filters)
    for writer in ("gardening0", "twin b", "space3", "undated", "wordless", "topicless"):
        alone = as_rows(mixed.friends(writer, top=3, **how, **filters))
        assert_same_lists(alone, frame.filter(writer=writer).rows())


def test_one_query_equals_its_rows_of_all_in_a_larger_library(how, crowd):
    frame = crowd.all_friends(**how)
    for writer in [f"w{number:04}" for number in range(0, 700, 50)]:
        assert_same_lists(as_rows(crowd.friends(writer, **how)), frame.filter(writer=writer).rows())


@pytest.fixture(scope="module")
def crowd():
    return library_of(random_posts(1, 700, terms=400), threads=1)


def test_order_of_adding_and_threads_change_nothing(crowd):
    posts = random_posts(1, 700, terms=400)
    random.Random(0).shuffle(posts)
    other = library_of(posts[:900], threads=3)
    other.all_friends(method="cosine")
    other.add(posts[900:])
    with blogkin.read(posts, threads=2) as passing:
        for how in map(quick, local_methods()):
            expected = crowd.all_friends(**how)
            assert other.all_friends(**how).equals(expected), how
            assert passing.all_friends(**how).equals(expected), how


def test_hash_seeds_change_nothing(request):
    script = (
        "from corpora import *\n"
        "library = library_of(random_posts(2, 12) + planted_posts(members=2))\n"
        "for method in ('kin', 'cosine', 'two-level'):\n"
        "    print(library.all_friends(words=True, **quick(method)).rows())"
    )
    tests = request.config.rootpath / "tests"
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=tests, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second and b"gardening" in first


def test_since_and_until_are_inclusive_and_leave_out_the_undated(mixed, how):
    def found(**dates):
        return set(names(mixed.friends("gardening1", top=50, **how, **dates)))

    assert {"twin a", "joint", "undated"} <= found()
    assert found(since="2023-02-15") & {"twin a", "joint", "undated"} == {"twin a"}
    assert found(until=date(2023, 1, 15)) & {"twin a", "joint", "undated"} == {"joint"}
    assert "twin a" not in found(since="2023-02-16")
    assert "twin a" in found(since="2023-02", until="2023-02")
    assert found(since="0001", until="9999") == found() - {"undated", "topicless"}
    assert not found(until="2022")


def test_active_since_and_min_posts_limit_friends_but_not_queries(mixed, how):
    for limit in ({"active_since": "2023-04-15"}, {"min_posts": 4}):
        found = names(mixed.friends("twin a", top=5, **how, **limit))
        assert set(found) == GARDENERS | {"gardening0"}
    assert not mixed.friends("twin a", active_since="2023-04-16", **how)
    assert "undated" not in names(mixed.friends("twin a", top=50, active_since="1900", **how))


def test_filters_change_no_score_and_the_list_fills_up(planted, how):
    whole = planted.friends("gardening0", top=4, **how)
    for limit in ({"exclude": whole[0].friend}, {"among": names(whole[1:])}):
        found = planted.friends("gardening0", top=3, **how, **limit)
        assert as_rows(found) == as_rows(replace(each, rank=each.rank - 1) for each in whole[1:])


def test_known_pairs_are_excluded_both_ways_and_for_those_two_alone(planted, how, tmp_path):
    (pairs := tmp_path / "pairs.csv").write_text("a,b\ngardening0,gardening1\n")
    listed = planted.all_friends(top=50, exclude=pairs, **how).select("writer", "friend").rows()
    whole = planted.all_friends(top=50, **how).select("writer", "friend").rows()
    assert set(whole) - set(listed) == {("gardening0", "gardening1"), ("gardening1", "gardening0")}


def test_mutual_keeps_exactly_the_returned_choices(mixed, how):
    def pairs(**more):
        return set(mixed.all_friends(top=2, **how, **more).select("writer", "friend").rows())

    whole = pairs()
    assert set() < pairs(mutual=True) == {pair for pair in whole if pair[::-1] in whole} < whole


@pytest.mark.parametrize("least", ["fair", "strong"])
def test_min_strength_keeps_the_best_of_the_strong_enough(how, least):
    faint = gardener("faint", "tomato " + " ".join(f"k{number}" for number in range(200)))
    library = library_of([*planted_posts(), faint])
    enough = {"fair": ["fair", "strong"], "strong": ["strong"]}[least]
    whole = library.all_friends(top=50, **how)
    kept = whole.filter(pl.col("strength").is_in(enough)).drop("rank")
    assert 0 < len(kept) < len(whole)
    assert library.all_friends(top=50, min_strength=least, **how).drop("rank").equals(kept)


def test_a_topic_takes_in_its_children_and_nothing_else(planted, how):
    options = {"topics_from": "given", **how}
    writers = planted.all_friends(topic="Home", **options)
    assert set(map(circle, {*writers["writer"], *writers["friend"]})) == {"gardening", "cooking"}
    assert not planted.friends("space0", topic="Home", **options)
    with pytest.raises(blogkin.InputError, match="Home/Gardening"):
        planted.friends("space0", topic="Gardning", **options)


def test_a_writer_with_no_topic(mixed, how):
    found = names(mixed.friends("topicless", **how))
    assert bool(found) == ("topics_from" not in how)


def test_an_outsider_finds_the_circle_and_changes_nothing(planted, how):
    before = planted.revision, planted.all_friends(**how).rows()
    found = planted.match([gardener("new", date=month(2023, 2))], top=5, **how)
    assert set(names(found)) == GARDENERS | {"gardening0"}
    assert all(each.writer == "new" and each.closest_post.writer == each.friend for each in found)
    assert (planted.revision, planted.all_friends(**how).rows()) == before


def test_a_member_who_comes_as_an_outsider_is_not_their_own_friend(planted, how):
    found = planted.match(list(planted.posts("gardening0")), top=4, **how)
    assert set(names(found)) == GARDENERS


def test_an_outsiders_coauthors_are_friends_only_on_request(mixed, how):
    paper = [gardener("new", coauthors=("gardening3",))]
    for source, query, partner in (
        (paper, "new", "gardening3"),
        ([gardener("joint")], "joint", "gardening0"),
    ):
        for include in (False, True):
            found = mixed.match(source, top=50, include_coauthors=include, **how)
            assert (partner in names(each for each in found if each.writer == query)) == include


def test_mutual_asks_whether_a_filtered_out_query_would_be_listed(planted, how):
    others = sorted(GARDENERS)
    found = planted.friends("gardening0", top=2, among=others, mutual=True, **how)
    assert names(found) == [
        name
        for name in names(planted.friends("gardening0", top=2, among=others, **how))
        if "gardening0" in names(planted.friends(name, top=2, among=[*others, "gardening0"], **how))
    ]


def test_an_undiscoverable_writer_may_ask_but_is_never_suggested(how, tmp_path):
    actor = {"type": "Person", "id": "https://social.example/users/shy", "preferredUsername": "shy"}
    public = ["https://www.w3.org/ns/activitystreams#Public"]
    note = {"type": "Note", "id": "1", "content": GARDEN, "to": public}
    activity = {"type": "Create", "actor": actor["id"], "to": public, "object": note}
    outbox = {"type": "OrderedCollection", "orderedItems": [activity]}
    (tmp_path / "actor.json").write_text(json.dumps(actor | {"discoverable": False}))
    (tmp_path / "outbox.json").write_text(json.dumps(outbox))
    library = library_of(planted_posts(members=2), tmp_path)
    (shy,) = (writer.name for writer in library.writers() if not writer.discoverable)
    how = {key: value for key, value in how.items() if key != "topics_from"}
    frame = library.all_friends(top=50, **how)
    assert shy in frame["writer"] and shy not in frame["friend"]
    assert shy not in names(library.match(GARDEN, top=50, **how))
    assert library.friends("gardening0", among=[shy], **how) == []


def test_dates_that_leave_no_posts_leave_no_matches(planted, how):
    options = {"topics_from": "given", "topic": "Home", "until": "1990", **how}
    assert planted.match([gardener("new")], **options) == []


@pytest.mark.parametrize("text", ["the of and", "zzyqx qqxz", ""])
def test_a_text_of_no_known_word_matches_nobody(planted, method, text):
    planted.notes.clear()
    assert planted.match(text, **quick("lda") if method == "lda" else {"method": method}) == []
    assert planted.notes


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        ({"a": GARDEN}, "only one writer"),
        ({"a": "", "b": "the of and"}, "no posts with words"),
        ({"a": GARDEN, "b": "<img src=a.png>"}, "No friends"),
    ],
)
def test_tiny_libraries_get_an_empty_list_and_a_plain_message(method, texts, said):
    library = library_of(pl.DataFrame({"author": list(texts), "text": list(texts.values())}))
    assert library.friends("a", method=method) == []
    assert said in library.notes[-1]
    frame = library.all_friends(method=method, mutual=True, words=True)
    assert frame.is_empty() and frame.columns[:3] == ["writer", "rank", "friend"]
    assert len(library.match(GARDEN, method=method)) == (GARDEN in texts.values())


def test_two_writers_are_each_others_friend(method):
    library = library_of(posts_of(a="tomato compost seedlings", b="compost for tomato plants"))
    rows = library.all_friends(method=method).rows()
    assert [row[:3] for row in rows] == [("a", 1, "b"), ("b", 1, "a")]
    assert all(isfinite(row[3]) for row in rows)


ONE_LINERS = {
    "cipher": "Breaking block ciphers and auditing encryption keys in a small kitchen",
    "security": "Auditing servers for leaked encryption keys",
    "jam": "Plum jam and marmalade from my kitchen",
    "preserves": "Marmalade, chutney and plum preserves",
    "bikes": "Fixing a bicycle chain on the road",
    "touring": "A long road tour by bicycle",
}


@pytest.mark.parametrize("count", range(3, 7))
def test_the_default_method_orders_a_few_one_line_writers(count):
    writers = list(ONE_LINERS)[:count]
    library = library_of(posts_of(**{name: ONE_LINERS[name] for name in writers}))
    assert names(library.friends("cipher")) == ["security", "jam"]
    for one, other in zip(writers[::2], writers[1::2], strict=False):
        assert names(library.friends(one, top=1)) == [other]
        assert names(library.friends(other, top=1)) == [one]


@pytest.mark.parametrize(
    "options",
    [
        {"method": "best"},
        {"tpo": 3},
        {"top": 0},
        {"top": 2.5},
        {"top": "3"},
        {"min_posts": -1},
        {"min_strength": "huge"},
        {"decay": -1},
        {"decay": "fast"},
        {"decay": float("nan")},
        {"since": "last week"},
        {"since": "2024-13"},
        {"since": "2024", "until": "2023"},
        {"method": "cosine", "decay": 1},
        {"method": "kin", "coarse": "kl"},
        {"method": "kin", "model": "other"},
    ],
    ids=str,
)
def test_an_option_that_is_bad_is_refused(planted, options):
    for ask in (
        lambda: planted.friends("space0", **options),
        lambda: planted.all_friends(**options),
    ):
        with pytest.raises(blogkin.UsageError):
            ask()


@pytest.mark.parametrize(
    ("options", "unused"),
    [
        ({"topics_from": "given"}, "`topics_from=`"),
        ({"method": "two-level", "topics_from": "given", "sweeps": 5}, "`sweeps=`"),
        ({"topic": "Home", "topics_from": "given", "lda_topics": 5}, "`lda_topics=`"),
        ({**quick("lda"), "topics_from": "given"}, "`topics_from=`"),
        ({**quick("lda"), "method": "two-level", "topics_from": "lda"}, None),
        (quick("lda"), None),
    ],
    ids=str,
)
def test_an_option_without_effect_is_mentioned(planted, options, unused):
    planted.notes.clear()
    assert planted.friends("cooking0", **options)
    assert [note.partition(":")[0] for note in planted.notes] == ([unused] if unused else [])
