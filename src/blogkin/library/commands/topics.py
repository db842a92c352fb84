"""Listing, assigning and training topics."""

from __future__ import annotations

from pathlib import Path

from blogkin.library.commands.base import Commands
from blogkin.library.hints import Source, describe, training
from blogkin.library.keywords import keyword_options
from blogkin.records import TopicShare
from blogkin.sources.options import ReadOptions
from blogkin.topics.settings import TopicOptions, TopicSettings
from blogkin.validation import PathName


class TopicCommands(Commands):
    @keyword_options(TopicOptions)
    def topics(self, options: TopicOptions) -> list[describe.TopicSummary]:
        """Every topic with its telling words and, if the library has posts, how many are in it."""
        settings = self._topic_settings(options)
        without_posts = settings.source == "classifier" and self.revision == "empty"
        return describe.list_topics(settings, None if without_posts else self.view().workspace)

    @keyword_options(TopicOptions)
    def writer_topics(self, writer: str, options: TopicOptions) -> list[TopicShare]:
        """The share of a writer's posts in each topic, the largest first."""
        settings, view = self._topic_settings(options), self.view()
        return describe.topic_shares(view.workspace, settings, view.corpus, view.number(writer))

    @keyword_options(TopicOptions)
    def classify(self, source: Source, options: TopicOptions) -> list[TopicShare]:
        """The topics of a text, given as to `match`. A classifier needs no posts in the library."""
        settings = self._topic_settings(options)
        standalone = settings.source == "classifier"
        with self._external(source, ReadOptions(), one_writer=True, standalone=standalone) as text:
            workspace = text if standalone else self.view().workspace
            return describe.topic_shares(workspace, settings, text.corpus, 0)

    @keyword_options(ReadOptions)
    def train_topics(
        self, source: PathName, output: PathName, options: ReadOptions
    ) -> training.TrainingReport:
        """Make a file for the `classifier` option, from a labelled table or a Curlie dump."""
        return training.train_classifier(
            Path(source),
            Path(output),
            options=options,
            language=self.text_settings.language,
            seed=self.seed,
            executor=self._executor.local,
        )

    def _topic_settings(self, options: TopicOptions) -> TopicSettings:
        self._note_unused(options.unused_topic_options(assigns_topics=True))
        return options.topics
