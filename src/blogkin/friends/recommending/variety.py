"""Keeps reading lists to a few posts of one author, and one copy of a story."""

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import concat_per_row, csr_arrays, read_only
from blogkin.compute.sparse import CSR, Array, offsets
from blogkin.friends.coverage import covering
from blogkin.text.corpus import Corpus

MOST_BY_ONE_AUTHOR = 2
_COPY_SHARE = 0.8  # of the shorter post's IDF-weighted terms, so that an excerpt is a copy too
_FEWEST_TERMS = 10  # a shorter post is within many others by chance


def varied_picks(
    corpus: Corpus, idf: Array, own: CSR, posts: Array, scores: Array, weights: Array, count: int
) -> Array:
    """`covering`, where `posts` has each list's candidates, and `own` the posts of its readers.

    Copies are rare, so each list is picked whole, and picked again if it turns out to hold any.
    """
    own = own.where(
        corpus.counts.starts[own.columns + 1] - corpus.counts.starts[own.columns] >= _FEWEST_TERMS
    )
    authors, scores = corpus.post_writers[posts], scores.copy()
    picks, lists = np.full((len(posts), min(count, posts.shape[1])), -1), np.arange(len(posts))
    while len(lists):
        found = covering(scores[lists], weights[lists], count, authors[lists], MOST_BY_ONE_AUTHOR)
        picks[lists] = found
        rows, places = np.nonzero(found >= 0)
        rows, places = lists[rows], found[rows, places]
        picked = posts[rows, places].astype(np.int32)
        starts = offsets((found >= 0).sum(axis=1))
        copies = _copies(corpus.counts, idf, own[lists], CSR(starts, picked, picked, own.width))
        scores[rows[copies], :, places[copies]] = 0
        lists = np.unique(rows[copies])
    return picks


def _copies(counts: CSR, idf: Array, own: CSR, picked: CSR) -> Array:
    """Which picked posts are copies of one in the same row of `own`, or of an earlier pick."""
    both, copies = concat_per_row(own, picked), np.zeros(len(picked.columns), np.bool_)
    cells = int((counts.starts[both.columns + 1] - counts.starts[both.columns]).sum())
    _mark_copies.sized(2 * cells)(
        *csr_arrays(both)[:2],
        read_only(picked.starts),
        read_only(counts.starts),
        read_only(counts.columns).view(np.uint32),  # which spares the check for negative indices
        read_only(idf),
        np.zeros(counts.width, np.uint32),
        copies,
    )
    return copies


@kernel
def _mark_copies(
    list_starts: Array,
    posts: Array,
    pick_starts: Array,
    starts: Array,
    terms: Array,
    idf: Array,
    heads: Array,
    copies: Array,
) -> None:
    """Each list's `posts` end with its picks, whose terms go in an index of linked lists."""
    for row in range(len(list_starts) - 1):
        listed = posts[list_starts[row] : list_starts[row + 1]]
        is_copy = copies[pick_starts[row] : pick_starts[row + 1]]
        first = len(listed) - len(is_copy)
        room = 1 + (starts[listed[first:] + 1] - starts[listed[first:]]).sum()
        links, size = np.empty((room, 2), np.uint32), 1  # a pick, and the term's next link or 0
        totals, shared = np.zeros(len(is_copy)), np.zeros(len(is_copy))
        for pick in range(len(is_copy)):
            for term in terms[starts[listed[first + pick]] : starts[listed[first + pick] + 1]]:
                links[size, 0], links[size, 1], heads[term] = pick, heads[term], size
                totals[pick] += idf[term]
                size += 1
        for place in range(len(listed)):
            if place >= first and is_copy[place - first]:
                continue
            total, shared[:] = np.float64(0), 0
            for term in terms[starts[listed[place]] : starts[listed[place] + 1]]:
                total += idf[term]
                link = heads[term]
                while link:
                    shared[links[link, 0]] += idf[term]
                    link = links[link, 1]
            for pick in range(max(place - first + 1, 0), len(is_copy)):
                is_copy[pick] |= shared[pick] >= _COPY_SHARE * min(totals[pick], total)
        for post in listed[first:]:
            for term in terms[starts[post] : starts[post + 1]]:
                heads[term] = 0
