"""Jekyll: dated files in `_posts` and in collections, with defaults and exclusions."""

import re
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from blogkin.sources.documents.fields import first_text, folded, is_on, overlaid, texts
from blogkin.sources.documents.visibility import NOT_PUBLISHED, PAGE
from blogkin.sources.json_values import Record, record, records
from blogkin.sources.sites.addresses import date_values, filled
from blogkin.sources.sites.folder import SiteFolder
from blogkin.sources.sites.generator import Generator
from blogkin.sources.sites.paths import has_underscore, lies_in, site_path

_POST_FOLDERS = ("_posts", "_drafts")
_POST_NAME = re.compile(r"\d{2,4}-\d\d?-\d\d?-(.*)")
_ALWAYS_EXCLUDED = ("vendor/bundle/", "vendor/cache/", "vendor/gems/", "vendor/ruby/", "gemfiles")
_PERMALINK_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATE_FORMATS = {
    **{"i_month": "-%m", "i_day": "-%d", "short_year": "%y", "y_day": "%j"},
    **{"short_month": "%b", "long_month": "%B", "hour": "%H", "minute": "%M", "second": "%S"},
}


class Jekyll(Generator):
    name = "Jekyll"
    templates = "liquid"
    markers = ("_config.yml", "_config.yaml", "_config.toml")
    suffixes = (".md", ".markdown", ".mkd", ".mkdn", ".mdown", ".html", ".htm")

    def __init__(self) -> None:
        self.settings: Record = {}
        self.collections = PurePosixPath()
        # The settings of each collection that becomes pages, by its folder.
        self.rendered: dict[str, Record] = {}

    @classmethod
    def recognises(cls, folder: SiteFolder) -> bool:
        """Without posts, the settings only style some documents, as on GitHub Pages."""
        if folder.mentions(folder.find(cls.markers), "output: true", "output = true"):
            return True
        parents = [PurePosixPath()]
        for _ in range(3):
            parents = [parent / name for parent in parents for name in folder.folders(parent)]
            if any(parent.name in _POST_FOLDERS for parent in parents):
                return True
            parents = [
                parent
                for parent in parents
                if not parent.name.startswith((".", "node_modules"))
                and not folder.find(cls.markers, parent)
            ]
        return False

    def load(self, folder: SiteFolder) -> None:
        self.settings = settings = folder.settings(folder.find(self.markers))
        self.content = site_path(first_text(settings, "source"))
        self.collections = self.content / site_path(first_text(settings, "collectionsdir"))
        self.rendered = {
            f"_{name}": folded(fields)
            for name, fields in record(settings.get("collections")).items()
            if is_on(folded(fields).get("output")) and name not in ("posts", "pages")
        }
        self.timezone = first_text(settings, "timezone") or "UTC"
        if host := first_text(settings, "url"):
            self.base_url = f"{host.rstrip('/')}/{first_text(settings, 'baseurl').strip('/')}"

    def holds(self, path: PurePosixPath) -> bool:
        in_folder = any(step in _POST_FOLDERS for step in path.parts[:-1])
        is_theme = path.parts[:1] in (("themes",), ("vendor",))
        return (in_folder or bool(self._collection(path))) and not is_theme and super().holds(path)

    def is_page(self, path: PurePosixPath) -> bool:
        return False

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        inner = path.relative_to(self.content)
        included = texts(self.settings.get("include"))
        excluded = [*texts(self.settings.get("exclude")), *_ALWAYS_EXCLUDED]
        # Special names count on the way to `_posts`, but not below it.
        above = self._categories(path)
        if name := self._collection(path):
            is_misnamed = has_underscore(path.relative_to(self.collections / f"_{name}"))
        else:
            is_misnamed = not _POST_NAME.fullmatch(path.stem)
        if (
            not path.is_relative_to(self.collections)
            or is_misnamed
            or any(step.startswith(("_", "#", "~")) and step not in included for step in above)
            or any(_is_named(inner, entry) for entry in excluded if entry not in included)
        ):
            return NOT_PUBLISHED
        return None

    def inherited(self, folder: SiteFolder, path: PurePosixPath) -> Record:
        paths = [
            path.relative_to(top)
            for top in (self.content, self.collections)
            if path.is_relative_to(top)
        ]
        kinds = [name] if (name := self._collection(path)) else ["posts", "post"]
        layers = []
        for entry in map(folded, records(self.settings.get("defaults"))):
            scope = folded(entry.get("scope"))
            prefix, kind = first_text(scope, "path").lstrip("/"), first_text(scope, "type")
            is_inside = any(
                lies_in(inner, [prefix]) if "*" in prefix else str(inner).startswith(prefix)
                for inner in paths
            )
            if is_inside and kind in ("", *kinds):
                layers.append((len(prefix), bool(kind), folded(entry.get("values"))))
        # The longest path wins, then a scope with a type, then the later entry.
        return overlaid(*(values for *_, values in sorted(layers, key=lambda layer: layer[:2])))

    def complete(self, path: PurePosixPath, fields: Record) -> Record:
        return with_split_tags(fields)

    def why_unpublished(self, path: PurePosixPath, fields: Record) -> str | None:
        """Collections also hold people, tabs and projects, which have no date."""
        return PAGE if self._collection(path) and not first_text(fields, "date") else None

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        if name := self._collection(path):
            return self._collection_path(name, path, fields)
        posts = folded(folded(self.settings.get("collections")).get("posts"))
        holders = (fields, posts, self.settings, {"permalink": "date"})
        pattern = next(filter(None, (first_text(holder, "permalink") for holder in holders)))
        named = _POST_NAME.fullmatch(path.stem)
        name = first_text(fields, "slug") or (named[1] if named else path.stem)
        stated = texts(fields.get("category")) or texts(fields.get("categories"))
        categories = dict.fromkeys(map(str.lower, [*self._categories(path), *stated]))
        values = date_values(date and date.astimezone(self.zone() or UTC), **_DATE_FORMATS) | {
            "categories": "/".join(categories),
            "title": re.sub(r"[^\w.~!$&'()+,;=@]+", "-", name).strip("-"),
            "slug": re.sub(r"[\W_]+", "-", name).strip("-").lower(),
            "collection": "posts",
            "output_ext": ".html",
        }
        return filled(_PERMALINK_STYLES.get(pattern, pattern), r":([a-z_]+)", values)

    def _collection(self, path: PurePosixPath) -> str:
        """The name of the rendered collection, other than the posts, that holds a file; or ""."""
        top = (name for name in self.rendered if path.is_relative_to(self.collections / name))
        return next(top, "")[1:]

    def _collection_path(self, name: str, path: PurePosixPath, fields: Record) -> str | None:
        pattern = first_text(fields, "permalink") or first_text(
            self.rendered[f"_{name}"], "permalink"
        )
        style = first_text(self.settings, "permalink") or "date"
        ending = "/" if _PERMALINK_STYLES.get(style, style).endswith("/") else ".html"
        values = {
            "collection": name,
            "path": str(path.relative_to(self.collections / f"_{name}").with_suffix("")),
            "name": re.sub(r"[\W_]+", "-", path.stem).strip("-").lower(),
            "output_ext": ".html",
        }
        return filled(pattern or f"/:collection/:path{ending}", r":([a-z_]+)", values)

    def _categories(self, path: PurePosixPath) -> tuple[str, ...]:
        """The folders above `_posts`."""
        steps = path.parts[len(self.collections.parts) :]
        return steps[: next((n for n, step in enumerate(steps) if step in _POST_FOLDERS), 0)]


def with_split_tags(fields: Record) -> Record:
    """Jekyll splits one string of tags or categories at its spaces."""
    lists = {key: fields[key] for key in ("tags", "categories") if isinstance(fields.get(key), str)}
    return fields | {key: value.split() for key, value in lists.items()}


def _is_named(path: PurePosixPath, entry: str) -> bool:
    """Whether an entry of `exclude`, which is a glob or a prefix, covers a path."""
    entry = entry.removeprefix("./").lstrip("/")
    is_match = any(fnmatchcase(str(place), entry) for place in (path, *path.parents[:-1]))
    return bool(entry) and (is_match or str(path).startswith(entry))
