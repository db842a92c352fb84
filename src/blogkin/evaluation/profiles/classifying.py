"""The experiment of Zhuang et al.: how well can a blog be classified from its picks alone?"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from blogkin.compute.executor import Executor
from blogkin.compute.rowops import group_sums
from blogkin.compute.sparse import Array
from blogkin.errors import InputError
from blogkin.evaluation.profiles.classifier import cosines, f1_scores, predict
from blogkin.evaluation.profiles.settings import ProfileEvaluationOptions
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import ProfileSettings
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

MOST_WRITERS = 5000  # as in the paper; the classifier's cost grows with the cube of this


def evaluate_profiles(
    workspace: Workspace, labels: Mapping[str, frozenset[str]], options: ProfileEvaluationOptions
) -> pl.DataFrame:
    """Micro- and macro-F1 for each method and size, and for `all` posts, whose size is null.

    Each is a mean and a deviation over seeded splits into halves, the same for every row.
    `min_posts` leaves out writers with fewer usable posts; `classes` then keeps the largest.
    """
    trials, splits = options.trials(), options.splits
    generator = np.random.default_rng(workspace.seed % 2**64)
    writers, truth = _labelled(workspace.corpus, labels, options.min_posts, options.classes)
    if len(writers) > MOST_WRITERS:
        workspace.notify(f"Classifying a random {MOST_WRITERS:,} of {len(writers):,} writers.")
        sample = np.sort(generator.permutation(len(writers))[:MOST_WRITERS])
        writers, truth = writers[sample], truth[sample]
    halves = [_training_half(truth, generator) for _ in range(splits)]
    shared = (replace(workspace, executor=Executor(1)), writers, truth, halves)
    results = workspace.executor.local.map(
        _trial, [*trials, None], *shared, label="Classifying blogs"
    )
    names = [*((settings.method, settings.size) for settings in trials), ("all", None)]
    rows = []
    for name, scores in zip(names, results, strict=True):
        micro, macro = scores.mean(axis=0).tolist()
        spread = scores.std(axis=0, ddof=1).tolist() if splits > 1 else [None, None]
        rows.append((*name, micro, spread[0], macro, spread[1], *truth.shape))
    figures = dict.fromkeys(("micro_f1", "micro_f1_sd", "macro_f1", "macro_f1_sd"), pl.Float64)
    counts = dict.fromkeys(("writers", "classes"), pl.Int64)
    schema = pl.Schema({"method": pl.String, "size": pl.Int64, **figures, **counts})
    return pl.DataFrame(rows, schema, orient="row")


def _labelled(
    corpus: Corpus, labels: Mapping[str, frozenset[str]], min_posts: int, classes: int | None
) -> tuple[Array, Array]:
    """The writers who take part, and a boolean writers × classes matrix."""
    fewest = max(min_posts, 1)
    numbers = corpus.names.find_all(list(labels)).tolist()
    enough = {
        number: own
        for number, own in zip(numbers, labels.values(), strict=True)
        if number >= 0 and corpus.usable_posts[number] >= fewest
    }
    kept = _shared_labels(enough.values())[:classes]
    if len(kept) < 2:
        raise InputError(
            "Classifying needs two labels with two writers each, one to train and one to test. "
            f"The {len(enough):,} labelled writers with {fewest:,} or more usable posts have "
            f"{len(kept)} such. Label more writers{', or lower `min_posts=`' * (fewest > 1)}."
        )
    writers = sorted(number for number, own in enough.items() if not own.isdisjoint(kept))
    truth = [[label in enough[writer] for label in kept] for writer in writers]
    return np.array(writers), np.array(truth)


def _shared_labels(labels: Iterable[frozenset[str]]) -> list[str]:
    """The labels of at least two writers, the largest first."""
    uses = Counter(label for own in labels for label in own)
    shared = (label for label, writers in uses.items() if writers > 1)
    return sorted(shared, key=lambda label: (-uses[label], label))


def _training_half(truth: Array, generator: np.random.Generator) -> Array:
    """A mask of a random half of the writers, stratified by class."""
    smallest_class = np.where(truth, np.arange(truth.shape[1]), -1).max(axis=1)
    order = np.lexsort((generator.random(len(truth)), smallest_class))
    training = np.zeros(len(truth), np.bool_)
    training[order[::2]] = True
    return training


def _trial(
    settings: ProfileSettings | None,
    workspace: Workspace,
    writers: Array,
    truth: Array,
    halves: list[Array],
) -> Array:
    """Each split's two scores, with a writer's picks, or all their posts, as one document."""
    if settings is None:
        posts, starts = workspace.corpus.posts_of(writers)
    else:
        picks = select_posts(workspace, writers, settings, explain=False)
        posts, starts = picks.posts, picks.starts
    table = cosines(group_sums(workspace.corpus.counts[posts], starts))
    return np.array([f1_scores(truth[~half], predict(table, half, truth[half])) for half in halves])
