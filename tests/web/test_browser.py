import re
import shutil

import pytest
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect, sync_playwright

from blogkin.web.app import create_app
from blogkin.web.site import build_site

PHONE = {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark", "has_touch": True}
PAINTED = """() => {
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some((value) => value > 0);
}"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def homes(browser, live, serving, tmp_path_factory):
    """The home page: served, on a file host under a sub-path, and on disk."""
    site, host = tmp_path_factory.mktemp("a site"), FastAPI()
    build_site(live.current(), site)
    host.mount("/deep/er", StaticFiles(directory=site, html=True))
    with serving(create_app(live)) as served, serving(host) as hosted:
        disk = (site / "index.html").as_uri()
        yield {"served": f"{served}/", "hosted": f"{hosted}/deep/er/", "disk": disk}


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


def arrived(page, heading):
    expect(page.locator("h1")).to_contain_text(heading, timeout=30_000)
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert page.evaluate("getComputedStyle(document.body).maxWidth") != "none"  # styles loaded
    assert not page.locator("main img, main script").count()


def search(page, query):
    page.fill("input[name=q]", query)
    page.keyboard.press("Enter")
    arrived(page, query)


@pytest.mark.parametrize(
    ("where", "page"),
    [("served", {}), ("served", PHONE), ("hosted", {}), ("disk", PHONE)],
    indirect=["page"],
)
def test_the_shared_pages(page, homes, where, markup, explorer):
    label = explorer.overview("tomas").community.label
    page.goto(homes[where])
    arrived(page, "Who writes")
    page.locator("canvas").hover()
    assert page.evaluate(PAINTED)
    page.get_by_role("link", name=label).click()
    arrived(page, label)
    page.click("text='tomas'")
    arrived(page, "tomas")
    expect(page.locator(".picks li")).to_have_count(5)
    expect(page.locator(".timeline i").first).to_be_visible()
    page.click("nav >> text=Writers")
    arrived(page, "Writers")
    search(page, "hives")
    expect(page.locator(".cards")).to_contain_text("olga")
    search(page, "zzzz")
    expect(page.get_by_text("Nobody found")).to_be_visible()
    search(page, markup)
    page.click(".cards a")
    arrived(page, markup)
    expect(page.locator(".picks .heading").first).to_contain_text(markup)


@pytest.mark.parametrize("page", [{}, PHONE], indirect=True)
def test_the_pages_that_need_a_server(page, homes, markup):
    page.goto(homes["served"] + "writer?name=ada")
    page.select_option("[name=method]", "cosine")
    expect(page.locator("[name=decay]")).to_be_disabled()
    page.select_option("[name=topic]", "Home")
    page.click("text=Apply")
    expect(page).to_have_url(homes["served"] + "writer?name=ada&method=cosine&topic=Home#friends")
    expect(page.locator("[name=topic]")).to_have_value("Home")
    page.locator(".why").first.click()
    arrived(page, "ada and")
    expect(page.locator(".facts")).to_contain_text("by cosine, within Home")
    expect(page.locator(".pair mark").first).to_be_visible()
    page.click("text=Find readers")
    page.fill("textarea", f"{markup} hives, bees, honey and a queen")
    page.click(".paste button")
    expect(page.locator(".friends")).to_contain_text("olga", timeout=30_000)
    expect(page.locator("textarea")).to_have_value(f"{markup} hives, bees, honey and a queen")
    arrived(page, "Paste a text")
    page.click("nav >> text=API")
    arrived(page, "JSON API")
    expect(page.get_by_text("POST /api/match")).to_be_visible()
    assert not page.faults
    page.goto(homes["served"] + "writer?name=grase")
    page.click("text='grace'")
    arrived(page, "grace")
    assert "404" in page.faults.pop()  # the browser logs the status itself


@pytest.mark.parametrize("where", ["served", "disk"])
def test_the_map_opens_a_writer_by_keyboard_and_by_mouse(page, homes, where):
    def pointed():
        return page.text_content(".pointed").rpartition(" · ")[0]

    page.goto(homes[where])
    page.locator("canvas").hover()
    page.focus("canvas")
    page.keyboard.press("+")
    start = pointed()
    for key in ["ArrowLeft"] * 6:
        page.keyboard.press(key)
    name = pointed()
    assert name not in ("", start)
    page.keyboard.press("Enter")
    arrived(page, name)

    page.go_back()
    expect(page.locator("canvas")).to_have_class(re.compile("zoomed"))
    page.click("text=Fit")
    box = page.locator("canvas").bounding_box()
    for step in range(1, 60):
        page.mouse.move(box["x"] + box["width"] * (0.2 + step / 100), box["y"] + 7 * step)
        if name := pointed():
            break
    assert name
    page.mouse.down()
    page.mouse.up()
    arrived(page, name)
