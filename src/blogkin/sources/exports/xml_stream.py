"""The top-level elements of a large XML export, one at a time.

Expat runs without namespaces, because real exports use prefixes that they never declare. It
never recovers from an error, because recovery can drop the flag that marks a draft.
"""

import re
from collections.abc import Iterator
from html import unescape
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.files import File

_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FORBIDDEN_REFERENCE = re.compile(r"&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:1?[\da-fA-F]));")
_ALLOWED_REFERENCES = ("\t", "\n", "\r")
# These vocabularies reuse names such as "title" and "encoded", so their prefixes are kept.
_SIDE_VOCABULARY = re.compile("excerpt|media|mrss|itunes")


def elements(file: File, depth: int, encoding: str | None) -> Iterator[Element]:
    """Each element `depth` levels below the root. Tags lose their prefixes."""
    cutter = _Cutter(file.origin, depth)
    with file.open_text(encoding) as stream:
        block = stream.read(limits.MB).lstrip("\ufeff \t\n")
        while block:
            cutter.feed(block + stream.readline(limits.MB))
            yield from cutter.take()
            block = stream.read(limits.MB)
    cutter.feed("", last=True)
    yield from cutter.take()


def child_text(element: Element, path: str) -> str:
    child = element.find(path)
    return "" if child is None else " ".join(child.itertext()).strip()


class _Cutter:
    def __init__(self, origin: str, depth: int) -> None:
        self._origin, self._wanted = origin, depth
        self._depth = self._pending = 0
        self._builder: TreeBuilder | None = None
        self._finished: list[Element] = []
        self._namespaces: dict[str, str] = {}
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._refuse_entities
        # With this, HTML's entities are reported and are not fatal. Nothing is ever fetched.
        parser.UseForeignDTD(True)
        parser.SkippedEntityHandler = lambda name, _: self._text(unescape(f"&{name};"))

    def feed(self, text: str, *, last: bool = False) -> None:
        text = _FORBIDDEN_REFERENCE.sub(_allowed_reference, _FORBIDDEN.sub(" ", text))
        self._pending += len(text)
        try:
            self._parser.Parse(text, last)
        except expat.ExpatError as error:
            state = "cut short" if last else "damaged"
            raise InputError(
                f"{self._origin}: {state} at line {error.lineno} "
                f"({expat.ErrorString(error.code)}). Export it again."
            ) from error
        limits.check_size(self._pending, limits.MAX_POST_BYTES, f"{self._origin}: one entry")

    def take(self) -> list[Element]:
        finished, self._finished = self._finished, []
        return finished

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._depth == 0:
            self._namespaces = attributes
        elif self._depth == self._wanted:
            self._builder = TreeBuilder()
        elif self._depth > limits.MAX_NESTING:
            raise InputError(
                f"{self._origin}: line {self._parser.CurrentLineNumber} is nested deeper than "
                f"the limit of {limits.MAX_NESTING} levels. Export it again."
            )
        self._depth += 1
        if self._builder:
            self._builder.start(self._name(tag), attributes)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if self._builder:
            element = self._builder.end(self._name(tag))
            if self._depth == self._wanted:
                self._finished.append(element)
                self._builder, self._pending = None, 0

    def _text(self, text: str) -> None:
        if self._builder:
            self._builder.data(text)

    def _name(self, tag: str) -> str:
        prefix, _, name = tag.rpartition(":")
        vocabulary = self._namespaces.get(f"xmlns:{prefix}", prefix)
        return tag if _SIDE_VOCABULARY.search(vocabulary) else name

    def _refuse_entities(self, *_: object) -> None:
        raise InputError(
            f"{self._origin}: line {self._parser.CurrentLineNumber} declares an XML entity, "
            "which no export does. Remove the DOCTYPE, or export it again."
        )


def _allowed_reference(reference: re.Match[str]) -> str:
    return reference[0] if unescape(reference[0]) in _ALLOWED_REFERENCES else " "
