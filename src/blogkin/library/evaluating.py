"""The two papers' experiments, on a library."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from blogkin.compute.sparse import Array
from blogkin.errors import UsageError
from blogkin.evaluation.friends import LIST_LENGTH, evaluate_friends
from blogkin.evaluation.judges import Truth
from blogkin.evaluation.sheet import judging_sheet, sample_writers
from blogkin.evaluation.truth import read_judgements, read_labels, read_pairs
from blogkin.friends.settings import COARSE_METHODS, TIME_AWARE_METHODS
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import PathName, flag, idle_topic_options, method_settings
from blogkin.library.picks import picks
from blogkin.library.view import View
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Post

_SHEET_DEPTH, _SHEET_POSTS, _SHEET_WORDS = 30, 3, 80
_ONLY_FOR = {"decay": TIME_AWARE_METHODS, "coarse": COARSE_METHODS, "model": ("semantic",)}


def friend_scores(
    view: View,
    methods: Sequence[str],
    options: Mapping[str, Any],
    *,
    labels: PathName | None,
    pairs: PathName | None,
    judgements: Sequence[PathName],
    known: PathName | None,
) -> pl.DataFrame:
    if sum(map(bool, (labels, pairs, judgements))) != 1:
        raise UsageError("Give one kind of truth: --labels, --pairs or --judgements.")
    names, notify = view.corpus.names.to_list(), view.workspace.notify
    met = read_pairs(known, names, notify) if known else None
    if labels:
        truth = Truth.of_labels(read_labels(labels, names, notify), len(names), met)
    elif pairs:
        truth = Truth.of_pairs(read_pairs(pairs, names, notify), len(names), met)
    else:
        truth = Truth.of_judgements(read_judgements(judgements, names, notify), len(names), met)
    lists = _lists(view, methods, {"top": LIST_LENGTH, **options}, None)
    return evaluate_friends(lists, truth, view.workspace.seed)


def sheet(
    view: View, methods: Sequence[str], writers: int, options: Mapping[str, Any]
) -> pl.DataFrame:
    corpus, seed = view.corpus, view.workspace.seed
    able = [corpus.names[number] for number in np.flatnonzero(corpus.usable_posts).tolist()]
    sample = corpus.names.find_all(sample_writers(able, writers, seed))
    options = {"top": _SHEET_DEPTH, **options}
    lists = _lists(view, methods, options, sample)
    pairs = pl.concat(lists.values())
    listed = corpus.names.find_all(sorted({*pairs["writer"], *pairs["friend"]}))
    shown: dict[str, list[str]] = {}
    for pick in picks(view, listed, ProfileSettings(size=_SHEET_POSTS)):
        shown.setdefault(pick.post.writer, []).append(_opening(pick.post))
    return judging_sheet(lists, lambda name: "\n\n".join(shown[name]), seed, options["top"])


def labels_of(view: View, path: PathName) -> dict[str, frozenset[str]]:
    return read_labels(path, view.corpus.names.to_list(), view.workspace.notify)


def _lists(
    view: View, methods: Sequence[str], options: Mapping[str, Any], writers: Array | None
) -> dict[str, pl.DataFrame]:
    """Each method's lists, with those of the options that it takes."""
    if "method" in options or isinstance(methods, str) or not methods:
        raise UsageError("Name the methods to compare in a list, as methods=['kin', 'cosine'].")
    chosen = {method: _taken_by(method, options) for method in methods}
    for own in chosen.values():
        method_settings(own)  # a bad one is refused before any work
    idle = [
        flag(name)
        for name in options
        if all(name not in own or flag(name) in idle_topic_options(own) for own in chosen.values())
    ]
    if idle:
        view.workspace.notify(f"{', '.join(idle)}: no effect on any of these methods.")
    searches = ((method, FriendSearch(view, own)) for method, own in chosen.items())
    return {method: search.frame(search.lists(writers)) for method, search in searches}


def _taken_by(method: str, options: Mapping[str, object]) -> dict[str, object]:
    taken = [name for name in options if method in _ONLY_FOR.get(name, [method])]
    return {name: options[name] for name in taken} | {"method": method}


def _opening(post: Post) -> str:
    words = post.text.split()
    text = " ".join(words[:_SHEET_WORDS]) + "…" * (len(words) > _SHEET_WORDS)
    return f"{post.title}: {text}" if post.title else text
