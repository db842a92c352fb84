"""A large library is fitted in batches, of which only the first gives the axes."""

import numpy as np
from corpora import library_of

from blogkin import Post
from blogkin.compute import rowops
from blogkin.friends.kin import parameters


def test_writers_of_every_batch_find_their_own_subject(monkeypatch):
    monkeypatch.setattr(rowops, "BLOCK_CELLS", 300)
    monkeypatch.setattr(parameters, "AXIS_WRITERS", 100)
    random = np.random.default_rng(0)
    posts = [
        Post(
            writer=f"{number:03} s{number % 6}",
            text=" ".join(f"s{number % 6}w{word}" for word in random.integers(40, size=25)),
        )
        for number in range(300)
    ]
    lists = [library_of(posts, threads=threads).all_friends(top=3).rows() for threads in (1, 3)]
    assert lists[0] == lists[1] and len(lists[0]) == 900
    assert all(writer[-2:] == friend[-2:] for writer, _, friend, *_ in lists[0])
