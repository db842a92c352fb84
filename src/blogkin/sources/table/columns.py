"""What a table's columns hold, guessed from their names, and where its header is."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.files import NotPostsError
from blogkin.sources.identity import clean_name
from blogkin.sources.options import ReadOptions

# The likeliest name comes first. Case, spaces and punctuation do not count.
_NAMES = {
    "author": "author authors writer writers author_name post_author blogger creator dc_creator "
    "byline by username user_name screen_name user poster handle autor auteur autore author_id "
    "writer_id blogger_id user_id blog blog_name name",
    "coauthors": "coauthors coauthor",
    "text": "text body content post_content post_text post_body full_text body_text plaintext "
    "content_text content_html body_html html markdown selftext contents article post message "
    "abstract tweet texte texto testo inhalt description summary excerpt",
    "title": "title post_title headline subject heading titel titre titulo título titolo",
    "date": "date post_date_gmt post_date published_at date_published published_date publish_date "
    "publication_date pub_date published_on published posted_at date_posted posted created_at "
    "created_utc date_created created datetime timestamp datum fecha time year",
    "updated": "updated updated_at date_modified modified modified_at last_modified lastmod "
    "post_modified_gmt post_modified",
    "id": "id post_id guid uuid",
    "url": "url link permalink post_url uri href",
    "topic": "topic topics category categories tags tag",
    "comments": "comments comment_text comment replies",
    "links": "links",
    "text_format": "text_format",
}
COMMON_NAMES = {role: tuple(names.split()) for role, names in _NAMES.items()}
HEADER_ROWS = 50

Columns = dict[str, str]
Row = Sequence[str | None]


def fold(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", clean_name(name).casefold()) or name


_KNOWN = {fold(name) for names in COMMON_NAMES.values() for name in names}
_TEXT_NAMES = set(map(fold, COMMON_NAMES["text"]))


def find_column(columns: Iterable[str], names: Iterable[str]) -> str | None:
    """The column that goes by the earliest of `names`, whatever its case and punctuation."""
    columns = list(columns)
    for name in names:
        if name in columns:
            return name
        for column in columns:
            if fold(column) == fold(name):
                return column
    return None


def chosen_columns(options: ReadOptions) -> Columns:
    """The columns that the user named, by role."""
    return {role: name for role in _NAMES if (name := getattr(options, f"{role}_column", None))}


def guess_columns(names: Sequence[str], origin: str, options: ReadOptions) -> Columns:
    """The column for each role that the table has."""
    columns: Columns = {}
    for role, wanted in chosen_columns(options).items():
        if (found := find_column(names, [wanted])) is None:
            raise InputError(
                f"{origin}: no column is called {wanted!r} (`{role}_column=`). {_listing(names)}"
            )
        columns[role] = found
    for role, common in COMMON_NAMES.items():
        free = [name for name in names if name not in columns.values()]
        if role not in columns and (found := find_column(free, common)):
            columns[role] = found
    if "text" not in columns:
        # Without an author column either, it is some other table, such as a list of people.
        suggests_posts = fold(columns.get("author", "")).startswith(("author", "writer"))
        raise (InputError if suggests_posts else NotPostsError)(
            f"{origin}: no column of text was found. {_listing(names)} "
            "Name the one with the posts with `text_column=`, or add a header row."
        )
    _refuse_ambiguous(columns, names, origin, options)
    return {role: columns[role] for role in _NAMES if role in columns}


def header_names(cells: Row, origin: str) -> list[str]:
    """A header's names trimmed, with the blank and the repeated ones told apart."""
    if len(cells) > limits.MAX_COLUMNS:
        raise InputError(
            f"{origin}: more than the limit of {limits.MAX_COLUMNS:,} columns. "
            "A table has one post a row."
        )
    names: dict[str, None] = {}
    for place, cell in enumerate(cells, 1):
        name = clean_name((cell or "").replace("\ufeff", "")) or f"column {place}"
        while name in names:
            name += "*"
        names[name] = None
    return list(names)


def find_header(rows: Sequence[Row], options: ReadOptions) -> tuple[int, int]:
    """The place of the header among a table's first rows, and how many known names it has."""
    known = _KNOWN | set(map(fold, chosen_columns(options).values()))
    filled = [[cell for cell in row if cell and cell.strip()] for row in rows]
    scores = [len(known.intersection(fold(cell[:80]) for cell in row)) for row in filled]
    if not any(filled):
        return 0, 0
    if max(scores) > 1:
        return scores.index(max(scores)), max(scores)
    # Titles and notes above a header fill fewer cells than the rows below it.
    widths = Counter(len(row) for row in filled if row)
    usual = max(widths, key=lambda width: (widths[width], width))
    for place, row in enumerate(filled):
        is_lone_text = len(row) == 1 and fold(row[0]) in _TEXT_NAMES
        if len(row) >= usual or is_lone_text or (scores[place] and len(row) > 1):
            break
    return place, scores[place]


def looks_like_header(line: str) -> bool:
    """Whether a line of a text file names the text column and another known one."""
    cells = {fold(cell) for cell in re.split(r"[,;\t|]", line[:2000])}
    known = cells & _KNOWN
    return len(known) > 1 and 2 * len(known) >= len(cells) and bool(known & _TEXT_NAMES)


def _refuse_ambiguous(
    columns: Columns, names: Sequence[str], origin: str, options: ReadOptions
) -> None:
    for role in ("author", "text"):
        if role in columns and role not in chosen_columns(options):
            alike = [name for name in names if fold(name) == fold(columns[role])]
            if len(alike) > 1:
                raise InputError(
                    f"{origin}: {' and '.join(map(repr, alike))} could each be the {role} column. "
                    f"Rename one, or choose with `{role}_column=`."
                )


def _listing(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:30]) for name in names[:20])
    return f"Its columns are {shown or 'none'}{', ...' if len(names) > 20 else ''}."
