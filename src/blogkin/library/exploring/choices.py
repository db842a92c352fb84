"""The few settings that a visitor may choose, and the bounds on what these can have built."""

import threading
import time
from collections.abc import Collection
from concurrent.futures import Future
from copy import copy
from dataclasses import dataclass
from datetime import date

from blogkin.errors import BlogkinError, UsageError
from blogkin.friends.methods import METHODS, takes_option
from blogkin.friends.settings import MethodSettings
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import FriendOptions
from blogkin.library.view import View

DECAYS = (0.0, 0.1, 0.5)
MOST_FRIENDS = 50
PATIENCE_SECONDS = 3.0
_MOST_KEPT = 6
_FITTING = threading.Lock()


class NotReadyError(BlogkinError):
    """A model is being built in the background. Ask again in a moment."""


@dataclass(frozen=True, kw_only=True)
class Choices:
    """None leaves a setting as the explorer was started."""

    method: str | None = None
    topic: str | None = None
    decay: float | None = None
    active_since: date | None = None
    top: int | None = None

    def over(self, base: FriendOptions, topics: Collection[str]) -> FriendOptions:
        """The facade's options: `base`, with these choices in place of its own."""
        options, usual = base.changed(), base.method
        method = self.method or usual
        if method not in offered_methods(usual):
            raise UsageError(f"The method is one of {', '.join(offered_methods(usual))}.")
        if self.topic is not None and self.topic not in topics:
            raise UsageError(f"No post here is in a topic called {self.topic!r}.")
        if self.decay not in (None, *DECAYS):
            raise UsageError(f"The time sensitivity is one of {', '.join(map(str, DECAYS))}.")
        if self.decay and not takes_option(method, "decay"):
            raise UsageError(f"The {method} method takes no account of time. Try kin or two-level.")
        if self.top is not None and not 1 <= self.top <= MOST_FRIENDS:
            raise UsageError(f"A list holds from 1 to {MOST_FRIENDS} writers.")
        if method != usual:
            for particular in ("decay", "coarse", "model"):
                options.pop(particular, None)
        return FriendOptions(
            **options | {name: value for name, value in vars(self).items() if value is not None}
        )


def offered_methods(usual: str) -> tuple[str, ...]:
    """`semantic` may download its model, which is not for a visitor to set off."""
    return tuple(name for name, info in METHODS.items() if not info.downloads or name == usual)


def scoring_only(options: FriendOptions) -> FriendOptions:
    return options.only(MethodSettings).only(FriendOptions)


class Searches:
    """Fits one method at a time in the background, queues none, and keeps the latest few."""

    def __init__(self, view: View, usual: FriendOptions) -> None:
        self._view, self._usual = view, FriendSearch(view, scoring_only(usual))
        self._fitted: dict[MethodSettings, Future[FriendSearch]] = {}

    def get(self, options: FriendOptions) -> FriendSearch:
        if (settings := options.only(MethodSettings)) == self._usual.scorer.settings:
            return copy(self._usual)  # an Asking remembers its latest asker, so threads share none
        deadline = time.monotonic() + PATIENCE_SECONDS
        try:
            future = self._fitted.get(settings) or self._start(settings, options)
            return copy(future.result(max(0, deadline - time.monotonic())))
        except TimeoutError:
            raise NotReadyError("The model for these settings is being built.") from None

    def _start(self, settings: MethodSettings, options: FriendOptions) -> Future[FriendSearch]:
        if not _FITTING.acquire(timeout=PATIENCE_SECONDS):
            raise TimeoutError
        future: Future[FriendSearch] = Future()
        self._fitted = dict([*self._fitted.items(), (settings, future)][-_MOST_KEPT:])
        threading.Thread(target=self._fit, args=(options, future), daemon=True).start()
        return future

    def _fit(self, options: FriendOptions, future: Future[FriendSearch]) -> None:
        try:
            future.set_result(FriendSearch(self._view, scoring_only(options)))
        except Exception as error:
            future.set_exception(error)
        finally:
            _FITTING.release()
