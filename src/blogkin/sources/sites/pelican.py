"""Pelican: articles with a title and a date, under settings that are written in Python."""

import re
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Any

from blogkin.sources.documents.fields import (
    UnknownVisibilityError,
    first_text,
    folded,
    overlaid,
    texts,
)
from blogkin.sources.documents.visibility import NOT_PUBLISHED, PAGE
from blogkin.sources.json_values import Record, record
from blogkin.sources.markup import title_text
from blogkin.sources.sites.addresses import ascii_letters, filled
from blogkin.sources.sites.folder import SiteFolder
from blogkin.sources.sites.generator import Generator
from blogkin.sources.sites.paths import settings_regex, site_path
from blogkin.sources.sites.python_settings import Computed, read_assignments

# The settings that can hide an article, with Pelican's defaults.
_HIDING_SETTINGS: Record = {
    "ARTICLE_PATHS": [""],
    "ARTICLE_EXCLUDES": [],
    "PAGE_PATHS": ["pages"],
    "IGNORE_FILES": [],
    "DEFAULT_METADATA": {},
    "EXTRA_PATH_METADATA": {},
    "FILENAME_METADATA": r"(?P<date>\d{4}-\d{2}-\d{2}).*",
    "PATH_METADATA": "",
}
_ADDRESS_SETTINGS: Record = {
    "ARTICLE_URL": "{slug}.html",
    "ARTICLE_LANG_URL": "{slug}-{lang}.html",
    "DEFAULT_LANG": "en",
}


class Pelican(Generator):
    name = "Pelican"
    templates = "none"
    markers = ("pelicanconf.py",)
    suffixes = (".md", ".markdown", ".mkd", ".mdown", ".rst", ".html", ".htm")
    date_order = "mdy"
    content = PurePosixPath("content")

    def __init__(self) -> None:
        self.settings: Record = {}

    def load(self, folder: SiteFolder) -> None:
        settings = _HIDING_SETTINGS | _ADDRESS_SETTINGS
        for name in ("pelicanconf.py", "publishconf.py"):
            settings = read_assignments(folder.text(name), str(folder.root / name), settings)
        self.settings = {
            name: list(value) if isinstance(value, tuple | set) else value
            for name, value in settings.items()
        }
        # With no PATH, the folder is named on the command line.
        usual = "content" if folder.has_folder("content") else ""
        self.content = site_path(self._text("PATH") or usual)
        self.base_url, self.timezone = self._text("SITEURL"), self._text("TIMEZONE")
        for name in (*_HIDING_SETTINGS, "*"):
            if settings.get(name) is Computed:
                what = "takes settings from other code" if name == "*" else f"computes {name}"
                raise UnknownVisibilityError(f"its Python {what}, and is not run")

    def holds(self, path: PurePosixPath) -> bool:
        is_made = path.parts[0] in ("output", "theme", "themes", "plugins")
        readers = record(self.settings.get("READERS"))
        return super().holds(path) and not is_made and readers.get(path.suffix[1:], "") is not None

    def is_page(self, path: PurePosixPath) -> bool:
        return False

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        inner = path.relative_to(self.content)

        def lies_under(setting: str) -> bool:
            tops = self.settings[setting]
            tops = tops if isinstance(tops, list) else [tops]
            return any(inner.is_relative_to(site_path(str(top))) for top in tops)

        ignored = texts(self.settings["IGNORE_FILES"])
        if lies_under("PAGE_PATHS") and self.settings["PAGE_PATHS"] != [""]:
            return PAGE
        if (
            not lies_under("ARTICLE_PATHS")
            or lies_under("ARTICLE_EXCLUDES")
            or any(fnmatchcase(step, glob) for step in inner.parts for glob in ignored)
        ):
            return NOT_PUBLISHED
        return None

    def inherited(self, folder: SiteFolder, path: PurePosixPath) -> Record:
        inner = path.relative_to(self.content)
        by_path = record(self.settings["EXTRA_PATH_METADATA"])
        defaults = self.settings["DEFAULT_METADATA"]
        if isinstance(defaults, list):  # Older settings give pairs.
            defaults = {
                str(pair[0]): pair[-1]
                for pair in defaults
                if isinstance(pair, list | tuple) and pair
            }
        layers: list[Any] = [defaults]
        layers += [by_path[at] for at in sorted(by_path, key=str) if inner.is_relative_to(str(at))]
        for setting, text in (("PATH_METADATA", str(inner)), ("FILENAME_METADATA", path.stem)):
            if found := settings_regex(self._text(setting)).match(text):
                layers.append({key: value for key, value in found.groupdict().items() if value})
        return overlaid(*map(folded, layers))

    def why_unpublished(self, path: PurePosixPath, fields: Record) -> str | None:
        has_date = first_text(fields, "date") or self.settings.get("DEFAULT_DATE")
        is_saved = fields.get("saveas", self.settings.get("ARTICLE_SAVE_AS", True))
        return None if has_date and first_text(fields, "title") and is_saved else NOT_PUBLISHED

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        if stated := first_text(fields, "url"):
            return stated
        by_name = self._text("SLUGIFY_SOURCE") == "basename"
        source = path.stem if by_name else title_text(first_text(fields, "title"))
        language = first_text(fields, "lang").lower() or self._text("DEFAULT_LANG")
        is_main = language == self._text("DEFAULT_LANG")
        pattern = self._text("ARTICLE_URL" if is_main else "ARTICLE_LANG_URL")
        folder = path.relative_to(self.content).parent.name
        if self.settings.get("USE_FOLDER_AS_CATEGORY") is False:
            folder = ""
        category = first_text(fields, "category") or folder or self._text("DEFAULT_CATEGORY")
        values = {
            "slug": first_text(fields, "slug") or self._slug(source),
            "category": self._slug(category or "misc"),
            "lang": language,
        }
        for form in re.findall(r"\{date:([%\w/.-]{1,40})\}", pattern):
            values[f"date:{form}"] = date.strftime(form) if date else None
        return filled(pattern, r"\{([^{}]*)\}", values) if pattern else None

    def _text(self, setting: str) -> str:
        value = self.settings.get(setting)
        return value if isinstance(value, str) else ""

    def _slug(self, text: str) -> str | None:
        own_rules = ("SLUG_REGEX_SUBSTITUTIONS", "SLUGIFY_USE_UNICODE", "SLUGIFY_PRESERVE_CASE")
        plain = ascii_letters(re.sub("[–—]", "-", text))
        if plain is None or any(self.settings.get(name) for name in own_rules):
            return None
        return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip()).lower()
