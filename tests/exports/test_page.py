"""The HTML export, in headless Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules.seats import Pair

HOSTILE = "<img src=x onerror=alert(1)>{{7*7}}"


@pytest.fixture
def visit(browser, new_session, dmhost):
    lines = ("dmo: first", "dmo: a1", "ec: e5", "/posted", "/fix 2 dmo: c3 -- </script><b>misread", "/forfeit ec left")
    new_session("square-up", *lines, names=Pair(HOSTILE, "Ben"))
    new_session("squava", "Ana: first", match_id="n")
    dmhost("export", "--all", "-o", "season.html")
    dmhost("export", "m", "-o", "one.html")
    page, trouble = browser.new_page(), []
    page.on("console", lambda message: trouble.append(message.text))
    for event in ("pageerror", "dialog"):
        page.on(event, lambda error: trouble.append(error))
    page.on(
        "request", lambda sent: sent.is_navigation_request() or sent.url.startswith("data:") or trouble.append(sent.url)
    )

    def go(name, fragment=""):
        page.goto(Path(name).absolute().as_uri() + fragment)
        return page

    yield go
    page.close()
    assert trouble == []


def current(page):
    return page.locator(".match:visible [aria-current] p")


def test_it_steps_by_keys_buttons_the_slider_and_the_log(visit):
    page, pictures = visit("one.html"), set()
    for step, words in (
        (lambda: page.keyboard.press("ArrowRight"), "goes first"),
        (lambda: page.get_by_label("Last step").click(), "forfeits"),
        (lambda: page.get_by_label("Step", exact=True).fill("4"), "Ben places E5."),
        (lambda: page.locator(".log").get_by_text("places C3").click(), "places C3"),
        (lambda: page.keyboard.press("Home"), "The match begins."),
    ):
        step()
        expect(current(page)).to_contain_text(words)
        pictures.add(page.locator("img").get_attribute("src"))
    assert (
        len(pictures) == 5
        and page.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") >= 1000
    )


def test_any_turn_has_a_link(visit):
    page = visit("season.html", "#m/4")
    expect(current(page)).to_have_text("Ben places E5.")
    page.keyboard.press("ArrowLeft")
    assert page.url.endswith("#m/3")


def test_a_season_opens_on_its_index_and_standings(visit):
    page = visit("season.html")
    expect(page.get_by_role("row").filter(has_text="0–1").first).to_contain_text("Ben")
    page.get_by_role("link", name="Squava", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Squava: Ana (DMO) against Ben (EC)")
    page.go_back()
    expect(page.get_by_role("heading", name="Matches", exact=True)).to_be_visible()


def test_corrections_are_marked_and_users_text_stays_text(visit):
    page = visit("one.html")
    assert page.locator(".log .mark").all_inner_texts() == ["taken back", "as corrected", "correction"]
    assert HOSTILE in page.locator("h1").inner_text() and "</script><b>misread" in page.locator(".log").inner_text()


@pytest.mark.parametrize("fragment", ["", "#m/3"])
def test_nothing_is_wider_than_a_phone(visit, fragment):
    page = visit("season.html", fragment)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
