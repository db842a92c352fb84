"""Reading lists and assignments as text for people."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from blogkin.output.plain import day, excerpt, one_line
from blogkin.records import Assignment, Recommendation


def reading_lines(found: Sequence[Recommendation], *, names_reader: bool) -> Iterator[str]:
    """A few lines for each post, since a table would cut its title or its link."""
    for each in found:
        post = each.post
        byline = ", ".join(filter(None, (one_line(post.writer), day(post.date))))
        reader = f", like {one_line(each.writer)}" * names_reader
        yield f"{each.rank:>2}. {excerpt(post.title or post.text, 90)}"
        yield f"    {byline}"
        yield f"    {each.strength} ({each.score:.3f}){reader}: {', '.join(each.words)}"
        if post.url:
            yield f"    {one_line(post.url)}"


def assignment_lines(found: Sequence[Assignment]) -> Iterator[str]:
    """Each text once, with its reviewers under it."""
    width = max((len(one_line(each.reviewer or "")) for each in found), default=0)
    for (key, title, flag), own in groupby(found, lambda each: (each.id, each.title, each.flag)):
        heading = ": ".join(filter(None, (one_line(key or ""), excerpt(title, 90))))
        yield heading + f"  [{flag}]" * bool(flag)
        for each in own:
            if each.reviewer:
                name, words = one_line(each.reviewer), ", ".join(each.words)
                yield f"  {name:<{width}}  {each.score:.3f}  {each.strength:<6}  {words}".rstrip()
