"""Who may be seen in the explorer, and how they are found by name."""

from difflib import get_close_matches

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.compute.times import UNDATED, to_datetime
from blogkin.errors import UnknownWriterError
from blogkin.library.exploring.search_words import folded
from blogkin.library.names import tidy
from blogkin.library.view import View
from blogkin.records import Writer
from blogkin.sources.feeds.addresses import web_address

_LONGEST_NAME, _MOST_COMPARED = 200, 2_000


class WriterDirectory:
    """Writers by number. `shown` marks who may be seen, and the explorer's other parts share it."""

    def __init__(self, view: View, allowed: Array | None) -> None:
        self._view, self.keys = view, view.corpus.keys.to_list()
        self.names = view.corpus.names.to_list()
        self.post_counts: list[int] = np.diff(view.corpus.post_starts).tolist()
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._folded = list(map(folded, self.names))
        self._order = np.array(sorted(range(len(self.names)), key=self._folded.__getitem__))
        self.shown: Array = view.corpus.discoverable & (True if allowed is None else allowed)
        stored = {each.key: each for each in view.store.writers()}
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
        """The writer with this name, or the only one with it in another case or spelling."""
        if (number := self._numbers.get(tidy(name))) is not None:
            return number if self.shown[number] else None
        wanted = folded(name)
        alike = [each for each in self.alphabetical().tolist() if self._folded[each] == wanted]
        return alike[0] if len(alike) == 1 else None

    def number(self, name: str) -> int:
        """`find`, or an error with near names. The library's own could name a hidden writer."""
        if (number := self.find(name)) is not None:
            return number
        part = folded(name)[:_LONGEST_NAME]
        names = {self._folded[each]: self.names[each] for each in self.alphabetical().tolist()}
        holding = sorted((each for each in names if part and part in each), key=len)
        alike = [each for each in names if each[:1] == part[:1]][:_MOST_COMPARED]
        choices = dict.fromkeys(
            names[each] for each in holding[:5] + get_close_matches(part, alike)
        )
        raise UnknownWriterError(f"No writer here is called {name!r}.", tuple(choices))

    def site(self, name: str) -> str | None:
        return self.urls[self._numbers[name]]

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
