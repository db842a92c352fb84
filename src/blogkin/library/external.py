"""A text, or writers from outside the library, counted as the library's own posts are."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from blogkin.compute.executor import Executor
from blogkin.errors import InputError
from blogkin.library.adding import fill_temporary, unlisted
from blogkin.library.options import Notify
from blogkin.sources.batch import Batch
from blogkin.sources.decoding import decode
from blogkin.sources.documents.front_matter import split_front_matter
from blogkin.sources.documents.post import Document, read_document
from blogkin.sources.files import File, disk_file
from blogkin.sources.formats import Format, format_of
from blogkin.sources.identity import WriterInfo
from blogkin.sources.options import ReadOptions
from blogkin.sources.reading import Source, plain_text_batch
from blogkin.store.cache import Cache
from blogkin.store.temporary import TemporaryStore
from blogkin.text.corpus import Corpus
from blogkin.text.indexing import index_store
from blogkin.text.settings import TextSettings
from blogkin.text.workspace import Workspace

_TEXT_KEY = "\x1ftext"  # no writer has it, so a writer called "text" can still be matched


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
    """A temporary workspace of a source's posts, held to the terms that `library` selected.

    `library` is None for a text that is only classified.
    """
    with closing(TemporaryStore(executor)) as temporary:
        _read_into(temporary, source, reading, executor, notify)
        all_terms = TextSettings(language=settings.language)
        language = library.language if library else "en"
        _, arrays = index_store(temporary, Cache(), all_terms, executor, language)
        corpus = Corpus.unpack(arrays)
        if library and settings != all_terms:
            selected = library.terms.find_all(corpus.terms.to_list()) >= 0
            corpus = replace(corpus, counts=corpus.counts.where(selected[corpus.counts.columns]))
        yield Workspace(corpus, executor, seed, temporary, notify=notify)


def _read_into(
    temporary: TemporaryStore,
    source: Source,
    reading: ReadOptions,
    executor: Executor,
    notify: Notify,
) -> None:
    if isinstance(source, str):
        temporary.read([partial(_text_batch, source, "text", reading)], executor)
        return
    sources = unlisted([source])
    if len(sources) == 1 and (file := _lone_document(sources[0])):
        temporary.read([partial(_document_batch, file, reading)], executor)
        return
    report = fill_temporary(temporary, executor, sources, reading)
    for note in report.notes:
        notify(note)
    for reason, count in report.skipped.items():
        notify(f"Skipped {count:,}: {reason}")
    for failure in report.failed_feeds:
        notify(failure.message)
    if not report.writers:
        raise InputError("The source holds no public posts to match.")


def _lone_document(source: Source) -> File | None:
    if not (isinstance(source, str | os.PathLike) and os.path.isfile(source)):  # noqa: PTH113
        return None
    file = disk_file(Path(source))
    kind = format_of(file)
    return file if kind is Format.DOCUMENT or (kind is Format.OTHER and not file.suffix) else None


def _document_batch(file: File, reading: ReadOptions) -> Batch:
    """A document without an author goes by its own name. Nothing is stored, so a draft will do."""
    data, name = file.read(), file.place.name
    batch = read_document(data, Document(origin=file.origin, blog=name, id=name), reading)
    if len(batch.posts):
        return batch
    details, body = split_front_matter(decode(data, file.origin, reading.encoding), file.origin)
    return _text_batch(f"{details.get('title') or ''}\n{body}", name, reading)


def _text_batch(text: str, name: str, reading: ReadOptions) -> Batch:
    batch = plain_text_batch(text, reading.writer or name)
    if reading.writer:
        return batch
    posts = batch.posts.with_columns(writers=pl.lit([_TEXT_KEY]))
    return Batch(posts=posts, writers={_TEXT_KEY: WriterInfo(name=name)})
