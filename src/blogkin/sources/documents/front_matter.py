"""The details at the top of a post: YAML, TOML, JSON, or Pelican's "Key: value" lines."""

import json
import re
import tomllib

from blogkin.errors import InputError
from blogkin.sources.json_values import Record
from blogkin.sources.table.columns import fold

_OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*(?:yaml|toml)?\n")
_KEY_LINE = re.compile(r":?([A-Za-z][\w-]*)[ \t]*:[ \t]*(.*)")
_PELICAN_KEYS = {
    "title",
    "date",
    "author",
    "authors",
    "status",
    "draft",
    "slug",
    "tags",
    "category",
}


def split_front_matter(text: str, origin: str) -> tuple[Record, str]:
    """The details, by folded key, and the text after them."""
    import yaml

    try:
        details, body = _split(text)
        if not isinstance(details, dict):
            raise ValueError("it is not a list of keys and values")
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        cause = " ".join(str(getattr(error, "problem", None) or error).split())[:120]
        raise InputError(
            f"{origin}: its front matter cannot be read ({cause}), so it may be a draft and was "
            "left out. Mend the front matter."
        ) from error
    return {fold(key): value for key, value in details.items()}, body


def _split(text: str) -> tuple[object, str]:
    import yaml

    if opening := _OPENING.match(text):
        fence = r"\+\+\+" if opening[1] == "+++" else r"---|\.\.\."
        closing = re.compile(rf"^(?:{fence})[ \t]*$", re.MULTILINE).search(text, opening.end())
        if closing is None:
            raise ValueError(f"the closing {opening[1]} is missing")
        header, body = text[opening.end() : closing.start()], text[closing.end() :]
        if opening[1] == "+++" or "toml" in opening[0]:
            return tomllib.loads(header), body
        # The base loader builds only strings, so a writer called "No" or "007" stays so.
        return yaml.load(header.expandtabs(2), yaml.BaseLoader) or {}, body
    if re.match(r'\s*\{\s*"', text):
        details, end = json.JSONDecoder().raw_decode(text.lstrip())
        return details, text.lstrip()[end:]
    return _split_key_lines(text)


def _split_key_lines(text: str) -> tuple[Record, str]:
    details: Record = {}
    # reStructuredText has an underlined title above its keys.
    titled = re.match(r"\s*(.+)\n[#=*~-]{3,}\s*\n(?=:\w+:)", text)
    lines = (text[titled.end() :] if titled else text.lstrip()).split("\n")
    used, key = 0, ""
    for line in lines:
        if found := _KEY_LINE.fullmatch(line):
            key = found[1].lower()
            details[key] = found[2].strip()
        elif key and line.startswith((" ", "\t")) and line.strip():
            details[key] += f", {line.strip()}"
        else:
            break
        used += 1
    if not _PELICAN_KEYS & set(details):
        return {}, text
    if "authors" in details:
        details["authors"] = details["authors"].split(";" if ";" in details["authors"] else ",")
    return ({"title": titled[1]} if titled else {}) | details, "\n".join(lines[used:])
