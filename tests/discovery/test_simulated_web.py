"""A small, seeded version of benchmarks/discovery_recall.py, in made-up words."""

import random
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

BLOGS, SUBJECTS, BUDGET = 300, 15, 30


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    monkeypatch.setattr("blogkin.discovery.crawl.ROUND_SECONDS", 60)  # no round ends by the clock
    return import_module("discovery_recall")


def test_it_finds_more_close_blogs_than_breadth_first(benchmark):
    chance = random.Random(0)
    words = ["".join(chance.choice(each) for each in ("bdgkpt", "aiou") * 4) for _ in range(900)]

    def post(subject):
        own = chance.choices(words[40 * subject :][:40], k=15)
        return " and the ".join(own + chance.choices(words, k=15))

    texts = {f"blog {n}": [post(n % SUBJECTS) for _ in range(3)] for n in range(BLOGS)}
    design = replace(benchmark.MEASURED, link_counts=(40,))
    with benchmark.SimulatedWeb(benchmark.make_graph(design, texts, seed=0), 0.5) as web:
        starts = benchmark.pick_starts(web, 3)
        ours, baseline = (
            sum(benchmark.search(web, start, crawl, BUDGET)[0] for start in starts)
            for crawl in ("discover", "filtered")
        )
    assert ours > 1.5 * baseline > 0
