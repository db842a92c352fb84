"""Which terms the classifier reads, and how much each weighs."""

import numpy as np

from blogkin.compute.rowops import column_counts, merged, transposed
from blogkin.compute.sparse import Array, Rows, owners, run_sums


def texts_by_term_and_class(counts: Rows, classes: Rows) -> Rows:
    """Terms × classes: how many texts of each class use each term."""
    users = transposed(counts)
    their_classes = classes[users.columns]
    starts = their_classes.starts[users.starts]
    return merged(Rows(starts, their_classes.columns, their_classes.values, classes.width))


def information_gain(uses: Rows, class_sizes: Array) -> Array:
    """H(class) − H(class | whether a text has the term), in nats, for each term."""
    total, users = class_sizes.sum(), uses.sums()
    sizes, present = class_sizes[uses.columns], uses.values.astype(np.float64)
    # A class in which the term never occurs adds the same to both entropies.
    cells = _xlogx(present) + _xlogx(sizes - present) - _xlogx(sizes)
    margins = _xlogx(total) - _xlogx(users) - _xlogx(total - users)
    gain: Array = (run_sums(cells, uses.starts) + margins) / total
    return gain


def _xlogx(values: Array) -> Array:
    products: Array = values * np.log(np.where(values > 0, values, 1))
    return products
