"""Markdown as site generators extend it."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_HIGHLIGHT = re.compile(r"\{(?:%-?|\{[<%])\s*(?:end|/)?highlight\b[^{}]*\}\}?")
_TEMPLATE_TAG = re.compile(r"\{\{[^{}]*\}\}|\{%[^{}]*%\}|\{:[^{}\n]*\}")
_LIQUID_COMMENT = re.compile(r"\{%-?\s*(?:end)?comment\s*-?%\}")


def markdown_to_html(markdown: str) -> str:
    html: str = _renderer().render(without_templates(_HIGHLIGHT.sub("\n```\n", markdown)))
    return html


def without_templates(text: str) -> str:
    """Without Liquid's tags and comments, and Hugo's shortcodes."""
    return _TEMPLATE_TAG.sub("", "".join(_LIQUID_COMMENT.split(text)[::2]))


@cache
def _renderer() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    renderer.render("*a*")  # Its rules are compiled on first use, which threads must not share.
    return renderer
