"""How much stands behind a match, whatever the method: how far two signatures overlap.

A score alone cannot tell a shared interest from the best of a bad lot; this overlap can.
"""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import frozen, group_blocks, parts
from blogkin.compute.sparse import CSR, Array, Arrays, joined, owners
from blogkin.friends.shared_time import TermHistory, mean_time_factors
from blogkin.friends.signatures import TERMS, signatures, term_rarity
from blogkin.friends.timing import TimeFactors
from blogkin.friends.weights import Weights
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

FAIR, STRONG = 0.03, 0.065
_MOST_BY_TWO_TERMS = 3  # times the rest: two terms alone are as likely a name or a template
_HALF_HEARD = 30  # words: two tiny texts overlap a lot, or not at all, by luck
_HALF_KNOWN = 10  # writers: among very few, the usual overlap may be a true one


@dataclass(frozen=True, slots=True)
class Evidence:
    """Writers' signatures, with the number of their posts that `uses` each cell's term.

    The product of two writers' `chance` is the overlap that they would have as strangers.
    """

    signatures: CSR
    uses: Array
    chance: Array
    trust: Array
    # For each term of the library.
    rarity: Array
    totals: Array
    # The corpus's own arrays, which only `compare` reads.
    post_starts: Array
    counts: CSR
    months: Array

    @staticmethod
    def of(workspace: Workspace) -> "Evidence":
        corpus = workspace.corpus
        arrays = workspace.built(
            "signatures", {"terms": TERMS}, lambda: _build(workspace, corpus.counts)
        )
        return Evidence._unpack(arrays, corpus, corpus.counts)

    @staticmethod
    def of_outsiders(workspace: Workspace, outsiders: Corpus) -> "Evidence":
        counts = outsiders.counts_in_terms_of(workspace.corpus)
        return Evidence._unpack(_build(workspace, counts, outsiders), outsiders, counts)

    @staticmethod
    def _unpack(arrays: Arrays, corpus: Corpus, counts: CSR) -> "Evidence":
        return Evidence(
            signatures=CSR.unpack(arrays, "signatures"),
            **{name: arrays[name] for name in ("uses", "chance", "trust", "rarity", "totals")},
            post_starts=corpus.post_starts,
            counts=counts,
            months=corpus.months,
        )

    def strengths(self, queries: Array, lists: CSR, members: "Evidence") -> Array:
        """For each listed friend: 0 for weak, 1 for fair, 2 for strong."""
        closeness = self.closeness(queries, lists, members)
        return np.searchsorted([FAIR, STRONG], closeness, "right").astype(np.uint8)

    def closeness(self, queries: Array, lists: CSR, members: "Evidence") -> Array:
        """For each listed friend, the overlap beyond chance and beyond a word or two."""
        overlaps, friends = np.empty(len(lists.columns), np.float32), lists.columns
        _overlaps.sized(TERMS * len(friends))(
            *_listed(queries, lists),
            *self._signed(),
            *members._signed(),
            np.zeros(members.signatures.width, np.int32),
            overlaps,
        )
        own = queries[owners(lists.starts)]
        overlaps -= self.chance[own] * members.chance[friends]
        overlaps *= self.trust[own] * members.trust[friends]
        return overlaps

    def compare(
        self, queries: Array, lists: CSR, members: "Evidence", time: TimeFactors | None = None
    ) -> tuple[Array, Array]:
        """For each listed friend, `closeness`, and the time factor of the terms behind it."""
        factors, width = np.ones(len(lists.columns), np.float32), self.counts.width
        if time:
            own, theirs = self._cells(queries), members._cells(lists.columns)
            mean_time_factors.sized(int(own.sum() + theirs.sum()))(
                *_listed(queries, lists),
                self._side(),
                members._side(),
                time.by_gap(),
                np.zeros((2, width), np.float32),
                np.zeros(width, np.int64),
                np.empty((own.max(initial=0) + 1, 3), np.int64),
                factors,
            )
        return self.closeness(queries, lists, members), factors

    def _cells(self, writers: Array) -> Array:
        starts = self.counts.starts
        cells: Array = starts[self.post_starts[writers + 1]] - starts[self.post_starts[writers]]
        return cells

    def _signed(self) -> tuple[Array, Array, Array, Array]:
        return *parts(self.signatures), frozen(self.uses)

    def _side(self) -> TermHistory:
        starts, columns, _ = parts(self.counts)
        posts = frozen(self.post_starts), starts, columns, frozen(self.months)
        return *self._signed(), *posts


def _listed(queries: Array, lists: CSR) -> tuple[Array, Array, Array]:
    return frozen(queries.astype(np.int64)), frozen(lists.starts), frozen(lists.columns)


def _build(workspace: Workspace, counts: CSR, outsiders: Corpus | None = None) -> Arrays:
    weights, library = Weights.of(workspace), Evidence.of(workspace) if outsiders else None
    rarity = library.rarity if library else term_rarity(workspace.corpus, weights)
    post_starts = (outsiders or workspace.corpus).post_starts
    blocks = group_blocks(counts, post_starts)
    made = list(workspace.executor.local.map(signatures, blocks, weights, rarity))
    rows = CSR.stack([rows for rows, _ in made], workspace.corpus.counts.width)
    totals = library.totals if library else np.bincount(rows.columns, rows.values, rows.width)
    with_all = joined([rows.dot(totals) for rows, _ in made], np.float64)
    itself = 0 if library else 1
    usual = np.maximum(with_all - itself, 0) / max(weights.writers - itself, 1)
    known = weights.writers / (weights.writers + _HALF_KNOWN)
    words = np.diff(counts.starts[post_starts])
    return {
        **rows.pack("signatures"),
        "uses": joined([uses for _, uses in made], np.uint16),
        "chance": np.sqrt(usual * known).astype(np.float32),
        "trust": np.sqrt(words / (words + _HALF_HEARD)).astype(np.float32),
        "rarity": rarity,
        "totals": totals,
    }


@kernel
def _overlaps(
    queries: Array,
    list_starts: Array,
    friends: Array,
    starts: Array,
    columns: Array,
    values: Array,
    uses: Array,
    their_starts: Array,
    their_columns: Array,
    their_values: Array,
    their_uses: Array,
    places: Array,
    overlaps: Array,
) -> None:
    """The best term counts half if it is a habit of both writers, and else not at all."""
    weights = np.zeros(TERMS + 1, np.float32)  # place 0 is for the terms that the asker lacks
    for row in range(len(queries)):
        first, stop = starts[queries[row]], starts[queries[row] + 1]
        for cell in range(first, stop):
            places[columns[cell]], weights[cell - first + 1] = cell - first + 1, values[cell]
        for entry in range(list_starts[row], list_starts[row + 1]):
            begin, end = their_starts[friends[entry]], their_starts[friends[entry] + 1]
            terms, theirs = their_columns[begin:end].view(np.uint32), their_values[begin:end]
            rest = second = best = share = np.float32(0)
            for cell in range(len(terms)):
                part = weights[places[terms[cell]]] * theirs[cell]
                if part > second:
                    part, second = second, part
                    if second > best:
                        second, best = best, second
                        fewest = min(
                            uses[first + places[terms[cell]] - 1], their_uses[begin + cell]
                        )
                        share = np.float32(0.5 if fewest > 1 else 0)
                rest += part
            overlaps[entry] = rest + min(
                second + share * best, np.float32(_MOST_BY_TWO_TERMS) * rest
            )
        for cell in range(first, stop):
            places[columns[cell]] = 0
