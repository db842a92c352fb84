import re
import signal
import socket
import subprocess
import sys
import time
from xml.etree import ElementTree

import httpx
import pytest
from fastapi.testclient import TestClient

import blogkin
from blogkin import Post
from blogkin.cli.main import main
from blogkin.library.exploring.live import LiveExplorer
from blogkin.web.app import create_app
from blogkin.web.guard import MOST_ADDRESS_BYTES, MOST_BODY_BYTES

BREAD = "My sourdough starter, rye flour and a wet dough make a loaf with a dark crust."
LISTINGS = [
    "/",
    "/map-data.js",
    "/writers",
    "/writers?q=sourdough",
    "/writer?name=tomas",
    "/api/map",
    "/unplaced",
    "/reading?name=tomas",
    "/api/reading.atom?name=tomas",
    "/embed?name=tomas",
    "/api/friends?name=tomas&top=50&method=cosine",
    "/api/friends.opml?name=tomas",
]


def client_of(live):
    return TestClient(create_app(live), base_url="http://127.0.0.1")


def all_that_is_listed(client):
    numbers = [each["number"] for each in client.get("/api/communities").json()]
    answers = [client.get(path) for path in LISTINGS + [f"/communities/{n}" for n in numbers]]
    answers.append(client.post("/api/match", json={"text": BREAD}))
    assert {answer.status_code for answer in answers} == {200}
    return "".join(answer.text for answer in answers)


def test_the_api_is_typed_and_read_only(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {path for path, verbs in paths.items() if set(verbs) != {"get"}} == {"/api/match"}
    for verbs in paths.values():
        for operation in verbs.values():
            (content,) = operation["responses"]["200"]["content"].values()
            assert content["schema"]
    assert client.delete("/api/writer?name=ada").status_code == 405


def test_the_api_answers_for_each_page(client, examples):
    assert client.get("/api/library").json()["writers"] == 34
    assert len(client.get("/api/writer?name=Grace").json()["start_here"]) == 5
    assert client.get("/api/communities/1").json()["members"]["writers"]
    assert client.get("/api/writers?q=gra").json()["writers"][0]["name"] == "grace"
    excerpt = client.get("/api/why?a=ada&b=tomas").json()["pairs"][0]["a"]
    assert all(excerpt["text"][start:stop].isalpha() for start, stop in excerpt["marks"])
    assert excerpt["marks"]
    pitch = (examples.parent / "pitch.txt").read_text()
    found = client.post("/api/match", json={"text": pitch, "top": 3})
    assert {each["name"] for each in found.json()["friends"]} == {"olga", "declan", "grace"}


def test_opml_holds_the_list_under_the_same_choices(client):
    query = "name=ada&top=3&method=cosine"
    outlines = ElementTree.fromstring(client.get(f"/api/friends.opml?{query}").content)
    assert [each.get("xmlUrl") for each in outlines.iter("outline")] == [
        each["feed"] for each in client.get(f"/api/friends?{query}").json()["friends"]
    ]


@pytest.mark.parametrize("name", ["quentin", "mute"])
def test_the_best_of_a_bad_lot_is_no_close_match(client, name):
    assert "No close match" in client.get("/writer", params={"name": name}).text
    assert "No close match" not in client.get("/writer?name=ada").text


@pytest.mark.parametrize(
    ("path", "status", "said"),
    [
        ("/writer?name=grase", 404, "grace"),
        ("/writer", 400, "name"),
        ("/why?a=ada&b=ada", 400, "one writer"),
        ("/communities/0", 404, "no community"),
        ("/communities/chess-00000000", 404, "no community"),
        ("/writers?page=x", 400, "The page must be a whole number"),
        ("/why?a=ada", 400, "two writers"),
        ("/why?a=ada&b=tomas&decay=x", 400, "time sensitivity must be"),
        ("/writers?page=9", 404, "no page"),
        ("/writers?q=" + "x" * 201, 400, "200 characters"),
        ("/nothing", 404, "no page"),
    ],
)
def test_errors_say_what_is_wrong(client, path, status, said):
    page, data = client.get(path), client.get("/api" + path)
    assert (page.status_code, data.status_code) == (status, status)
    assert said in page.text and "<h1>" in page.text
    assert said in str(data.json())


def test_a_bad_choice_keeps_the_controls_and_blank_ones_are_no_choice(client):
    page = client.get("/writer?name=ada&method=cosine&decay=0.5")
    assert page.status_code == 400 and "no account of time" in page.text and "<select" in page.text
    assert client.get("/writer?name=ada&topic=&decay=&active_since=").status_code == 200


@pytest.mark.parametrize(
    ("choice", "said"),
    [("top=x", "from 1 to 50"), ("top=0", "from 1 to 50"), ("active_since=soon", "takes a date")],
)
def test_a_bad_choice_is_explained_in_a_visitors_words(client, choice, said):
    page = client.get(f"/writer?name=ada&{choice}")
    assert page.status_code == 400 and said in page.text and "`" not in page.text


def test_a_pair_with_nothing_in_common_shows_no_posts(client):
    assert client.get("/api/why?a=ada&b=index").json()["pairs"] == []
    page = client.get("/why?a=ada&b=index").text
    assert "Nothing in common" in page and "closest posts" not in page


def test_a_saved_community_address_never_leads_elsewhere_in_silence(own_library):
    live = LiveExplorer(own_library)
    client = client_of(live)
    before = {
        card["id"]: {each["name"] for each in members["members"]["writers"]}
        for card in client.get("/api/communities").json()
        if (members := client.get(f"/api/communities/{card['id']}").json())
    }
    gone, *others = (key for key, members in before.items() if "index" not in members)
    for name in before[gone]:
        own_library.remove(name)
    live.catch_up()
    assert client.get(f"/communities/{gone}").status_code == 404
    now = {key: client.get(f"/api/communities/{key}").json().get("members") for key in others}
    assert any(now.values())
    for key, members in now.items():
        assert not members or before[key] & {each["name"] for each in members["writers"]}
    assert "may not be the community that you saved" in client.get("/communities/1").text


def test_an_address_that_fits_in_part_offers_the_successor_and_says_so(client):
    now = client.get("/api/communities").json()[1]["id"]
    for saved in (f"{now[:-4]}0000", f"renamed-{now[-8:]}"):
        page, data = client.get(f"/communities/{saved}"), client.get(f"/api/communities/{saved}")
        assert (page.status_code, data.status_code, data.json()["choices"]) == (404, 404, [now])
        assert "has changed" in page.text and f'href="/communities/{now}"' in page.text
    assert client.get(f"/api/communities/{now[:-8]}00000000").json()["choices"] == []


def test_only_the_snippets_page_may_be_framed(client):
    assert "frame-ancestors" not in client.get("/embed?name=ada").headers["content-security-policy"]
    assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]


