"""Values whose language nobody has stated: a feed's body, a table's cell, a title."""

import re

from blogkin.sources.code_marks import block_spans, without_code
from blogkin.sources.markup.entities import ENTITY, decode_entities
from blogkin.sources.markup.html import ELEMENTS, read_html
from blogkin.sources.markup.markdown import markdown_to_html
from blogkin.sources.markup.prose import Prose
from blogkin.sources.markup.remnants import MODULE, SHORTCODE, without_remnants
from blogkin.sources.markup.templates import render_templates

# An opening tag alone proves little: `List<B>` and `a <b and c> d` are plain text.
_TAG = rf"<(?i:/(?:{ELEMENTS})\s*|(?:br|hr|p|li)\s*/?|(?:{ELEMENTS})\s+[a-z-]+\s*=[^<>]*)>"
_MARKDOWN_LINK = r"\]\((?:https?://|\.{0,2}/)[^\s()]*[ )]"
_MARKDOWN_LINE = rf"(?:#{{2,6}} +\w|{MODULE}|```[A-Za-z])"
# Whatever this module would change has one of these. Polars can search for them too. They are
# grouped by their first characters, which it finds with SIMD; their union takes four times as long.
SIGNS_OF_MARKUP = (
    rf"{_TAG}|<!",
    ENTITY,
    rf"{SHORTCODE}|\[\^",
    r"\]\]>|\]\(|\{[%{:/.]|\\",
    r"\$(?:[^$\s](?:[^$\n]*[^$\s])?\$|\$[^$]*[\^_=])",
    rf"(?m:^)(?:##|{_MARKDOWN_LINE})",
)

_REAL_TAG = re.compile(rf"{_TAG}(?! (?:tag|element)s?\b)")
_LINK, _LINE = re.compile(_MARKDOWN_LINK), re.compile(rf"\n{_MARKDOWN_LINE}")
_ESCAPED_TAG = re.compile(rf"&(?:amp;)*(?:lt|#0*60|#x3c);/?(?:{ELEMENTS})(?:[\s/>]|&)", re.I)
_OPENING_TAG = re.compile(rf"\s*(?:<!--|<(?:{ELEMENTS})[\s/>])")
_COMMON_END = re.compile(r"</(?:p|pre|div|h[1-6]|li|a)>")
_ADDRESS = re.compile(r"<([\w.+-]++@[\w.-]+)>")
_BLOCK_END = re.compile(r"</(?:p|pre)>")
_UNKNOWN_TAG = re.compile(rf"<(?!(?:{ELEMENTS})[\s/>])([a-z][^\s<>]*)>", re.IGNORECASE)


def html_to_prose(html: str) -> Prose:
    """The prose of a value that is said to be HTML."""
    if not _is_whole_html(html):
        if "<" not in html and _ESCAPED_TAG.match(html.lstrip()):
            return value_to_prose(html)
        outside = without_code(html)
        if (_is_markdown(outside) or block_spans(html)) and not _BLOCK_END.search(outside):
            return _from_markdown(html)
    return _from_html(html)


def value_to_prose(text: str) -> Prose:
    """The prose of a value that may be HTML, escaped HTML, Markdown, MDX, LaTeX or plain.

    Plain text, and any text that this package has made, comes back as it is.
    """
    if _is_whole_html(text):
        return _from_html(_ADDRESS.sub(r"&lt;\1>", text) if "@" in text else text)
    outside = without_code(text)
    has_tags = "<" in outside and _REAL_TAG.search(outside) is not None
    if not has_tags and "&" in outside and _ESCAPED_TAG.search(outside):
        unescaped = decode_entities(text)
        if unescaped != text and (_is_whole_html(unescaped) or _BLOCK_END.search(unescaped)):
            return value_to_prose(unescaped)
        return without_remnants(Prose(text))
    is_markdown = _is_markdown(outside) or (has_tags and block_spans(text))
    if is_markdown and not _BLOCK_END.search(outside):
        return _from_markdown(text)
    if has_tags:
        return _from_html(_with_unknown_tags_escaped(text))
    plain = without_remnants(Prose(text), was_parsed=False)
    # Taking off one kind of markup can uncover a tag.
    is_uncovered = plain.text != text and _REAL_TAG.search(without_code(plain.text))
    return without_remnants(plain) if is_uncovered else plain


def title_text(text: str) -> str:
    """A title or a name on one line. It may mention a <tag>, but a pair of them is markup."""
    return " ".join(without_remnants(Prose(text), is_title=True).text.split())


def _from_markdown(text: str) -> Prose:
    html = markdown_to_html(render_templates(text), "guessed")
    return without_remnants(read_html(_with_unknown_tags_escaped(html)))


def _from_html(html: str) -> Prose:
    prose = read_html(html)
    if prose.text.endswith(">") and _is_whole_html(prose.text):  # all of it was escaped twice
        inner = read_html(prose.text)
        prose = Prose(inner.text, prose.links + inner.links)
    return without_remnants(prose)


def _is_markdown(text: str) -> bool:
    # Two patterns that each start with a literal are many times faster than their union.
    return bool(("]" in text and _LINK.search(text)) or _LINE.search(f"\n{text}"))


def _is_whole_html(text: str) -> bool:
    if not _OPENING_TAG.match(text):
        return False
    return _COMMON_END.search(text) is not None and ("</p>" in text or "\n```" not in text)


def _with_unknown_tags_escaped(html: str) -> str:
    """Keep `<ann@example.org>` and `vector<int>`, which an HTML parser would take for tags."""
    closed = set(re.findall(r"</([^\s<>]+)>", html))
    return _UNKNOWN_TAG.sub(
        lambda tag: tag[0] if tag[1] in closed or tag[1][-1] == "/" else f"&lt;{tag[1]}>", html
    )
