"""Hugo: content folders, page bundles, cascades, languages and permalink patterns."""

import re
import unicodedata
from datetime import datetime
from pathlib import PurePosixPath
from typing import ClassVar, NamedTuple

from blogkin.sources.documents.fields import first_text, folded, is_on, overlaid, texts
from blogkin.sources.documents.visibility import (
    EXPIRY_KEYS,
    NOT_PUBLISHED,
    PART_OF_PAGE,
    RELEASE_KEYS,
    why_marked,
    why_out_of_date,
)
from blogkin.sources.json_values import Record, record, records
from blogkin.sources.markup import Templates
from blogkin.sources.sites.addresses import date_values, filled, without_accents
from blogkin.sources.sites.folder import SiteFolder
from blogkin.sources.sites.generator import Generator, is_among_pages
from blogkin.sources.sites.paths import (
    folders_down_to,
    is_selected,
    matches,
    settings_regex,
    site_path,
)

_SYNTAXES = ("toml", "yaml", "yml", "json")
_SETTINGS = tuple(f"{name}.{syntax}" for name in ("hugo", "config") for syntax in _SYNTAXES)
_SECTION_FILES = ("cascade", "frontmatter", "languages", "module", "permalinks")
_DATED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)[-_ ]*(.*)")
_DATE_KEYS = {
    "date": ("date", *RELEASE_KEYS, "lastmod", "modified"),
    "publishdate": (*RELEASE_KEYS, "date"),
    "expirydate": EXPIRY_KEYS,
}


class Mount(NamedTuple):
    """A folder of content. `target` is its place in the content tree; `files` are globs."""

    source: PurePosixPath
    target: PurePosixPath = PurePosixPath()
    language: str = ""
    files: tuple[str, ...] = ()


