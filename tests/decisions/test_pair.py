import random
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest

import blogkin
from blogkin.friends import pairing


def matchings(edges):
    yield []
    for place, edge in enumerate(edges):
        rest = [other for other in edges[place + 1 :] if not set(other) & set(edge)]
        yield from ([edge, *more] for more in matchings(rest))


@pytest.mark.parametrize("seed", range(20))
def test_it_equals_brute_force(seed):
    chance = random.Random(seed)
    edges = {
        pair: chance.uniform(-seed % 2, 1)
        for pair in combinations(range(7), 2)
        if chance.random() < 0.5
    }
    size, best = max((len(each), sum(map(edges.get, each))) for each in matchings(list(edges)))
    found = pairing.matched(edges)
    assert (len(found), sum(found.values())) == (size, pytest.approx(best, abs=1e-5))


@pytest.mark.parametrize("all_pairs_up_to", [400, 12])
def test_rounds_cover_everyone_and_repeat_no_pair(posts, monkeypatch, all_pairs_up_to):
    monkeypatch.setattr(pairing, "ALL_PAIRS_UP_TO", all_pairs_up_to)
    rounds = []
    with blogkin.read(posts) as library:
        for _ in range(8):  # more than there are partners on one's own subject
            rounds += (found := library.pair(exclude=rounds))
            assert (
                len({name for pair in found for name in (pair.a, pair.b)}) == 2 * len(found) == 18
            )
    assert len({(pair.a, pair.b) for pair in rounds}) == len(rounds)
    assert all(pair.a[:5] == pair.b[:5] and pair.words for pair in rounds[:9])


def test_the_filters_decide_who_takes_part_and_an_odd_member_meets_two(posts):
    notes, among = [], ["bread0", "bread1", "bread2", "chess0", "chess1"]
    with blogkin.read(posts, notify=notes.append) as library:
        found = library.pair(among=among)
        met = Counter(name for pair in found for name in (pair.a, pair.b))
        [(twice, count)] = met.most_common(1)
        assert met.keys() == set(among) and count == 2 == len(found) - 1 and twice in notes[-1]
        assert all(pair.a[:5] == pair.b[:5] for pair in found)
        assert not library.pair(among=["bread0", "chess0"], min_strength="fair")
        assert "'bread0', 'chess0'" in notes[-1]


PAIRS = [("bread1", "bread0"), ("bread0", "bread2")]


@pytest.mark.parametrize(
    "known",
    [
        PAIRS,
        {"bread0": ["bread1", "bread2"]},
        pl.DataFrame(PAIRS, ["a", "b"], orient="row"),
        pl.DataFrame(PAIRS, ["x", "y"], orient="row").lazy(),
        pd.DataFrame(PAIRS),
        pl.DataFrame({"writer": ["bread1", "BREAD2"], "posts": [1, 2]}),
        pd.Series(["bread1", "bread2"]),
    ],
    ids=lambda known: type(known).__name__,
)
def test_frames_dictionaries_and_pairs_serve_as_files_do(posts, known):
    notes = []
    with blogkin.read(posts, notify=notes.append) as library:
        found = {each.friend for each in library.friends("bread0", exclude=known)}
    assert found == {"bread3", "bread4", "bread5"} and not notes


def test_labels_may_be_a_dictionary_a_frame_or_pairs(posts):
    labels = {each.writer: each.title for each in posts}
    forms = (list(labels.items()), pd.Series(labels), pd.DataFrame(list(labels.items())))
    with blogkin.read(posts) as library:
        expected = library.evaluate_friends(labels=labels, methods=["kin"])
        assert expected["value"].max() > 0
        for form in forms:
            assert library.evaluate_friends(labels=form, methods=["kin"]).equals(expected)
        assert len(library.evaluate_friends(pairs=PAIRS, methods=["kin"]))


def test_a_large_matching_comes_close_to_the_exact_one(monkeypatch):
    points = np.random.default_rng(0).normal(size=(300, 8))
    scores = np.exp(-np.linalg.norm(points[:, None] - points, axis=2))
    nearest = np.argsort(-scores, axis=1)[:, 1:11].tolist()
    edges = {(min(a, b), max(a, b)): scores[a, b] for a, own in enumerate(nearest) for b in own}
    exact = pairing.matched(edges)
    monkeypatch.setattr(pairing, "BLOSSOM_UP_TO", 150)
    found = pairing.matched(edges)
    assert len({member for pair in found for member in pair}) == 2 * len(found) >= 296
    assert sum(found.values()) > 0.98 * sum(exact.values())
