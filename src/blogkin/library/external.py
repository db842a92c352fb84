"""A text, or writers from outside the library, counted as the library's own posts are."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from typing import cast

from blogkin.compute.executor import Executor
from blogkin.library.hints import Source
from blogkin.library.options import Notify
from blogkin.sources.options import ReadOptions
from blogkin.store.cache import Cache
from blogkin.store.post_store import PostStore
from blogkin.text.corpus import Corpus
from blogkin.text.settings import TextSettings
from blogkin.text.workspace import Workspace


@dataclass(frozen=True, slots=True)
class External:
    """Query writers from outside the library.

    Where they are rows of a table and not people, `bylines` holds each one's authors.
    """

    workspace: Workspace
    bylines: Sequence[Sequence[str]] | None = None


@contextmanager
def external_workspace(
    source: Source,
    reading: ReadOptions,
    *,
    library: Corpus | None,
    settings: TextSettings,
    executor: Executor,
    seed: int,
    notify: Notify,
) -> Iterator[Workspace]:
    """A temporary workspace of a source's posts, without the terms that `library` filtered out.

    `library` is None for a text that is only classified.
    """
    from blogkin.library.external_text import LoneText, lone_post

    all_terms = TextSettings(language=settings.language)
    language = library.language if library else "en"
    with ExitStack() as cleanup:
        post = lone_post(source, reading)
        if text := post and LoneText.of(post):
            from blogkin.text.single_post import corpus_of_post

            store = cast(PostStore, text)  # reasons only ever ask it for posts
            corpus = corpus_of_post(
                text.post,
                name=text.name,
                key=text.key,
                language=settings.language,
                fallback_language=language,
            )
        else:
            from blogkin.library.external_sources import read_into
            from blogkin.store.temporary import TemporaryStore
            from blogkin.text.indexing import index_store

            store = temporary = cleanup.enter_context(closing(TemporaryStore(executor)))
            read_into(temporary, post or source, reading, executor, notify)
            corpus = Corpus.unpack(index_store(store, Cache(), all_terms, executor, language)[1])
        if library and settings != all_terms:
            selected = library.terms.find_all(corpus.terms.to_list()) >= 0
            corpus = replace(corpus, counts=corpus.counts.where(selected[corpus.counts.columns]))
        yield Workspace(corpus, executor, seed, store, notify=notify)
