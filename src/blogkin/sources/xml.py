"""The one XML parser setup, for feeds, OPML and exports.

Expat runs without namespaces, because real files use prefixes that they never declare, and
addresses that are not valid. It never recovers from an error, because recovery can drop an entry
or the flag that marks a draft. It knows HTML's entities, and never opens a file or an address.
"""

import re
from collections.abc import Callable
from html import unescape
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from blogkin.errors import InputError
from blogkin.sources.limits import MB

MAX_DEPTH = 2_048
_MAX_EXPANDED_CHARACTERS = 100 * MB
_HTML_ENTITIES = "".join(
    f'<!ENTITY {name} "&#{code};">' for name, code in name2codepoint.items() if code > 127
)
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NUMERIC_REFERENCE = re.compile(r"&#(?:(\d{1,10})|x([\da-fA-F]{1,8}));")
_OWN_ENTITY = re.compile(r"&(?!#|(?:lt|gt|amp|quot|apos);)")


class XmlError(Exception):
    """A text is not well-formed XML. The message is the cause, and `line` counts from 1."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


def new_parser(
    start: Callable[[str, dict[str, str]], object],
    end: Callable[[str], object],
    text: Callable[[str], object],
) -> expat.XMLParserType:
    """A parser that calls these functions with tags as written, such as "dc:creator"."""
    parser = expat.ParserCreate("utf-8")  # whatever the document declares
    parser.buffer_text = True
    parser.buffer_size = 1 << 16
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.SkippedEntityHandler = lambda name, _: text(unescape(f"&{name};"))
    has_entities = False

    def external_entity(context: str | None, *_: str | None) -> int:
        """Answer a call for a DTD with HTML's entities. Any other call is an error."""
        nonlocal has_entities
        if context is None and not has_entities:
            has_entities = True
            definitions = parser.ExternalEntityParserCreate(None)
            definitions.EntityDeclHandler = None
            definitions.Parse(_HTML_ENTITIES, True)
        return context is None

    parser.ExternalEntityRefHandler = external_entity
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.UseForeignDTD(True)
    return parser


def feed_parser(parser: expat.XMLParserType, text: str | bytes, *, last: bool) -> None:
    """Give the parser more text, or its UTF-8. Raises XmlError."""
    try:
        parser.Parse(text, last)
    except expat.ExpatError as error:
        raise XmlError(expat.ErrorString(error.code), error.lineno) from None
    except UnicodeError:
        raise XmlError("half of a surrogate pair", parser.CurrentLineNumber) from None


def parse_document(text: str | bytes, origin: str) -> Element:
    """The root of a whole document. Raises XmlError, or InputError past the limit of depth."""
    builder = TreeBuilder()
    parser = new_parser(builder.start, builder.end, builder.data)
    references = 0

    def check_entity(_name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        nonlocal references
        if not references:
            data = text if isinstance(text, bytes) else text.encode(errors="replace")
            references = data.count(b"&") + data.count(b"%") + 1
        value = value or ""
        if _OWN_ENTITY.search(value) or len(value) * references > _MAX_EXPANDED_CHARACTERS:
            raise XmlError("an entity could expand without limit", parser.CurrentLineNumber)

    parser.EntityDeclHandler = check_entity
    try:
        feed_parser(parser, text, last=True)
    finally:
        # These handlers refer to the parser, and the cycle would keep the whole text alive.
        parser.EntityDeclHandler = parser.ExternalEntityRefHandler = None
    root = builder.close()
    level = [root]
    for _ in range(MAX_DEPTH):
        if not (level := [child for element in level for child in element if len(child)]):
            return root
    raise InputError(f"{origin}: nested deeper than the limit of {MAX_DEPTH:,} elements.")


def without_forbidden(text: str) -> str:
    """`text` with a space for each character, or reference to one, that XML does not allow."""
    return _NUMERIC_REFERENCE.sub(_allowed_reference, _FORBIDDEN.sub(" ", text))


def local_name(tag: str) -> str:
    """A tag without its prefix, in lower case."""
    return tag.rpartition(":")[2].lower()


def _allowed_reference(reference: re.Match[str]) -> str:
    code = int(reference[1]) if reference[1] else int(reference[2], 16)
    return reference[0] if code <= 0x10FFFF and not _FORBIDDEN.match(chr(code)) else " "
