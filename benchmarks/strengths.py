"""Calibration of `strength`, fairness to teasers, and circles against labels.

Run: python benchmarks/strengths.py DATA [SET ...]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import normalized_mutual_info_score, roc_auc_score

import blogkin

EXAMPLES = Path(__file__).parent.parent / "examples"
TEASER_WORDS = 40


def labels_in(path: Path) -> dict[str, set[str]]:
    return {writer: set(label.split(";")) for writer, label in pl.read_csv(path).rows()}


def example_interests() -> dict[str, set[str]]:
    """All of each writer's interests, from the table in the examples' README."""
    rows = re.findall(r"^\| ([a-z]+) \| (.+?) \|", (EXAMPLES / "README.md").read_text(), re.M)
    alike = {"sourd": "bread", "ferme": "bread"}
    starts = {name: [each[:5].lower() for each in cell.split(", ")] for name, cell in rows}
    return {name: {alike.get(each, each) for each in own} for name, own in starts.items()}


def report(name: str, lists: pl.DataFrame, labels: dict[str, set[str]]) -> None:
    """Each strength's share of the matches, and its precision on those that can be judged."""
    cells = []
    for strength in ("strong", "fair", "weak"):
        pairs = lists.filter(strength=strength).select("writer", "friend").rows()
        hits = [bool(labels[a] & labels[b]) for a, b in pairs if a in labels and b in labels]
        cells.append(f"{len(pairs) / len(lists):.0%}" + (f", {np.mean(hits):.2f}" if hits else ""))
    alone = lists.group_by("writer").agg(alone=(pl.col("strength") == "weak").all())["alone"]
    print(f"| {name} | {' | '.join(cells)} | {alone.mean():.0%} |", flush=True)


def whole(name: str, source: Path, labels: dict[str, set[str]]) -> None:
    library = blogkin.read(source)
    report(name, library.all_friends(), labels)
    circles = library.communities()
    placed = [(circle.number, writer) for circle in circles for writer in circle.writers]
    judged = [(number, min(labels[writer])) for number, writer in placed if writer in labels]
    nmi = f", NMI {normalized_mutual_info_score(*zip(*judged, strict=True)):.3f}" if judged else ""
    print(f"  {len(circles)} circles of {len(placed)} writers{nmi}")


def samples(posts: pl.DataFrame, labels: dict[str, set[str]]) -> None:
    """Small libraries, in which most of anyone's nearest writers are strangers."""
    random, groups = np.random.default_rng(1), sorted(set().union(*labels.values()))

    def lists(writers: int, among: int, repeats: int) -> Iterator[pl.DataFrame]:
        for _ in range(repeats):
            chosen = set(random.permutation(groups)[:among])
            names = random.permutation([name for name in labels if labels[name] & chosen])
            some = posts.filter(pl.col("author").is_in(names[:writers].tolist()))
            yield blogkin.read(some).all_friends()

    for writers, among, repeats in ((3, 3, 60), (25, 20, 10), (150, 20, 3)):
        report(f"{writers} posters", pl.concat(lists(writers, among, repeats)), labels)


def new_texts(posts: pl.DataFrame, labels: dict[str, set[str]]) -> None:
    """One post each of writers who are left out of the library."""
    names = np.random.default_rng(1).permutation(sorted(labels))[:200].tolist()
    library = blogkin.read(posts.filter(~pl.col("author").is_in(names)))
    texts = posts.filter(pl.col("author").is_in(names)).group_by("author").first()
    found = [
        (each.writer, each.friend, each.strength, each.score, each.rank)
        for each in library.match(texts)
    ]
    lists = pl.DataFrame(found, ["writer", "friend", "strength", "score", "rank"], orient="row")
    report("one new post", lists, labels)
    # Which text for this person: a writer's scores, compared across all the texts.
    areas = []
    for writer in sorted(labels.keys() - set(names))[:40]:
        scores = {each.writer: each.score for each in library.match(texts, among=[writer])}
        truth = [labels[name] == labels[writer] for name in names]
        areas.append(roc_auc_score(truth, [scores.get(name, 0) for name in names]))
    print(f"  texts ordered for one writer: AUC {np.mean(areas):.3f}")


def teasers(name: str, posts: pl.DataFrame, labels: dict[str, set[str]]) -> None:
    """A random third of the writers, first in full and then cut to their opening words."""
    writers = posts["writer"].unique().sort()
    cut = writers.sample(fraction=1 / 3, seed=1).to_list()
    opening = pl.col("text").str.extract_all(r"\S+").list.head(TEASER_WORDS).list.join(" ")
    short = posts.with_columns(
        text=pl.when(pl.col("writer").is_in(cut)).then(opening).otherwise("text")
    )
    for form, table in (("in full", posts), ("as teasers", short)):
        lists = blogkin.read(table).all_friends()
        theirs = lists.filter(pl.col("friend").is_in(cut))
        report(f"{name}, a third {form}", theirs, labels)
        rate = len(theirs) / len(cut) / ((len(lists) - len(theirs)) / (len(writers) - len(cut)))
        print(f"  listed {rate:.2f} times as often as the others")


def main(data: Path, chosen: list[str]) -> None:
    usenet = pl.read_parquet(data / "usenet.parquet")
    groups, industries = (labels_in(data / f"truth/{s}-labels.csv") for s in ("usenet", "blogs"))

    def feed_teasers() -> None:
        read = blogkin.read(data / "feeds.tar.gz").posts()
        posts = pl.DataFrame({"writer": p.writer, "title": p.title, "text": p.text} for p in read)
        words = pl.col("text").str.count_matches(r"\S+").median().over("writer")
        teasers("full feeds", posts.filter(words > 4 * TEASER_WORDS), {})
        teasers("usenet", usenet.rename({"author": "writer"}), groups)

    sets = {
        "examples": lambda: whole("examples", EXAMPLES / "blogs", example_interests()),
        "feeds": lambda: whole("feeds", data / "feeds.tar.gz", {}),
        "usenet": lambda: whole("usenet", data / "usenet.parquet", groups),
        "samples": lambda: samples(usenet, groups),
        "texts": lambda: new_texts(usenet, groups),
        "teasers": feed_teasers,
        "blogs": lambda: whole("blogs", data / "blogs", industries),
    }
    for name in chosen or sets:
        sets[name]()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
