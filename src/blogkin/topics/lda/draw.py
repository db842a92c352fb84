"""The Gibbs sampler's inner loop. Importing this module imports Numba.

Numba does not vectorise a running sum, and a scalar one is most of a Gibbs sampler's time: in
plain Numba this loop is 1.4 times as fast as tomotopy, and here 2.5 times. So the draw is written
in LLVM's portable vectors, with no branch to mispredict and a fixed order of additions. It shares
a file with its caller, since Numba's cache watches only that file.
"""

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from blogkin.compute.kernel import kernel
from blogkin.compute.sparse import Array

LANES = 16
LARGEST_BATCH = 16

_INT = ir.IntType(32)
_INTS = ir.VectorType(_INT, LANES)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)


@kernel
def resample(
    terms: Array,
    starts: Array,
    documents: Array,
    topics: Array,
    uniforms: Array,
    batches: Array,
    by_document: Array,
    by_term: Array,
    totals: Array,
    priors: Array,
) -> None:
    """Resample a block's topics, `batches[term]` tokens at a time, and update the counts."""
    alpha, beta, all_beta = priors[0], priors[1], priors[2]
    count, width = len(totals), by_term.shape[1]
    weights = np.zeros(width, np.float32)  # the present term's probability in each topic
    # Vectors that straddle cache lines are slow to read back.
    sums = np.empty(width + LANES, np.float32)
    sums = sums[LANES - np.intp(sums.ctypes.data) // sums.itemsize % LANES :]
    drawn = np.empty(LARGEST_BATCH, np.uint16)

    def weight(term: Any, topic: Any, without: int) -> Any:
        share = np.float32(by_term[term, topic] - without) + beta
        return share / (np.float32(totals[topic] - without) + all_beta)

    def move(document: Any, term: Any, topic: Any, step: int) -> None:
        by_document[document, topic] += step
        by_term[term, topic] += step
        totals[topic] += step

    # Unsigned indices spare Numba's check for negative ones.
    for place in range(len(terms)):
        term, stop = np.uintp(terms[place]), starts[place + 1]
        first = starts[place]
        while first < stop:
            for topic in range(count):
                weights[topic] = weight(term, np.uintp(topic), 0)
            size = min(stop - first, batches[term])
            for member in range(size):
                token = np.uintp(first + member)
                document, old = np.uintp(documents[token]), topics[token]
                odds = (np.float32(by_document[document, old] - 1) + alpha) * weight(term, old, 1)
                new = draw_topic(
                    by_document, document, alpha, weights, old, odds, sums, uniforms[token]
                )
                drawn[member] = min(new, count - 1)
            for member in range(size):
                token = np.uintp(first + member)
                document = np.uintp(documents[token])
                move(document, term, topics[token], -1)
                move(document, term, drawn[member], 1)
                topics[token] = drawn[member]
            first += size


def _draw_topic(
    typing_context: Any,
    counts: Any,
    row: Any,
    alpha: Any,
    weights: Any,
    old: Any,
    old_odds: Any,
    sums: Any,
    uniform: Any,
) -> Any:
    """Draw topic t with odds `(counts[row, t] + alpha) * weights[t]`, or `old_odds` for `old`.

    `uniform` is in [0, 1). Rows are padded to a multiple of LANES with zero weights, and `sums`
    is scratch, at least as long. Rounding may, very rarely, draw a number past the last topic.
    """
    table, number, real, reals = types.int32[:, ::1], types.intp, types.float32, types.float32[::1]
    return number(table, number, real, reals, types.int32, real, reals, real), _emit


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    _, row, alpha, _, old, old_odds, _, uniform = arguments
    counts, weights, sums = (
        context.make_array(signature.args[place])(context, builder, arguments[place])
        for place in (0, 3, 6)
    )
    size = weights.nitems
    vectors = builder.udiv(size, size.type(LANES))
    row_start = builder.gep(counts.data, [builder.mul(row, size)])

    def address(start: Any, number: Any, kind: Any) -> Any:
        place = builder.gep(start, [builder.mul(number, size.type(LANES))])
        return builder.bitcast(place, kind.as_pointer())

    def load(start: Any, number: Any, kind: Any) -> Any:
        return builder.load(address(start, number, kind), align=4)

    # Topics lie in a table with LANES columns. First come the running sums down each column.
    columns = cgutils.alloca_once_value(builder, _FLOATS(None))
    with cgutils.for_range(builder, vectors) as loop:
        shares = builder.sitofp(load(row_start, loop.index, _INTS), _FLOATS)
        shares = builder.fadd(shares, _spread(builder, alpha))
        odds = builder.fmul(shares, load(weights.data, loop.index, _FLOATS))
        first = builder.mul(builder.trunc(loop.index, _INT), _INT(LANES))
        topics = builder.add(_INTS(list(range(LANES))), _spread(builder, first))
        is_old = builder.icmp_signed("==", topics, _spread(builder, old))
        odds = builder.select(is_old, _spread(builder, old_odds), odds)
        running = builder.fadd(builder.load(columns), odds)
        builder.store(running, columns)
        builder.store(running, address(sums.data, loop.index, _FLOATS), 4)

    # The column's number is how many of the running sums across them the target has reached.
    across = _running_sums(builder, builder.load(columns))
    total = builder.shuffle_vector(across, across, _INTS([LANES - 1] * LANES))
    target = builder.fmul(total, _spread(builder, uniform))
    reached = builder.bitcast(builder.fcmp_ordered("<=", across, target), ir.IntType(LANES))
    column = builder.and_(builder.zext(builder.ctpop(reached), _INT), _INT(LANES - 1))

    # What is left of the target finds the place in that column likewise.
    left = builder.fsub(target, _shifted(builder, across, 1))
    drawn = cgutils.alloca_once_value(builder, _INTS(list(range(LANES))))
    with cgutils.for_range(builder, vectors) as loop:
        passed = builder.fcmp_ordered("<=", load(sums.data, loop.index, _FLOATS), left)
        step = builder.select(passed, _INTS([LANES] * LANES), _INTS(None))
        builder.store(builder.add(builder.load(drawn), step), drawn)
    return builder.zext(builder.extract_element(builder.load(drawn), column), size.type)


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, LANES)(None), value, _INT(0))
    return builder.shuffle_vector(first, first, _INTS(None))


def _running_sums(builder: Any, vector: Any) -> Any:
    """Add to each lane the one 1, 2, 4 and 8 places before it."""
    for power in range(LANES.bit_length() - 1):
        vector = builder.fadd(vector, _shifted(builder, vector, 1 << power))
    return vector


def _shifted(builder: Any, vector: Any, step: int) -> Any:
    """Each lane moved `step` places on, with zeros before them."""
    earlier = _INTS([LANES + lane - step for lane in range(LANES)])
    return builder.shuffle_vector(_FLOATS(None), vector, earlier)


draw_topic = intrinsic(_draw_topic)
