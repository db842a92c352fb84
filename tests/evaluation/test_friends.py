import csv
import runpy
import statistics
from collections import defaultdict

import numpy as np
import polars as pl
import pytest

from blogkin.errors import InputError, UsageError
from blogkin.evaluation.friends import evaluate_friends, friends_table
from blogkin.evaluation.judges import Truth
from blogkin.evaluation.plots import plot_friends
from blogkin.evaluation.sheet import judging_sheet, sample_writers
from blogkin.evaluation.truth import read_judgements, read_labels, read_pairs

NAMES = [f"w{number:02}" for number in range(80)]


def frame_of(lists):
    rows = [
        (writer, rank, friend)
        for writer, friends in lists.items()
        for rank, friend in enumerate(friends, 1)
    ]
    frame = pl.DataFrame(rows, {"writer": str, "rank": int, "friend": str}, orient="row")
    return frame.sample(fraction=1, shuffle=True, seed=0)


def random_lists(seed):
    """Some are missing or short, and some hold the writer or a repeat."""
    random = np.random.default_rng(seed)
    return {name: random.choice(NAMES, random.integers(70)).tolist() for name in NAMES[3:]}


def cleaned(lists, writer):
    return [friend for friend in dict.fromkeys(lists.get(writer, [])) if friend != writer]


def measured(lists, truth, column="value"):
    results = evaluate_friends({"method": lists}, truth)
    return dict(results.select("measure", column).iter_rows())


@pytest.fixture(scope="module")
def labels():
    random = np.random.default_rng(1)
    return {name: set(random.choice(list("abcde"), 2).tolist()) for name in NAMES[:60]}


def test_every_measure_against_its_definition(labels):
    lists = random_lists(0)
    known = [(writer, friend) for writer in NAMES[::2] for friend in NAMES[::5]]
    hits, judged = [], []
    for writer, own in labels.items():
        strangers = [friend for friend in cleaned(lists, writer) if (writer, friend) not in known]
        hits.append([bool(own & labels[friend]) for friend in strangers if friend in labels])
        judged.append(sum(friend in labels for friend in strangers[:10]) / 10)
    tops = [top for writer in lists if (top := cleaned(lists, writer)[:10])]
    mentions = [sum(name in top for top in tops) for name in NAMES]
    truth = Truth.of_labels(labels, 100, pl.DataFrame(known, ["writer", "friend"], orient="row"))
    assert measured(frame_of(lists), truth) == pytest.approx(
        {f"P@{n}": np.mean([sum(row[:n]) / n for row in hits]) for n in (10, 20, 30)}
        | {
            "hit rate": np.mean([any(row[:10]) for row in hits]),
            "judged": np.mean(judged),
            "hub share": max(mentions) / len(tops),
            "coverage": np.count_nonzero(mentions) / 100,
        }
    )


def test_no_lists_are_all_misses(labels):
    assert set(measured(frame_of({}), Truth.of_labels(labels, 80)).values()) == {0}


def test_the_interval_is_that_of_a_proportion():
    writers = [f"w{number}" for number in range(1000)]
    truth = Truth.of_pairs(pl.DataFrame({"writer": writers, "friend": "star"}), 1001)
    lists = frame_of({writer: ["star"] for writer in writers[:300]})
    reach = 1.96 * (0.3 * 0.7 / 1000) ** 0.5
    assert measured(lists, truth, "low")["hit rate"] == pytest.approx(0.3 - reach, abs=0.003)
    assert measured(lists, truth, "high")["hit rate"] == pytest.approx(0.3 + reach, abs=0.003)


def test_a_method_scores_the_same_in_any_company(labels):
    truth, one, other = Truth.of_labels(labels, 80), *map(frame_of, map(random_lists, (0, 1)))
    together = evaluate_friends({"other": other, "one": one}, truth, 5)
    assert together.filter(method="one").equals(evaluate_friends({"one": one.reverse()}, truth, 5))


def test_lists_need_their_columns(labels):
    with pytest.raises(UsageError, match="no column 'rank'"):
        measured(frame_of({}).drop("rank"), Truth.of_labels(labels, 80))


def test_sampling_ignores_the_order_of_names():
    sample = sample_writers(NAMES, seed=1)
    assert len(set(sample)) == 30
    assert sample == sample_writers(NAMES[::-1], seed=1) != sample_writers(NAMES, seed=2)
    assert sample_writers(NAMES[:4]) == NAMES[:4]


