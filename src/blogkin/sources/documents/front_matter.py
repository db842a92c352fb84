"""The fields at the top of a post: YAML, TOML, JSON, "Key: value" lines, or reST's field list."""

import json
import re
import tomllib

from blogkin.errors import InputError
from blogkin.sources.documents.fields import UnknownVisibilityError, folded
from blogkin.sources.documents.javascript import object_literal
from blogkin.sources.json_values import Record

_OPENING = re.compile(r"\s*+(?:<!--(?s:.*?)-->\s*+)?+(-{3,}|\+\+\+|;;;)[ \t]*([a-zA-Z]*)[ \t]*\n")
_SYNTAXES = {"-": "yaml", "+": "toml", ";": "json members"}
_SCRIPTS = ("js", "javascript", "node", "coffee")
_CLOSING_ONLY = re.compile(r"^(-{3,}|;;;)[ \t]*$", re.MULTILINE)
_KEY_LINE = re.compile(r" {0,3}([A-Za-z][\w-]*)[ \t]*:(.*)")
_FIRST_KEY = re.compile(r"\s*[a-z][\w-]* ?[:=]|\s*(?:Title|Date|Draft|Status):")
# Text that merely starts with "Note: ..." has none of these.
_COMMON_KEYS = {
    *("title", "date", "author", "authors", "slug", "tags", "category", "categories", "layout"),
    *("status", "draft", "published"),
}
_RST_RULE = re.compile(r"([!-/:-@\[-`{-~])\1+")
_RST_FIELD = re.compile(r"(?::|\.\. )([A-Za-z][\w -]*):(?:\s(.*))?")
_RST_ASIDE = re.compile(r"\.\.(?: (?![\w-]+::).*| (?:role|highlight|include|meta)::.*)?")


def split_front_matter(text: str, origin: str, *, is_rst: bool = False) -> tuple[Record, str]:
    """The fields, by folded key, and the text after them.

    Raises InputError if they are damaged, and UnknownVisibilityError if they are a program.
    """
    try:
        if (opening := _OPENING.match(text)) and _opens_fields(text, opening, is_rst=is_rst):
            return _split_fenced(text, opening)
        if re.match(r'\s*\{\s*"', text):
            fields, end = json.JSONDecoder().raw_decode(text.lstrip())
            return folded(fields), text.lstrip()[end:]
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{origin}: its front matter cannot be read ({error}), so it may be a draft and was "
            "left out. Mend the front matter."
        ) from error
    return (
        _split_unopened(text.lstrip())
        or _split_key_lines(text.lstrip())
        or (_split_rst(text) if is_rst else ({}, text))
    )


def parse_mapping(text: str, syntax: str) -> Record:
    """A "yaml", "toml" or "json" mapping. Raises ValueError with a short cause."""
    import yaml

    try:
        if syntax == "toml":
            value = tomllib.loads(text)
        elif syntax.startswith("json"):
            is_bare = syntax == "json members" and not text.lstrip().startswith("{")
            value = json.loads(f"{{{text}}}" if is_bare else text)
        else:
            # The base loader builds only strings, so a writer called "No" or "007" stays so.
            value = yaml.load(text.expandtabs(2), yaml.BaseLoader) or {}
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        cause = str(getattr(error, "problem", None) or error)
        raise ValueError(" ".join(cause.split())[:120]) from error
    if not isinstance(value, dict):
        raise ValueError("it is not a list of keys and values")
    return value


def _opens_fields(text: str, opening: re.Match[str], *, is_rst: bool) -> bool:
    """Any but the usual opening may be a ruled line, so it counts only if a key follows."""
    is_usual = len(opening[1]) == 3 and "<!--" not in opening[0] and not is_rst
    is_known = opening[2].lower() in ("", "yaml", "yml", "toml", "json", *_SCRIPTS)
    return is_known and (is_usual or _FIRST_KEY.match(text, opening.end()) is not None)


def _split_fenced(text: str, opening: re.Match[str]) -> tuple[Record, str]:
    fence = r"-{3,}|\.\.\." if opening[1][0] == "-" else re.escape(opening[1])
    closing = re.compile(rf"^(?:{fence})[ \t]*$", re.MULTILINE).search(text, opening.end())
    if closing is None:
        raise ValueError(f"the closing {opening[1]} is missing")
    header, body = text[opening.end() : closing.start()], text[closing.end() :]
    syntax = opening[2].lower() or _SYNTAXES[opening[1][0]]
    if syntax not in _SCRIPTS:
        return folded(parse_mapping(header, syntax)), body
    if (fields := object_literal(header)) is None:
        raise UnknownVisibilityError("its front matter is a program")
    return fields, body


def _split_unopened(text: str) -> tuple[Record, str] | None:
    """Hexo's front matter needs only its closing line."""
    starts_with_key = _KEY_LINE.match(text) or text.startswith('"')
    if not starts_with_key or not (closing := _CLOSING_ONLY.search(text)):
        return None
    try:
        fields = folded(parse_mapping(text[: closing.start()], _SYNTAXES[closing[1][0]]))
    except ValueError:
        return None
    return (fields, text[closing.end() :]) if _COMMON_KEYS & fields.keys() else None


def _split_key_lines(text: str) -> tuple[Record, str] | None:
    """Pelican's header, in which an indented line gives its key another value."""
    values: dict[str, list[str]] = {}
    lines, used, key = text.split("\n"), 0, ""
    for line in lines:
        if found := _KEY_LINE.fullmatch(line):
            key = found[1]
            values[key] = found[2].split(None, 0)
        elif key and line.startswith((" ", "\t", "- ")) and line.strip():
            values[key].append(line.strip().removeprefix("- "))
        else:
            break
        used += 1
    fields = _pelican_fields({key: ", ".join(value) for key, value in values.items()})
    return (fields, "\n".join(lines[used:])) if _COMMON_KEYS & fields.keys() else None


def _split_rst(text: str) -> tuple[Record, str]:
    """The title and the fields that come before reST's first paragraph."""
    values: dict[str, str] = {}
    lines = [line.rstrip() for line in text.split("\n")] + ["", ""]
    headings: list[list[str]] = []
    at, key = 0, ""
    while at < len(lines) - 2:
        line = lines[at]
        if found := _RST_FIELD.fullmatch(line):
            key = found[1]
            values[key] = found[2] or ""
        elif _RST_ASIDE.fullmatch(line):
            key = " "
        elif line[:1].isspace() and key:
            item = re.sub(r"^[-*+] ", "; ", line.strip())
            values[key] = f"{values.get(key, '')} {item}"
        elif line and values.keys() - {" "} and headings:
            break
        elif _RST_RULE.fullmatch(line) and lines[at + 2] == line:
            headings.append(lines[at : at + 3])
            at += 2
        elif line and _RST_RULE.fullmatch(lines[at + 1]):
            headings.append(lines[at : at + 2])
            at += 1
        elif line:
            break
        at += 1
    title = {"title": headings[0][-2]} if headings else {}
    subtitles = [line for heading in headings[1:] for line in (*heading, "")]
    return title | _pelican_fields(values), "\n".join(subtitles + lines[at:])


def _pelican_fields(values: dict[str, str]) -> Record:
    fields = folded({key: value.strip() for key, value in values.items()})
    if authors := fields.get("authors"):
        fields["authors"] = authors.split(";" if ";" in authors else ",")
    return fields
