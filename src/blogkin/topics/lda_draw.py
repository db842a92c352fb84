"""Draws one token's topic with vector instructions. Importing this module imports Numba.

Numba does not vectorise a running sum, and a scalar one is most of a Gibbs sampler's time. So
this one step is spelled out in LLVM's portable vectors. It has no branch to mispredict, and
its order of additions is fixed, so every processor draws the same topic.

Numba's cache watches only the caller's file: after a change here, touch lda_sampler.py.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 16

_INT = ir.IntType(32)
_INTS = ir.VectorType(_INT, LANES)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)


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
    """Draw t with odds `(counts[row, t] + alpha) * weights[t]`, but `old` with `old_odds`.

    `uniform` is in [0, 1). Rows are padded to a multiple of LANES with zero weights, and `sums`
    is scratch of that size. Rounding may, very rarely, draw the padding.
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

    total = cgutils.alloca_once_value(builder, _FLOATS(None))
    with cgutils.for_range(builder, vectors) as loop:
        shares = builder.sitofp(load(row_start, loop.index, _INTS), _FLOATS)
        shares = builder.fadd(shares, _spread(builder, alpha))
        odds = builder.fmul(shares, load(weights.data, loop.index, _FLOATS))
        first = builder.mul(builder.trunc(loop.index, _INT), _INT(LANES))
        old_lane = _spread(builder, builder.sub(old, first))
        is_old = builder.icmp_signed("==", _INTS(list(range(LANES))), old_lane)
        odds = builder.select(is_old, _spread(builder, old_odds), odds)
        running, before = _running_sums(builder, odds), builder.load(total)
        builder.store(builder.fadd(before, running), address(sums.data, loop.index, _FLOATS), 4)
        last = builder.shuffle_vector(running, running, _INTS([LANES - 1] * LANES))
        builder.store(builder.fadd(before, last), total)

    # The topic's number is how many running sums the target has reached.
    target = builder.fmul(builder.load(total), _spread(builder, uniform))
    topic = cgutils.alloca_once_value(builder, size.type(0))
    with cgutils.for_range(builder, vectors) as loop:
        reached = builder.fcmp_ordered("<=", load(sums.data, loop.index, _FLOATS), target)
        bits = builder.zext(builder.bitcast(reached, ir.IntType(LANES)), size.type)
        builder.store(builder.add(builder.load(topic), builder.ctpop(bits)), topic)
    return builder.load(topic)


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, LANES)(None), value, _INT(0))
    return builder.shuffle_vector(first, first, _INTS(None))


def _running_sums(builder: Any, vector: Any) -> Any:
    """Add to each lane the one 1, 2, 4 and 8 places before it."""
    for power in range(LANES.bit_length() - 1):
        step = 1 << power
        earlier = _INTS([LANES + lane - step for lane in range(LANES)])
        vector = builder.fadd(vector, builder.shuffle_vector(_FLOATS(None), vector, earlier))
    return vector


draw_topic = intrinsic(_draw_topic)
