"""The HTML export, in headless Chromium."""

import base64
import io
import time
from itertools import count, cycle
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from host.exports import painters
from matches.examples import example
from render.layout import picture
from render.output import png_file
from rules.seats import Pair
from tests.render.layout.test_pictures import with_lines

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


def until(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline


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
        until(lambda: page.locator("img").get_attribute("src") not in {None, *pictures})
        pictures.add(page.locator("img").get_attribute("src"))
    assert (
        len(pictures) == 5
        and page.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") >= 1000
    )


def test_a_link_that_only_names_a_turn_opens_it_as_it_now_stands(visit):
    page = visit("season.html", "#m/stone-1-of-24")
    expect(current(page)).to_contain_text("places C3")
    expect(page.get_by_role("alert")).to_be_hidden()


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


@pytest.mark.parametrize("fragment", ["", "#m/opening"])
def test_nothing_is_wider_than_a_phone(visit, fragment):
    page = visit("season.html", fragment)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.fixture
def exported(visit, dmhost):
    """Export the match `t` anew in a view, and open that page."""
    numbers = count()

    def opened(view):
        dmhost("export", "t", "--as", view, "--live", "--no-images", "-o", name := f"{next(numbers)}.html")
        return visit(name)

    return opened


def links_on(page):
    """Each row's words by its link."""
    read = "rows => rows.map(row => [row.querySelector('a').hash, row.querySelector('p').textContent])"
    return dict(page.locator(".log li").evaluate_all(read))


def follow(page, link):
    """The words of the row that the link opens, and the page's complaint."""
    script = """link => {
        history.replaceState(null, "", link);
        dispatchEvent(new Event("hashchange"));
        return ["[aria-current] p", "#unknown"].map(part => document.querySelector(part).textContent);
    }"""
    return tuple(page.evaluate(script, link))


@pytest.mark.parametrize("posted", [(), ("/posted",)])
@pytest.mark.parametrize("fix", ["/fix 1 drop", "/fix after 1 /put b2 Ben"])
def test_a_link_opens_the_same_move_after_lines_are_dropped_or_put_in(exported, new_session, fix, posted):
    lines = ("/put c3 Ana", "/put a1 Ben", "/say hello", "Ana: rock", "Ben: paper", "Ana: paper", "Ben: paper")
    session = new_session("freeform", *lines, *posted, match_id="t", setup={"board": "3x3"})
    links = links_on(exported("public"))
    assert session.answer(fix).refusal is None and len(links) == 8
    for view in ("public", "host"):
        page = exported(view)
        for link, words in links.items():
            shown, complaint = follow(page, link)
            is_gone = "C3" in words and "drop" in fix and not posted
            assert "corrected" in complaint if is_gone else (shown, complaint) == (words, "")


def test_a_link_opens_the_same_row_in_every_view_that_has_it(exported, new_session):
    session = new_session("square-up", "Ana: first", "Ana: a1", "/undo unposted", "/note aside", match_id="t")
    for line in ("Ana: z9", "/tell Ben psst", "Ana: b2", "/posted", "/fix 7 drop -- posted", "/say hello", "Ana: c3"):
        session.answer(line)
    views = {view: links_on(exported(view)) for view in ("public", "Ana", "Ben", "spectator", "host")}
    assert all(words in " ".join(views["public"].values()) for words in ("host: posted", "hello"))
    everyones = {link: words for links in views.values() for link, words in links.items()}
    for view, own in views.items():
        page = exported(view)
        for link, words in everyones.items():
            # The host is told more of a correction, after its first sentence.
            first_words, (shown, complaint) = words[:26], follow(page, link)
            is_there = any(row.startswith(first_words) for row in own.values())
            assert (shown[:26], complaint) == (first_words, "") if is_there else complaint, (view, words)


def test_a_link_outlasts_a_rename(exported, new_session, dmhost):
    new_session("square-up", "Ana: first", "Ana: a1", "/say hello", match_id="t")
    links = list(links_on(exported("public")))
    dmhost("edit", "t", "--rename", "Ana=Anna")
    assert list(links_on(exported("public"))) == links


@pytest.mark.parametrize(("fragment", "words"), [("#nope/start", "no match “nope”"), ("#m/round-99", "no turn")])
def test_an_unknown_match_or_turn_is_said_to_be_so(visit, fragment, words):
    expect(visit("season.html", fragment).get_by_role("alert")).to_contain_text(words)


def test_the_title_names_the_match_and_the_address_follows_any_number_of_quick_steps(visit):
    page = visit("season.html", "#n/start")
    assert page.title().startswith("Squava: Ana")
    page.evaluate(
        """() => { for (let n = 0; n <= 500; n++)
            dispatchEvent(new KeyboardEvent("keydown", { key: n % 2 ? "ArrowLeft" : "ArrowRight" })); }"""
    )
    until(lambda: page.evaluate("location.hash").startswith("#n/opening/"))


@pytest.fixture
def long_page(visit, new_session, dmhost):
    shipped = example("hap-in-a-row")
    new_session("hap-in-a-row", *shipped.lines, match_id="long", setup=shipped.setup, seed=shipped.seed)
    dmhost("export", "long", "--as", "host", "-o", "long.html")

    def opened(width, height):
        page = visit("long.html")
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("img")).to_be_visible()
        return page

    return opened


