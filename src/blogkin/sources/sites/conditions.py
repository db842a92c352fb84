"""The simple conditions by which a site's JavaScript picks the pages to publish.

Anything beyond flags and comparisons with a constant raises UnknownVisibilityError.
"""

import re
from typing import NamedTuple

from blogkin.sources.documents.fields import UnknownVisibilityError, first_text, folded, is_on
from blogkin.sources.documents.javascript import STRING
from blogkin.sources.documents.visibility import MARK_KEYS, SHOWING_FLAGS
from blogkin.sources.json_values import Record

_TEST = re.compile(
    r"(?P<nots>!{0,2})(?:\b\w+\??\.)?\bdata\??\.(?P<key>\w++)\s*+"
    rf"(?:(?P<sign>[!=])==?\s*(?P<value>true|false|{STRING})\s*+)?"
    r"(?P<end>[)&|;,:}]|$)?"
)
_OTHER_TEST = re.compile(
    r"\w\.(?:id|slug|filePath|body)\b|\bdata\[|\.(?:includes|startsWith|endsWith|test|match)\("
)
_BRANCH = re.compile(r"\bif\b|!\s*\(")
_FALSE_RESULT = re.compile(r"(?:\breturn|[?:]|=>)\s*false\b")
_FALSE_IF = re.compile(
    r"\bif\s*\(((?:[^()]|\([^()]*+\))*+)\)\s*(?:\{[^{}]*?)?\breturn\s+false\b"
    r"|(?:=>|\breturn\b)((?:(?!=>)[^?;{}])*+)\?\s*false\b"
)
# These are settled by the rules that hold for every document.
_KNOWN_KEYS = (MARK_KEYS - {"status", "visibility"}) | {"date"}
_ADDRESS_KEYS = {"draft", "permalink", "eleventyExcludeFromCollections", "page", "title"}
_MAY_GIVE_FALSE = re.compile(r"\bfalse\b|eleventyExclude|==|&&|!|<|[^=]>")
_RETURNS_TEXT = re.compile(r"""\bpermalink\b[^,]*?(?::|=>|\breturn)\s*["'`]""")
# A test of the page's name or title, a negation, fields taken out of `data`, or a constant mark.
_OTHER_WAY_TO_HIDE = re.compile(
    r"\bdata\??\.(?:page|title)[\w.]*+\s*+(?:[!=<>?&]|\)\s*(?:\{|return))|!\s*data\b"
    r"|\}\s*=\s*data\b|(?:permalink|Collections)\W?\s*:\s*(?:true|false)\b"
)


class Condition(NamedTuple):
    """That a page's field `key` is `value`, or with no value, is set. `negated` reverses it."""

    key: str
    value: str | None
    negated: bool

    def is_met(self, fields: Record) -> bool:
        if self.value is None:
            return is_on(fields.get(self.key)) != self.negated
        return (first_text(fields, self.key).lower() == self.value) != self.negated


def conditions(code: str, origin: str) -> list[Condition]:
    """The tests that an expression makes of a page's `data`, such as `!data.secret`."""
    found = []
    tests = list(_TEST.finditer(code))
    for test in tests:
        (key,) = folded({test["key"]: None})
        # Those rules keep a page that lacks `published`, which a test of that flag does not.
        if key in _KNOWN_KEYS and not (key in SHOWING_FLAGS and test["end"] is not None):
            continue
        if test["end"] is None or _BRANCH.search(code):
            raise not_evaluated(origin)
        value = test["value"] and test["value"].strip("\"'`").lower()
        negated = (len(test["nots"]) == 1) != (test["sign"] == "!")
        found.append(Condition(key, value, negated))
    if not tests or _OTHER_TEST.search(code):
        raise not_evaluated(origin)
    return found


def conditions_for_false(code: str, origin: str) -> list[Condition]:
    """The tests of which any may make a function return false."""
    branches = _FALSE_IF.findall(code)
    is_written_out = "=>" in code or "function" in code
    if not is_written_out or len(branches) != len(_FALSE_RESULT.findall(code)):
        raise not_evaluated(origin)
    return [test for branch in branches for test in conditions("".join(branch), origin)]


def hides_only_drafts(code: str) -> bool:
    """Whether a program that computes addresses and listings can hide nothing but drafts."""
    if not _MAY_GIVE_FALSE.search(code):
        return _RETURNS_TEXT.search(code) is not None
    keys = {test["key"] for test in _TEST.finditer(code)}
    has_other_test = _OTHER_TEST.search(code) or _OTHER_WAY_TO_HIDE.search(code)
    return "draft" in keys and keys <= _ADDRESS_KEYS and not has_other_test


def not_evaluated(origin: str) -> UnknownVisibilityError:
    return UnknownVisibilityError(f"{origin} picks pages by code, which is not run")
