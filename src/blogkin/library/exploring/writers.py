"""Who may be seen in the explorer, and how they are found by name."""

import unicodedata

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.compute.times import to_datetime
from blogkin.library.names import tidy
from blogkin.library.view import View
from blogkin.records import Writer
from blogkin.sources.feeds.addresses import web_address


def folded(name: str) -> str:
    """A name without case or accents."""
    letters = unicodedata.normalize("NFKD", name.strip().casefold())
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


class WriterDirectory:
    """Writers by number. `shown` marks who may be seen, and the explorer's other parts share it."""

    def __init__(self, view: View, allowed: Array | None) -> None:
        self._view, self._keys = view, view.corpus.keys.to_list()
        self.names = view.corpus.names.to_list()
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._folded = list(map(folded, self.names))
        self._order = np.array(sorted(range(len(self.names)), key=self._folded.__getitem__))
        self.shown: Array = view.corpus.discoverable & (True if allowed is None else allowed)
        stored = {each.key: each for each in view.store.writers()}
        self.urls = [web_address(stored[key].url) if key in stored else None for key in self._keys]
        self.feeds = [
            web_address(stored[key].feed) if key in stored else None for key in self._keys
        ]

    def __len__(self) -> int:
        return int(np.count_nonzero(self.shown))

    @property
    def posts(self) -> int:
        return int(np.diff(self._view.corpus.post_starts)[self.shown].sum())

    def hide_removed(self) -> None:
        """Stop showing those who were removed, or opted out, since this revision."""
        staying = {each.key for each in self._view.store.writers() if each.discoverable}
        self.shown[[key not in staying for key in self._keys]] = False

    def find(self, name: str) -> int | None:
        """The writer with this name, or the only one with it in another case."""
        if (number := self._numbers.get(tidy(name))) is not None:
            return number if self.shown[number] else None
        wanted = folded(name)
        alike = [each for each in self.named_like(name).tolist() if self._folded[each] == wanted]
        return alike[0] if len(alike) == 1 else None

    def alphabetical(self) -> Array:
        shown: Array = self._order[self.shown[self._order]]
        return shown

    def named_like(self, part: str) -> Array:
        """Those with this in their name: first where it comes early, and the name is short."""
        part = folded(part)
        found = sorted(
            (name.find(part), len(name), number)
            for number, name in enumerate(self._folded)
            if part and part in name and self.shown[number]
        )
        return np.array([number for *_, number in found], np.int64)

    def with_initial(self, name: str, most: int = 2_000) -> list[str]:
        """Some names that start as this one does: few enough to compare letter by letter."""
        initial = folded(name)[:1]
        everyone = self.alphabetical().tolist()
        return [self.names[each] for each in everyone if self._folded[each][:1] == initial][:most]

    def writer(self, number: int) -> Writer:
        corpus = self._view.corpus
        dates = corpus.dates[corpus.post_starts[number] : corpus.post_starts[number + 1]]
        return Writer(
            name=self.names[number],
            posts=len(dates),
            first=to_datetime(int(dates[0])),
            last=to_datetime(int(dates.max())),
            url=self.urls[number],
            feed=self.feeds[number],
        )
