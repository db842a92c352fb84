"""What a file's place in a folder or an archive says: whether it is a post, and whose."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from blogkin.errors import InputError
from blogkin.sources.archives import unpacked_place
from blogkin.sources.collect import NOT_POSTS
from blogkin.sources.documents.post import Document
from blogkin.sources.documents.visibility import DRAFT
from blogkin.sources.exports.medium import is_medium_story
from blogkin.sources.exports.substack import is_subscriber_list, is_substack_body
from blogkin.sources.files import File
from blogkin.sources.formats import DOCUMENT_SUFFIXES, HTML_SUFFIXES, Format, format_of
from blogkin.sources.sites.site import Sites

_PROJECT_FILE = re.compile(
    r"(?i:readme|licen[cs]e|copying|changelog|contributing|code.of.conduct|404|_index)"
    r"(?i:[._-](?:[a-z]{2}|mit|apache))?(?:\.\w+)?"
    r"|(?:AUTHORS|CHANGES|NOTICE|SECURITY|TODO|AGENTS|CLAUDE)(?:\.\w+)?"
    r"|(?:requirements[\w-]*|robots|humans)\.txt"
    r"|(?:package(?:-lock)?|[jt]sconfig|composer|manifest)\.json"
    r"|\..*"
)
# Folders that group a blog's posts, and so do not name the blog.
_GROUPING_FOLDER = re.compile(
    r"(?i)_?posts?|_?drafts|content|articles|entries|blog|src|(?:19|20)\d\d(?:-\d\d){0,2}"
)
_MAY_BE_WHOLE_BLOGS = ("blog", "articles", "entries")
_MONTH_OR_DAY = re.compile(r"\d\d?")
_MEDIUM_HEAD_BYTES = 65_536


class FolderLayout:
    """The files of one folder or archive, by their places.

    Answers rest on names and settings near each file, so they are the same wherever the folder
    lies and whether or not it is packed.
    """

    def __init__(self, root: PurePath, files: Iterable[File]) -> None:
        self.files = {file.place: file for file in files}
        self._root = root
        self._sites = Sites(root, self.files)
        documents = [place for place in self.files if place.suffix.lower() in DOCUMENT_SUFFIXES]
        self._documents_in = Counter(place.parent for place in documents)
        self._medium_exports = self._find_medium_exports(documents)
        self._blog_names = _distinct_names(map(self.blog_folder, documents))
        self._file_names = _distinct_names(place.with_suffix("") for place in self.files)

    def why_skipped(self, place: PurePath) -> str | None:
        """Why a file is left unopened. Drafts are opened, so that stored copies can be found."""
        is_document = unpacked_place(place).suffix.lower() in DOCUMENT_SUFFIXES
        # A draft may be empty, or hold what would be taken for a table or a list of feeds.
        if is_document and self._is_in_drafts(place) and not _is_document(self.files[place]):
            return DRAFT
        is_project_file = _PROJECT_FILE.fullmatch(place.name) is not None
        if site := self._sites.site_of(place):
            is_project_file &= place.parent == site.root
            return None if site.holds(unpacked_place(place)) and not is_project_file else NOT_POSTS
        if is_project_file or is_subscriber_list(place):
            return NOT_POSTS
        if export := next((at for at in self._medium_exports if place.is_relative_to(at)), None):
            return NOT_POSTS if is_document and place.parent != export / "posts" else None
        folders = place.parent.parts[len(self._root.parts) - 1 :]
        in_takeout = "Takeout" in folders or place.with_name("theme-layouts.xml") in self.files
        is_own_feed = place.suffix == ".atom" and "Comments" not in folders
        return NOT_POSTS if in_takeout and not is_own_feed else None

    def is_listed_by_substack(self, place: PurePath) -> bool:
        return is_substack_body(place) and place.parent.with_name("posts.csv") in self.files

    def owner(self, place: PurePath) -> str:
        """The name of a file as a writer."""
        return self._file_names.get(place.with_suffix(""), place.stem)

    def document(self, file: File) -> Document:
        place = file.place
        folder, site = self.blog_folder(place), self._sites.site_of(place)
        page = site.page(place) if site and site.holds(place) else self._sites.loose_page(place)
        if self._is_in_drafts(place):
            page = replace(page, hidden=DRAFT)
        blog = self._blog_names.get(folder, folder.name) or place.stem
        return Document(
            origin=file.origin,
            blog=blog,
            id=f"{blog}/{place.relative_to(folder).as_posix()}",
            folder=folder,
            is_site=site is not None or "_posts" in place.parts or "_drafts" in place.parts,
            page=page,
        )

    def blog_folder(self, place: PurePath) -> PurePath:
        """The folder of the blog to which a document belongs."""
        if site := self._sites.site_of(place):
            return site.root
        folder = place.parent
        while "_posts" in folder.parts[:-1]:
            folder = folder.parent
        # A folder with only an index in it is one post and its pictures.
        is_bundle = place.stem == "index" and self._documents_in[place.parent] == 1
        if is_bundle and folder == place.parent != self._root:
            folder = folder.parent
        while _is_grouping(folder) and folder.parent.name:
            if folder == self._root and folder.name.lower() in _MAY_BE_WHOLE_BLOGS:
                break
            folder = folder.parent
        return folder

    def _is_in_drafts(self, place: PurePath) -> bool:
        top, site = len(self._root.parts) - 1, self._sites.site_of(place)
        folders = place.parent.parts[min(top, len(site.root.parts)) if site else top :]
        return "_drafts" in place.parts or "drafts" in map(str.lower, folders)

    def _find_medium_exports(self, documents: list[PurePath]) -> set[PurePath]:
        """Beside its stories, such an export has pages of sessions, addresses and bookmarks."""
        stories = {
            place.parent: place
            for place in documents
            if place.parent.name == "posts" and place.suffix in HTML_SUFFIXES
        }
        exports = set()
        for folder, place in stories.items():
            with suppress(InputError):
                head = self.files[place].head(_MEDIUM_HEAD_BYTES).decode(errors="ignore")
                if is_medium_story(head):
                    exports.add(folder.parent)
        return exports


def _is_document(file: File) -> bool:
    with suppress(InputError):
        return format_of(file) is Format.DOCUMENT
    return False


def _is_grouping(folder: PurePath) -> bool:
    """Numbers are months and days only below a year: elsewhere they may be writers."""
    if _MONTH_OR_DAY.fullmatch(folder.name):
        return folder.parent.name[:1].isdigit() and _is_grouping(folder.parent)
    return _GROUPING_FOLDER.fullmatch(folder.name) is not None


def _distinct_names(places: Iterable[PurePath]) -> dict[PurePath, str]:
    """Each place's name, with as many folders before it as tell it from its namesakes."""
    namesakes = defaultdict(set)
    for place in places:
        namesakes[place.name].add(place)
    names: dict[PurePath, str] = {}
    for group in namesakes.values():
        steps = 1
        while len({place.parts[-steps:] for place in group}) < len(group):
            steps += 1
        names |= {place: "/".join(place.parts[-steps:]) for place in group}
    return names
