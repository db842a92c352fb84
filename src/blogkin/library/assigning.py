"""Reviewers for the texts of a source, as records."""

from collections.abc import Sequence
from itertools import islice
from math import ceil

import numpy as np

from blogkin.compute.selection import NOTHING
from blogkin.compute.sparse import Array, run_numbers
from blogkin.errors import InputError
from blogkin.friends.assignment import best_assignment, least_load
from blogkin.friends.matrix import MOST_SCORES, as_lists, score_matrix
from blogkin.friends.ranking import eligible_writers
from blogkin.friends.settings import STRENGTHS
from blogkin.friends.strength import strengths
from blogkin.library.decision_options import AssignOptions
from blogkin.library.friend_search import FriendSearch
from blogkin.library.rows import Row, in_natural_order
from blogkin.records import Assignment, Friend
from blogkin.records.decisions import Flag
from blogkin.wording import counted

_SPARE_LOAD = 1.2  # times a fair share
_SACRIFICED = 2 / 3  # of the total score of the reviewers that a text would have had alone
_FLAG_NOTES: dict[Flag, str] = {
    "displaced": "closer reviewers were full. A higher `max_load=` helps",
    "no close reviewer": "nobody who may review is more than a weak match",
    "too few reviewers": "weaker matches were left out, as `min_strength=` asks",
    "no words": "nothing to match, so any reviewers were taken",
}


