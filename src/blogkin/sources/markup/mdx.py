"""MDX's additions to Markdown, as markdown-it rules: imports, exports, JSX and expressions."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.utils import EnvType

from blogkin.sources.markup.html import ELEMENTS
from blogkin.sources.markup.remnants import MODULE_LINE

_MODULE_START = re.compile(r"(?:import|export)[ {*]")
_TAG_START = re.compile(r"<(/?)([A-Za-z][\w.-]*(?=[\s/>])|(?=>))")
_JS_TOKEN = re.compile(
    r"""/\*[\s\S]*?\*/|(?<!\w)"(?:[^"\\]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`"""
    r"|[{}()\[\]>]|\n[ \t]*(?=\n)|\Z"
)
_LONGEST_JS = 20_000  # characters that are searched for the end of a tag or expression
_MOST_UNCLOSED = 100  # Each such search runs its full length. Valid MDX has none.
_ADDRESS = re.compile(r"""\b(?:href|url|to)=\{?["']([^"']*)""")
_HIDDEN = re.compile(r"""\shidden(?:=\{true\}|=["']|[\s/>])|display:\s*["']?none""")


def mdx_plugin(parser: MarkdownIt, *, is_certain: bool) -> None:
    """Unless the text `is_certain` to be MDX, take only what could be nothing else."""

    def element(source: str, start: int, env: EnvType) -> tuple[int, str] | None:
        """Where the tag or expression at `start` stops, and the HTML that stands for it."""
        if env.get("unclosed", 0) > _MOST_UNCLOSED:
            return None
        if source.startswith("{" if is_certain else "{/*", start):
            stop = _js_end(source, start, "}", env)
            return (stop, "") if stop else None
        if source.startswith("<!--", start) and (stop := source.find("-->", start) + 1):
            return stop + 2, ""
        tag = _TAG_START.match(source, start)
        if not tag or not (stop := _js_end(source, tag.end(), ">", env)):
            return None
        whole = source[start:stop]
        is_component = tag[2][:1].isupper() and ("={" in whole or whole.endswith("/>"))
        return (stop, _as_html(whole, tag[2])) if is_certain or is_component else None

    def inline(state: StateInline, silent: bool) -> bool:
        found = element(state.src, state.pos, state.env)
        if found is None or found[0] > state.posMax:
            return False
        if not silent:
            state.push("html_inline", "", 0).content = found[1]
        state.pos = found[0]
        return True

    def block(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        found = element(state.src, start, state.env)
        is_module = (_MODULE_START if is_certain else MODULE_LINE).match(state.src, start)
        if is_module and not silent and state.level == 0 and state.tShift[line] == 0:
            found = _js_end(state.src, start, "", state.env) or state.eMarks[line], ""
        if found is None:
            return False
        while line < end_line - 1 and state.eMarks[line] < found[0]:
            line += 1
        if state.src[found[0] : state.eMarks[line]].strip():
            return False
        if not silent:
            state.push("html_block", "", 0).content = found[1]
            state.line = line + 1
        return True

    parser.inline.ruler.before("html_inline", "jsx", inline)
    parser.block.ruler.before("html_block", "jsx", block, {"alt": ["paragraph"]})
    if is_certain:
        parser.disable("html_block")


def _js_end(source: str, start: int, closer: str, env: EnvType) -> int | None:
    """Just past the first `closer` outside brackets and strings. "" stands for a blank line."""
    depth = 0
    for token in _JS_TOKEN.finditer(source, start, start + _LONGEST_JS):
        text = token[0].strip()
        depth += (text in ("{", "(", "[")) - (text in ("}", ")", "]"))
        if depth <= 0 and text == closer:
            return token.end() if closer else token.start()
        if depth <= 0 and not text:
            break
    env["unclosed"] = env.get("unclosed", 0) + 1
    return None


def _as_html(tag: str, name: str) -> str:
    """A component shows its children. Of its properties, only an address matters."""
    is_element = re.fullmatch(ELEMENTS, name) is not None
    name = name if is_element else "a" if name == "Link" else f"x-{name.lower()}"
    if tag.startswith("</"):
        return f"</{name}>"
    address = _ADDRESS.search(tag)
    attributes = f' href="{escape(address[1]) if address else ""}"'
    attributes += " hidden" * bool(_HIDDEN.search(tag))
    return f"<{name}{attributes}>" + f"</{name}>" * (tag.endswith("/>") and name != "br")
