"""Markup in any language to prose and outgoing links."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from blogkin.sources.markup.documents import Language, document_to_prose, language_of
from blogkin.sources.markup.entities import decode_entities
from blogkin.sources.markup.markdown import markdown_to_html
from blogkin.sources.markup.prose import Prose
from blogkin.sources.markup.templates import Templates, render_templates
from blogkin.sources.markup.values import html_to_prose, title_text, value_to_prose

if TYPE_CHECKING:
    from blogkin.sources.markup.columns import column_to_prose, plain_text, title_column

__all__ = [
    "Language",
    "Prose",
    "Templates",
    "column_to_prose",
    "decode_entities",
    "document_to_prose",
    "html_to_prose",
    "language_of",
    "markdown_to_html",
    "plain_text",
    "render_templates",
    "title_column",
    "title_text",
    "value_to_prose",
]


def __getattr__(name: str) -> Any:
    """The functions over columns come on first use, so that one text does not load Polars."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.columns"), name)
