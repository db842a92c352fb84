"""What a user would write without blogkin. Run as: python benchmarks/peers.py JOB INPUT OUTPUT"""

import re
import sys
from pathlib import Path

TOP, SIZE = 10, 5


def vectoriser():
    import numpy as np
    import Stemmer
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

    stemmer, words = Stemmer.Stemmer("english"), re.compile(r"\b\w\w+\b").findall

    def terms(text):
        return stemmer.stemWords([w for w in words(text.lower()) if w not in ENGLISH_STOP_WORDS])

    return TfidfVectorizer(analyzer=terms, sublinear_tf=True, dtype=np.float32)


def friends(source, output):
    """TF-IDF of each writer's text, then sparse_dot_topn on two threads."""
    import numpy as np
    import polars as pl
    from sparse_dot_topn import sp_matmul_topn

    writers = pl.read_parquet(source).group_by("author").agg(pl.col("text").str.join(" "))
    vectors = vectoriser().fit_transform(writers["text"])
    best = sp_matmul_topn(vectors, vectors.T.tocsr(), top_n=TOP + 1, n_threads=2, sort=True).tocoo()
    names, others = writers["author"], np.flatnonzero(best.row != best.col)
    lists = {"writer": names[best.row], "friend": names[best.col], "score": best.data}
    pl.DataFrame(lists)[others].write_csv(output)


def profiles(source, output, choose):
    import polars as pl

    posts = pl.read_parquet(source).sort("author")
    vectors = vectoriser().fit_transform(posts["text"].fill_null(""))
    picked, start = [], 0
    for count in posts["author"].rle().struct.field("len"):
        own = vectors[start : start + count]
        picked += [start + int(pick) for pick in (choose(own) if count > SIZE else range(count))]
        start += count
    posts[picked].write_csv(output)


def greedy(vectors):
    import numpy as np

    cosines = (vectors @ vectors.T).toarray()
    gains, picks = cosines.mean(axis=1), []
    for _ in range(SIZE):
        picks.append(int(gains.argmax()))
        gains += (1 - cosines[picks[-1]]) / (SIZE - 1)
        gains[picks[-1]] = -np.inf
    return picks


def with_apricot(vectors):
    from apricot import FacilityLocationSelection

    cosines = (vectors @ vectors.T).toarray().astype("float64")
    return FacilityLocationSelection(SIZE, "precomputed", optimizer="naive").fit(cosines).ranking


def with_pyversity(vectors):
    import numpy as np
    from pyversity import diversify

    dense = vectors[:, np.unique(vectors.indices)].toarray()
    return diversify(dense, dense @ dense.mean(axis=0), SIZE, strategy="mmr").indices


def train(source, output):
    """LinearSVC's dual solver, the quicker one on this data, with a tenth held out."""
    import polars as pl
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    table = pl.read_parquet(source).sample(fraction=1, shuffle=True, seed=0)
    test, rest = table.head(len(table) // 10), table.tail(-(len(table) // 10))
    model = make_pipeline(vectoriser(), LinearSVC(dual=True))
    model.fit(rest["text"].to_list(), rest["topic"].to_list())
    accuracy = model.score(test["text"].to_list(), test["topic"].to_list())
    Path(output).write_text(f"{accuracy:.1%}")


def feeds(source, output):
    import io

    import feedparser

    quickest = {"sanitize_html": False, "resolve_relative_uris": False}
    entries = sum(
        len(feedparser.parse(io.BytesIO(path.read_bytes()), **quickest).entries)
        for path in sorted(Path(source).rglob("*.xml"))
    )
    Path(output).write_text(str(entries))


JOBS = {
    "friends": friends,
    "profiles": lambda *paths: profiles(*paths, greedy),
    "apricot": lambda *paths: profiles(*paths, with_apricot),
    "pyversity": lambda *paths: profiles(*paths, with_pyversity),
    "train": train,
    "feeds": feeds,
}

if __name__ == "__main__":
    JOBS[sys.argv[1]](*sys.argv[2:])
