"""Counts of unstemmed words: the only step that reads posts' text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from xxhash import xxh3_64_intdigest

from blogkin.compute.frames import patched
from blogkin.compute.sparse import CSR, Array, Arrays, offsets, ranges
from blogkin.compute.strings import Strings
from blogkin.compute.times import UNDATED
from blogkin.store.post_store import Block
from blogkin.text.cleaning import weighted_text
from blogkin.text.function_words import FOREIGN_SIGNS
from blogkin.text.language_detection import detect
from blogkin.text.languages import UNCERTAIN
from blogkin.text.marks import marks
from blogkin.text.scanner import Scanned, scan
from blogkin.text.scripts import NEEDS_SPACING, spaced

# The detector takes half a second to load, so it sees only posts whose words leave a doubt.
_SURELY_ENGLISH = 0.3  # a share of English function words that no other language comes near
_LIKELY_ENGLISH = 0.15  # enough where there is no sign at all of another language
_NOT_LATIN = r"[\p{L}&&\P{Latin}]"
_ACCENTED = r"[\p{L}&&\P{ASCII}]"
_SHORT_POST_WORDS = 12
_TEXT_COLUMNS = ("writer", "topics", "language")
_NUMBER_COLUMNS = ("ref", "date", "byline", "article", "length", "marks")


@dataclass(frozen=True, slots=True)
class WordCounts:
    """Some whole writers' posts, each writer's oldest first, and the words that they use.

    `words` has a `language` tag and a lower-case `word` for each column of `counts`.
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
    return WordCounts(described, words, counts)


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
    scanned = scan(_with_spaces(texts))
    tags = (
        _tags(texts, scanned) if language is None else pl.repeat(language, len(texts), eager=True)
    )
    spelled = scanned.words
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


def _tags(texts: pl.Series, scanned: Scanned) -> pl.Series:
    """Each text's language tag. A short text with no sign of any language is uncertain."""
    lengths, signs = scanned.lengths, _foreign_signs(scanned)
    share = scanned.function_words / np.maximum(lengths, 1)
    is_long = lengths >= _SHORT_POST_WORDS
    english = np.where(
        is_long,
        ((share >= _SURELY_ENGLISH) & (signs < 2)) | ((share >= _LIKELY_ENGLISH) & (signs == 0)),
        (share >= _SURELY_ENGLISH) & (signs == 0) & (scanned.function_words > 2),
    )
    doubtful = np.flatnonzero(~english & (scanned.counts.sizes > 0))
    accented = texts[doubtful].str.contains(_ACCENTED).to_numpy()
    doubtful = doubtful[is_long[doubtful] | (signs[doubtful] > 0) | accented]
    tags = pl.Series([UNCERTAIN, "en"]).gather(english.astype(np.uint32))
    return patched(tags, doubtful, detect(texts[doubtful].to_list()))


def _foreign_signs(scanned: Scanned) -> Array:
    """Per text, the distinct words that are in another script, or are foreign function words."""
    wide = _beyond_ascii(scanned.words).arg_true()
    foreign = scanned.words.is_in(FOREIGN_SIGNS).scatter(
        wide.filter(scanned.words[wide].str.contains(_NOT_LATIN)), True
    )
    cells = np.flatnonzero(foreign.to_numpy().take(scanned.counts.columns))
    return np.diff(np.searchsorted(cells, scanned.counts.starts))


def _by_language(words: pl.Series, counts: CSR, tags: pl.Series) -> tuple[pl.DataFrame, CSR]:
    """Give each language its own columns, since "die" is a subject in English alone."""
    groups = tags.to_frame("tag").with_row_index().group_by("tag").agg("index")
    groups = groups.sort(pl.col("index").list.len(), "tag", descending=True)
    # The commonest language keeps the columns as they are.
    tagged = [(groups["tag"][0], words)]
    width = len(words)
    for tag, posts in groups[1:].iter_rows():
        numbers = np.array(posts)
        cells = ranges(counts.starts[numbers], counts.starts[numbers + 1])
        used, renumbered = np.unique(counts.columns[cells], return_inverse=True)
        counts.columns[cells] = width + renumbered
        tagged.append((tag, words[used]))
        width += len(used)
    frames = [own.to_frame("word").with_columns(language=pl.lit(tag)) for tag, own in tagged]
    return pl.concat(frames), replace(counts, width=width)
