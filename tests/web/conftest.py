import json
import re
import shutil
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
import uvicorn
from fastapi.testclient import TestClient
from playwright.sync_api import sync_playwright

import blogkin
from blogkin import Post
from blogkin.library.exploring.live import LiveExplorer
from blogkin.web.app import create_app, listen

MARKUP = "<img src=x onerror=alert(1)>\"'&</textarea></script>"
ODD_NAMES = [MARKUP, "../../up", "ADA", "con", "index", "a/b?c#d", "李白", "x" * 400]
BREAD = "sourdough starter rye flour dough loaf crust oven crumb"


def _account(folder, text=BREAD, posts=3, *, discoverable=False):
    """A Mastodon archive of a baker, who by default has asked not to be suggested."""
    folder.mkdir(exist_ok=True)
    actor = {
        "id": "https://social.example/users/shybaker",
        "type": "Person",
        "preferredUsername": "shybaker",
        "name": "shybaker",
        "discoverable": discoverable,
    }
    notes = [
        {
            "type": "Create",
            "actor": actor["id"],
            "to": ["https://www.w3.org/ns/activitystreams#Public"],
            "object": {
                "id": f"{actor['id']}/statuses/{number}",
                "type": "Note",
                "published": "2025-01-01T00:00:00Z",
                "to": ["https://www.w3.org/ns/activitystreams#Public"],
                "content": " ".join(text.split()[number:]),
                "tag": [{"type": "Hashtag", "name": "#Zanzibar"}],
            },
        }
        for number in range(posts)
    ]
    outbox = {
        "@context": "https://www.w3.org/ns/activitystreams",
        "type": "OrderedCollection",
        "orderedItems": notes,
    }
    (folder / "actor.json").write_text(json.dumps(actor))
    (folder / "outbox.json").write_text(json.dumps(outbox))
    return folder


@pytest.fixture(scope="session")
def account():
    return _account


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def odd_names():
    return ODD_NAMES


@pytest.fixture(scope="session")
def folder(tmp_path_factory, examples):
    """The examples, potters with awkward names, a wordless writer and a hidden one."""
    scratch = tmp_path_factory.mktemp("web")
    pottery = ["kiln glaze porcelain", "kiln stoneware slip", "glaze porcelain stoneware raku"]
    potters = [
        Post(
            writer=name,
            title=f"{MARKUP} {number}",
            text=f"{words} {MARKUP} {words} firing bisque wheel",
            url="javascript:alert(1)",
            date=datetime(2024, 1 + 4 * number, day, tzinfo=UTC),
        )
        for day, name in enumerate(ODD_NAMES, 1)
        for number, words in enumerate(pottery)
    ]
    with blogkin.open(scratch / "library") as library:
        library.add(examples, _account(scratch / "account"), offline=True)
        library.add([*potters, Post(writer="mute", text="!!!")])
        assert sum(not writer.discoverable for writer in library.writers()) == 1
    return scratch / "library"


@pytest.fixture(scope="session")
def library(folder):
    with blogkin.open(folder) as library:
        yield library


@pytest.fixture
def own_library(folder, tmp_path):
    """A copy that a test may change."""
    with blogkin.open(shutil.copytree(folder, tmp_path / "library")) as library:
        yield library


@pytest.fixture(scope="session")
def live(library):
    return LiveExplorer(library)


@pytest.fixture(scope="session")
def explorer(live):
    return live.current()


@pytest.fixture(scope="session")
def client(live):
    return TestClient(create_app(live, hosts=["blogs.example"]), base_url="http://127.0.0.1")


@pytest.fixture(scope="session")
def serving():
    """Runs an ASGI app on a free loopback port, and gives its address."""

    @contextmanager
    def serving(app):
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
        with listen("127.0.0.1", 0) as listener:
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            try:
                yield address
            finally:
                server.should_exit = True
                thread.join()

    return serving


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, request):
    """A page that fails its test on any console error or dialog, and loads nothing from afar."""
    context, faults = browser.new_context(**getattr(request, "param", {})), []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
    page = context.new_page()
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: faults.append(dialog.dismiss()))
    page.faults = faults
    yield page
    context.close()
    assert not faults
