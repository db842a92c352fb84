"""Template tags and shortcodes: Liquid, Nunjucks, Hugo and Zola. Nothing is evaluated.

They share one shape, tags in braces that may enclose a body, so one lexer reads them all.
"""

import re
from bisect import bisect_right
from html import escape
from typing import Literal, NamedTuple

from blogkin.sources.code_marks import code_spans

Templates = Literal["any", "none", "liquid", "nunjucks", "hugo", "zola"]

_STRING = r""""(?:[^"\\\n]|\\.)*+"|`[^`]*+`"""
_ESCAPED = r"(?P<open>\{\{[<%]?|\{%)/\*(?P<shown>[\s\S]{0,2000}?)\*/(?P<close>[>%]?\}\}|%\})"
_SHORTCODE = rf"\{{\{{[<%](?P<shortcode>(?>{_STRING}|[^{{]|\{{(?!\{{)){{0,4000}}?)[>%]\}}\}}"
_STATEMENT = r"\{%[-+]?(?P<statement>(?:[^{]|\{(?!%)){0,4000}?)[-+]?%\}"
_OUTPUT = r"\{\{(?:[^{]|\{(?!\{)){0,2000}?\}\}\}?"
# Where the dialect is unknown, `\frac{{a}}{b}` and a heading's `{#id}` are not template tags.
_LIKELY_OUTPUT = r"\{(?<![\w}^]\{)\{-?\s*[\w\"'.$](?:[^{}]){0,2000}?\}\}"
_COMMENT = r"\{#(?![\w:.-]+(?: [^{}\n]*[^#])?\})(?:[^{]|\{(?!#))*?#\}"
_LEXERS = {
    dialect: re.compile("|".join(patterns))
    for dialect, patterns in {
        "liquid": (_STATEMENT, _OUTPUT),
        "nunjucks": (_STATEMENT, _OUTPUT, _COMMENT),
        "hugo": (_ESCAPED, _SHORTCODE),
        "zola": (_ESCAPED, _STATEMENT, _LIKELY_OUTPUT, _COMMENT),
        "any": (_ESCAPED, _SHORTCODE, _STATEMENT, _LIKELY_OUTPUT, _COMMENT),
    }.items()
}
_NAME = re.compile(r"\s*(/?)\s*([\w.-]*)\s*([\s\S]*?)\s*\Z")
_RAW_END = re.compile(r"\{%-?\s*end(?:raw|verbatim)\s*-?%\}")

_CODE = {"highlight", "codeblock", "code", "mermaid", "chart", "katex", "math", "latex"}
_HIDDEN = {"comment", "comments", "hidden", "hide", "private", "draft", "todo", "ignore", "doc"}
# Their bodies show only if the site's data says so, or wherever a variable is used.
_UNEVALUATED = {"if", "unless", "case", "for", "tablerow", "capture", "set", "macro"}
_RESTRICTED = re.compile(
    r"crypt|password|protect|secret|private|paywall|premium|restrict|^(?:members|subscribers)"
    r"|(?:member|subscriber)s?.?only"
)
_CONSTANTS = {"true": True, "false": False, "nil": False}


class _Tag(NamedTuple):
    """`text` is what the tag itself leaves on the page."""

    start: int
    stop: int
    name: str = ""
    arguments: str = ""
    closes: bool = False
    text: str = ""


def render_templates(text: str, templates: Templates = "any") -> str:
    """The document without its template tags, comments, and bodies that may not be shown."""
    if templates == "none" or "{" not in text:
        return text
    tags = _tags(text, templates)
    ends, branches = _structure(tags)
    pieces, place, index = [], 0, 0
    skips: dict[int, int] = {}
    while index < len(tags):
        tag, end = tags[index], ends.get(index)
        pieces += [text[place : tag.start], tag.text]
        if index in skips:
            index = skips[index]
        elif end is None:
            if tag.name == "comment" and not tag.closes and not tag.arguments.endswith("/"):
                return "".join(pieces)
        elif tag.name in _CODE:
            code = _RAW_END.sub("", text[tag.stop : tags[end].start]).replace("{% raw %}", "")
            # On one line, so that Markdown leaves it whole wherever it stands.
            pieces.append(f"<pre>{'&#10;'.join(escape(code).splitlines())}</pre>")
            index = end
        elif tag.name in ("if", "unless") and tag.arguments in _CONSTANTS:
            other = branches.get(index, end)
            if _CONSTANTS[tag.arguments] == (tag.name == "if"):
                skips[other] = end
            else:
                index = other if tags[other].name == "else" else end
        elif tag.name in _HIDDEN or tag.name in _UNEVALUATED or _RESTRICTED.search(tag.name):
            index = end
        place = tags[index].stop
        index += 1
    return "".join([*pieces, text[place:]])


def _tags(text: str, templates: Templates) -> list[_Tag]:
    # A generator expands tags in code too, but an unknown site may have no generator.
    code = [edge for span in code_spans(text) for edge in span] if templates == "any" else []
    tags, place = [], 0
    while found := _LEXERS[templates].search(text, place):
        start, place = found.span()
        parts = found.groupdict()
        words = _NAME.match(parts.get("statement") or parts.get("shortcode") or "")
        slash, name, arguments = words.groups() if words else ("", "", "")
        if parts.get("open"):
            tags.append(_Tag(start, place, text=found["open"] + found["shown"] + found["close"]))
        elif name in ("raw", "verbatim") and (end := _RAW_END.search(text, place)):
            tags.append(_Tag(start, end.end(), text=text[place : end.start()]))
            place = end.end()
        elif bisect_right(code, start) % 2 == 0:
            closes = bool(slash) or (name.startswith("end") and bool(parts.get("statement")))
            name = name.removeprefix("end") if closes and not slash else name
            # A link definition without an address would show as text.
            address = "#" * text.endswith("]: ", 0, start)
            tags.append(_Tag(start, place, name.lower(), arguments, closes, address))
    return tags


def _structure(tags: list[_Tag]) -> tuple[dict[int, int], dict[int, int]]:
    """By the index of an opening tag: the index of its closing tag, and of its second branch."""
    ends: dict[int, int] = {}
    branches: dict[int, int] = {}
    opened: dict[str, list[int]] = {}
    for index, tag in enumerate(tags):
        if tag.closes:
            if stack := opened.get(tag.name):
                ends[stack.pop()] = index
        elif tag.name in ("else", "elsif", "elif"):
            owners = [s[-1] for name in ("if", "unless", "case", "for") if (s := opened.get(name))]
            branches.setdefault(max(owners, default=-1), index)
        elif tag.name and not tag.arguments.endswith("/"):
            opened.setdefault(tag.name, []).append(index)
            if tag.arguments.startswith("("):  # Zola closes every shortcode with a bare `end`.
                opened.setdefault("", []).append(index)
    return ends, branches
