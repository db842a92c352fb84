"""Takes out of posts what carries no weight: repeats, footers, code and addresses."""

import polars as pl

from blogkin.compute.frames import patched
from blogkin.sources.code_marks import without_code
from blogkin.text import noise
from blogkin.text.footers import OPENING, may_repeat, without_footers

_TEASER_END = r"(?i)\s*[\[(]?(?:…|\.\.\.)[\])]?\s*(?:(?:continue reading|read more)[^\n]{0,150})?$"
_TEASER_BYTES = 2000


def weighted_text(posts: pl.DataFrame) -> pl.Series:
    """Each post's title, body and comments, cleaned. Posts are sorted by writer, then by age."""
    posts = posts.select(
        "title", "comments", pl.col("text").str.strip_chars(), writer=pl.col("writer").rle_id()
    )
    if repeats := _repeats(posts):
        emptied = {"title": None, "comments": None, "text": ""}
        posts = posts.with_columns(
            posts[name].clone().scatter(repeats, value) for name, value in emptied.items()
        )
    body = _blanked(_without_code(posts["text"]), *noise.AT_END_OF_BODY)
    text = without_footers(posts.with_columns(body))
    if posts["title"].count() or posts["comments"].count():
        fields = (posts["title"], text, _without_code(posts["comments"]))
        text = pl.select(pl.concat_str(fields, separator="\n", ignore_nulls=True)).to_series()
    return _blanked(text, *noise.ANYWHERE)


def _without_code(texts: pl.Series) -> pl.Series:
    places = texts.str.contains("`|~~~").arg_true()
    return patched(texts, places, [without_code(text) for text in texts.gather(places)])


def _blanked(texts: pl.Series, *patterns: tuple[str, str]) -> pl.Series:
    for pattern, sign in patterns:
        if len(found := texts.str.contains(sign).arg_true()):
            texts = patched(texts, found, texts[found].str.replace_all(pattern, " "))
    return texts


def _repeats(posts: pl.DataFrame) -> list[int]:
    """Each later copy of a post, and each teaser whose full text is there too."""
    text, size, same_start = pl.col("text"), pl.col("size"), ["writer", "title", "opening"]
    marked = posts.with_row_index().with_columns(opening=OPENING, size=text.str.len_bytes())
    alike = marked.filter(may_repeat(pl.col("opening")))
    if alike.is_empty():
        return []
    copies = alike.filter(~pl.struct("writer", "title", "text", "comments").is_first_distinct())
    fullest = alike.sort("size", maintain_order=True).unique(same_start, keep="last")
    teasers = (
        alike.filter(size < _TEASER_BYTES)
        .join(fullest.select(*same_start, full=text, full_size=size), same_start, nulls_equal=True)
        .filter(pl.col("full_size") > size)
    )
    teasers = teasers.filter(text.str.contains(_TEASER_END))
    teasers = teasers.filter(pl.col("full").str.starts_with(text.str.replace(_TEASER_END, "")))
    return [*copies["index"], *teasers["index"]]
