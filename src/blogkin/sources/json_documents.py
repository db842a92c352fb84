"""One JSON document, which may be a feed, an export or a table."""

from collections.abc import Iterator
from functools import partial

from blogkin.sources import limits
from blogkin.sources.batch import Batch, Part, merge_batches
from blogkin.sources.decoding import decode
from blogkin.sources.exports.ghost import ghost_tables, read_ghost
from blogkin.sources.exports.mastodon import is_outbox, read_mastodon
from blogkin.sources.feeds.parse import read_feed
from blogkin.sources.files import File, Folder, NotPostsError
from blogkin.sources.json_values import load_json, record, records, text_of
from blogkin.sources.options import ReadOptions


def json_parts(file: File, folder: Folder, options: ReadOptions) -> Iterator[Part]:
    actor_file = folder.files.get(file.place.with_name("actor.json"))
    actor = actor_file.read(limits.MAX_POST_BYTES) if actor_file else None
    owner = folder.owner(file.place)
    yield partial(_read_json, file.read(), file.origin, owner, actor, options)


def _read_json(
    data: bytes, origin: str, owner: str, actor: bytes | None, options: ReadOptions
) -> Batch:
    """`actor` is the actor.json that lies beside the document, if one does."""
    document = load_json(decode(data, origin, options.encoding), origin)
    if "jsonfeed.org" in text_of(record(document).get("version")):
        return read_feed(data, origin, options)
    batch = _read_export_or_table(document, origin, owner, actor, options)
    batch.complete_sources.add(origin)
    return batch


def _read_export_or_table(
    document: object, origin: str, owner: str, actor: bytes | None, options: ReadOptions
) -> Batch:
    fields = record(document)
    if (tables := ghost_tables(document)) is not None:
        return read_ghost(tables, origin, owner, options)
    if is_outbox(document) and (
        records(fields["orderedItems"]) or fields.get("id") == "outbox.json"
    ):
        about = f"{origin}: the actor.json beside it"
        profile = load_json(decode(actor, about, options.encoding), about) if actor else None
        return read_mastodon(fields, record(profile), owner, options)
    if "@context" in fields:
        raise NotPostsError(f"{origin}: holds no posts. Of a Mastodon archive, add outbox.json.")
    from blogkin.sources.table.json_rows import document_frame
    from blogkin.sources.table.parts import frame_parts

    frame = document_frame(document, origin)
    return merge_batches(part() for part in frame_parts([frame], origin, owner, options))
