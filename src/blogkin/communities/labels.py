"""The words that describe a group of writers: telling ones that at least half of them wrote."""

from collections import Counter

import numpy as np

from blogkin.communities.groups import Groups
from blogkin.compute.rowops import group_sums, largest_cells, without
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import CSR, Array, balanced_spans, run_numbers, run_sums, spans
from blogkin.friends.spelling import Speller, written_words
from blogkin.friends.weights import TermWeights
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

Words = tuple[str, ...]

WORDS, LABEL_WORDS = 8, 3
_CANDIDATES = 12  # terms for each group, of which some will fail the checks
_PROMINENT = 100  # a term must be among so many heaviest of a third of the members, and of two
_LEAST_LIFT = 3  # times as common in the group as outside it; "people" and "use" never are
_SHARE_OF_BEST = 0.35  # a term with less of the best one's merit is padding
_SAMPLE = 200  # members of a group, by whom its terms are ranked
_SPELLING_READERS = 30_000  # members in all, whose posts are read to see how they spell a term
_WRITERS_AT_ONCE = 1_000


def label_of(words: Words) -> str:
    return ", ".join(words[:LABEL_WORDS])


def group_words(workspace: Workspace, groups: Groups, *, strict: bool = False) -> list[Words]:
    """Each group's words, the most telling first. A group may have none.

    Unless `strict`, a group with no word that sets it apart gets those that it shares with others,
    as happens in a library about one subject.
    """
    if not len(groups):
        return []
    corpus, weights = workspace.corpus, TermWeights.of(workspace)
    blocks = [
        groups.take(np.arange(span.start, span.stop))
        for span in balanced_spans(groups.starts, _WRITERS_AT_ONCE)
    ]
    telling = workspace.executor.local.map(_telling_terms, blocks, corpus, weights, strict)
    terms = _used_by_half(corpus, groups, CSR.stack(list(telling), corpus.counts.width))
    readers = groups.sample(min(_SAMPLE, max(4, _SPELLING_READERS // len(groups))))
    # A shared stem is not enough: "university" and "universe" have the same one.
    words: list[Words] = []
    for span in balanced_spans(readers.starts, _WRITERS_AT_ONCE):
        some = readers.take(np.arange(span.start, span.stop))
        found = written_words(Speller(workspace), terms[span], WORDS, some.writers, some.starts)
        words += map(tuple, found)
    return words


def _telling_terms(whole: Groups, corpus: Corpus, weights: TermWeights, strict: bool) -> CSR:
    """Groups × terms, best first: those that most members come back to and few others use."""
    groups = whole.sample(_SAMPLE)
    posts, post_starts = corpus.posts_of(groups.writers)
    vectors, post_counts = weights.writer_vectors(corpus.counts[posts], post_starts)

    def summed(values: Array) -> CSR:
        return group_sums(vectors.with_values(values), groups.starts)

    # Summing roots favours what all members write about over what one writes about a lot.
    roots, users = summed(np.sqrt(vectors.values)), summed(np.ones_like(vectors.values)).values
    group = run_numbers(roots.starts)
    share = users / groups.sizes[group]
    # A word that a prolific writer used in passing is no subject of theirs.
    prominent = np.zeros_like(vectors.values)
    prominent[largest_cells(vectors, _PROMINENT)] = 1
    keen = summed(prominent).values
    shared = (share >= 0.5) & (keen >= np.maximum(2, groups.sizes[group] / 3))
    telling = shared & _stand_out(summed(post_counts).scaled(whole.sizes / groups.sizes), corpus)
    if not strict:
        telling |= shared & (run_sums(telling, roots.starts) == 0)[group]
    # A word from one post each may be shared by chance, so it serves only for want of a habit.
    fewest = np.repeat(corpus.usable_posts[groups.writers].clip(max=2), vectors.sizes)
    habitual = telling & (summed((post_counts >= fewest).astype(np.float32)).values >= 2)
    telling &= habitual | (run_sums(habitual, roots.starts) == 0)[group]
    merits = roots.with_values(roots.values * share).where(telling)
    best = ranked(merits.at(largest_cells(merits, _CANDIDATES)), _CANDIDATES)
    return best.where(
        best.values >= _SHARE_OF_BEST * best.values[best.starts[run_numbers(best.starts)]]
    )


def _stand_out(post_counts: CSR, corpus: Corpus) -> Array:
    """Which cells of groups × terms hold a term that is far commoner in the group than outside."""
    totals = np.repeat(post_counts.sums(), post_counts.sizes)
    outside = corpus.post_frequency[post_counts.columns] - post_counts.values
    rate_outside = outside / np.maximum(len(corpus.counts.columns) - totals, 1)
    stand_out: Array = post_counts.values / totals >= _LEAST_LIFT * rate_outside
    return stand_out


def _used_by_half(corpus: Corpus, groups: Groups, terms: CSR) -> CSR:
    """Only the terms that half of a whole group use, where they came from a sample of it."""
    counts, keep = corpus.counts, np.ones(len(terms.columns), np.bool_)
    by_writer = CSR(counts.starts[corpus.post_starts], counts.columns, counts.values, counts.width)
    for group in np.flatnonzero(groups.sizes > _SAMPLE).tolist():
        members, lacking = groups.members(group), Counter[int]()
        for span in spans(len(members), _WRITERS_AT_ONCE):
            wanted = terms[np.full(len(members[span]), group)]
            lacking.update(without(wanted, by_writer[members[span]]).columns.tolist())
        keep[terms.starts[group] : terms.starts[group + 1]] = [
            2 * lacking[term] <= len(members) for term in terms.row(group)[0].tolist()
        ]
    return terms.where(keep)
