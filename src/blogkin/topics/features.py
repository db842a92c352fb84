"""Which terms the classifier knows, and which of a text's terms it reads."""

from dataclasses import replace

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.products import times_sparse
from blogkin.compute.rowops import concat_per_row, csr_arrays, read_only, transposed
from blogkin.compute.sparse import CSR, Array, run_numbers, run_sums

# A term's spread over the topics starts from this many imagined texts of no particular topic.
_PRIOR_TEXTS = 3


def sums_by_topic(texts: CSR, topics: CSR) -> CSR:
    """Terms × topics: each term's values, added up over the texts in each topic."""
    return times_sparse(transposed(texts), topics)


def uses_by_topic(texts: CSR, topics: CSR) -> CSR:
    """Terms × topics: how many texts in each topic use each term."""
    return sums_by_topic(texts.with_values(np.ones_like(texts.values)), topics)


def information_gain(uses: CSR, topic_sizes: Array) -> Array:
    """For each term, H(topic) − H(topic | whether a text has the term), in nats."""
    total, users = topic_sizes.sum(), uses.sums()
    sizes, present = topic_sizes[uses.columns], uses.values.astype(np.float64)
    # Written so that a topic in which the term never occurs adds nothing.
    cells = _xlogx(present) + _xlogx(sizes - present) - _xlogx(sizes)
    margins = _xlogx(total) - _xlogx(users) - _xlogx(total - users)
    gain: Array = (run_sums(cells, uses.starts) + margins) / total
    return gain


def specificity(uses: CSR, topic_sizes: Array) -> Array:
    """For each term, the KL divergence of the topics of its texts from the topics of all texts."""
    shares = (topic_sizes / topic_sizes.sum())[uses.columns]
    seen = uses.sums() + _PRIOR_TEXTS
    lifts = (uses.values / shares + _PRIOR_TEXTS) / seen[run_numbers(uses.starts)]
    elsewhere = (1 - run_sums(shares, uses.starts)) * _xlogx(_PRIOR_TEXTS / seen)
    divergence: Array = run_sums(shares * _xlogx(lifts), uses.starts) + elsewhere
    return divergence.astype(np.float32)


def _xlogx(values: Array) -> Array:
    products: Array = values * np.log(np.where(values > 0, values, 1))
    return products


def sublinear_tf(counts: CSR) -> CSR:
    return counts.with_values(1 + np.log(counts.values))


def weighted(frequencies: CSR, term_weights: Array) -> CSR:
    """The unit vectors that the SVMs see."""
    return frequencies.with_values(frequencies.values * term_weights[frequencies.columns]).unit()


def extended(terms: CSR, fragments: CSR) -> CSR:
    """A row for each text, with the columns of its terms followed by those of its fragments."""
    width = terms.width + fragments.width
    moved = replace(fragments, columns=fragments.columns + terms.width, width=width)
    return concat_per_row(replace(terms, width=width), moved)


@kernel
def _keep_best(
    starts: Array,
    columns: Array,
    values: Array,
    numbers: Array,
    importance: Array,
    ends: Array,
    best: Array,
    best_values: Array,
    scores: Array,
) -> None:
    """Insertion into a short sorted list. Of equal scores the earlier cell stays."""
    most, first = len(scores), 0
    for row in range(len(starts) - 1):
        size = 0
        for cell in range(starts[row], starts[row + 1]):
            term = numbers[columns[cell]]
            if term < 0:
                continue
            score = values[cell] * importance[term]
            if size < most:
                size += 1
            elif score <= scores[most - 1]:
                continue
            place = size - 1
            while place > 0 and scores[place - 1] < score:
                scores[place] = scores[place - 1]
                best[first + place] = best[first + place - 1]
                best_values[first + place] = best_values[first + place - 1]
                place -= 1
            scores[place] = score
            best[first + place], best_values[first + place] = term, values[cell]
        first += size
        ends[row + 1] = first


def top_terms(rows: CSR, numbers: Array, importance: Array, most: int) -> CSR:
    """Each row's `most` cells by value × importance. `numbers` renumbers columns; -1 drops."""
    room = int(np.minimum(rows.sizes, most).sum())
    ends = np.zeros(len(rows) + 1, np.int64)
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    scores = np.empty(most, np.float32)
    _keep_best.sized(4 * len(rows.columns))(
        *csr_arrays(rows), read_only(numbers), read_only(importance), ends, columns, values, scores
    )
    return CSR(ends, columns[: ends[-1]], values[: ends[-1]], len(importance))
