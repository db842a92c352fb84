import ipaddress
import socket
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the real corpora in ../shared are absent")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples" / "blogs"


def _is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in ("localhost", None, "")


@pytest.fixture(autouse=True)
def loopback_only(request, monkeypatch):
    """Fail any look-up of, or connection to, another machine."""
    if request.node.get_closest_marker("downloads_model"):
        return

    def guard(owner, name, host_of):
        real = getattr(owner, name)

        def guarded(*args, **kwargs):
            host = host_of(*args, **kwargs)
            if not _is_loopback(host):
                pytest.fail(f"a test tried to reach {host}")
            return real(*args, **kwargs)

        monkeypatch.setattr(owner, name, guarded)

    def target(_, address):
        return address[0] if isinstance(address, tuple) else "localhost"

    guard(socket.socket, "connect", target)
    guard(socket.socket, "connect_ex", target)
    guard(socket, "getaddrinfo", lambda host, *_, **__: host)


def pytest_configure(config):
    config.addinivalue_line("markers", "downloads_model: may reach the model hub")
