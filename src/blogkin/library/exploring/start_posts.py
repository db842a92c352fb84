"""Everyone's "start here" posts, picked once, after the keeper's pins."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from itertools import islice, pairwise

import numpy as np

from blogkin.compute.sparse import CSR, Array, Arrays, offsets, ranges, run_numbers
from blogkin.friends.overlap import pair_products
from blogkin.friends.ranking import FriendLists
from blogkin.friends.signatures import Signatures
from blogkin.library.exploring.curation import Edits
from blogkin.library.exploring.excerpts import Openings
from blogkin.library.picks import pick_records, select
from blogkin.library.view import View
from blogkin.profiles.select import Picks
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Pick
from blogkin.text.workspace import Workspace


class StartPosts:
    """A pinned post has a share of 0, and no words."""

    def __init__(self, view: View, settings: ProfileSettings, edits: Mapping[int, Edits]) -> None:
        self._view, self._edits = view, edits
        key = asdict(settings) | {"seed": view.workspace.seed}
        picks = view.workspace.built("start posts", key, lambda: _pick(view, settings))
        # Each pick's place in `_shares` and `_terms`, whose last row is that of every pin.
        self._shares, terms = np.append(picks["shares"], 0), CSR.unpack(picks, "terms")
        self._terms = replace(terms, starts=np.append(terms.starts, terms.starts[-1]))
        posts = picks["posts"].tolist()
        rows = [
            {posts[at]: at for at in range(*span)} for span in pairwise(picks["starts"].tolist())
        ]
        for writer, own in edits.items():
            row = dict.fromkeys(own.pin_posts, len(posts))
            row |= {post: at for post, at in rows[writer].items() if post not in row}
            rows[writer] = dict(islice(row.items(), max(settings.size, len(own.pin_posts))))
        self._starts = offsets(list(map(len, rows)))
        self._posts = np.array([post for row in rows for post in row], np.int64)
        self._places = np.array([place for row in rows for place in row.values()], np.int64)

    def pinned(self, writer: int) -> int:
        return len(self._edits[writer].pin_posts) if writer in self._edits else 0

    def of(self, writers: list[int], openings: Openings) -> list[list[Pick]]:
        cells, starts = self._cells(np.array(writers, np.int64))
        places = self._places[cells]
        chosen = Picks(starts, self._posts[cells], self._shares[places], self._terms[places])
        found = pick_records(self._view, chosen, openings.shortened)
        return [list(filter(None, islice(found, size))) for size in np.diff(starts).tolist()]

    def samples(self, scope: Workspace, lists: FriendLists) -> Array:
        """For each listed friend, the number of their pick that is closest to the writer, or -1.

        If `scope` holds only a topic or some dates, it is the closest of all their posts in it.
        """
        corpus, friends = scope.corpus, lists.friends.columns.astype(np.int64)
        if corpus is self._view.corpus:
            cells, starts = self._cells(friends)
            posts = self._posts[cells]
        else:
            posts, starts = corpus.posts_of(friends)
            usable = np.flatnonzero(corpus.usable[posts])
            posts, starts = posts[usable], usable.searchsorted(starts)
        distinct, columns = np.unique(posts, return_inverse=True)
        rows = corpus.counts[distinct]
        rows = rows.with_values(((rows.sizes + 1) ** -0.5).astype(np.float32).repeat(rows.sizes))
        writers = Signatures.of(scope).vectors[lists.queries]
        scores = pair_products(writers, starts[lists.friends.starts], columns, rows)[0]
        ranked = np.append(posts[np.lexsort((-scores, run_numbers(starts)))], -1)
        return np.where(np.diff(starts), ranked[starts[:-1]], -1)

    def _cells(self, writers: Array) -> tuple[Array, Array]:
        first, stop = self._starts[writers], self._starts[writers + 1]
        return ranges(first, stop), offsets(stop - first)


def _pick(view: View, settings: ProfileSettings) -> Arrays:
    picks = select(view, np.arange(view.corpus.writer_count), settings)
    assert picks.shares is not None and picks.terms is not None
    arrays = {"starts": picks.starts, "posts": picks.posts, "shares": picks.shares}
    return arrays | picks.terms.pack("terms")