def test_an_undiscoverable_writer_is_nowhere(client, library):
    (hidden,) = (writer.name for writer in library.writers() if not writer.discoverable)
    assert "shybaker" in hidden and "shybaker" not in all_that_is_listed(client)
    assert client.get("/api/writers?q=shyb").json()["total"] == 0
    assert client.get("/api/why", params={"a": "ada", "b": hidden}).status_code == 404
    for name in (hidden, hidden[:-1]):
        answer = client.get("/api/writer", params={"name": name})
        assert (answer.status_code, answer.json()["choices"]) == (404, [])


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("Blogs.Example", 200),
        ("other.example", 400),
        ("127.0.0.1.other.example", 400),
        ("[", 400),
    ],
)
def test_the_host_is_checked_and_every_answer_has_a_policy(client, host, status):
    answer = client.head("/api/library", headers={"host": host})
    assert answer.status_code == status
    assert "default-src 'none'" in answer.headers["content-security-policy"]


def test_request_sizes_are_limited(client):
    assert client.get("/writers?q=" + "x" * MOST_ADDRESS_BYTES).status_code == 414
    body = b"x" * (MOST_BODY_BYTES + 1)
    assert client.post("/api/match", content=body).status_code == 413
    assert client.post("/match", content=iter([body])).status_code == 413  # of no declared length
    long = client.post("/match", data={"text": "word " * 20_000})
    assert long.status_code == 400 and "the limit is 50,000" in long.text


