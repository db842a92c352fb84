"""Times blogkin beside its peers, and prints the tables of docs/speed.md.

    python benchmarks/run.py DATA [--work FOLDER] [--only PART...]

DATA holds blogs/ (Parquet files of `id, author, date, text`), topics.parquet and feeds.tar.gz.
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
METHODS = ("cosine", "coarse-count", "coarse-sum", "two-level", "lda")
APRICOT_WRITERS = 30  # it compiles anew for every writer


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
        for job, name in (("profiles", "a NumPy greedy loop"), ("pyversity", "pyversity")):
            self._compare(
                "`profile --all`", ours, f"TF-IDF and {name}", self._peer(job, self.blogs)
            )
        few = self.work / "few.parquet"
        python("-c", _FIRST_WRITERS, self.blogs, few, APRICOT_WRITERS)
        job = f"`profile --all`, {APRICOT_WRITERS} writers"
        self._compare(
            job, self._all("profile", few), "TF-IDF and apricot", self._peer("apricot", few)
        )

        topics = self.data / "topics.parquet"
        ours = blogkin("topics", "train", topics, "--output", self.work / "topics.npz")
        peer, accuracy = self._peer("train", topics), re.findall(r"[\d.]+%", ours.output)[-1]
        name = f"LinearSVC ({self.output.read_text()} right)"
        self._compare(f"`topics train` ({accuracy} right)", ours, name, peer)

        with tarfile.open(self.data / "feeds.tar.gz") as archive:
            archive.extractall(self.work / "feeds", filter="data")
        ours = blogkin("add", self.work / "feeds", "--library", self._fresh("feeds"))
        self._compare(
            "`add` 150 feeds", ours, "feedparser", self._peer("feeds", self.work / "feeds")
        )

    def features(self) -> None:
        """Every query through both interfaces, on a built library of each size."""
        self._warm_up()
        sources = {
            "examples": EXAMPLES / "blogs",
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
        jobs = {
            "Reading": lambda source: python("-c", _READ, source),
            "Reading and indexing": lambda source: python("-c", _READ + ".view()", source),
            "`profile --all --from`": lambda source: self._all("profile", source),
            "`friends --all --from`": lambda source: self._all("friends", source),
        }
        for job, run in jobs.items():
            one, ten = run(small), run(large)
            row(job, one, ten, f"{ten.seconds / one.seconds:.1f}")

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
        run = python(HERE / "recall.py", self._corpus("million"), self.work / "million.parquet")
        found = json.loads(run.output.splitlines()[-1])
        header("Job", "Time", "Peak memory", "Recall@10")
        figures = (
            duration(found["seconds"]),
            f"{found['gigabytes']:.1f} GB",
            f"{found['recall']:.3f}",
        )
        row("Everyone's top ten, 1,000,000 writers", *figures)

    def lda(self) -> None:
        print("\n" + python(HERE / "lda.py", self.blogs, "--sweeps", 50).output)

    def explorer(self) -> None:
        library = self._fresh("explorer")
        blogkin("add", self.blogs, "--library", library)
        print("\n" + python(HERE / "explorer.py", library).output)

    def _features(self, size: str, source: Path) -> None:
        library = ("--library", self._fresh(size), "--quiet")
        added = blogkin("add", source, *library)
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
            "topics classify": ("topics", "classify", name),
            "posts": ("posts", name),
            # The sampler's 200 sweeps over the largest corpus would take a quarter of an hour.
            **{
                f"friends {method}": ("friends", name, "--method", method)
                for method in METHODS
                if (size, method) != ("tenfold", "lda")
            },
            "friends --all": ("friends", "--all", *out),
            "profile --all": ("profile", "--all", *out),
            "communities": ("communities", *out),
            "writers": ("writers", *out),
            "topics list": ("topics", "list", *out),
        }
        first = {job: blogkin(*arguments, *library) for job, arguments in jobs.items()}
        again = {
            job: blogkin(*arguments, *library, times=5)
            if name in arguments or job == "match"
            else None
            for job, arguments in jobs.items()
        }
        calls = json.loads(python(HERE / "calls.py", library[1], *jobs).output.splitlines()[-1])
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

    def _peer(self, job, source):
        return python(HERE / "peers.py", job, source, self.output)

    def _compare(self, job, ours, name, peer) -> None:
        row(job, ours, name, peer, f"{peer.seconds / ours.seconds:.1f}")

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


_READ = "import blogkin, sys; blogkin.read(sys.argv[1])"
_NEW_POST = "A new post on rye bread and long bicycle rides number"
_FIRST_WRITERS = (
    "import polars as pl, sys; posts = pl.read_parquet(sys.argv[1]);"
    "posts.filter(pl.col('author').rank('dense') <= int(sys.argv[3])).write_parquet(sys.argv[2])"
)
PARTS = ("peers", "features", "growth", "extremes", "lda", "explorer", "million")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time blogkin beside its peers.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "blogkin-bench"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    for part in given.only:
        getattr(Bench(given.data, given.work), part)()
