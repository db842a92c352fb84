"""How friends are scored, and who may be one."""

from dataclasses import dataclass, field
from datetime import datetime
from math import inf
from numbers import Integral, Real

from blogkin.errors import UsageError
from blogkin.records import Strength
from blogkin.topics.settings import TopicSettings

FRIEND_METHODS = ("kin", "semantic", "cosine", "lda", "coarse-count", "coarse-sum", "two-level")
TIME_AWARE_METHODS = ("kin", "semantic", "two-level")
COARSE_METHODS = ("coarse-count", "coarse-sum", "two-level")
STRENGTHS: tuple[Strength, ...] = ("weak", "fair", "strong")
DEFAULT_MODEL = "all-MiniLM-L6-v2"
PAPERS_DECAY = 0.5


def require_one_of(option: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise UsageError(f"{option} must be one of {', '.join(choices)}; not {value!r}.")


def _is_rate(value: object) -> bool:
    return isinstance(value, Real) and 0 <= float(value) < inf


def _require_count(option: str, value: object, least: int) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise UsageError(f"{option} is a whole number, at least {least}; not {value!r}.")


@dataclass(frozen=True, kw_only=True)
class MethodSettings:
    """All that a score depends on. `since` and `until` are inclusive, and in UTC."""

    method: str = "kin"
    topic: str | None = None
    decay: float | None = None
    coarse: str = "cosine"
    since: datetime | None = None
    until: datetime | None = None
    model: str = DEFAULT_MODEL
    topics: TopicSettings = field(default_factory=TopicSettings)

    def __post_init__(self) -> None:
        require_one_of("--method", self.method, FRIEND_METHODS)
        require_one_of("--coarse", self.coarse, ("cosine", "kl"))
        if self.decay is not None and not _is_rate(self.decay):
            raise UsageError("--decay is a rate per month, 0 or more.")
        if self.since and self.until and self.since > self.until:
            raise UsageError("--since is later than --until.")
        for option, given, methods in (
            ("--decay", bool(self.decay), TIME_AWARE_METHODS),
            ("--coarse", self.coarse != "cosine", COARSE_METHODS),
            ("--model", self.model != DEFAULT_MODEL, ("semantic",)),
        ):
            if given and self.method not in methods:
                raise UsageError(
                    f"{option} has no effect on --method {self.method}. "
                    f"It goes with {', '.join(methods)}."
                )

    @property
    def rate(self) -> float:
        """The decay in force."""
        if self.decay is not None:
            return self.decay
        return PAPERS_DECAY if self.method == "two-level" else 0.0


@dataclass(frozen=True, kw_only=True)
class ListSettings:
    """How long a list is, and who may be on it."""

    top: int = 10
    active_since: datetime | None = None
    min_posts: int = 1
    mutual: bool = False
    min_strength: str = "weak"
    include_coauthors: bool = False

    def __post_init__(self) -> None:
        require_one_of("--min-strength", self.min_strength, STRENGTHS)
        _require_count("--top", self.top, 1)
        _require_count("--min-posts", self.min_posts, 0)
