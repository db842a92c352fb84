"""One JSON document, which may be a feed, an export or a table."""

from blogkin.sources.batch import Batch, merge_batches
from blogkin.sources.exports.ghost import ghost_tables, read_ghost
from blogkin.sources.exports.mastodon import is_outbox, read_mastodon
from blogkin.sources.files import NotPostsError, decode
from blogkin.sources.json_values import load_json, record, records, text_of
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.json_rows import document_frame
from blogkin.sources.table.parts import frame_parts


def read_json(
    data: bytes, origin: str, owner: str, actor: bytes | None, options: ReadOptions
) -> Batch:
    """`actor` is the actor.json that lies beside the document, if one does."""
    document = load_json(decode(data, origin, options.encoding), origin)
    fields = record(document)
    if "jsonfeed.org" in text_of(fields.get("version")):
        from blogkin.sources.feeds.parse import read_feed

        return read_feed(data, origin, options)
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
    frame = document_frame(document, origin)
    return merge_batches(part() for part in frame_parts([frame], origin, owner, options))
