from dataclasses import replace

import numpy as np
import pytest
from corpora import SUBJECTS, circle, library_of, planted_posts, posts_of, quick

import blogkin
from blogkin.communities import find_circles, named_circles
from blogkin.library.friend_search import FriendSearch


@pytest.mark.parametrize("method", ["kin", "cosine", "two-level"])
def test_planted_circles_are_found_and_named(method):
    subjects = {topic.partition("/")[2].lower(): words for topic, words in SUBJECTS.items()}
    found = library_of(planted_posts()).communities(**quick(method))
    assert [len(each.writers) for each in found] == [5] * 4
    for each in found:
        (name,) = set(map(circle, each.writers))
        assert set(each.label.split(", ")) <= set(subjects[name].split())


def test_the_examples(blogs):
    home = {writer: each for each in blogs.communities() for writer in each.writers}
    assert "quentin" not in home
    assert home["viktor"] == home["kwame"] != home["anders"]
    assert "chess" in home["viktor"].words
    assert len(blogs.communities(resolution=2)) > len(set(home.values()))


def test_order_and_threads_change_nothing():
    posts = planted_posts(1, members=8)
    assert library_of(posts, threads=1).communities() == (
        library_of(posts[::-1], threads=3).communities()
    )


def test_a_hidden_writer_is_in_no_circle():
    view = library_of(planted_posts()).view()
    shown = np.array([name != "space0" for name in view.corpus.names.to_list()])
    workspace = replace(view.workspace, corpus=replace(view.corpus, discoverable=shown))
    lists = FriendSearch(replace(view, workspace=workspace), {}).lists()
    found = named_circles(workspace.corpus, find_circles(workspace, lists, 1.0))
    members = {writer for each in found for writer in each.writers}
    assert set(view.corpus.names.to_list()) - members == {"space0"}


@pytest.mark.parametrize(
    "texts", [{"a": "plum jam"}, {"a": "plum jam", "b": "traffic jam"}, {"a": "the"}]
)
def test_no_ties_make_no_circles(texts):
    assert library_of(posts_of(**texts)).communities() == []


def test_a_writer_whom_a_filter_leaves_out_is_in_no_circle(examples):
    with blogkin.read(examples) as library:
        placed = [
            {writer for circle in library.communities(**filters) for writer in circle.writers}
            for filters in ({}, {"exclude": "ada"})
        ]
    assert "ada" in placed[0] - placed[1]
