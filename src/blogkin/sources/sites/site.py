"""Finds the sites among some files, and applies each one's generator to them."""

import re
from pathlib import PurePath, PurePosixPath

from blogkin.errors import InputError
from blogkin.sources.documents.fields import UnknownVisibilityError
from blogkin.sources.documents.visibility import PAGE
from blogkin.sources.files import File
from blogkin.sources.sites.astro import Astro
from blogkin.sources.sites.eleventy import Eleventy
from blogkin.sources.sites.folder import FileTree, SiteFolder
from blogkin.sources.sites.generator import Generator, SitePage
from blogkin.sources.sites.hexo import Hexo
from blogkin.sources.sites.hugo import Hugo
from blogkin.sources.sites.jekyll import Jekyll
from blogkin.sources.sites.loose import LooseDocuments
from blogkin.sources.sites.pelican import Pelican
from blogkin.sources.sites.quarto import Quarto
from blogkin.sources.sites.zola import Zola

# Those with the narrower tests come first: many programs have a config.toml or a _config.yml.
GENERATORS = (Pelican, Astro, Eleventy, Zola, Hugo, Hexo, Jekyll, Quarto)

_MARKERS = frozenset(marker for generator in GENERATORS for marker in generator.markers)
# Folders of other people's work, whose demonstration sites are not blogs.
_BORROWED = {"themes", "vendor", "_vendor", "_extensions", "exampleSite"}
_NOT_A_POST = re.compile(r"(?i)(?:readme|404|_index)(?:\.[\w-]+)*")


class Site:
    """One site: its folder, and its generator with the settings loaded."""

    def __init__(self, folder: SiteFolder, generator: Generator) -> None:
        self.root = folder.root
        self._folder = folder
        self._generator = generator
        self._fault: UnknownVisibilityError | InputError | None = None
        self._reported: set[str] = set()
        try:
            generator.load(folder)
        except (UnknownVisibilityError, InputError) as error:
            self._fault = error

    def holds(self, place: PurePath) -> bool:
        """Whether a file may be one of the site's posts."""
        path = self._path(place)
        return self._generator.holds(path) and not _NOT_A_POST.fullmatch(path.name)

    def page(self, place: PurePath) -> SitePage:
        generator, path = self._generator, self._path(place)
        fault = self._fault
        if fault is None:
            try:
                hidden = generator.why_excluded(self._folder, path)
                inherited = generator.inherited(self._folder, path)
            except (UnknownVisibilityError, InputError) as error:
                fault = error
            else:
                is_page = path.stem == "_index" or generator.is_page(path)
                hidden = hidden or (PAGE if is_page else None)
                return SitePage(path=path, generator=generator, inherited=inherited, hidden=hidden)
        if isinstance(fault, InputError):
            cause = str(fault).rstrip(".")
            message = f"left out with all pages that depend on the same settings: {cause}. Mend it."
            is_news = cause not in self._reported
            self._reported.add(cause)
            return SitePage(path=path, is_unread=True, settings_error=message if is_news else None)
        doubt = (
            f"{self.root}: pages that may be hidden were left out, because {fault}. "
            "Add the site's feed to read what it publishes."
        )
        return SitePage(path=path, generator=generator, doubt=doubt)

    def _path(self, place: PurePath) -> PurePosixPath:
        return PurePosixPath(*place.parts[len(self.root.parts) :])


class Sites:
    """The sites in a folder or an archive, and any site that the folder is a part of."""

    def __init__(self, root: PurePath, files: dict[PurePath, File]) -> None:
        self._root = root
        self._files = files
        self._tree = FileTree(files)
        self._by_folder: dict[PurePath, Site | None] = {}
        self._loose: Site | None = None

    def site_of(self, place: PurePath) -> Site | None:
        """The site to which a file belongs."""
        if (parent := place.parent) in self._by_folder:
            return self._by_folder[parent]
        unknown = []
        for folder in place.parents:
            if folder in self._by_folder:
                break
            unknown.append(folder)
        for folder in reversed(unknown):
            outer = self._by_folder.get(folder.parent)
            is_borrowed = outer and _BORROWED.intersection(folder.parts[len(outer.root.parts) :])
            self._by_folder[folder] = (None if is_borrowed else self._site_at(folder)) or outer
        return self._by_folder.get(place.parent)

    def loose_page(self, place: PurePath) -> SitePage:
        """What the files around it say of a document that belongs to no site."""
        if self._loose is None:
            above = (self._root, *self._root.parents)
            tops = (folder.parent for folder in above if folder.name in ("content", "_posts"))
            top = next(tops, self._root)
            self._loose = Site(SiteFolder(top, self._tree), LooseDocuments())
        return self._loose.page(place)

    def _site_at(self, root: PurePath) -> Site | None:
        names = self._tree.entries(root)
        if not any(marker in names for marker in _MARKERS):
            return None
        folder = SiteFolder(root, self._tree)
        for generator in GENERATORS:
            if any(marker in names for marker in generator.markers):
                if not generator.recognises(folder):
                    continue
                site = Site(folder, generator())
                # A folder of exports that is kept inside a site is not a part of it.
                is_above = not root.is_relative_to(self._root) or len(self._files) == 1
                return None if is_above and not any(map(site.holds, self._files)) else site
        return None
