"""Bytes as text. w3lib chooses the encoding, and a file that does not fit it is refused."""

import codecs
import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO

from w3lib.encoding import html_body_declared_encoding, html_encoding, http_content_type_encoding

from blogkin.errors import InputError, UsageError
from blogkin.sources import limits

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

# With fewer different bytes beyond ASCII, cp1252 is often taken for another encoding: £5 for Ł5.
_BYTES_FOR_A_GUESS = 8


def in_memory(data: bytes) -> Opener:
    return lambda: io.BytesIO(data)


def decode(data: bytes, origin: str, encoding: str | None, content_type: str | None = None) -> str:
    """A whole file as text, with its lines ending in \\n.

    `encoding` is the user's choice. `content_type` is the HTTP header of a fetched file, or ""
    if the server sent none.
    """
    with _codec(in_memory(data), origin, encoding, content_type) as (name, errors):
        text = data.decode(name, errors).removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def is_read_as_utf8(
    data: bytes, origin: str, encoding: str | None, content_type: str | None = None
) -> bool:
    """Whether `decode` takes the file for UTF-8."""
    with _codec(in_memory(data), origin, encoding, content_type) as (name, _):
        return codecs.lookup(name).name == "utf-8"


@contextmanager
def text_stream(
    opener: Opener, origin: str, encoding: str | None, content_type: str | None = None
) -> Iterator[IO[str]]:
    """`decode` for a file of any size. The text still starts with the file's byte-order mark."""
    with (
        _codec(opener, origin, encoding, content_type) as (name, errors),
        opener() as stream,
        io.TextIOWrapper(stream, name, errors) as text,
    ):
        yield text


@contextmanager
def _codec(
    opener: Opener, origin: str, encoding: str | None, content_type: str | None
) -> Iterator[tuple[str, str]]:
    """The encoding and the error handler to decode with. A failure to decode names its line."""
    sample = _sample(opener)
    is_utf8 = _is_mostly_utf8(sample)
    name = encoding or html_encoding("charset=utf-8" if is_utf8 else content_type, sample)
    try:
        start = sample.ljust(8)[:8].decode(name, "ignore")
    except LookupError as error:
        raise UsageError(f"{origin}: {name} is no known encoding. Try utf-8 or cp1252.") from error
    except UnicodeError as error:
        raise _refusal(origin, f"not {name} text") from error
    if "\0" in start[:3]:
        raise _refusal(origin, f"not {name} text", example="utf-16-le or utf-32")
    is_stated = encoding or http_content_type_encoding(content_type) or name.startswith("utf")
    is_guess = not (is_stated or name == "cp1252" or html_body_declared_encoding(sample))
    if is_guess and len(set(sample) - set(range(128))) < _BYTES_FOR_A_GUESS:
        raise InputError(
            f"{origin}: not UTF-8, and it has too few special characters to tell its encoding. "
            f'Give `encoding="cp1252"` for Western text, or another name, such as {name}.'
        )
    # Nobody can mend a fetched file, so there, as when the user asks, a stray byte becomes U+FFFD.
    is_lenient = is_utf8 and (encoding is not None or content_type is not None)
    errors = "replace" if is_lenient and codecs.lookup(name).name == "utf-8" else "strict"
    try:
        yield name, errors
    except UnicodeError as error:
        fault = f"line {_line_of_fault(opener, name):,} has a byte that is not {name} text"
        if is_utf8 and not encoding:
            raise InputError(
                f'{origin}: {fault}. Mend that line, or give `encoding="utf-8"` to read the byte '
                "as an unknown character."
            ) from error
        raise _refusal(origin, fault) from error


def legacy_note(opener: Opener, origin: str, encoding: str | None) -> str | None:
    """A note that names a file's encoding if it is not Unicode, since a guess can be wrong."""
    if encoding or (sample := _sample(opener)).isascii() or _is_mostly_utf8(sample):
        return None
    if (name := html_encoding(None, sample)).startswith("utf"):
        return None
    return (
        f"{origin}: text that is not UTF-8 was read as {name}. If that is wrong, give `encoding=`."
    )


def _sample(opener: Opener) -> bytes:
    """The first block of lines, which has any declaration, and the first that is not ASCII."""
    with opener() as stream:
        blocks = iter(lambda: stream.read(limits.MB) + stream.readline(limits.MB), b"")
        first = next(blocks, b"")
        if not first.isascii():
            return first
        return first + next((block for block in blocks if not block.isascii()), b"")


def _is_mostly_utf8(sample: bytes) -> bool:
    """Whether UTF-8 characters beyond ASCII are no fewer than the bytes' faults as UTF-8.

    A browser garbles such a file if it has a stray byte or a wrong label.
    """
    text = sample.decode(errors="replace")
    faults = "\ufffd" in text and text.count("\ufffd") - sample.count("\ufffd".encode())
    if not faults:
        return not text.isascii()
    return len(text) - len(text.encode("ascii", "ignore")) - faults >= faults


def _line_of_fault(opener: Opener, encoding: str) -> int:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    with opener() as stream:
        for block in iter(lambda: stream.readline(limits.MB), b""):
            try:
                line += decoder.decode(block).count("\n")
            except UnicodeError:
                break
    return line


def _refusal(origin: str, fault: str, example: str = "cp1252") -> InputError:
    return InputError(
        f"{origin}: {fault}. The file is damaged, or is in another encoding, which `encoding=` "
        f"can name (such as {example})."
    )
