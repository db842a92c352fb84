"""The steps that serve a block of lists at once, against plain versions for one list."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from corpora import library_of, random_posts

from blogkin.compute.sparse import CSR, unit_rows
from blogkin.friends.coverage import covering
from blogkin.friends.kin.parameters import Parameters
from blogkin.friends.overlap import pair_products
from blogkin.friends.recommending import recommender, shortlist, smoothing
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


def sparse(dense):
    rows, columns = np.nonzero(dense)
    starts = rows.searchsorted(np.arange(len(dense) + 1))
    return CSR(starts, columns.astype(np.int32), dense[rows, columns], dense.shape[1])


@pytest.mark.parametrize("most_rows", [2, 8])
def test_rows_with_one_list_get_the_products_that_each_would_alone(most_rows, monkeypatch):
    monkeypatch.setattr("blogkin.friends.overlap._ROWS_IN_A_GROUP", most_rows)
    chance = np.random.default_rng(0)
    dense = (chance.normal(0, 0.2, (16, 30)) * (chance.random((16, 30)) < 0.3)).astype(np.float32)
    ours, theirs, groups = dense[:6], dense[6:], np.array([0, 3, 3, 4, 6])
    lists = [[4, 0, 9]] * 3 + [[]] + [[1, 2, 3, 4]] * 2
    pairs = [(ours[row], theirs[other]) for row, own in enumerate(lists) for other in own]
    listed = term_rows(lists, 10)
    found = pair_products(sparse(ours), listed.starts, listed.columns, sparse(theirs), groups)
    assert found[0] == pytest.approx([abs(a * b).sum() for a, b in pairs], abs=1e-6)
    assert found[1] == pytest.approx([abs(a * b).max() for a, b in pairs], abs=1e-6)
    assert found[2].tolist() == [((a > 0) & (b > 0)).any() for a, b in pairs]


def test_the_broad_axes_nearly_always_find_the_writers_who_are_nearest_along_all(monkeypatch):
    chance, parameters = np.random.default_rng(0), Parameters(400)
    members, vectors = (
        unit_rows(chance.normal(size=(count, 40)) / np.arange(1, 41)).astype(np.float32)
        for count in (400, 50)
    )
    cosines = vectors @ members.T
    weights = cosines**2 * (cosines >= np.sort(cosines)[:, [-8]])
    expected = unit_rows(
        vectors + 6 * parameters.fade * weights / weights.sum(1)[:, None] @ members
    )
    monkeypatch.setattr(smoothing, "_BROAD_AXES", 20)
    kin = SimpleNamespace(members=SimpleNamespace(dense=members), parameters=parameters)
    is_exact = np.isclose(smoothing.smoothed(kin, vectors), expected, atol=1e-5).all(axis=1)
    assert is_exact.mean() >= 0.9


def test_the_size_of_a_block_changes_no_list(posts, monkeypatch):
    library = library_of(posts)

    def lists():
        return library.all_recommendations(since="all", top=3).drop("score").rows()

    whole = lists()
    monkeypatch.setattr(recommender, "_LISTS_AT_ONCE", 5)
    monkeypatch.setattr(recommender, "_PICKS_AT_ONCE", 6)
    assert whole and lists() == whole
