"""Everyone's top ten from a source, and its recall against exact search on a sample.

python benchmarks/recall.py SOURCE OUTPUT
"""

import json
import resource
import sys
import time
from dataclasses import replace

import numpy as np

import blogkin
from blogkin.compute.rowops import one_each
from blogkin.compute.selection import ranked
from blogkin.friends.kin.method import Kin
from blogkin.friends.method import Candidates
from blogkin.friends.settings import MethodSettings

SAMPLE, TOP = 1_000, 10


def measure(source, output):
    start = time.perf_counter()
    library = blogkin.read(source)
    lists = library.all_friends(top=TOP)
    lists.write_parquet(output)
    seconds = time.perf_counter() - start
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9

    workspace = library.view().workspace
    names, kin = workspace.corpus.names.to_series(), Kin.fit(workspace, MethodSettings())
    searching = replace(kin.members, near=None)  # with no stored neighbours, it compares with all
    sample = np.random.default_rng(1).choice(len(names), min(SAMPLE, len(names)), replace=False)
    exact = set()
    for queries in np.array_split(np.sort(sample), 16):
        pool = Candidates(np.ones(len(names), bool), one_each(queries, len(names)), TOP, TOP)
        best = ranked(kin.score(searching, queries, pool), TOP)
        exact |= set(zip(names[np.repeat(queries, best.sizes)], names[best.columns], strict=True))
    found = lists.filter(lists["writer"].is_in(names[sample].implode())).select("writer", "friend")
    recall = len(exact & set(found.rows())) / len(exact)
    return {"seconds": seconds, "gigabytes": gigabytes, "recall": recall}


if __name__ == "__main__":
    print(json.dumps(measure(*sys.argv[1:])))
