"""`Library`: the one object that programs, the command line and the web pages talk to.

Each method receives its keywords as one frozen, validated options object (see keywords.py), and
passes only that down. Heavy modules are imported on use.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from blogkin.errors import InputError, require_web_extra
from blogkin.evaluation.profiles.settings import OptimumOptions, ProfileEvaluationOptions
from blogkin.friends.settings import MethodSettings
from blogkin.library.collection import PostCollection
from blogkin.library.friend_search import FriendSearch
from blogkin.library.hints import Source, describe, pl, training
from blogkin.library.keywords import keyword_options
from blogkin.library.options import (
    AllFriendsOptions,
    AppOptions,
    CommunityOptions,
    FriendEvaluationOptions,
    FriendOptions,
    LibraryOptions,
    LiveExplorerOptions,
    MatchOptions,
    SheetOptions,
    SiteOptions,
    TemporaryLibraryOptions,
    WhyMatchOptions,
)
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Communities, Friend, Pick, TopicShare, Why
from blogkin.sources.options import ReadOptions
from blogkin.text.workspace import Workspace
from blogkin.topics.settings import TopicOptions, TopicSettings
from blogkin.validation import PathName
from blogkin.wording import keyword_list


@keyword_options(LibraryOptions)
def open(options: LibraryOptions) -> Library:
    """The library in a folder, which the first `add` makes; with no path, one in memory."""
    return Library(**options.changed())


@keyword_options(TemporaryLibraryOptions).after_sources
def read(*sources: Source, options: TemporaryLibraryOptions) -> Library:
    """A read-only library of some sources, which keeps nothing. The quickest way to one answer."""
    return Library.of_sources(sources, options)


class Library(PostCollection):
    """Posts by many writers, and all that can be asked of them."""

    @keyword_options(FriendOptions)
    def friends(self, writer: str, options: FriendOptions) -> list[Friend]:
        """A writer's latent friends, the closest first, each with a few shared words."""
        number = self.view().number(writer)
        search = self._search(options)
        return search.records(search.lists(np.array([number])))

    @keyword_options(AllFriendsOptions)
    def all_friends(self, options: AllFriendsOptions) -> pl.DataFrame:
        """Everyone's friends, as `writer, rank, friend, score, strength`, and `words` if asked."""
        search = self._search(options)
        return search.frame(search.lists(), words=options.words)

    @keyword_options(MatchOptions)
    def match(self, source: Source, options: MatchOptions) -> list[Friend]:
        """Friends for a text, or for writers outside the library. Nothing is stored or refitted.

        A `str` is always the text itself, so that it is safe to pass on what a stranger typed.
        Give a file as a `Path`, and addresses or several sources as a list.
        """
        with self._external(source, options.read_options) as external:
            search = self._search(options, external)
            return search.records(search.lists(), closest=True)

    @keyword_options(MethodSettings)
    def why(self, a: str, b: str, options: MethodSettings) -> Why:
        """What two writers have in common: topics, telling words and their closest posts."""
        view = self.view()
        first, second = view.number(a), view.number(b)
        return self._search(options.only(FriendOptions), shows_topics=True).explain(first, second)

    @keyword_options(WhyMatchOptions)
    def why_match(self, source: Source, writer: str, options: WhyMatchOptions) -> Why:
        """`why` for a text or one outside writer, given as to `match`."""
        number = self.view().number(writer)
        with self._external(source, options.read_options, one_writer=True) as external:
            search = self._search(options.only(FriendOptions), external, shows_topics=True)
            return search.explain(0, number)

    @keyword_options(ProfileSettings)
    def profile(self, writer: str, options: ProfileSettings) -> list[Pick]:
        """The few posts that stand for a writer, the best place to start first."""
        from blogkin.library.picks import picks

        view = self.view()
        return list(picks(view, np.array([view.number(writer)]), options))

    @keyword_options(ProfileSettings)
    def all_profiles(self, options: ProfileSettings) -> pl.DataFrame:
        """Everyone's picks, as `writer, rank, id, date, title, url, text, share, words`."""
        from blogkin.library.picks import picks_frame

        return picks_frame(self.view(), options)

    @keyword_options(CommunityOptions)
    def communities(self, options: CommunityOptions) -> Communities:
        """A list of circles of writers, the largest first, with its `areas` and `unplaced`."""
        from blogkin.communities import find_circles, named_circles

        search = self._search(options)
        workspace = search.scorer.members.workspace
        circles = find_circles(workspace, search.lists_of_the_listed(), options.resolution)
        return named_circles(workspace.corpus, circles)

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

    @keyword_options(FriendEvaluationOptions)
    def evaluate_friends(self, options: FriendEvaluationOptions) -> pl.DataFrame:
        """Precision, hit rate, hub share and coverage of each method, against one kind of truth."""
        from blogkin.library.evaluating import friend_scores

        return friend_scores(self.view(), options)

    @keyword_options(SheetOptions)
    def judging_sheet(self, options: SheetOptions) -> pl.DataFrame:
        """A blind, shuffled sheet of the methods' pooled lists for a sample of writers."""
        from blogkin.library.evaluating import sheet

        return sheet(self.view(), options)

    @keyword_options(ProfileEvaluationOptions)
    def evaluate_profiles(
        self, labels: PathName, options: ProfileEvaluationOptions
    ) -> pl.DataFrame:
        """How well blogs are classified from the posts that each method picks.

        `labels` is a `writer,label` file.
        """
        from blogkin.evaluation.profiles.classifying import evaluate_profiles
        from blogkin.library.evaluating import labels_of

        view = self.view()
        return evaluate_profiles(view.workspace, labels_of(view, labels), options)

    @keyword_options(OptimumOptions)
    def greedy_against_best(self, options: OptimumOptions) -> pl.DataFrame:
        """How near greedy selection comes to the best picks of small blogs, by brute force."""
        from blogkin.evaluation.profiles.optimum import greedy_against_best

        return greedy_against_best(self.view().workspace, options)

    @keyword_options(SiteOptions)
    def write_site(self, folder: PathName, options: SiteOptions) -> int:
        """Write or update the explorer as static files, and return how many writers have a page."""
        require_web_extra()
        from blogkin.library.exploring.explorer import Explorer
        from blogkin.web.site import build_site

        explorer = Explorer(self, **options.changed())
        build_site(explorer, folder)
        return len(explorer.writers)

    @keyword_options(AppOptions)
    def web_app(self, options: AppOptions) -> Callable[..., Awaitable[None]]:
        """The explorer and its JSON API as an ASGI app, which follows the library's changes."""
        require_web_extra()
        from blogkin.library.exploring.live import LiveExplorer
        from blogkin.web.app import create_app

        live = LiveExplorer(self, **options.only(LiveExplorerOptions).changed())
        return create_app(live, hosts=options.hosts)

    def _search(
        self,
        options: FriendOptions,
        external: Workspace | None = None,
        *,
        shows_topics: bool = False,
    ) -> FriendSearch:
        self._note_unused(options.unused(shows_topics=shows_topics))
        return FriendSearch(self.view(), options, external)

    def _topic_settings(self, options: TopicOptions) -> TopicSettings:
        self._note_unused(options.unused_topic_options(assigns_topics=True))
        return options.topics

    def _note_unused(self, keywords: Sequence[str]) -> None:
        if keywords:
            names = keyword_list(keywords)
            self._notify(f"{names}: no effect with this method and source of topics.")

    @contextmanager
    def _external(
        self,
        source: Source,
        reading: ReadOptions,
        *,
        one_writer: bool = False,
        standalone: bool = False,
    ) -> Iterator[Workspace]:
        """A text or source from outside the library; if `standalone`, its posts are not needed."""
        from blogkin.library.external import external_workspace

        with external_workspace(
            source,
            reading,
            library=None if standalone else self.view().corpus,
            settings=self.text_settings,
            executor=self._executor.local,
            seed=self.seed,
            notify=self._notify,
        ) as workspace:
            if one_writer and (count := workspace.corpus.writer_count) > 1:
                raise InputError(f"The source holds {count:,} writers. Give one, or use `writer=`.")
            yield workspace
