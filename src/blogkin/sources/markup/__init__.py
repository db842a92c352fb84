"""Markup in any language to prose and outgoing links."""

from blogkin.sources.markup.columns import column_to_prose, plain_text, title_column
from blogkin.sources.markup.documents import Language, document_to_prose, language_of
from blogkin.sources.markup.entities import decode_entities
from blogkin.sources.markup.markdown import markdown_to_html
from blogkin.sources.markup.prose import Prose
from blogkin.sources.markup.templates import Templates, render_templates
from blogkin.sources.markup.values import html_to_prose, title_text, value_to_prose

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