def test_tiles_add_up_to_the_very_board_and_a_double_click_picks_one_row(long_page, dmhost):
    page = long_page(1300, 700)
    first = page.locator("img").get_attribute("src")
    page.locator(".log li").nth(6).dblclick()
    assert page.locator(".log li").nth(6).get_attribute("aria-current")
    until(lambda: page.locator("img").get_attribute("src") != first)
    shown = shown_on(page)
    drawn = Image.open(dmhost("board", "long", "--as", "host", "--at", 6, "--bare").out.strip())
    assert (
        ImageChops.difference(*(each.convert("RGB").crop((0, 0, 670, 720)) for each in (shown, drawn))).getbbox()
        is None
    )


def test_tiles_add_up_where_pictures_grow_and_shrink(visit, new_session, dmhost, monkeypatch):
    painted, paint, counts = [], picture.paint, cycle((20, 0, 0, 16, 23, 0))

    def of_another_height(frame, look):
        painted.append(paint(with_lines(frame, next(counts)), look))
        return painted[-1]

    monkeypatch.setattr(picture, "paint", of_another_height)
    new_session("square-up", *example("square-up").lines[:6], match_id="uneven")
    dmhost("export", "uneven", "-o", "uneven.html")
    page = visit("uneven.html")
    assert len({image.height for image in painted}) > 3
    for number, image in enumerate(painted):
        expect_picture(page, number, image)


@pytest.mark.parametrize("size", [(360, 700), (740, 340)])
def test_on_a_phone_the_band_and_board_stay_in_sight_and_next_stays_put(long_page, size):
    page, places = long_page(*size), set()
    for _ in range(8):
        page.get_by_label("Next step").click()
        places.add(page.get_by_label("Next step").bounding_box()["y"])
    assert len(places) == 1
    page.locator(".log li").last.click()
    for part in (".band", "img"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)


def test_without_pictures_or_scripts_the_page_is_its_log_and_says_why(visit, browser, dmhost):
    dmhost("export", "m", "--no-images", "-o", "text.html")
    assert visit("text.html").locator(".log").bounding_box()["width"] > 700
    with browser.new_context(java_script_enabled=False) as context:
        (page := context.new_page()).goto(Path("one.html").absolute().as_uri())
        assert "Scripts are off" in page.locator("body").inner_text()


def test_a_long_name_leaves_the_numbers_in_sight(visit, dmhost):
    dmhost("edit", "m", "--rename", f"Ben={'W' * 25}")
    dmhost("export", "--all", "-o", "wide.html")
    (page := visit("wide.html")).set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("[...document.querySelectorAll('.scrolls')].every(box => box.scrollWidth <= box.clientWidth)")


def test_each_turn_is_the_very_picture_across_runs_and_changes_of_size(visit, dmhost, monkeypatch):
    painted, paint = [], picture.paint
    dmhost("demo", "playthings", "-o", "archive", "--no-images")
    monkeypatch.setattr(painters, "RUN", 20)
    monkeypatch.setattr(painters, "FEWEST_TO_SHARE", 10**6)

    def paint_in_two_heights(*frame):
        painted.append(paint(*frame).crop((0, 0, 1100, 500 if len(painted) % 8 == 7 else 660)))
        return painted[-1]

    monkeypatch.setattr(picture, "paint", paint_in_two_heights)
    dmhost("export", "demo", "-o", "series.html")
    page = visit("series.html")
    page.set_viewport_size({"width": 1300, "height": 700})
    for number in (len(painted) - 1, 20, 19, 7, 8):
        expect_picture(page, number, painted[number])


def expect_picture(page, number, painted):
    page.locator(".log li[data-size]").nth(number).click()
    wanted = png_file.indexed(painted).convert("RGB").tobytes()
    until(lambda: shown_on(page).convert("RGB").tobytes() == wanted)


def shown_on(page):
    page.wait_for_selector("img[src]")
    return Image.open(io.BytesIO(base64.b64decode(page.locator("img").get_attribute("src").partition(",")[2])))
