"""Zola: Markdown in `content`, in sections that can be drafts or can require a date."""

import re
from datetime import datetime
from pathlib import PurePosixPath

from blogkin.sources.documents.fields import first_text, folded, is_on, texts
from blogkin.sources.documents.visibility import DRAFT, NOT_PUBLISHED
from blogkin.sources.json_values import Record, record
from blogkin.sources.sites.addresses import ascii_slug
from blogkin.sources.sites.folder import SiteFolder
from blogkin.sources.sites.generator import Generator
from blogkin.sources.sites.paths import folders_down_to, matches

_DATED_NAME = re.compile(r"\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))? ?[-_](.+)")
_SORT_FIELDS = {
    "date": ("date",),
    "update_date": ("date", "updated"),
    "weight": ("weight",),
    "title": ("title",),
    "title_bytes": ("title",),
}


class Zola(Generator):
    name = "Zola"
    templates = "zola"
    markers = ("zola.toml", "config.toml")
    content = PurePosixPath("content")

    def __init__(self) -> None:
        self.settings: Record = {}

    @classmethod
    def recognises(cls, folder: SiteFolder) -> bool:
        is_own = folder.mentions("config.toml", "base_url")
        is_own &= not folder.mentions("config.toml", "baseurl")
        return folder.has_folder("content") and (is_own or folder.has_file("zola.toml"))

    def load(self, folder: SiteFolder) -> None:
        self.settings = folder.settings(folder.find(self.markers))
        self.base_url = first_text(self.settings, "baseurl")

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        # Zola matches the whole path, and its "*" crosses folders.
        globs = [re.sub(r"\*+", "**", glob) for glob in texts(self.settings.get("ignoredcontent"))]
        if matches((folder.root / path).as_posix(), globs) or matches(path.name, globs):
            return NOT_PUBLISHED
        is_draft = any(is_on(section.get("draft")) for section in self._sections(folder, path))
        return DRAFT if is_draft else None

    def inherited(self, folder: SiteFolder, path: PurePosixPath) -> Record:
        sections = self._sections(folder, path)
        own = sections[-2:-1] if self._split_name(path)[0] == "index" else sections[-1:]
        return {"sortby": first_text(own[0], "sortby")} if own else {}

    def why_unpublished(self, path: PurePosixPath, fields: Record) -> str | None:
        """A page is not rendered if it lacks the field by which its section is sorted."""
        needed = _SORT_FIELDS.get(first_text(fields, "sortby"))
        return NOT_PUBLISHED if needed and not first_text(fields, *needed) else None

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        if stated := first_text(fields, "path"):
            return f"{stated}/"
        name, language = self._split_name(path)
        parent = path.parent.relative_to(self.content)
        if name == "index":
            name, parent = parent.name, parent.parent
        rules = folded(self.settings.get("slugify"))
        if (dated := _DATED_NAME.fullmatch(name)) and not is_on(rules.get("pathskeepdates")):
            name = dated[1]
        name = first_text(fields, "slug") or name
        slug = {
            "safe": re.sub(r'[<>:"/\\|?*]', "", name.rstrip(" .")),
            "off": name,
        }.get(first_text(rules, "paths"), ascii_slug(name))
        return f"{language}/{parent}/{slug}/" if slug else None

    def _split_name(self, path: PurePosixPath) -> tuple[str, str]:
        """A file's name, and its language unless that is the main one."""
        name, _, code = path.stem.rpartition(".")
        if name and code == (first_text(self.settings, "defaultlanguage") or "en"):
            return name, ""
        is_language = name and code in record(self.settings.get("languages"))
        return (name, code) if is_language else (path.stem, "")

    def _sections(self, folder: SiteFolder, path: PurePosixPath) -> list[Record]:
        names = (f"_index.{self._split_name(path)[1]}.md", "_index.md")
        parents = folders_down_to(path, self.content)
        return [folder.front_matter(folder.find(names, parent)) for parent in parents]
