"""Markdown to HTML. The parser is slow to import, and most feeds and tables never need it."""

from typing import Literal

# "guessed" is a feed's body or a table's cell that looks like Markdown or MDX.
Flavour = Literal["markdown", "mdx", "quarto", "guessed"]


def markdown_to_html(markdown: str, flavour: Flavour = "markdown") -> str:
    from blogkin.sources.markup.markdown_rules import markdown_parser

    html: str = markdown_parser(flavour).render(markdown)
    return html
