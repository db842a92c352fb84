"""Astro: Markdown pages, and content collections that a route of the site turns into pages."""

import re
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from blogkin.sources.documents.fields import UnknownVisibilityError, first_text, folded
from blogkin.sources.documents.javascript import (
    STRING,
    call_arguments,
    known_string,
    property_source,
    split_list,
    string_value,
    without_comments,
)
from blogkin.sources.documents.visibility import MARK_KEYS, NOT_PUBLISHED
from blogkin.sources.json_values import Record
from blogkin.sources.sites.conditions import Condition, conditions
from blogkin.sources.sites.folder import SiteFolder
from blogkin.sources.sites.generator import Generator
from blogkin.sources.sites.paths import has_underscore, is_selected, site_path

_SCRIPTS = ("ts", "mts", "js", "mjs", "cjs")
_SCHEMAS = ("content.config", "content/config")
_DEFINITION = re.compile(r"""([\w-]+)['"]?\s*[=:]\s*defineCollection\s*\(""")
_DEFAULT = re.compile(
    rf"(\w+)\s*:\s*z\b[^:]{{0,300}}?\.default\(\s*(true|false|{STRING})\s*\)", re.DOTALL
)
_PLAIN_PARAMETER = re.compile(r"params\s*:\s*\{\s*\w+\s*:\s*\w+\.(?:id|slug)\s*,?\s*\}")
_NOT_POSTS = {"pages", "page", "authors", "author", "people", "tags", "spec", "i18n"}


class Collection(NamedTuple):
    """`files` are globs below `base`. `defaults` are the flags that its schema fills in."""

    name: str
    base: PurePosixPath
    files: list[str]
    defaults: Record


