"""Term weights that favour a writer's subjects: behind `kin`, strengths and reasons."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import csr_arrays, read_only
from blogkin.compute.sparse import CSR, Array, Arrays, reciprocal
from blogkin.friends.strength import interpolated
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

# Both below 1, so that neither a pet word nor a rare one outweighs a whole subject.
TF_POWER, IDF_POWER = 0.7, 0.5
SHORT_POST = 20  # a post with so many terms has half a vote
# A term loses this share of its weight if it is in one post, half as much in two, and so on. It is
# by the number of writers: among thousands, even the subject of one post finds its true match.
ONE_OFF = {300: 0.6, 3_000: 0.3}
# The language at large counts as so many more writers, each of whom wrote so many words.
PRIOR_WRITERS, PRIOR_WORDS = 20, 10_000
IDF_SMOOTHING = 12  # writers added to each term's, so that one rare name does not make a match
# In a library of up to some hundreds, whose IDF cannot tell a subject from a style, a term also
# weighs by how well it tells the default classifier's topics apart.
SPECIFICITY_POWER, SPECIFICITY_WRITERS = 0.5, 300
FULLY_SPECIFIC, UNKNOWN_SPECIFICITY = 1.8, 0.8  # "music" has 2.0 and "ensure" 0.5
_STRAY_POSTS = 0.005  # of all posts
_LEAST_IDF = 0.01  # a term that everyone uses is still something in common


@dataclass(frozen=True, slots=True)
class TermWeights:
    """The statistics of a library's terms and languages. Only writers who have words count.

    `document_frequency` counts writers. In it and in `idf`, a last entry stands for every term
    that the library lacks. `languages` is each writer's main one, as a place in `Corpus.languages`.
    `language_sizes` counts the writers of each, and ends with a 0 for any other language.
    """

    document_frequency: Array
    idf: Array
    languages: Array
    language_sizes: Array

    @staticmethod
    def of(workspace: Workspace) -> "TermWeights":
        return TermWeights(**workspace.built("term weights", {}, lambda: _build(workspace)))

    @property
    def writers(self) -> int:
        return int(self.language_sizes.sum())

    def posts(self, counts: CSR) -> CSR:
        """(1 + log TF) × IDF, not yet of unit length."""
        weights = np.log(counts.values)
        weights += 1
        weights *= self.idf.take(counts.columns, mode="clip")
        return counts.with_values(weights)

    def writer_vectors(self, counts: CSR, post_starts: Array) -> tuple[CSR, Array]:
        """A unit vector for each run of posts, and how many of its posts use each cell's term."""
        cells, starts = len(counts.columns), np.zeros(len(post_starts), np.int64)
        terms, posts = np.empty((2, cells), np.int32)
        sums, seen = np.empty(cells, np.float32), np.zeros(counts.width, np.int32)
        weighted = self.posts(counts)
        weighted = weighted.scaled(votes(counts) * reciprocal(weighted.norms()))
        size = _sum_posts.sized(cells)(
            read_only(post_starts), *csr_arrays(weighted), seen, starts, terms, sums, posts
        )
        terms, posts = terms[:size], posts[:size]
        return CSR(
            starts, terms, self.damped(terms, sums[:size], posts), counts.width
        ).unit(), posts

    def damped(self, terms: Array, sums: Array, posts: Array) -> Array:
        """A writer's weights, from each term's sum over their posts' votes and count of posts."""
        one_off = np.float32(interpolated(ONE_OFF, np.array(self.writers)))
        weights: Array = sums * (1 - one_off / posts.astype(np.float32))
        np.power(weights, np.float32(TF_POWER), out=weights)
        weights *= np.power(self.idf.take(terms, mode="clip"), np.float32(IDF_POWER))
        return weights


def votes(posts: CSR) -> Array:
    """How much each post counts, from 0 to 1: a long one must not drown the rest."""
    shares: Array = posts.sizes / (posts.sizes + SHORT_POST)
    return shares


def main_languages(corpus: Corpus, library: Corpus) -> Array:
    """The language of most of each writer's terms, as a place in `library.languages`, or -1."""
    most, places = np.zeros(corpus.writer_count), np.full(corpus.writer_count, -1, np.int32)
    sizes = corpus.counts.sizes
    for number, code in enumerate(corpus.languages.to_list()):
        posts = np.flatnonzero(corpus.post_languages == number)
        terms = np.bincount(corpus.post_writers[posts], sizes[posts], corpus.writer_count)
        places[terms > most] = library.languages.find(code)
        np.maximum(most, terms, out=most)
    return places


def _build(workspace: Workspace) -> Arrays:
    corpus = workspace.corpus
    languages = main_languages(corpus, corpus)
    sizes = np.bincount(languages[languages >= 0], minlength=len(corpus.languages) + 1)
    frequency, shares = _usage(corpus, sizes, workspace.executor.local)
    writers = int(sizes.sum())
    floor = IDF_SMOOTHING / (writers + PRIOR_WRITERS + 1)
    idf = np.log((1 + floor) / (shares + floor))
    if writers < 5 * SPECIFICITY_WRITERS:
        power = SPECIFICITY_POWER * SPECIFICITY_WRITERS**2 / (writers**2 + SPECIFICITY_WRITERS**2)
        idf *= _specificity(corpus) ** power
    return {
        "document_frequency": frequency,
        "idf": np.maximum(idf, _LEAST_IDF).astype(np.float32),
        "languages": languages,
        "language_sizes": sizes,
    }


