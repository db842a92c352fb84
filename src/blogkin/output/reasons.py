"""Reasons, picks and circles, laid out for people and flattened into rows."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby

from blogkin.output.plain import day, excerpt, one_line, table_lines
from blogkin.output.result import Row
from blogkin.records import Communities, Post, Why
from blogkin.wording import counted

_EXCERPT = 96
_SHOWN_MEMBERS = 12

# One row for the match, then one for each topic, word and pair of posts.
WHY_COLUMNS: dict[str, type] = {
    "a": str,
    "b": str,
    "kind": str,
    "item": str,
    "score": float,
    "posts_a": int,
    "posts_b": int,
    "since": datetime,
    "until": datetime,
    **{
        f"{name}_{side}": datetime if name == "date" else str
        for side in "ab"
        for name in ("id", "date", "title", "url")
    },
}


def why_rows(why: Why) -> list[Row]:
    rows: list[Row] = [("match", why.strength, why.score)]
    rows += [("linked", why.linked)] if why.linked else []
    rows += [("topic", each.topic, each.part, each.posts_a, each.posts_b) for each in why.topics]
    rows += [
        ("word", each.word, None, each.posts_a, each.posts_b, each.since, each.until)
        for each in why.words
    ]
    for pair in why.pairs:
        posts = [
            cell for post in (pair.a, pair.b) for cell in (post.id, post.date, post.title, post.url)
        ]
        rows.append(("pair", ", ".join(pair.words), pair.similarity, *[None] * 4, *posts))
    return [(why.a, why.b, *row, *[None] * (len(WHY_COLUMNS) - 2 - len(row))) for row in rows]


def _link_lines(why: Why) -> Iterator[str]:
    a, b = one_line(why.a), one_line(why.b)
    if why.linked == "both":
        yield "They link to each other already."
    elif why.linked:
        yield f"{a} links to {b} already." if why.linked == "to" else f"{b} links to {a} already."


def why_lines(why: Why) -> Iterator[str]:
    a, b = one_line(why.a), one_line(why.b)
    if not (why.score or why.words or why.topics):
        yield f"{a} and {b} have nothing in common."
        yield from _link_lines(why)
        return
    yield f"{a} and {b}: a {why.strength} match, {why.score:.3g} by {why.method}"
    if why.strength == "weak":
        yield "Little stands behind it: what follows may be chance."
    yield from _link_lines(why)
    sides = {f"posts by {a}": int, f"posts by {b} ": int}
    topics = [(each.topic, each.posts_a, each.posts_b, each.part) for each in why.topics]
    words = [
        (each.word, each.posts_a, each.posts_b, _period(each.since, each.until))
        for each in why.words
    ]
    for columns, rows in (
        ({"topic": str, **sides, "part of the score": float}, topics),
        ({"word": str, **sides, "both used it": str}, words),
    ):
        if rows:
            yield ""
            yield from table_lines(columns, rows)
    for pair in why.pairs:
        yield ""
        yield f"Close posts ({pair.similarity:.2f}): {', '.join(_distinct(pair.words))}"
        for post in (pair.a, pair.b):
            yield f"  {one_line(post.writer)}: {_heading(post)}"


def pick_lines(rows: Iterable[Row]) -> Iterator[str]:
    """From rows of `writer, rank, id, date, title, url, text, share, words`."""
    previous = None
    for writer, rank, _, date, title, url, text, share, words in rows:
        if writer != previous:
            yield ("" if previous is None else "\n") + one_line(writer)
            previous = writer
        post = Post(writer=writer, text=text, title=title, date=date, url=url)
        yield f"  {rank}. {_heading(post)}"
        if title and text:
            yield f"     {excerpt(text, _EXCERPT)}"
        yield f"     stands for {share:.0%} of their posts: {words}"


def community_lines(circles: Communities) -> Iterator[str]:
    """Circles under their areas, then the writers in none. An area of one circle has no heading."""
    for area in circles.areas:
        indent = "  " * (len(area.circles) > 1)
        if area.number > 1:
            yield ""
        if indent:
            yield f"{area.label}: {len(area.writers):,} writers in {len(area.circles):,} circles"
        for circle in (circles[number - 1] for number in area.circles):
            yield f"{indent}{circle.number}. {circle.label} ({len(circle.writers):,} writers)"
            yield f"{indent}   {_some_names(circle.writers)}"
    if circles and circles.unplaced:
        yield from ("", f"In no circle ({counted(len(circles.unplaced), 'writer')})")
        yield f"   {_some_names(circles.unplaced)}"


def _some_names(writers: tuple[str, ...]) -> str:
    more = len(writers) - _SHOWN_MEMBERS
    return ", ".join(map(one_line, writers[:_SHOWN_MEMBERS])) + f" and {more:,} more" * (more > 0)


def _distinct(spellings: Iterable[str]) -> list[str]:
    """One of each word, whose spellings come together and start alike."""
    return [next(same) for _, same in groupby(spellings, lambda word: word[:4].lower())]


def _heading(post: Post) -> str:
    parts = (excerpt(post.title or post.text, _EXCERPT), day(post.date), one_line(post.url or ""))
    return "  ".join(filter(None, parts))


def _period(since: datetime | None, until: datetime | None) -> str:
    months = dict.fromkeys(day(moment)[:7] for moment in (since, until))
    return " to ".join(months)
