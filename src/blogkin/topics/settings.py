"""Where posts' topics come from."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from blogkin.errors import UsageError

TopicSource = Literal["classifier", "given", "lda"]
MOST_LDA_TOPICS = 2000


@dataclass(frozen=True, kw_only=True)
class LdaSettings:
    """The topic model's size, priors and length of run. `alpha` is 50 / topics unless set."""

    topics: int = 74
    alpha: float | None = None
    beta: float = 0.01
    sweeps: int = 200

    def __post_init__(self) -> None:
        if not 2 <= self.topics <= MOST_LDA_TOPICS:
            raise UsageError(f"The topic model takes 2 to {MOST_LDA_TOPICS:,} topics.")
        for name, prior in (("alpha", self.alpha), ("beta", self.beta)):
            if prior is not None and not 0 < prior < math.inf:
                raise UsageError(f"The topic model's {name} must be a number above 0.")
        if self.sweeps < 1:
            raise UsageError("The topic model needs at least 1 sweep.")


@dataclass(frozen=True, kw_only=True)
class TopicSettings:
    """`classifier` is a file made by `topics train`; without it the shipped one is used."""

    source: TopicSource = "classifier"
    classifier: Path | None = None
    lda: LdaSettings = field(default_factory=LdaSettings)

    def __post_init__(self) -> None:
        if self.source not in get_args(TopicSource):
            raise UsageError(
                f"--topics-from must be classifier, given or lda, not {self.source!r}."
            )
        if self.classifier is not None and self.source != "classifier":
            raise UsageError(f"--classifier does not go with --topics-from {self.source}.")