def test_the_sheet_is_pooled_blind_and_shuffled():
    one = frame_of(dict.fromkeys(NAMES[:8], NAMES[10:50]))
    other = frame_of(dict.fromkeys(NAMES[:8], NAMES[30:70]))
    sheet = judging_sheet({"one": one, "other": other}, str.upper, 3)
    assert sheet.columns == ["writer", "friend", "verdict", "writer_posts", "friend_posts"]
    pooled = [(w, f, None, w.upper(), f.upper()) for w in NAMES[:8] for f in NAMES[10:60]]
    assert sheet.sort("writer", "friend").rows() == pooled
    assert sheet["writer"].rle_id().max() == 7
    assert not sheet["writer"].is_sorted()
    assert not sheet["friend"][:50].is_sorted()
    assert sheet.equals(judging_sheet({"b": other, "a": one}, str.upper, 3))


def test_filled_sheets_give_the_mean_and_deviation_over_judges(tmp_path):
    lists = dict.fromkeys(NAMES[:4], NAMES[10:40])
    sheet = judging_sheet({"method": frame_of(lists)}, lambda name: "One, two;\nthree")
    paths = []
    # The judges accept the first 2, 4 and 15 friends, and the last reads only one writer.
    for accepted, writers in ((2, NAMES), (4, NAMES), (15, NAMES[:1])):
        verdict = pl.col("friend").is_in(NAMES[10 : 10 + accepted])
        filled = sheet.with_columns(verdict=pl.when(pl.col("writer").is_in(writers)).then(verdict))
        paths.append(tmp_path / f"{accepted}.csv")
        filled.write_csv(paths[-1], separator=";")
    truth = Truth.of_judgements(read_judgements(paths, NAMES, lambda note: None), len(NAMES))
    results = evaluate_friends({"method": frame_of(lists)}, truth)
    row, by_judge = results.filter(measure="P@20").row(0, named=True), [0.1, 0.2, 0.75]
    assert row["value"] == pytest.approx(statistics.mean(by_judge))
    assert row["deviation"] == pytest.approx(statistics.stdev(by_judge))
    assert friends_table(results)["P@20"].to_list() == ["0.350 (0.350)"]


def test_plots_go_by_extension(labels, tmp_path):
    results = evaluate_friends({r"$\odd$": frame_of(random_lists(0))}, Truth.of_labels(labels, 80))
    plot_friends(results, tmp_path / "plot.SVG")
    assert "<svg" in (tmp_path / "plot.SVG").read_text()
    with pytest.raises(UsageError, match=r"\.png"):
        plot_friends(results, tmp_path / "plot.csv")
    with pytest.raises(InputError, match="cannot be written"):
        plot_friends(results, tmp_path / "absent" / "plot.svg")
    assert [path.name for path in tmp_path.iterdir()] == ["plot.SVG"]


@pytest.mark.parametrize("name", ["usenet", "blogs", "arxiv"])
def test_agrees_with_the_reference_scorer(shared, tmp_path, name):
    folder, groups = shared / "data" / "truth", defaultdict(list)
    for path in sorted(folder.glob(f"{name}-*.csv")):
        for one, other in list(csv.reader(path.read_text().splitlines()))[1:]:
            groups[one if name == "arxiv" else other].append(other if name == "arxiv" else one)
    members = {writer for group in groups.values() for writer in group}
    names = sorted(members | (set(groups) if name == "arxiv" else {f"x{n}" for n in range(999)}))
    random, lists = np.random.default_rng(0), {}
    for key, group in list(groups.items())[:1500]:
        for writer in [key] if name == "arxiv" else group[:50]:
            pool = group[:15] + [names[number] for number in random.integers(len(names), size=85)]
            lists[writer] = random.permutation(pool)[: random.integers(5, 101)].tolist()
    frame = frame_of(lists)
    frame.write_csv(tmp_path / "friends.csv")
    if name == "arxiv":
        later, known = (
            read_pairs(folder / f"arxiv-{k}-pairs.csv", names) for k in ("later", "known")
        )
        found = measured(frame, Truth.of_pairs(later, len(names), known))
    else:
        labels = read_labels(folder / f"{name}-labels.csv", names)
        found = measured(frame, Truth.of_labels(labels, len(names)))
    scorer = runpy.run_path(str(shared / "tools" / "score.py"))
    ranked = scorer["ranked_lists"](tmp_path / "friends.csv")
    expected = scorer["score"](name, ranked)
    assert expected > 0.01
    assert found["hit rate" if name == "arxiv" else "P@10"] == pytest.approx(expected, abs=1e-12)
    assert found["hub share"] == scorer["hub_share"](ranked)
