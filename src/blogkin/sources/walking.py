"""From a path to Parts: through folders and archives, to the reader for each file."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath

from blogkin.errors import InputError
from blogkin.records import Failure
from blogkin.sources import archives, limits
from blogkin.sources.batch import Batch, Part, merge_batches
from blogkin.sources.collect import NOT_POSTS, skip_batch
from blogkin.sources.documents.post import read_document
from blogkin.sources.exports import substack
from blogkin.sources.exports.blogger import blogger_parts
from blogkin.sources.exports.wordpress import wordpress_parts
from blogkin.sources.feeds.lists import read_opml, read_url_list
from blogkin.sources.feeds.parse import read_feed
from blogkin.sources.files import File, NotPostsError, decode, disk_file, naming_failures
from blogkin.sources.formats import Format, format_of
from blogkin.sources.json_documents import read_json
from blogkin.sources.neighbourhood import Neighbourhood
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.columns import chosen_columns
from blogkin.sources.table.delimited import delimited_frames
from blogkin.sources.table.json_rows import json_lines_frames
from blogkin.sources.table.parts import frame_parts, parquet_parts, workbook_parts

# Small files are read in groups, so that each is not a batch, and a transaction, of its own.
_GROUP_BYTES = 2 * limits.MB
_GROUP_FILES = 500
_WAITING_PARTS = 4
_WHAT_IS_READ = "blogkin reads tables, feeds, blog exports, and Markdown, text or HTML files."

_PACKED = (Format.COMPRESSED, Format.ZIP, Format.TAR)
_OWN_READERS = {
    Format.PARQUET: parquet_parts,
    Format.WORKBOOK: workbook_parts,
    Format.WORDPRESS: wordpress_parts,
    Format.BLOGGER: blogger_parts,
}
_BLOCK_READERS = {Format.DELIMITED: delimited_frames, Format.JSON_LINES: json_lines_frames}


def path_parts(path: Path, options: ReadOptions) -> Iterator[Part]:
    with naming_failures(str(path)):
        is_folder, is_pipe = path.is_dir(), path.is_fifo()
    if is_folder:
        files, failures = archives.folder_files(path)
        if failures:
            yield partial(Batch, failures=failures)
        yield from _many_parts(str(path), PurePath(path.resolve()), files, options, 0)
        return
    file = disk_file(path)
    if is_pipe:
        check = partial(limits.check_size, limit=limits.MAX_DOCUMENT_BYTES, origin=file.origin)
        with file.open() as stream, archives.copied(stream, file, check) as copy:
            yield from _named_file_parts(copy, [], options)
    else:
        yield from _named_file_parts(file, _companions(path, file), options)


def _companions(path: Path, file: File) -> list[File]:
    """The other files of an export, when the user names its main file."""
    if not path.is_file():
        raise InputError(f"{file.origin}: not an ordinary file or a folder.")
    if file.suffix == ".json":
        paths = [path.with_name("actor.json")]
    else:
        paths = list(path.parent.glob("posts/*.html")) if substack.is_substack_index(file) else []
    return [disk_file(found) for found in paths if found.is_file()]


def _named_file_parts(file: File, companions: list[File], options: ReadOptions) -> Iterator[Part]:
    around = Neighbourhood(file.place.parent, [file, *companions])
    if substack.is_subscriber_list(file.place):
        raise InputError(
            f"{file.origin}: a list of subscribers, which is never read. Add posts.csv."
        )
    if around.why_skipped(file.place) == "draft":
        yield partial(skip_batch, "draft")
    else:
        yield from _file_parts(file, around, options, 0, named=True)


def _many_parts(
    origin: str, root: PurePath, files: list[File], options: ReadOptions, depth: int
) -> Iterator[Part]:
    """Parts for a folder or an archive, in which one bad file does not stop the others."""
    around = Neighbourhood(root, files)
    group: list[tuple[str, Part]] = []
    size = 0
    holds_posts = False
    for file in files:
        for part in _member_parts(file, around, options, depth):
            holds_posts |= part is not _not_posts
            group.append((file.origin, part))
            size += 0 if part is _not_posts else file.size
            if size > _GROUP_BYTES or len(group) == _GROUP_FILES:
                yield partial(_read_group, group)
                group, size = [], 0
    if not holds_posts:
        raise NotPostsError(f"{origin}: holds no file of posts. {_WHAT_IS_READ}")
    if group:
        yield partial(_read_group, group)


def _member_parts(
    file: File, around: Neighbourhood, options: ReadOptions, depth: int
) -> Iterator[Part]:
    if around.is_listed_by_substack(file.place):
        return
    if reason := around.why_skipped(file.place):
        yield _not_posts if reason == NOT_POSTS else partial(skip_batch, reason)
        return
    # A file's first Parts wait for its end, so that all but huge files fail as a whole.
    waiting: list[Part] = []
    remark = ""
    try:
        for part in _file_parts(file, around, options, depth, named=False):
            waiting.append(part)
            if len(waiting) > _WAITING_PARTS:
                remark = " Posts from well before that place were kept."
                yield waiting.pop(0)
    except NotPostsError:
        waiting = [_not_posts]
    except InputError as error:
        waiting = [partial(_failure_batch, file.origin, f"{error}{remark}")]
    yield from waiting


def _file_parts(
    file: File, around: Neighbourhood, options: ReadOptions, depth: int, *, named: bool
) -> Iterator[Part]:
    kind, owner = format_of(file), around.owner(file.place)
    if named and (kind is Format.OTHER or file.suffix == ".txt") and chosen_columns(options):
        kind = Format.DELIMITED
    elif named and kind is Format.OTHER and not file.suffix and file.size:
        kind = Format.DOCUMENT
    if kind in _PACKED:
        yield from _packed_parts(file, kind, around, options, depth + 1, named=named)
    elif kind is Format.DELIMITED and substack.is_substack_index(file):
        yield from substack.substack_parts(file, around.files, options)
    elif kind in _BLOCK_READERS:
        yield from frame_parts(_BLOCK_READERS[kind](file, options), file.origin, owner, options)
    elif kind in _OWN_READERS:
        yield from _OWN_READERS[kind](file, owner, options)
    else:
        yield _whole_file_part(file, kind, around, options)


def _whole_file_part(file: File, kind: Format, around: Neighbourhood, options: ReadOptions) -> Part:
    if kind is Format.FEED:
        return partial(read_feed, file.read(), file.origin, options)
    if kind is Format.OPML:
        return partial(read_opml, file.read(), file.origin)
    if kind is Format.URL_LIST:
        return partial(
            read_url_list, decode(file.read(), file.origin, options.encoding), file.origin
        )
    if kind is Format.JSON:
        actor = around.files.get(file.place.with_name("actor.json"))
        profile = actor.read(limits.MAX_POST_BYTES) if actor else None
        owner = around.owner(file.place)
        return partial(read_json, file.read(), file.origin, owner, profile, options)
    if kind is not Format.DOCUMENT:
        raise NotPostsError(f"{file.origin}: not a file of posts. {_WHAT_IS_READ}")
    if substack.is_substack_body(file.place):
        raise InputError(
            f"{file.origin}: only the Substack export's posts.csv says whether this post is "
            "public. Add the whole export."
        )
    return partial(read_document, file.read(limits.MAX_POST_BYTES), around.document(file), options)


def _packed_parts(
    file: File,
    kind: Format,
    around: Neighbourhood,
    options: ReadOptions,
    depth: int,
    *,
    named: bool,
) -> Iterator[Part]:
    if depth > limits.MAX_ARCHIVE_DEPTH:
        raise InputError(
            f"{file.origin}: packed deeper than the limit of {limits.MAX_ARCHIVE_DEPTH} layers. "
            "Unpack the outer ones."
        )
    if kind is Format.COMPRESSED:
        with archives.decompressed(file) as content:
            yield from _file_parts(content, around, options, depth, named=named)
        return
    with (archives.zip_files if kind is Format.ZIP else archives.tar_files)(file) as files:
        yield from _many_parts(
            file.origin, archives.unpacked_place(file.place), files, options, depth
        )


def _read_group(group: Iterable[tuple[str, Part]]) -> Batch:
    batches = []
    for origin, part in group:
        try:
            batches.append(part())
        except NotPostsError:
            batches.append(_not_posts())
        except InputError as error:
            batches.append(_failure_batch(origin, str(error)))
    return merge_batches(batches)


def _not_posts() -> Batch:
    return skip_batch(NOT_POSTS)


def _failure_batch(origin: str, message: str) -> Batch:
    return Batch(failures=[Failure(origin, message.removeprefix(f"{origin}: "))])
