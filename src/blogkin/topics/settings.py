"""Where posts' topics come from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from blogkin.errors import UsageError
from blogkin.validation import Option, Options, PathName, option_group

TopicSource = Literal["classifier", "given", "lda"]
MOST_LDA_TOPICS = 2000


@option_group
class TopicOptions(Options):
    """The source of posts' topics, and the settings of the LDA topic model."""

    section = "topics"

    topics_from: Annotated[TopicSource, Option("where posts' topics come from")] = "classifier"
    classifier: Annotated[
        PathName | None, Option("a classifier made by `topics train`, instead of the shipped one")
    ] = None
    lda_topics: Annotated[
        int, Option("the number of LDA topics", least=2, most=MOST_LDA_TOPICS)
    ] = 74
    alpha: Annotated[
        float | None, Option("LDA's prior on writers' topics (default: 50 / topics)", positive=True)
    ] = None
    beta: Annotated[float, Option("LDA's prior on topics' words", positive=True)] = 0.01
    sweeps: Annotated[int, Option("sweeps of LDA's Gibbs sampler", least=1)] = 200

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.classifier and self.topics_from != "classifier":
            raise UsageError(f'`classifier=` does not go with `topics_from="{self.topics_from}"`.')

    @property
    def topics(self) -> "TopicSettings":
        """These options, grouped as the topic code and its cache keys take them."""
        return TopicSettings(
            source=self.topics_from,
            classifier=Path(self.classifier) if self.classifier else None,
            lda=LdaSettings(
                topics=self.lda_topics, alpha=self.alpha, beta=self.beta, sweeps=self.sweeps
            ),
        )

    def unused_topic_options(self, *, assigns_topics: bool, fits_lda: bool = False) -> list[str]:
        """The keywords that were set but have no effect, given what the query does with topics."""
        used = {"topics_from", "classifier"} if assigns_topics else set()
        if fits_lda or (assigns_topics and self.topics_from == "lda"):
            used |= {"lda_topics", "alpha", "beta", "sweeps"}
        return [name for name in self.only(TopicOptions).changed() if name not in used]


@dataclass(frozen=True, kw_only=True)
class LdaSettings:
    """The topic model's size, priors and length of run. `alpha` is 50 / topics unless set."""

    topics: int = TopicOptions.lda_topics
    alpha: float | None = TopicOptions.alpha
    beta: float = TopicOptions.beta
    sweeps: int = TopicOptions.sweeps


@dataclass(frozen=True, kw_only=True)
class TopicSettings:
    """`classifier` is a file made by `topics train`; without it the shipped one is used."""

    source: TopicSource = TopicOptions.topics_from
    classifier: Path | None = None
    lda: LdaSettings = field(default_factory=LdaSettings)
