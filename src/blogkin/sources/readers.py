"""The table of readers: for each format, the one function that turns a file into Parts."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import PurePath

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.batch import Batch, Part
from blogkin.sources.collect import note_batch
from blogkin.sources.decoding import decode, in_memory, legacy_note
from blogkin.sources.documents.post import read_document
from blogkin.sources.exports.blogger import blogger_parts
from blogkin.sources.exports.substack import is_substack_body, substack_parts
from blogkin.sources.feeds.lists import read_opml, read_url_list
from blogkin.sources.feeds.parse import read_feed
from blogkin.sources.files import File
from blogkin.sources.folder_layout import FolderLayout
from blogkin.sources.formats import Format
from blogkin.sources.options import ReadOptions

Reader = Callable[[File, FolderLayout, ReadOptions], Iterator[Part]]


def _feed_parts(file: File, _: FolderLayout, options: ReadOptions) -> Iterator[Part]:
    yield partial(_read_feed, file.content(), file.origin, options)


def _read_feed(content: Callable[[], bytes], origin: str, options: ReadOptions) -> Batch:
    return read_feed(content(), origin, options)


def _opml_parts(file: File, _: FolderLayout, __: ReadOptions) -> Iterator[Part]:
    yield partial(read_opml, file.read(), file.origin)


def _url_list_parts(file: File, _: FolderLayout, options: ReadOptions) -> Iterator[Part]:
    yield partial(read_url_list, decode(file.read(), file.origin, options.encoding), file.origin)


def _document_parts(file: File, folder: FolderLayout, options: ReadOptions) -> Iterator[Part]:
    if is_substack_body(file.place):
        raise InputError(
            f"{file.origin}: only the Substack export's posts.csv says whether this post is "
            "public. Add the whole export."
        )
    data = file.read(limits.MAX_POST_BYTES)
    yield partial(read_document, data, folder.document(file), options)
    if note := legacy_note(in_memory(data), str(PurePath(file.origin).parent), options.encoding):
        yield partial(note_batch, note)


def _on_use(module: str, name: str) -> Reader:
    """A reader that is slow to import."""
    return lambda *given: getattr(import_module(f"blogkin.sources.{module}"), name)(*given)


READERS: dict[Format, Reader] = {
    Format.PARQUET: _on_use("table.parts", "parquet_parts"),
    Format.WORKBOOK: _on_use("table.parts", "workbook_parts"),
    Format.DELIMITED: _on_use("table.parts", "delimited_parts"),
    Format.JSON_LINES: _on_use("table.parts", "json_lines_parts"),
    Format.JSON: _on_use("json_documents", "json_parts"),
    Format.WORDPRESS: _on_use("exports.wordpress", "wordpress_parts"),
    Format.BLOGGER: blogger_parts,
    Format.SUBSTACK: substack_parts,
    Format.FEED: _feed_parts,
    Format.OPML: _opml_parts,
    Format.URL_LIST: _url_list_parts,
    Format.DOCUMENT: _document_parts,
}
