"""The few options that a visitor may set, and the bounds on what these can have built."""

import threading
import time
from collections.abc import Collection, Mapping
from concurrent.futures import Future
from typing import Any

from blogkin.errors import BlogkinError, UsageError
from blogkin.friends.methods import METHODS, methods_taking, takes_option
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import MethodSettings, start_of
from blogkin.library.options import FriendOptions
from blogkin.text.workspace import Workspace
from blogkin.validation import require_known

# Fields of FriendOptions. None of them may name a file or an address.
VISITOR_OPTIONS = ("method", "topic", "decay", "active_since", "top", "strangers")
DECAYS = (0.0, 0.1, 0.5)
MOST_FRIENDS = 50
PATIENCE_SECONDS = 3.0
_MOST_KEPT = 6
_FITTING = threading.Lock()


class NotReadyError(BlogkinError):
    """A model is being built in the background. Ask again in a moment."""


def visitor_query(
    default: FriendOptions, chosen: Mapping[str, Any], topics: Collection[str]
) -> FriendOptions:
    """The explorer's `default` query with a visitor's options, if these are on offer."""
    if not chosen:
        return default
    require_known(chosen, VISITOR_OPTIONS)
    method, offered = chosen.get("method", default.method), offered_methods(default.method)
    if method not in offered:
        raise UsageError(f"The method must be one of {', '.join(offered)}.")
    if "topic" in chosen and chosen["topic"] not in topics:
        raise UsageError(f"No post here is in a topic called {chosen['topic']!r}.")
    if chosen.get("decay", 0) not in DECAYS:
        raise UsageError(f"The time sensitivity must be one of {', '.join(map(str, DECAYS))}.")
    if chosen.get("decay") and not takes_option(method, "decay"):
        timed = " or ".join(name for name in methods_taking("decay") if name in offered)
        raise UsageError(f"The {method} method takes no account of time. Try {timed}.")
    if chosen.get("top", 1) not in range(1, MOST_FRIENDS + 1):
        raise UsageError(f"A list holds from 1 to {MOST_FRIENDS} writers.")
    try:
        start_of("active_since", chosen.get("active_since", "2000"))
    except UsageError:
        raise UsageError("“Active since” takes a date, such as 2025 or 2025-06-01.") from None
    kept = default.changed()
    if method != default.method:  # one method's own options do not carry over to another
        kept = {name: value for name, value in kept.items() if not methods_taking(name)}
    return FriendOptions(**kept | dict(chosen))


def offered_methods(default: str) -> tuple[str, ...]:
    """A visitor must not set off a download, so such a method is offered only as the default."""
    return tuple(name for name, info in METHODS.items() if not info.downloads or name == default)


class BackgroundFitter:
    """Fits one method at a time in the background, queues none, and keeps the latest few."""

    def __init__(self, workspace: Workspace, default: MethodSettings) -> None:
        self._workspace, self._default = workspace, Scorer.of(workspace, default)
        self._fitted: dict[MethodSettings, Future[Scorer]] = {}

    def scorer(self, options: MethodSettings) -> Scorer:
        """The fitted method, or NotReadyError if it takes longer than PATIENCE_SECONDS."""
        if (settings := options.only(MethodSettings)) == self._default.settings:
            return self._default
        deadline = time.monotonic() + PATIENCE_SECONDS
        try:
            future = self._fitted.get(settings) or self._start(settings)
            return future.result(max(0, deadline - time.monotonic()))
        except TimeoutError:
            raise NotReadyError("The model for these settings is being built.") from None

    def _start(self, settings: MethodSettings) -> Future[Scorer]:
        if not _FITTING.acquire(timeout=PATIENCE_SECONDS):
            raise TimeoutError
        future: Future[Scorer] = Future()
        self._fitted = dict([*self._fitted.items(), (settings, future)][-_MOST_KEPT:])
        threading.Thread(target=self._fit, args=(settings, future), daemon=True).start()
        return future

    def _fit(self, settings: MethodSettings, future: Future[Scorer]) -> None:
        try:
            future.set_result(Scorer.of(self._workspace, settings))
        except Exception as error:
            future.set_exception(error)
        finally:
            _FITTING.release()
