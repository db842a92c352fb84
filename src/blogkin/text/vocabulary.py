"""From the words of many blocks to one sorted list of terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from blogkin.compute.executor import Executor
from blogkin.compute.rowops import renumbered
from blogkin.compute.sparse import Array, Rows
from blogkin.text.counting import WordCounts, count_texts, words_in_use
from blogkin.text.function_words import ENGLISH
from blogkin.text.languages import UNCERTAIN, terms_of
from blogkin.text.scripts import NEEDS_SPACING

_MOST_FORMS = 12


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
    in_use = list(executor.local.map(words_in_use, blocks))
    used = pl.concat(in_use).with_columns(pl.col("language").replace(UNCERTAIN, main_language))
    words = (
        used.with_row_index("use").group_by("language", "word").agg("use", pl.col("posts").sum())
    )
    word = pl.col("word")
    words = words.filter(
        (word.str.len_chars() > 1) | word.str.contains(NEEDS_SPACING),
        ~word.is_in(ENGLISH),  # full-width and other spellings that the scanner let through
    )
    stemmed = [
        part.with_columns(term=pl.Series(terms_of(part["word"].to_list(), tag), dtype=pl.String))
        for (tag,), part in words.partition_by("language", as_dict=True).items()
    ]
    words = (
        pl.concat([words.clear().with_columns(term=pl.lit("")), *stemmed])
        .filter(pl.col("term") != "")
        .sort("term", "posts", "word", descending=[False, True, False])
        .with_columns(number=pl.col("term").rle_id())
    )
    listed = words.group_by("number", maintain_order=True).agg(pl.col("term").first(), word)
    term_of_use = np.full(len(used), -1, np.int32)
    uses = words.select("use", "number").explode("use").drop_nulls()
    term_of_use[uses["use"].to_numpy()] = uses["number"].to_numpy()
    columns, start = [], 0
    for block, block_words in zip(blocks, in_use, strict=True):
        columns.append(np.full(block.counts.width, -1, np.int32))
        columns[-1][block_words["column"].to_numpy()] = term_of_use[
            start : start + len(block_words)
        ]
        start += len(block_words)
    return Vocabulary(listed["term"], listed["word"].list.head(_MOST_FORMS).list.join(" "), columns)


def term_counts(texts: pl.Series, language: str | None = "en") -> tuple[Rows, Vocabulary]:
    """Counts of sorted terms in loose texts that have no writers, such as training texts."""
    _, _, words, counts = count_texts(texts, language)
    block = WordCounts(pl.DataFrame(), words, counts)
    vocabulary = build_vocabulary([block], language or "en", Executor(1))
    return renumbered(counts, vocabulary.columns[0], len(vocabulary.terms)), vocabulary
