"""A writer's signature: the terms that they keep coming back to, and that few others use."""

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import frozen, largest_cells, parts
from blogkin.compute.sparse import CSR, Array
from blogkin.friends.weights import Weights
from blogkin.text.corpus import Corpus

TERMS = 256  # with more, prolific writers overlap on vocabulary alone
_ONE_OFF = 0.7  # a term loses this share of its weight in one post, half as much in two, and so on

# Stems of English words that name no subject. A small library has too few writers to show that.
_EVERYDAY = """
abl actual ask bad began begin best better big bit bring brought call came case chang come continu
coupl day didn differ easi end everyday feel felt find found full gave give given good great guess
half happen hard help hope hour idea interest keep kept kind knew know known late leav left littl
long look love mean meant minut moment month morn move need new nice old onc open part peopl place
point post put read real reason right saw see seen short show side small sort start stay sure take
taken talk tell think thought time today told tomorrow tonight took tri turn use want week whole
wonder work worth write written wrong wrote year yesterday
eleven twelv twenti thirti hundr thousand monday tuesday wednesday thursday friday saturday sunday
januari februari april june juli august septemb octob novemb decemb hello possibl
"""


def term_rarity(corpus: Corpus, weights: Weights) -> Array:
    """Each term's IDF, or 0 for an everyday word. The last entry is for unknown terms."""
    rarity, everyday = weights.idf.copy(), corpus.terms.find_all(_EVERYDAY.split())
    rarity[everyday[everyday >= 0]] = 0
    return rarity


def term_weights(sums: Array, uses: Array, rarity: Array) -> Array:
    """From each term's summed weight in a writer's unit posts, and how many of them use it."""
    habit = sums * (1 - np.float32(_ONE_OFF) / uses.astype(np.float32))
    weights: Array = np.sqrt(np.sqrt(habit * habit * habit * rarity))
    return weights


def signatures(block: tuple[CSR, Array], weights: Weights, rarity: Array) -> tuple[CSR, Array]:
    """Some whole writers' unit signatures, and how many posts use the term of each cell."""
    counts, post_starts = block
    cells, starts = len(counts.columns), np.zeros(len(post_starts), np.int64)
    columns, uses = np.empty((2, cells), np.int32)
    sums, seen = np.empty(cells, np.float32), np.zeros(counts.width, np.int32)
    posts = parts(weights.posts(counts))
    size = _tally.sized(2 * cells)(frozen(post_starts), *posts, seen, starts, columns, sums, uses)
    columns, sums, uses = columns[:size], sums[:size], uses[:size]
    merits = term_weights(sums, uses, rarity.take(columns, mode="clip"))
    whole = CSR(starts, columns, merits, len(rarity) - 1)
    best = largest_cells(whole, TERMS)
    unit = whole.at(best).unit()
    # An outsider's unknown words match nothing, and only dilute the rest.
    kept = (unit.values > 0) & (unit.columns < unit.width)
    return unit.where(kept), uses[best[kept]].clip(max=2**16 - 1).astype(np.uint16)


@kernel
def _tally(
    post_starts: Array,
    starts: Array,
    columns: Array,
    values: Array,
    seen: Array,
    writer_starts: Array,
    terms: Array,
    sums: Array,
    uses: Array,
) -> int:
    size = 0
    for writer in range(len(post_starts) - 1):
        first = size
        for post in range(post_starts[writer], post_starts[writer + 1]):
            own = columns[starts[post] : starts[post + 1]].view(np.uint32)
            weights, square = values[starts[post] : starts[post + 1]], np.float32(0)
            for weight in weights:
                square += weight * weight
            scale = np.float32(1) / np.sqrt(max(square, np.float32(1e-30)))
            for cell in range(len(own)):
                place = seen[own[cell]] - 1
                if place < first:
                    terms[size], sums[size], uses[size] = own[cell], weights[cell] * scale, 1
                    size += 1
                    seen[own[cell]] = size
                else:
                    sums[place] += weights[cell] * scale
                    uses[place] += 1
        writer_starts[writer + 1] = size
    return size
