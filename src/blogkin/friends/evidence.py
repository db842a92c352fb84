"""How much stands behind a match, whatever the method: its closest pairs of posts.

A score alone cannot tell a shared interest from the best of a bad lot; these pairs can.
"""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import frozen, group_blocks, parts
from blogkin.compute.sparse import Array, Arrays, Rows, offsets, owners, run_sums
from blogkin.friends.timing import TimeFactors
from blogkin.friends.weights import Weights
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

FAIR, STRONG = 0.09, 0.16
PAIRS = 3
MOST_POSTS = 200  # of each writer, spread evenly over their time


@dataclass(frozen=True, slots=True)
class Evidence:
    """Writers' posts as unit vectors, of which only the heavier terms are kept."""

    post_starts: Array
    vectors: Rows
    months: Array

    @staticmethod
    def of(workspace: Workspace) -> "Evidence":
        corpus = workspace.corpus
        arrays = workspace.built("evidence", {}, lambda: _build(workspace, corpus, corpus.counts))
        return Evidence._unpack(arrays)

    @staticmethod
    def of_outsiders(workspace: Workspace, outsiders: Corpus) -> "Evidence":
        counts = outsiders.counts_in_terms_of(workspace.corpus)
        return Evidence._unpack(_build(workspace, outsiders, counts))

    @staticmethod
    def _unpack(arrays: Arrays) -> "Evidence":
        return Evidence(arrays["post_starts"], Rows.unpack(arrays, "vectors"), arrays["months"])

    def strengths(self, askers: Array, lists: Rows, members: "Evidence") -> Array:
        """For each listed friend: 0 for weak, 1 for fair, 2 for strong."""
        closeness = self.compare(askers, lists, members)[0]
        return np.searchsorted([FAIR, STRONG], closeness, "right").astype(np.uint8)

    def compare(
        self, askers: Array, lists: Rows, members: "Evidence", time: TimeFactors | None = None
    ) -> Array:
        """Two rows, with a column for each listed friend: the mean cosine of the closest pairs,
        and the mean time factor of all pairs, weighted by their cosines.
        """
        own, theirs = self._cells(askers), members._cells(lists.columns)
        results = np.zeros((2, len(lists.columns)), np.float32)
        _compare.sized(2 * int(own.sum() + theirs.sum()))(
            frozen(askers.astype(np.int64)),
            frozen(lists.starts),
            frozen(lists.columns),
            frozen(self.post_starts),
            *parts(self.vectors),
            frozen(self.months),
            frozen(members.post_starts),
            *parts(members.vectors),
            frozen(members.months),
            time.by_gap() if time else np.empty(0, np.float32),
            np.zeros(self.vectors.width, np.int32),
            np.empty((own.max(initial=0) + 1, 3), np.int32),
            results,
        )
        return results

    def _cells(self, writers: Array) -> Array:
        starts = self.vectors.starts
        cells: Array = starts[self.post_starts[writers + 1]] - starts[self.post_starts[writers]]
        return cells


def _build(workspace: Workspace, corpus: Corpus, counts: Rows) -> Arrays:
    usable = np.flatnonzero(corpus.usable)
    starts = offsets(corpus.usable_posts)
    place, total = (
        np.arange(len(usable)) - starts[owners(starts)],
        corpus.usable_posts[owners(starts)],
    )
    chosen = np.zeros(len(counts), np.bool_)
    chosen[usable[place * MOST_POSTS // total != (place - 1) * MOST_POSTS // total]] = True
    blocks = group_blocks(counts, corpus.post_starts)
    marks = np.split(chosen, offsets([len(rows) for rows, _ in blocks])[1:-1])
    paired = [(rows, kept) for (rows, _), kept in zip(blocks, marks, strict=True)]
    vectors = workspace.executor.local.map(_heavier_terms, paired, Weights.of(workspace))
    return {
        "post_starts": offsets(run_sums(chosen, corpus.post_starts).astype(np.int64)),
        "months": corpus.months[chosen],
        **Rows.stack(list(vectors), workspace.corpus.counts.width).pack("vectors"),
    }


def _heavier_terms(block: tuple[Rows, Array], weights: Weights) -> Rows:
    counts, chosen = block
    unit = weights.posts(counts).unit()
    floors = np.where(chosen, _floors(unit.sizes), np.inf).astype(np.float32)
    kept = unit.where((unit.values >= np.repeat(floors, unit.sizes)) & weights.shared(unit, 1))
    starts = np.append(kept.starts[:-1][chosen], kept.starts[-1])
    return Rows(starts, kept.columns, kept.values, kept.width)


def _floors(sizes: Array) -> Array:
    """A little under each post's typical weight. A short post keeps all its terms."""
    floors: Array = np.minimum(0.9 / np.sqrt(np.maximum(sizes, 1)), 0.08)
    return floors


@kernel
def _compare(
    askers: Array,
    list_starts: Array,
    friends: Array,
    post_starts: Array,
    starts: Array,
    columns: Array,
    values: Array,
    months: Array,
    their_post_starts: Array,
    their_starts: Array,
    their_columns: Array,
    their_values: Array,
    their_months: Array,
    factors: Array,
    heads: Array,
    links: Array,
    results: Array,
) -> None:
    cosines, best = np.zeros(MOST_POSTS, np.float32), np.zeros(PAIRS, np.float32)
    for row in range(len(askers)):
        first, last = post_starts[askers[row]], post_starts[askers[row] + 1]
        # Chain the asker's uses of each term: a link is the next link, a post and a cell.
        size, base = 0, starts[first]
        for post in range(first, last):
            for cell in range(starts[post], starts[post + 1]):
                size += 1
                links[size, 0], links[size, 1] = heads[columns[cell]], post - first
                links[size, 2] = cell - base
                heads[columns[cell]] = size
        for entry in range(list_starts[row], list_starts[row + 1]):
            begin, end = their_post_starts[friends[entry]], their_post_starts[friends[entry] + 1]
            best[:] = 0
            total = timed = np.float64(0)
            for other in range(begin, end):
                for cell in range(their_starts[other], their_starts[other + 1]):
                    link = heads[np.uint32(their_columns[cell])]
                    while link:
                        cosines[links[link, 1]] += (
                            their_values[cell] * values[base + links[link, 2]]
                        )
                        link = links[link, 0]
                for post in range(last - first):
                    cosine = cosines[post]
                    cosines[post] = 0
                    if len(factors) and cosine > 0:
                        gap = abs(np.float64(months[first + post]) - their_months[other])
                        dated = min(months[first + post], their_months[other]) > -(2**62)
                        total += cosine
                        timed += cosine * factors[int(min(gap, len(factors) - 2)) if dated else -1]
                    if cosine > best[0]:
                        best[0] = cosine
                        for place in range(1, PAIRS):
                            if best[place - 1] > best[place]:
                                best[place - 1], best[place] = best[place], best[place - 1]
            results[0, entry] = best.sum() / max(1, min(PAIRS, (last - first) * (end - begin)))
            if len(factors):
                results[1, entry] = timed / total if total else factors[-1]
        for cell in range(base, starts[last]):
            heads[columns[cell]] = 0
