"""A small, seeded version of benchmarks/discovery_recall.py, in made-up words."""

import random
from importlib import import_module
from pathlib import Path

import pytest

BLOGS, SUBJECTS, BUDGET = 300, 15, 30


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    monkeypatch.setattr("discovery_web.NEAREST", 20)
    monkeypatch.setattr("blogkin.discovery.crawl.ROUND_SECONDS", 60)  # no round ends by the clock
    return import_module("discovery_recall")


def test_it_finds_more_close_blogs_than_breadth_first(benchmark):
    chance = random.Random(0)
    words = ["".join(chance.choice(each) for each in ("bdgkpt", "aiou") * 4) for _ in range(900)]

    def post(subject):
        own = chance.choices(words[40 * subject :][:40], k=15)
        return " and the ".join(own + chance.choices(words, k=15))

    texts = {f"blog {n}": [post(n % SUBJECTS) for _ in range(3)] for n in range(BLOGS)}
    nearest = benchmark.closest_blogs(texts)
    sites = benchmark.make_sites(texts, nearest, interest=0.4, seed=0)
    ours = baseline = 0
    with benchmark.SimulatedWeb(sites) as web:
        for start in benchmark.pick_starts(sites, nearest, 3, seed=0):
            ours += benchmark.search(web, nearest, start, budget=BUDGET)[0]
            baseline += benchmark.search(web, nearest, start, budget=BUDGET, breadth_first=True)[0]
    assert ours > baseline > 0
