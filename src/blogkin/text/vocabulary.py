"""From the words of many blocks to one sorted list of terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from blogkin.compute.executor import Executor
from blogkin.compute.rowops import column_counts, renumbered
from blogkin.compute.sparse import CSR, Array, offsets
from blogkin.text.counting import WordCounts, count_texts
from blogkin.text.languages import MOST_FORMS, UNCERTAIN, terms_of


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Sorted `terms`, their written `forms`, and for each block the term of each word, or -1."""

    terms: pl.Series
    forms: pl.Series
    columns: list[Array]


def build_vocabulary(
    blocks: Sequence[WordCounts], main_language: str, executor: Executor
) -> Vocabulary:
    """Stem each distinct word once. Uncertain posts are taken to be in the main language."""
    in_use = list(executor.local.map(_words_in_use, blocks, main_language))
    used = pl.concat(in_use)
    # Grouping numbers, and then fetching the strings, is much the quicker way.
    distinct = used.select("key", "posts", row=pl.int_range(pl.len(), dtype=pl.UInt32))
    distinct = distinct.group_by("key").agg(pl.col("posts").sum(), pl.col("row").min())
    distinct = distinct.sort("row")
    words = distinct.hstack(used.select("language", "word")[distinct["row"]])
    word = pl.col("word")
    parts = words.partition_by("language") or [words]
    terms = [term for part in parts for term in _terms(part)]
    words = (
        pl.concat(parts, rechunk=True)
        .select("key", "posts", "word", term=pl.Series(terms, dtype=pl.String))
        .filter(pl.col("term") != "")
        .sort("term", "posts", "word", descending=[False, True, False])
        .with_columns(number=pl.col("term").rle_id().cast(pl.Int32).set_sorted())
    )
    listed = words.group_by("number", maintain_order=True).agg(pl.col("term").first(), word)
    numbers = used.select("key").join(
        words.select("key", "number"), "key", "left", maintain_order="left"
    )
    by_block = np.split(
        numbers["number"].fill_null(-1).to_numpy(), offsets([len(each) for each in in_use])[1:-1]
    )
    columns = [np.full(block.counts.width, -1, np.int32) for block in blocks]
    for own, block_words, block_terms in zip(columns, in_use, by_block, strict=True):
        own[block_words["column"].to_numpy()] = block_terms
    return Vocabulary(listed["term"], listed["word"].list.head(MOST_FORMS).list.join(" "), columns)


def _words_in_use(block: WordCounts, main_language: str) -> pl.DataFrame:
    """A block's words, with their `column`, how many `posts` use them, and a hash as a `key`."""
    language = pl.col("language")
    return (
        block.words.with_columns(
            pl.when(language == UNCERTAIN)
            .then(pl.lit(main_language))
            .otherwise(language)
            .alias("language"),
            posts=column_counts(block.counts),
        )
        .with_row_index("column")
        .filter(pl.col("posts") > 0)
        .with_columns(key=pl.col("word").hash(1) ^ language.hash(2))
    )


def _terms(words: pl.DataFrame) -> list[str | None]:
    """The term of each of one language's words."""
    return terms_of(words["word"].to_list(), words["language"][0]) if len(words) else []


def term_counts(texts: pl.Series, language: str | None = "en") -> tuple[CSR, Vocabulary]:
    """Counts of sorted terms in loose texts that have no writers, such as training texts."""
    _, _, words, counts = count_texts(texts, language)
    block = WordCounts(pl.DataFrame(), words, counts)
    vocabulary = build_vocabulary([block], language or "en", Executor(1))
    return renumbered(counts, vocabulary.columns[0], len(vocabulary.terms)), vocabulary