class Assigner:
    """Assigns reviewers to `rows`. `search` has a query for each row, and holds the conflicts."""

    def __init__(self, search: FriendSearch, rows: Sequence[Row], options: AssignOptions) -> None:
        self._search, self._rows, self._options = search, rows, options
        self._notify = search.view.workspace.notify
        self._reviewers = np.flatnonzero(
            eligible_writers(search.scorer, search.options, search.limits)
        )

    def assignments(self) -> list[Assignment]:
        """Text after text, each one's closest reviewer first."""
        scores, floor = self._scores()
        chosen = self._solved(scores)
        got = np.take_along_axis(scores, chosen, 1)
        order = np.argsort(-got, axis=1, kind="stable")
        chosen, got = np.take_along_axis(chosen, order, 1), np.take_along_axis(got, order, 1)
        texts = np.repeat(np.arange(len(scores)), chosen.shape[1])
        described = self._search.described(
            texts, self._reviewers[chosen.ravel()], got.ravel(), floor
        )
        best = scores.argmax(axis=1)
        ideal = self._strengths(best, scores[np.arange(len(scores)), best], floor)
        found: dict[str, list[Assignment]] = {}
        for text, row in enumerate(self._rows):
            own = described[text * chosen.shape[1] : (text + 1) * chosen.shape[1]]
            wished = np.partition(scores[text], -len(own))[-len(own) :]
            lost = (got[text] - floor).sum() < _SACRIFICED * (wished - floor).sum()
            found[row.name] = self._records(text, own, ideal[text], lost=bool(lost))
        ordered = [found[row.name] for row in in_natural_order(self._rows)]
        for flag, reason in _FLAG_NOTES.items():
            if flagged := [each[0] for each in ordered if each[0].flag == flag]:
                example = flagged[0].id or flagged[0].title
                self._notify(
                    f'Flagged "{flag}": {counted(len(flagged), "text")}, such as {example!r}: '
                    f"{reason}."
                )
        return [each for own in ordered for each in own]

    def _scores(self) -> tuple[Array, float]:
        """Texts × reviewers, with NOTHING where forbidden, and the score of nothing in common."""
        search, reviewers, count = self._search, self._reviewers, len(self._rows)
        if count * len(reviewers) > MOST_SCORES:
            raise InputError(
                f"{count:,} texts and {len(reviewers):,} reviewers make more than the limit of "
                f"{MOST_SCORES:,} pairs. Narrow the reviewers with `among=` or `min_posts=`."
            )
        scores = score_matrix(search.scorer, search.queries, np.arange(count), reviewers)
        floor = float(np.fmin.reduce(scores, axis=None, initial=0))
        is_calibrated = getattr(search.scorer.method, "calibrated", False)
        weakest = STRENGTHS.index(self._options.min_strength) if is_calibrated else 0
        for row in scores:
            row[np.isnan(row)] = floor
            if weakest:  # they will be left out, so they must not count towards the total
                row[strengths(row) < weakest] = floor
        if (known := search.limits.known) is not None:
            known = known.where(np.isin(known.columns, reviewers))
            scores[run_numbers(known.starts), np.searchsorted(reviewers, known.columns)] = NOTHING
        return scores, floor

    def _solved(self, scores: Array) -> Array:
        (texts, reviewers), per_text = scores.shape, self._options.per_text
        allowed = np.array([np.count_nonzero(row > NOTHING) for row in scores])
        if (fewest := int(allowed.min())) < per_text:
            name = self._rows[int(allowed.argmin())].name
            fix = f"Use `per_text={fewest}`, or allow" if fewest else "Allow"
            raise InputError(
                f"{name!r} needs {counted(per_text, 'reviewer')}, "
                f"but only {fewest:,} of the {reviewers:,} who pass the filters are free of "
                f"conflicts with it. {fix} more reviewers."
            )
        asked = self._options.max_load
        load = asked or min(ceil(round(_SPARE_LOAD * texts * per_text / reviewers, 6)), texts)
        with self._search.view.workspace.executor.progress("Assigning", None):
            if (chosen := best_assignment(scores, per_text, load)) is None:
                if asked:
                    raise InputError(_impossible(scores, per_text, asked))
                chosen = best_assignment(scores, per_text, load := least_load(scores, per_text))
        assert chosen is not None
        if not asked:
            self._notify(f"No reviewer has more than {counted(load, 'text')}: `max_load=` sets it.")
        return chosen

    def _strengths(self, columns: Array, scores: Array, floor: float) -> Array:
        """The strength of each text's match with one given reviewer."""
        search, texts = self._search, np.flatnonzero(scores > floor)
        found = np.zeros(len(scores), np.uint8)
        members = self._reviewers[columns[texts]]
        found[texts] = as_lists(
            search.scorer, search.queries, texts, members, scores[texts]
        ).strengths
        return found

    def _records(
        self, text: int, own: Sequence[Friend], ideal: int, *, lost: bool
    ) -> list[Assignment]:
        row, weakest = self._rows[text], STRENGTHS.index(self._options.min_strength)
        kept = [each for each in own if STRENGTHS.index(each.strength) >= weakest]
        flag: Flag | None = None
        if not self._search.queries.has_words[text]:
            flag = "no words"
        elif not ideal:
            flag = "no close reviewer"
        elif lost or all(each.strength == "weak" for each in own):
            flag = "displaced"
        elif len(kept) < len(own):
            flag = "too few reviewers"
        return [
            Assignment(
                id=row.id,
                title=row.title,
                reviewer=each.friend,
                score=each.score,
                strength=each.strength,
                words=each.words,
                flag=flag,
            )
            for each in kept
        ] or [Assignment(id=row.id, title=row.title, flag=flag)]


def _impossible(scores: Array, per_text: int, max_load: int) -> str:
    texts, reviewers = scores.shape
    needed, offered = texts * per_text, reviewers * max_load
    fewer = (count for count in range(per_text - 1, 0, -1) if least_load(scores, count) <= max_load)
    other = "".join(f", or `per_text={count}`" for count in islice(fewer, 1))
    return (
        f"{counted(texts, 'text')} need {counted(needed, 'review')}, and "
        f"{counted(reviewers, 'reviewer')} with `max_load={max_load}` can give {offered:,}"
        f"{', but conflicts leave too few' * (offered >= needed)}. "
        f"`max_load={least_load(scores, per_text)}` would work{other}."
    )
