"""Puts blocks of word counts together into a corpus, whatever order they came in."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
import polars as pl

from blogkin.compute.executor import Executor
from blogkin.compute.memory import LARGE_CELLS, release_freed_memory
from blogkin.compute.rowops import column_counts, interleaved, renumbered
from blogkin.compute.sparse import CSR, Array, Arrays, concatenated, offsets
from blogkin.compute.strings import Strings
from blogkin.store.post_store import StoredWriter, unique_names
from blogkin.text.counting import WordCounts
from blogkin.text.language_detection import unload_model
from blogkin.text.languages import UNCERTAIN
from blogkin.text.settings import TextSettings
from blogkin.text.vocabulary import build_vocabulary

T = TypeVar("T")
# Two feeds are twins if they share so many articles, or two that are a fifth of the smaller one's.
_TWIN_ARTICLES, _TWIN_SHARE = 3, 0.2
_MOST_CARRIERS = 16  # a link in more feeds than this says nothing about any two of them


def assemble(
    blocks: list[WordCounts],
    writers: Sequence[StoredWriter],
    settings: TextSettings,
    executor: Executor,
    fallback_language: str = "en",
) -> Arrays:
    """The arrays of a `Corpus`. Empties `blocks` as it goes, to free their memory."""
    names = unique_names(writers)
    roster = pl.DataFrame(
        {
            "writer": [writer.key for writer in writers],
            "name": [names[writer.key] for writer in writers],
            "discoverable": [bool(writer.discoverable) for writer in writers],
        }
    ).sort("name")
    posts = (
        pl.concat([block.posts for block in blocks])
        .with_row_index("arrival")
        .join(roster.select("writer").with_row_index("number"), "writer")
        .sort("number", "arrival")
    )
    language = settings.language or _main_language(posts) or fallback_language
    cells = sum(len(block.counts.columns) for block in blocks)
    if cells >= LARGE_CELLS:
        unload_model()
    release_freed_memory(cells)
    vocabulary = build_vocabulary(blocks, language, executor)
    width = len(vocabulary.terms)
    paired = zip(_drained(blocks), vocabulary.columns, strict=True)
    by_term = list(executor.local.map(_to_terms, paired, width))
    release_freed_memory(cells)
    counts = _in_order(by_term, posts["arrival"], width, executor)
    release_freed_memory(cells)
    terms, forms, frequency = vocabulary.terms, vocabulary.forms, column_counts(counts)
    if not (keep := _selected(frequency, int(np.count_nonzero(counts.sizes)), settings)).all():
        counts = renumbered(
            counts, np.where(keep, keep.cumsum() - 1, -1).astype(np.int32), int(keep.sum())
        )
        terms, forms, frequency = terms.filter(keep), forms.filter(keep), frequency[keep]
    byline = pl.col("byline")
    bylines = posts.select(pl.when(byline >= 0).then(byline).rank("dense").cast(pl.Int32) - 1)
    codes = posts["language"].replace(UNCERTAIN, language).str.split("+").list.first()
    return {
        **Strings.from_series(roster["name"]).pack("names"),
        **Strings.from_series(roster["writer"]).pack("keys"),
        "discoverable": roster["discoverable"].to_numpy(),
        "post_starts": offsets(np.bincount(posts["number"].to_numpy(), minlength=len(roster))),
        **_twins(posts, len(roster)).pack("twins"),
        **counts.pack("counts"),
        "refs": posts["ref"].to_numpy(),
        "dates": posts["date"].to_numpy(),
        "bylines": bylines.to_series().fill_null(-1).to_numpy(),
        "lengths": posts["length"].to_numpy(),
        "marks": posts["marks"].to_numpy(),
        "post_languages": (codes.rank("dense") - 1).cast(pl.UInt8).to_numpy(),
        **Strings.from_series(codes.unique().sort()).pack("languages"),
        **Strings.from_series(posts["topics"]).pack("given_topics"),
        **Strings.from_series(terms).pack("terms"),
        **Strings.from_series(forms).pack("forms"),
        "post_frequency": frequency,
        **Strings.of([language]).pack("language"),
    }


def _main_language(posts: pl.DataFrame) -> str | None:
    tags = posts.group_by("language").agg(pl.col("length").cast(pl.Int64).sum())
    words = (
        tags.filter(pl.col("language") != UNCERTAIN)
        .group_by(pl.col("language").str.split("+").list.first())
        .sum()
        .sort("length", "language", descending=[True, False])
    )
    return str(words["language"][0]) if len(words) else None


def _twins(posts: pl.DataFrame, writers: int) -> CSR:
    """A writers × writers matrix of the pairs whose feeds carry the same articles."""
    carried = (
        posts.filter(pl.col("article") != 0, pl.col("byline") < 0)
        .select("number", "article")
        .unique()
        .with_columns(size=pl.len().over("number"))
        .filter(pl.len().over("article").is_between(2, _MOST_CARRIERS))
    )
    smaller = pl.min_horizontal("size", "size_right")
    pairs = (
        carried.join(carried, "article")
        .filter(pl.col("number") != pl.col("number_right"))
        .group_by("number", "number_right", "size", "size_right")
        .len()
        .filter(pl.col("len") >= (_TWIN_SHARE * smaller).clip(2, _TWIN_ARTICLES))
        .sort("number", "number_right")
    )
    starts = offsets(np.bincount(pairs["number"].to_numpy(), minlength=writers))
    columns = pairs["number_right"].to_numpy().astype(np.int32)
    return CSR(starts, columns, np.ones(len(pairs), np.float32), writers)


def _to_terms(paired: tuple[WordCounts, Array], width: int) -> CSR:
    block, columns = paired
    return renumbered(block.counts.widened(), columns, width).narrowed()


def _in_order(blocks: list[CSR], arrivals: pl.Series, width: int, executor: Executor) -> CSR:
    order = arrivals.to_numpy()
    sizes = concatenated([block.sizes for block in blocks], np.int64)[order]
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order))
    numbers = np.split(places, offsets([len(block) for block in blocks])[1:-1])
    widened = map(CSR.widened, _drained(blocks))
    return interleaved(zip(widened, numbers, strict=True), sizes, width, executor)


def _selected(frequency: Array, posts: int, settings: TextSettings) -> Array:
    keep: Array = (frequency >= settings.min_df) & (frequency <= settings.max_df * posts)
    if settings.max_terms is not None:
        commonest_first = np.argsort(-frequency * keep, kind="stable")
        keep[commonest_first[settings.max_terms :]] = False
    return keep


def _drained(items: list[T]) -> Iterator[T]:
    items.reverse()
    while items:
        yield items.pop()
