"""A Markdown parser with the extensions of the common site generators."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from blogkin.sources.code_marks import block_spans, split_at, without_fences
from blogkin.sources.markup.latex import FORMULA
from blogkin.sources.markup.markdown import Flavour
from blogkin.sources.markup.mdx import mdx_plugin

_Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]

_HIDING = re.compile(
    r"""(?<![\w-])(?:hidden|comment)(?![\w-])"""
    r"""|content-hidden(?!\s+(?:when-format=["']?(?:pdf|latex|docx|epub|typst|revealjs)"""
    r"""|unless-format=["']?html)["']?\s*\})"""
    r"""|content-visible(?!\s+when-format=["']?html["']?\s*\})"""
)
_HIDDEN_CHUNK = re.compile(r"\b(?:echo|include)\s*[=:]\s*(?:FALSE|F|false)\b")
_ATTRIBUTE = r"""(?:[.#][\w:.-]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}]+))"""
_ATTRIBUTES = rf"\{{(?::[^{{}}\n]*|-|=\w+| *{_ATTRIBUTE}(?:[ ,]+{_ATTRIBUTE})* *)\}}"
_KRAMDOWN_COMMENT = r"\{::comment\}[\s\S]*?\{:/(?:comment)?\}"


def _nothing(_: re.Match[str]) -> str:
    return ""


def _container(line: re.Match[str]) -> str:
    """A line of colons opens or closes a box. The HTML parser pairs them."""
    if not line[1]:
        return "</div>"
    if _HIDING.search(line[1].partition("title=")[0] if "{" in line[1] else line[1].split()[0]):
        return "<div hidden>"
    title = re.search(r'title="([^"]*)"|^\w+\[(.*)\]|^\w+ +([^{]+)$', line[1])
    return f"<div><p>{escape(title[title.lastindex or 0]) if title else ''}</p>"


def _wiki_link(link: re.Match[str]) -> str:
    return "" if link[1] else escape(link[3] or link[2].partition("#")[0])


# Each pattern is tried where the parser is: never in code, and for blocks only on whole lines.
_BLOCK_RULES: list[_Rule] = [
    (re.compile(r":{3,} *(.*?)[ :]*$", re.MULTILINE), _container),
    (re.compile(rf"{_KRAMDOWN_COMMENT}|%%[\s\S]*?%%|\{{::.*\}}"), _nothing),
    (re.compile(r"\*\[[^\]\n]+\]:.*|\[\[?_?(?:TOC|toc)_?\]\]?|\* .*\n\{:toc\}"), _nothing),
    (re.compile(r"#\+\w+.*|::[a-z][\w-]*(?:\[.*\])?\{.*\}"), _nothing),
    (re.compile(r"\$\$[^$]{1,3000}\$\$(?: *\{#.*\})?"), _nothing),
]
_INLINE_RULES: list[_Rule] = [
    # Kept from Markdown's emphasis and escapes, for the LaTeX reader that comes later.
    (FORMULA, lambda formula: escape(formula[0].replace("\n", " "))),
    (
        re.compile(
            rf"{_KRAMDOWN_COMMENT}|%%(?<!\S%%)[^%]+%%|{_ATTRIBUTES}|\[![A-Za-z]+\][+-]?(?![(\[])"
        ),
        _nothing,
    ),
    (re.compile(r"(!?)\[\[(?! )([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\](?!\()"), _wiki_link),
    (re.compile(r":(?<![\w:]:)[a-z][a-z0-9_+-]+:(?![\w:])"), _nothing),  # an emoji's name
]
_QUARTO_RULES: list[_Rule] = [
    (re.compile(r"`(?:r|\{\w+\}) [^`]+`"), _nothing),
    (
        re.compile(r"\[-?@[^\[\]]+\](?![(\[])|\\?@ref\([^()]*\)|@(?<!\w@)[a-z]{2,3}-[\w-]+"),
        _nothing,
    ),
]


@cache
def markdown_parser(flavour: Flavour) -> MarkdownIt:
    # A guess may be plain text after all, whose line breaks and indents mean nothing more.
    parser = MarkdownIt("commonmark", {"breaks": flavour == "guessed"})
    parser.enable(["table", "strikethrough"])
    for plugin in (footnote_plugin, deflist_plugin, admon_plugin, tasklists_plugin):
        parser.use(plugin)
    parser.use(attrs_plugin, spans=True)
    for name in ("footnote_ref", "footnote_anchor"):
        parser.add_render_rule(name, lambda *_: "")
    _add_block_rules(parser, _BLOCK_RULES)
    _add_inline_rules(parser, _INLINE_RULES + (_QUARTO_RULES if flavour == "quarto" else []))
    parser.core.ruler.after("block", "hidden_blocks", _drop_hidden_blocks)
    if flavour in ("mdx", "guessed"):
        parser.disable("code")
        mdx_plugin(parser, is_certain=flavour == "mdx")
    if flavour == "guessed":
        parser.core.ruler.before("block", "stray_fences", _escape_stray_fences)
    parser.render("*a*")  # Its rules are compiled on first use, which threads must not share.
    return parser


def _add_block_rules(parser: MarkdownIt, rules: list[_Rule]) -> None:
    def rule(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        for pattern, to_html in rules:
            if found := pattern.match(state.src, start):
                last = line + found[0].count("\n")
                if last >= end_line or state.src[found.end() : state.eMarks[last]].strip():
                    continue
                if not silent:
                    state.push("html_block", "", 0).content = to_html(found)
                    state.line = last + 1
                return True
        return False

    parser.block.ruler.before("fence", "extensions", rule, {"alt": ["paragraph", "list"]})


def _add_inline_rules(parser: MarkdownIt, rules: list[_Rule]) -> None:
    def rule(state: StateInline, silent: bool) -> bool:
        for pattern, to_html in rules:
            if found := pattern.match(state.src, state.pos, state.posMax):
                if not silent:
                    state.push("html_inline", "", 0).content = to_html(found)
                state.pos = found.end()
                return True
        return False

    parser.inline.ruler.after("text", "extensions", rule)


def _drop_hidden_blocks(state: StateCore) -> None:
    """Empty the code chunks that are run but not shown, and paragraphs that have a hiding class."""
    for token in state.tokens:
        if token.type == "fence" and token.info.startswith("{"):
            options = "".join(re.findall(r"^#\|.*\n", token.content, re.MULTILINE))
            if token.info.startswith(("{=", "{comment")) or _HIDDEN_CHUNK.search(
                token.info + options
            ):
                is_html = token.info.startswith("{=html")
                token.type, token.content = "html_block", token.content * is_html
        elif token.type == "inline" and token.content.endswith("}"):
            last_line = token.content.rpartition("\n")[2]
            if re.fullmatch(_ATTRIBUTES, last_line) and _HIDING.search(last_line):
                token.content = ""


def _escape_stray_fences(state: StateCore) -> None:
    pieces = split_at(state.src, block_spans(state.src))
    pieces[::2] = map(without_fences, pieces[::2])
    state.src = "".join(pieces)
