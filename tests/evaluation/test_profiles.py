import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from profiles.made_up import about, post, random_posts, workspace_of
from profiles.twins import Twin
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import Ridge
from sklearn.metrics import f1_score

from blogkin.compute.executor import Executor
from blogkin.errors import InputError, UsageError
from blogkin.evaluation.profiles import classifying as profiles
from blogkin.evaluation.profiles import optimum
from blogkin.evaluation.profiles.classifier import cosines, f1_scores, predict
from blogkin.evaluation.profiles.plot import plot_profiles
from blogkin.evaluation.profiles.settings import OptimumOptions, ProfileEvaluationOptions
from blogkin.profiles.settings import ProfileSettings

CLASSES = {"bread": 16, "chess": 12, "bread;chess": 10, "opera": 8, "kayak": 1}
LABELS = {
    f"{label} {number}": frozenset(label.split(";"))
    for label, writers in CLASSES.items()
    for number in range(writers)
}
QUICK = {"methods": ["coverage", "newest"], "sizes": [2, 9], "splits": 3}


def evaluate_profiles(workspace, labels, **options):
    return profiles.evaluate_profiles(workspace, labels, ProfileEvaluationOptions(**options))


def greedy_against_best(workspace, **options):
    return optimum.greedy_against_best(workspace, OptimumOptions(**options))


@pytest.fixture(scope="module")
def planted():
    """Four posts on each of a writer's labels, and then two that say nothing of them."""
    chance, posts = random.Random(0), []
    for name, labels in LABELS.items():
        for day, subject in enumerate([*sorted(labels) * 4, "day", "day"]):
            posts.append(post(name, about(subject, 40, chance), day))
    return workspace_of(posts)


@pytest.fixture(scope="module")
def results(planted):
    return evaluate_profiles(planted, LABELS, **QUICK)


def test_telling_picks_classify_and_idle_ones_do_not(results):
    scores = {(method, size): f1 for method, size, f1 in results[:, :3].rows()}
    assert scores.pop(("newest", 2)) < 0.75
    assert list(scores) == [("coverage", 2), ("coverage", 9), ("newest", 9), ("all", None)]
    assert min(scores.values()) > 0.97
    assert results.filter(method="newest", size=2)["micro_f1_sd"].item() > 0
    # A class of one writer cannot be both learnt and tested.
    assert results.select("writers", "classes").unique().rows() == [(46, 3)]


def test_results_depend_on_the_seed_alone(planted, results):
    backwards = dict(reversed(LABELS.items()))
    threaded = replace(planted, executor=Executor(3))
    assert evaluate_profiles(threaded, backwards, **QUICK).equals(results)
    assert not evaluate_profiles(replace(planted, seed=-1), LABELS, **QUICK).equals(results)


@pytest.mark.parametrize(
    ("options", "counts"), [({"classes": 2}, (38, 2)), ({"min_posts": 7}, (10, 2))]
)
def test_writers_and_classes_can_be_narrowed(planted, options, counts):
    frame = evaluate_profiles(planted, LABELS, methods=[], splits=1, **options)
    assert frame.select("writers", "classes", "micro_f1_sd").rows() == [(*counts, None)]


def test_a_large_library_is_sampled_with_a_note(planted, monkeypatch):
    monkeypatch.setattr(profiles, "MOST_WRITERS", 20)
    notes = []
    frame = evaluate_profiles(replace(planted, notify=notes.append), LABELS, methods=[])
    assert (frame["writers"].item(), notes) == (20, ["Classifying a random 20 of 46 writers."])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"splits": 0}, UsageError, "`splits=`"),
        ({"classes": 1}, UsageError, "`classes=`"),
        ({"min_posts": -1}, UsageError, "`min_posts=`"),
        ({"sizes": [0]}, UsageError, "`sizes=`"),
        ({"methods": ["best"]}, UsageError, "one of coverage"),
        ({"min_posts": 99}, InputError, "lower `min_posts=`"),
        ({"labels": {}}, InputError, "two labels"),
        ({"labels": dict.fromkeys([*LABELS, "nobody"], frozenset("x"))}, InputError, "have 1 such"),
    ],
)
def test_an_impossible_experiment_is_refused(planted, options, error, message):
    with pytest.raises(error, match=message):
        evaluate_profiles(planted, **{"labels": LABELS, **options})


def test_the_classifier_and_its_scores_equal_scikit_learns(planted):
    counts, chance = planted.corpus.counts, np.random.default_rng(0)
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts.dense()).toarray()
    table = cosines(counts)
    np.testing.assert_allclose(table, vectors @ vectors.T, atol=1e-5)

    truth, training = chance.random((len(table), 4)) < 0.4, chance.random(len(table)) < 0.5
    features = np.c_[vectors, np.ones(len(table))]
    model = Ridge(fit_intercept=False).fit(features[training], 2 * truth[training] - 1)
    margins = model.predict(features[~training])
    predicted = predict(table, training, truth[training])
    assert (predicted == (margins > 0) | (margins == margins.max(axis=1, keepdims=True))).all()

    expected = [f1_score(truth[~training], predicted, average=way) for way in ("micro", "macro")]
    assert f1_scores(truth[~training], predicted) == pytest.approx(expected)


@pytest.mark.parametrize("method", ["coverage", "centroid", "cluster"])
def test_greedy_is_held_against_every_set(method):
    workspace = workspace_of(random_posts(2, sizes=[3, 13, *[4, 6, 7, 8, 9] * 4]))
    settings, ratios = ProfileSettings(method=method, size=3), []
    for writer in np.flatnonzero(np.isin(workspace.corpus.usable_posts, range(4, 13))):
        twin = Twin(workspace, writer, settings)
        lowest = sorted(twin.tiers)[:3]
        sets = [
            s for s in combinations(twin.places, 3) if sorted(twin.tiers[p] for p in s) == lowest
        ]
        ratios.append(twin.value(twin.greedy()) / max(map(twin.value, sets)))
    expected = 20, np.mean(ratios), min(ratios), np.mean(np.array(ratios) > 1 - 1e-5)
    [row] = greedy_against_best(workspace, methods=[method], sizes=[3]).rows()
    assert row[2:] == pytest.approx(expected, rel=1e-5)


def test_brute_force_needs_small_blogs(planted):
    with pytest.raises(UsageError, match="below 12"):
        greedy_against_best(planted, sizes=[30])
    with pytest.raises(InputError, match="smaller size"):
        greedy_against_best(planted, sizes=[11])


def test_the_plot_names_every_method(results, tmp_path):
    plot_profiles(results, tmp_path / "profiles.svg")
    drawn = (tmp_path / "profiles.svg").read_text()
    assert all(name in drawn for name in ("coverage", "newest", "all posts", "Macro-F1"))
