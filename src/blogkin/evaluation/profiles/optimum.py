"""How close greedy selection comes to the best set, found by trying every set."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from blogkin.compute.sparse import Array, concatenated
from blogkin.errors import InputError, UsageError
from blogkin.evaluation.profiles.settings import OptimumOptions
from blogkin.profiles.background import Background
from blogkin.profiles.blogs import Blogs, blocks_of
from blogkin.profiles.greedy import Objective, greedy
from blogkin.profiles.select import objective_of
from blogkin.profiles.settings import ProfileSettings
from blogkin.text.workspace import Workspace

MOST_POSTS = 12  # at most 924 sets a blog
MOST_BLOGS = 300
_SAME = 1 - 1e-5


def greedy_against_best(workspace: Workspace, options: OptimumOptions) -> pl.DataFrame:
    """For each method and size, greedy's value over the best set's, on a sample of small blogs.

    The columns are `method, size, blogs, mean_ratio, worst_ratio` and `optimal`, the share of
    blogs on which greedy found a best set. The best set, too, avoids what the method avoids.
    """
    trials = options.trials()
    if any(settings.size >= MOST_POSTS for settings in trials):
        raise UsageError(
            f"Every set is tried only on blogs of up to {MOST_POSTS} posts. "
            f"Give sizes below {MOST_POSTS}."
        )
    rows, background = [], Background.of(workspace)
    for settings in trials:
        _, blocks = blocks_of(workspace, _small_blogs(workspace, settings.size))
        found = workspace.executor.map(
            _ratios, blocks, background, settings, label="Trying every set"
        )
        if len(ratios := concatenated(list(found), np.float64)):
            figures = ratios.mean(), ratios.min(), np.mean(ratios >= _SAME)
            rows.append((settings.method, settings.size, len(ratios), *map(float, figures)))
    if not rows:
        raise InputError(
            f"No writer has more usable posts than the size and at most {MOST_POSTS}, "
            "so there is no blog on which to try every set. Give a smaller size."
        )
    columns = ["method", "size", "blogs", "mean_ratio", "worst_ratio", "optimal"]
    return pl.DataFrame(rows, columns, orient="row")


def _small_blogs(workspace: Workspace, size: int) -> Array:
    posts = workspace.corpus.usable_posts
    small = np.flatnonzero((posts > size) & (posts <= MOST_POSTS))
    generator = np.random.default_rng(workspace.seed % 2**64)
    return np.sort(generator.permutation(small)[:MOST_BLOGS])


def _ratios(blogs: Blogs, background: Background, settings: ProfileSettings) -> Array:
    start = objective_of(blogs, background, settings)
    objective, reached, allowed = start, np.zeros(len(blogs)), np.zeros(len(blogs))
    for picks in greedy(blogs, start, settings.size, None):
        reached += objective.gains()[picks]
        allowed += objective.tiers[picks]
        objective = objective.after(picks)
    best = np.zeros(len(blogs))
    for values, tiers in _every_set(blogs, start, settings.size, 0):
        best = np.where(tiers <= allowed, np.maximum(best, values), best)
    return reached / best


def _every_set(
    blogs: Blogs, objective: Objective, size: int, first: int
) -> Iterator[tuple[Array, Array]]:
    """For each set of places from `first` on, every blog's value and its sum of tiers.

    The sum is infinite where a blog is too short to have those places.
    """
    gains = objective.gains()
    for place in range(first, int(blogs.sizes.max()) - size + 1):
        picks = blogs.starts[:-1] + np.minimum(place, blogs.sizes - 1)
        value, tier = gains[picks], np.where(place < blogs.sizes, objective.tiers[picks], np.inf)
        if size == 1:
            yield value, tier
            continue
        for values, tiers in _every_set(blogs, objective.after(picks), size - 1, place + 1):
            yield value + values, tier + tiers
