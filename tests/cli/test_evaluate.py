"""The papers' experiments, from the command line."""

import csv
import runpy
from collections import defaultdict

import pytest


def measured(outcome, measure):
    return {row["method"]: float(row["value"]) for row in outcome.rows if row["measure"] == measure}


@pytest.fixture
def labels(examples):
    return examples.parent / "labels.csv"


def test_evaluate_friends_agrees_with_an_independent_scorer(run, shared, tmp_path):
    scorer = runpy.run_path(shared / "tools" / "score.py")
    run("add --library usenet", shared / "data" / "usenet.parquet")
    options = "--library usenet --method cosine"
    run(f"friends --all --top 100 --output lists.csv {options}")
    lists = scorer["ranked_lists"](tmp_path / "lists.csv")
    truth = shared / "data" / "truth" / "usenet-labels.csv"
    outcome = run(f"evaluate friends --format csv {options} --labels", truth)
    assert measured(outcome, "P@10") == {"cosine": pytest.approx(scorer["score"]("usenet", lists))}
    assert measured(outcome, "hub share") == {"cosine": pytest.approx(scorer["hub_share"](lists))}


def test_every_method_is_compared_with_the_options_that_it_takes(run, labels, tmp_path):
    command = "evaluate friends --decay 0.1 --sweeps 5 --format csv --plot plot.svg --labels"
    outcome = run(command, labels)
    assert len(measured(outcome, "P@10")) == 6 and "no effect" not in outcome.err
    assert "<svg" in (tmp_path / "plot.svg").read_text()
    outcome = run("evaluate friends --method cosine --decay 1 --labels", labels)
    assert "P@10" in outcome.out and "--decay: no effect" in outcome.err


def test_a_filled_sheet_comes_back_as_judgements(run, tmp_path):
    run("evaluate sheet --method kin --method cosine --writers 4 --top 12 --output sheet.csv")
    with (tmp_path / "sheet.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len({row["writer"] for row in rows}) == 4
    assert all(row["writer_posts"] and row["friend_posts"] and not row["verdict"] for row in rows)
    assert "no verdicts" in run("evaluate friends --judgements sheet.csv", status=1).err

    liked = defaultdict(set)
    for row in run("friends --all --top 3 --format csv").rows:
        liked[row["writer"]].add(row["friend"])
    with (tmp_path / "sheet.csv").open("w", newline="", encoding="utf-8-sig") as file:
        sheet = csv.DictWriter(file, list(rows[0]), delimiter=";")
        sheet.writeheader()
        for row in rows:
            sheet.writerow(
                row | {"verdict": "Yes" if row["friend"] in liked[row["writer"]] else "no"}
            )
    outcome = run("evaluate friends --method kin --judgements sheet.csv --format csv")
    assert measured(outcome, "P@10") == {"kin": pytest.approx(0.3)}


def test_evaluate_profiles_with_a_plot(run, labels, tmp_path):
    command = "evaluate profiles --method newest --method coverage --size 2 --splits 2 --format csv"
    outcome = run(command, "--labels", labels, "--plot", "plot.png")
    assert set(outcome.column("method")) >= {"newest", "coverage"}
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert "does not exist" in run(command, "--labels", labels, "--plot", "no/a.png", status=1).err


def test_greedy_against_the_optimum(run):
    outcome = run("evaluate profiles --optimum --method centroid --size 2 --format csv")
    assert set(outcome.column("method")) == {"centroid"}
    run("evaluate profiles --optimum --splits 3", status=2)
