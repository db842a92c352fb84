"""Markup to prose and outgoing links."""

from typing import Literal

import polars as pl

from blogkin.sources.documents.markdown import markdown_to_html, without_templates
from blogkin.sources.markup.old import (
    decode_entities,
    html_to_text,
    maybe_html_to_text,
    plain_text,
)
from blogkin.sources.markup.prose import Prose

__all__ = [
    "Language",
    "Prose",
    "Templates",
    "column_to_prose",
    "decode_entities",
    "document_to_prose",
    "html_to_prose",
    "html_to_text",
    "language_of",
    "markdown_to_html",
    "maybe_html_to_text",
    "plain_text",
    "render_templates",
    "title_column",
    "title_text",
    "value_to_prose",
]

Language = Literal["html", "markdown", "mdx", "quarto", "rst", "text"]
Templates = Literal["any", "none", "liquid", "nunjucks", "hugo", "zola"]
_LANGUAGES: dict[str, Language] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".mkdn"), "markdown"),
    **dict.fromkeys((".qmd", ".rmd", ".rmarkdown"), "quarto"),
    ".mdx": "mdx",
    ".rst": "rst",
}


def language_of(suffix: str) -> Language:
    return _LANGUAGES.get(suffix.lower(), "text")


def html_to_prose(html: str) -> Prose:
    return Prose(html_to_text(html))


def value_to_prose(text: str) -> Prose:
    return Prose(maybe_html_to_text(text))


def title_text(text: str) -> str:
    return " ".join((maybe_html_to_text(text) if "</" in text else decode_entities(text)).split())


def render_templates(text: str, templates: Templates = "any") -> str:
    return text if templates == "none" else without_templates(text)


def document_to_prose(body: str, language: Language, templates: Templates = "any") -> Prose:
    if language == "html":
        return html_to_prose(render_templates(body, templates))
    if language in ("text", "rst"):
        return value_to_prose(body)
    return html_to_prose(markdown_to_html(body))


def column_to_prose(cells: pl.Series) -> pl.DataFrame:
    return pl.DataFrame({"text": plain_text(cells)}).with_columns(links=pl.lit(None, pl.String))


def title_column(cells: pl.Series) -> pl.Series:
    return plain_text(cells)
