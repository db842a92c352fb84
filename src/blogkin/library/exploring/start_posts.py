"""Everyone's "start here" posts, picked once, after the keeper's pins."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import pairwise

import numpy as np

from blogkin.compute.sparse import CSR, Array, Arrays, run_sums
from blogkin.friends.signatures import Signatures
from blogkin.library.exploring.curation import Edits
from blogkin.library.exploring.excerpts import opening
from blogkin.library.exploring.records import StartPost
from blogkin.library.view import View
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import ProfileSettings
from blogkin.text.post_words import words_of_posts
from blogkin.text.workspace import Workspace


class StartPosts:
    def __init__(self, view: View, settings: ProfileSettings, edits: Mapping[int, Edits]) -> None:
        self._view, workspace = view, view.workspace
        key = asdict(settings) | {"seed": workspace.seed}
        picks = workspace.built("starts", key, lambda: _pick(workspace, settings))
        self._shares, self._terms = picks["shares"], CSR.unpack(picks, "terms")
        posts = picks["posts"].tolist()
        # For each writer, the place of each post among all the picks, or None for a pinned one.
        self._posts: list[dict[int, int | None]] = [
            {posts[at]: at for at in range(*span)} for span in pairwise(picks["starts"].tolist())
        ]
        for writer, own in edits.items():
            pins: dict[int, int | None] = dict.fromkeys(own.pin_posts)
            joined = list((pins | self._posts[writer] | pins).items())
            self._posts[writer] = dict(joined[: max(settings.size, len(pins))])

    def of(self, writers: list[int]) -> Iterator[tuple[StartPost, ...]]:
        numbers = [post for writer in writers for post in self._posts[writer]]
        posts = dict(zip(numbers, self._view.posts(numbers), strict=True))
        picked = {
            number: at
            for writer in writers
            for number, at in self._posts[writer].items()
            if at is not None
        }
        terms = self._terms[np.array(list(picked.values()), np.int64)]
        found = words_of_posts([posts[number] for number in picked], terms, self._view.corpus.forms)
        words = dict(zip(picked, found, strict=True))
        for writer in writers:
            yield tuple(
                StartPost(post=opening(post), pinned=True)
                if at is None
                else StartPost(
                    post=opening(post), share=float(self._shares[at]), words=words[number]
                )
                for number, at in self._posts[writer].items()
                if (post := posts[number])
            )

    def samples(self, scope: Workspace, writer: int, friends: list[int]) -> dict[int, int]:
        """For each friend, the number of the pick that is closest to the writer's interests.

        If `scope` holds only a topic or some dates, it is the closest of all their posts in it.
        """
        corpus, narrowed = scope.corpus, scope.corpus is not self._view.corpus
        if narrowed:
            posts: Array = corpus.posts_of(np.array(friends, np.int64))[0]
            posts = posts[corpus.usable[posts]]
        else:
            posts = np.array([post for each in friends for post in self._posts[each]], np.int64)
        rows, (terms, weights) = corpus.counts[posts], Signatures.of(scope).vectors.row(writer)
        vector = np.zeros(rows.width, np.float32)
        vector[terms] = weights
        scores = run_sums(vector.take(rows.columns), rows.starts) / np.sqrt(rows.sizes + 1)
        posts = posts[np.argsort(-scores, kind="stable")[::-1]]  # the best comes last, and stays
        return dict(zip(corpus.post_writers[posts].tolist(), posts.tolist(), strict=True))


def _pick(workspace: Workspace, settings: ProfileSettings) -> Arrays:
    picks = select_posts(workspace, np.arange(workspace.corpus.writer_count), settings)
    assert picks.shares is not None and picks.terms is not None
    arrays = {"starts": picks.starts, "posts": picks.posts, "shares": picks.shares}
    return arrays | picks.terms.pack("terms")
