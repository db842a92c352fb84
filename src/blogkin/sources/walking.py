"""From a path to Parts: through folders and archives, to the reader for each file.

Every post is stamped here with its source: its file's place, or for a document its blog's folder.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath

from blogkin.errors import InputError
from blogkin.records import Failure
from blogkin.sources import archives, limits
from blogkin.sources.batch import Batch, Part, merge_batches
from blogkin.sources.collect import NOT_POSTS, skip_batch
from blogkin.sources.exports import blogger, substack
from blogkin.sources.files import File, NotPostsError, disk_file, naming_failures, printable
from blogkin.sources.folder_layout import FolderLayout
from blogkin.sources.formats import Format, format_of
from blogkin.sources.options import ReadOptions
from blogkin.sources.readers import READERS
from blogkin.sources.table.columns import chosen_columns

# Small files are read in groups, so that each is not a batch, and a transaction, of its own.
_GROUP_BYTES = 2 * limits.MB
_GROUP_FILES = 500
_WHAT_IS_READ = "blogkin reads tables, feeds, blog exports, and Markdown, text or HTML files."

_PACKED = (Format.COMPRESSED, Format.ZIP, Format.TAR)
# A feed lists only recent posts, and JSON may be a feed, so its reader decides.
_NOT_COMPLETE = (Format.FEED, Format.OPML, Format.URL_LIST, Format.JSON)


@dataclass(frozen=True)
class _Walk:
    """The folder or archive in which a file was found.

    `root` is its place, and `source` its real path, which for an archive has the suffix.
    `is_whole` is false for the folder of a file that the user named.
    """

    folder: FolderLayout
    root: PurePath
    source: PurePath
    options: ReadOptions
    depth: int = 0
    is_whole: bool = True

    def source_of(self, place: PurePath) -> PurePath:
        if place.is_relative_to(self.root):
            return self.source / place.relative_to(self.root)
        return place if self.source == self.root else self.source


def path_parts(path: Path, options: ReadOptions) -> Iterator[Part]:
    """Parts for a file, a pipe, a folder or an archive that the user named."""
    with naming_failures(str(path)):
        is_folder, is_pipe = path.is_dir(), path.is_fifo()
    if is_folder:
        files, failures = archives.folder_files(path)
        if failures:
            yield partial(Batch, failures=failures)
        root = PurePath(printable(str(path.resolve())))
        yield from _folder_parts(str(path), _Walk(FolderLayout(root, files), root, root, options))
        return
    file = disk_file(path)
    if is_pipe:
        check = partial(limits.check_size, limit=limits.MAX_DOCUMENT_BYTES, origin=file.origin)
        with file.open() as stream, archives.copied(stream, file, check) as copy:
            # Pipes reuse names such as /dev/stdin, so a pipe is no lasting source.
            yield from (partial(_stamped, p, None) for p in _named_file_parts(copy, [], options))
    else:
        yield from _named_file_parts(file, _companions(path, file), options)


def _companions(path: Path, file: File) -> list[File]:
    """The other files of an export, when the user names its main file."""
    if not path.is_file():
        raise InputError(f"{file.origin}: not an ordinary file or a folder.")
    if file.suffix == ".json":
        paths = [path.with_name("actor.json")]
    elif file.suffix == ".atom":
        paths = [path.with_name(blogger.SETTINGS_FILE)]
    else:
        paths = list(path.parent.glob("posts/*.html")) if substack.is_substack_index(file) else []
    return [disk_file(found) for found in paths if found.is_file()]


def _named_file_parts(file: File, companions: list[File], options: ReadOptions) -> Iterator[Part]:
    home = file.place.parent
    walk = _Walk(FolderLayout(home, [file, *companions]), home, home, options, is_whole=False)
    if substack.is_subscriber_list(file.place):
        raise InputError(
            f"{file.origin}: a list of subscribers, which is never read. Add posts.csv."
        )
    yield from _file_parts(file, file.place, walk)


def _folder_parts(origin: str, walk: _Walk) -> Iterator[Part]:
    """Parts for a folder or an archive, in which one bad file does not stop the others."""
    group: list[Part] = []
    size = 0
    holds_posts = False
    for file in walk.folder.files.values():
        for part in _member_parts(file, walk):
            holds_posts |= part is not _not_posts
            group.append(part)
            size += 0 if part is _not_posts else file.size
            if size > _GROUP_BYTES or len(group) == _GROUP_FILES:
                yield partial(_read_group, group)
                group, size = [], 0
    if not holds_posts:
        raise NotPostsError(f"{origin}: holds no file of posts. {_WHAT_IS_READ}")
    # The posts of a file that was deleted from the folder are no longer in the folder.
    yield partial(_read_group, [*group, partial(Batch, complete_sources={str(walk.source)})])


def _member_parts(file: File, walk: _Walk) -> Iterator[Part]:
    if walk.folder.is_listed_by_substack(file.place):
        return
    if reason := walk.folder.why_skipped(file.place):
        yield _not_posts if reason == NOT_POSTS else partial(skip_batch, reason)
        return
    source = walk.source_of(file.place)
    try:
        for part in _file_parts(file, source, walk):
            yield partial(_or_failure, part, file.origin, str(source))
    except NotPostsError:
        yield _not_posts
    except InputError as error:
        yield partial(_failure_batch, file.origin, str(source), str(error))


def _file_parts(file: File, source: PurePath, walk: _Walk) -> Iterator[Part]:
    kind = _format(file, walk.options, named=not walk.is_whole)
    if kind in _PACKED:
        yield from _packed_parts(file, kind, source, replace(walk, depth=walk.depth + 1))
        return
    if kind not in READERS:
        raise NotPostsError(f"{file.origin}: not a file of posts. {_WHAT_IS_READ}")
    is_complete = kind not in _NOT_COMPLETE
    if kind is Format.DOCUMENT:
        blog = walk.folder.blog_folder(file.place)
        source, is_complete = walk.source_of(blog), walk.is_whole and blog.is_relative_to(walk.root)
    for part in READERS[kind](file, walk.folder, walk.options):
        yield partial(_stamped, part, str(source), is_complete=is_complete)


def _stamped(part: Part, source: str | None, *, is_complete: bool = False) -> Batch:
    """The Part's batch, with `source` wherever it speaks of its source."""
    batch = part()
    batch.set_source(source)
    batch.complete_sources = (
        {source} if source and (is_complete or batch.complete_sources) else set()
    )
    if source and batch.private_sources:
        batch.private_sources = {source}
    return batch


