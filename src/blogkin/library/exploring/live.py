"""An explorer that follows a library while other programs change it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from blogkin.compute.executor import no_progress
from blogkin.library.exploring.explorer import Explorer
from blogkin.library.exploring.options import LiveExplorerOptions
from blogkin.library.facade import Library
from blogkin.library.keywords import keyword_options

_POLL_SECONDS, _RETRY_SECONDS = 0.5, 5.0


class LiveExplorer:
    """Answers from one revision while the next is built, and then swaps."""

    @keyword_options(LiveExplorerOptions)
    def __init__(self, library: Library, options: LiveExplorerOptions) -> None:
        """Build the first explorer. Later ones are built within `following`."""
        self._library, self._options = library, options
        workspace = library.view().workspace
        self._prepared: tuple[Callable[[Explorer], object], ...] = ()
        self._explorer = self._build()
        self._checked = self._explorer, ""
        self._notify = workspace.notify
        # From here on, several threads would draw their bars over each other.
        workspace.executor.progress = no_progress

    def current(self) -> Explorer:
        """The latest explorer that is ready. A removed writer is gone from it at once."""
        state = self._explorer, self._library.revision
        if state != self._checked:
            state[0].writers.hide_removed()
            self._checked = state
        return state[0]

    def prepare(self, *derived: Callable[[Explorer], object]) -> None:
        """Make these now, and for each later explorer before it answers, so no visitor waits."""
        self._prepared = derived
        for make in derived:
            self._explorer.derived(make)

    def catch_up(self) -> None:
        """Build the present revision, if it is a new one, and swap it in."""
        if self._library.revision != self._explorer.revision:
            self._explorer = self._build()

    @contextmanager
    def following(self) -> Iterator[None]:
        """Within it, a thread catches up with every change."""
        stop = threading.Event()
        threading.Thread(target=self._follow, args=(stop,), daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def _follow(self, stop: threading.Event) -> None:
        last_error = ""
        while not stop.wait(_POLL_SECONDS):
            try:
                self.catch_up()
            except Exception as error:  # the last revision still answers, and the next may build
                if last_error != (last_error := str(error)):
                    self._notify(f"Cannot take in the library's latest change: {error}")
                stop.wait(_RETRY_SECONDS)

    def _build(self) -> Explorer:
        explorer = Explorer(self._library, **self._options.changed())
        explorer.prepare()
        for make in self._prepared:
            explorer.derived(make)
        return explorer
