"""What a file's place among its neighbours says: whether it is a post, and whose."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePath

from blogkin.errors import InputError
from blogkin.sources.archives import unpacked_place
from blogkin.sources.collect import NOT_POSTS
from blogkin.sources.documents.post import Document
from blogkin.sources.exports.medium import is_medium_story
from blogkin.sources.exports.substack import is_subscriber_list, is_substack_body
from blogkin.sources.files import File
from blogkin.sources.formats import DOCUMENT_SUFFIXES, HTML_SUFFIXES

_HOUSEKEEPING = re.compile(
    r"(?i:readme|licen[cs]e|copying|changelog|contributing|code.of.conduct|404|_index)"
    r"(?i:[._-](?:[a-z]{2}|mit|apache))?(?:\.\w+)?"
    r"|(?:AUTHORS|CHANGES|NOTICE|SECURITY|TODO)(?:\.\w+)?"
    r"|(?:requirements[\w-]*|robots|humans)\.txt"
    r"|(?:package(?:-lock)?|[jt]sconfig|composer|manifest)\.json"
)
# Folders that sort a blog's posts, and so do not name the blog.
_SHELF = re.compile(
    r"(?i)_?posts?|_?drafts|content|articles|entries|blog|src|(?:19|20)\d\d(?:-\d\d){0,2}"
)
_MAY_BE_WHOLE_BLOGS = ("blog", "articles", "entries")
_MONTH_OR_DAY = re.compile(r"\d\d?")
_SITE_SETTINGS = re.compile(r"(?:_?config|hugo|zola)\.(?:toml|ya?ml)|pelicanconf\.py")
_SITE_SHELVES = {"_posts", "content"}
_MEDIUM_HEAD_BYTES = 65_536


class Neighbourhood:
    """The files of one folder or archive. Every answer rests on names near the file, so that it
    is the same wherever the folder lies and whether or not it is packed."""

    def __init__(self, root: PurePath, files: Iterable[File]) -> None:
        self.files = {file.place: file for file in files}
        self._root = root
        documents = [place for place in self.files if place.suffix.lower() in DOCUMENT_SUFFIXES]
        self._documents_in = Counter(place.parent for place in documents)
        self._sites = self._find_sites()
        self._medium_exports = self._find_medium_exports(documents)
        self._blog_names = _distinct_names(map(self._blog_folder, documents))
        self._file_names = _distinct_names(place.with_suffix("") for place in self.files)

    def why_skipped(self, place: PurePath) -> str | None:
        """Why a file is left unopened."""
        folders = place.parent.parts[len(self._root.parts) - 1 :]
        is_document = unpacked_place(place).suffix.lower() in DOCUMENT_SUFFIXES
        if is_document and ("_drafts" in place.parts or "drafts" in map(str.lower, folders)):
            return "draft"
        if _HOUSEKEEPING.fullmatch(place.name) or is_subscriber_list(place):
            return NOT_POSTS
        if (site := _nearest(place, self._sites)) is not None:
            steps = place.relative_to(site).parts
            is_post = is_document and _SITE_SHELVES & set(steps[:2]) and "themes" not in steps[:1]
            return None if is_post and "pages" not in steps[:-1] else NOT_POSTS
        if (export := _nearest(place, self._medium_exports)) is not None:
            return NOT_POSTS if is_document and place.parent != export / "posts" else None
        in_takeout = "Takeout" in folders or place.with_name("theme-layouts.xml") in self.files
        is_own_feed = place.suffix == ".atom" and "Comments" not in folders
        return NOT_POSTS if in_takeout and not is_own_feed else None

    def is_listed_by_substack(self, place: PurePath) -> bool:
        return is_substack_body(place) and place.parent.with_name("posts.csv") in self.files

    def owner(self, place: PurePath) -> str:
        """The name of a file as a writer."""
        return self._file_names.get(place.with_suffix(""), place.stem)

    def document(self, file: File) -> Document:
        folder = self._blog_folder(file.place)
        blog = self._blog_names.get(folder, folder.name) or file.place.stem
        path = f"{blog}/{file.place.relative_to(folder).as_posix()}"
        return Document(origin=file.origin, blog=blog, id=path, home=str(folder.parent))

    def _blog_folder(self, place: PurePath) -> PurePath:
        if (site := _nearest(place, self._sites)) is not None:
            return site
        folder = place.parent
        # A folder with only an index in it is one post and its pictures.
        if place.stem == "index" and self._documents_in[folder] == 1 and folder != self._root:
            folder = folder.parent
        while _is_shelf(folder) and folder.parent.name:
            if folder == self._root and folder.name.lower() in _MAY_BE_WHOLE_BLOGS:
                break
            folder = folder.parent
        return folder

    def _find_sites(self) -> set[PurePath]:
        """Folders that a site generator builds from: its settings lie beside its posts."""
        shelves = {folder for parent in self._documents_in for folder in (parent, *parent.parents)}
        shelves = {shelf for shelf in shelves if shelf.name in _SITE_SHELVES}
        homes = {shelf.parent for shelf in shelves}
        homes |= {shelf.parent.parent for shelf in shelves if shelf.name == "_posts"}
        return {
            place.parent for place in self.files if _SITE_SETTINGS.fullmatch(place.name)
        } & homes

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


def _is_shelf(folder: PurePath) -> bool:
    """Numbers are months and days only below a year: elsewhere they may be writers."""
    if _MONTH_OR_DAY.fullmatch(folder.name):
        return folder.parent.name[:1].isdigit() and _is_shelf(folder.parent)
    return _SHELF.fullmatch(folder.name) is not None


def _nearest(place: PurePath, folders: set[PurePath]) -> PurePath | None:
    return (
        next((folder for folder in place.parents if folder in folders), None) if folders else None
    )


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
