"""The search for writers: an inverted index of names, addresses and subjects, and its ranking.

The static site gets this very index in parts, and ranks alike in static/search-ranking.js.
Points are whole numbers, so that both add up to the same.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import log2
from typing import NamedTuple

import numpy as np

from blogkin.compute.rowops import group_blocks, largest_cells, transposed
from blogkin.compute.sparse import CSR, Array, Arrays, offsets
from blogkin.compute.strings import Strings
from blogkin.friends.signatures import TERMS
from blogkin.friends.weights import TermWeights
from blogkin.library.exploring.explorer import Explorer
from blogkin.library.exploring.subjects import Subjects
from blogkin.library.exploring.writers import WriterDirectory
from blogkin.text.corpus import Corpus
from blogkin.text.function_words import ENGLISH, function_words
from blogkin.text.word_pairs import repeated_pairs
from blogkin.text.workspace import Workspace
from blogkin.web.search_words import folded, variants, words_of
from blogkin.wording import counted

MOST_WORDS = 12  # of a query
# Where a word was found, if not in posts. A posting's place is an index here, or else the number
# of posts plus the last index.
PLACES = ("in the name", "in the address", "starts the name", "among the topics")
_NAME, _ADDRESS, _NAME_START, _TOPIC = range(len(PLACES))
_PLACE_RANGE = 1_024  # a cell holds points × this + place, which float32 keeps exactly
_POSTINGS = 1_000_000  # shared among the writers, though each has at least a signature's worth
_LEAST_WEIGHT = 0.008  # a term's points grow with each doubling from here, and of its posts
_WEIGHT_POINTS, _POST_POINTS = 10, 4
_PASSING_WEIGHT = 0.02  # a lighter term in a single post is nothing that a writer is about
_NAME_POINTS, _WHOLE_NAME_POINTS, _ADDRESS_POINTS, _START_POINTS, _TOPIC_POINTS = 40, 120, 60, 1, 15
_PHRASES, _FEWEST_PHRASES = 150_000, 16  # shared among the writers, and the least for each
_PHRASE_POINTS, _PHRASE_POST_POINTS = 40, 15  # the second for each doubling of its posts
_SHORTEST_START, _LONGEST_START = 3, 12
_ADDRESS_WORDS = ("http", "https", "www")


class Results(NamedTuple):
    """The best first. For each word, `places` has each result's place code, or -1."""

    writers: Array
    places: dict[str, Array]
    partial: bool

    def matches(self, result: int) -> tuple[str, ...]:
        """Why a result is there, such as "“bees” in 12 posts"."""
        found = ((word, int(places[result])) for word, places in self.places.items())
        return tuple(f"“{word}” {_described(place)}" for word, place in found if place >= 0)


