"""The simple conditions by which a site's JavaScript picks the pages to publish."""

import re
from typing import NamedTuple

from blogkin.sources.documents.fields import UnknownVisibilityError, first_text, folded, is_on
from blogkin.sources.documents.javascript import STRING
from blogkin.sources.documents.visibility import MARK_KEYS
from blogkin.sources.json_values import Record

_TEST = re.compile(
    r"(?P<nots>!*)\(?\s*(?:\w+\??\.)?\bdata\??\.(?P<key>\w++)\s*+"
    rf"(?:(?P<sign>[!=])==?\s*(?P<value>true|false|{STRING})\s*+)?"
    r"(?P<end>[)&|;,:}]|\?(?!\.)|return\b|$)?"
)
# These are settled by the rules that hold for every document.
_KNOWN_KEYS = (MARK_KEYS - {"status", "visibility"}) | {"date"}


class Condition(NamedTuple):
    """A page meets it if its field `key` is `value` (or is set, if None), or if not, `negated`."""

    key: str
    value: str | None
    negated: bool

    def is_met(self, fields: Record) -> bool:
        if self.value is None:
            return is_on(fields.get(self.key)) != self.negated
        return (first_text(fields, self.key).lower() == self.value) != self.negated


def conditions(code: str, origin: str) -> list[Condition]:
    """The tests that a function makes of a page's `data`, such as `!data.secret`.

    Raises UnknownVisibilityError if it looks at the page in any other way.
    """
    found = []
    tests = list(_TEST.finditer(code))
    for test in tests:
        (key,) = folded({test["key"]: None})
        if key in _KNOWN_KEYS:
            continue
        if test["end"] is None:
            raise UnknownVisibilityError(f"{origin} picks pages by code, which is not run")
        value = test["value"] and test["value"].strip("\"'`").lower()
        negated = (len(test["nots"]) % 2 == 1) != (test["sign"] == "!")
        found.append(Condition(key, value, negated))
    if not tests or re.search(r"\w\.(?:id|slug|filePath)\b|\bid\.|\bdata\[|\(data\)\s*[)&|]", code):
        raise UnknownVisibilityError(f"{origin} picks pages by code, which is not run")
    return found
