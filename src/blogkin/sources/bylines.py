"""The one rule that turns bylines into people, for every format but tables."""

import re
import unicodedata
from collections.abc import Iterable

_LONGEST_BYLINE = 500_000
_EMAIL = re.compile(r"(?:mailto:)?([\w.+-]{1,64})@[\w-]+(?:\.[\w-]+)+")
_LEADING_BY = re.compile(r"^by:? ", re.IGNORECASE)
_AND_OTHERS = re.compile(r",? (?:et\.? al\.?|and others)$", re.IGNORECASE)
# A separator inside brackets belongs to a remark, as in "Ann Lee (Research and Design)".
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_AND = re.compile(rf"(?:,? (?:and|AND|And|&|und|et) |[;\u3001] ?){_OUTSIDE_BRACKETS}")
_COMMA = re.compile(rf",{_OUTSIDE_BRACKETS}")
_INITIALS_OR_SUFFIX = re.compile(r"(?:\w\.[ -]*)+|(?:Jr|Sr|Ph\.?D|MD|Inc|Ltd)\.?|I{2,3}")
_JOB_TITLE = re.compile(
    r"(?i), (?:(?:senior|staff|guest|contributing|managing|associate|chief|executive) )*"
    r"(?:editor(?:.in.chief)?|writer|reporter|correspondent|contributor|columnist|founder|ceo|cto)"
    r"(?=$|,| and )"
)
# Signs that a byline names a blog or a body, whose name may have "and" in it.
_COLLECTIVE = re.compile(
    r"(?i)^the |\w['’]s |& (?:co|sons)\b|\b(?:blog|team|department|dept|cent(?:er|re)s?|institute"
    r"|ministry|office|university|college|society|association|foundation|magazine|journal|podcast"
    r"|news|studio|company|group|club|inc|ltd|llc|llp)\b"
)


def split_bylines(bylines: Iterable[str | None]) -> list[str]:
    """The people named in plain-text bylines, in order and each once.

    "By Ann Lee and Bo Chen" is two people, and "Lee, Ann" is one. E-mail addresses are dropped.
    Of spellings with the same `name_key`, the first is kept.
    """
    people: dict[str, str] = {}
    for byline in bylines:
        line = " ".join(unicodedata.normalize("NFC", (byline or "")[:_LONGEST_BYLINE]).split())
        for name in filter(None, _names(line)):
            people.setdefault(name_key(name), name)
    return list(people.values())


def name_key(name: str) -> str:
    """A form of a name in which letter case, spacing and Unicode composition do not matter."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


def _names(byline: str) -> list[str]:
    if mail := "@" in byline and _EMAIL.search(byline):
        byline = re.sub(r" ?(?:<>|\(\))", "", _EMAIL.sub("", byline)).strip(' "')
        byline = re.sub(r"^\((.*)\)$", r"\1", byline) or mail[1]
    byline = _JOB_TITLE.sub("", _AND_OTHERS.sub("", _LEADING_BY.sub("", byline)))
    parts = _AND.split(byline)
    if len(parts) == 2 and not re.search("[,;]", byline) and _is_one_name(byline, *parts):
        return [byline]
    # In "Lee, Ann and Chen, Bo", every name is inverted.
    in_list = len(parts) > 1 and ";" not in byline and not all("," in part for part in parts)
    return [name for part in parts for name in _comma_separated(part, in_list=in_list)]


def _is_one_name(byline: str, first: str, second: str) -> bool:
    """As in "Tom and Jerry's Kitchen", but not in "Ann Lee and the Rust Team"."""
    is_fragment = " " not in first or " " not in second or first.lower().startswith("the ")
    return (
        is_fragment and not second.lower().startswith("the ") and bool(_COLLECTIVE.search(byline))
    )


def _comma_separated(text: str, *, in_list: bool) -> list[str]:
    names: list[str] = []
    for piece in filter(None, map(str.strip, _COMMA.split(text))):
        if names and _INITIALS_OR_SUFFIX.fullmatch(piece):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    # "Lovelace, Ada" and "van der Berg, Jan Willem" are each one person.
    if len(names) == 2 and not in_list and not any("," in name for name in names):
        has_particle = names[0][0].islower() and names[1][0].isupper()
        if has_particle or not all(" " in name for name in names):
            return [text.strip()]
    return names
