"""What every method promises."""

import pickle
import random
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from profiles.made_up import everyone, picked, random_posts, stored, usable_posts, workspace_of

from blogkin.compute.executor import Executor
from blogkin.profiles import blogs
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import PROFILE_METHODS, ProfileSettings

pytestmark = pytest.mark.parametrize("method", PROFILE_METHODS)


class PicklingExecutor(Executor):
    def map(self, function, blocks, *shared, label=""):
        assert label
        function, blocks, shared = pickle.loads(pickle.dumps((function, blocks, shared)))
        return (pickle.loads(pickle.dumps(function(block, *shared))) for block in blocks)


@pytest.fixture(scope="module")
def library():
    return workspace_of(random_posts(7))


@pytest.fixture(scope="module")
def shuffled():
    posts = random_posts(7)
    random.Random(1).shuffle(posts)
    return workspace_of(posts)


@pytest.fixture(scope="module")
def prolific():
    return workspace_of(random_posts(7, sizes=[3000]))


def described(workspace, writers, method):
    """For each writer, their picks' texts, shares and terms."""
    picks = select_posts(workspace, np.array(writers, int), ProfileSettings(method=method))
    rows = [
        (post.text, picks.shares[pick], picks.terms.row(pick)[0].tolist())
        for pick, post in enumerate(stored(workspace, picks.posts))
    ]
    return [rows[picks.starts[i] : picks.starts[i + 1]] for i in range(len(writers))]


@pytest.mark.parametrize("size", [1, 4, 10**30])
def test_picks_are_as_many_of_the_writers_usable_posts_as_asked(library, method, size):
    for writer, posts in enumerate(picked(library, method=method, size=size)):
        usable = usable_posts(library.corpus, writer)
        assert len(posts) == len(set(posts)) == min(size, len(usable))
        assert set(posts) <= set(usable)


@pytest.mark.parametrize("budget", [40, 90, 10**30])
def test_a_budget_is_kept_and_used(library, method, budget):
    lengths = library.corpus.lengths
    for writer, posts in enumerate(picked(library, method=method, max_words=budget)):
        left = budget - int(lengths[posts].sum())
        others = set(usable_posts(library.corpus, writer)) - set(posts)
        assert len(posts) == 5 or all(int(lengths[post]) > left for post in others)
        assert left >= 0 or (len(posts) == 1 and all(lengths[post] > budget for post in others))


def test_the_best_post_stands_alone_when_none_fits(library, method):
    assert picked(library, method=method, max_words=1) == picked(library, method=method, size=1)


def test_picks_do_not_depend_on_who_else_is_asked(library, method):
    together = described(library, everyone(library), method)
    assert together == [described(library, [writer], method)[0] for writer in everyone(library)]
    some = [9, 4, 2, 9, 0]
    assert described(library, some, method) == [together[writer] for writer in some]
    assert described(library, [], method) == []


@pytest.mark.parametrize("executor", [Executor(3), PicklingExecutor()], ids=["threads", "pickled"])
def test_picks_do_not_depend_on_blocks_or_executor(library, method, executor, monkeypatch):
    expected = described(library, everyone(library), method)
    monkeypatch.setattr(blogs, "BLOCK_CELLS", 100)
    assert described(replace(library, executor=executor), everyone(library), method) == expected


def test_picks_do_not_depend_on_the_order_of_adding(library, shuffled, method):
    writers = everyone(library)
    assert described(shuffled, writers, method) == described(library, writers, method)


def test_only_the_random_methods_depend_on_the_seed(library, method):
    changed = picked(library, method=method) != picked(replace(library, seed=-5), method=method)
    assert changed == (method in ("random", "cluster"))


def test_each_pick_stands_for_itself_by_its_own_terms(library, method):
    corpus, settings = library.corpus, ProfileSettings(method=method)
    picks = select_posts(library, everyone(library), settings)
    writers = corpus.post_writers[picks.posts]
    assert (picks.shares >= 1 / corpus.usable_posts[writers]).all()
    assert np.bincount(writers, picks.shares).max() == pytest.approx(1)
    for pick, post in enumerate(picks.posts):
        terms, own = picks.terms.row(pick)[0], corpus.counts.row(post)[0]
        assert len(set(terms)) == min(5, len(own))
        assert set(terms) <= set(own)
    bare = select_posts(library, everyone(library), settings, explain=False)
    assert (bare.posts.tolist(), bare.shares, bare.terms) == (picks.posts.tolist(), None, None)


def test_memory_stays_far_below_a_table_of_posts_by_posts(prolific, method):
    settings = ProfileSettings(method=method)
    picked(prolific, method=method)  # imports are not the subject
    tracemalloc.start()
    picks = select_posts(prolific, np.array([0]), settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(picks.posts) == 5
    assert peak < 3000 * 3000
