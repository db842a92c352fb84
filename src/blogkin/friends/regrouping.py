"""Any groups of posts as the writers of a corpus, so that a method can score them as queries."""

from dataclasses import replace

import numpy as np

from blogkin.compute.sparse import CSR, Array
from blogkin.compute.strings import Strings
from blogkin.text.workspace import Workspace


def regrouped(
    workspace: Workspace, posts: Array, starts: Array | None = None, names: Strings | None = None
) -> Workspace:
    """A workspace whose i-th writer has `posts[starts[i]:starts[i + 1]]`, or else the i-th post.

    The new writers have no co-authors, and their names are in the given order, not sorted.
    """
    corpus = workspace.corpus
    starts = np.arange(len(posts) + 1) if starts is None else starts
    count = len(starts) - 1
    blank = Strings(np.empty(0, np.uint8), np.zeros(count + 1, np.int64))
    groups = replace(
        corpus,
        names=blank if names is None else names,
        keys=blank,
        discoverable=np.ones(count, np.bool_),
        post_starts=starts,
        twins=CSR.empty(count, count),
        counts=corpus.counts[posts],
        refs=corpus.refs[posts],
        dates=corpus.dates[posts],
        bylines=np.full(len(posts), -1, np.int32),
        lengths=corpus.lengths[posts],
        marks=corpus.marks[posts],
        post_languages=corpus.post_languages[posts],
        given_topics=corpus.given_topics.take(posts),
    )
    return Workspace(
        groups, workspace.executor, workspace.seed, workspace.store, notify=workspace.notify
    )
