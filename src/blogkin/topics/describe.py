"""Topics for people to read: what each one is about, and which ones a writer is in."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.rowops import column_counts, transposed
from blogkin.compute.sparse import CSR
from blogkin.errors import UsageError
from blogkin.records import TopicShare
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace
from blogkin.topics.assign import external_topics, post_topics
from blogkin.topics.classifier import load_classifier
from blogkin.topics.features import uses_by_topic
from blogkin.topics.settings import TopicSettings

_WORDS = 8
_LEAST_PROBABILITY = 0.02


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicSummary:
    """A topic, its telling words, and how many of a library's posts are in it."""

    topic: str
    words: tuple[str, ...]
    posts: int | None = None


def list_topics(settings: TopicSettings, workspace: Workspace | None = None) -> list[TopicSummary]:
    """Every topic, each parent before its children. With a classifier, `workspace` may be None."""
    if workspace is None:
        if settings.source != "classifier":
            raise UsageError(f'`topics_from="{settings.source}"` needs a library with posts.')
        names = load_classifier(settings.classifier).names
        described = zip(names, _classifier_words(settings), strict=True)
        return [TopicSummary(topic=name, words=words) for name, words in described]
    topics = post_topics(workspace, settings)
    if settings.source == "classifier":
        telling = _classifier_words(settings)
    elif settings.source == "lda":
        from blogkin.topics.lda.model import topic_model

        model = topic_model(workspace, settings.lda)
        telling = [tuple(model.words(topic, _WORDS)) for topic in range(len(topics.names))]
    else:
        telling = _words_of_posts(workspace.corpus, topics.assigned)
    rows = zip(topics.names, telling, column_counts(topics.assigned).tolist(), strict=True)
    return [TopicSummary(topic=name, words=words, posts=posts) for name, words, posts in rows]


def topic_shares(
    workspace: Workspace, settings: TopicSettings, corpus: Corpus, writer: int
) -> list[TopicShare]:
    """The share of a writer's posts in each topic, or a lone text's probabilities; largest first.

    `corpus` is the workspace's own, or that of texts from outside the library.
    """
    if corpus is workspace.corpus:
        topics = post_topics(workspace, settings)
    else:
        topics = external_topics(workspace, corpus, settings)
    posts = int(corpus.usable_posts[writer])
    assigned = topics.assigned[slice(*corpus.post_starts[writer : writer + 2])]
    numbers, counts = np.unique(assigned.columns, return_counts=True)
    shares = counts / max(posts, 1)
    if posts == 1:
        every, chances = topics.sums.row(writer)
        shown = (chances >= _LEAST_PROBABILITY) | np.isin(every, numbers)
        numbers, shares = every[shown], chances[shown]
    return [
        TopicShare(topic=topics.names[numbers[place]], share=float(shares[place]))
        for place in np.lexsort((numbers, -shares))
    ]


def _classifier_words(settings: TopicSettings) -> list[tuple[str, ...]]:
    classifier = load_classifier(settings.classifier)
    return [classifier.telling_words(topic, _WORDS) for topic in range(len(classifier.names))]


def _words_of_posts(corpus: Corpus, assigned: CSR) -> list[tuple[str, ...]]:
    """For each topic, the words that many of its posts use and few others do."""
    uses = transposed(uses_by_topic(corpus.counts, assigned))
    importance = uses.with_values(uses.values**2 / (corpus.post_frequency[uses.columns] + 1))
    return [
        tuple(map(corpus.word, terms[np.argsort(-values, kind="stable")[:_WORDS]]))
        for terms, values in map(importance.row, range(len(importance)))
    ]
