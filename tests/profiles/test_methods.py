"""What sets the methods apart, on planted blogs."""

import pickle
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from profiles.made_up import about, picked, post, random_posts, stored, workspace_of

from blogkin.errors import UsageError
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import ProfileSettings


@pytest.fixture
def chance():
    return random.Random(3)


def titles(posts, **settings):
    """The titles of the first writer's picks."""
    workspace = workspace_of(posts)
    return [each.title for each in stored(workspace, picked(workspace, **settings)[0])]


def blog(author, subjects, chance, words=60):
    return [
        post(author, about(subject, words, chance), day, subject)
        for day, subject in enumerate(subjects)
    ]


def test_coverage_spreads_over_subjects_and_says_their_shares(chance):
    workspace = workspace_of(blog("a", ["bread"] * 12 + ["chess"] * 6 + ["opera"] * 2, chance))
    picks = select_posts(workspace, np.array([0]), ProfileSettings(size=2))
    assert [each.title for each in stored(workspace, picks.posts)] == ["bread", "chess"]
    assert picks.shares.tolist() == [0.6, 0.3]
    assert all(workspace.corpus.word(term).startswith("chess") for term in picks.terms.row(1)[0])


def test_coverage_starts_with_what_sets_the_writer_apart(chance):
    posts = blog("a", ["weather"] * 8 + ["opera"] * 4, chance)
    assert titles(posts, size=1) == ["weather"]
    assert titles(posts + blog("b", ["weather"] * 30, chance), size=1) == ["opera"]


@pytest.mark.parametrize(
    ("title", "ending"),
    [
        ("About me", ""),
        ("Weekly links", ""),
        ("This week in baking", ""),
        ("Last week's reading", ""),
        ("Newsletter #12", ""),
        ("Baking, part 4", ""),
        ("Loaves", " […]"),
    ],
)
def test_coverage_leaves_a_poor_start_until_only_stubs_remain(chance, title, ending):
    posts = blog("a", ["bread"] * 3, chance, words=35)
    posts.append(post("a", about("bread", 20, chance), 8, "Stub"))
    text = about("bread", 300, chance)
    assert titles([*posts, post("a", text, 9, "Baking, part 1")])[0] == "Baking, part 1"
    assert titles([*posts, post("a", text + ending, 9, title)])[3:] == [title, "Stub"]


def test_coverage_prefers_an_essay_to_a_book(chance):
    posts = [post("a", about("bread", words, chance), 1, str(words)) for words in (900, 20_000)]
    assert titles(posts, size=1) == ["900"]
    assert titles(posts, size=1, method="longest") == ["20000"]


def test_diversity_reaches_the_lesser_subject(chance):
    posts = blog("a", ["bread"] * 9 + ["chess"] * 3, chance)
    assert titles(posts, method="centroid", size=2, diversity=0) == ["bread", "bread"]
    assert titles(posts, method="centroid", size=2, diversity=3) == ["bread", "chess"]


def test_cluster_takes_an_outlier_only_to_fill_up(chance):
    posts = blog("a", ["bread"] * 17, chance, words=20)
    workspace = workspace_of([*posts, post("a", about("chess", 300, chance), 99)])
    ranks = {
        picked(replace(workspace, seed=seed), method="cluster", size=18)[0].index(17)
        for seed in range(30)
    }
    # Last whenever k-means gives it a cluster of its own, though it has the most words.
    assert 17 in ranks


def test_an_undated_post_is_never_the_newest(chance):
    days = {"old": -40_000, "undated": None, "new": 9, "middle": 5}
    posts = [post("a", about("bread", 9, chance), day, title) for title, day in days.items()]
    assert titles(posts, method="newest") == ["new", "middle", "old", "undated"]


def test_random_is_even_and_goes_by_the_name(chance):
    posts = [each for name in range(400) for each in blog(f"é{name}", ["bread"] * 4, chance, 6)]
    places = [own[0] % 4 for own in picked(workspace_of(posts), method="random")]
    assert all(70 < count < 130 for count in Counter(places).values())
    later = picked(workspace_of(blog("a", ["bread"] * 8, chance) + posts), method="random")
    assert [own[0] % 4 for own in later[1:]] == places


def test_one_default_profile_needs_only_numpy():
    script = """
import pickle, sys, numpy
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import ProfileSettings
from blogkin.text.workspace import Workspace
picks = select_posts(Workspace(pickle.load(sys.stdin.buffer)), numpy.array([9]), ProfileSettings())
print(len(picks.posts), *sorted({"numba", "polars", "scipy"} & set(sys.modules)))
"""
    corpus = pickle.dumps(workspace_of(random_posts(0)).corpus)
    assert subprocess.check_output([sys.executable, "-c", script], input=corpus).strip() == b"5"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "one of coverage"),
        ({"size": 0}, "`size=`"),
        ({"size": 2.5}, "`size=`"),
        ({"max_words": 0}, "`max_words=`"),
        ({"diversity": 0}, "coverage method does not use `diversity=`"),
        ({"method": "newest", "diversity": 1}, "newest method does not use `diversity=`"),
        ({"method": "cluster", "diversity": -1}, "0 or more"),
        ({"method": "centroid", "diversity": float("nan")}, "0 or more"),
        ({"method": "centroid", "diversity": float("inf")}, "0 or more"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(UsageError, match=message):
        ProfileSettings(**options)
