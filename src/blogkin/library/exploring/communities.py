"""The library's communities, less the writers who may not be seen."""

from dataclasses import replace
from functools import cached_property

from blogkin.communities import Successors, find_by_id, find_circles, named_circles
from blogkin.friends.ranking import FriendLists
from blogkin.library.exploring.writers import WriterDirectory
from blogkin.records import Communities, Community
from blogkin.text.workspace import Workspace


class ShownCommunities:
    """A writer who is removed leaves their community at once, and no number changes."""

    def __init__(self, workspace: Workspace, lists: FriendLists, writers: WriterDirectory) -> None:
        self._corpus, self._writers = workspace.corpus, writers
        self._circles = find_circles(workspace, lists, 1.0)
        self._named = named_circles(self._corpus, self._circles)
        self._latest: tuple[int, Communities, dict[str, Community]] = (-1, Communities(), {})

    def all(self) -> Communities:
        """`unplaced` has everyone else, in alphabetical order."""
        return self._present()[0]

    def of(self, name: str) -> Community | None:
        return self._present()[1].get(name)

    def find(self, key: int | str) -> Community | None:
        """By its number, or by a present or earlier `id`."""
        circle = key - 1 if isinstance(key, int) else find_by_id(self._corpus, self._circles, key)
        return next((each for each in self.all() if each.number - 1 == circle), None)

    def successor(self, identifier: str) -> Community | None:
        """The likeliest one for an `id` that `find` does not know. A page must call it a guess."""
        circle = self._successors.of(identifier)
        return None if circle is None else self.find(circle + 1)

    @cached_property
    def _successors(self) -> Successors:
        return Successors(self._corpus, self._circles, self._circles.words)

    def _present(self) -> tuple[Communities, dict[str, Community]]:
        if self._latest[0] != (count := len(self._writers)):
            shown = dict.fromkeys(self._writers.names[n] for n in self._writers.alphabetical())
            circles = [
                replace(each, writers=staying)
                for each in self._named
                if (staying := tuple(name for name in each.writers if name in shown))
            ]
            by_writer = {name: each for each in circles for name in each.writers}
            unplaced = (name for name in shown if name not in by_writer)
            self._latest = count, Communities(circles, self._named.areas, unplaced), by_writer
        return self._latest[1:]
