"""HTML to the text that a browser would show. The other languages are rendered to HTML first."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from blogkin.sources.code_marks import (
    LONGEST_INLINE,
    code_block,
    inline_code,
    looks_like_markup,
    without_fences,
)
from blogkin.sources.links import Link
from blogkin.sources.markup.prose import AROUND, Prose, link_in_context

_BLOCKS = (
    "p|br|li|div|h[1-6]|ul|ol|td|th|tr|table|caption|blockquote|hr|dl|dt|dd|figure|figcaption|"
    "section|article|aside|header|footer|nav|main|address|details|summary|center|form|option"
)
_INLINES = (
    "a|b|i|u|s|q|em|strong|span|font|img|pre|code|tt|sub|sup|small|big|strike|del|ins|mark|abbr|"
    "cite|kbd|html|head|body|title|script|style|iframe|video|audio|svg|meta|link|input|button|"
    "picture|source|embed|object|label|select|textarea|time|template|noscript|canvas|dialog"
)
ELEMENTS = f"{_BLOCKS}|{_INLINES}"
_RAW_TEXT = "script|style|title|iframe|textarea|noembed|noframes"
_UNSEEN_TAGS = f"{_RAW_TEXT}|template|noscript|svg|math|rp|rt|button|select|video|audio|canvas"
_UNSEEN_CLASSES = (
    "sr-only visually-hidden screen-reader-text content-hidden katex headerlink footnote-backref"
)
_UNSEEN = ",".join(
    [
        *_UNSEEN_TAGS.split("|"),
        # Each selector is tried on every element, so one test stands before those of a kind.
        f'[class]:is(.{",.".join(_UNSEEN_CLASSES.split())},[class="hidden"],[class="d-none"])',
        '[hidden],[style]:is([style*="none" i],[style*="hidden" i])',
    ]
)
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_UNSEEN_TAG = re.compile(rf"(?:{_UNSEEN_TAGS})\Z")

# Control characters that pass through the parser, and mark lines, code blocks and links.
_MARKS = _BREAK, _CODE, _LINK, _LINK_END = "\x01", "\x02", "\x03", "\x04"
_MARK_BYTES = "".join(_MARKS).encode()
# The source is searched as UTF-8, which is quicker and is what the parser takes.
_PRE, _SPAN = re.compile(b"<pre"), re.compile(rb"</?span[^>]*+>")
_BLOCK_START = re.compile(  # Ignoring case is slow, so it is tried only on names with a capital.
    rf"<(?=/?+(?:{_BLOCKS}|(?=[a-z]*+[A-Z])(?i:{_BLOCKS}))[\s/>])".encode()
)
_SELF_CLOSED = re.compile(rf"<(?:{_UNSEEN_TAGS})(?:\s[^<>]*+(?<=/)|/)>".encode(), re.IGNORECASE)
# Parsing takes time in the square of the depth, so a huge text first loses the tags it can spare.
_MOST_TAGS = 10_000
_SPARE_TAG = re.compile(rb"""<(/?)([a-z][^\s/<>]*+)((?:"[^"<]*+"|[^<>])*+)>""", re.IGNORECASE)
_DEEPEST = 200
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def read_html(html: str) -> Prose:
    """One line a block, with code marked. Markup that the page shows as text is left in."""
    source = html.encode(errors="ignore")
    for mark in _MARK_BYTES:
        if mark in source:
            source = source.replace(bytes([mark]), b"")
    # Marking blocks in the source is several times faster than visiting their nodes.
    marked, blocks = _BLOCK_START.subn(f"{_BREAK}<".encode(), _without_highlighting(source))
    if len(marked) > 3 * _MOST_TAGS and marked.count(b"<") > _MOST_TAGS:
        marked = _flattened(marked)
    tree = _visible_tree(marked)
    urls = _mark_links_and_code(tree, _ClosedTags(source))
    text = tree.root.text() if tree.root else ""
    links: tuple[Link, ...] = ()
    if urls:
        text, links = _take_links(text, urls)
    lines = (
        _code_lines(piece) if place % 2 else _prose_lines(piece, keep_newlines=not blocks)
        for place, piece in enumerate(text.split(_CODE))
    )
    return Prose("\n".join(filter(None, lines)), links)


def _without_highlighting(html: bytes) -> bytes:
    """Spans that colour code are half of all tags in feeds, and slow every later step."""
    pieces = _PRE.split(html)
    for place in range(1, len(pieces)):
        piece = pieces[place]
        if (end := piece.find(b"</pre>")) > 0:
            end += len(b"</pre>")  # so that every tag has an end, and no text is searched twice
            pieces[place] = _SPAN.sub(b"", piece[:end]) + piece[end:]
    return b"<pre".join(pieces)


def _flattened(html: bytes) -> bytes:
    """Without the tags that open an element inside very many of its own kind, or their ends."""
    depths: dict[str, int] = {}

    def kept(tag: re.Match[bytes]) -> bytes:
        name = tag[2].decode().lower()
        depth = depths.get(name, 0)
        depths[name] = max(0, depth - 1) if tag[1] else depth + 1
        is_spare = max(depth, depths[name]) > _DEEPEST or len(depths) > _DEEPEST
        return b"" if is_spare and name != "pre" and not _UNSEEN_TAG.match(name) else tag[0]

    return _SPARE_TAG.sub(kept, html)


