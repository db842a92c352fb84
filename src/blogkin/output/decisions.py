"""Reading lists as text for people."""

from collections.abc import Iterator, Sequence

from blogkin.output.plain import day, excerpt, one_line
from blogkin.records import Recommendation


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