def _specificity(corpus: Corpus) -> Array:
    """From 0 to 1: how far each term belongs to a few topics, and not to a manner of writing."""
    from blogkin.topics.classifier import load_classifier

    classifier = load_classifier(None)
    numbers = np.append(classifier.columns_for(corpus.terms).numbers, -1)
    specificity = np.where(numbers >= 0, classifier.specificity[numbers], UNKNOWN_SPECIFICITY)
    shares: Array = np.minimum(specificity / FULLY_SPECIFIC, 1)
    return shares


def _usage(corpus: Corpus, language_sizes: Array, executor: Executor) -> tuple[Array, Array]:
    """Each term's document frequency, and the likely share of its language's writers who use it.

    Measured against all writers, the everyday words of a library's two German blogs would look
    like a rare subject. A term of several languages takes their mean, weighted by its writers.
    """
    posts = np.flatnonzero(corpus.usable)
    languages = corpus.post_languages[posts]
    # Stray posts in other languages join nobody, and are not worth loading a word list for.
    post_shares = np.bincount(languages, minlength=len(language_sizes)) / max(len(posts), 1)
    counted = np.flatnonzero((language_sizes > 1) | (post_shares >= _STRAY_POSTS)).tolist()
    parts = [posts[languages == language] for language in counted]
    monolingual = len(parts) == 1 and len(parts[0]) == len(posts)
    counting = executor.map(_document_frequency, [posts, *(() if monolingual else parts)], corpus)
    frequency, writers = whole = next(counting)  # the rest go on while the word lists load
    sums, totals = np.zeros((2, len(frequency)))
    by_language = chain([whole] if monolingual else [], counting)
    generals = _general_frequencies(corpus, counted)
    for general, (own, own_writers) in zip(generals, by_language, strict=True):
        terms = np.flatnonzero(own)
        prior = -np.expm1(-PRIOR_WORDS * general[terms])
        shares = (own[terms] + PRIOR_WRITERS * prior) / (own_writers + PRIOR_WRITERS + 1)
        sums[terms] += own[terms] * np.where(general[terms] >= 1, 1, shares)
        totals[terms] += own[terms]
    # An unknown term counts as one writer's: it must dilute a text as it would a post.
    plain = np.maximum(frequency, 1) / (writers + PRIOR_WRITERS + 1)
    return frequency, np.where(totals > 0, sums * reciprocal(totals), plain)


def _general_frequencies(corpus: Corpus, languages: list[int]) -> Iterator[Array]:
    """For each language, each term's share of its running words at large, or 0 if it is rare."""
    from blogkin.text.word_frequencies import term_frequencies

    terms = corpus.terms.to_series()
    for language in languages:
        listed = term_frequencies(corpus.languages[language])
        places = terms.search_sorted(listed["term"]).clip(upper_bound=len(terms) - 1)
        found = terms.gather(places) == listed["term"]
        general = np.zeros(len(terms) + 1)
        general[places.filter(found).to_numpy()] = listed["frequency"].filter(found).to_numpy()
        yield general


def _document_frequency(posts: Array, corpus: Corpus) -> tuple[Array, int]:
    """How many writers use each term in these posts, and how many writers the posts have."""
    counts, writers = corpus.counts, corpus.post_writers[posts]
    frequency, latest = np.zeros((2, counts.width + 1), np.int32)
    first, stop = counts.starts[posts], counts.starts[posts + 1]
    _count_writers.sized(int((stop - first).sum()))(
        first, stop, writers + 1, read_only(counts.columns), latest, frequency
    )
    return frequency, int(np.count_nonzero(np.diff(writers, prepend=-1)))


@kernel
def _count_writers(
    first: Array, stop: Array, writers: Array, columns: Array, latest: Array, frequency: Array
) -> None:
    for post in range(len(first)):
        writer = writers[post]
        for column in columns[first[post] : stop[post]]:
            frequency[column] += latest[column] != writer
            latest[column] = writer


@kernel
def _sum_posts(
    post_starts: Array,
    starts: Array,
    columns: Array,
    values: Array,
    seen: Array,
    writer_starts: Array,
    terms: Array,
    sums: Array,
    posts: Array,
) -> int:
    size = 0
    for writer in range(len(post_starts) - 1):
        first = size
        for cell in range(starts[post_starts[writer]], starts[post_starts[writer + 1]]):
            term = columns[cell]
            place = seen[term] - 1
            if place < first:
                terms[size], sums[size], posts[size] = term, values[cell], 1
                size += 1
                seen[term] = size
            else:
                sums[place] += values[cell]
                posts[place] += 1
        writer_starts[writer + 1] = size
    return size
