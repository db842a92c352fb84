"""Writers' representative posts, as records and frames."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from blogkin.compute.sparse import CSR, Array, places_in_runs, run_numbers, spans
from blogkin.compute.strings import Strings
from blogkin.friends.weights import TermWeights
from blogkin.library.view import View
from blogkin.profiles.select import Picks, select_posts
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Pick, Post
from blogkin.text.post_words import post_words, words_of_posts

if TYPE_CHECKING:
    import polars as pl

_FEW_WRITERS = 30

PICK_COLUMNS: dict[str, type] = {
    "writer": str,
    "rank": int,
    "id": str,
    "date": datetime,
    "title": str,
    "url": str,
    "text": str,
    "share": float,
    "words": str,
}
_PICKS_AT_ONCE = 2_000


def select(view: View, writers: Array, settings: ProfileSettings) -> Picks:
    """The picks of the numbered writers as arrays, with their shares and terms."""
    corpus = view.corpus
    # A few writers cannot show that "use" is everyone's word, but the language at large does.
    few = corpus.writer_count < _FEW_WRITERS
    general = TermWeights.of(view.workspace).idf ** 2 if few else None
    chosen = select_posts(view.workspace, writers, settings, word_weights=general)
    if len(writers) and not len(chosen.posts):
        who = f"{corpus.names[writers[0]]!r} has no" if len(writers) == 1 else "Nobody has"
        view.workspace.notify(f"{who} posts with words to pick from.")
    return chosen


def picks(view: View, writers: Array, settings: ProfileSettings) -> Iterator[Pick]:
    """The picks of the numbered writers, in that order, and each one's best first."""

    def within_budget(number: int, post: Post) -> Post:
        if not settings.max_words or view.corpus.lengths[number] <= settings.max_words:
            return post
        return replace(post, text=_cut(post.text, settings.max_words), comments=None)

    return filter(None, pick_records(view, select(view, writers, settings), within_budget))


def pick_records(
    view: View, chosen: Picks, shown: Callable[[int, Post], Post]
) -> Iterator[Pick | None]:
    """A record for each pick, or None if it was removed. `shown` may cut each numbered post."""
    assert chosen.shares is not None and chosen.terms is not None
    ranks, shares = (places_in_runs(chosen.starts) + 1).tolist(), chosen.shares.tolist()
    for span in spans(len(ranks), _PICKS_AT_ONCE):
        numbers, posts = chosen.posts[span].tolist(), view.posts(chosen.posts[span])
        telling = words_of_posts(
            posts, np.arange(len(posts)), chosen.terms[span], view.corpus.forms
        )
        described = zip(numbers, posts, ranks[span], shares[span], telling, strict=True)
        for number, post, rank, share, words in described:
            yield (
                Pick(rank=rank, post=shown(number, post), share=share, words=words)
                if post
                else None
            )


def picks_frame(view: View, settings: ProfileSettings) -> pl.DataFrame:
    """Everyone's `picks`, without making a record of each."""
    import polars as pl

    from blogkin.compute.frames import UTC_TIME, patched

    corpus = view.corpus
    chosen = select(view, np.arange(corpus.writer_count), settings)
    assert chosen.terms is not None
    refs = corpus.refs[chosen.posts]
    frame = pl.DataFrame(
        {
            "writer": corpus.names.to_series().gather(corpus.post_writers[chosen.posts]),
            "rank": places_in_runs(chosen.starts) + 1,
            "share": chosen.shares,
            "pick": np.arange(len(refs)),
            "too_long": corpus.lengths[chosen.posts] > (settings.max_words or np.inf),
            "ref": refs,
        }
    ).join(view.store.rows_at(refs.tolist()), "ref", maintain_order="left")
    terms, blocks = chosen.terms[frame["pick"].to_numpy()], spans(len(frame), _PICKS_AT_ONCE)
    jobs = [(frame[span], terms[span]) for span in blocks]
    words = view.workspace.executor.local.map(_listed_words, jobs, corpus.forms)
    frame = frame.with_columns(words=pl.concat([pl.Series(dtype=pl.String), *words]))
    long = frame["too_long"].arg_true()
    cut = [_cut(text, settings.max_words or 0) for text in frame["text"][long]]
    texts = patched(frame["text"], long, cut)
    return frame.with_columns(texts, pl.col("date").cast(UTC_TIME)).select(list(PICK_COLUMNS))


def _listed_words(picks: tuple[pl.DataFrame, CSR], forms: Strings) -> pl.Series:
    import polars as pl

    frame, terms = picks
    parts = pl.concat_str("text", "comments", "title", separator="\n", ignore_nulls=True)
    texts = Strings.from_series(frame.select(parts).to_series())
    found, starts = post_words(texts, np.arange(len(texts)), terms, forms)
    words = pl.DataFrame({"pick": run_numbers(starts), "word": found.to_series()})
    lists = words.group_by("pick", maintain_order=True).agg("word")
    return lists["word"].list.join(", ")  # every pick has a term


def pick_row(pick: Pick) -> tuple[object, ...]:
    post = pick.post
    described = (post.id, post.date, post.title, post.url, post.text)
    return (post.writer, pick.rank, *described, pick.share, ", ".join(pick.words))


def _cut(text: str, words: int) -> str:
    """A text that is longer than the whole budget, cut to it, with a mark."""
    ends = [word.end() for word in islice(re.finditer(r"\S+", text), words + 1)]
    return text[: ends[words - 1]] + "…" if len(ends) > words else text
