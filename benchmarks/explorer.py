"""How quick the explorer is, measured on loopback: python benchmarks/explorer.py LIBRARY_DIR"""

import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import url2pathname

BLOGKIN = (sys.executable, "-m", "blogkin")
HOST = "127.0.0.1"
PAGES, CLIENTS, REQUESTS, FRAMES = 300, 20, 3_000, 240
QUERIES = ("music", "web design", "school friends and family life")

# Zooms from the whole map down to names and back, about a moving point, one step a frame.
_FLY_OVER_THE_MAP = """async (frames) => {
  const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    canvas.dispatchEvent(new WheelEvent("wheel", {
      bubbles: true,
      deltaY: frame % 120 < 60 ? -16 : 16,
      clientX: box.left + box.width * (0.5 + 0.2 * Math.sin(frame / 20)),
      clientY: box.top + box.height / 2,
    }));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def measure(library: Path) -> dict[str, float | None]:
    """All the figures. The map's are None where there is no Chromium."""
    started = time.perf_counter()
    with _served(library) as port:
        figures: dict[str, float | None] = {"start_seconds": time.perf_counter() - started}
        with closing(HTTPConnection(HOST, port)) as connection:
            connection.request("GET", "/api/map")
            discs = json.load(connection.getresponse())["discs"]
        names = sorted(name for disc in discs for name in disc["names"])
        random.Random(0).shuffle(names)
        figures |= _page_times(port, names[-PAGES:])
        figures |= _api_rate(port, [names[number % len(names)] for number in range(REQUESTS)])
        figures |= _frame_times(port)
    return figures | _site_time(library)


@contextmanager
def _served(library: Path) -> Iterator[int]:
    command = [*BLOGKIN, "serve", "--library", library, "--host", HOST, "--port", "0", "--quiet"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = ""
            for line in server.stderr:
                said += line
                if address := re.search(r"Serving on http://[\d.]+:(\d+)", line):
                    yield int(address[1])
                    return
            raise SystemExit(said)
        finally:
            server.terminate()


def _get_each(port: int, paths: Sequence[str]) -> list[float]:
    """The seconds that each request took which succeeded, on one connection."""
    seconds = []
    with closing(HTTPConnection(HOST, port, timeout=60)) as connection:
        for path in paths:
            started = time.perf_counter()
            try:
                connection.request("GET", path)
                response = connection.getresponse()
                if response.read() and response.status == 200:
                    seconds.append(time.perf_counter() - started)
            except (OSError, HTTPException):
                connection.close()
    return seconds


def _page_times(port: int, names: Sequence[str]) -> dict[str, float]:
    seconds = _get_each(port, [f"/writer?{urlencode({'name': name})}" for name in names])
    return _spread("page", [1000 * each for each in seconds]) | {
        "page_errors": len(names) - len(seconds)
    }


def _api_rate(port: int, names: Sequence[str]) -> dict[str, float]:
    """Friend lists, the dearest of the common requests, each for another writer."""
    paths = [f"/api/friends?{urlencode({'name': name})}" for name in names]
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        shares = clients.map(lambda client: _get_each(port, paths[client::CLIENTS]), range(CLIENTS))
        answered = sum(map(len, shares))
    return {
        "api_requests_a_second": answered / (time.perf_counter() - started),
        "api_errors": len(paths) - answered,
    }


def _frame_times(port: int) -> dict[str, float | None]:
    """The time from frame to frame while zooming. A 60 Hz screen allows no less than 16.7 ms."""
    if not (chromium := shutil.which("chromium")):
        return {"frame_median_ms": None, "frame_p95_ms": None}
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.goto(f"http://{HOST}:{port}/")
        page.wait_for_selector("canvas")
        return {**_spread("frame", page.evaluate(_FLY_OVER_THE_MAP, FRAMES))}


def _first_search_megabytes(site: Path) -> float | None:
    """The most that one of a few searches loads from the static site, with an empty cache."""
    if not (chromium := shutil.which("chromium")):
        return None
    from playwright.sync_api import sync_playwright

    sizes = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for query in QUERIES:
            page, loaded = browser.new_page(), list[str]()
            page.on("request", lambda request, loaded=loaded: loaded.append(request.url))
            page.goto(f"{(site / 'lists/writers-1.html').as_uri()}?{urlencode({'q': query})}")
            page.wait_for_selector("#total:has-text('writer')")
            sizes.append(
                sum(Path(url2pathname(urlsplit(url).path)).stat().st_size for url in loaded)
            )
    return max(sizes) / 1e6


def _build_site(library: Path, folder: Path) -> float:
    started = time.perf_counter()
    subprocess.run([*BLOGKIN, "site", folder, "--library", library, "--quiet"], check=True)
    return time.perf_counter() - started


def _site_time(library: Path) -> dict[str, float | None]:
    with tempfile.TemporaryDirectory() as folder:
        seconds = _build_site(library, Path(folder, "site"))
        shutil.copytree(library, Path(folder, "cold"), ignore=shutil.ignore_patterns("cache"))
        first_seconds = _build_site(Path(folder, "cold"), Path(folder, "first"))
        sizes = [
            Path(parent, name).stat().st_size
            for parent, _, names in os.walk(Path(folder, "site"))
            for name in names
        ]
        return {
            "site_seconds": seconds,
            "site_seconds_with_no_cache": first_seconds,
            "site_files": len(sizes),
            "site_megabytes": sum(sizes) / 1e6,
            "first_search_megabytes": _first_search_megabytes(Path(folder, "site")),
        }


def _spread(name: str, milliseconds: Sequence[float]) -> dict[str, float]:
    return {
        f"{name}_median_ms": statistics.median(milliseconds),
        f"{name}_p95_ms": statistics.quantiles(milliseconds, n=20)[-1],
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    for figure, value in measure(Path(sys.argv[1])).items():
        print(f"{figure:28}", "not measured" if value is None else f"{value:,.2f}")
