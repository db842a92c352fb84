"""The one object that programs, the command line and the web pages talk to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from blogkin.errors import InputError, UsageError
from blogkin.library.collection import PostCollection
from blogkin.library.options import (
    FriendOptions,
    MethodOptions,
    OpenOptions,
    PathName,
    ProfileOptions,
    ReadingOptions,
    SourceOptions,
    TopicOptions,
    idle_topic_options,
    list_settings,
    method_settings,
    refuse_unknown,
    topic_settings,
)
from blogkin.profiles.settings import PROFILE_METHODS, ProfileSettings
from blogkin.records import Community, Friend, Pick, TopicShare, Why
from blogkin.sources.options import ReadOptions
from blogkin.text.workspace import Workspace

if TYPE_CHECKING:
    import polars as pl

    from blogkin.library.friend_search import FriendSearch
    from blogkin.sources.reading import Source
    from blogkin.topics.describe import TopicSummary
    from blogkin.topics.settings import TopicSettings
    from blogkin.topics.training import TrainingReport

EVALUATED_METHODS = ("kin", "cosine", "lda", "coarse-count", "coarse-sum", "two-level")


def open(path: PathName | None = None, **options: Unpack[OpenOptions]) -> Library:
    """The library in a folder, which the first `add` makes; with no path, one in memory."""
    return Library(path, **options)


def read(*sources: Source, **options: Unpack[ReadingOptions]) -> Library:
    """A read-only library of some sources, which keeps nothing. The quickest way to one answer."""
    refuse_unknown(options, ReadingOptions)
    return Library.of_sources(sources, dict(options))


class Library(PostCollection):
    """Posts by many writers, and all that can be asked of them."""

    def friends(self, writer: str, **options: Unpack[FriendOptions]) -> list[Friend]:
        """A writer's latent friends, the closest first, each with a few shared words."""
        self._check(options, FriendOptions)
        number = self.view().number(writer)
        search = self._search(options)
        return search.records(search.lists(np.array([number])))

    def all_friends(self, *, words: bool = False, **options: Unpack[FriendOptions]) -> pl.DataFrame:
        """Everyone's friends, as `writer, rank, friend, score, strength`, and `words` if asked."""
        self._check(options, FriendOptions)
        search = self._search(options)
        return search.frame(search.lists(), words=words)

    def match(
        self,
        source: Source,
        *,
        reading: SourceOptions | None = None,
        **options: Unpack[FriendOptions],
    ) -> list[Friend]:
        """Friends for a text, or for writers outside the library. Nothing is stored or refitted.

        A `str` is always the text itself, so that it is safe to pass on what a stranger typed.
        Give a file as a `Path`, and addresses or several sources as a list.
        """
        self._check(options, FriendOptions)
        if options.get("mutual"):
            raise UsageError("--mutual needs both writers in the library; use `friends`.")
        with self._outsiders(source, reading) as outsiders:
            search = self._search(options, outsiders)
            return search.records(search.lists(), closest=True)

    def why(self, a: str, b: str, **options: Unpack[MethodOptions]) -> Why:
        """What two writers have in common: topics, telling words and their closest posts."""
        self._check(options, MethodOptions, shows_topics=True)
        view = self.view()
        first, second = view.number(a), view.number(b)
        if first == second:
            raise UsageError(f"{a!r} and {b!r} are one writer. Name two.")
        return self._search(options).explain(first, second)

    def why_match(
        self,
        source: Source,
        writer: str,
        *,
        reading: SourceOptions | None = None,
        **options: Unpack[MethodOptions],
    ) -> Why:
        """`why` for a text or one outside writer, given as to `match`."""
        self._check(options, MethodOptions, shows_topics=True)
        number = self.view().number(writer)
        with self._outsiders(source, reading, alone=True) as outsider:
            return self._search(options, outsider).explain(0, number)

    def profile(self, writer: str, **options: Unpack[ProfileOptions]) -> list[Pick]:
        """The few posts that stand for a writer, the best place to start first."""
        from blogkin.library.picks import picks

        refuse_unknown(options, ProfileOptions)
        settings, view = ProfileSettings(**options), self.view()
        return list(picks(view, np.array([view.number(writer)]), settings))

    def all_profiles(self, **options: Unpack[ProfileOptions]) -> pl.DataFrame:
        """Everyone's picks, as `writer, rank, id, date, title, url, text, share, words`."""
        from blogkin.library.picks import picks_frame

        refuse_unknown(options, ProfileOptions)
        settings = ProfileSettings(**options)
        return picks_frame(self.view(), settings)

    def communities(
        self, *, resolution: float = 1.0, **options: Unpack[FriendOptions]
    ) -> list[Community]:
        """Circles of writers in the friend graph. A higher `resolution` gives smaller ones."""
        from blogkin.communities import find_circles, named_circles

        self._check(options, FriendOptions)
        if not 0 < resolution < np.inf:
            raise UsageError("--resolution must be a number above 0.")
        search = self._search(options)
        workspace = search.scorer.members.workspace
        circles = find_circles(workspace, search.lists_of_the_listed(), resolution)
        return named_circles(workspace.corpus, circles)

    def topics(self, **options: Unpack[TopicOptions]) -> list[TopicSummary]:
        """Every topic with its telling words and, if the library has posts, how many are in it."""
        from blogkin.topics.describe import list_topics

        settings = self._topic_settings(options)
        bare = settings.source == "classifier" and self.revision == "empty"
        return list_topics(settings, None if bare else self.view().workspace)

    def writer_topics(self, writer: str, **options: Unpack[TopicOptions]) -> list[TopicShare]:
        """The share of a writer's posts in each topic, the largest first."""
        from blogkin.topics.describe import topic_shares

        settings, view = self._topic_settings(options), self.view()
        return topic_shares(view.workspace, settings, view.corpus, view.number(writer))

    def classify(self, source: Source, **options: Unpack[TopicOptions]) -> list[TopicShare]:
        """The topics of a text, given as to `match`. A classifier needs no posts in the library."""
        from blogkin.topics.describe import topic_shares

        settings = self._topic_settings(options)
        bare = settings.source == "classifier"
        with self._outsiders(source, None, alone=True, bare=bare) as text:
            return topic_shares(text if bare else self.view().workspace, settings, text.corpus, 0)

    def train_topics(
        self, source: PathName, output: PathName, **options: Unpack[SourceOptions]
    ) -> TrainingReport:
        """Make a file for the `classifier` option, from a labelled table or a Curlie dump."""
        from blogkin.topics.training import train_classifier

        refuse_unknown(options, SourceOptions)
        return train_classifier(
            Path(source),
            Path(output),
            options=ReadOptions(**options),
            language=self.text_settings.language,
            seed=self.seed,
            executor=self._executor.local,
        )

    def evaluate_friends(
        self,
        *,
        methods: Sequence[str] = EVALUATED_METHODS,
        labels: PathName | None = None,
        pairs: PathName | None = None,
        judgements: Sequence[PathName] = (),
        known: PathName | None = None,
        **options: Unpack[FriendOptions],
    ) -> pl.DataFrame:
        """Precision, hit rate, hub share and coverage of each method, against one kind of truth."""
        from blogkin.library.evaluating import friend_scores

        refuse_unknown(options, FriendOptions)
        return friend_scores(
            self.view(),
            methods,
            options,
            labels=labels,
            pairs=pairs,
            judgements=judgements,
            known=known,
        )

    def judging_sheet(
        self,
        *,
        methods: Sequence[str] = EVALUATED_METHODS,
        writers: int = 30,
        **options: Unpack[FriendOptions],
    ) -> pl.DataFrame:
        """A blind, shuffled sheet of the methods' pooled lists for a sample of writers."""
        from blogkin.library.evaluating import sheet

        refuse_unknown(options, FriendOptions)
        return sheet(self.view(), methods, writers, options)

    def evaluate_profiles(
        self,
        labels: PathName,
        *,
        methods: Sequence[str] = PROFILE_METHODS,
        sizes: Sequence[int] = (3, 5, 10, 30),
        splits: int = 10,
        min_posts: int = 1,
        classes: int | None = None,
    ) -> pl.DataFrame:
        """How well blogs are classified from the posts that each method picks."""
        from blogkin.evaluation.profiles.classifying import evaluate_profiles
        from blogkin.library.evaluating import labels_of

        view = self.view()
        return evaluate_profiles(
            view.workspace,
            labels_of(view, labels),
            methods=methods,
            sizes=sizes,
            splits=splits,
            min_posts=min_posts,
            classes=classes,
        )

    def greedy_against_best(self, **which: Sequence[Any]) -> pl.DataFrame:
        """How near greedy comes to small blogs' best picks, for some `methods` and `sizes`."""
        from blogkin.evaluation.profiles.optimum import greedy_against_best

        return greedy_against_best(self.view().workspace, **which)

    def _check(
        self, options: Mapping[str, object], known: type, *, shows_topics: bool = False
    ) -> None:
        """Refuse bad options before anything is built, and speak of idle ones."""
        refuse_unknown(options, known)
        method_settings(options)
        list_settings(options)
        if idle := idle_topic_options(options, shows_topics=shows_topics):
            self._notify(f"{', '.join(idle)}: no effect with this method and source of topics.")

    def _topic_settings(self, options: TopicOptions) -> TopicSettings:
        self._check(options, TopicOptions, shows_topics=True)
        return topic_settings(options)

    def _search(
        self, options: Mapping[str, object], outsiders: Workspace | None = None
    ) -> FriendSearch:
        from blogkin.library.friend_search import FriendSearch

        return FriendSearch(self.view(), options, outsiders)

    @contextmanager
    def _outsiders(
        self,
        source: Source,
        reading: SourceOptions | None,
        *,
        alone: bool = False,
        bare: bool = False,
    ) -> Iterator[Workspace]:
        from blogkin.library.outsiders import Host, outsiders

        refuse_unknown(reading or {}, SourceOptions)
        corpus = None if bare else self.view().corpus
        host = Host(corpus, self.text_settings, self._executor.local, self.seed, self._notify)
        with outsiders(source, ReadOptions(**reading or {}), host) as found:
            if alone and (count := found.corpus.writer_count) > 1:
                raise InputError(f"The source holds {count:,} writers. Give one, or use --writer.")
            yield found
