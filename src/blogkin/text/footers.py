"""Finds the footers and headers that one writer repeats, and cuts them from their posts."""

import re
from collections.abc import Sequence
from os.path import commonprefix

import polars as pl

from blogkin.compute.frames import patched
from blogkin.text.scripts import NEEDS_SPACING

SHORTEST_REPEAT = 24  # characters; a shorter shared opening or ending is chance
OPENING = pl.col("text").str.head(SHORTEST_REPEAT)
_SHORTEST_FOOTER = 6  # words; less is a turn of phrase
_TAIL_CHARACTERS = 160
_LOOSE_END = "0123456789 \t\r\n\xa0.,:;!?()[]/#|*·•–—-"  # a date or a count after a footer


def without_footers(posts: pl.DataFrame) -> pl.Series:
    """The `text` of posts that also have a `writer` and a `title`."""
    posts = posts.with_columns(posts=(pl.col("text") != "").sum().over("writer"))
    posts = posts.with_columns(text=_without_repeated_lines(posts))
    posts = posts.with_columns(text=_without_shared_edge(posts, at_end=True))
    return _without_shared_edge(posts, at_end=False)


def may_repeat(text: pl.Expr) -> pl.Expr:
    """True wherever a writer has this text twice, and by chance of a hash almost nowhere else.

    It is a quick first filter: grouping by strings takes several times as long.
    """
    return (text.hash() ^ pl.col("writer").hash()).is_duplicated()


def _is_boilerplate(uses: pl.Expr, openings: pl.Expr) -> pl.Expr:
    """Whether text in so many of a writer's posts is boilerplate: in three, or in two of three.

    Two posts that open alike are versions of one post, and keep their words.
    """
    return (uses >= 3) | ((openings == 2) & (pl.col("posts") <= 3))


def _without_repeated_lines(posts: pl.DataFrame) -> pl.Series:
    line = pl.col("line")
    lines = (
        posts.with_row_index()
        .filter(pl.col("text").str.contains("\n", literal=True))
        .select("index", "writer", "posts", opening=OPENING, line=pl.col("text").str.split("\n"))
        .explode("line")
        .with_columns(line.str.strip_chars(), last=pl.col("index").diff(-1).ne_missing(0))
    )
    boilerplate = (
        lines.filter((line.str.len_bytes() >= SHORTEST_REPEAT) | pl.col("last"))
        .filter(may_repeat(line))
        .group_by("writer", "posts", "line")
        .agg(pl.col("index").unique(), pl.col("opening").n_unique())
        .filter(_is_boilerplate(pl.col("index").list.len(), pl.col("opening")))
    )
    rebuilt = (
        lines.filter(pl.col("index").is_in(boilerplate["index"].explode().implode()))
        .join(
            boilerplate.select("writer", "line", is_boilerplate=True),
            ["writer", "line"],
            "left",
            maintain_order="left",
        )
        .group_by("index", maintain_order=True)
        .agg(line.filter(pl.col("is_boilerplate").is_null()).str.join("\n").str.strip_chars())
    )
    return patched(posts["text"], rebuilt["index"], rebuilt["line"])


def _without_shared_edge(posts: pl.DataFrame, *, at_end: bool) -> pl.Series:
    """Cut a footer, or a header, that shares its line with the post's own words."""
    text = pl.col("text")
    if at_end:  # a footer may end in the post's title, which counts anyway, or in a number
        tail = text.str.tail(_TAIL_CHARACTERS)
        kept = tail.str.strip_suffix(pl.col("title").fill_null("")).str.strip_chars_end(_LOOSE_END)
        edge, loose = kept.str.tail(SHORTEST_REPEAT), tail.str.len_chars() - kept.str.len_chars()
    else:
        edge, loose = OPENING, pl.lit(0)
    group = ("writer", "edge")
    groups = (
        posts.with_row_index()
        .with_columns(edge=edge)
        .filter(pl.col("edge").str.len_bytes() >= SHORTEST_REPEAT, may_repeat(pl.col("edge")))
        .with_columns(loose=loose)
        .filter(_is_boilerplate(pl.len().over(group), OPENING.n_unique().over(group)))
        .with_columns(trimmed=text.str.head(text.str.len_chars() - pl.col("loose")))
        .group_by("writer", "edge")
        .agg("index", "text", "trimmed")
    )
    step = -1 if at_end else 1
    cut: list[str] = []
    for texts, trimmed in groups.select("text", "trimmed").iter_rows():
        size = _shared_start([each[::step] for each in trimmed])
        cut += [each[::step][size:][::step] for each in trimmed] if size else texts
    return patched(
        posts["text"], groups["index"].explode().drop_nulls(), pl.Series(cut, dtype=pl.String)
    )


def _shared_start(texts: Sequence[str]) -> int:
    """How many characters of boilerplate all these texts start with."""
    shared = commonprefix(texts)  # noqa: RUF071  (these are not paths)
    spaces = [found.start() for found in re.finditer(r"\s", shared)]
    if len(spaces) + 1 < _SHORTEST_FOOTER and not re.search(NEEDS_SPACING, shared):
        return 0
    whole_words = all(not text[len(shared) : len(shared) + 1].isalnum() for text in texts)
    return len(shared) if whole_words or not spaces else spaces[-1]
