"""Who may be seen in the explorer, and how they are found by name."""

from collections.abc import Iterable

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.compute.times import UNDATED, to_datetime
from blogkin.errors import UnknownWriterError
from blogkin.library.names import fold, resolve, tidy
from blogkin.library.view import View
from blogkin.records import Friend, Writer
from blogkin.sources.feeds.addresses import web_address

_LONGEST_NAME = 200  # of one that is matched loosely


class WriterDirectory:
    """Writers by number. `shown` marks who may be seen, and the explorer's other parts share it."""

    def __init__(self, view: View, allowed: Array | None) -> None:
        self._view, self.keys = view, view.corpus.keys.to_list()
        self.names = view.corpus.names.to_list()
        self.post_counts: list[int] = np.diff(view.corpus.post_starts).tolist()
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self._order = np.argsort(np.array(list(map(fold, self.names)), object), kind="stable")
        self.shown: Array = view.corpus.discoverable & (True if allowed is None else allowed)
        self._stored = stored = {each.key: each for each in view.store.writers()}
        self.urls = [web_address(stored[key].url) if key in stored else None for key in self.keys]
        self.feeds = [web_address(stored[key].feed) if key in stored else None for key in self.keys]

    def __len__(self) -> int:
        return int(np.count_nonzero(self.shown))

    @property
    def posts(self) -> int:
        return int(np.diff(self._view.corpus.post_starts)[self.shown].sum())

    def hide_removed(self) -> None:
        """Stop showing those who were removed, or opted out, since this revision."""
        staying = {each.key for each in self._view.store.writers() if each.discoverable}
        self.shown[[key not in staying for key in self.keys]] = False

    def find(self, name: str) -> int | None:
        """The shown writer with exactly this name."""
        number = self.numbers.get(tidy(name))
        return number if number is not None and self.shown[number] else None

    def number(self, name: str) -> int:
        """As the library resolves a name, but among the shown, so that no hint names another."""
        if (number := self.find(name)) is not None:
            return number
        shown = [
            self._stored[self.keys[each]]._replace(name=self.names[each], site=None)
            for each in self.alphabetical().tolist()
            if self.keys[each] in self._stored
        ]
        try:
            return self.numbers[resolve(name[:_LONGEST_NAME], shown)[1]]
        except UnknownWriterError as error:
            raise UnknownWriterError(f"No writer here is called {name!r}.", error.choices) from None

    def site(self, name: str) -> str | None:
        return self.urls[self.numbers[name]]

    def feed(self, name: str) -> str | None:
        return self.feeds[self.numbers[name]]

    def without_feed(self, friends: Iterable[Friend]) -> list[str]:
        return [each.friend for each in friends if not self.feed(each.friend)]

    def alphabetical(self) -> Array:
        shown: Array = self._order[self.shown[self._order]]
        return shown

    def writer(self, number: int) -> Writer:
        corpus = self._view.corpus
        dates = corpus.dates[corpus.post_starts[number] : corpus.post_starts[number + 1]]
        dated = dates[dates != UNDATED].tolist() or [UNDATED]
        return Writer(
            name=self.names[number],
            posts=len(dates),
            first=to_datetime(dated[0]),
            last=to_datetime(dated[-1]),
            url=self.urls[number],
            feed=self.feeds[number],
        )
