"""Everyone's "start here" posts, picked once, with the keeper's pins and without the hidden."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import NamedTuple

import numpy as np

from blogkin.compute.sparse import CSR, Array, Arrays, run_sums
from blogkin.library.exploring.curation import Edits
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import ProfileSettings
from blogkin.text.workspace import Workspace


class StartPick(NamedTuple):
    """A post by its number. A pinned one has no share."""

    post: int
    share: float | None
    terms: list[int]


class StartPosts:
    """Each writer's picks. Those of a writer with pinned or hidden posts are made apart."""

    def __init__(
        self, workspace: Workspace, settings: ProfileSettings, edits: Mapping[int, Edits]
    ) -> None:
        self._counts = workspace.corpus.counts
        everyone = np.arange(workspace.corpus.writer_count)
        key = asdict(settings) | {"seed": workspace.seed}
        self._picks = workspace.built("starts", key, lambda: _pick(workspace, everyone, settings))
        self._edited = {
            writer: _edited(workspace, writer, settings, own)
            for writer, own in edits.items()
            if own.pin_posts or own.hide_posts
        }

    def of(self, writer: int) -> list[StartPick]:
        return self._edited[writer] if writer in self._edited else _picks_of(self._picks, writer)

    def most_about(self, writers: list[int], terms: Array, weights: Array) -> dict[int, int]:
        """For each writer who has picks, the one in which these weighted terms count for most."""
        picks = [(writer, post) for writer in writers for post in self._posts(writer)]
        rows = self._counts[np.array([post for _, post in picks], np.int64)]
        vector = np.zeros(rows.width, np.float32)
        vector[terms] = weights
        scores = run_sums(vector[rows.columns], rows.starts) / np.sqrt(rows.sizes + 1)
        # The best comes last, and so is the one that stays.
        return dict(picks[at] for at in np.argsort(-scores, kind="stable")[::-1].tolist())

    def _posts(self, writer: int) -> list[int]:
        if writer in self._edited:
            return [start.post for start in self._edited[writer]]
        first, stop = self._picks["starts"][writer : writer + 2]
        posts: list[int] = self._picks["posts"][first:stop].tolist()
        return posts


def _pick(workspace: Workspace, writers: Array, settings: ProfileSettings) -> Arrays:
    picks = select_posts(workspace, writers, settings)
    assert picks.shares is not None and picks.terms is not None
    arrays = {"starts": picks.starts, "posts": picks.posts, "shares": picks.shares}
    return arrays | picks.terms.pack("terms")


def _picks_of(picks: Arrays, row: int) -> list[StartPick]:
    terms = CSR.unpack(picks, "terms")
    return [
        StartPick(int(picks["posts"][at]), float(picks["shares"][at]), terms.row(at)[0].tolist())
        for at in range(*picks["starts"][row : row + 2])
    ]


def _edited(
    workspace: Workspace, writer: int, settings: ProfileSettings, edits: Edits
) -> list[StartPick]:
    deeper = replace(settings, size=settings.size + len(edits.hide_posts))
    picked = _picks_of(_pick(workspace, np.array([writer]), deeper), 0)
    pinned = [StartPick(post, None, []) for post in edits.pin_posts]
    rest = [start for start in picked if start.post not in edits.pin_posts + edits.hide_posts]
    return (pinned + rest)[: max(settings.size, len(pinned))]
