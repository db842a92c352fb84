"""Where addresses may lead, and what is given away. Nothing here leaves this machine."""

import shutil
import socket
import ssl
import subprocess

import pytest
from loopback import Loopback, Reply, item, rss

from blogkin.sources.live import client
from blogkin.sources.live.hosts import is_public

FEED = rss(item("Rye"))
TOKEN = "k3Jx9QmZ7pLw2VbN"


@pytest.mark.parametrize(
    "address",
    """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1%eth0 fd00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1
    64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1""".split(),  # noqa: SIM905
)
def test_private_addresses(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.0.0.1", "2a00::1", "::ffff:93.0.0.1", "64:ff9b::93.0.0.1"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_listed_address_may_not_be_private(server, fetch, host):
    url = server.serve("/", FEED).replace("127.0.0.1", host)
    assert "allow_private_hosts=" in fetch(url, typed=False).failures[0].reason
    assert server.hits == []
    assert len(fetch(url, typed=False, allow_private_hosts=True).posts) == 1


def test_a_typed_address_vouches_only_for_its_own_host_and_port(server, other_server, fetch):
    elsewhere = other_server.serve("/feed", FEED)
    server.redirect("/robots.txt", elsewhere)
    page = f"<html><link rel=alternate type=application/rss+xml href={elsewhere}>"
    for url in server.redirect("/moved", elsewhere), server.serve("/", page):
        assert "allow_private_hosts=" in fetch(url).failures[0].reason
    paged = fetch(
        server.serve("/1", rss(item("A"), more=f"<atom:link rel='next' href='{elsewhere}'/>"))
    )
    assert any("allow_private_hosts=" in note for note in paged.notes)
    assert other_server.hits == []
    assert len(fetch(server.url("/moved"), allow_private_hosts=True).posts) == 1


def test_files_are_never_reached(server, fetch, tmp_path):
    (tmp_path / "feed.xml").write_bytes(FEED)
    url = server.redirect("/", (tmp_path / "feed.xml").as_uri())
    assert "http or https" in fetch(url, allow_private_hosts=True).failures[0].reason


@pytest.fixture
def names_lead_here(monkeypatch):
    """Names resolve only through the check: a second look-up would fail."""

    async def look_up(_):
        return ["127.0.0.1"]

    monkeypatch.setattr(client, "look_up", look_up)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_certificate_is_held_against_the_name(fetch, names_lead_here, monkeypatch, tmp_path):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
        " -out cert.pem -subj /CN=blog.test -addext subjectAltName=DNS:blog.test"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    with Loopback(tls) as server:
        server.serve("/", FEED)
        assert len(fetch(f"https://blog.test:{server.server_port}/").posts) == 1
        assert (
            "certificate" in fetch(f"https://other.test:{server.server_port}/").failures[0].reason
        )


def test_the_checked_address_is_the_one_called(server, fetch, names_lead_here):
    url = server.serve("/", FEED).replace("127.0.0.1", "blog.test")
    assert len(fetch(url).posts) == 1
    assert server.hits[-1].headers["Host"] == f"blog.test:{server.server_port}"


def test_an_unknown_host_and_a_closed_port(fetch, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/"
        assert "cannot connect" in fetch(url).failures[0].reason

    def unknown(*_, **__):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert "blog.test was not found" in fetch("http://blog.test/").failures[0].reason


def test_a_login_goes_only_where_it_was_given_for(server, other_server, fetch):
    server.redirect("/feed", other_server.serve("/feed", FEED))
    url = server.url("/feed").replace("//", "//ann:hunter2@")
    batch = fetch(fetch(url, allow_private_hosts=True), allow_private_hosts=True)
    assert batch.failures == []
    assert server.hits[-1].headers["Authorization"] == "Basic YW5uOmh1bnRlcjI="
    assert not any("Authorization" in hit.headers for hit in other_server.hits)


@pytest.mark.parametrize("reply", [Reply(status=403), Reply(FEED[:-9]), Reply(rss(item("A")))])
def test_tokens_stay_out_of_messages(server, fetch, caplog, reply):
    caplog.set_level("DEBUG")
    url = server.route(f"/{TOKEN}/feed?key=abc123", reply).replace("//", "//ann:hunter2@")
    batch = fetch(url)
    said = repr([batch.failures, batch.notes, batch.writers, caplog.text])
    assert not any(secret in said for secret in (TOKEN, "abc123", "hunter2"))
