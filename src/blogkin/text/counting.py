"""Counts of unstemmed words: the only step that reads posts' text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from xxhash import xxh3_64_intdigest

from blogkin.compute.frames import patched
from blogkin.compute.sparse import CSR, Array, Arrays, offsets, ranges, run_numbers
from blogkin.compute.strings import Strings
from blogkin.compute.times import UNDATED
from blogkin.store.post_store import Block
from blogkin.text.cleaning import weighted_text
from blogkin.text.language_detection import language_tags
from blogkin.text.marks import marks
from blogkin.text.scanner import Scanned, scan
from blogkin.text.scripts import NEEDS_SPACING, spaced

_TEXT_COLUMNS = ("writer", "topics", "language")
_NUMBER_COLUMNS = ("ref", "date", "byline", "article", "length", "marks")


@dataclass(frozen=True, slots=True)
class WordCounts:
    """Some whole writers' posts, each writer's oldest first, and the words that they use.

    `words` has a `language` tag and a lower-case `word` for each column of `counts`, whose values
    may be small integers, to save memory.
    """

    posts: pl.DataFrame
    words: pl.DataFrame
    counts: CSR

    def without(self, writers: Sequence[str]) -> "WordCounts":
        kept = ~self.posts["writer"].is_in(writers)
        if kept.all():
            return self
        return WordCounts(
            self.posts.filter(kept), self.words, self.counts[kept.arg_true().to_numpy()]
        )

    def without_unused_words(self) -> "WordCounts":
        used = np.zeros(len(self.words), bool)
        used[self.counts.columns] = True
        columns = (np.cumsum(used, dtype=np.int32) - 1)[self.counts.columns]
        counts = replace(self.counts, columns=columns, width=int(used.sum()))
        return WordCounts(self.posts, self.words.filter(used), counts)

    @staticmethod
    def join(blocks: Sequence["WordCounts"]) -> "WordCounts":
        words = pl.concat([block.words for block in blocks])
        firsts = offsets([len(block.words) for block in blocks]).tolist()
        shifted = [
            replace(block.counts, columns=block.counts.columns + first)
            for block, first in zip(blocks, firsts, strict=False)
        ]
        posts = pl.concat([block.posts for block in blocks])
        return WordCounts(posts, words, CSR.stack(shifted, len(words)))

    def pack(self, name: str) -> Arrays:
        arrays = self.counts.pack(name)
        for column in _NUMBER_COLUMNS:
            arrays[f"{name}.{column}"] = self.posts[column].to_numpy()
        for column in _TEXT_COLUMNS:
            arrays |= Strings.from_series(self.posts[column]).pack(f"{name}.{column}")
        for column in self.words.columns:
            arrays |= Strings.from_series(self.words[column]).pack(f"{name}.words.{column}")
        return arrays

    @staticmethod
    def unpack(arrays: Mapping[str, Array], name: str) -> "WordCounts":
        def texts(prefix: str, columns: Sequence[str]) -> list[pl.Series]:
            return [Strings.unpack(arrays, f"{prefix}.{each}").to_series(each) for each in columns]

        numbers = [pl.Series(column, arrays[f"{name}.{column}"]) for column in _NUMBER_COLUMNS]
        return WordCounts(
            pl.DataFrame(texts(name, _TEXT_COLUMNS) + numbers),
            pl.DataFrame(texts(f"{name}.words", ("word", "language"))),
            CSR.unpack(arrays, name),
        )


def count_block(block: Block, language: str | None) -> WordCounts:
    """Clean and count one block of whole writers."""
    posts = block().sort("writer", "date", "key", nulls_last=True)
    scanned, tags, words, counts = count_texts(weighted_text(posts), language)
    described = posts.select(
        "writer",
        pl.col("topics").fill_null(""),
        tags.alias("language"),
        "ref",
        pl.col("date").fill_null(UNDATED),
        pl.col("byline").fill_null(-1),
        article=_articles(posts),
        length=pl.Series(scanned.lengths, dtype=pl.Int32),
        marks=marks(),
    )
    return WordCounts(described, words, counts.narrowed())


def _articles(posts: pl.DataFrame) -> pl.Series:
    """A hash that one article has in every feed that carries it, or 0 for a post with no link."""
    url, title = pl.col("url"), pl.col("title")
    # Each feed may add its own tracking query. The title still tells "?p=1" from "?p=2".
    link = pl.when(title.is_null()).then(url).otherwise(url.str.replace(r"\?.*", ""))
    days = pl.col("date").fill_null(0) // (86_400 * 10**6)
    names = posts.select(pl.concat_str(link, title.fill_null(""), days, separator="\n")).to_series()
    hashes = [xxh3_64_intdigest(name.encode()) if name else 0 for name in names.to_list()]
    return pl.Series(hashes, dtype=pl.UInt64)


def count_texts(
    texts: pl.Series, language: str | None
) -> tuple[Scanned, pl.Series, pl.DataFrame, CSR]:
    """The scan of clean texts, each text's language tag, the tagged words, and their counts."""
    scanned = scan(Strings.from_series(_with_spaces(texts)))
    if language is None:
        tags = pl.Series(
            language_tags(scanned, lambda some: texts[some].to_list()), dtype=pl.String
        )
    else:
        tags = pl.repeat(language, len(texts), eager=True)
    spelled = pl.Series([scanned.spelling[:-1].tobytes()]).cast(pl.String).str.split(" ").explode()
    if len(wide := _beyond_ascii(spelled).arg_true()):
        # Normalising the vocabulary does for the text at a fraction of the cost.
        normal = spelled[wide].str.normalize("NFKC").str.to_lowercase()
        spelled = patched(spelled, wide, normal.str.replace_all("i\u0307", "i"))
    return scanned, tags, *_by_language(spelled, scanned.counts, tags)


def _beyond_ascii(texts: pl.Series) -> pl.Series:
    return texts.str.len_bytes() > texts.str.len_chars()


def _with_spaces(texts: pl.Series) -> pl.Series:
    wide = _beyond_ascii(texts).arg_true()
    places = wide.filter(texts[wide].str.contains(NEEDS_SPACING))
    return patched(texts, places, [spaced(text) for text in texts[places]])


def _by_language(words: pl.Series, counts: CSR, tags: pl.Series) -> tuple[pl.DataFrame, CSR]:
    """Give each language its own columns, since "die" is a subject in English alone."""
    groups = tags.to_frame("tag").with_row_index().group_by("tag").agg("index")
    (main, _), *others = groups.sort(pl.col("index").list.len(), "tag", descending=True).rows()
    # The commonest language keeps the columns as they are.
    columns, width = [np.arange(len(words))], len(words)
    for _, posts in others:
        numbers = np.array(posts)
        cells = ranges(counts.starts[numbers], counts.starts[numbers + 1])
        used, renumbered = np.unique(counts.columns[cells], return_inverse=True)
        counts.columns[cells] = width + renumbered
        columns.append(used)
        width += len(used)
    languages = pl.Series([main, *(tag for tag, _ in others)])
    tagged = {
        "word": words.gather(np.concatenate(columns)),
        "language": languages.gather(run_numbers(offsets(list(map(len, columns))))),
    }
    return pl.DataFrame(tagged), replace(counts, width=width)
