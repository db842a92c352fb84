"""Markup that is still there when a text has been parsed, because a page showed it as text.

Feeds escape HTML twice, and leave in Markdown, shortcodes and formulas for the browser to render.
What was meant as markup is read as such. What the writer speaks of is marked as code.
"""

import re

from blogkin.sources.code_marks import (
    LONGEST_INLINE,
    code_spans,
    inline_code,
    split_at,
    without_fences,
)
from blogkin.sources.links import Link
from blogkin.sources.markup.entities import decode_damaged_entities
from blogkin.sources.markup.html import ELEMENTS, read_html
from blogkin.sources.markup.latex import without_latex
from blogkin.sources.markup.prose import Prose, bare_links, link_at

MODULE = (
    r"""import (?:[\w$*, ]*(?:\{[\w$,\s]*\} )?from )?["'“‘][^\s"']+["'”’]"""
    r"(?:;| import |[ \t\r]*(?m:$))"
    r"|export (?:const \w+ = |default (?:function|\())"
)
MODULE_LINE = re.compile(MODULE)
_SHORTCODES = (
    "caption|gallery|embed|video|audio|youtube|vimeo|playlist|tweet|gist|soundcloud|wpvideo|"
    "sourcecode|code|url|img|quote|b|i|u|color|size|latex|contact-form(?:-7)?|(?:vc|et_pb)_[a-z_]+"
)
SHORTCODE = (
    rf"\[(?:/(?:{_SHORTCODES})|(?:{_SHORTCODES})[ =][^\[\]\n]*[=/][^\[\]\n]*"
    r"""|[a-z][a-z0-9_-]* [a-z_-]+=["“”][^\[\]\n]*)\]"""
)

_FORMATTING = "a|b|i|u|s|em|strong|span|font|code|tt|sub|sup|small|del|ins|mark|abbr|cite|p|div|li"
_ESCAPED_HTML = re.compile(
    rf"<({_FORMATTING}|h[1-6]|blockquote|ul|ol)(?:\s[^<>]*)?>(?! (?:and|or) </)"
    r"[^\n]{0,2000}?</\1>"
    r"|<(script|style)\b[^<>]*>(?=[^<]*[{;=])[^<]*</\2>|<!--[\s\S]{0,5000}?-->|<!\[CDATA\[|\]\]>"
    r"|<br ?/?>(?! (?:tag|element))",
    re.IGNORECASE,
)
_TAG = re.compile(
    rf"<(?:/[A-Za-z][\w.:-]*\s*|(?i:br|hr|p|li)\s*/?|(?<!\w<)(?:{ELEMENTS}) ?/?|[A-Z]\w* ?/"
    r"|!(?i:doctype)[^<>]*|[A-Za-z][\w.:-]*\s+(?:[\w:-]+\s+)*[\w:-]+\s*=[^<>]*)>"
)
_COMMENT = re.compile(
    r"\{%-? *comment *-?%\}[\s\S]{0,5000}?\{%-? *endcomment *-?%\}|\{/\*[\s\S]{0,5000}?\*/\}"
)
_TEMPLATE_TAG = re.compile(
    r"\{%[^{}\n]*%\}|\{\{[<%][^{}\n]*\}\}|"
    r"\{\{(?<!\{\{\{)(?: [A-Za-z.$…]|\w+[.|(]\w|[a-z]+[A-Z])[^{}\n]{0,200}\}\}"
    r"|\{(?:: ?[.#]|\.[a-z][\w-]* \.)[^{}\n]*\}"
)
_MARKDOWN_LINK = re.compile(
    r"\[(?:(?<![\w\]]\[)|(?=[^\]\n]{0,300}\]\((?:https?:|\.{0,2}/)))"
    r"((?:[^\[\]\n]|\[[^\[\]\n]*\]){0,300}+)\]"
    r"""\((?=[^\s)]*[/.#]|\{[{%])(\{[{%][^()\n]*|(?:[^\s()]|\([^\s()]*\))+)(?: ["“][^\n()]*)?\)"""
)
_SHORTCODE = re.compile(rf"{SHORTCODE}|\[({_SHORTCODES})\](?=[^\n]{{0,2000}}?\[/\1\])")
_FOOTNOTE = re.compile(r"\[\^\d+\]:?")
_BOLD = re.compile(r"\*\*(?<![\w*]\*\*)(?=\w)([^*\n]{1,300})(?<=\S)\*\*(?![\w*])")
_LINE_MARKUP = re.compile(rf"\n(?:(?:{MODULE}).*|#{{2,6}} +(?=\S))")
# Most titles and short posts have nothing that any step looks for.
_SIGN = re.compile(r"[<&\]#*\\${/'\"=(“‘]")
_SPACES, _AFTER_LINE = re.compile("   *"), re.compile(r"\n[ \n]+")
_MOST_LAYERS = 5


