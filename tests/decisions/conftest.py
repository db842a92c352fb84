import random
from datetime import UTC, datetime, timedelta

import pytest

from blogkin import Post

SUBJECTS = {
    "bread": "sourdough starter flour crust crumb oven loaf rye dough yeast knead bake proof "
    "gluten wheat spelt ferment baguette hydration levain bran malt scoring banneton",
    "chess": "gambit bishop rook pawn endgame knight castling opening tournament checkmate queen "
    "sicilian blitz zugzwang grandmaster tactics fork pin stalemate rating board clock draw mate",
    "stars": "telescope nebula galaxy eyepiece comet orbit planet aperture eclipse meteor mirror "
    "saturn jupiter tripod constellation lunar cluster zenith quasar pulsar mount lens sky dew",
}


@pytest.fixture
def text():
    """A new text on a subject at each call."""
    chance = random.Random(0)
    return lambda subject: " and ".join(chance.sample(SUBJECTS[subject].split(), 10) * 2)


@pytest.fixture
def post(text):
    def make(writer, subject, days_ago=3, **more):
        date = datetime.now(UTC) - timedelta(days=days_ago)
        return Post(
            **{"writer": writer, "text": text(subject), "title": subject, "date": date} | more
        )

    return make


@pytest.fixture
def posts(post):
    """Six writers on each subject, with three recent posts and one old one."""
    return [
        post(f"{subject}{number}", subject, age, url=f"https://{subject}{number}.example/{age}")
        for subject in SUBJECTS
        for number in range(6)
        for age in (1, 2, 3, 400)
    ]
