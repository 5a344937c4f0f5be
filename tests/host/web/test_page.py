"""The desk in Chromium, as a host uses it."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from rules.seats import Pair

HOSTILE = "<img src=x onerror=alert(1)>"
CAST = "Name,Minus One,Lphabet,Outnumbered,Total\nZoë,120,1,1:07,340\nBo,95,2,0:58,120\nCy,300,3,DNF,77\n"
CHAT_FRAME = """() => {
    const frame = document.querySelector(".side").appendChild(document.createElement("iframe"));
    frame.contentWindow.ondragover = frame.contentWindow.ondrop = (event) => event.preventDefault();
}"""


def start(tab, game, dmo="Ana"):
    tab.page.get_by_role("link", name=game).click()
    tab.page.get_by_label("Death Match Opponent").fill(dmo)
    tab.page.get_by_label("Elimination Candidate").fill("Ben")
    tab.page.get_by_label("Short id").fill("m")


def entries(archive):
    return archive.entries("m")[0]


def test_a_match_from_an_empty_archive_to_its_export(desk, open_tab, archive):
    tab = open_tab(desk.url, width=480)
    start(tab, re.compile("^Squava"), HOSTILE)
    tab.button("Draw my own board").click()
    expect(tab.page.locator(".map button")).to_have_count(36)
    for removed in tab.page.get_by_label(re.compile("column .: removed")).all()[::-1]:
        removed.click()
    tab.page.get_by_label("Row 6, column 6").click()
    tab.button("Use the usual board").click()
    tab.button("Cancel").click()
    tab.button("Start the match").click()
    tab.paste("I'll go first")
    tab.press("Enter")
    # The button takes only the cards that the host has been shown.
    expect(tab.notice).to_contain_text("Entry 1")
    tab.button("I posted it all").click()
    expect(tab.page).to_have_title(re.compile(rf"^\d:\d\d · {re.escape(HOSTILE)} to place"))
    assert entries(archive)[0]["setup"]["board"] == "......\n" * 5 + ".....#\n"

    tab.paste("**a1** pls")
    expect(tab.reading).to_contain_text("Reads as A1")
    expect(tab.page.locator(".frame img")).to_have_attribute("alt", re.compile("places A1"))
    assert len(entries(archive)) == 2
    tab.press("Enter", "Enter")
    expect(tab.copied).to_contain_text("Copied: ROOM picture")
    assert tab.clipboard()[0] == 1100
    tab.press("Shift+Enter")
    expect(tab.copied).to_contain_text("Copied: ROOM text")
    assert "onerror=alert(1)> places A1." in tab.clipboard()

    tab.paste("f1 no wait f2")
    expect(tab.reading).to_contain_text("Probably F2")
    tab.press("Control+y")
    for number, cell in enumerate(["B1", "D5", "D1", "A5", "C1"], 4):
        expect(tab.notice).to_contain_text(f"Entry {number}.")
        tab.spot(cell).click()
        tab.press("Enter")
    expect(tab.page.locator(".clock")).to_contain_text(f"{HOSTILE} wins")
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 480

    tab.menu("Verify")
    expect(tab.page.get_by_role("dialog")).to_contain_text("entries 0 to 9 hold")
    tab.press("Escape")
    tab.menu("Export")
    tab.page.get_by_label("Format").select_option("json")
    with tab.page.expect_download() as download:
        tab.button("Download").click()
    assert json.loads(Path(download.value.path()).read_text(encoding="utf-8"))["matches"][0]["winner"] == HOSTILE
    tab.page.goto(desk.url)
    expect(tab.page.get_by_role("row", name=HOSTILE)).to_contain_text("1")
    expect(tab.page.locator("img[src=x]")).to_have_count(0)


def test_slips_take_backs_and_a_second_tab(new_session, desk, open_tab, archive):
    console = new_session("square-up", "Ana: first", "Ana: a1", "Ben: b2", "/posted", draws=True)
    tab, other = (open_tab(f"{desk.url}#match/m") for _ in range(2))
    tab.paste("/forfeit Ben a player's joke")
    tab.press("Enter")
    expect(other.notice).to_contain_text(re.compile("Chat|Could not read"))
    tab.page.get_by_role("button", name=re.compile("^Undo")).dblclick()
    expect(other.page.locator(".entries del")).to_have_text(["Ben: B2"])

    tab.paste("bennyboy — Today at 9:01 PM\na1")
    tab.press("Enter")
    tab.page.get_by_role("dialog").get_by_role("button", name="Ben", exact=True).click()
    expect(tab.page.locator(".card.private")).to_contain_text("ONLY Ben")
    expect(tab.button("Enforce against Ben")).to_contain_text("+1 to Ana")

    tab.paste("half a mess")
    tab.page.reload()
    expect(tab.box).to_have_value("half a mess")
    console.answer("Ben: e5")
    expect(tab.page.locator(".clock")).to_contain_text("Ana to place")

    tab.button("Ana: A1 Ana places").click()
    tab.page.get_by_label("What if it had been").fill("Ana: e5")
    expect(tab.page.get_by_role("dialog")).to_contain_text("So this cannot be the fix")
    tab.page.get_by_label("What if it had been").fill("Ana: c3")
    tab.button("Fix it").click()
    expect(other.page.locator(".entries")).to_contain_text("Fix 2 Ana: c3")
    tab.button("Award points").click()
    tab.page.get_by_label("Points, or").fill("2")
    tab.page.get_by_label("Reason").fill("kindness")
    expect(tab.page.get_by_role("dialog")).to_contain_text("kindness")
    tab.press("Enter")
    expect(other.notice).to_contain_text("Award")
    assert [entry["kind"] for entry in entries(archive)][4:] == ["refusal", "undo", "refusal", "move", "fix", "award"]


def test_a_picture_that_cannot_be_copied_stays_and_a_dragged_one_holds_no_token(new_session, desk, open_tab):
    session = new_session("squava", "/skip", draws=True)
    tab = open_tab(f"{desk.url}#match/m")
    card = tab.page.locator(".card[data-fate=next] img")
    expect(card).to_have_attribute("src", re.compile("^blob:"))
    tab.page.evaluate("() => { navigator.clipboard.write = () => Promise.reject(new Error('busy')) }")
    tab.press("Enter")
    expect(tab.copied).to_contain_text("NOT copied")
    for own_place in (tab.page.locator(".clock"), tab.box):
        card.drag_to(own_place)
    expect(tab.box).to_have_value("")
    expect(tab.copied).to_contain_text("NOT copied")
    assert len(session.outbox.waiting()) == 1
    # A frame has listeners of its own, as a chat's window has.
    tab.page.evaluate(CHAT_FRAME)
    card.drag_to(tab.page.locator("iframe"))
    expect(tab.copied).to_contain_text("Dragged: ROOM picture")
    assert session.outbox.waiting() == []
    with tab.context.expect_page() as stream:
        tab.menu("Stream view")
    expect(stream.value.get_by_role("img")).to_have_js_property("naturalWidth", 1100)


def test_a_cast_sheet_is_asked_about_and_an_army_is_shown_before_it_is_sealed(desk, open_tab, archive):
    tab = open_tab(desk.url, scheme="dark")
    start(tab, "Social Stratego")
    tab.page.get_by_label("cast", exact=True).set_input_files(
        {"name": "cast.csv", "mimeType": "text/csv", "buffer": CAST.encode("cp1252")}
    )
    tab.page.get_by_role("group", name="Minus One").get_by_label("highest").check()
    tab.page.get_by_role("group", name="Total").get_by_label("leave it out").check()
    tab.page.get_by_label("Rank them last").check()
    tab.page.get_by_label("Quiet turns").fill("0")
    expect(tab.page.locator("label", has_text="Quiet turns")).to_contain_text("not 0")
    tab.page.reload()
    tab.page.get_by_label("Quiet turns").fill("9")
    tab.button("Start the match").click()
    tab.paste("flag a8, bomb b8, zoe c8, bo d8, cy e8")
    tab.press("Enter")
    expect(tab.notice).to_contain_text("Whose message is this?")
    tab.page.get_by_role("group", name="Whose message it is").get_by_text("Ana").click()
    expect(tab.page.locator("polygon.piece")).to_have_count(5)
    setup = entries(archive)[0]["setup"]
    assert (setup["categories"]["Minus One"], setup["quiet_turns"]) == ("high", 9) and "Total" not in setup["cast"][0]


def test_pieces_drag_on_the_table_and_cells_are_reached_by_keys(new_session, desk, open_tab):
    session = new_session("freeform", "/put a1 Ana Knight", setup={"board": "3x3"}, names=Pair("Ana", "Ben"))
    tab = open_tab(f"{desk.url}#match/m")
    tab.spot("A1").drag_to(tab.spot("C2"))
    expect(tab.spot("C2")).to_have_class("piece")
    tab.press("Enter")
    expect(tab.notice).to_contain_text("Entry 2")
    session.catch_up()
    assert list(session.timeline.now.game.cells(session.status().outbox[0].audience)) == ["C2"]
    tab.spot("A1").focus()
    tab.press("ArrowRight", "ArrowDown", " ")
    expect(tab.box).to_have_value("B2")
    unnamed = """[...document.querySelectorAll("button, input, select, textarea, a, img, polygon")].filter(
        (e) => !(e.ariaLabel || e.labels?.length || e.textContent.trim() || e.hasAttribute("alt"))
    ).map((e) => e.outerHTML)"""
    assert tab.page.evaluate(unnamed) == []


def test_the_keys_go_where_the_host_expects_and_a_due_ruling_is_in_sight(new_session, desk, open_tab, archive):
    new_session("line-control", "Ana: placer", "/clock 1", "/posted")
    tab = open_tab(f"{desk.url}#match/m", width=480, height=800)
    expect(tab.page.locator(".urgent")).to_contain_text("Time Ben out")
    expect(tab.button("Time Ana out")).to_be_in_viewport(ratio=1)
    tab.look("bell")
    senders = tab.page.get_by_role("group", name="Whose message it is")
    senders.get_by_text("Ana").click()
    tab.button("Time Ben out").click()
    expect(tab.notice).to_contain_text("Time-out: Ben")
    tab.button("Time Ana out").click()
    expect(tab.notice).to_contain_text("Time-out: Ana")
    expect(senders.locator("[aria-pressed=true]")).to_have_text("Ben")

    tab.menu("Verify")
    expect(tab.dialog).to_contain_text("entries 0 to 3 hold")
    tab.press("Escape", "Enter")
    expect(tab.copied).to_contain_text("Copied")
    expect(tab.copied).to_be_in_viewport(ratio=1)
    for field, typed in (("Search", "Ana"), ("Time taken", "5m")):
        tab.press("Escape")
        tab.fill({field: typed})
        tab.paste("c4")
        expect(tab.box).to_have_value("c4")
    expect(tab.copied).to_be_hidden()
    tab.field("Time taken").focus()
    expect(tab.page.locator(".offers")).to_contain_text("Let it stand")
    tab.press("Enter")
    expect(tab.page.locator(".urgent")).to_contain_text("Let it stand")
    tab.look("late")
    tab.paste("next")
    expect(tab.box).to_have_value("next")
    tab.press("Escape")
    tab.button("Let it stand").click()
    expect(tab.notice).to_contain_text("Ben: C4")
    assert [entry["kind"] for entry in entries(archive)][2:] == ["timeout", "timeout", "refusal", "move"]
