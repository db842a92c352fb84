"""The words that describe a group of writers: telling ones that at least half of them wrote."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from blogkin.communities.groups import Groups
from blogkin.compute.rowops import group_sums, largest_cells, without
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import CSR, Array, balanced_spans, spans
from blogkin.friends.spelling import all_spellings, posts_with
from blogkin.friends.weights import TermWeights
from blogkin.records import Post
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

Words = tuple[str, ...]

WORDS, LABEL_WORDS = 8, 3
_CANDIDATES = 16  # terms for each group, of which some will fail the checks
_ONE_OFF = 0.7  # a term loses this share of its weight in one post, half as much in two, and so on
_SAMPLE = 200  # members of a group, by whom its terms are ranked
_SPELLING_READERS = 30_000  # members in all, whose posts are read to see how they spell a term
_POSTS_READ = 3  # for each member and term
_WRITERS_AT_ONCE = 1_000


def label_of(words: Words) -> str:
    return ", ".join(words[:LABEL_WORDS])


def group_words(workspace: Workspace, groups: Groups) -> list[Words]:
    """Each group's words, the most telling first. A group may have none."""
    if not len(groups):
        return []
    corpus, weights, sample = workspace.corpus, TermWeights.of(workspace), groups.sample(_SAMPLE)
    blocks = [
        sample.take(np.arange(span.start, span.stop))
        for span in balanced_spans(sample.starts, _WRITERS_AT_ONCE)
    ]
    found = workspace.executor.local.map(_telling_terms, blocks, corpus, weights)
    terms = _used_by_half(corpus, groups, CSR.stack(list(found), corpus.counts.width))
    readers = groups.sample(min(_SAMPLE, max(4, _SPELLING_READERS // len(groups))))
    return [
        tuple(islice(_spelled(workspace, readers.members(group), terms.row(group)[0]), WORDS))
        for group in range(len(groups))
    ]


def _telling_terms(groups: Groups, corpus: Corpus, weights: TermWeights) -> CSR:
    """Groups × terms, best first: those that most members come back to and few others use."""
    posts, post_starts = corpus.posts_of(groups.writers)
    vectors = weights.posts(corpus.counts[posts]).unit()
    sums, uses = group_sums(vectors, post_starts), group_sums(_ones(vectors), post_starts)
    habits = sums.with_values(sums.values * (1 - _ONE_OFF / uses.values)).unit()
    # Summing roots favours what all members write about over what one writes about a lot.
    roots = group_sums(habits.with_values(np.sqrt(habits.values)), groups.starts)
    users = group_sums(_ones(habits), groups.starts).values
    share = users / np.repeat(groups.sizes, roots.sizes)
    merits = roots.with_values(roots.values * share * weights.idf[roots.columns] ** 0.25)
    merits = merits.where((share >= 0.5) & (users > 1) & (merits.values > 0))
    return ranked(merits.at(largest_cells(merits, _CANDIDATES)), _CANDIDATES)


def _ones(rows: CSR) -> CSR:
    return rows.with_values(np.ones_like(rows.values))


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


def _spelled(workspace: Workspace, members: Array, terms: Array) -> Iterator[str]:
    """Each term in the form that most members wrote, if at least half and at least two did.

    A stem is not enough: "university" and "universe" share one.
    """
    assert workspace.store is not None
    corpus, own = workspace.corpus, terms.tolist()
    uses = [posts_with(own, corpus.counts, corpus, writer) for writer in members.tolist()]
    for place, term in enumerate(own):
        writers, spellings = Counter[str](), Counter[str]()
        for posts in uses:
            refs = corpus.refs[posts[place][:_POSTS_READ]].tolist()
            stored = workspace.store.posts(refs).values() if refs else ()
            read = [
                Post(writer="", title=p.title, text=p.text, comments=p.comments) for p in stored
            ]
            written = all_spellings(corpus, [term], read) if read else ()
            spellings.update(written)
            writers.update({word.lower(): 1 for word in written})
        form, count = min(writers.items(), key=lambda each: (-each[1], each[0]), default=("", 0))
        if count >= max(2, len(members) / 2):
            usual = next(word for word, _ in spellings.most_common() if word.lower() == form)
            # A first capital may come from a title or a sentence; all capitals seldom do.
            yield form if usual.istitle() and 2 * spellings[form] >= spellings[usual] else usual
