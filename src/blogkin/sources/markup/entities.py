"""Character references, such as `&amp;`, in text that no HTML parser will see."""

import re
from html import unescape
from html.entities import html5

# Without a semicolon, only names that start no ordinary word: `R&D` and `this&not that` stay.
_UNCLOSED = "amp|apos|quot|nbsp|lt|gt|[lr][sd]quo|[mn]dash|hellip|[lr]aquo|[aeiou](?:acute|uml)"
_NUMBER = "#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}"
ENTITY = rf"&(?:{_NUMBER}|[A-Za-z][A-Za-z0-9]{{1,31}};|{_UNCLOSED})"
_CLOSED = re.compile(rf"&(?:{_NUMBER}|[A-Za-z][A-Za-z0-9]{{1,31}});")
# A name that leads up to `=` is a parameter in an address.
_ANY = re.compile(
    rf"&(?:amp;)*(?:({_NUMBER}|[A-Za-z][A-Za-z0-9]{{1,31}});|((?>{_NUMBER}|{_UNCLOSED}))(?!\w*=))"
)


def decode_entities(text: str) -> str:
    """Decode, once, the entities that end in a semicolon, so that `?a=1&copy=2` stays as it is."""
    return _CLOSED.sub(lambda entity: unescape(entity[0]), text)


def decode_damaged_entities(text: str) -> str:
    """Also decode those that were escaped again and again, or that lost their semicolon."""
    return _ANY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    name = entity[1] or entity[2]
    if name == "nbsp":
        return " "
    return unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", f"&{name};")
