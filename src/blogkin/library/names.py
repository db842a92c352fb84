"""From a name as typed to the writer that it means."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from numbers import Integral

from blogkin.errors import UnknownWriterError, UsageError
from blogkin.store.database import Database
from blogkin.store.post_store import PostStore, StoredWriter, full_name, unique_names

_MOST_CHOICES = 8
_ACCENTS = re.compile("[\u0300-\u036f]")
# Punctuation and letters that keyboards lack, and that Unicode does not decompose.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"}
)


def fold(name: str) -> str:
    """A form of a name that ignores letter case, accents, spacing and the shape of quotes."""
    name = name.casefold()
    if not name.isascii() or "`" in name:
        name = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.translate(_PLAIN)))
    return " ".join(name.split())


def tidy(name: str) -> str:
    """A name as it is stored. A frame's numbered writers may be asked for by their numbers."""
    if not isinstance(name, str | Integral):
        raise UsageError(f"A writer is given by name, not as a {type(name).__name__}.")
    return unicodedata.normalize("NFC", str(name).strip().encode(errors="replace").decode())


def find_writer(store: PostStore, typed: str, *, exactly: bool = False) -> tuple[str, str]:
    """`resolve`, without reading all the writers where exactly one has this name."""
    if isinstance(store, Database) and len(found := store.writers_named([tidy(typed)])) == 1:
        return found[0].key, found[0].name
    return resolve(typed, store.writers(), exactly=exactly)


def resolve(
    typed: str, writers: Sequence[StoredWriter], *, exactly: bool = False
) -> tuple[str, str]:
    """The key and the name of the writer with this name or, if not `exactly`, a near spelling.

    A name may always be given with its site, as it is shown among namesakes.
    A spelling with the same `fold` is near enough, and so is the address of their site or feed.
    """
    name, names = tidy(typed), unique_names(writers)
    keys = [key for key, shown in names.items() if shown == name]
    keys = keys or [each.key for each in writers if full_name(each) == name]
    if len(keys) != 1:
        for form in (str.casefold, fold):
            wanted = form(name)
            keys = keys or [
                each.key for each in writers if wanted in (form(each.name), form(names[each.key]))
            ]
        keys = keys or (at_addresses([name], writers) if "." in name else [])
        if len(keys) > 1:
            choices = tuple(sorted(names[key] for key in keys))
            raise UnknownWriterError(f"{name!r} fits several writers: {_listed(choices)}.", choices)
        if not keys or exactly:
            raise _unknown(name, names, [names[key] for key in keys])
    return keys[0], names[keys[0]]


def checked_new_name(typed: str, key: str, writers: Sequence[StoredWriter]) -> str:
    """A name for the writer with this key, which no other writer has."""
    if not (name := " ".join(tidy(typed).split())):
        raise UsageError("A writer's name cannot be empty.")
    shown = unique_names(writers)
    if any(name in (each.name, shown[each.key]) for each in writers if each.key != key):
        raise UsageError(
            f"Another writer is called {name!r}. Choose another name or, if they are one person, "
            "join them with `blogkin merge`."
        )
    return name


def at_addresses(addresses: Collection[str], writers: Sequence[StoredWriter]) -> list[str]:
    """The keys of the writers whose site or feed is among these."""
    from blogkin.sources.feeds.addresses import same_address

    wanted = {same_address(each if "://" in each else f"https://{each}") for each in addresses}
    return [
        writer.key
        for writer in writers
        if any(url and same_address(url) in wanted for url in (writer.url, writer.feed))
    ]


def _unknown(name: str, names: Mapping[str, str], nearest: list[str]) -> UnknownWriterError:
    from difflib import get_close_matches

    wanted, folded = fold(name), {fold(shown): shown for shown in sorted(names.values())}
    holding = sorted((each for each in folded if wanted and wanted in each), key=len)
    starts = [each for each in holding if each.startswith(wanted)]
    words = [each for each in holding if re.search(rf"\b{re.escape(wanted)}\b", each)]
    ranked = [each for each in words if each.startswith(wanted)][:3] + words[:3] + starts[:3]
    ranked += get_close_matches(wanted, folded) + holding[:3]
    choices = tuple(dict.fromkeys(nearest + [folded[each] for each in ranked]))[:_MOST_CHOICES]
    hint = f"Did you mean {_listed(choices)}?" if choices else "`blogkin writers` lists them all."
    return UnknownWriterError(f"No writer is called {name!r}. {hint}", choices)


def _listed(names: Sequence[str]) -> str:
    more = f" or {len(names) - _MOST_CHOICES} more" if len(names) > _MOST_CHOICES else ""
    return ", ".join(map(repr, names[:_MOST_CHOICES])) + more
