"""The TOML file in which a site's keeper pins or hides picks and friends."""

import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import numpy as np

from blogkin.errors import InputError, UnknownWriterError
from blogkin.library.view import View
from blogkin.sources.decoding import decode
from blogkin.sources.files import disk_file
from blogkin.store.database import Database
from blogkin.store.removal import removed_among


@dataclass(frozen=True, kw_only=True)
class Edits:
    """What the keeper changes for one writer, as numbers of writers and of posts."""

    pin_friends: tuple[int, ...] = ()
    hide_friends: tuple[int, ...] = ()
    pin_posts: tuple[int, ...] = ()
    hide_posts: tuple[int, ...] = ()


@dataclass(frozen=True)
class Curation:
    """A file as it was read: each writer's lists, by the names of the fields of `Edits`."""

    origin: str = ""
    title: str | None = None
    intro: str | None = None
    writers: Mapping[str, Mapping[str, list[str]]] = field(default_factory=dict)

    @staticmethod
    def read(path: Path) -> "Curation":
        file = disk_file(path)
        try:
            table = tomllib.loads(decode(file.read(), file.origin, None))
        except tomllib.TOMLDecodeError as error:
            raise InputError(
                f"{path}: not valid TOML: {error}. Put names in straight double quotes, "
                'as in [writers."Ada L."].'
            ) from error
        _check_keys(table, ("title", "intro", "writers"), str(path))
        title, intro, writers = table.get("title"), table.get("intro"), table.get("writers", {})
        texts = isinstance(title, str | None) and isinstance(intro, str | None)
        if not (texts and isinstance(writers, dict)):
            raise InputError(
                f'{path}: write title = "…", intro = "…", and [writers.NAME] for each writer.'
            )
        lists = {name: _lists(section, f"{path}, {name!r}") for name, section in writers.items()}
        return Curation(str(path), title, intro, lists)

    def edits(self, view: View) -> dict[int, Edits]:
        """By writer. A misspelling is an error, since what it was to hide would be published."""
        edits: dict[int, Edits] = {}
        for name, lists in self.writers.items():
            place = f"{self.origin}, {name!r}"
            for writer in _writer(view, name, place):
                if writer in edits:
                    raise InputError(f"{place}: this writer has two sections. Join them.")
                edits[writer] = _edits(view, writer, lists, place)
        return edits


def hidden_refs(view: View, edits: Mapping[int, Edits]) -> frozenset[int]:
    """The refs of the hidden posts, and of their copies under each co-author."""
    corpus, hidden = view.corpus, [post for own in edits.values() for post in own.hide_posts]
    for post in [post for post in hidden if corpus.bylines[post] >= 0]:
        joint = np.flatnonzero(corpus.bylines == corpus.bylines[post]).tolist()
        texts = {at: each and each.text for at, each in zip(joint, view.posts(joint), strict=True)}
        hidden += [other for other in joint if texts[other] == texts[post]]
    return frozenset(corpus.refs[hidden].tolist())


def _edits(view: View, writer: int, lists: Mapping[str, list[str]], place: str) -> Edits:
    def numbers(key: str, find: Callable[[str], list[int]]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(number for each in lists.get(key, ()) for number in find(each)))

    edits = Edits(
        pin_friends=numbers("pin_friends", lambda name: _writer(view, name, place)),
        hide_friends=numbers("hide_friends", lambda name: _writer(view, name, place)),
        pin_posts=numbers("pin_posts", lambda name: _posts(view, writer, name, place)),
        hide_posts=numbers("hide_posts", lambda name: _posts(view, writer, name, place)),
    )
    if {*edits.pin_friends} & {*edits.hide_friends} or {*edits.pin_posts} & {*edits.hide_posts}:
        raise InputError(f"{place}: something is both pinned and hidden. Keep one of the two.")
    if writer in edits.pin_friends:
        raise InputError(f"{place}: a writer cannot be their own friend. Take out the pin.")
    return edits


def _writer(view: View, name: str, place: str) -> list[int]:
    """The named writer, or nobody for a removed one, who must not hold up the next build."""
    try:
        return [view.number(name)]
    except UnknownWriterError as error:
        if isinstance(view.store, Database) and removed_among(view.store, "name", [name]):
            view.workspace.notify(f"{place}: {name!r} was removed from the library.")
            return []
        raise InputError(f"{place}: {error}") from error


def _posts(view: View, writer: int, name: str, place: str) -> list[int]:
    numbers = np.arange(*view.corpus.post_starts[writer : writer + 2]).tolist()
    found = [
        number
        for number, post in zip(numbers, view.posts(numbers), strict=True)
        if post and name.strip() in (post.url, post.id, post.title)
    ]
    if not found:
        raise InputError(
            f"{place}: none of their posts has the address, id or title {name!r}. "
            "`blogkin posts` lists them."
        )
    return found


def _lists(section: Any, place: str) -> dict[str, list[str]]:
    if not isinstance(section, dict):
        raise InputError(f"{place}: start a writer's section with [writers.NAME].")
    _check_keys(section, [each.name for each in fields(Edits)], place)
    lists = {key: value if isinstance(value, list) else [value] for key, value in section.items()}
    for key, values in lists.items():
        if not all(type(value) in (str, int) for value in values):
            raise InputError(f'{place}: {key} takes a list such as ["one", "another"].')
    return {key: list(map(str, values)) for key, values in lists.items()}


def _check_keys(table: Mapping[str, Any], known: Collection[str], place: str) -> None:
    if unknown := [key for key in table if key not in known]:
        raise InputError(
            f"{place}: unknown key {unknown[0]!r}. The keys are {', '.join(known)}; "
            "a name with a dot in it needs double quotes."
        )
