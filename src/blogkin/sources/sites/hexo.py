"""Hexo: files in `source/_posts`, named and addressed by patterns in its settings."""

import re
from datetime import datetime
from pathlib import PurePosixPath

from blogkin.sources.documents.fields import first_text, folded, is_on, texts
from blogkin.sources.documents.visibility import NOT_PUBLISHED
from blogkin.sources.json_values import Record, text_of
from blogkin.sources.sites.addresses import date_values, filled, without_accents
from blogkin.sources.sites.folder import SiteFolder
from blogkin.sources.sites.generator import Generator
from blogkin.sources.sites.paths import has_underscore, matches, site_path

_PLACEHOLDER = r":(\w*[^_\W])"
_DATE_FORMATS = {"i_month": "-%m", "i_day": "-%d", "hour": "%H", "minute": "%M", "second": "%S"}


class Hexo(Generator):
    name = "Hexo"
    templates = "nunjucks"
    markers = ("_config.yml",)
    suffixes = (".md", ".markdown", ".mkd", ".mkdn", ".html", ".htm")
    content = PurePosixPath("source")

    def __init__(self) -> None:
        self.settings: Record = {}

    @classmethod
    def recognises(cls, folder: SiteFolder) -> bool:
        """Jekyll has the same settings file, but reads `source` only if told to."""
        if folder.mentions("_config.yml", "source_dir:", "new_post_name:"):
            return True
        has_posts = folder.has_folder("source/_posts") or folder.has_folder("source/_drafts")
        return has_posts and not folder.mentions("_config.yml", "source: source", "source: ./")

    def load(self, folder: SiteFolder) -> None:
        self.settings = settings = folder.settings(PurePosixPath("_config.yml"))
        self.content = site_path(first_text(settings, "sourcedir") or "source")
        self.timezone = first_text(settings, "timezone")
        self.base_url = first_text(settings, "url").rstrip("/")
        if not self.base_url.endswith(root := first_text(settings, "root").strip("/")):
            self.base_url += f"/{root}"

    def holds(self, path: PurePosixPath) -> bool:
        return super().holds(path) and self._inner(path).parts[0] in ("_posts", "_drafts")

    def is_page(self, path: PurePosixPath) -> bool:
        return False

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        inner = self._inner(path)
        ignored = texts(self.settings.get("ignore"))
        is_asset = is_on(self.settings.get("postassetfolder")) and (
            path.suffix != self._name_pattern().suffix
        )
        if (
            has_underscore(PurePosixPath(*inner.parts[1:]))
            or matches(inner, texts(self.settings.get("skiprender")))
            or any(matches((folder.root / at).as_posix(), ignored) for at in (path, *path.parents))
            or is_asset
        ):
            return NOT_PUBLISHED
        return None

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        if stated := first_text(fields, "permalink"):
            return stated
        name = "/".join(self._inner(path).with_suffix("").parts[1:])
        pieces = re.split(_PLACEHOLDER, str(self._name_pattern().with_suffix("")))
        shape = "".join(
            re.escape(piece) if n % 2 == 0 else "(.+?)" if piece in ("title", "lang") else r"(\d+)"
            for n, piece in enumerate(pieces)
        )
        parts = re.fullmatch(shape, name)
        named = dict(zip(pieces[1::2], parts.groups(), strict=True)) if parts else {}
        slug = named.get("title") or _slug(name)
        given = folded(self.settings.get("permalinkdefaults")) | fields | named
        values = {key: text_of(value) for key, value in given.items() if key != "category"}
        values |= date_values(date, **_DATE_FORMATS) | {
            "title": slug,
            "name": slug.rpartition("/")[2],
            "post_title": _slug(first_text(fields, "title")).lower(),
        }
        pattern = first_text(self.settings, "permalink") or ":year/:month/:day/:title/"
        return filled(pattern, _PLACEHOLDER, values)

    def _inner(self, path: PurePosixPath) -> PurePosixPath:
        return path.relative_to(self.content)

    def _name_pattern(self) -> PurePosixPath:
        pattern = PurePosixPath(first_text(self.settings, "newpostname"))
        return pattern if pattern.suffix else PurePosixPath(":title.md")


def _slug(text: str) -> str:
    return re.sub(r"[\s!-/:-@\[-`{-~]+", "-", without_accents(text)).strip("-")
