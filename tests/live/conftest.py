import pytest
from loopback import Loopback

from blogkin.sources.identity import Subscription
from blogkin.sources.live.fetch import fetch_feeds
from blogkin.sources.options import ReadOptions


@pytest.fixture
def server():
    with Loopback() as running:
        yield running


@pytest.fixture
def other_server():
    with Loopback() as running:
        yield running


@pytest.fixture
def fetch():
    """Fetch one typed address, or refresh the subscription that an earlier batch left."""

    def run(source, typed=True, **options):
        is_new = isinstance(source, str)
        subscriptions = [Subscription(url=source, typed=typed)] if is_new else source.subscriptions
        (batch,) = fetch_feeds(subscriptions, ReadOptions(**options))
        return batch

    return run
