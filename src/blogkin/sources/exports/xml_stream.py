"""The top-level elements of a large XML export, one at a time."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.files import File
from blogkin.sources.xml import XmlError, feed_parser, new_parser, without_forbidden

# These vocabularies reuse names such as "title" and "encoded", so their prefixes are kept.
_SIDE_VOCABULARY = re.compile("excerpt|media|mrss|itunes")


def elements(file: File, depth: int, encoding: str | None) -> Iterator[Element]:
    """Each element `depth` levels below the root. Tags lose their prefixes."""
    splitter = _ElementSplitter(file.origin, depth)
    with file.open_text(encoding) as stream:
        block = stream.read(limits.MB).lstrip("\ufeff \t\n")
        while block:
            splitter.feed(block + stream.readline(limits.MB))
            yield from splitter.take()
            block = stream.read(limits.MB)
    splitter.feed("", last=True)
    yield from splitter.take()


def child_text(element: Element, path: str) -> str:
    child = element.find(path)
    return "" if child is None else " ".join(child.itertext()).strip()


class _ElementSplitter:
    """Builds each element at one depth from text fed in blocks, and keeps nothing else."""

    def __init__(self, origin: str, depth: int) -> None:
        self._origin, self._wanted = origin, depth
        self._depth = self._pending = 0
        self._builder: TreeBuilder | None = None
        self._finished: list[Element] = []
        self._namespaces: dict[str, str] = {}
        self._parser = new_parser(self._start, self._end, self._text)
        self._parser.EntityDeclHandler = self._refuse_entities

    def feed(self, text: str, *, last: bool = False) -> None:
        self._pending += len(text)
        try:
            feed_parser(self._parser, without_forbidden(text), last=last)
        except XmlError as error:
            state = "cut short" if last else "damaged"
            raise InputError(
                f"{self._origin}: {state} at line {error.line} ({error}). Export it again."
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
