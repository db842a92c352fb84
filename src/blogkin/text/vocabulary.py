"""From the words of many blocks to one sorted list of terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from blogkin.compute.executor import Executor
from blogkin.compute.factorize import factorize
from blogkin.compute.rowops import column_counts, renumbered
from blogkin.compute.sparse import CSR, Array, concatenated, offsets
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
    keyed = list(executor.local.map(_keyed, blocks, main_language))
    # Grouping numbers, and then fetching the strings, is much the quicker and smaller way.
    codes, rows = factorize(concatenated([keys for keys, _ in keyed], np.uint64))
    posts = np.bincount(codes, concatenated([posts for _, posts in keyed], np.float64))
    used = np.flatnonzero(posts)
    spelled = pl.concat([block.words for block in blocks], rechunk=False)[rows[used]]
    words = spelled.with_columns(_language(main_language), code=used, posts=posts[used])
    word = pl.col("word")
    parts = words.partition_by("language") or [words]
    terms = [term for part in parts for term in _terms(part)]
    words = (
        pl.concat(parts, rechunk=True)
        .select("code", "posts", "word", term=pl.Series(terms, dtype=pl.String))
        .filter(pl.col("term") != "")
        .sort("term", "posts", "word", descending=[False, True, False])
        .with_columns(number=pl.col("term").rle_id().cast(pl.Int32).set_sorted())
    )
    listed = words.group_by("number", maintain_order=True).agg(pl.col("term").first(), word)
    numbers = np.full(len(rows), -1, np.int32)
    numbers[words["code"].to_numpy()] = words["number"].to_numpy()
    ends = offsets([len(block.words) for block in blocks])[1:-1]
    columns = np.split(numbers.take(codes), ends)
    return Vocabulary(listed["term"], listed["word"].list.head(MOST_FORMS).list.join(" "), columns)


def _keyed(block: WordCounts, main_language: str) -> tuple[Array, Array]:
    """For each of a block's words, a hash of it and its language, and how many posts use it."""
    keys = block.words.select(pl.col("word").hash(1) ^ _language(main_language).hash(2))
    return keys.to_series().to_numpy(), column_counts(block.counts)


def _language(main_language: str) -> pl.Expr:
    tag = pl.col("language")
    return pl.when(tag == UNCERTAIN).then(pl.lit(main_language)).otherwise(tag).alias("language")


def _terms(words: pl.DataFrame) -> list[str | None]:
    """The term of each of one language's words."""
    return terms_of(words["word"].to_list(), words["language"][0]) if len(words) else []


def term_counts(texts: pl.Series, language: str | None = "en") -> tuple[CSR, Vocabulary]:
    """Counts of sorted terms in loose texts that have no writers, such as training texts."""
    _, _, words, counts = count_texts(texts, language)
    block = WordCounts(pl.DataFrame(), words, counts)
    vocabulary = build_vocabulary([block], language or "en", Executor(1))
    return renumbered(counts, vocabulary.columns[0], len(vocabulary.terms)), vocabulary
