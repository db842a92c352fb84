"""The steps that serve a block of lists at once, against plain versions for one list."""

from collections import Counter

import numpy as np
import pytest
from corpora import library_of, random_posts

from blogkin.friends.coverage import covering
from blogkin.friends.recommending import recommender, shortlist
from blogkin.friends.shared_terms import posts_with, term_rows


def plain_covering(scores, weights, count, kinds):
    values, weights, picks = scores**2, weights.copy(), []
    while len(picks) < count:
        taken = Counter(kinds[picks])
        free = [c for c in np.flatnonzero(values.any(0)) if c not in picks and taken[kinds[c]] < 2]
        if not free:
            break
        picks.append(max(free, key=lambda column: weights @ values[:, column]))
        weights *= 1 - 0.5 * values[:, picks[-1]] / np.maximum(values.max(1), 1e-30)
    return picks + [-1] * (count - len(picks))


def test_each_list_of_a_block_is_covered_as_if_alone():
    chance = np.random.default_rng(0)
    scores = chance.random((30, 3, 12)) * (chance.random((30, 3, 12)) < chance.random((30, 1, 1)))
    weights, kinds = chance.random((30, 3)), chance.integers(0, 4, (30, 12))
    expected = [
        plain_covering(*each[:2], 7, each[2]) for each in zip(scores, weights, kinds, strict=True)
    ]
    assert covering(scores, weights, 7, kinds, 2).tolist() == expected


@pytest.fixture(scope="module")
def library():
    return library_of(random_posts(1, 12, posts=(1, 40)))


@pytest.mark.parametrize("size", [1, 6, 30, 500])
def test_a_shortlist_is_the_best_posts_with_four_of_an_author_at_most(library, size):
    workspace = library.view().workspace
    authors = workspace.corpus.post_writers
    lister = shortlist.Shortlister(workspace, np.arange(len(authors)))
    chance = np.random.default_rng(size)
    scores = chance.integers(0, 9, (9, len(authors))) * chance.integers(0, 9, (9, 12))[:, authors]
    found = lister._best(scores.astype(np.float32), size, size)
    for row, own in enumerate(scores):
        taken, expected = Counter(), []
        for post in np.argsort(-own, kind="stable")[: np.count_nonzero(own)]:
            taken[authors[post]] += 1
            expected += [post] * (taken[authors[post]] <= 4)
        assert found.row(row)[0].tolist() == sorted(expected[:size])


def test_the_posts_with_each_term(library):
    corpus, writers = library.view().corpus, np.array([3, 0, 3])
    terms, dense = [[5, 1, 7], [], [2, 1]], corpus.counts.dense()
    posts, starts = posts_with(
        term_rows(terms, corpus.counts.width), writers, corpus.counts, corpus
    )
    expected = [
        np.flatnonzero((corpus.post_writers == writer) & (dense[:, term] > 0)).tolist()
        for writer, own in zip(writers, terms, strict=True)
        for term in own
    ]
    assert any(expected) and [each.tolist() for each in np.split(posts, starts[1:-1])] == expected


def test_the_size_of_a_block_changes_no_list(posts, monkeypatch):
    library = library_of(posts)

    def lists():
        return library.all_recommendations(since="all", top=3).drop("score").rows()

    whole = lists()
    monkeypatch.setattr(recommender, "_LISTS_AT_ONCE", 5)
    monkeypatch.setattr(recommender, "_PICKS_AT_ONCE", 6)
    assert whole and lists() == whole
