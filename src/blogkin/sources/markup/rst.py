"""reStructuredText to HTML, through docutils. It reads no other file and no settings."""

import re
import threading
from html import escape

from docutils import nodes
from docutils.core import publish_doctree

from blogkin.errors import InputError

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "doctitle_xform": False,
    "docinfo_xform": False,
    "line_length_limit": 10_000_000,
}
_UNSEEN = (
    nodes.Invisible,
    nodes.system_message,
    nodes.image,
    nodes.math_block,
    nodes.raw,
    nodes.label,
    nodes.footnote_reference,
    nodes.citation_reference,
    nodes.meta,
)
_UNSEEN_CLASSES = {"contents", "system-messages", "hidden"}
_ROLE = re.compile(r"(?::[\w:.+-]+:)?`~?([^`]*?)(?:\s*<[^<>]*>)?`_{0,2}|(\w[\w.-]*?)__?")
_CODE_DIRECTIVE = re.compile(r"\.\. +(?:code|code-block|sourcecode)::.*\n(?: +:.*\n)*")
_LOCK = threading.Lock()  # docutils keeps its roles and parser states in shared tables


def rst_to_html(source: str) -> str:
    try:
        with _LOCK:
            document = publish_doctree(source, settings_overrides=_SETTINGS)
        _drop_metadata(document)
        return _html(document)
    except RecursionError:
        raise InputError("The reStructuredText is nested too deeply to read.") from None


def _drop_metadata(document: nodes.Element) -> None:
    """Drop the fields that open a document, with the title above them."""
    parent, titles = document, []
    while True:
        for node in (child for child in parent.children if not isinstance(child, _UNSEEN)):
            if isinstance(node, nodes.section):
                parent = node
                break
            if isinstance(node, nodes.title):
                titles.append(node)
                continue
            if isinstance(node, nodes.field_list):
                for each in (node, *titles[:1]):
                    each.parent.remove(each)
            return
        else:
            return


def _html(node: nodes.Node) -> str:
    if not isinstance(node, nodes.Element):
        return escape(node.astext().replace("\n", " "))
    if isinstance(node, nodes.system_message):
        # Generators give code directives options that docutils refuses.
        source = node.children[-1].astext()
        found = _CODE_DIRECTIVE.match(source)
        return f"<pre>{escape(source[found.end() :])}</pre>" if found else ""
    is_inline_target = isinstance(node, nodes.target) and node.children
    if (isinstance(node, _UNSEEN) and not is_inline_target) or _UNSEEN_CLASSES & {*node["classes"]}:
        return ""
    if isinstance(node, nodes.literal_block | nodes.doctest_block):
        return f"<pre>{escape(node.astext())}</pre>"
    if isinstance(node, nodes.math):
        return escape(f"\\({' '.join(node.astext().split())}\\)")
    if isinstance(node, nodes.problematic):  # a role of Sphinx or a plug-in, or a broken reference
        role = _ROLE.fullmatch(node.astext())
        return escape(role[1] or role[2] or "") if role else ""
    inner = "".join(map(_html, node.children))
    if isinstance(node, nodes.reference):
        return f'<a href="{escape(node.get("refuri", ""))}">{inner}</a>'
    if isinstance(node, nodes.literal):
        return f"<code>{inner}</code>"
    return inner if isinstance(node, nodes.Inline) else f"<div>{inner}</div>"
