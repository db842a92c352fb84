"""How near in time two writers used the terms that their signatures share."""

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.sparse import Array

# Some writers' signatures (starts, terms, weights, post counts), where each one's posts start, and
# the posts (starts, terms, months).
TermHistory = tuple[Array, Array, Array, Array, Array, Array, Array, Array]


@kernel
def mean_time_factors(
    queries: Array,
    list_starts: Array,
    friends: Array,
    own: TermHistory,
    other: TermHistory,
    factors: Array,
    tables: Array,
    heads: Array,
    links: Array,
    results: Array,
) -> None:
    """Each shared term's mean factor over the pairs of posts that use it, weighted by its part
    in the overlap. `factors` is by months apart, with the one for undated posts last.
    """
    starts, terms, weights, uses, post_starts, cell_starts, columns, months = own
    their_starts, their_terms, their_weights, their_uses = other[:4]
    their_post_starts, their_cell_starts, their_columns, their_months = other[4:]
    ours, both = tables[0], tables[1]
    for row in range(len(queries)):
        first, stop = starts[queries[row]], starts[queries[row] + 1]
        for cell in range(first, stop):
            ours[terms[cell]] = weights[cell] / np.float32(uses[cell])
        # Chain the query's uses of each term: a link is the next link, a month and its posts.
        size = 0
        for post in range(post_starts[queries[row]], post_starts[queries[row] + 1]):
            for term in columns[cell_starts[post] : cell_starts[post + 1]]:
                if ours[term] == 0:
                    continue
                if heads[term] and links[heads[term], 1] == months[post]:
                    links[heads[term], 2] += 1
                else:
                    size += 1
                    links[size, 0], links[size, 1], links[size, 2] = heads[term], months[post], 1
                    heads[term] = size
        for entry in range(list_starts[row], list_starts[row + 1]):
            begin, end = their_starts[friends[entry]], their_starts[friends[entry] + 1]
            for cell in range(begin, end):
                share = their_weights[cell] / np.float32(their_uses[cell])
                both[their_terms[cell]] = ours[their_terms[cell]] * share
            total = timed = np.float64(0)
            for post in range(
                their_post_starts[friends[entry]], their_post_starts[friends[entry] + 1]
            ):
                month = their_months[post]
                used = their_columns[their_cell_starts[post] : their_cell_starts[post + 1]]
                for column in used.view(np.uint32):
                    link = heads[column] if both[column] > 0 else 0
                    while link:
                        gap = -1
                        if min(month, links[link, 1]) > -(2**62):
                            gap = min(abs(month - links[link, 1]), len(factors) - 2)
                        part = np.float64(both[column]) * links[link, 2]
                        total += part
                        timed += part * factors[gap]
                        link = links[link, 0]
            results[entry] = timed / total if total else factors[-1]
            for cell in range(begin, end):
                both[their_terms[cell]] = 0
        for cell in range(first, stop):
            ours[terms[cell]] = heads[terms[cell]] = 0
