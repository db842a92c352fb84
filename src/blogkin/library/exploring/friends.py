"""Friend lists for pages: everyone's usual list made once, and any other on request."""

from collections.abc import Mapping

import numpy as np

from blogkin.compute.rowops import concat_per_row
from blogkin.compute.sparse import CSR, Array, offsets
from blogkin.friends.ranking import Limits, Lists, rank, score_pair
from blogkin.library.exploring.choices import Searches
from blogkin.library.exploring.curation import Edits
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import FriendOptions
from blogkin.library.view import View
from blogkin.records import Friend


class Friendships:
    """Only writers whom `shown` marks are listed. Its owner may unmark some at any time."""

    def __init__(
        self,
        view: View,
        options: FriendOptions,
        shown: Array,
        known: CSR | None,
        edits: Mapping[int, Edits],
    ) -> None:
        self._options, self._shown, self._edits = options, shown, edits
        self._limits = Limits(shown, _with_hidden(known, edits, len(shown)))
        self.searches = Searches(view, options)
        self.lists = self._rank(self.searches.get(options), np.flatnonzero(shown), options)

    def pins(self, writer: int) -> list[int]:
        edits = self._edits.get(writer, Edits())
        return [pin for pin in edits.pin_friends if self._shown[pin]]

    def of(self, writer: int, options: FriendOptions) -> dict[int, Friend]:
        """By their numbers: the pinned first, whatever the filters say, and then the closest."""
        search, lists, query = self.searches.get(options), self.lists, np.array([writer])
        if options != self._options:
            lists = self._rank(search, query, options)
        pins = self.pins(writer)
        found = {pin: score_pair(search.scorer, search.queries, writer, pin) for pin in pins}
        for row in np.flatnonzero(lists.queries == writer).tolist():
            friends, scores = (each.tolist() for each in lists.friends.row(row))
            strengths = lists.strengths[slice(*lists.friends.starts[row : row + 2])].tolist()
            found |= zip(friends, zip(scores, strengths, strict=True), strict=True)
        length = max(options.top, len(pins))
        listed = [friend for friend in found if self._shown[friend]][:length]
        values = np.array([found[friend][0] or 0 for friend in listed], np.float32)
        one = CSR(offsets([len(listed)]), np.array(listed, np.int32), values, len(self._shown))
        levels = np.array([found[friend][1] for friend in listed], np.uint8)
        return dict(zip(listed, search.records(Lists(query, one, levels)), strict=True))

    def _rank(self, search: FriendSearch, writers: Array, options: FriendOptions) -> Lists:
        return rank(search.scorer, search.queries, writers, options, self._limits)


def _with_hidden(known: CSR | None, edits: Mapping[int, Edits], count: int) -> CSR | None:
    """Hidden friends count as known ones, so that the next best take their places."""
    hidden = {writer: own.hide_friends for writer, own in sorted(edits.items()) if own.hide_friends}
    if not hidden:
        return known
    sizes = np.zeros(count, np.int64)
    sizes[list(hidden)] = list(map(len, hidden.values()))
    columns = np.concatenate(list(hidden.values()), dtype=np.int32)
    rows = CSR(offsets(sizes), columns, np.ones(len(columns), np.float32), count)
    return rows if known is None else concat_per_row(known, rows)
