"""Quarto: the render targets of a website, with shared metadata and lists of drafts."""

from datetime import datetime
from pathlib import PurePosixPath

from blogkin.sources.documents.fields import (
    UnknownVisibilityError,
    first_text,
    folded,
    overlaid,
    texts,
)
from blogkin.sources.documents.visibility import DRAFT, NOT_PUBLISHED, PAGE, PART_OF_PAGE
from blogkin.sources.json_values import Record
from blogkin.sources.sites.folder import SiteFolder
from blogkin.sources.sites.generator import Generator
from blogkin.sources.sites.paths import has_underscore, is_selected, lies_in, site_path

_SHARED_KEYS = ("draft", "author", "authors")


class Quarto(Generator):
    name = "Quarto"
    markers = ("_quarto.yml", "_quarto.yaml")
    suffixes = (".qmd", ".md", ".rmd")
    date_order = "mdy"

    def __init__(self) -> None:
        self.shared: Record = {}
        self.targets: list[str] = []
        self.drafts: list[str] = []
        self.output = PurePosixPath("_site")

    @classmethod
    def recognises(cls, folder: SiteFolder) -> bool:
        """Other projects are reports, which may have a folder of blogs as their data."""
        return folder.mentions(folder.find(cls.markers), "website", "book", "blog", "profile")

    def load(self, folder: SiteFolder) -> None:
        layers = _with_includes(folder, folder.find(self.markers))
        profile = folded(layers[0].get("profile"))
        for name in texts(profile.get("default")):
            layers += _with_includes(folder, PurePosixPath(f"_quarto-{name}.yml"))
        # Which profile builds the public site is not recorded, so the drafts of each count.
        names = (name for name in folder.files() if name.startswith("_quarto-"))
        others = [layer for name in names for layer in _with_includes(folder, PurePosixPath(name))]
        for layer in (*layers, *others):
            self.drafts += texts(folded(layer.get("website")).get("drafts"))
        for layer in layers:
            self.targets += texts(folded(layer.get("project")).get("render"))
        settings = overlaid(*layers)
        self.shared = {key: settings[key] for key in _SHARED_KEYS if key in settings}
        self.base_url = first_text(folded(settings.get("website")), "siteurl")
        self.output = site_path(first_text(folded(settings.get("project")), "outputdir") or "_site")

    def holds(self, path: PurePosixPath) -> bool:
        is_output = bool(self.output.name) and path.is_relative_to(self.output)
        is_made = is_output or path.parts[0] in ("_freeze", "_extensions", "_book", "renv")
        return super().holds(path) and not is_made and path.name not in ("CLAUDE.md", "AGENTS.md")

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        if lies_in(path, self.drafts):
            return DRAFT
        sources = [f"{path.name.partition('.')[0]}{end}" for end in (".qmd", ".Rmd", ".ipynb")]
        if path.suffix == ".md" and folder.find(sources, path.parent):
            return PART_OF_PAGE
        # A pattern with no folder in it applies in every folder.
        targets = [
            glob if "/" in glob or "*" not in glob else glob.replace("*", "**/*", 1)
            for glob in self.targets
        ]
        return NOT_PUBLISHED if has_underscore(path) or not is_selected(path, targets) else None

    def inherited(self, folder: SiteFolder, path: PurePosixPath) -> Record:
        layers = [self.shared]
        for parent in reversed(path.parents):
            shared = folder.find(("_metadata.yml", "_metadata.yaml"), parent)
            layers += _with_includes(folder, shared)
        return overlaid(*layers)

    def why_unpublished(self, path: PurePosixPath, fields: Record) -> str | None:
        if fields.get("metadatafiles") or fields.get("metadatafile"):
            raise UnknownVisibilityError("it takes fields from other files")
        is_list = "listing" in fields and not first_text(fields, "date")
        return PAGE if is_list or "about" in fields else None

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        name = first_text(fields, "outputfile").removesuffix(".html") or path.stem
        return f"{path.parent}/{name}.html"


def _with_includes(folder: SiteFolder, path: PurePosixPath | None) -> list[Record]:
    """A settings file, followed by the files that it includes."""
    if path is None or path.suffix not in (".yml", ".yaml"):
        return [{}]
    settings = folder.settings(path)
    names = texts(settings.pop("metadatafiles", None)) + texts(settings.pop("metadatafile", None))
    includes = [site_path(f"{path.parent}/{name}") for name in names]
    for include in includes:
        if not folder.has_file(include):
            raise UnknownVisibilityError(f"{path} includes {include}, which is missing")
    return [settings, *map(folder.settings, includes)]
