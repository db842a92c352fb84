"""Documents with no settings, which may be content that was copied out of a site."""

from datetime import datetime
from pathlib import PurePosixPath

from blogkin.sources.json_values import Record
from blogkin.sources.sites.folder import SiteFolder
from blogkin.sources.sites.generator import Generator
from blogkin.sources.sites.hugo import Hugo, Mount
from blogkin.sources.sites.jekyll import with_split_tags


class LooseDocuments(Hugo):
    """Plain documents, except that an `_index` file above them hides them as it would in Hugo."""

    name = ""
    templates = "any"

    def load(self, folder: SiteFolder) -> None:
        pass

    def is_page(self, path: PurePosixPath) -> bool:
        return False

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        return self._why_section_hidden(folder, path) if folder.has_index_above(path) else None

    def inherited(self, folder: SiteFolder, path: PurePosixPath) -> Record:
        return super().inherited(folder, path) if folder.has_index_above(path) else {}

    def complete(self, path: PurePosixPath, fields: Record) -> Record:
        return with_split_tags(fields) if "_posts" in path.parts else fields

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        return Generator.page_path(self, path, fields, date)

    def _mount(self, path: PurePosixPath) -> Mount:
        content = (folder for folder in path.parents if folder.name == "content")
        return Mount(next(content, PurePosixPath()))
