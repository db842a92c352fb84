"""OPML for feed readers, and GraphML for graph tools."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from blogkin.output.result import Row
from blogkin.records import Writer

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_KEPT_SPACES = re.compile("[\t\n\r]")  # escaped, or parsers turn them into blanks
_SPECIAL = re.compile("[&<>\"']")
_GRAPHML_TYPES = {str: "string", int: "long", float: "double"}


def opml_lines(title: str, writers: Iterable[Writer]) -> Iterator[str]:
    """The writers who have a feed that may be published. A comment names the others."""
    return opml_folder_lines(title, [("", list(writers))])


def opml_folder_lines(title: str, folders: Sequence[tuple[str, Sequence[Writer]]]) -> Iterator[str]:
    """The same in folders, by their labels. Writers under an empty label are in none."""
    yield from (DECLARATION, '<opml version="2.0">')
    yield from (f"  <head><title>{xml_text(title)}</title></head>", "  <body>")
    for label, writers in folders:
        feeds = [_outline(writer) for writer in writers if writer.feed]
        if label and feeds:
            opening = f'<outline text="{xml_text(label)}" title="{xml_text(label)}">'
            feeds = [opening, *(f"  {line}" for line in feeds), "</outline>"]
        yield from (f"    {line}" for line in feeds)
    for writer in (writer for _, writers in folders for writer in writers if not writer.feed):
        name = xml_text(writer.name).replace("--", "-\N{NON-BREAKING HYPHEN}")  # it ends a comment
        yield f"    <!-- Left out for want of a public feed: {name} -->"
    yield from ("  </body>", "</opml>")


def _outline(writer: Writer) -> str:
    name, site = xml_text(writer.name), f' htmlUrl="{xml_text(writer.url)}"' if writer.url else ""
    feed = xml_text(writer.feed or "")
    return f'<outline type="rss" text="{name}" title="{name}" xmlUrl="{feed}"{site}/>'


def graphml_lines(
    about: Mapping[str, str],
    node_columns: Mapping[str, type],
    nodes: Iterable[Row],
    edge_columns: Mapping[str, type],
    edges: Iterable[Row],
) -> Iterator[str]:
    """A directed graph. A node's row starts with its name, and an edge's with two names."""
    yield from (DECLARATION, '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">')
    kinds = {"graph": dict.fromkeys(about, str), "node": node_columns, "edge": edge_columns}
    for owner, columns in kinds.items():
        for name, kind in columns.items():
            yield (
                f'  <key id="{name}" for="{owner}" attr.name="{name}"'
                f' attr.type="{_GRAPHML_TYPES[kind]}"/>'
            )
    yield f'  <graph edgedefault="directed">{_data(about, about.values())}'
    for name, *values in nodes:
        yield f'    <node id="{xml_text(name)}">{_data(node_columns, values)}</node>'
    for source, target, *values in edges:
        ends = f'source="{xml_text(source)}" target="{xml_text(target)}"'
        yield f"    <edge {ends}>{_data(edge_columns, values)}</edge>"
    yield from ("  </graph>", "</graphml>")


def _data(names: Iterable[str], values: Iterable[object]) -> str:
    pairs = zip(names, values, strict=True)
    return "".join(
        f'<data key="{name}">{xml_text(str(value))}</data>'
        for name, value in pairs
        if value is not None
    )


def xml_text(text: str) -> str:
    """A text, escaped for an element or an attribute."""
    if text.isprintable() and not _SPECIAL.search(text):
        return text
    from html import escape  # on use: its table of entities is slow to load

    # Spelled out, not dropped, so that two names never become one.
    spelled = _NOT_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return _KEPT_SPACES.sub(lambda found: f"&#{ord(found[0])};", escape(spelled))
