"""How stored text marks code. The parsers write the marks; cleaning and excerpts read them.

A block stands between two lines of backticks, and inline code that could be taken for markup
stands between backticks on one line, both as in CommonMark. Unlike there, a fence that is never
closed marks nothing.
"""

import re
from collections.abc import Iterator

Span = tuple[int, int]

LONGEST_INLINE = 300  # characters
_FENCE_LINE = re.compile(r"\n {0,3}(?:(`{3,})([^`\n]*)|(~~~)(\w*)[ \t\r]*)(?=\n|\Z)")
_INLINE = re.compile(
    rf"(`(?<![\w`]`)`{{0,9}}+)(?!`)( ?)([^\n]{{0,{LONGEST_INLINE}}}?\S)\2(?<!`)\1(?!`)"
)
_MARKUP_CHARACTER = re.compile(
    r"[<&{\\`]|\][(\]]|\[[/^]|[=/].*\]|\*\*|\$.*\$|^(?:import|export|#+) "
)


def code_block(code: str) -> str:
    """`code` between fences that are longer than any inside it."""
    fence = "```"
    while fence in code:
        fence += "`"
    return f"{fence}\n{code}\n{fence}"


def looks_like_markup(code: str) -> bool:
    return _MARKUP_CHARACTER.search(code) is not None


def inline_code(code: str) -> str:
    """One line of code between backticks."""
    if "`" not in code:
        return f"`{code}`"
    runs, mark = set(re.findall("`+", code)), "`"
    while mark in runs:
        mark += "`"
    return f"{mark} {code} {mark}"


def without_fences(prose: str) -> str:
    """Prose in which no line can be taken for a fence."""
    if not _may_have_fence(prose):
        return prose
    return _FENCE_LINE.sub(
        lambda line: line[0].replace("`", "'").replace("~~~", "~ ~ ~"), f"\n{prose}"
    )[1:]


def _may_have_fence(text: str) -> bool:
    # A search for one character is many times faster than a search for three.
    return ("`" in text and "```" in text) or ("~" in text and "~~~" in text)


def block_spans(text: str) -> list[Span]:
    """Where each code block starts and stops, with its fences."""
    if not _may_have_fence(text):
        return []
    blocks: list[tuple[Span, str, bool]] = []
    start, opener, has_language = 0, "", False
    for line in _FENCE_LINE.finditer(f"\n{text}"):
        fence, language = line[1] or line[3], (line[2] or line[4] or "").strip()
        if opener and not fence.startswith(opener):
            continue
        if opener and not language:
            blocks.append(((start, line.end() - 1), opener, has_language))
            opener = ""
        else:  # A fence that names a language closes nothing, so an open one was stray.
            start, opener, has_language = line.start(), fence, bool(language)
    # With a bare fence left over, any of its kind may be the stray one, and prose lie between.
    stray = "" if has_language else opener
    return [span for span, fence, is_certain in blocks if is_certain or fence != stray]


def code_spans(text: str) -> Iterator[Span]:
    """Where each code block and each piece of marked inline code starts and stops, in order."""
    place = 0
    for start, stop in (*block_spans(text), (len(text), len(text))):
        if text.find("`", place, start) >= 0:
            for span in _INLINE.finditer(text, place, start):
                if looks_like_markup(span[3]) or (len(span[1]) >= 3 and not span[2]):
                    yield span.span()
        if stop > start:
            yield start, stop
        place = stop


def split_at(text: str, spans: Iterator[Span] | list[Span]) -> list[str]:
    """The text outside and inside the spans, in turn. The first and last pieces are outside."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [text[edges[place] : edges[place + 1]] for place in range(len(edges) - 1)]


def without_code(text: str) -> str:
    if "`" not in text and "~" not in text:
        return text
    return " ".join(split_at(text, code_spans(text))[::2])