def _visible_tree(html: bytes) -> LexborHTMLParser:
    tree = LexborHTMLParser(html)
    unseen = tree.css(_UNSEEN)
    # XHTML closes `<iframe/>` on the spot, where HTML would let it swallow the rest.
    if any(_UNSEEN_TAG.match(node.tag or "") for node in unseen) and _SELF_CLOSED.search(html):
        tree = LexborHTMLParser(_SELF_CLOSED.sub(b"", html))
        unseen = tree.css(_UNSEEN)
    for node in reversed(unseen):
        if _is_unseen(node):
            node.decompose(recursive=False)
    return tree


def _is_unseen(node: LexborNode) -> bool:
    if node.tag in ("html", "body"):  # Pages hide themselves until their scripts have loaded.
        return False
    attributes = node.attributes
    if "style" not in attributes or "hidden" in attributes or _UNSEEN_TAG.match(node.tag or ""):
        return True
    classes = (attributes.get("class") or "").split()
    return (
        _HIDING_STYLE.search(attributes["style"] or "") is not None
        or classes in (["hidden"], ["d-none"])
        or not set(classes).isdisjoint(_UNSEEN_CLASSES.split())
    )


class _ClosedTags(dict[str | None, bool]):
    """Whether a tag is always closed. An element that is not takes in all the prose after it."""

    def __init__(self, html: bytes) -> None:
        self._html = html

    def __missing__(self, tag: str | None) -> bool:
        self[tag] = self._html.count(f"<{tag}".encode()) <= self._html.count(f"</{tag}".encode())
        return self[tag]


def _mark_links_and_code(tree: LexborHTMLParser, is_closed: _ClosedTags) -> list[str]:
    """Put marks in the tree's text, and return the address of each marked link."""
    urls = []
    # Innermost first, so that no node is touched after its ancestor has been replaced.
    for node in reversed(tree.css('a[href*="//"],pre,code,tt,kbd,samp')):
        tag = node.tag
        if tag == "a":
            urls.append(node.attrs.get("href") or "")
            node.insert_before(_LINK)
            node.insert_after(_LINK_END)
        elif tag == "pre":
            node.replace_with(f"{_CODE}{node.text().replace(_CODE, '')}{_CODE}")
        elif not _is_in_code(node):
            _mark_inline_code(node, is_closed)
    return urls[::-1]


def _is_in_code(node: LexborNode) -> bool:
    parent = node.parent
    for _ in range(4):
        if parent is None or (tag := parent.tag) in ("p", "li"):
            return False
        if tag in ("pre", "code"):
            return True
        parent = parent.parent
    return False


def _mark_inline_code(node: LexborNode, is_closed: _ClosedTags) -> None:
    code = node.text().replace(_CODE, "")
    is_markup = looks_like_markup(code)
    if _BREAK in code or code.count("\n") > 2 or (is_markup and len(code) > LONGEST_INLINE):
        if is_closed[node.tag]:
            node.replace_with(f"{_CODE}{code}{_CODE}")
    elif is_markup:
        # A backtick that follows a letter is read as an apostrophe.
        before = node.prev
        last = before.text()[-1:] if before else ""
        space = " " * (
            last.isalnum() or last == "_" or (before is not None and before.tag == "code")
        )
        node.replace_with(space + inline_code(" ".join(code.split())))


def _take_links(text: str, urls: list[str]) -> tuple[str, tuple[Link, ...]]:
    """The text without its link marks, and the links with their context."""
    first, *rest = text.split(_LINK)
    pieces = [piece.replace(_LINK_END, "") for piece in (first, *rest)]
    text = "".join(pieces)
    links, start = [], len(pieces[0])
    for url, marked, piece in zip(urls, rest, pieces[1:], strict=False):
        stop = start + max(0, marked.find(_LINK_END))
        before = text[max(0, start - AROUND - 1) : start].rpartition(_BREAK)[2]
        after = text[stop : stop + AROUND + 1].partition(_BREAK)[0]
        label = text[start:stop].replace(_BREAK, " ").replace(_CODE, " ")
        links.append(
            link_in_context(url, before.rpartition(_CODE)[2], label, after.partition(_CODE)[0])
        )
        start += len(piece)
    return text, tuple(links)


def _prose_lines(text: str, *, keep_newlines: bool) -> str:
    # Blog engines store paragraphs as blank lines, and add the tags only when they show them.
    if "\n" in text:
        text = _BLANK_LINE.sub(_BREAK, text).replace("\n", _BREAK if keep_newlines else " ")
    text = text.replace("\xa0", " ")
    lines = filter(None, map(str.strip, text.split(_BREAK)))
    # Splitting into words is slow, and most lines have no white space but single spaces.
    return without_fences(
        "\n".join(
            [
                line if "  " not in line and line.isprintable() else " ".join(line.split())
                for line in lines
            ]
        )
    )


def _code_lines(text: str) -> str:
    code = text.replace(_BREAK, "\n").strip("\n").rstrip()
    return code and code_block(code)
