"""Takes out of posts what carries no weight: repeats, footers, code and addresses."""

from collections.abc import Sequence
from os.path import commonprefix

import polars as pl

_CODE = r"(?s)```.*?```|~~~\w*\n.*?\n~~~"
_URL = r"(?:https?|ftp|HTTPS?)://[!-~]+|www\.[!-~]+"
_EMAIL = r"[0-9A-Za-z._%+-]+@[0-9A-Za-z-]+\.[0-9A-Za-z.-]+"
_WORDPRESS_FOOTER = r"The post [^\n]{1,300} (?:appeared first|first appeared) on [^\n]{1,150}\s*$"
_TEASER_END = r"(?i)\s*[\[(]?(?:…|\.\.\.)[\])]?\s*(?:(?:continue reading|read more)[^\n]{0,150})?$"
_SHORTEST_REPEAT = 24  # characters; a shorter shared opening or ending is chance
_TEASER_CHARACTERS = 2000


def weighted_text(posts: pl.DataFrame) -> pl.Series:
    """Each post's title, body and comments, cleaned. Posts are sorted by writer, then by age."""
    posts = posts.select(
        "title", "comments", pl.col("text").str.strip_chars(), writer=pl.col("writer").rle_id()
    )
    posts = _without_repeats(posts)
    posts = posts.with_columns(text=_replaced(posts["text"], _CODE, "```|~~~"))
    posts = posts.with_columns(text=_replaced(posts["text"], _WORDPRESS_FOOTER, "The post "))
    posts = posts.with_columns(posts=(pl.col("text") != "").sum().over("writer"))
    posts = posts.with_columns(text=_without_repeated_lines(posts))
    for at_end in (True, False):
        posts = posts.with_columns(text=_without_shared_edge(posts, at_end))
    text = posts["text"]
    if posts["title"].count() or posts["comments"].count():
        comments = pl.col("comments").str.replace_all(_CODE, " ")
        whole = pl.concat_str("title", "text", comments, separator="\n", ignore_nulls=True)
        text = posts.select(whole).to_series()
    return _replaced(_replaced(text, _URL, r"://|www\."), _EMAIL, "@")


def _replaced(texts: pl.Series, pattern: str, sign: str) -> pl.Series:
    """Blank out a pattern, copying only the texts that show its quickly found sign."""
    found = texts.str.contains(sign).arg_true()
    return _with(texts, found, texts[found].str.replace_all(pattern, " "))


def _with(texts: pl.Series, places: pl.Series, new: pl.Series) -> pl.Series:
    if places.is_empty():
        return texts
    order = pl.int_range(len(texts), eager=True)
    order = order.scatter(places, pl.int_range(len(texts), len(texts) + len(new), eager=True))
    return pl.concat([texts, new]).gather(order)


def _without_repeats(posts: pl.DataFrame) -> pl.DataFrame:
    """Empty each later copy of a post, and each teaser whose full text is there too."""
    text = pl.col("text")
    marked = posts.with_row_index().with_columns(
        opening=text.str.head(_SHORTEST_REPEAT), size=text.str.len_bytes()
    )
    alike = marked.filter(pl.len().over("writer", "opening") > 1)
    first = pl.struct("writer", "title", "text", "comments").is_first_distinct()
    repeats = alike.filter(~first)["index"].to_list()
    teasers = alike.filter(pl.col("size") < _TEASER_CHARACTERS, text.str.contains(_TEASER_END))
    teasers = teasers.select(
        "index", "writer", "title", "opening", "size", start=text.str.replace(_TEASER_END, "")
    )
    fullest = alike.sort("size", maintain_order=True).unique(
        ["writer", "title", "opening"], keep="last"
    )
    repeats += (
        teasers.join(fullest, ["writer", "title", "opening"], nulls_equal=True)
        .filter(pl.col("size_right") > pl.col("size"), text.str.starts_with(pl.col("start")))[
            "index"
        ]
        .to_list()
    )
    if not repeats:
        return posts
    kept = ~pl.int_range(pl.len()).is_in(repeats)
    return posts.with_columns(
        pl.when(kept).then(pl.col("title", "comments")),
        text=pl.when(kept).then(text).otherwise(pl.lit("")),
    )


def _is_habit(uses: pl.Expr) -> pl.Expr:
    """Whether text in so many of a writer's posts is boilerplate: in three, or in two of three."""
    return (uses >= 3) | ((uses == 2) & (pl.col("posts") <= 3))


def _without_repeated_lines(posts: pl.DataFrame) -> pl.Series:
    line = pl.col("line")
    lines = (
        posts.with_row_index()
        .filter(pl.col("text").str.contains("\n", literal=True))
        .select("index", "writer", "posts", line=pl.col("text").str.split("\n"))
        .explode("line")
        .with_columns(line.str.strip_chars())
    )
    habits = (
        lines.filter(line.str.len_bytes() >= _SHORTEST_REPEAT)
        .filter(pl.len().over("writer", "line") > 1)
        .group_by("writer", "posts", "line")
        .agg(pl.col("index").unique())
        .filter(_is_habit(pl.col("index").list.len()))
    )
    rebuilt = (
        lines.filter(pl.col("index").is_in(habits["index"].explode().implode()))
        .join(
            habits.select("writer", "line", habit=True),
            ["writer", "line"],
            "left",
            maintain_order="left",
        )
        .group_by("index", maintain_order=True)
        .agg(line.filter(pl.col("habit").is_null()).str.join("\n").str.strip_chars())
    )
    return _with(posts["text"], rebuilt["index"], rebuilt["line"])


def _without_shared_edge(posts: pl.DataFrame, at_end: bool) -> pl.Series:
    """Cut a footer, or a header, that shares its line with the post's own words."""
    text = pl.col("text")
    edge = text.str.tail(_SHORTEST_REPEAT) if at_end else text.str.head(_SHORTEST_REPEAT)
    groups = (
        posts.with_row_index()
        .with_columns(edge=edge)
        .filter(
            text.str.len_bytes() >= _SHORTEST_REPEAT, _is_habit(pl.len().over("writer", "edge"))
        )
        .group_by("writer", "edge")
        .agg("index", "text")
    )
    step = -1 if at_end else 1
    cut = [
        rest[::step]
        for texts in groups["text"].to_list()
        for rest in _after_shared_start([each[::step] for each in texts])
    ]
    return _with(
        posts["text"], groups["index"].explode().drop_nulls(), pl.Series(cut, dtype=pl.String)
    )


def _after_shared_start(texts: Sequence[str]) -> list[str]:
    shared = commonprefix(texts)  # noqa: RUF071  (these are not paths)
    spaces = [place for place, character in enumerate(shared) if character.isspace()]
    if shared.isascii() and len(spaces) < 5:  # a turn of phrase, not a footer
        return list(texts)
    whole_words = all(not text[len(shared) : len(shared) + 1].isalnum() for text in texts)
    size = len(shared) if whole_words or not spaces else spaces[-1]
    return [text[size:] for text in texts]
