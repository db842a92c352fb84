"""Friend lists for pages: the library's own, with the keeper's pins and without the hidden."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from blogkin.compute.rowops import concat_per_row
from blogkin.compute.sparse import CSR, Arrays, offsets
from blogkin.friends.matrix import incidence
from blogkin.friends.ranking import FriendLists, ResolvedFilters, eligible_writers, rank, score_pair
from blogkin.friends.settings import ListSettings
from blogkin.library.exploring.curation import Edits
from blogkin.library.exploring.visitors import BackgroundFitter
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import FriendOptions
from blogkin.library.view import View
from blogkin.records import Friend
from blogkin.store.cache import content_key
from blogkin.text.workspace import Workspace

# By friend, the best first: a score, or None for nothing in common, and a strength.
Row = dict[int, tuple[float | None, int]]


class FriendList(NamedTuple):
    """The closest writers first. Those up to the rank `pinned` are the keeper's choice."""

    method: str
    friends: list[Friend]
    pinned: int = 0

    @property
    def close(self) -> list[Friend]:
        """Those whom something stands behind."""
        return [
            each for each in self.friends if each.strength != "weak" or each.rank <= self.pinned
        ]


class CuratedFriends:
    """Everyone's list for the `default` query is ranked once, and any other on request.

    `filters.allowed` marks who may be listed; writers may be unmarked at any time. `lists` are the
    default lists before any curation, so that the keeper's edits change no community.
    """

    def __init__(
        self,
        view: View,
        default: FriendOptions,
        filters: ResolvedFilters,
        edits: Mapping[int, Edits],
    ) -> None:
        assert filters.allowed is not None
        self._view, self._default, self._shown, self._edits = view, default, filters.allowed, edits
        self.limits = ResolvedFilters(
            self._shown, _with_hidden(filters.known, edits, len(self._shown))
        )
        self._fitter = BackgroundFitter(view.workspace, default)
        self._scorer, self._filters = self._fitter.scorer(default), filters

    @cached_property
    def lists(self) -> FriendLists:
        """Those of the default method are kept on disk. Another's may rest on the user's files."""
        scorer, options, known = self._scorer, self._default, self._filters.known

        def build() -> Arrays:
            lists = rank(
                scorer, scorer.members, np.flatnonzero(self._shown), options, self._filters
            )
            return lists.friends.pack("friends") | {
                "queries": lists.queries,
                "strengths": lists.strengths,
            }

        if scorer.settings.changed():
            arrays = build()
        else:
            who = self._shown, eligible_writers(scorer, options, self._filters)
            key = options.only(ListSettings, among=None, exclude=None, active_since=None).changed()
            key |= {"who": content_key(*who, *((known.starts, known.columns) if known else ()))}
            arrays = self._view.workspace.built("lists", key | {"seed": scorer.dated.seed}, build)
        return FriendLists(arrays["queries"], CSR.unpack(arrays, "friends"), arrays["strengths"])

    def search(self, options: FriendOptions, external: Workspace | None = None) -> FriendSearch:
        """The query as `Library` would make it, but with this site's filters."""
        filters = ResolvedFilters(self._shown) if external else self.limits
        scorer = self._fitter.scorer(options)
        return FriendSearch(self._view, options, external, filters=filters, scorer=scorer)

    def pins(self, writer: int) -> list[int]:
        edits = self._edits.get(writer)
        return [pin for pin in edits.pin_friends if self._shown[pin]] if edits else []

    def ranked(self, writers: list[int], search: FriendSearch) -> FriendLists:
        """A row for each writer: the pinned, whatever the filters, then the closest."""
        rows = [self._row(writer, search) for writer in writers]
        cells = [(friend, *scored) for row in rows for friend, scored in row.items()]
        friends = CSR(
            offsets(list(map(len, rows))),
            np.array([friend for friend, _, _ in cells], np.int32),
            np.array([score or 0 for _, score, _ in cells], np.float32),
            len(self._shown),
        )
        levels = np.array([level for *_, level in cells], np.uint8)
        return FriendLists(np.array(writers, np.int64), friends, levels)

    def _row(self, writer: int, search: FriendSearch) -> Row:
        is_usual = search.options == self._default and writer not in self._edits
        lists = self.lists if is_usual else search.ranked(np.array([writer]))
        pins = self.pins(writer)
        found: Row = {pin: score_pair(search.scorer, search.queries, writer, pin) for pin in pins}
        at = int(lists.queries.searchsorted(writer))
        if at < len(lists.queries) and lists.queries[at] == writer:
            friends, scores = (each.tolist() for each in lists.friends.row(at))
            strengths = lists.strengths[slice(*lists.friends.starts[at : at + 2])].tolist()
            found |= zip(friends, zip(scores, strengths, strict=True), strict=True)
        listed = [friend for friend in found if self._shown[friend]]
        return {friend: found[friend] for friend in listed[: max(search.options.top, len(pins))]}


def _with_hidden(known: CSR | None, edits: Mapping[int, Edits], count: int) -> CSR | None:
    """Hidden friends count as known ones, so that the next best take their places."""
    hidden = {writer: own.hide_friends for writer, own in edits.items() if own.hide_friends}
    if not hidden:
        return known
    rows = incidence([hidden.get(writer, ()) for writer in range(count)], count)
    return rows if known is None else concat_per_row(known, rows)
