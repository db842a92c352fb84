"""What a user would write without blogkin. Run as: python benchmarks/peers.py JOB INPUT OUTPUT"""

import re
import sys
from pathlib import Path

TOP, SIZE = 10, 5


def vectoriser():
    """As a careful user sets it up: letters only, cached stems, and no term that occurs once."""
    import numpy as np
    import Stemmer
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

    stem, words = Stemmer.Stemmer("english", 500_000).stemWords, re.compile(r"[^\W\d_]{2,}").findall
    dropped = ENGLISH_STOP_WORDS.union(["urllink", "nbsp"])  # the blogs' own debris

    def terms(text):
        return stem([word for word in words(text.lower()) if word not in dropped])

    return TfidfVectorizer(analyzer=terms, sublinear_tf=True, min_df=2, dtype=np.float32)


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


def profiles(source, output):
    """TF-IDF of each post, then greedy selection in NumPy: faster than the libraries for it."""
    import polars as pl

    posts = pl.read_parquet(source).sort("author")
    vectors = vectoriser().fit_transform(posts["text"].fill_null(""))
    picked, start = [], 0
    for count in posts["author"].rle().struct.field("len"):
        own = vectors[start : start + count]
        picked += [start + int(pick) for pick in (greedy(own) if count > SIZE else range(count))]
        start += count
    Path(output).write_text(str(len(picked)))


def greedy(vectors):
    import numpy as np

    cosines = (vectors @ vectors.T).toarray()
    gains, picks = cosines.mean(axis=1), []
    for _ in range(SIZE):
        picks.append(int(gains.argmax()))
        gains += (1 - cosines[picks[-1]]) / (SIZE - 1)
        gains[picks[-1]] = -np.inf
    return picks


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
    """Feeds to plain text by the quickest libraries. It stores nothing, and loses some text."""
    from fastfeedparser import parse
    from selectolax.lexbor import LexborHTMLParser

    characters = 0
    for path in Path(source).rglob("*.xml"):
        for entry in parse(path.read_bytes()).entries:
            bodies = [each.get("value") for each in entry.get("content") or ()]
            html = next(filter(None, [*bodies, entry.get("description")]), "")
            characters += len(LexborHTMLParser(html).text(separator=" "))
    Path(output).write_text(str(characters))


JOBS = {job.__name__: job for job in (friends, profiles, train, feeds)}

if __name__ == "__main__":
    JOBS[sys.argv[1]](*sys.argv[2:])
