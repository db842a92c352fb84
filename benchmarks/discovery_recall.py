"""How many of a writer's true top 20 `discover` lists on a simulated web, against breadth-first.

    python benchmarks/discovery_recall.py 'DATA/blogs/*.parquet'

Add `--bare` for the worst case, and `--delay 0.2` to time a search. discovery_links.py describes
the web. The true top 20 is that of `kin` on a library of all its blogs, less the broken ones.

The baselines have the fetcher, blogrolls, budget and final scoring of `discover`. "plain" visits
every linked site in the order of arrival. "filtered" also passes over the well-known sites that
`discover` never visits, so it differs in the order of visits alone. "unsteered" visits likely blogs
first, as `discover` does, but no closeness of texts guides it.
"""

import argparse
import random
import time
from collections import defaultdict
from contextlib import ExitStack
from statistics import mean
from unittest.mock import patch

import numpy as np
import polars as pl
from discovery_links import BARE, MEASURED, Graph
from discovery_web import SimulatedWeb

import blogkin
from blogkin.discovery import frontier
from blogkin.discovery.pool import Pool

TOP, POSTS, LONGEST_POST = 20, 15, 2_000
FEWEST_LINKS = 10  # of a start blog
FEWEST_FINDS = 10  # of a baseline in all its searches, for a ratio to mean something

_UNSTEERED = [(Pool, "closeness", lambda *_: {}), (Pool, "telling_words", lambda *_: {})]
_IN_ORDER_OF_ARRIVAL = [
    *_UNSTEERED,
    (frontier.Frontier, "_in_order", lambda self, *_: list(self._waiting.values())),
]
CRAWLS = {
    "discover": [],
    "plain": [*_IN_ORDER_OF_ARRIVAL, (frontier, "chance_of_blog", lambda *_: 1.0)],
    "filtered": _IN_ORDER_OF_ARRIVAL,
    "unsteered": _UNSTEERED,
}


def sample_texts(paths, blogs, seed):
    """The latest posts of some blogs that have enough to fill a feed's page."""
    posts = pl.scan_parquet(paths).filter(pl.col("text").str.len_bytes() > 200)
    counts = posts.group_by("author").len().filter(pl.col("len") >= POSTS // 2).collect()
    names = random.Random(seed).sample(sorted(counts["author"]), blogs)
    text = (
        pl.col("text").str.replace_all(r"https?://\S*|[\p{C}\s]+", " ").str.slice(0, LONGEST_POST)
    )
    chosen = posts.filter(pl.col("author").is_in(names)).sort("date", "id").select("author", text)
    grouped = chosen.group_by("author").agg(pl.col("text").tail(POSTS)).sort("author")
    return dict(grouped.collect().iter_rows())


def make_graph(design, texts, seed):
    posts = [blogkin.Post(writer=name, text=text) for name in texts for text in texts[name]]
    with blogkin.read(posts) as library:
        lists = library.all_friends(top=int(design.near * len(texts)))
    nearest = dict(lists.group_by("writer", maintain_order=True).agg("friend").iter_rows())
    return Graph(design, texts, nearest, seed)


def pick_starts(web, count):
    graph = web.graph
    blogs = [graph.blogs[name] for name in sorted(graph.nearest)]
    random.Random(graph.seed).shuffle(blogs)
    fit = (b for b in blogs if len(web.links(b)) >= FEWEST_LINKS and not (b.fault or b.slow))
    return [next(fit) for _ in range(count)]


def search(web, start, crawl, budget=100):
    """How many of the true top 20 were listed in the top 20, feeds scored, and seconds."""
    graph = web.graph
    truth = [name for name in graph.nearest[start.name] if not graph.blogs[name].fault][:TOP]
    web.contacted.clear()
    began = time.monotonic()
    with ExitStack() as changes:
        for change in CRAWLS[crawl]:
            changes.enter_context(patch.object(*change))
        found = blogkin.open().discover(
            web.url(start),
            sites=budget,
            top=TOP,
            hops=6 if crawl == "discover" else budget,
            allow_private_hosts=True,
        )
    assert len(web.contacted - {start.name}) <= budget
    return sum(each.friend in truth for each in found), found.scored, time.monotonic() - began


def ratio(ours, baseline):
    """The ratio of two sums over the same starts, with its 95% bootstrap interval."""
    ours, baseline = np.array(ours), np.array(baseline)
    if baseline.sum() < FEWEST_FINDS:
        return "too few"
    drawn = np.random.default_rng(0).integers(len(ours), size=(2_000, len(ours)))
    ratios = ours[drawn].sum(axis=1) / baseline[drawn].sum(axis=1).clip(min=1)
    low, high = np.percentile(ratios, [2.5, 97.5])
    return f"{ours.sum() / baseline.sum():.1f} ({low:.1f}-{high:.1f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("posts", help="Parquet files of id, author, date, text")
    parser.add_argument("--interest", type=float, nargs="+", default=[0, 0.25, 0.5, 0.75])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--starts", type=int, default=25, help="for each seed")
    parser.add_argument("--bare", action="store_true", help="links say nothing of their targets")
    parser.add_argument("--delay", type=float, default=0.0, help="seconds before each answer")
    parser.add_argument("--slow", type=float, default=0.1, help="more seconds for a slow site's")
    options = parser.parse_args()
    design, results = BARE if options.bare else MEASURED, {each: [] for each in options.interest}
    pooled = defaultdict(int)  # by start, since the searches from one are not independent
    for seed in options.seeds:
        graph = make_graph(design, sample_texts(options.posts, design.blogs, seed), seed)
        for interest, runs in results.items():
            with SimulatedWeb(graph, interest, delay=options.delay, slow=options.slow) as web:
                for start in pick_starts(web, options.starts):
                    runs.append([search(web, start, crawl) for crawl in CRAWLS])
                    if interest > 0:
                        pooled[seed, start.name] += np.array(runs[-1])[:, 0]
                    print(seed, interest, start.name, np.round(runs[-1], 1).tolist(), flush=True)
    print("\ninterest", " | ".join(CRAWLS), "feeds", "most seconds", sep=" | ")
    for interest, runs in results.items():
        (ours, *baselines), read, seconds = np.transpose(runs)
        cells = [f"{mean(each):.2f}, ratio {ratio(ours, each)}" for each in baselines]
        others = read.mean(axis=1).round(), seconds[0].max().round(1)
        print(interest, f"{mean(ours):.2f}", *cells, *others, sep=" | ")
    if pooled:
        ours, *baselines = np.transpose(list(pooled.values()))
        print("above 0", "", *(f"ratio {ratio(ours, each)}" for each in baselines), sep=" | ")


if __name__ == "__main__":
    main()
