"""The facade's keyword options, and their translation into each layer's settings."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from datetime import UTC, date, datetime, time
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

from blogkin.compute.executor import Progress
from blogkin.errors import UsageError
from blogkin.friends.settings import COARSE_METHODS, ListSettings, MethodSettings
from blogkin.records import Strength
from blogkin.topics.settings import LdaSettings, TopicSettings

PathName: TypeAlias = str | PathLike[str]
Notify: TypeAlias = Callable[[str], None]
When: TypeAlias = str | date | None
Names: TypeAlias = PathName | Iterable[PathName] | None

_PERIOD = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?")


class OpenOptions(TypedDict, total=False):
    """How a library's text is analysed, where the work runs, and who hears about it."""

    language: str | None
    min_df: int
    max_df: float
    max_terms: int | None
    seed: int
    threads: int | None
    cluster: str | None
    scratch: PathName | None
    progress: Progress
    notify: Notify


class SourceOptions(TypedDict, total=False):
    """How sources are read and fetched."""

    writer: str | None
    by: Literal["author", "blog"] | None
    base_url: str | None
    author_column: str | None
    text_column: str | None
    title_column: str | None
    date_column: str | None
    id_column: str | None
    url_column: str | None
    topic_column: str | None
    comments_column: str | None
    date_order: Literal["dmy", "mdy"] | None
    encoding: str | None
    offline: bool
    full_text: bool
    allow_private_hosts: bool
    max_pages: int


class ReadingOptions(OpenOptions, SourceOptions, total=False):
    """The options of `blogkin.read`."""


class TopicOptions(TypedDict, total=False):
    """Where posts' topics come from."""

    topics_from: Literal["classifier", "given", "lda"]
    classifier: PathName | None
    lda_topics: int
    alpha: float | None
    beta: float
    sweeps: int


class MethodOptions(TopicOptions, total=False):
    """All that a score depends on."""

    method: str
    topic: str | None
    decay: float | None
    coarse: Literal["cosine", "kl"]
    since: When
    until: When
    model: str


class FriendOptions(MethodOptions, total=False):
    """The method, the length of a list, and who may be on it."""

    top: int
    active_since: When
    min_posts: int
    among: Names
    exclude: Names
    mutual: bool
    min_strength: Strength
    include_coauthors: bool


class ProfileOptions(TypedDict, total=False):
    """How posts are picked."""

    method: str
    size: int
    diversity: float | None
    max_words: int | None


def refuse_unknown(options: Mapping[str, object], known: type) -> None:
    """A misspelt keyword must not be ignored."""
    if unknown := sorted(options.keys() - known.__annotations__.keys()):
        raise UsageError(
            f"Unknown option {unknown[0]!r}. The options are {', '.join(known.__annotations__)}."
        )


def picked(options: Mapping[str, Any], settings: Any) -> dict[str, Any]:
    """The options that are fields of a settings class."""
    return {each.name: options[each.name] for each in fields(settings) if each.name in options}


def topic_settings(options: Mapping[str, Any]) -> TopicSettings:
    lda = picked(options, LdaSettings)
    if "lda_topics" in options:
        lda["topics"] = options["lda_topics"]
    classifier = options.get("classifier")
    return TopicSettings(
        source=options.get("topics_from", "classifier"),
        classifier=Path(classifier) if classifier else None,
        lda=LdaSettings(**lda),
    )


def method_settings(options: Mapping[str, Any]) -> MethodSettings:
    chosen = picked(options, MethodSettings)
    chosen["since"] = _moment("--since", options.get("since"))
    chosen["until"] = _moment("--until", options.get("until"), at_end=True)
    return MethodSettings(**chosen, topics=topic_settings(options))


def list_settings(options: Mapping[str, Any]) -> ListSettings:
    chosen = picked(options, ListSettings)
    chosen["active_since"] = _moment("--active-since", options.get("active_since"))
    return ListSettings(**chosen)


def flag(option: str) -> str:
    """A keyword as the command line spells it."""
    return f"--{option.replace('_', '-')}"


def idle_topic_options(options: Mapping[str, Any], *, shows_topics: bool = False) -> list[str]:
    """The topic options that cannot change the result, as flags."""
    method = options.get("method")
    assigns = shows_topics or method in COARSE_METHODS or options.get("topic") is not None
    models = method == "lda" or (assigns and options.get("topics_from") == "lda")
    used = dict.fromkeys(TopicOptions.__annotations__, models)
    used |= {"topics_from": assigns, "classifier": assigns}
    return [flag(name) for name in used if options.get(name) is not None and not used[name]]


def _moment(option: str, when: When, *, at_end: bool = False) -> datetime | None:
    """The first or last instant of a year, month or day; a full time stands for itself."""
    if when is None:
        return None
    try:
        if period := _PERIOD.fullmatch(str(when).strip()):
            year, month, day = period.groups()
            if not at_end:
                return datetime(int(year), int(month or 1), int(day or 1), tzinfo=UTC)
            last_day = day or monthrange(int(year), int(month or 12))[1]
            return datetime.combine(date(int(year), int(month or 12), int(last_day)), time.max, UTC)
        exact = datetime.fromisoformat(str(when).strip())
        return exact.astimezone(UTC) if exact.tzinfo else exact.replace(tzinfo=UTC)
    except (ValueError, OverflowError) as error:
        raise UsageError(
            f"{option} takes a date such as 2024, 2024-05 or 2024-05-31, not {when!r}."
        ) from error
