"""The two papers' experiments, on a library."""

import numpy as np
import polars as pl

from blogkin.compute.sparse import Array
from blogkin.evaluation.friends import evaluate_friends
from blogkin.evaluation.judges import Truth
from blogkin.evaluation.sheet import judging_sheet, sample_writers
from blogkin.evaluation.truth import read_judgements, read_labels, read_pairs
from blogkin.friends.settings import ScoringOptions
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import ComparisonOptions, FriendEvaluationOptions, SheetOptions
from blogkin.library.picks import picks
from blogkin.library.view import View
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Post
from blogkin.sources.given_table import TableLike, path_or_table, paths_or_tables
from blogkin.wording import keyword_list

_SHEET_POSTS, _SHEET_WORDS = 3, 80


def friend_scores(view: View, options: FriendEvaluationOptions) -> pl.DataFrame:
    """Each method's measures against the truth that the options name."""
    names, notify = view.corpus.names.to_list(), view.workspace.notify
    known = (
        read_pairs(path_or_table("known", options.known), names, notify) if options.known else None
    )
    if options.labels:
        truth = Truth.of_labels(labels_of(view, options.labels), len(names), known)
    elif options.pairs:
        pairs = read_pairs(path_or_table("pairs", options.pairs), names, notify)
        truth = Truth.of_pairs(pairs, len(names), known)
    else:
        judgements = read_judgements(
            paths_or_tables("judgements", options.judgements), names, notify
        )
        truth = Truth.of_judgements(judgements, len(names), known)
    return evaluate_friends(_lists_by_method(view, options), truth, view.workspace.seed)


def sheet(view: View, options: SheetOptions) -> pl.DataFrame:
    """A judging sheet for a sample of writers, with the openings of each writer's picks."""
    corpus, seed = view.corpus, view.workspace.seed
    with_words = [corpus.names[number] for number in np.flatnonzero(corpus.usable_posts).tolist()]
    sample = corpus.names.find_all(sample_writers(with_words, options.writers, seed))
    lists = _lists_by_method(view, options, sample)
    pairs = pl.concat(lists.values())
    listed = corpus.names.find_all(sorted({*pairs["writer"], *pairs["friend"]}))
    shown: dict[str, list[str]] = {}
    for pick in picks(view, listed, ProfileSettings(size=_SHEET_POSTS)):
        shown.setdefault(pick.post.writer, []).append(_opening(pick.post))
    return judging_sheet(lists, lambda name: "\n\n".join(shown[name]), seed, options.top)


def labels_of(view: View, labels: TableLike) -> dict[str, frozenset[str]]:
    """Each labelled writer's labels, from a `writer,label` file or table."""
    table = path_or_table("labels", labels)
    return read_labels(table, view.corpus.names.to_list(), view.workspace.notify)


def _lists_by_method(
    view: View, options: ComparisonOptions, writers: Array | None = None
) -> dict[str, pl.DataFrame]:
    queries = options.by_method()
    used = {name for query in queries.values() for name in query.changed().keys() - query.unused()}
    if unused := [name for name in options.only(ScoringOptions).changed() if name not in used]:
        view.workspace.notify(f"{keyword_list(unused)}: no effect on any of these methods.")
    searches = ((method, FriendSearch(view, query)) for method, query in queries.items())
    return {method: search.frame(search.lists(writers)) for method, search in searches}


def _opening(post: Post) -> str:
    words = post.text.split()
    text = " ".join(words[:_SHEET_WORDS]) + "…" * (len(words) > _SHEET_WORDS)
    return f"{post.title}: {text}" if post.title else text