def _format(file: File, options: ReadOptions, *, named: bool) -> Format:
    """`format_of`, but a file that the user named gets the benefit of the doubt."""
    kind = format_of(file)
    if named and (kind is Format.OTHER or file.suffix == ".txt") and chosen_columns(options):
        return Format.DELIMITED
    if named and kind is Format.OTHER and not file.suffix and file.size:
        return Format.DOCUMENT
    is_substack = kind is Format.DELIMITED and substack.is_substack_index(file)
    return Format.SUBSTACK if is_substack else kind


def _packed_parts(file: File, kind: Format, source: PurePath, walk: _Walk) -> Iterator[Part]:
    if walk.depth > limits.MAX_ARCHIVE_DEPTH:
        raise InputError(
            f"{file.origin}: packed deeper than the limit of {limits.MAX_ARCHIVE_DEPTH} layers. "
            "Unpack the outer ones."
        )
    if kind is Format.COMPRESSED:
        with archives.decompressed(file) as content:
            yield from _file_parts(content, source, walk)
        return
    root = archives.unpacked_place(file.place)
    with (archives.zip_files if kind is Format.ZIP else archives.tar_files)(file) as files:
        inside = _Walk(FolderLayout(root, files), root, source, walk.options, walk.depth)
        yield from _folder_parts(file.origin, inside)


def _read_group(group: Iterable[Part]) -> Batch:
    return merge_batches(part() for part in group)


def _or_failure(part: Part, origin: str, source: str) -> Batch:
    try:
        return part()
    except NotPostsError:
        return _not_posts()
    except InputError as error:
        return _failure_batch(origin, source, str(error))


def _not_posts() -> Batch:
    return skip_batch(NOT_POSTS)


def _failure_batch(origin: str, source: str, message: str) -> Batch:
    """Naming the source as failed has its earlier Parts' posts dropped too."""
    failure = Failure(origin, message.removeprefix(f"{origin}: "))
    return Batch(failures=[failure], failed_sources={source})
