"""Looks up hosts, and tells public IP addresses from private ones."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from ipaddress import IPv6Address, IPv6Network, ip_address

import httpx

_NAT64 = IPv6Network("64:ff9b::/96")
_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
_USUAL_PORTS = {"http": 80, "https": 443}


def is_public(address: str) -> bool:
    """Whether an IP address is on the open internet, also where IPv6 wraps an IPv4 address."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.is_site_local or ip.teredo:
            return False
        unwrapped = ip_address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        ip = unwrapped or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def is_plainly_private(host: str) -> bool:
    """Whether a host is private or local by its very name, so that no look-up is needed."""
    try:
        return not is_public(host)
    except ValueError:
        name = host.rstrip(".")
        return "." not in name or name.endswith(_LOCAL_ENDINGS)


def endpoint(url: httpx.URL) -> tuple[str, int]:
    """The host and port that an address names."""
    return url.raw_host.decode(), url.port or _USUAL_PORTS[url.scheme]


async def look_up(host: str) -> list[str]:
    """A host's IP addresses, IPv4 first since more networks carry it."""
    answer: Future[list[str]] = Future()

    def ask() -> None:
        if not answer.set_running_or_notify_cancel():
            return
        try:
            found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            addresses = dict.fromkeys(str(entry[4][0]) for entry in found)
            answer.set_result(sorted(addresses, key=lambda address: ":" in address))
        except BaseException as error:
            answer.set_exception(error)

    # A look-up cannot be interrupted, and in a pool's thread it would hold up the program's exit.
    threading.Thread(target=ask, daemon=True).start()
    return await asyncio.wrap_future(answer)