def test_no_request_reads_a_path_or_fetches_an_address(client, tmp_path):
    file = tmp_path / "qqq"
    file.write_text("tomas")
    usual = client.get("/api/friends?name=ada").json()
    for option in ("among", "exclude", "classifier", "model"):
        assert client.get("/api/friends", params={"name": "ada", option: file}).json() == usual
        assert client.post("/api/match", json={"text": "a", option: str(file)}).status_code == 400
    file.write_text(BREAD)
    with socket.create_server(("127.0.0.1", 0)) as trap:
        trap.setblocking(False)
        for text in (str(file), f"http://127.0.0.1:{trap.getsockname()[1]}/"):
            assert not client.post("/api/match", json={"text": text}).json()["close_match"]
        with pytest.raises(BlockingIOError):
            trap.accept()
    assert client.get("/static/%2e%2e/app.py").status_code == 404


def test_a_removed_writer_goes_before_anything_is_rebuilt(own_library):
    client = client_of(LiveExplorer(own_library))
    assert "yuki" in all_that_is_listed(client)
    with blogkin.open(own_library.path) as other:
        other.remove("yuki")
    assert "yuki" not in all_that_is_listed(client)
    assert client.get("/writer?name=yuki").status_code == 404


def test_a_library_of_one_and_then_of_nobody(tmp_path):
    with blogkin.open(tmp_path) as library:
        library.add([Post(writer="solo", text="!!!")])
        client = client_of(LiveExplorer(library))
        assert "There are none yet" in client.get("/").text
        assert "No close match" in client.get("/writer?name=solo").text
        assert client.get("/api/writers?q=word").json()["total"] == 0
        assert client.post("/api/match", json={"text": BREAD}).json()["friends"] == []
        library.remove("solo")
        assert "Nobody is here yet" in client.get("/").text
        assert client.get("/api/map").json()["discs"] == []


def test_the_server_answers_during_an_add_and_then_shows_it(own_library, tmp_path):
    (tmp_path / "new.csv").write_text(f'author,text\nnewcomer,"{BREAD}"\n')
    program, where = [sys.executable, "-m", "blogkin"], ["--library", own_library.path, "--quiet"]
    command = [*program, "serve", "--port", "0", *where]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with (
                httpx.Client(base_url=address, trust_env=False, timeout=60) as client,
                subprocess.Popen([*program, "add", tmp_path / "new.csv", *where]),
            ):
                for _ in range(1200):
                    assert client.get("/writer?name=ada").status_code == 200
                    if client.get("/writer?name=newcomer").status_code == 200:
                        break
                    time.sleep(0.05)
                assert client.get("/api/friends?name=newcomer").json()["friends"]
        finally:
            server.send_signal(signal.SIGTERM)
        assert (server.stderr.read(), server.wait()) == ("", 0)


def test_a_busy_port_is_a_plain_error(folder, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["serve", "--library", str(folder), "--port", str(busy.getsockname()[1])]) == 1
    assert "Choose another --port" in capsys.readouterr().err


def test_a_missing_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jinja2", None)
    assert main(["serve"]) == 1
    assert "'web' extra" in capsys.readouterr().err


def test_pages_say_who_links_to_whom_unless_that_post_is_hidden(tmp_path):
    library = blogkin.open(language="en")
    library.add(
        [
            Post(writer="ann", text="Rye loaf and crust", url="https://ann.example/1"),
            Post(writer="ann", title="Hello", text="Hello", links=("https://bob.example/1",)),
            Post(writer="bob", text="A dark crust on a loaf of rye", url="https://bob.example/1"),
        ]
    )
    client = client_of(LiveExplorer(library))
    assert "linked from this blog" in client.get("/writer?name=ann").text
    assert "<bdi>ann</bdi> already links to <bdi>bob</bdi>" in client.get("/why?a=bob&b=ann").text
    assert client.get("/api/friends?name=bob").json()["friends"][0]["linked"] == "from"
    assert client.get("/api/friends?name=bob&strangers=true").json()["friends"] == []
    (tmp_path / "site.toml").write_text("[writers.ann]\nhide_posts = 'Hello'")
    client = client_of(LiveExplorer(library, curation=tmp_path / "site.toml"))
    assert client.get("/api/friends?name=bob").json()["friends"][0]["linked"] is None
