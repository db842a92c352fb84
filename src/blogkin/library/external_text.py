"""One text from outside the library, read without Polars, whose import takes as long as a query."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from blogkin.sources import limits
from blogkin.sources.batch import Batch
from blogkin.sources.collect import Collector
from blogkin.sources.identity import WriterInfo, clean_name
from blogkin.sources.json_values import text_of
from blogkin.sources.markup.values import value_to_prose
from blogkin.sources.options import ReadOptions
from blogkin.store.post_store import StoredPost

_TEXT_KEY = "\x1ftext"  # no writer has it, so a writer called "text" can still be matched


class LoneText(NamedTuple):
    """A text with its writer's name and key. It serves as the store of its own corpus."""

    post: StoredPost
    name: str
    key: str

    @staticmethod
    def of(batch: Batch) -> "LoneText | None":
        """None for a text with co-authors."""
        cells = batch.only_post()
        key, *others = cells["writers"]
        post = StoredPost._make(map(cells.get, StoredPost._fields))
        name = batch.writers[key].name if key in batch.writers else key
        return None if others else LoneText(post, name, key)

    def posts(self, refs: Sequence[int]) -> dict[int, StoredPost]:
        return dict.fromkeys(refs, self.post)


def lone_post(source: object, reading: ReadOptions) -> Batch | None:
    """The source as a batch of one post, if it is a string or a single document."""
    if isinstance(source, str):
        return _text_batch(source, "text", reading)
    [path, *more] = source if isinstance(source, list | tuple) and source else [source]
    if more or not isinstance(path, str | os.PathLike) or not os.path.isfile(path):  # noqa: PTH113
        return None
    return _document_batch(Path(path), reading)


def _document_batch(path: Path, reading: ReadOptions) -> Batch | None:
    """A document without an author goes by its own name. Nothing is stored, so a draft will do."""
    from blogkin.sources.decoding import decode
    from blogkin.sources.documents.front_matter import split_front_matter
    from blogkin.sources.documents.post import Document, read_document
    from blogkin.sources.files import disk_file
    from blogkin.sources.formats import Format, format_of

    file = disk_file(path)
    kind = format_of(file)
    if not (kind is Format.DOCUMENT or (kind is Format.OTHER and not file.suffix)):
        return None
    data, name = file.read(), file.place.name
    batch = read_document(data, Document(origin=file.origin, blog=name, id=name), reading)
    if batch.count("posts"):
        return batch
    details, body = split_front_matter(decode(data, file.origin, reading.encoding), file.origin)
    return _text_batch(f"{details.get('title') or ''}\n{body}", name, reading)


def _text_batch(text: str, name: str, reading: ReadOptions) -> Batch:
    limits.check_size(len(text), limits.MAX_POST_BYTES, "The text", "Shorten it.")
    collector = Collector(reading)
    writer = collector.writer(_TEXT_KEY, WriterInfo(name=clean_name(name)))
    collector.add([writer], value_to_prose(text_of(text)).text)
    return collector.batch()
