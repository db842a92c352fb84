"""Friend lists for pages: the library's own, with the keeper's pins and without the hidden."""

from collections.abc import Mapping

import numpy as np

from blogkin.compute.rowops import concat_per_row
from blogkin.compute.sparse import CSR, Array, offsets
from blogkin.friends.ranking import Limits, Lists, score_pair
from blogkin.library.exploring.curation import Edits
from blogkin.library.exploring.visitors import BackgroundFitter
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import FriendOptions
from blogkin.library.view import View
from blogkin.records import Friend
from blogkin.text.workspace import Workspace


class CuratedFriends:
    """Everyone's list for the `default` query is ranked once, and any other on request.

    `shown` marks who may be listed; writers may be unmarked at any time. `known` is a writers ×
    writers matrix of the pairs to leave out.
    """

    def __init__(
        self,
        view: View,
        default: FriendOptions,
        shown: Array,
        known: CSR | None,
        edits: Mapping[int, Edits],
    ) -> None:
        self._view, self._default, self._shown, self._edits = view, default, shown, edits
        self._known = _with_hidden(known, edits, len(shown))
        self._fitter = BackgroundFitter(view.workspace, default)
        self.lists = self.search(default).ranked(np.flatnonzero(shown))

    def search(self, options: FriendOptions, external: Workspace | None = None) -> FriendSearch:
        """The query as `Library` would make it, but with this site's filters."""
        filters = Limits(self._shown, None if external else self._known)
        scorer = self._fitter.scorer(options)
        return FriendSearch(self._view, options, external, filters=filters, scorer=scorer)

    def pins(self, writer: int) -> list[int]:
        edits = self._edits.get(writer, Edits())
        return [pin for pin in edits.pin_friends if self._shown[pin]]

    def of(self, writer: int, options: FriendOptions) -> dict[int, Friend]:
        """By their numbers: the pinned first, whatever the filters say, and then the closest."""
        search, query, pins = self.search(options), np.array([writer]), self.pins(writer)
        lists = self.lists if options == self._default else search.ranked(query)
        found = {pin: score_pair(search.scorer, search.queries, writer, pin) for pin in pins}
        for row in np.flatnonzero(lists.queries == writer).tolist():
            friends, scores = (each.tolist() for each in lists.friends.row(row))
            strengths = lists.strengths[slice(*lists.friends.starts[row : row + 2])].tolist()
            found |= zip(friends, zip(scores, strengths, strict=True), strict=True)
        listed = [friend for friend in found if self._shown[friend]][: max(options.top, len(pins))]
        values = np.array([found[friend][0] or 0 for friend in listed], np.float32)
        one = CSR(offsets([len(listed)]), np.array(listed, np.int32), values, len(self._shown))
        levels = np.array([found[friend][1] for friend in listed], np.uint8)
        return dict(zip(listed, search.records(Lists(query, one, levels)), strict=True))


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