def without_remnants(prose: Prose, *, was_parsed: bool = True, is_title: bool = False) -> Prose:
    """Text in which nothing outside code reads as markup, with its bare addresses as links.

    Text that no parser has read keeps its `**stars**` and its mentions of a `<tag>`.
    """
    if not _SIGN.search(prose.text):
        return prose
    text, links = prose.text, list(prose.links)
    for _ in range(_MOST_LAYERS):
        pieces = split_at(text, code_spans(text))
        before = pieces[::2]
        after = [_peel(piece, links, was_parsed and not is_title) for piece in before]
        if after == before:
            break
        if was_parsed:
            after = [_tidied(old, new) for old, new in zip(before, after, strict=True)]
        pieces[::2] = after
        text = "".join(pieces).strip() if was_parsed else "".join(pieces)
    links += bare_links(" ".join(before))
    return Prose(text, tuple(links))


def _peel(text: str, links: list[Link], marks_tags: bool) -> str:
    """Take off one layer. After a step that may have marked code, the text must be split anew."""

    def html(found: re.Match[str]) -> str:
        prose = read_html(found[0])
        links.extend(prose.links)
        is_block = found[0][:3].lower() in ("<br", "<p>", "<li", "<di")
        return prose.text + "\n" * is_block

    def markdown_link(found: re.Match[str]) -> str:
        if found.string.endswith("!", 0, found.start()):
            return "\0"
        links.append(link_at(found[2], found.string, *found.span(), found[1]))
        return found[1]

    # Each step is guarded by a search for one character, which is far quicker than its pattern.
    start = text
    if "<" in text and (text := _ESCAPED_HTML.sub(html, text)) != start:
        return text
    if "&" in text and (text := decode_damaged_entities(text)) != start:
        return text
    if "]" in text:
        text = _MARKDOWN_LINK.sub(markdown_link, text).replace("!\0", "")
        text = _FOOTNOTE.sub("", _SHORTCODE.sub("", text))
    if "#" in text or "'" in text or '"' in text or "=" in text or "(" in text or "“" in text:
        text = _LINE_MARKUP.sub("\n", f"\n{text}")[1:]
    if marks_tags and "*" in text:
        text = _BOLD.sub(r"\1", text)
    start = text
    if ("\\" in text or "$" in text) and (text := without_latex(text)) != start:
        return text
    if "{" in text and (text := _TEMPLATE_TAG.sub(_sample, _COMMENT.sub("", text))) != start:
        return text
    return _TAG.sub(_sample, text) if marks_tags and "<" in text else text


def _sample(found: re.Match[str]) -> str:
    """Markup within a sentence is spoken of. On a line of its own, it failed to render."""
    before = found.string[found.start() - 1 : found.start()] or "\n"
    after = found.string[found.end() : found.end() + 1] or "\n"
    if before == after == "\n" or len(found[0]) > LONGEST_INLINE:
        return ""
    space = " " * (before.isalnum() or before in "_`>}")
    return space + inline_code(" ".join(found[0].split())) + " " * (after == "`")


def _tidied(old: str, new: str) -> str:
    """Close the gaps that markup has left."""
    if new == old:
        return new
    return without_fences(_AFTER_LINE.sub("\n", _SPACES.sub(" ", new).replace(" \n", "\n")))