class Astro(Generator):
    name = "Astro"
    templates = "none"
    markers = tuple(f"astro.config.{end}" for end in _SCRIPTS)
    suffixes = (".md", ".mdx", ".markdown")
    content = PurePosixPath("src")

    def __init__(self) -> None:
        self.collections: list[Collection] = []
        # By the name of a collection: where its pages go, and what they have to meet.
        self.routes: dict[str, PurePosixPath] = {}
        self.needs: dict[str, list[Condition]] = {}
        self.doubts: dict[str, str] = {}
        self.ending = "/"

    def load(self, folder: SiteFolder) -> None:
        code = without_comments(folder.text(folder.find(self.markers)))
        site, base, form = (
            string_value(property_source(code, key) or "") or ""
            for key in ("site", "base", "format")
        )
        self.base_url = f"{site.rstrip('/')}/{base.strip('/')}"
        if property_source(code, "base") and not base:
            self.base_url = ""
        if form == "file" or re.search(r"trailingSlash\s*:\s*.never", code):
            self.ending = ""
        if source := property_source(code, "srcDir"):
            self.content = site_path(known_string(source, "its source folder"))
        for name in _SCHEMAS:
            for end in _SCRIPTS:
                self._load_collections(folder.text(self.content / f"{name}.{end}"))
        for path in folder.walk(self.content / "pages"):
            if path.suffix == ".astro" and "[" in str(path):
                self._load_route(path, without_comments(folder.text(path).partition("\n---")[0]))
        # A folder needs no definition, but beside defined ones it counts only if a route shows it.
        defined = list(self.collections)
        for top in (self.content / "content", PurePosixPath("content")):
            for name in folder.folders(top):
                is_known = any(self._overlaps(top / name, known) for known in defined)
                if not is_known and (not defined or name in self.needs):
                    self.collections.append(Collection(name, top / name, [], {}))

    def holds(self, path: PurePosixPath) -> bool:
        in_content = path.is_relative_to(self.content / "content")
        is_held = in_content or self._is_route(path) or self._collection(path) is not None
        return is_held and path.suffix.lower() in self.suffixes

    def is_page(self, path: PurePosixPath) -> bool:
        if collection := self._collection(path):
            return collection.name.lower() in _NOT_POSTS
        return path.with_suffix("") == self.content / "pages/index"

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        if (collection := self._collection(path)) is None:
            is_built = self._is_route(path) and not has_underscore(path)
            return None if is_built else NOT_PUBLISHED
        inner = path.relative_to(collection.base)
        if has_underscore(inner) or not is_selected(inner, collection.files):
            return NOT_PUBLISHED
        if collection.name in self.doubts:
            raise UnknownVisibilityError(self.doubts[collection.name])
        return None

    def inherited(self, folder: SiteFolder, path: PurePosixPath) -> Record:
        return collection.defaults if (collection := self._collection(path)) else {}

    def why_unpublished(self, path: PurePosixPath, fields: Record) -> str | None:
        needs = self.needs.get(found.name, []) if (found := self._collection(path)) else []
        return None if all(condition.is_met(fields) for condition in needs) else NOT_PUBLISHED

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        collection = self._collection(path)
        if collection is None and self._is_route(path):
            page = str(path.relative_to(self.content / "pages").with_suffix(""))
        elif collection and collection.name in self.routes:
            name = str(path.relative_to(collection.base).with_suffix("")).lower()
            slug = first_text(fields, "slug") or re.sub(r"[^\w/ -]", "", name).replace(" ", "-")
            page = f"{self.routes[collection.name]}/{slug}"
        else:
            return None
        return page.removesuffix("/index") + self.ending

    def _is_route(self, path: PurePosixPath) -> bool:
        return path.is_relative_to(self.content / "pages")

    def _collection(self, path: PurePosixPath) -> Collection | None:
        holding = [known for known in self.collections if path.is_relative_to(known.base)]
        return max(holding, key=lambda known: len(known.base.parts), default=None)

    @staticmethod
    def _overlaps(folder: PurePosixPath, collection: Collection) -> bool:
        return folder.is_relative_to(collection.base) or collection.base.is_relative_to(folder)

    def _load_collections(self, code: str) -> None:
        code = without_comments(code)
        constants = dict(re.findall(rf"\bconst\s+(\w+)\s*=\s*({STRING})", code))
        for found in _DEFINITION.finditer(code):
            name, body = found[1], ",".join(split_list(code, found.end()))
            name = (
                alias[1] if (alias := re.search(rf"([\w-]+)['\"]?\s*:\s*{name}\b", code)) else name
            )
            # A schema may be defined apart from its collection.
            schema = code if "schema" in body and "z.object" not in body else body
            stated = folded({key: value.strip("\"'`") for key, value in _DEFAULT.findall(schema)})
            base, files = self.content / "content" / name, []
            for arguments in call_arguments(body, "glob"):
                options = ",".join(arguments)
                source = property_source(options, "base") or '"."'
                source = re.sub(
                    r"\$\{(\w+)\}", lambda use: constants.get(use[1], f" {use[0]} ")[1:-1], source
                )
                base = site_path(known_string(constants.get(source, source), f"{name}'s folder"))
                pattern = property_source(options, "pattern") or ""
                globs = split_list(pattern, 1) if pattern.startswith("[") else [pattern]
                files = [known_string(glob, f"{name}'s pattern") for glob in globs]
            defaults = {
                key: value
                for key, value in stated.items()
                if key in MARK_KEYS or value in ("true", "false")
            }
            self.collections.append(Collection(name, base, files, defaults))

    def _load_route(self, path: PurePosixPath, code: str) -> None:
        """Learn from a route that renders a collection's entries, rather than listing them."""
        if not re.search(r"\brender\s*\(", code):
            return
        start = max(0, code.rfind("getStaticPaths"))
        # Filters before the list becomes addresses pick pages. Later ones pick related posts.
        listing = re.split(r"\.map\s*\(|\bparams\b", code[start:])[0]
        filters = [test for tests in call_arguments(listing, "filter") for test in tests]
        for arguments in call_arguments(listing, "getCollection"):
            name = string_value("".join(arguments[:1])) or ""
            needs = self.needs.setdefault(name, [])
            try:
                for test in (*arguments[1:], *filters):
                    needs.extend(conditions(test, str(path)))
            except UnknownVisibilityError as error:
                self.doubts[name] = str(error)
            route = path.parent if path.stem == "index" else path
            route = route.parent.relative_to(self.content / "pages")
            if _PLAIN_PARAMETER.search(code) and "[" not in str(route):
                self.routes.setdefault(name, route)
