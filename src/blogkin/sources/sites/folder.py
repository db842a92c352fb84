"""A site's files, on disk or in an archive, by their paths within the site."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath, PurePosixPath

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.decoding import decode
from blogkin.sources.documents.fields import folded
from blogkin.sources.documents.front_matter import parse_mapping, split_front_matter
from blogkin.sources.files import File, disk_file
from blogkin.sources.json_values import Record

_MAX_SETTINGS_BYTES = 5 * limits.MB


class FileTree:
    """The files being read. On disk it also sees hidden ones, and those around them."""

    def __init__(self, files: dict[PurePath, File]) -> None:
        self._files = files
        self._on_disk = any(file.path for file in files.values())
        self._entries: dict[PurePath, dict[str, bool]] = defaultdict(dict)
        for place in () if self._on_disk else files:
            self._entries[place.parent][place.name] = False
            for folder in place.parents:
                if not folder.name or folder.name in self._entries[folder.parent]:
                    break
                self._entries[folder.parent][folder.name] = True

    def entries(self, folder: PurePath) -> dict[str, bool]:
        """The name of each file and folder in a folder, with True for folders."""
        if self._on_disk and folder not in self._entries:
            with suppress(OSError, ValueError), os.scandir(folder) as found:
                self._entries[folder] = {
                    entry.name: entry.is_dir()
                    for entry in found
                    if entry.is_dir() or entry.is_file()
                }
        return self._entries[folder]

    def file(self, place: PurePath) -> File:
        return self._files.get(place) or disk_file(Path(place))


class SiteFolder:
    """Reads the settings and section files of one site. Damaged ones raise InputError."""

    def __init__(self, root: PurePath, tree: FileTree) -> None:
        self.root = root
        self._tree = tree
        self._front_matter: dict[PurePosixPath, Record] = {}
        self._has_index: dict[PurePosixPath, bool] = {}
        self._settings: dict[PurePosixPath, Record] = {}

    def files(self, folder: str | PurePosixPath = "") -> list[str]:
        entries = self._tree.entries(self.root / folder)
        return sorted(name for name, is_folder in entries.items() if not is_folder)

    def folders(self, folder: str | PurePosixPath = "") -> list[str]:
        entries = self._tree.entries(self.root / folder)
        return sorted(name for name, is_folder in entries.items() if is_folder)

    def walk(self, folder: str | PurePosixPath, depth: int = 5) -> Iterator[PurePosixPath]:
        """The files in a folder, and in folders up to `depth` levels below it."""
        yield from (PurePosixPath(folder, name) for name in self.files(folder))
        for name in self.folders(folder) if depth else ():
            yield from self.walk(PurePosixPath(folder, name), depth - 1)

    def has_file(self, path: str | PurePosixPath) -> bool:
        return self._is_folder(path) is False

    def has_folder(self, path: str | PurePosixPath) -> bool:
        return self._is_folder(path) is True

    def find(self, names: Iterable[str], folder: str | PurePosixPath = "") -> PurePosixPath | None:
        """The first of these files that exists in a folder."""
        entries = self._tree.entries(self.root / folder)
        name = next((name for name in names if entries.get(name) is False), None)
        return PurePosixPath(folder, name) if name else None

    def has_index_above(self, path: PurePosixPath) -> bool:
        """Whether any folder that holds a file has an `_index` file. Most have none."""
        parent = path.parent
        if parent not in self._has_index:
            is_here = any(name.startswith("_index.") for name in self.files(parent))
            self._has_index[parent] = is_here or bool(parent.name and self.has_index_above(parent))
        return self._has_index[parent]

    def text(self, path: str | PurePosixPath | None) -> str:
        """A file's text; "" if there is no such file."""
        if path is None or not self.has_file(path):
            return ""
        file = self._tree.file(self.root / path)
        data = file.read(_MAX_SETTINGS_BYTES)
        return decode(data, file.origin, None) if data.strip() else ""

    def mentions(self, path: str | PurePosixPath | None, *words: str) -> bool:
        """Whether a file holds any of these lower-case words. An unreadable one does not."""
        with suppress(InputError):
            text = self.text(path).lower()
            return any(word in text for word in words)
        return False

    def settings(self, path: PurePosixPath | None) -> Record:
        """The folded fields of a YAML, TOML or JSON file; none if there is no such file."""
        return folded(self.raw_settings(path))

    def raw_settings(self, path: PurePosixPath | None) -> Record:
        """The same, with its keys as they are written."""
        if path is None or not self.has_file(path):
            return {}
        if path not in self._settings:
            try:
                self._settings[path] = parse_mapping(self.text(path), path.suffix[1:])
            except ValueError as error:
                raise InputError(f"{self._origin(path)} cannot be read ({error})") from error
        return self._settings[path]

    def front_matter(self, path: PurePosixPath | None) -> Record:
        if path is None:
            return {}
        if path not in self._front_matter:
            try:
                self._front_matter[path] = split_front_matter(self.text(path), "")[0]
            except InputError as error:
                message = f"the front matter of {self._origin(path)} cannot be read"
                raise InputError(message) from error
        return self._front_matter[path]

    def _origin(self, path: PurePosixPath) -> str:
        return self._tree.file(self.root / path).origin

    def _is_folder(self, path: str | PurePosixPath) -> bool | None:
        place = self.root / path
        return self._tree.entries(place.parent).get(place.name)
