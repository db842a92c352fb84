"""How well circles fit known subjects, and how little they change when one feed is removed.

Run: python benchmarks/circles.py DATA
"""

import csv
import random
import sys
import tarfile
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

import blogkin
from blogkin.communities import find_by_id, find_circles
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import FriendOptions

Subjects = dict[str, set[str]]
REMOVALS, SAMPLES = 30, 5


def subjects_in(path: Path, key: str, column: str) -> Subjects:
    with path.open(newline="", encoding="utf-8") as file:
        return {row[key]: set(row[column].split(";")) - {""} for row in csv.DictReader(file)}


def library_of(feeds: Sequence[Path]) -> blogkin.Library:
    library = blogkin.open(notify=lambda _: None)
    for feed in feeds:
        library.add(feed, writer=feed.stem, offline=True)
    return library


def quality(library: blogkin.Library, subjects: Subjects) -> tuple[float, ...]:
    """Shares that fit their circle, fit their area and are placed; circles per writer; areas."""
    circles, count = library.communities(), len(library.writers())
    placed = sum(len(each.writers) for each in circles)
    fitting = [
        sum(
            max(Counter(s for writer in each.writers for s in subjects[writer]).values(), default=0)
            for each in groups
        )
        for groups in (circles, circles.areas)
    ]
    shares = fitting[0] / placed, fitting[1] / placed, placed / count, len(circles) / count
    return *shares, len(circles.areas)


def changes(library: blogkin.Library, feeds: Sequence[Path]) -> Iterator[Counter[str]]:
    """For each of these feeds, what becomes of the circles when it alone is removed."""
    before = library.communities()
    for feed in feeds:
        library.remove(feed.stem)
        after, view = library.communities(), library.view()
        circles = find_circles(view.workspace, FriendSearch(view, FriendOptions()).lists(), 1.0)
        tally = Counter(circles=len(before))
        for old in before:
            rest = set(old.writers) - {feed.stem}
            tally["same other members"] += any(rest == set(new.writers) for new in after)
            tally["over half of both in common"] += any(
                2 * len(rest & set(new.writers)) > max(len(rest), len(new.writers)) for new in after
            )
            tally["same id"] += old.id in circles.ids
            if (found := find_by_id(view.corpus, circles, old.id)) is not None:
                shared = len(rest & set(after[found].writers))
                tally["id leads to a circle"] += 1
                smaller = min(len(rest), len(after[found].writers))
                tally["that shares under half of the smaller one"] += 2 * shared < smaller
        yield tally
        library.add(feed, writer=feed.stem, offline=True, restore=True)


def main(data: Path, folder: Path) -> None:
    with tarfile.open(data / "feeds.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    feeds, chance = sorted(folder.rglob("*.xml")), random.Random(0)
    subjects = subjects_in(data / "truth/feed-subjects.csv", "file", "subjects")
    groups = subjects_in(data / "truth/usenet-labels.csv", "author", "label")
    whole = library_of(feeds)
    rows = {"feeds": [quality(whole, subjects)]}
    for size in (100, 50):
        samples = (library_of(chance.sample(feeds, size)) for _ in range(SAMPLES))
        rows[f"samples of {size} feeds"] = [quality(each, subjects) for each in samples]
    rows["usenet"] = [quality(blogkin.read(data / "usenet.parquet"), groups)]
    print("| Library | Fit their circle | Fit their area | Placed | Circles per writer | Areas |")
    for name, runs in rows.items():
        print(f"| {name} | {' | '.join(f'{cell:.2f}' for cell in np.mean(runs, axis=0))} |")
    total = sum(changes(whole, chance.sample(feeds, REMOVALS)), Counter[str]())
    for name, count in total.items():
        print(f"{name}: {count} ({count / total['circles']:.1%})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
