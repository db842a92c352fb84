"""How often each strength is right, in libraries of every size and for texts of every length.

Run: python benchmarks/strengths.py DATA [METHOD]

DATA holds feeds.tar.gz, usenet.parquet and truth/. A match is right if the two share a label.
"""

import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from timing import header, row

import blogkin

Labels = dict[str, set[str]]

SAMPLES = {5: 200, 20: 30, 50: 8, 150: 4}  # writers in a library, and how many libraries
HELD_OUT, SHORT_TEXT_WORDS = 0.2, 8
COLUMNS = ("writer", "friend", "strength")


def labels_in(path: Path) -> Labels:
    rows = pl.read_csv(path, infer_schema=False).fill_null("").rows()
    return {writer: set(filter(None, labels.split(";"))) for writer, labels in rows}


def feed_posts(archive: Path) -> pl.DataFrame:
    """The posts of the feeds, with each file as one writer."""
    library = blogkin.open(notify=lambda _: None)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(archive) as feeds:
        feeds.extractall(folder, filter="data")
        for feed in sorted(Path(folder).rglob("*.xml")):
            library.add(feed, writer=feed.stem, offline=True)
    posts = [(post.writer, post.title, post.text) for post in library.posts()]
    return pl.DataFrame(posts, dict.fromkeys(("author", "title", "text"), pl.String), orient="row")


def report(name: str, lists: pl.DataFrame, labels: Labels) -> None:
    """Each strength's share of the matches, and the share of those that are right."""
    cells = []
    for strength in ("strong", "fair", "weak"):
        pairs = lists.filter(strength=strength).select("writer", "friend").rows()
        right = [bool(labels[a] & labels[b]) for a, b in pairs]
        cells.append(f"{np.mean(right):.2f} ({len(pairs) / len(lists):.0%})" if pairs else "")
    row(name, *cells)


def library_of(posts: pl.DataFrame, writers: list[str]) -> blogkin.Library:
    return blogkin.read(posts.filter(pl.col("author").is_in(writers)), notify=lambda _: None)


def sampled_lists(posts: pl.DataFrame, method: str) -> Iterator[tuple[str, pl.DataFrame]]:
    """Everyone's ten friends in random libraries of each size, and in the whole."""
    writers, random = posts["author"].unique().sort().to_list(), np.random.default_rng(0)
    sizes = {size: count for size, count in SAMPLES.items() if size < len(writers)}
    for size, count in (sizes | {len(writers): 1}).items():
        chosen = (random.permutation(writers)[:size].tolist() for _ in range(count))
        lists = [library_of(posts, some).all_friends(method=method) for some in chosen]
        yield f"{size:,} writers", pl.concat(lists)


def matched_lists(posts: pl.DataFrame, method: str) -> Iterator[tuple[str, pl.DataFrame]]:
    """Writers who are held out of the library: whole, by one post, and by its first words."""
    writers = np.random.default_rng(0).permutation(posts["author"].unique().sort()).tolist()
    cut = int(HELD_OUT * len(writers))
    library = library_of(posts, writers[cut:])
    whole = posts.filter(pl.col("author").is_in(writers[:cut]))
    one = whole.group_by("author", maintain_order=True).last()
    text = pl.concat_str(pl.col("^(title|text)$"), separator=" ", ignore_nulls=True)
    opening = text.str.extract_all(r"\S+").list.head(SHORT_TEXT_WORDS).list.join(" ")
    short = one.select("author", text=opening)
    for name, texts in (("a new writer", whole), ("one post", one), ("a few words", short)):
        found = library.match(texts, method=method)
        rows = [(each.writer, each.friend, each.strength) for each in found]
        yield name, pl.DataFrame(rows, COLUMNS, orient="row")


def main(data: Path, method: str = "kin") -> None:
    sets = {
        "feeds": (feed_posts(data / "feeds.tar.gz"), "feed-subjects.csv"),
        "usenet": (pl.read_parquet(data / "usenet.parquet"), "usenet-labels.csv"),
    }
    header("Matches", "Strong", "Fair", "Weak")
    for name, (posts, truth) in sets.items():
        labels = labels_in(data / "truth" / truth)
        for case, lists in (*sampled_lists(posts, method), *matched_lists(posts, method)):
            report(f"{name}, {case}", lists, labels)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
