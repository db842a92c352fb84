"""The fast code against its plain twins."""

from functools import cache

import numpy as np
import pytest
from profiles.made_up import everyone, picked, random_posts, workspace_of
from profiles.twins import Twin

from blogkin.profiles import coverage, kmeans
from blogkin.profiles.background import Background
from blogkin.profiles.blogs import blocks_of
from blogkin.profiles.select import objective_of, select_posts
from blogkin.profiles.settings import ProfileSettings

SETTINGS = [
    {"method": "coverage"},
    {"method": "centroid"},
    {"method": "centroid", "diversity": 0},
    {"method": "cluster", "size": 7},
    {"method": "cluster", "diversity": 2.5},
    {"method": "longest"},
]
seeds = pytest.mark.parametrize("seed", range(3))
each_setting = pytest.mark.parametrize("options", SETTINGS, ids=str)


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    """Let small blogs reach the branches for long posts and for many clusters."""
    monkeypatch.setattr(coverage, "LONG_POST_WORDS", 50)
    monkeypatch.setattr(kmeans, "_CENTRES_AT_ONCE", 4)


@cache
def library(seed):
    return workspace_of(random_posts(seed))


def twins(workspace, settings):
    writers = np.flatnonzero(workspace.corpus.usable_posts)
    return [Twin(workspace, writer, settings) for writer in writers]


@seeds
@each_setting
def test_gains_are_the_differences_of_the_formula(seed, options):
    workspace, settings = library(seed), ProfileSettings(**options)
    _, [blogs] = blocks_of(workspace, everyone(workspace))
    objective = objective_of(blogs, Background.of(workspace), settings)
    plain = twins(workspace, settings)
    assert objective.tiers.tolist() == [tier for twin in plain for tier in twin.tiers]
    for taken in range(3):
        chosen, gains = list(range(taken)), objective.gains()
        for first, twin in zip(blogs.starts, plain, strict=False):
            for place in twin.places[taken:]:
                expected = twin.value([*chosen, place]) - twin.value(chosen)
                assert gains[first + place] == pytest.approx(expected, rel=1e-5)
        objective = objective.after(blogs.starts[:-1][blogs.sizes > taken] + taken)


@seeds
@each_setting
@pytest.mark.parametrize("max_words", [None, 100, 12])
def test_picks_are_those_of_plain_greedy(seed, options, max_words):
    workspace, options = library(seed), {**options, "max_words": max_words}
    fast = picked(workspace, **options)
    for twin in twins(workspace, ProfileSettings(**options)):
        assert fast[twin.writer] == [twin.posts[place] for place in twin.greedy()]


@seeds
def test_shares_and_terms(seed):
    workspace, settings = library(seed), ProfileSettings(size=3)
    picks = select_posts(workspace, everyone(workspace), settings)
    for twin in twins(workspace, settings):
        expected = twin.explained(twin.greedy())
        for pick, (share, scores) in enumerate(expected, picks.starts[twin.writer]):
            terms, values = picks.terms.row(pick)
            assert picks.shares[pick] == pytest.approx(share)
            assert values == pytest.approx(scores[terms], rel=1e-5)
            assert values == pytest.approx(sorted(scores[scores > 0], reverse=True)[:5], rel=1e-5)


def test_coverage_is_submodular_and_the_published_objective_is_not():
    workspace = library(0)
    _, [blogs] = blocks_of(workspace, everyone(workspace))

    def changes(method):
        start = objective_of(blogs, Background.of(workspace), ProfileSettings(method=method))
        return start.after(blogs.starts[:-1]).gains() - start.gains()

    assert changes("coverage").max() <= 0 > changes("coverage").min()
    assert changes("centroid").max() > 0.1
