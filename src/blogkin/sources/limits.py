"""The stated limits on local input. Each sits well above real use."""

from blogkin.errors import InputError

MB = 1_000_000

# A file that has to be whole in memory: a feed, one JSON document, a workbook.
MAX_DOCUMENT_BYTES = 1_000 * MB
# One post: a Markdown, text or HTML file, a row of a table, or an entry of an export.
MAX_POST_BYTES = 50 * MB
MAX_NESTING = 200
MAX_COLUMNS = 10_000
MAX_SHEET_CELLS = 50_000_000
MAX_COAUTHORS = 10_000

MAX_ARCHIVE_MEMBERS = 2_000_000
MAX_ARCHIVE_DEPTH = 3
# Text packs about 4 to 1, and repetitive exports 30 to 1. Small archives may expand freely.
MAX_EXPANSION = 200
FREE_EXPANSION_BYTES = 100 * MB

# Not a limit: about how much input goes into one batch.
PART_BYTES = 32 * MB


def check_size(size: int, limit: int, origin: str, fix: str = "Split it.") -> None:
    """Refuse `size` bytes if that is past `limit`."""
    if size > limit:
        raise InputError(f"{origin}: larger than the limit of {limit // MB:,} MB. {fix}")
