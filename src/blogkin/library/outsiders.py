"""A text, or writers from outside the library, counted as the library's own posts are."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

import polars as pl

from blogkin.compute.executor import Executor
from blogkin.errors import InputError
from blogkin.library.adding import fill_spool
from blogkin.sources.batch import Batch
from blogkin.sources.identity import WriterInfo
from blogkin.sources.options import ReadOptions
from blogkin.sources.reading import Source, plain_text_batch
from blogkin.store.cache import Cache
from blogkin.store.spool import Spool
from blogkin.text.corpus import Corpus
from blogkin.text.indexing import index_shelf
from blogkin.text.settings import TextSettings
from blogkin.text.workspace import Workspace

_TEXT_KEY = "\x1ftext"  # no writer has it, so a writer called "text" can still be matched


@contextmanager
def outsiders(
    source: Source,
    reading: ReadOptions,
    settings: TextSettings,
    main_language: str,
    executor: Executor,
    seed: int,
    notify: Callable[[str], None],
) -> Iterator[Workspace]:
    with closing(Spool(executor)) as spool:
        if isinstance(source, str):
            spool.read([partial(_text_batch, source, reading.writer or "text")], executor)
        else:
            several = isinstance(source, list | tuple) and all(
                isinstance(each, str | os.PathLike) for each in source
            )
            report = fill_spool(spool, executor, list(source) if several else [source], reading)  # type: ignore[arg-type]
            for failure in report.failed_feeds:
                notify(failure.message)
            if not report.writers:
                raise InputError("The source holds no public posts to match.")
        # Feature selection is the library's affair: an outsider's terms are simply known or not.
        own = TextSettings(language=settings.language)
        _, arrays = index_shelf(spool, Cache(), own, executor, main_language)
        yield Workspace(Corpus.unpack(arrays), executor, seed, spool, notify=notify)


def _text_batch(text: str, name: str) -> Batch:
    posts = plain_text_batch(text, name).posts.with_columns(writers=pl.lit([_TEXT_KEY]))
    return Batch(posts=posts, writers={_TEXT_KEY: WriterInfo(name=name)})