@dataclass(frozen=True)
class SearchIndex:
    """`rows` gives each word's rows of `postings`, a matrix with a column for each writer.

    Two-word phrases are among the words. They and the `minor` words add points, but a writer need
    not fit them.
    """

    rows: dict[str, list[int]]
    postings: CSR
    minor: frozenset[str]
    directory: WriterDirectory

    @staticmethod
    def of(explorer: Explorer) -> "SearchIndex":
        workspace, directory, subjects = explorer.workspace, explorer.writers, explorer.subjects
        corpus = workspace.corpus
        terms = CSR.unpack(
            workspace.built("search terms", {}, lambda: _term_postings(workspace)), "terms"
        )
        terms = terms.where(directory.shown[terms.columns])
        minor = words_of(" ".join([*ENGLISH, *function_words(corpus.language), *_ADDRESS_WORDS]))
        labels = _label_postings(directory, subjects) | _phrase_postings(
            workspace, directory, minor
        )
        rows = defaultdict(list, {word: [row] for row, word in enumerate(labels)})
        used, forms = np.flatnonzero(terms.sizes), corpus.forms.to_list()
        for row, term in enumerate(used.tolist(), len(labels)):
            for word in words_of(forms[term]):
                rows[word].append(row)
        cells = np.array([cell for own in labels.values() for cell in own], np.int32).reshape(-1, 2)
        starts = offsets([len(own) for own in labels.values()])
        first = CSR(starts, cells[:, 0], cells[:, 1].astype(np.float32), terms.width)
        postings = CSR.stack([first, terms[used]], terms.width)
        return SearchIndex(dict(rows), postings, frozenset(minor), directory)

    def cells(self) -> tuple[Array, Array]:
        """The points and the place code of every posting."""
        return np.divmod(self.postings.values.astype(np.int32), _PLACE_RANGE)

    def find(self, query: str) -> Results:
        """Those who fit most of the query's words, by their points and then by name."""
        words, everyone = words_of(query)[:MOST_WORDS], self.directory.alphabetical()
        needed = [word for word in words if word not in self.minor] or words
        totals, fits = np.zeros((2, len(everyone)), np.int64)
        places = {}
        phrases = [" ".join(pair) for pair in pairwise(words) if self.minor.isdisjoint(pair)]
        for word in phrases + words:
            points, places[word] = (each[everyone] for each in self._look_up(word))
            totals += points
            fits += (points > 0) & (word in needed)
        most = int(fits.max(initial=0))
        found = np.flatnonzero(fits == max(most, 1))
        found = found[np.argsort(-totals[found], kind="stable")]
        places = {word: own[found] for word, own in places.items()}
        return Results(everyone[found], places, 0 < most < len(needed))

    def _look_up(self, word: str) -> tuple[Array, Array]:
        """Each writer's points for a word, and the place that gave the most, or -1."""
        rows = next(filter(None, map(self.rows.get, variants(word))), [])
        found = self.postings[np.array(rows, np.int64)]
        cells, best = found.values.astype(np.int64), np.full(found.width, -1)
        np.maximum.at(best, found.columns, cells)
        points = np.bincount(found.columns, cells // _PLACE_RANGE, found.width).astype(np.int64)
        return points, np.where(best < 0, -1, best % _PLACE_RANGE)


def _described(place: int) -> str:
    posts = place - len(PLACES) + 1
    return f"in {counted(posts, 'post')}" if posts > 0 else PLACES[place]


def _term_postings(workspace: Workspace) -> Arrays:
    corpus, weights = workspace.corpus, TermWeights.of(workspace)
    blocks = group_blocks(corpus.counts, corpus.post_starts)
    made = workspace.executor.local.map(_heaviest_terms, blocks, corpus, weights)
    return transposed(CSR.stack(list(made), corpus.counts.width)).pack("terms")


def _heaviest_terms(block: tuple[CSR, Array], corpus: Corpus, weights: TermWeights) -> CSR:
    vectors, posts = weights.writer_vectors(*block)
    points = _WEIGHT_POINTS * np.log2(vectors.values / _LEAST_WEIGHT).clip(0.2)
    cells = vectors.with_values(_cells(points + _POST_POINTS * np.log2(posts), posts).astype("f4"))
    best = largest_cells(vectors, max(TERMS, _POSTINGS // corpus.writer_count))
    return cells.at(best[(posts[best] > 1) | (vectors.values[best] >= _PASSING_WEIGHT)])


def _phrase_postings(
    workspace: Workspace, directory: WriterDirectory, minor: list[str]
) -> dict[str, list[tuple[int, int]]]:
    """For each two-word phrase, its writers and their cells."""

    def build() -> Arrays:
        most = max(_FEWEST_PHRASES, _PHRASES // workspace.corpus.writer_count)
        phrases, writers, posts = repeated_pairs(workspace, minor, most)
        return phrases.pack("phrases") | {"writers": writers, "posts": posts}

    found, postings = workspace.built("search phrases", {}, build), defaultdict(list)
    kept = np.flatnonzero(directory.shown[found["writers"]])
    posts, phrases = found["posts"][kept], Strings.unpack(found, "phrases").take(kept).to_list()
    cells = _cells(_PHRASE_POINTS + _PHRASE_POST_POINTS * np.log2(posts), posts).tolist()
    for phrase, writer, cell in zip(phrases, found["writers"][kept].tolist(), cells, strict=True):
        postings[folded(phrase).replace("-", " ")].append((writer, cell))
    return postings


def _cells(points: Array, posts: Array) -> Array:
    places = np.minimum(posts + len(PLACES) - 1, _PLACE_RANGE - 1)
    cells: Array = points.round().astype(np.int32) * _PLACE_RANGE + places
    return cells


def _label_postings(
    directory: WriterDirectory, subjects: Subjects
) -> dict[str, list[tuple[int, int]]]:
    """For each word of a name, address or topic, its writers and their cells."""
    postings, addresses = defaultdict(list), defaultdict(list)
    for writer in directory.alphabetical().tolist():
        for word, points, place in _labels(directory.names[writer], subjects.main_topics(writer)):
            postings[word].append((writer, points * _PLACE_RANGE + place))
        for word in words_of(directory.urls[writer] or directory.feeds[writer] or ""):
            addresses[word].append(writer)
    for word in addresses.keys() - _ADDRESS_WORDS:
        points = round(_ADDRESS_POINTS / log2(1 + len(addresses[word])))  # "com" says little
        postings[word] += [(each, points * _PLACE_RANGE + _ADDRESS) for each in addresses[word]]
    return dict(sorted(postings.items()))


def _labels(name: str, topics: list[str]) -> Iterator[tuple[str, int, int]]:
    words = words_of(name)
    for word in words:
        yield word, _NAME_POINTS + _WHOLE_NAME_POINTS // len(words), _NAME
        for size in range(_SHORTEST_START, min(len(word), _LONGEST_START)):
            if word[:size] not in ENGLISH:
                yield word[:size], _START_POINTS, _NAME_START
    for word in words_of(" ".join(topics)):
        yield word, _TOPIC_POINTS, _TOPIC
