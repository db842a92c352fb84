from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import polars as pl
import pytest

import blogkin
from blogkin.friends import assignment
from blogkin.friends.assignment import best_assignment, least_load


def brute_force(scores, per_text, max_load):
    options = [combinations(np.flatnonzero(row > -np.inf), per_text) for row in scores]
    totals = [
        sum(scores[text, list(own)].sum(dtype=float) for text, own in enumerate(choice))
        for choice in product(*options)
        if max(Counter(each for own in choice for each in own).values()) <= max_load
    ]
    return max(totals, default=None)


def total(scores, chosen, max_load):
    assert np.bincount(chosen.ravel()).max() <= max_load
    assert all(len(set(own)) == len(own) for own in chosen.tolist())
    return np.take_along_axis(scores, chosen, 1).sum(dtype=float)


@pytest.mark.parametrize("seed", range(60))
def test_it_equals_brute_force(seed, monkeypatch):
    monkeypatch.setattr(assignment, "_SPARE_PAIRS", 0)  # so that pairs are pruned and priced
    chance = np.random.default_rng(seed)
    scores = chance.random((chance.integers(1, 5), chance.integers(2, 6))).astype(np.float32)
    scores = scores.round(1) if seed % 2 else scores  # with ties
    scores[chance.random(scores.shape) < 0.2] = -np.inf
    per_text, max_load = int(chance.integers(1, 3)), int(chance.integers(1, 4))
    best, chosen = (
        brute_force(scores, per_text, max_load),
        best_assignment(scores, per_text, max_load),
    )
    if best is not None:
        assert total(scores, chosen, max_load) == pytest.approx(best)
        return
    assert chosen is None
    if (scores > -np.inf).sum(axis=1).min() >= per_text:
        load = least_load(scores, per_text)
        assert brute_force(scores, per_text, load - 1) is None
        assert brute_force(scores, per_text, load) is not None


def test_pruning_loses_nothing_where_all_want_the_same_reviewers(monkeypatch):
    chance = np.random.default_rng(0)
    scores = (chance.random((120, 70)) * chance.random(70) ** 3).astype(np.float32)
    pruned = total(scores, best_assignment(scores, 3, 6), 6)
    monkeypatch.setattr(assignment, "_SPARE_PAIRS", 70)
    assert pruned == pytest.approx(total(scores, best_assignment(scores, 3, 6), 6))


@pytest.fixture
def library(posts, post):
    extra = [post("bread0", "bread", coauthors=("bread1",)), post("Zoë Ng", "bread")]
    joint = replace(extra[0], writer="bread1", coauthors=("bread0",))
    with blogkin.read([*posts, *extra, joint], notify=(notes := []).append) as library:
        library.notes = notes
        yield library


@pytest.fixture
def table(text, posts, tmp_path):
    rows = [
        ("S1", "bread0; ng, zoe", text("bread")),
        ("S10", "chess0", text("chess")),
        ("S2", "Anonymous", posts[-1].text),  # stars5 has it
    ]
    pl.DataFrame(rows, ["id", "authors", "text"], orient="row").write_csv(tmp_path / "subs.csv")
    return tmp_path / "subs.csv"


def reviewers(found):
    return {
        key: {each.reviewer for each in found if each.id == key} for key in (e.id for e in found)
    }


def test_no_author_coauthor_holder_or_conflict_reviews(library, table):
    conflicts = [("S1", "bread2"), ("chess0", "chess1"), ("chess2", "S10"), ("S2", "stars0")]
    found = library.assign(table, conflicts=conflicts)
    assert list(reviewers(found)) == ["S1", "S2", "S10"]
    assert reviewers(found)["S1"] == {"bread3", "bread4", "bread5"}
    assert reviewers(found)["S10"] == {"chess3", "chess4", "chess5"}
    assert reviewers(found)["S2"] < {"stars1", "stars2", "stars3", "stars4"}
    assert all(each.words and not each.flag for each in found)


@pytest.mark.parametrize(
    "options", [{"reading": {"author_column": "id"}}, {"per_row": True}], ids=str
)
def test_a_list_for_each_row_keeps_its_authors_out(library, table, options):
    pairs = {(each.writer, each.friend) for each in library.match(table, **options)}
    assert {("S1", "bread2"), ("S10", "chess1"), ("S2", "stars0")} <= pairs
    banned = {("S1", "bread0"), ("S1", "bread1"), ("S1", "Zoë Ng"), ("S10", "chess0")}
    assert not pairs & {*banned, ("S2", "stars5")}
    frame = library.all_matches(table, **options)
    assert set(frame.select("writer", "friend").rows()) == pairs and "text" not in frame


def test_why_explains_one_row(library, table):
    [first, *_] = (each for each in library.assign(table) if each.id == "S10")
    for options in ({"row": "S10"}, {"reading": {"writer": "S10"}}):
        why = library.why_match(table, first.reviewer, **options)
        assert (why.a, why.score) == ("S10", pytest.approx(first.score))
        assert library.why_match(table, "stars0", **options).score == 0
    with pytest.raises(blogkin.InputError, match="The rows are 'S1', 'S2', 'S10'"):
        library.why_match(table, "chess1", row="S3")
    library.match(table, reading={"writer": "S3"})
    assert "count as one writer" in library.notes[-1]


def test_poorly_served_texts_are_flagged(library, text):
    same = text("bread")
    texts = {"a": same, "b": same, "c": "zebra giraffe savannah", "d": "?"}
    among = ["bread2", "chess1", "chess2", "chess3"]
    found = library.assign(texts, among=among, per_text=1, max_load=1)
    assert {found[0].flag, found[1].flag} == {None, "displaced"}
    assert [each.flag for each in found[2:]] == ["no close reviewer", "no words"]
    strict = library.assign(texts, among=among, per_text=1, max_load=1, min_strength="fair")
    assert Counter(each.reviewer for each in strict) == {"bread2": 1, None: 3}


def test_impossible_limits_give_numbers_that_work(library, text):
    texts, among = (
        {key: text("chess") for key in range(4)},
        ["chess0", "chess1", "chess2", "chess3"],
    )
    with pytest.raises(blogkin.InputError, match="`max_load=3` would work, or `per_text=2`"):
        library.assign(texts, among=among, max_load=2)
    with pytest.raises(blogkin.InputError, match="`per_text=4`"):
        library.assign(texts, among=among, per_text=5)
    conflicts = dict.fromkeys(texts, among[1:])
    found = library.assign(texts, among=among, per_text=1, conflicts=conflicts)
    assert [each.reviewer for each in found] == ["chess0"] * 4  # the default load gives way


@pytest.mark.parametrize("method", ["cosine", "lda", "two-level"])
def test_other_methods_assign_too(library, table, method):
    found = library.assign(table, method=method, per_text=2)
    assert len(found) == 6 and not reviewers(found)["S1"] & {"bread0", "bread1"}
    assert len(library.pair(method=method)) == 10


def test_a_conference_systems_columns_are_recognised(library, text, tmp_path):
    (path := tmp_path / "papers.csv").write_text(
        "Paper ID,Paper Title,Abstract,Author Names\n"
        f'7,Loaves,{text("bread")},"bread2 (Uni A)*; Ng, Zoe (Uni B); Out Sider"\n'
    )
    found = library.assign(path, conflicts=[("Sider, Out", "bread3")], per_text=4)
    assert reviewers(found) == {"7": {"bread0", "bread1", "bread4", "bread5"}}
    matches = library.match(path, reading={"author_column": "Paper ID"})
    assert found[0].title == "Loaves" and "bread2" not in {each.friend for each in matches}
