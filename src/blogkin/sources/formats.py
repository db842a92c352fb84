"""Tell formats apart by their content. A name decides only where content cannot."""

import re
from enum import Enum, auto

from blogkin.errors import InputError
from blogkin.sources.archives import DECOMPRESSORS, zip_files
from blogkin.sources.files import File, damaged
from blogkin.sources.table.columns import looks_like_header


class Format(Enum):
    COMPRESSED = auto()
    ZIP = auto()
    TAR = auto()
    PARQUET = auto()
    WORKBOOK = auto()
    DELIMITED = auto()
    JSON_LINES = auto()
    JSON = auto()
    WORDPRESS = auto()
    BLOGGER = auto()
    SUBSTACK = auto()
    FEED = auto()
    OPML = auto()
    URL_LIST = auto()
    DOCUMENT = auto()
    OTHER = auto()


MARKDOWN_SUFFIXES = {".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"}
HTML_SUFFIXES = {".html", ".htm", ".xhtml"}
DOCUMENT_SUFFIXES = MARKDOWN_SUFFIXES | HTML_SUFFIXES | {".txt", ".text", ".rst"}

_BY_SUFFIX = {
    **dict.fromkeys(DOCUMENT_SUFFIXES, Format.DOCUMENT),
    **dict.fromkeys([".csv", ".tsv", ".tab", ".psv"], Format.DELIMITED),
    **dict.fromkeys([".jsonl", ".ndjson"], Format.JSON_LINES),
    **dict.fromkeys([".rss", ".atom"], Format.FEED),
    ".json": Format.JSON,
    ".opml": Format.OPML,
}
_NEEDS_SIGNATURE = {".parquet", ".xlsx", ".zip", ".gz", ".tgz", ".tar", ".wxr", ".xml"}
_WORKBOOK_MEMBERS = {"workbook.xml", "workbook.bin"}
_OTHER_ZIPS = {".docx", ".pptx", ".odt", ".odp", ".epub", ".jar", ".whl", ".npz"}
_HEAD_BYTES = 65_536

_XML_ROOT = re.compile(r"(?>\s+|<\?.*?\?>|<!--.*?-->|<![^>]*>|\]>)*+<(?:[\w.-]+:)?(\w+)", re.DOTALL)
_WORDPRESS = re.compile(r"""=\s*["']https?://wordpress\.org/export/|<wp:(?:wxr_version|status)>""")
_BLOGGER = re.compile(r"schemas\.google\.com/blogger/(?:2018|2008/kind#)|blog-\d+\.archive")
_JSON_START = re.compile(r'\{\s*["}]|\[\s*[{\]]')
_NEXT_JSON_LINE = re.compile(r"\}[ \t]*[\r\n]\s*\{")
_URL_LINE = re.compile(r"(?i)(?:https?|feed)://\S+(?:\s+#.*)?")


def format_of(file: File) -> Format:
    head = file.head(_HEAD_BYTES)
    if binary := _by_signature(head, file):
        return binary
    # Every mark looked for is ASCII, so this serves for UTF-16 and legacy encodings alike.
    text = head.replace(b"\0", b"").decode(errors="ignore").lstrip("\ufeff \t\r\n")
    named = _BY_SUFFIX.get(file.suffix)
    promises_posts = named is not None or file.suffix in _NEEDS_SIGNATURE
    if promises_posts and not head.strip(b"\0\xef\xbb\xbf\xff\xfe \t\r\n"):
        raise InputError(f"{file.origin}: the file is empty. Save or export it again.")
    root = found[1].lower() if (found := _XML_ROOT.match(text)) else None
    if known := _by_root(root, text) or _by_lines(text, file, named):
        return known
    if promises_posts and named is None and root is None:
        raise damaged(file.origin, f"it does not start as a {file.suffix} file does")
    return named or Format.OTHER


def _by_signature(head: bytes, file: File) -> Format | None:
    if head.startswith(tuple(DECOMPRESSORS)):
        return Format.COMPRESSED
    if head.startswith(b"PAR1"):
        return Format.PARQUET
    if head[257:263] in (b"ustar\0", b"ustar "):
        return Format.TAR
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        return Format.WORKBOOK if file.suffix in (".xls", ".xlsx") else Format.OTHER
    if not head.startswith((b"PK\3\4", b"PK\5\6")):
        return None
    if file.suffix in _OTHER_ZIPS:
        return Format.OTHER
    if b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet" in head[:100]:
        return Format.WORKBOOK
    with zip_files(file) as members:
        is_workbook = any(member.place.name in _WORKBOOK_MEMBERS for member in members)
    return Format.WORKBOOK if is_workbook else Format.ZIP


def _by_root(root: str | None, text: str) -> Format | None:
    # Exports are feeds too, but hold drafts that a feed reader would take for posts.
    if root == "rss" and ("/export/" in text or "<wp:" in text) and _WORDPRESS.search(text):
        return Format.WORDPRESS
    if root == "feed" and ("/blogger/" in text or ".archive" in text) and _BLOGGER.search(text):
        return Format.BLOGGER
    if root in ("rss", "feed", "rdf"):
        return Format.FEED
    return Format.OPML if root == "opml" else None


def _by_lines(text: str, file: File, named: Format | None) -> Format | None:
    if file.suffix in MARKDOWN_SUFFIXES | HTML_SUFFIXES:
        return None
    if _JSON_START.match(text):
        is_lines = text[0] == "{" and _NEXT_JSON_LINE.search(text.partition("\n")[0] + "\n{")
        if is_lines and (named is Format.JSON_LINES or _NEXT_JSON_LINE.search(text)):
            return Format.JSON_LINES
        return named if named is Format.JSON_LINES and file.size > _HEAD_BYTES else Format.JSON
    lines = [line.strip() for line in text.splitlines()[:200]]
    entries = [line for line in lines if line and not line.startswith("#")]
    if 2 * sum(bool(_URL_LINE.fullmatch(line)) for line in entries) > len(entries):
        has_columns = named is Format.DELIMITED and re.search("[,;|]", text)
        return None if has_columns else Format.URL_LIST
    is_table = file.suffix in ("", ".txt", ".dat", ".xls") and any(
        map(looks_like_header, lines[:5])
    )
    return Format.DELIMITED if is_table else None
