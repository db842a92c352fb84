"""Times the Python interface in one process: python benchmarks/calls.py LIBRARY SINCE JOB..."""

import json
import random
import statistics
import sys
import time

import blogkin

SAMPLE = 31


def measure(library, since, jobs):
    """Each job's seconds: the median over a seeded sample of writers, or one run for all."""
    names = [writer.name for writer in library.writers()]
    sample = random.Random(0).choices(names, k=SAMPLE)
    friend = {name: library.friends(name, top=1) for name in sample}
    friend = {name: found[0].friend for name, found in friend.items() if found}
    texts = {name: library.profile(name, size=1)[0].post.text for name in friend}
    each = {
        "friends": library.friends,
        "profile": library.profile,
        "why": lambda name: library.why(name, friend[name]),
        "match": lambda name: library.match(texts[name]),
        "posts": lambda name: list(library.posts(name)),
        "recommend": lambda name: library.recommend(name, since=since),
    }
    for method in ("cosine", "two-level"):
        each[f"friends {method}"] = lambda name, method=method: library.friends(name, method=method)
    once = {
        "friends --all": library.all_friends,
        "profile --all": library.all_profiles,
        "communities": library.communities,
        "writers": library.writers,
    }
    return {
        job: statistics.median(_seconds(each[job], name) for name in friend)
        if job in each
        else _seconds(once[job])
        for job in jobs
        if job in each or job in once
    }


def _seconds(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


if __name__ == "__main__":
    path, since, *jobs = sys.argv[1:]
    print(json.dumps(measure(blogkin.open(path, notify=lambda _: None), since, jobs)))
