"""Eleventy: Markdown in the input folder, with ignore files and a cascade of data files."""

import re
from datetime import datetime
from pathlib import PurePosixPath

from blogkin.sources.documents.fields import (
    UnknownVisibilityError,
    first_text,
    folded,
    overlaid,
)
from blogkin.sources.documents.javascript import (
    call_arguments,
    known_string,
    object_literal,
    property_source,
    split_list,
    string_value,
    without_comments,
)
from blogkin.sources.documents.visibility import MARK_KEYS, NOT_PUBLISHED, PAGE
from blogkin.sources.json_values import Record
from blogkin.sources.sites.addresses import ascii_slug, filled
from blogkin.sources.sites.conditions import (
    Condition,
    conditions,
    conditions_for_false,
    hides_only_drafts,
    not_evaluated,
)
from blogkin.sources.sites.folder import SiteFolder
from blogkin.sources.sites.generator import Generator
from blogkin.sources.sites.paths import folders_down_to, lies_in, site_path

_SETTINGS = (".eleventy.js", *(f"eleventy.config.{end}" for end in ("js", "mjs", "cjs", "ts")))
_DATA_SUFFIXES = (".json", ".yaml", ".yml", ".js", ".cjs", ".mjs")
_HIDING_KEYS = MARK_KEYS | {"eleventycomputed"}
_ADDRESS_MARKS = {"permalink", "eleventyexcludefromcollections"}
_UNKNOWN_PERMALINK = "/{{ unknown }}/"
_TAKES_OTHER_CODE = re.compile(r"\b(?:import|require|from)\b")
_DAY = re.compile(r"\d{4}-\d\d-\d\d-")


