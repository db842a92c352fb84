"""The two-word phrases that each writer uses in several posts, which term counts cannot tell."""

from collections.abc import Iterable

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import largest_cells, read_only
from blogkin.compute.sparse import CSR, Array, balanced_spans, offsets, ranges
from blogkin.compute.strings import Strings
from blogkin.text.workspace import Workspace

_WORDS_AT_ONCE = 500_000
_HASH_BITS, _FACTOR, _SLOTS = 40, 131, 2**16
_MASK = 2**_HASH_BITS - 1


def repeated_pairs(
    workspace: Workspace, skipped: Iterable[str], most: int
) -> tuple[Strings, Array, Array]:
    """Each writer's `most` pairs with the most posts: as written, their writers, and those counts.

    A pair has one space or hyphen inside, and none of the lower-case words in `skipped`.
    """
    corpus, table = workspace.corpus, np.zeros(_SLOTS, np.int64)
    for word in sorted(skipped):
        code = 0
        for byte in word.encode():
            code = (code * _FACTOR + byte) & _MASK
        table[code % _SLOTS] = code
    blocks = balanced_spans(offsets(corpus.lengths)[corpus.post_starts], _WORDS_AT_ONCE)
    found = workspace.executor.local.map(_block, blocks, workspace, table, most)
    data, sizes, writers, posts = map(np.concatenate, zip(*found, strict=True))
    return Strings(data, offsets(sizes)), writers, posts


def _block(writers: slice, workspace: Workspace, table: Array, most: int) -> tuple[Array, ...]:
    corpus, store = workspace.corpus, workspace.store
    assert store is not None
    numbers = np.arange(corpus.post_starts[writers.start], corpus.post_starts[writers.stop])
    numbers = numbers[corpus.usable[numbers]]
    stored = store.posts(refs := corpus.refs[numbers].tolist())
    texts = Strings.of(
        f"{post.title or ''}\n{post.text}\n" if post else "" for post in map(stored.get, refs)
    )
    found = np.empty((4, len(texts.data) // 3 + 1), np.int64)
    count = _scan.sized(len(texts.data))(
        read_only(texts.data), read_only(texts.starts), table, found
    )
    codes, rows, begins, ends = found[:, :count]
    authors = corpus.post_writers[numbers][rows].astype(np.int64) - writers.start
    keys = authors << _HASH_BITS | codes
    order = np.argsort(keys, kind="stable")
    is_new = np.diff(keys[order], prepend=-1) != 0
    in_new_post = is_new | (np.diff(rows[order], prepend=-1) != 0)
    posts = np.bincount(is_new.cumsum()[in_new_post] - 1)
    uses, posts = order[is_new][posts > 1], posts[posts > 1]
    starts = offsets(np.bincount(authors[uses]))
    best = largest_cells(CSR(starts, uses.astype(np.int32), posts.astype(np.float32), count), most)
    begins, ends = begins[uses[best]], ends[uses[best]]
    data = texts.data[ranges(begins, ends)]
    return data, ends - begins, authors[uses[best]] + writers.start, posts[best]


@kernel
def _scan(data: Array, starts: Array, skipped: Array, found: Array) -> int:
    """Fill the rows of `found` with each pair's hash, text, and first and last offset."""
    count = 0
    for row in range(len(starts) - 1):
        code = begin = earlier = earlier_begin = 0
        in_word = False
        for at in range(starts[row], starts[row + 1]):
            byte = int(data[np.uint64(at)])
            if 65 <= byte <= 90:
                byte += 32
            if byte & 0xC0 != 0x80:  # letters of three bytes are mostly in scripts without spaces
                in_word = 97 <= byte <= 122 or 48 <= byte <= 57 or 0xC3 <= byte < 0xE0
            if in_word:
                begin = begin if code else at
                code = (code * _FACTOR + byte) & _MASK
                continue
            if at - begin < 2 or skipped[code % _SLOTS] == code:
                code = 0
            if code and earlier:
                found[0, count] = (earlier * 1_000_003 + code) & _MASK
                found[1, count], found[2, count], found[3, count] = row, earlier_begin, at
                count += 1
            earlier, earlier_begin, code = code if byte in (32, 45) else 0, begin, 0
    return count
