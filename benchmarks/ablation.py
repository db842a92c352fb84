"""What each part of `kin` adds: python benchmarks/ablation.py DATA

DATA holds usenet.parquet, blogs/, arxiv.parquet and truth/. The tuning half of the writers is
those whose names have an even CRC-32.
"""

import sys
import zlib
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import polars as pl
from timing import header, row

import blogkin
from blogkin.evaluation.friends import evaluate_friends
from blogkin.evaluation.judges import Truth
from blogkin.evaluation.truth import read_labels, read_pairs
from blogkin.friends import overlap, weights
from blogkin.friends.kin import parameters
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import FriendOptions
from blogkin.library.view import View
from blogkin.text.workspace import Workspace

SOURCES = {"usenet": "usenet.parquet", "blogs": "blogs", "arxiv": "arxiv.parquet"}
VARIANTS = {
    "`kin`": [],
    "No literal cosine": [(parameters, "LITERAL_WEIGHT", 0)],
    "No latent cosine, except to find candidates": [
        (parameters, "LITERAL_WEIGHT", 1e6),
        (parameters, "DIVISORS", {1: 1e6}),
    ],
    "No blending": [(parameters.Parameters, "neighbours", 0)],
    "All axes weigh alike": [(parameters, "TAPER", 0), (parameters, "LANGUAGE_MEAN", 0)],
    "All posts and writers have one vote": [
        (weights, "SHORT_POST", 1e-6),
        (parameters, "THIN_WORDS", 0),
    ],
    "No discount for one-off terms": [(weights, "ONE_OFF", {1: 0})],
    "No hub corrections": [(overlap, "HALF_CENTRED", 1e9), (parameters, "HUB_POWER", 0)],
    "No pull of co-authors": [(parameters, "COAUTHOR_PULL", 0)],
}


def truths(name, folder, writers):
    """The truth for all writers, and for each half."""
    if name == "arxiv":
        later, known = (
            read_pairs(folder / f"arxiv-{kind}-pairs.csv", writers) for kind in ("later", "known")
        )
        whole = Truth.of_pairs(later, len(writers), known)
    else:
        whole = Truth.of_labels(read_labels(folder / f"{name}-labels.csv", writers), len(writers))
    even = [writer for writer in whole.writers if zlib.crc32(writer.encode()) % 2 == 0]
    odd = sorted(set(whole.writers) - set(even))
    return [whole, *(replace(whole, judges=[Half(whole.judges[0], half)]) for half in (even, odd))]


class Half:
    """A judge who scores only some writers' lists."""

    def __init__(self, judge, writers):
        self.judge, self.writers = judge.judge, pl.Series("writer", writers)


def figures(name, lists, truth):
    found = dict(evaluate_friends({"kin": lists}, truth).select("measure", "value").rows())
    return found["hit rate" if name == "arxiv" else "P@10"], found["hub share"]


def main(data):
    corpora = {name: blogkin.read(data / source).view().corpus for name, source in SOURCES.items()}
    truth = {name: truths(name, data / "truth", corpora[name].names.to_list()) for name in corpora}
    header("Variant", *corpora)
    for variant, changes in VARIANTS.items():
        with ExitStack() as stack:
            for change in changes:
                stack.enter_context(patch.object(*change))
            searches = {
                name: FriendSearch(View(Workspace(each)), FriendOptions(top=100))
                for name, each in corpora.items()
            }
            lists = {name: search.frame(search.lists()) for name, search in searches.items()}
        scores = [figures(name, lists[name], truth[name][0]) for name in corpora]
        row(variant, *(f"{score:.4f} ({hubs:.1%})" for score, hubs in scores))
        for half, label in enumerate(() if changes else ("the tuning half", "the other half"), 1):
            row(
                f"… {label}",
                *(f"{figures(name, lists[name], truth[name][half])[0]:.4f}" for name in corpora),
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
