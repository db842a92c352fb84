"""A document's body, whose language its file name gives."""

from typing import Literal

from blogkin.sources.markup.html import read_html
from blogkin.sources.markup.markdown import markdown_to_html
from blogkin.sources.markup.prose import Prose
from blogkin.sources.markup.remnants import without_remnants
from blogkin.sources.markup.templates import Templates, render_templates
from blogkin.sources.markup.values import html_to_prose, value_to_prose

Language = Literal["html", "markdown", "mdx", "quarto", "rst", "text"]
_LANGUAGES: dict[str, Language] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".mkdn"), "markdown"),
    **dict.fromkeys((".qmd", ".rmd", ".rmarkdown"), "quarto"),
    ".mdx": "mdx",
    ".rst": "rst",
}


def language_of(suffix: str) -> Language:
    return _LANGUAGES.get(suffix.lower(), "text")


def document_to_prose(body: str, language: Language, templates: Templates = "any") -> Prose:
    """The prose of a body without its front matter. `templates` is the site's template dialect."""
    if language == "text":
        return value_to_prose(body)
    # Braces are JavaScript in MDX, and few reST sites have templates.
    if templates != "any" or language not in ("mdx", "rst"):
        body = render_templates(body, templates)
    if language == "html":
        return html_to_prose(body)
    if language == "rst":
        from blogkin.sources.markup.rst import rst_to_html

        return without_remnants(read_html(rst_to_html(body)))
    return without_remnants(read_html(markdown_to_html(body, language)))