class Eleventy(Generator):
    name = "Eleventy"
    templates = "liquid"
    markers = (*_SETTINGS, "package.json")

    def __init__(self) -> None:
        self.ignored: list[str] = []
        self.support = [PurePosixPath("_site")]
        self.global_data: Record = {}
        self.layouts: dict[str, Record] = {}
        self.dropped_if: list[Condition] = []
        self.has_known_addresses = True

    @classmethod
    def recognises(cls, folder: SiteFolder) -> bool:
        return bool(folder.find(_SETTINGS)) or folder.mentions("package.json", '"@11ty/eleventy"')

    def load(self, folder: SiteFolder) -> None:
        origin = str(folder.find(_SETTINGS))
        code = without_comments(folder.text(folder.find(_SETTINGS)))
        scripted = re.search(r"eleventy[^\"]*--input[= ]'?([\w./-]+)", folder.text("package.json"))
        self.content = site_path(scripted[1] if scripted else _folder(code, "input", "."))
        usual = _folder(code, "includes", "_includes")
        includes, layouts, data = (
            site_path(f"{self.content}/{name}")
            for name in (usual, _folder(code, "layouts", usual), _folder(code, "data", "_data"))
        )
        self.support = [includes, layouts, data, site_path(_folder(code, "output", "_site"))]
        self._load_ignores(folder, code, origin)
        self._load_hooks(code, origin)
        for path in folder.walk(data, 0):
            (key,) = folded({path.stem: None})
            if key == "eleventycomputed":
                self.global_data[key] = _data_file(folder, path)
            elif key in ("permalink", "draft", "published", "eleventyexcludefromcollections"):
                source = re.sub(
                    r"export\s+default|module\.exports\s*=|;\s*$", "", folder.text(path)
                )
                if (literal := object_literal(f"{{{key}: {source}\n}}")) is None:
                    raise not_evaluated(str(path))
                self.global_data |= literal
        for path in folder.walk(layouts):
            if folder.mentions(path, "layout:", "permalink", "draft", "exclude"):
                name = str(path.relative_to(layouts))
                if folder.text(path).startswith("---"):
                    self.layouts[name] = folder.front_matter(path)

    def holds(self, path: PurePosixPath) -> bool:
        is_support = any(top.name and path.is_relative_to(top) for top in self.support)
        return super().holds(path) and not is_support

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        return NOT_PUBLISHED if lies_in(path, self.ignored) else None

    def inherited(self, folder: SiteFolder, path: PurePosixPath) -> Record:
        parents = folders_down_to(path, self.content)
        bases = [parent / parent.name for parent in parents if parent.name]
        paths = [
            PurePosixPath(f"{base}{infix}{suffix}")
            for base in (*bases, path.with_suffix(""))
            for infix in ("", ".11tydata")
            for suffix in _DATA_SUFFIXES
            if infix or not suffix.endswith("js")
        ]
        return overlaid(*(_data_file(folder, path) for path in paths if folder.has_file(path)))

    def complete(self, path: PurePosixPath, fields: Record) -> Record:
        """Layouts and global data supply defaults, and computed data has the last word."""
        layers, name = [fields], first_text(overlaid(self.global_data, fields), "layout")
        for _ in self.layouts:
            names = (key for key in self.layouts if name in (key, key.rpartition(".")[0]))
            layers.append(self.layouts.get(next(names, ""), {}))
            if not (name := first_text(layers[-1], "layout")):
                break
        fields = overlaid(self.global_data, *reversed(layers)) | {"layout": fields.get("layout")}
        computed = folded(fields.get("eleventycomputed"))
        for key in computed.keys() & MARK_KEYS:
            if key != "permalink" and "{" in first_text(computed, key):
                raise UnknownVisibilityError(f"its {key} is computed by a template")
            fields[key] = computed[key]
        return fields

    def why_unpublished(self, path: PurePosixPath, fields: Record) -> str | None:
        if re.search(r"\{%|\{\{[^{}]*\bfalse\b|^\{\{[^{}]*\}\}$", first_text(fields, "permalink")):
            raise UnknownVisibilityError("its permalink is computed by a template")
        if any(condition.is_met(fields) for condition in self.dropped_if):
            return NOT_PUBLISHED
        return PAGE if fields.get("pagination") else None

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        if not self.has_known_addresses:
            return None
        inner = path.relative_to(self.content)
        is_index = inner.stem in ("index", inner.parent.name)
        page = inner.parent if is_index else inner.parent / _DAY.sub("", inner.stem)
        if not (permalink := first_text(fields, "permalink")):
            return f"{inner.parent if is_index else inner.with_suffix('')}/"
        title = first_text(fields, "title")
        values = {
            "page.fileSlug": _DAY.sub("", page.name),
            "page.filePathStem": f"/{inner.parent}/{_DAY.sub('', inner.stem)}",
            "slug": first_text(fields, "slug") or None,
            "title | slugify": ascii_slug(title) if re.fullmatch(r"[\w ]+", title) else None,
        }
        return filled(permalink, r"\{\{\s*([^{}]*?)\s*\}\}", values)

    def _load_ignores(self, folder: SiteFolder, code: str, origin: str) -> None:
        files = {PurePosixPath(".eleventyignore"), self.content / ".eleventyignore"}
        if not re.search(r"setUseGitIgnore\(\s*false", code):
            files.add(PurePosixPath(".gitignore"))
        for path in sorted(files):
            for line in map(str.strip, folder.text(path).splitlines()):
                if line and not line.startswith(("#", "!")):
                    self.ignored.append(f"{path.parent}/{line}")
        for arguments in call_arguments(code, r"ignores\.add"):
            self.ignored += [known_string(glob, f"what {origin} ignores") for glob in arguments]

    def _load_hooks(self, code: str, origin: str) -> None:
        for arguments in call_arguments(code, "addPreprocessor"):
            self.dropped_if += conditions_for_false(",".join(arguments[2:]), origin)
        for arguments in call_arguments(code, "addGlobalData"):
            name, body = string_value("".join(arguments[:1])) or "", ",".join(arguments[1:])
            if (literal := object_literal(f"{{value: {body}}}")) and "." not in name:
                self.global_data |= folded({name: literal["value"]})
                continue
            (key,) = folded({name.rpartition(".")[2]: None})
            if key == "permalink":
                self.dropped_if += conditions_for_false(body, origin)
                # The address is the function's to choose.
                self.has_known_addresses = False
            elif key in _HIDING_KEYS and conditions(body, origin):
                raise not_evaluated(origin)


def _folder(code: str, key: str, default: str) -> str:
    """One of the folders that the settings can move."""
    calls = call_arguments(code, f"set{key.title()}Directory")
    source = calls[0][0] if calls and calls[0] else None
    if source is None and (found := re.search(r"\bdir\s*[:=]\s*\{", code)):
        source = property_source(",".join(split_list(code, found.end())) + "}", key)
    elif source is None and key == "input" and re.search(r"\bdir\s*:\s*[A-Za-z_]", code):
        raise UnknownVisibilityError("its input folder is computed by JavaScript")
    if source and key == "input":
        return known_string(source, "its input folder")
    return string_value(source or "") or default


def _data_file(folder: SiteFolder, path: PurePosixPath) -> Record:
    if not path.suffix.endswith("js"):
        return folder.settings(path)
    code = without_comments(folder.text(path))
    if (fields := object_literal(code)) is not None:
        return fields
    words = re.findall(r"\w+", re.sub(r"\bdata\??\.draft\b(?!\s*=[^=])", "", code))
    marks = folded(dict.fromkeys(words)).keys() & MARK_KEYS
    is_harmless = not marks or (marks <= _ADDRESS_MARKS and hides_only_drafts(code))
    if not is_harmless or _TAKES_OTHER_CODE.search(code):
        raise UnknownVisibilityError(f"{path} is a program that may hide them, and is not run")
    return {"permalink": _UNKNOWN_PERMALINK} if "permalink" in marks else {}
