"""What each pick stands for: the posts nearest to it, and the terms it shares with them."""

import numpy as np

from blogkin.compute.sparse import CSR, Array, offsets
from blogkin.profiles.background import Background
from blogkin.profiles.blogs import Blogs
from blogkin.profiles.runs import TIE, dots_with, first_best

TELLING_TERMS = 5


def explained(blogs: Blogs, background: Background, ranks: list[Array]) -> tuple[Array, CSR]:
    """For each pick, in the order of ranks: its share of the writer's posts, and its best terms."""
    weights = background.idf(blogs) * np.sqrt(background.burstiness.take(blogs.writer_terms.terms))
    unit = blogs.vectors(
        weights.take(blogs.writer_terms.of_cells) * np.sqrt(blogs.counts.values)
    ).unit()
    nearest = _nearest_ranks(unit, ranks)
    shares, scored = [], []
    for rank, picks in enumerate(ranks):
        members, writers = np.flatnonzero(nearest == rank), blogs.writers[picks]
        shares.append(np.bincount(blogs.writers[members])[writers] / blogs.sizes[writers])
        group, picked = unit[members], unit[picks]
        sums = np.zeros(unit.width, np.float32)
        np.add.at(sums, group.columns, group.values)
        recurrence = np.sqrt(blogs.writer_terms.posts[picked.columns], dtype=np.float32)
        if background.word_weights is not None:
            recurrence *= background.word_weights[blogs.writer_terms.terms[picked.columns]]
        scored.append(picked.with_values(picked.values * sums[picked.columns] * recurrence))
    best = _best_first(CSR.stack(scored, unit.width), TELLING_TERMS)
    terms = blogs.writer_terms.terms[best.columns].astype(np.int32)
    return np.concatenate(shares), CSR(best.starts, terms, best.values, blogs.counts.width)


def _nearest_ranks(unit: CSR, ranks: list[Array]) -> Array:
    """The rank of each post's nearest pick, or -1 if it shares no term with any."""
    nearest, best = np.full(len(unit), -1), np.zeros(len(unit), np.float32)
    for rank, picks in enumerate(ranks):
        cosines = dots_with(unit, picks)
        cosines[picks] = 2  # a pick stands for itself, even beside its double
        closer = cosines > best * (1 + TIE)
        best[closer], nearest[closer] = cosines[closer], rank
    return nearest


def _best_first(rows: CSR, count: int) -> CSR:
    """Each row's `count` largest cells, the largest first."""
    left = rows.values.copy()
    cells = np.empty((len(rows), count), np.int64)
    for place in range(count):
        cells[:, place] = first_best(left, rows.starts)
        left[cells[:, place]] = -1
    sizes = np.minimum(rows.sizes, count)
    kept = cells[np.arange(count) < sizes[:, None]]
    return CSR(offsets(sizes), rows.columns[kept], rows.values[kept], rows.width)
