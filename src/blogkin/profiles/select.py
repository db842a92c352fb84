"""Picks the posts that stand for some writers."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import CSR, Array, concatenated, offsets
from blogkin.profiles import baselines, published
from blogkin.profiles.background import Background
from blogkin.profiles.blogs import Blogs, blocks_of
from blogkin.profiles.coverage import coverage
from blogkin.profiles.explain import explained
from blogkin.profiles.greedy import Objective, greedy
from blogkin.profiles.settings import ProfileSettings
from blogkin.text.workspace import Workspace

_BASELINES = {"random": baselines.random, "newest": baselines.newest, "longest": baselines.longest}
_PUBLISHED = {"centroid": published.centroid, "cluster": published.cluster}


@dataclass(frozen=True, slots=True)
class Picks:
    """The i-th requested writer's picks are `posts[starts[i]:starts[i + 1]]`, in rank order.

    When explained, each pick has the share of its writer's usable posts that are nearest to it,
    and a row of its telling terms, best first. A post that shares no term with any pick counts
    for none, so a writer's shares may add up to less than 1.
    """

    starts: Array
    posts: Array
    shares: Array | None = None
    terms: CSR | None = None


def select_posts(
    workspace: Workspace,
    writers: Array,
    settings: ProfileSettings,
    *,
    explain: bool = True,
    word_weights: Array | None = None,
) -> Picks:
    """Each writer's picks. A writer with no usable post has none."""
    present, blocks = blocks_of(workspace, np.asarray(writers, np.int64))
    shared = (replace(Background.of(workspace), word_weights=word_weights), settings, explain)
    parts = list(workspace.executor.map(_select, blocks, *shared, label="Picking posts"))
    sizes = np.zeros(len(writers), np.int64)
    sizes[present] = concatenated([np.diff(part.starts) for part in parts], np.int64)
    picks = Picks(offsets(sizes), concatenated([part.posts for part in parts], np.int64))
    if not explain:
        return picks
    shares = [part.shares for part in parts if part.shares is not None]
    terms = [part.terms for part in parts if part.terms is not None]
    width = workspace.corpus.counts.width
    return replace(picks, shares=concatenated(shares, np.float64), terms=CSR.stack(terms, width))


def objective_of(blogs: Blogs, background: Background, settings: ProfileSettings) -> Objective:
    """What the method maximises for these blogs, before any pick."""
    if settings.method in _BASELINES:
        return _BASELINES[settings.method](blogs)
    if settings.method in _PUBLISHED:
        return _PUBLISHED[settings.method](blogs, settings)
    return coverage(blogs, background)


def _select(
    block: Blogs, background: Background, settings: ProfileSettings, explain: bool
) -> Picks:
    blogs = replace(block)  # what the copy caches is freed on return, while the block lives on
    ranks = greedy(
        blogs, objective_of(blogs, background, settings), settings.size, settings.max_words
    )
    posts = np.concatenate(ranks)
    by_writer = np.argsort(blogs.writers[posts], kind="stable")
    picks = Picks(offsets(np.bincount(blogs.writers[posts])), blogs.numbers[posts[by_writer]])
    if not explain:
        return picks
    shares, terms = explained(blogs, background, ranks)
    return replace(picks, shares=shares[by_writer], terms=terms[by_writer])
