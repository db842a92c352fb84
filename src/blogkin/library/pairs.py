"""A partner for everyone, as records."""

from collections import Counter

import numpy as np

from blogkin.friends.pairing import Pairing
from blogkin.friends.ranking import eligible_writers
from blogkin.library.friend_search import FriendSearch
from blogkin.records import Pair
from blogkin.wording import some_names


def pair_up(search: FriendSearch) -> list[Pair]:
    """The pairs, the closest first. Notes name whoever meets two, or nobody."""
    corpus, notify, options = search.corpus, search.view.workspace.notify, search.options
    takes_part = eligible_writers(search.scorer, options, search.limits)
    pairs = Pairing(search.scorer, options, search.limits).pairs(np.flatnonzero(takes_part))
    ones, others = np.array(list(pairs), np.int64).reshape(-1, 2).T
    scores = np.array(list(pairs.values()), np.float32)
    floor = float(np.nanmin(scores, initial=0))
    found = [
        Pair(
            a=each.writer, b=each.friend, score=each.score, strength=each.strength, words=each.words
        )
        for each in search.described(ones, others, np.nan_to_num(scores, nan=floor), floor)
    ]
    meetings = Counter(number for pair in pairs for number in pair)
    wordless = (corpus.usable_posts == 0) & corpus.discoverable
    if search.limits.allowed is not None:
        wordless &= search.limits.allowed
    remarks = {
        "Meeting two partners": [number for number, count in meetings.items() if count > 1],
        "Left without a partner, since no allowed one remains": [
            number for number in np.flatnonzero(takes_part).tolist() if number not in meetings
        ],
        "Left out for want of posts with words": np.flatnonzero(wordless).tolist(),
    }
    if not takes_part.any():
        notify("No pairs: nobody passes the filters.")
    for remark, numbers in remarks.items():
        if numbers:
            notify(f"{remark}: {some_names([corpus.names[number] for number in sorted(numbers)])}.")
    return sorted(found, key=lambda pair: (-pair.score, pair.a, pair.b))
