"""A library as numbers: posts by terms, grouped by writer. It needs only NumPy."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from blogkin.compute.rowops import renumbered
from blogkin.compute.sparse import CSR, Array, offsets, ranges, run_numbers, run_sums
from blogkin.compute.strings import Strings
from blogkin.text.groups import Groups


@dataclass(frozen=True)
class Corpus:
    """Writers are sorted by name, each one's posts by date with the undated last, and terms
    alphabetically. A wordless or repeated post has an empty row.
    """

    # For each writer.
    names: Strings
    keys: Strings
    discoverable: Array
    post_starts: Array
    twins: CSR  # the writers whose feeds carry the same articles
    # For each post.
    counts: CSR
    refs: Array
    dates: Array  # microseconds, or UNDATED
    bylines: Array  # the same number for the same co-authors, or -1
    lengths: Array  # in words, function words included
    marks: Array
    post_languages: Array  # places in `languages`
    given_topics: Strings
    # For each term.
    terms: Strings
    forms: Strings  # the words behind it, most used first, between spaces
    post_frequency: Array
    # The main language's code, and the sorted codes of all the posts' languages.
    language: str
    languages: Strings

    @property
    def writer_count(self) -> int:
        return len(self.names)

    @cached_property
    def post_writers(self) -> Array:
        return run_numbers(self.post_starts)

    @cached_property
    def usable(self) -> Array:
        """Which posts have words."""
        return self.counts.sizes > 0

    @cached_property
    def usable_posts(self) -> Array:
        """How many posts with words each writer has."""
        return run_sums(self.usable, self.post_starts).astype(np.int64)

    @cached_property
    def english(self) -> Array:
        """Which posts are in English."""
        english: Array = self.post_languages == self.languages.find("en")
        return english

    @cached_property
    def months(self) -> Array:
        """Each post's calendar month in UTC, counted from 1970, or UNDATED."""
        return self.dates.view("datetime64[us]").astype("datetime64[M]").view(np.int64)

    @cached_property
    def last_dates(self) -> Array:
        return np.maximum.reduceat(self.dates, self.post_starts[:-1])

    def posts_of(self, writers: Array) -> tuple[Array, Array]:
        """These writers' post numbers, and where each writer's start among them."""
        first, last = self.post_starts[writers], self.post_starts[writers + 1]
        return ranges(first, last), offsets(last - first)

    def word(self, term: int) -> str:
        """A term as the whole library most often writes it. For one writer, see `spelling`."""
        return self.forms[term].partition(" ")[0]

    def only(self, posts: Array) -> "Corpus":
        """The same corpus with the words of the unmarked posts taken out."""
        counts = self.counts.where(np.repeat(posts, self.counts.sizes))
        frequency = np.bincount(counts.columns, minlength=counts.width)
        return replace(self, counts=counts, post_frequency=frequency)

    def counts_in_terms_of(self, other: "Corpus") -> CSR:
        """The counts in another corpus's columns. Terms that it lacks come after its own."""
        if self.terms is other.terms:
            return self.counts
        columns = other.terms.find_all(self.terms.to_list())
        unknown = np.flatnonzero(columns < 0)
        columns[unknown] = len(other.terms) + np.arange(len(unknown))
        return renumbered(self.counts, columns, len(other.terms) + len(unknown))

    @cached_property
    def coauthors(self) -> Groups:
        """One group for each byline of several writers. A membership counts the posts under it."""
        joint = np.flatnonzero(self.bylines >= 0)
        width = int(self.bylines.max(initial=-1)) + 1
        starts = np.searchsorted(joint, self.post_starts)
        return Groups.of(CSR(starts, self.bylines[joint], np.ones(len(joint), np.float32), width))

    @staticmethod
    def unpack(arrays: Mapping[str, Array]) -> "Corpus":
        return Corpus(
            names=Strings.unpack(arrays, "names"),
            keys=Strings.unpack(arrays, "keys"),
            discoverable=arrays["discoverable"],
            post_starts=arrays["post_starts"],
            twins=CSR.unpack(arrays, "twins"),
            counts=CSR.unpack(arrays, "counts"),
            refs=arrays["refs"],
            dates=arrays["dates"],
            bylines=arrays["bylines"],
            lengths=arrays["lengths"],
            marks=arrays["marks"],
            post_languages=arrays["post_languages"],
            given_topics=Strings.unpack(arrays, "given_topics"),
            terms=Strings.unpack(arrays, "terms"),
            forms=Strings.unpack(arrays, "forms"),
            post_frequency=arrays["post_frequency"],
            language=Strings.unpack(arrays, "language")[0],
            languages=Strings.unpack(arrays, "languages"),
        )
