"""From a name as typed to the writer that it means."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from numbers import Integral

from blogkin.errors import UnknownWriterError, UsageError
from blogkin.store.post_store import StoredWriter, full_name, unique_names

_MOST_CHOICES = 8


def tidy(name: str) -> str:
    """A name as it is stored. A frame's numbered writers may be asked for by their numbers."""
    if not isinstance(name, str | Integral):
        raise UsageError(f"A writer is given by name, not as a {type(name).__name__}.")
    return unicodedata.normalize("NFC", str(name).strip().encode(errors="replace").decode())


def resolve(
    typed: str, writers: Sequence[StoredWriter], *, exactly: bool = False
) -> tuple[str, str]:
    """The key and the name of the writer with this name or, if not `exactly`, a near spelling.

    A name may always be given with its site, as it is shown among namesakes.
    Another letter case is near enough, and so is the address of the writer's site or feed.
    """
    name, names = tidy(typed), unique_names(writers)
    keys = [key for key, shown in names.items() if shown == name]
    keys = keys or [each.key for each in writers if full_name(each) == name]
    if len(keys) != 1:
        folded = name.casefold()
        keys = keys or [
            each.key
            for each in writers
            if folded in (each.name.casefold(), names[each.key].casefold())
        ]
        keys = keys or (at_addresses([name], writers) if "." in name else [])
        if len(keys) > 1:
            choices = tuple(sorted(names[key] for key in keys))
            raise UnknownWriterError(f"{name!r} fits several writers: {_listed(choices)}.", choices)
        if not keys or exactly:
            raise _unknown(name, names, [names[key] for key in keys])
    return keys[0], names[keys[0]]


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

    folded = {shown.casefold(): shown for shown in sorted(names.values())}
    close = get_close_matches(name.casefold(), folded)
    holding = [each for each in folded if name and name.casefold() in each]
    choices = tuple(dict.fromkeys(nearest + [folded[each] for each in close + holding[:3]]))
    hint = f"Did you mean {_listed(choices)}?" if choices else "`blogkin writers` lists them all."
    return UnknownWriterError(f"No writer is called {name!r}. {hint}", choices)


def _listed(names: Sequence[str]) -> str:
    more = f" or {len(names) - _MOST_CHOICES} more" if len(names) > _MOST_CHOICES else ""
    return ", ".join(map(repr, names[:_MOST_CHOICES])) + more
