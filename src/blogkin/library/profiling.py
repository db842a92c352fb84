"""Writers' representative posts, as records and frames."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from blogkin.compute.sparse import Array, owners
from blogkin.library.view import View
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Pick, Post

if TYPE_CHECKING:
    import polars as pl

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


def picks(view: View, writers: Array, settings: ProfileSettings) -> Iterator[Pick]:
    """Writer after writer, each one's best first."""
    corpus, chosen = view.corpus, select_posts(view.workspace, writers, settings)
    assert chosen.shares is not None and chosen.terms is not None
    if len(writers) and not len(chosen.posts):
        who = f"{corpus.names[writers[0]]!r} has no" if len(writers) == 1 else "Nobody has"
        view.workspace.notify(f"{who} posts with words to pick from.")
    terms, starts = chosen.terms.columns.tolist(), chosen.terms.starts.tolist()
    words = {term: corpus.word(term) for term in set(terms)}
    ranks = np.arange(len(chosen.posts)) - chosen.starts[owners(chosen.starts)] + 1
    too_long = corpus.lengths[chosen.posts] > (settings.max_words or np.inf)
    listed = zip(view.posts(chosen.posts), ranks.tolist(), chosen.shares.tolist(), strict=True)
    for entry, (post, rank, share) in enumerate(listed):
        if post:
            yield Pick(
                rank=rank,
                post=_cut(post, settings.max_words or 0) if too_long[entry] else post,
                share=share,
                words=tuple(words[term] for term in terms[starts[entry] : starts[entry + 1]]),
            )


def picks_frame(view: View, settings: ProfileSettings) -> pl.DataFrame:
    from blogkin.compute.frames import frame_of

    everyone = np.arange(view.corpus.writer_count)
    return frame_of(PICK_COLUMNS, map(pick_row, picks(view, everyone, settings)))


def pick_row(pick: Pick) -> tuple[object, ...]:
    post = pick.post
    described = (post.id, post.date, post.title, post.url, post.text)
    return (post.writer, pick.rank, *described, pick.share, ", ".join(pick.words))


def _cut(post: Post, words: int) -> Post:
    """A post that is longer than the whole budget, cut to it, with a mark."""
    ends = [word.end() for word in islice(re.finditer(r"\S+", post.text), words + 1)]
    text = post.text[: ends[words - 1]] + "…" if len(ends) > words else post.text
    return replace(post, text=text, comments=None)
