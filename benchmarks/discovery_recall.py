"""How many of a writer's true top 20 `discover` finds on a simulated web, against breadth-first.

    python benchmarks/discovery_recall.py 'DATA/blogs/*.parquet'

Add `--cues` for a web whose links hint at their targets, and `--delay 0.2` to time a search.

The true top 20 is that of `kin` on a library of all the web's blogs, less the broken ones. The
breadth-first crawl is `discover` itself with its queue left in the order of arrival, so it has the
same budget, filters and scoring. discovery_web.py describes the web.
"""

import argparse
import random
import time
from contextlib import contextmanager, nullcontext
from statistics import mean
from unittest.mock import patch

import numpy as np
import polars as pl
from discovery_web import NEAREST, SimulatedWeb, make_sites

import blogkin
from blogkin.discovery.frontier import Frontier
from blogkin.discovery.pool import Pool

TOP, POSTS, LONGEST_POST = 20, 15, 2_000
FEWEST_LINKS = 10  # of a start blog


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


def closest_blogs(texts):
    """For each blog, the others by falling score."""
    posts = [blogkin.Post(writer=name, text=text) for name in texts for text in texts[name]]
    with blogkin.read(posts) as library:
        lists = library.all_friends(top=NEAREST)
    return dict(lists.group_by("writer", maintain_order=True).agg("friend").iter_rows())


def pick_starts(sites, nearest, count, seed):
    fit = [
        name
        for name in nearest
        if len(sites[name].links) >= FEWEST_LINKS and not (sites[name].fault or sites[name].slow)
    ]
    return random.Random(seed).sample(fit, count)


def search(web, nearest, start, *, budget=100, breadth_first=False):
    """How many of the true top 20 were listed in the top 20, how many were visited, and seconds."""
    truth = set([name for name in nearest[start] if not web.sites[name].fault][:TOP])
    web.contacted.clear()
    began = time.monotonic()
    with _in_order_of_arrival() if breadth_first else nullcontext():
        found = blogkin.open().discover(
            web.sites[start].url,
            sites=budget,
            top=TOP,
            hops=100 if breadth_first else 6,
            allow_private_hosts=True,
        )
    assert len(web.contacted - {start}) <= budget
    listed = truth.intersection(each.friend for each in found)
    return len(listed), len(truth & web.contacted), time.monotonic() - began


@contextmanager
def _in_order_of_arrival():
    """With no order to work out, the blogs need no scores until the end."""
    with (
        patch.object(Frontier, "_in_order", lambda self, *_: list(self._waiting.values())),
        patch.object(Pool, "closeness", lambda self, starts: {}),
        patch.object(Pool, "telling_words", lambda self, starts: {}),
    ):
        yield


def ratio(ours, baseline):
    """The ratio of two sums over the same starts, with its 95% bootstrap interval."""
    ours, baseline = np.array(ours), np.array(baseline)
    drawn = np.random.default_rng(0).integers(len(ours), size=(2_000, len(ours)))
    ratios = ours[drawn].sum(axis=1) / baseline[drawn].sum(axis=1).clip(min=1)
    low, high = np.percentile(ratios, [2.5, 97.5])
    return f"{ours.sum() / max(baseline.sum(), 1):.1f} ({low:.1f}-{high:.1f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("posts", help="Parquet files of id, author, date, text")
    parser.add_argument("--interest", type=float, nargs="+", default=[0, 0.25, 0.5, 0.75])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--starts", type=int, default=3, help="for each seed")
    parser.add_argument("--blogs", type=int, default=1_000)
    parser.add_argument("--cues", action="store_true", help="links hint at what they lead to")
    parser.add_argument("--delay", type=float, default=0.0, help="seconds before each answer")
    parser.add_argument("--slow", type=float, default=0.8, help="more seconds for a slow site's")
    options = parser.parse_args()
    results = {interest: [] for interest in options.interest}
    for seed in options.seeds:
        texts = sample_texts(options.posts, options.blogs, seed)
        nearest = closest_blogs(texts)
        for interest, runs in results.items():
            sites = make_sites(texts, nearest, interest, seed)
            web = SimulatedWeb(sites, cues=options.cues, delay=options.delay, slow=options.slow)
            with web:
                for start in pick_starts(sites, nearest, options.starts, seed):
                    ours = search(web, nearest, start)
                    runs.append((*ours, *search(web, nearest, start, breadth_first=True)))
                    print(seed, interest, start, *(round(each, 1) for each in runs[-1]), flush=True)
    print("\ninterest | reached | breadth-first | ratio | listed | breadth-first | ratio | seconds")
    for interest, runs in results.items():
        listed, reached, seconds, base_listed, base_reached, _ = zip(*runs, strict=True)
        cells = [
            f"{mean(ours):.1f} | {mean(baseline):.1f} | {ratio(ours, baseline)}"
            for ours, baseline in ((reached, base_reached), (listed, base_listed))
        ]
        print(interest, *cells, f"at most {max(seconds):.1f}", sep=" | ")


if __name__ == "__main__":
    main()
