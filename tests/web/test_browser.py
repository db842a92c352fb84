import re
import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect

from blogkin.library.exploring import visitors
from blogkin.web.app import create_app
from blogkin.web.links import StaticLinks
from blogkin.web.site import build_site

PHONE = {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark", "has_touch": True}
PAINTED = """() => {
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some((value) => value > 0);
}"""

# The labels that lie over a dot, which is the only thing on the canvas that is fully opaque.
COVERING = """() => {
  const canvas = document.querySelector("canvas"), origin = canvas.getBoundingClientRect();
  return [...document.querySelectorAll(".labels a")].filter((label) => {
    const { x, y, width, height } = label.getBoundingClientRect();
    const under = canvas.getContext("2d").getImageData(x - origin.x, y - origin.y, width, height);
    return under.data.some((value, at) => at % 4 === 3 && value === 255);
  }).map((label) => label.textContent);
}"""


@pytest.fixture(scope="module")
def homes(browser, live, serving, tmp_path_factory):
    """The home page: served, on a file host under a sub-path, and on disk."""
    site, host = tmp_path_factory.mktemp("a site"), FastAPI()
    build_site(live.current(), site)
    host.mount("/deep/er", StaticFiles(directory=site, html=True))
    with serving(create_app(live)) as served, serving(host) as hosted:
        disk = (site / "index.html").as_uri()
        yield {"served": f"{served}/", "hosted": f"{hosted}/deep/er/", "disk": disk}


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
    label = explorer.portrait("tomas").community.label
    page.goto(homes[where])
    arrived(page, "Who writes")
    page.locator("canvas").hover()
    assert page.evaluate(PAINTED)
    page.get_by_role("link", name=label, exact=True).click()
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
    expect(page.locator("[name=method]")).to_be_hidden()
    page.click("text=Advanced")
    page.select_option("[name=method]", "cosine")
    expect(page.locator("[name=decay]")).to_be_disabled()
    page.select_option("[name=topic]", "Home")
    page.click("text=Apply")
    expect(page).to_have_url(homes["served"] + "writer?name=ada&topic=Home&method=cosine#friends")
    expect(page.locator("[name=topic]")).to_have_value("Home")
    page.locator(".why").first.click()
    arrived(page, "ada and")
    expect(page.locator(".facts")).to_contain_text("Within Home")
    expect(page.locator(".advanced")).to_contain_text("by cosine")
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
    expect(page.locator(".surface")).to_have_class(re.compile("zoomed"))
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


@pytest.mark.parametrize(("where", "page"), [("served", {}), ("disk", PHONE)], indirect=["page"])
def test_labels_and_names_open_what_they_say_and_cover_no_dot(page, homes, where):
    def press(label):
        title = label.get_attribute("title")
        label.tap() if where == "disk" else label.click()
        arrived(page, title.replace("others", "In no community"))
        page.go_back()

    page.goto(homes[where])
    expect(page.locator("#keys")).to_be_visible()
    expect(page.locator(".labels a").first).to_be_visible()
    assert page.evaluate(COVERING) == []
    press(page.locator(".labels .circle").first)
    page.click("[data-zoom='2']")
    page.evaluate("new Promise(requestAnimationFrame)")  # the next frame replaces the labels
    expect(page.locator(".labels .name").first).to_be_visible()
    assert page.evaluate(COVERING) == []
    press(page.locator(".labels .name").first)
    press(page.locator(".labels .name").last)
    page.click(".areas >> text=In no community")
    expect(page.locator(".cards")).to_contain_text("mute")


def test_a_page_reloads_until_its_model_is_built(page, homes, monkeypatch):
    release, fit = threading.Event(), visitors.Scorer.of
    monkeypatch.setattr(visitors.Scorer, "of", lambda *given: release.wait(60) and fit(*given))
    monkeypatch.setattr(visitors, "PATIENCE_SECONDS", 0.05)
    try:
        page.goto(homes["served"] + "writer?name=ada&method=coarse-sum#friends")
        expect(page.get_by_text("this page will reload")).to_be_visible()
    finally:
        release.set()
    expect(page.locator(".friends li").first).to_be_attached(timeout=60_000)


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_choices_last_through_why_whose_words_stay_whole(page, homes):
    page.goto(homes["served"] + "writer?name=ada&active_since=2025")
    page.fill("[name=top]", "3")
    page.click("text=Apply")
    expect(page.locator(".friends li")).to_have_count(3)
    page.locator(".why").first.click()
    page.click("h1 >> text='ada'")
    expect(page.locator("[name=active_since]")).to_have_value("2025-01-01")
    expect(page.locator(".friends li")).to_have_count(3)
    page.goto(homes["served"] + "why?a=index&b=" + "x" * 400)
    arrived(page, "index and")
    lines = page.locator(".shares tbody th > bdi").evaluate_all(
        "all => all.filter(w => !/[ -]/.test(w.textContent)).map(w => w.getClientRects().length)"
    )
    assert set(lines) == {1}


@pytest.mark.parametrize("where", ["served", "hosted"])
def test_the_snippets_show_similar_blogs_in_another_page(page, homes, where, serving, markup):
    page.goto(
        homes[where] + ("writer?name=con" if where == "served" else StaticLinks().writer("con"))
    )
    page.click("#snippet summary")
    pasted, blog = (
        "".join(box.input_value() for box in page.locator("#snippet textarea").all()),
        FastAPI(),
    )
    blog.get("/{any:path}")(lambda: HTMLResponse(f"<meta charset=utf-8>{pasted}"))
    with serving(blog) as address:
        page.goto(address)
        expect(page.locator("ul")).to_contain_text(markup)
        expect(page.frame_locator("iframe").locator("li")).to_have_count(5)
        assert not any(frame.locator("script, img").count() for frame in page.frames)
        assert not page.context.cookies()


@pytest.mark.parametrize("page", [{}, PHONE], indirect=True)
def test_no_kind_of_page_has_a_serious_accessibility_fault(page, homes, explorer):
    served = ["", "writer?name=ada&decay=0.1", "why?a=ada&b=tomas", "match", "docs", "nothing"]
    static = ["lists/writers-1.html?q=hives", "lists/unplaced-1.html", "embed/ada.html"]
    static += ["reading/ada.html", StaticLinks().community(explorer.communities.all()[0].id)]
    for address in [homes["served"] + each for each in served] + [
        homes["hosted"] + each for each in static
    ]:
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
        serious = [
            each
            for each in found.response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], address
    assert "404" in page.faults.pop()