class Hugo(Generator):
    name = "Hugo"
    templates: ClassVar[Templates] = "hugo"
    markers = (*_SETTINGS, "config")
    suffixes = (".md", ".markdown", ".mdown", ".html", ".htm", ".rst", ".rmd")

    def __init__(self) -> None:
        self.settings: Record = {}
        self.languages: dict[str, Record] = {}
        self.main_language = "en"
        self.mounts = [Mount(PurePosixPath("content"))]

    @classmethod
    def recognises(cls, folder: SiteFolder) -> bool:
        # Many programs have a config.toml.
        paths = filter(None, (folder.find(_SETTINGS, at) for at in ("", "config/_default")))
        return any(
            path.stem == "hugo"
            or folder.mentions(path, "contentdir", "module.mounts")
            or (
                folder.has_folder("content")
                and (path.suffix != ".json" or folder.mentions(path, "baseurl"))
            )
            for path in paths
        )

    def load(self, folder: SiteFolder) -> None:
        layers = [folder.settings(folder.find(_SETTINGS))]
        for path in (*folder.walk("config/_default"), *folder.walk("config/production")):
            key = path.name.partition(".")[0].lower()
            if path.suffix[1:] in _SYNTAXES and key in ("hugo", "config"):
                layers.append(folder.settings(path))
            elif path.suffix[1:] in _SYNTAXES and key in _SECTION_FILES:
                section = folder.raw_settings(path)
                layers.append({key: section.get(key, section)})
        self.settings = settings = overlaid(*layers)
        self.base_url = first_text(settings, "baseurl")
        self.timezone = first_text(settings, "timezone") or "UTC"
        self.main_language = first_text(settings, "defaultcontentlanguage").lower() or "en"
        languages = record(settings.get("languages")).items()
        self.languages = {code.lower(): folded(fields) for code, fields in languages}
        self.mounts = _module_mounts(settings) or [
            *(
                Mount(site_path(own), language=code)
                for code, fields in self.languages.items()
                if (own := first_text(fields, "contentdir"))
            ),
            Mount(site_path(first_text(settings, "contentdir") or "content")),
        ]

    def holds(self, path: PurePosixPath) -> bool:
        return path.suffix.lower() in self.suffixes and self._mount(path) is not None

    def is_page(self, path: PurePosixPath) -> bool:
        logical = self._logical(path)
        return is_among_pages(logical.parts) or logical == PurePosixPath("index")

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        mount, language = self._mount(path) or self.mounts[0], self._language(path)
        ignored = map(settings_regex, texts(self.settings.get("ignorefiles")))
        if (
            any(pattern.search((folder.root / path).as_posix()) for pattern in ignored)
            or not is_selected(path.relative_to(mount.source), list(mount.files))
            or path.name.startswith("#")
            or "page" in map(str.lower, texts(self.settings.get("disablekinds")))
            or language in map(str.lower, texts(self.settings.get("disablelanguages")))
            or is_on(self.languages.get(language, {}).get("disabled"))
        ):
            return NOT_PUBLISHED
        # All that lies beside or below a bundle's index is a resource of that page.
        for parent in folders_down_to(path, mount.source)[1:]:
            is_own = parent == path.parent and self._name(path) == "index"
            names = [f"index{end}" for end in self._endings(*self.languages)]
            if not is_own and folder.find(names, parent):
                return PART_OF_PAGE
        # R Markdown is rendered to a file beside it, which is what Hugo reads.
        if path.suffix.lower() == ".rmd":
            return PART_OF_PAGE
        return self._why_section_hidden(folder, path)

    def inherited(self, folder: SiteFolder, path: PurePosixPath) -> Record:
        language = self.languages.get(self._language(path), {})
        layers = []
        for holder in (self.settings, language, *self._sections(folder, path)):
            # The first entry that fits a page wins.
            for entry in map(folded, reversed(records(holder.get("cascade")))):
                if self._is_target(path, folded(entry.pop("target", None))):
                    layers.append(entry)
        return overlaid(*layers)

    def complete(self, path: PurePosixPath, fields: Record) -> Record:
        """Settings can name other fields, or the file's name, as the source of each date."""
        sources = folded(self.settings.get("frontmatter"))
        found: Record = {}
        name = path.parent.name if self._name(path) == "index" else self._name(path)
        for key, defaults in _DATE_KEYS.items():
            for source in texts(sources.get(key, ":default")):
                if source == ":filename" and (dated := _DATED_NAME.fullmatch(name)):
                    found |= {key: dated[1], "slug": first_text(fields, "slug") or dated[2]}
                    break
                keys = defaults if source == ":default" else folded({source: ""})
                values = (first_text(fields, key) for key in keys)
                if value := next((text for text in values if re.search(r"\d{4}", text)), ""):
                    found[key] = value
                    break
        return fields | found

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        language = self._language(path)
        settings = overlaid(self.settings, self.languages.get(language, {}))
        in_subfolder = is_on(settings.get("defaultcontentlanguageinsubdir"))
        prefix = f"/{language}/" if language != self.main_language or in_subfolder else "/"
        if first_text(settings, "baseurl") != self.base_url:
            return None
        if url := first_text(fields, "url"):
            url += "" if PurePosixPath(url).suffix else "/"
            return None if ":" in url else url if url.startswith("/") else prefix + url
        logical = self._logical(path)
        logical = logical.parent if logical.name == "index" else logical
        slug, title = first_text(fields, "slug"), first_text(fields, "title")
        section = logical.parts[0] if len(logical.parts) > 1 else ""
        permalinks = settings.get("permalinks", {})
        patterns = record(permalinks) | record(record(permalinks).get("page"))
        pattern = first_text(folded(patterns), *folded({section or "/": ""}))
        values = date_values(date, monthname="%B", yearday="-%j", weekday="%w", weekdayname="%A")
        values |= {"section": section, "title": title, "slug": slug or title}
        values |= dict.fromkeys(("filename", "contentbasename"), logical.name)
        values |= dict.fromkeys(("slugorfilename", "slugorcontentbasename"), slug or logical.name)
        if len(logical.parts) <= 2:
            values["sections"] = section
        page = f"{logical.parent}/{slug or logical.name}/"
        made = filled(pattern, r":(\w+)", values) if pattern else page
        if made is None or isinstance(permalinks, list):
            return None
        ugly = settings.get("uglyurls")
        if is_on(ugly.get(section) if isinstance(ugly, dict) else ugly):
            made = made.rstrip("/").removesuffix(".html") + ".html"
        elif not made.endswith(".html"):
            made += "/"
        return prefix + _urlized(made, settings)

    def _mount(self, path: PurePosixPath) -> Mount | None:
        return next((mount for mount in self.mounts if path.is_relative_to(mount.source)), None)

    def _language(self, path: PurePosixPath) -> str:
        code, mount = PurePosixPath(path.stem).suffix[1:].lower(), self._mount(path)
        if code in (*self.languages, self.main_language):
            return code
        return (mount and mount.language) or self.main_language

    def _name(self, path: PurePosixPath) -> str:
        """A file's name without its language and suffix."""
        return re.sub(rf"(?i)\.{re.escape(self._language(path))}$", "", path.stem)

    def _logical(self, path: PurePosixPath) -> PurePosixPath:
        """A file's place in the content tree, without its language and suffix."""
        mount = self._mount(path) or Mount(PurePosixPath())
        return mount.target / path.parent.relative_to(mount.source) / self._name(path)

    def _endings(self, *languages: str) -> list[str]:
        codes = [*(f".{code}" for code in languages), "", f".{self.main_language}"]
        return [code + suffix for code in codes for suffix in self.suffixes]

    def _sections(self, folder: SiteFolder, path: PurePosixPath) -> list[Record]:
        """The front matter of each section above a page, outermost first."""
        names = [f"_index{end}" for end in self._endings(self._language(path))]
        parents = folders_down_to(path, (self._mount(path) or self.mounts[0]).source)
        return [folder.front_matter(folder.find(names, parent)) for parent in parents]

    def _why_section_hidden(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        """Some versions of Hugo drop the pages of a draft, future or expired section."""
        for section in self._sections(folder, path):
            draft = why_marked({"draft": section.get("draft")})
            if reason := draft or why_out_of_date(section, self.zone(), None):
                return reason
        return None

    def _is_target(self, path: PurePosixPath, target: Record) -> bool:
        logical = self._logical(path)
        page = logical.parent if logical.name == "index" else logical
        # Older versions match the path with its suffix.
        paths = [f"/{page}", f"/{logical}{path.suffix}", f"/{page}/"]
        matrix = folded(folded(target.get("sites")).get("matrix"))
        tests = [
            (target.get("path"), paths),
            (target.get("kind"), ["page"]),
            (target.get("environment"), ["production"]),
            (target.get("lang") or matrix.get("languages"), [self._language(path)]),
        ]
        return all(
            not globs or any(matches(value.lower(), map(str.lower, texts(globs))) for value in ours)
            for globs, ours in tests
        )


def _module_mounts(settings: Record) -> list[Mount]:
    mounts = []
    for fields in map(folded, records(folded(settings.get("module")).get("mounts"))):
        target = site_path(first_text(fields, "target"))
        if target.is_relative_to("content"):
            globs = texts(fields.get("files")) + texts(fields.get("includefiles"))
            globs += [f"!{glob}" for glob in texts(fields.get("excludefiles"))]
            source, language = site_path(first_text(fields, "source")), first_text(fields, "lang")
            mounts.append(Mount(source, target.relative_to("content"), language, tuple(globs)))
    return mounts


def _urlized(path: str, settings: Record) -> str:
    if is_on(settings.get("removepathaccents")):
        path = without_accents(path)
    kept = (c for c in path if c in "./_-+~@ " or unicodedata.category(c)[0] in "LNM")
    path = re.sub(r" *- *| +", "-", re.sub(r" */ *", "/", "".join(kept)))
    return path if is_on(settings.get("disablepathtolower")) else path.lower()
