"""Times blogkin beside its peers, and prints the tables of docs/speed.md.

    python benchmarks/run.py DATA [--work FOLDER] [--only PART...]

DATA holds blogs/ (Parquet files of `id, author, date, text`), topics.parquet, arxiv.parquet and
feeds.tar.gz.
Run it with nothing else running. Generated corpora are kept in the work folder.
"""

import argparse
import json
import re
import shutil
import tarfile
import tempfile
from pathlib import Path

from timing import EXAMPLES, HERE, blogkin, duration, header, python, row

CORPORA = {  # writers, posts, and words in a post
    "onefold": (9_918, 226_103, 190),
    "tenfold": (99_180, 2_261_030, 190),
    "million": (1_000_000, 5_000_000, 40),
    "one-post": (100_000, 100_000, 40),
    "one-writer": (1, 60_000, 190),
}


class Bench:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        self.blogs, self.output = data / "blogs", work / "output.csv"

    def peers(self) -> None:
        """Whole processes, from files to answers."""
        self._warm_up()
        header("Job", "blogkin", "Peer", "The peer's", "Ratio")
        peer = self._peer("friends", self.blogs)
        for method in ("kin", "two-level"):
            ours = self._all("friends", self.blogs, "--method", method, times=3)
            self._compare(f"`friends --all`, `{method}`", ours, "TF-IDF and sparse_dot_topn", peer)
        ours = self._all("profile", self.blogs, times=3)
        peer = self._peer("profiles", self.blogs)
        self._compare("`profile --all`", ours, "TF-IDF and a NumPy greedy loop", peer)

        topics = self.data / "topics.parquet"
        ours = blogkin("topics", "train", topics, "--output", self.work / "topics.npz")
        peer, accuracy = self._peer("train", topics), re.findall(r"[\d.]+%", ours.output)[-1]
        name = f"LinearSVC ({self.output.read_text()} right)"
        self._compare(f"`topics train` ({accuracy} right)", ours, name, peer)

        feeds = self._feeds()
        runs = [
            blogkin("add", feeds, "--offline", "--library", self._fresh("feeds")) for _ in "123"
        ]
        ours, peer = sorted(runs, key=lambda run: run.seconds)[1], self._peer("feeds", feeds, 3)
        self._compare("`add` 150 feeds", ours, "fastfeedparser and selectolax", peer)

    def features(self) -> None:
        """Every query through both interfaces, on a built library of each size."""
        self._warm_up()
        sources = {
            "examples": EXAMPLES / "blogs",
            "feeds": self._feeds(),
            "blogs": self.blogs,
            "tenfold": self._corpus("tenfold"),
        }
        for size, source in sources.items():
            self._features(size, source)
        header("Job", "Time and peak memory")
        row('`python -c "import numpy"`', python("-c", "import numpy", times=9))
        with tempfile.TemporaryDirectory() as empty:
            first = blogkin("friends", "ada", "--from", EXAMPLES / "blogs", NUMBA_CACHE_DIR=empty)
        row("The very first run on the examples", first)

    def growth(self) -> None:
        """The same generator at the size of the blogs, and at ten times that."""
        small, large = self._corpus("onefold"), self._corpus("tenfold")
        header("Job", "9,918 writers", "99,180 writers", "Ratio")
        one, ten = self._all("friends", small, times=3), self._all("friends", large)
        row("`friends --all --from`", one, ten, f"{ten.seconds / one.seconds:.1f}")

    def recall(self) -> None:
        self._recall("tenfold")

    def decisions(self) -> None:
        """The commands that are too heavy, or too particular, for `features`."""
        header("Job", "Time and peak memory")
        feeds, blogs, arxiv = (("--library", self._fresh(n)) for n in ("feeds", "blogs", "arxiv"))
        for source, library in ((self._feeds(), feeds), (self.blogs, blogs)):
            blogkin("add", source, "--offline", *library)
            blogkin("friends", "--all", "--output", self.output, *library)
        out = ("--output", self.output)
        row("`pair`, feeds", blogkin("pair", *out, *feeds))
        row("`pair`, blogs", blogkin("pair", *out, *blogs))
        row("`recommend --all`, feeds", blogkin("recommend", "--all", *_EVER, *out, *feeds))
        semantic = ("friends", "--all", "--method", "semantic", *out, *feeds)
        row("`friends --all --method semantic`, feeds, first use", blogkin(*semantic))
        labels = self.data / "truth" / "blogs-labels.csv"
        evaluate = ("evaluate", "friends", "--labels", labels, "--method", "kin")
        row("`evaluate friends --method kin`, blogs", blogkin(*evaluate, *blogs))
        texts, earlier, committee = (self.work / name for name in _ARXIV_FILES)
        python("-c", _SPLIT_ARXIV, self.data / "arxiv.parquet", texts, earlier, committee)
        blogkin("add", earlier, *arxiv)
        assigned = blogkin("assign", texts, "--among", committee, *out, *arxiv)
        row("`assign`, 10,000 abstracts to 3 of 3,000 reviewers, with the fit", assigned)

    def refresh(self) -> None:
        print("\n" + python(HERE / "refresh.py", self.blogs, self._fresh("refresh")).output)

    def extremes(self) -> None:
        header("Job", "Time and peak memory")
        row(
            "`friends --all`, 100,000 one-post writers",
            self._all("friends", self._corpus("one-post")),
        )
        row(
            "`profile`, one writer with 60,000 posts",
            self._all("profile", self._corpus("one-writer")),
        )

    def million(self) -> None:
        self._recall("million")

    def lda(self) -> None:
        print("\n" + python(HERE / "lda.py", self.blogs, "--sweeps", 50).output)

    def explorer(self) -> None:
        library = self._fresh("explorer")
        blogkin("add", self.blogs, "--library", library)
        print("\n" + python(HERE / "explorer.py", library).output)

    def _recall(self, corpus: str) -> None:
        run = python(HERE / "recall.py", self._corpus(corpus), self.work / "friends.parquet")
        found = json.loads(run.output.splitlines()[-1])
        header("Job", "Time", "Peak memory", "Recall@10")
        figures = duration(found["seconds"]), f"{found['gigabytes']:.1f} GB"
        row(
            f"Everyone's top ten, {CORPORA[corpus][0]:,} writers",
            *figures,
            f"{found['recall']:.3f}",
        )

    def _features(self, size: str, source: Path) -> None:
        library = ("--library", self._fresh(size), "--quiet")
        added = blogkin("add", source, "--offline", *library)
        name = json.loads(blogkin("writers", "--format", "jsonl", *library).output.split("\n")[2])[
            "writer"
        ]
        asked = blogkin("friends", name, "--format", "jsonl", *library)
        friend = json.loads(asked.output.splitlines()[-1])["friend"]
        text = blogkin("profile", name, "--format", "jsonl", *library).output.split("\n")[0]
        (self.work / "text.txt").write_text(json.loads(text)["text"])
        out = ("--output", self.output)
        jobs = {
            "friends": ("friends", name),
            "profile": ("profile", name),
            "why": ("why", name, friend),
            "match": ("match", self.work / "text.txt"),
            "posts": ("posts", name),
            "recommend": ("recommend", name, "--since", _RECENT[size]),
        }
        if size != "tenfold":  # these would take half an hour there
            jobs |= {
                "friends cosine": ("friends", name, "--method", "cosine"),
                "friends two-level": ("friends", name, "--method", "two-level"),
                "friends --all": ("friends", "--all", *out),
                "profile --all": ("profile", "--all", *out),
                "communities": ("communities", *out),
                "writers": ("writers", *out),
            }
        first = {job: blogkin(*arguments, *library) for job, arguments in jobs.items()}
        again = {
            job: blogkin(*arguments, *library, times=5)
            if name in arguments or job == "match"
            else None
            for job, arguments in jobs.items()
        }
        calls = json.loads(
            python(HERE / "calls.py", library[1], _RECENT[size], *jobs).output.splitlines()[-1]
        )
        header(f"On {size}", "Command, first use", "Command, built", "Python, built")
        row("`add`", added, "", "")
        first["friends"] = asked
        for job in jobs:
            row(
                f"`{job}`",
                first[job],
                duration(again[job].seconds) if again[job] else "",
                duration(calls[job]),
            )
        more = self.work / "more.csv"
        more.write_text("author,text\n" + "".join(f"{name},{_NEW_POST} {n}\n" for n in range(100)))
        update = blogkin("add", more, *library).seconds + blogkin("friends", name, *library).seconds
        share = update / (added.seconds + asked.seconds)
        row(
            "100 more posts, then `friends`",
            f"{duration(update)}, {share:.0%} of the first",
            "",
            "",
        )

    def _warm_up(self) -> None:
        """Fill Numba's cache."""
        for job in (("friends",), ("friends", "--method", "two-level"), ("profile",)):
            blogkin(*job, "--all", "--from", next(self.blogs.glob("*")), "--output", self.output)

    def _all(self, command, source, *more, times=1):
        return blogkin(
            command, "--all", "--from", source, "--output", self.output, *more, times=times
        )

    def _peer(self, job, source, times=1):
        return python(HERE / "peers.py", job, source, self.output, times=times)

    def _feeds(self) -> Path:
        with tarfile.open(self.data / "feeds.tar.gz") as archive:
            archive.extractall(self.work / "feeds", filter="data")
        return self.work / "feeds"

    def _compare(self, job, ours, name, peer) -> None:
        row(job, ours, name, peer, f"{peer.seconds / ours.seconds:.2g}")

    def _corpus(self, name: str) -> Path:
        folder, (writers, posts, words) = self.work / name, CORPORA[name]
        if not folder.exists():
            python(
                HERE / "corpora.py",
                folder,
                "--writers",
                writers,
                "--posts",
                posts,
                "--words",
                words,
            )
        return folder

    def _fresh(self, name: str) -> Path:
        shutil.rmtree(self.work / f"library-{name}", ignore_errors=True)
        return self.work / f"library-{name}"


_RECENT = {"examples": "2000", "feeds": "2000", "blogs": "2004-08", "tenfold": "2014-11"}
_EVER = ("--since", "2000")
_ARXIV_FILES = ("submissions.parquet", "earlier.parquet", "committee.csv")
_SPLIT_ARXIV = """
import polars as pl, sys
papers = pl.read_parquet(sys.argv[1]).sort("date", "title")
papers.tail(10_000).write_parquet(sys.argv[2])
papers.head(-10_000).write_parquet(sys.argv[3])
authors = papers.head(-10_000)["authors"].explode().value_counts()
authors.sort("count", "authors").tail(3_000).select(name="authors").write_csv(sys.argv[4])
"""
_NEW_POST = "A new post on rye bread and long bicycle rides number"
PARTS = (
    "peers", "features", "decisions", "refresh", "growth", "recall", "extremes", "lda", "explorer",
    "million",
)  # fmt: skip

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time blogkin beside its peers.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "blogkin-bench"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    for part in given.only:
        getattr(Bench(given.data, given.work), part)()
