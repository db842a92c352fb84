"""HTML to plain text."""

import re
from html import unescape

import polars as pl
from selectolax.lexbor import LexborHTMLParser

_BLOCKS = (
    "p|br|li|div|h[1-6]|ul|ol|td|th|tr|table|caption|blockquote|hr|dl|dt|dd|figure|figcaption|"
    "section|article|aside|header|footer|nav|main|address|details|summary|center|form|option"
)
_INLINES = (
    "a|b|i|u|s|q|em|strong|span|font|img|pre|code|tt|sub|sup|small|big|strike|del|ins|mark|abbr|"
    "cite|kbd|html|head|body|title|script|style|iframe|video|audio|svg"
)
_UNSEEN = ["script", "style", "title", "template", "noscript", "iframe", "svg", "rp", "rt"]

# Control characters that pass through the parser, and mark where lines and code blocks go.
_BREAK, _CODE = "\x01", "\x02"
_BLOCK_START = re.compile(rf"<(?=/?(?:{_BLOCKS})[\s/>])", re.IGNORECASE)
# Parsing takes time in the square of the depth, so a huge text first loses the tags it can spare.
_MOST_TAGS = 10_000
_LAYOUT_TAG = re.compile(
    rf"""</?(?!(?:pre|{"|".join(_UNSEEN)})[\s/>])[a-z](?:"[^"<]*+"|[^<>])*+>""", re.IGNORECASE
)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"

# An opening tag alone proves little: `List<B>` and `a <b and c> d` are plain text.
_REAL_TAG = (
    rf"(?i)</(?:{_BLOCKS}|{_INLINES})\s*>|<(?:br|hr|p|li)\s*/?>"
    rf"|<(?:{_BLOCKS}|{_INLINES})\s+[a-z-]+\s*=[^<>]*>"
)
_UNKNOWN_TAG = re.compile(rf"<(?!(?:{_BLOCKS}|{_INLINES})[\s/>])([a-z][^\s<>]*)>", re.IGNORECASE)


def html_to_text(html: str) -> str:
    """The text that a reader would see: one line a block, and code between ``` lines."""
    # Marking blocks in the source is several times faster than visiting their nodes.
    marked, blocks = _BLOCK_START.subn(f"{_BREAK}<", html.replace(_BREAK, "").replace(_CODE, ""))
    if marked.count("<") > _MOST_TAGS:
        marked = _LAYOUT_TAG.sub("", marked)
    tree = LexborHTMLParser(marked)
    tree.strip_tags(_UNSEEN, recursive=True)
    # Innermost first, so that no node is touched after its ancestor has been replaced.
    for pre in reversed(tree.css("pre")):
        code = pre.text().replace(_CODE, "")
        pre.replace_with(f"{_CODE}{code}{_CODE}")
    pieces = (tree.root.text() if tree.root else "").split(_CODE)
    lines: list[str] = []
    for place, piece in enumerate(pieces):
        lines += _code_lines(piece) if place % 2 else _prose_lines(piece, keep_newlines=not blocks)
    return "\n".join(lines)


def _prose_lines(text: str, *, keep_newlines: bool) -> list[str]:
    # Blog engines store paragraphs as blank lines, and add the tags only when they show them.
    text = text.replace("\n", _BREAK) if keep_newlines else _BLANK_LINE.sub(_BREAK, text)
    return [" ".join(words) for line in text.split(_BREAK) if (words := line.split())]


def _code_lines(text: str) -> list[str]:
    # A fence inside the code would end the block early.
    code = text.replace(_BREAK, "\n").replace("```", "'''").strip("\n").rstrip()
    return ["```", code, "```"] if code else []


def decode_entities(text: str) -> str:
    """Decode entities that end in a semicolon, so that `?a=1&copy=2` stays as it is."""
    return re.sub(_ENTITY, lambda entity: unescape(entity[0]), text)


def has_tags(text: str) -> bool:
    """Whether text of an unknown type is HTML."""
    return "<" in text and re.search(_REAL_TAG, text) is not None


def maybe_html_to_text(text: str) -> str:
    """The text of one value that may or may not be HTML."""
    text = text.replace("&nbsp;", " ")
    if not has_tags(text):
        return decode_entities(text)
    closed = set(re.findall(r"</([^\s<>]+)>", text))
    return html_to_text(
        _UNKNOWN_TAG.sub(
            lambda tag: tag[0] if tag[1] in closed or tag[1][-1] == "/" else f"&lt;{tag[1]}>", text
        )
    )


def plain_text(cells: pl.Series) -> pl.Series:
    """`maybe_html_to_text` for a column. Only cells with tags or rare entities leave Polars."""
    places = (
        cells.str.contains("&", literal=True) | cells.str.contains("<", literal=True)
    ).arg_true()
    if places.is_empty():
        return cells
    marked = cells.gather(places).str.replace_all("&nbsp;", " ", literal=True)
    hard = (marked.str.contains(_ENTITY) | marked.str.contains(_REAL_TAG)).arg_true()
    if not hard.is_empty():
        marked.scatter(hard, [maybe_html_to_text(cell) for cell in marked.gather(hard)])
    return cells.clone().scatter(places, marked)
