"""A season that is prepared, hosted, disputed and published with no command but `dmhost desk`."""

import re
from io import BytesIO
from pathlib import Path

import pillow_heif
from PIL import Image
from playwright.sync_api import expect

from host.setups.looks import look_in
from matches.season.people import People

WORKBOOK = Path(__file__).parent.parent / "setups" / "workbooks" / "season.xlsx"
TERMINAL_WORDS = re.compile(r"(?<![\w-])--[a-z]|dmhost [a-z]+ |/(timeout|enforce|fix|undo)\b")


def picture_file(name, colour, kind):
    pillow_heif.register_heif_opener()
    Image.new("RGB", (64, 48), colour).save(content := BytesIO(), kind)
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content.getvalue()}


def add_people(tab):
    tab.menu("People")
    tab.button("Add a person").click()
    tab.fill({"Name": "Anna", "Names in chat": "ana_banana\nAB", "Discord id": "not a number"})
    tab.button("Save").click()
    expect(tab.dialog).to_contain_text("A Discord user id is a long number")
    tab.fill({"Discord id": "123"})
    tab.press("Enter")
    tab.field("A face for Anna").set_input_files(picture_file("IMG_0001.HEIC", "red", "HEIF"))
    expect(tab.page.get_by_alt_text("Anna's face")).to_have_js_property("naturalWidth", 64)
    broken = {"name": "Cy.png", "mimeType": "image/png", "buffer": b"no picture"}
    tab.field("Add faces").set_input_files([broken, picture_file("Zoë.jpg", "blue", "JPEG")])
    expect(tab.page.get_by_role("status")).to_have_text(re.compile(r"^Cy\.png is no whole picture"))
    tab.button("Edit Anna").click()
    tab.fill({"Name": "Ana"})
    tab.press("Enter")
    expect(tab.page.get_by_alt_text("Ana's face")).to_be_visible()
    tab.look("people")


def make_the_look(tab):
    tab.page.get_by_role("link", name="Look").click()
    preview = tab.page.get_by_alt_text("How a picture will look")
    for change in (
        lambda: tab.field("behind everything").fill("#06303c"),
        lambda: tab.field("logo").set_input_files(picture_file("logo.png", "orange", "PNG")),
    ):
        before = preview.get_attribute("src")
        change()
        expect(preview).not_to_have_attribute("src", before)
    tab.fill({"Season": "3"})
    tab.button("Save the look").click()
    expect(tab.page.get_by_role("status")).to_contain_text("Season “3” has this look")
    tab.look("look")


def add_results(tab):
    tab.button("Add results").click()
    tab.button("from a sheet").click()
    tab.field("The sheet").set_input_files(WORKBOOK)
    tab.fill({"Season, for rows": "3"})
    tab.press("Enter")
    expect(tab.dialog).to_contain_text("Ben won Squava on 2026-12-01")
    tab.button("Done").click()
    tab.button("Add results").click()
    tab.fill({"game": "Dice", "DMO": "AB", "EC": "Cy", "date": "2026-12-02", "episode": "3"})
    tab.field("winner").select_option(label="Cy")
    tab.look("result")
    tab.button("Record it").click()
    tab.button("Done").click()
    tab.page.get_by_role("link", name="Ana against Cy").click()
    tab.menu("Details")
    tab.field("Void").check()
    tab.field("Winner").select_option(label="Ana")
    tab.fill({"Score": "many"})
    tab.button("Save").click()
    expect(tab.dialog.get_by_role("status")).to_contain_text("many")
    tab.fill({"Score": "3-1"})
    tab.look("details")
    tab.button("Save").click()
    expect(tab.page.locator(".clock")).to_contain_text("Ana wins")
    expect(tab.page.locator(".top")).to_contain_text("Void · Dice")


def start_with_own_cards(tab):
    tab.page.get_by_role("link", name="Start a match").click()
    tab.look("gallery")
    tab.page.get_by_role("link", name=re.compile("^Playthings of")).click()
    tab.fill({"(DMO)": "Ana", "(EC)": "Cy", "Episode": "final", "Short id": "m"})
    tab.button("Make my own").click()
    tab.fill({"Name": "Scout", "Quantity": "10", "Cost": "1"})
    tab.button("1 up: blank").click()
    tab.page.get_by_role("button", name="jump: capture", exact=True).click()
    tab.button("2 up, 1 left: blank").click()
    expect(tab.page.locator(".said")).to_contain_text("It moves 1 forward; it captures by a jump 2 forward and 1 left")
    tab.fill({"position": "{dmo: {c4: scout, e4: scout}, ec: {a7: scout}}"})
    tab.press("Enter")
    tab.look("cards")
    for wipe in (
        tab.button("Use the usual cards").click,
        lambda: tab.field("deck").set_input_files(WORKBOOK.with_name("cards.xlsx")),
    ):
        wipe()
        tab.button("Cancel").click()
    tab.button("Save this setup").click()
    tab.fill({"Its name": "Scouts"})
    tab.press("Enter")
    expect(tab.page.get_by_role("group", name="Your saved setups")).to_contain_text("Scouts")
    tab.button("Start the match").click()


def host_and_dispute(tab):
    for number, (name, text) in enumerate(
        [("Ana", "2"), ("Cy", "2"), ("Ana", "first"), ("Ana", "keep"), ("Cy", "keep")], 1
    ):
        tab.page.get_by_role("group", name="Whose message it is").get_by_text(name).click()
        tab.paste(text)
        tab.press("Enter")
        expect(tab.notice).to_contain_text(f"Entry {number}.")
    tab.drag("C4", "C5")
    tab.drag("E4", "E5")
    tab.spot("H1").click()
    expect(tab.box).to_have_value("C4 C5; E4 E5; H1")
    tab.press("Backspace")
    for word in ("pay", "Scout"):
        tab.page.get_by_role("group", name="Words of a move").get_by_text(word, exact=True).click()
    expect(tab.reading).to_contain_text("Reads as C4 C5; E4 E5 pay Scout")
    tab.look("clicked")
    tab.press("Enter")
    expect(tab.notice).to_contain_text("Entry 6.")

    tab.paste("a7 a6; a6 d1")
    tab.press("Enter")
    expect(tab.button("Resubmit")).to_be_in_viewport()
    reason, rulings = (each.bounding_box() for each in (tab.notice.locator("strong"), tab.page.locator(".urgent")))
    assert reason["y"] + reason["height"] <= rulings["y"]
    tab.look("refused")
    assert not TERMINAL_WORDS.search(tab.page.locator("body").inner_text())
    tab.button("Resubmit").click()
    expect(tab.notice).to_contain_text("Enforced: Cy")
    tab.page.locator(".entries").get_by_text("Ana: C4 C5").click()
    tab.fill({"What if it had been": "Ana: c4 c5"})
    tab.button("Fix it").click()
    expect(tab.notice).to_contain_text("Fix 6")
    tab.button("Forfeit").click()
    tab.field("Player").select_option(label="Cy")
    tab.fill({"Reason": "she left"})
    expect(tab.dialog).to_contain_text("she left")
    tab.press("Enter")
    expect(tab.page.locator(".clock")).to_contain_text("Ana wins")


def publish(tab):
    expect(tab.page.locator(".season")).to_contain_text("Champion: Ana.")
    tab.look("home")
    tab.button("Export").click()
    expect(tab.dialog).to_contain_text("Export season “3”")
    tab.field("Format").select_option("csv")
    tab.field("As seen by").select_option("host")
    assert tab.download().suggested_filename == "season-3-HOST-ONLY.csv"
    tab.field("Format").select_option("html")
    tab.field("As seen by").select_option("public")
    page = tab.download()
    assert page.suggested_filename == "season-3-public.html"
    index = Path(page.path()).read_text(encoding="utf-8").partition("</section>")[0]
    assert index.count("Coin Toss</a>") == index.count("2026-11-02") == 1


def test_a_whole_season_on_a_phones_width(desk, open_tab, archive):
    tab = open_tab(desk.url, width=390, height=800)
    tab.look("empty")
    for step in (add_people, make_the_look, add_results, start_with_own_cards):
        tab.go_home()
        step(tab)
    host_and_dispute(tab)
    tab.go_home()
    publish(tab)

    ana = People(archive.folder).find("ana_banana")
    assert (ana.name, ana.aliases, ana.discord) == ("Ana", ("ana_banana", "AB", "Anna"), "123")
    look = look_in(archive.folder, season="3")
    assert look["backdrop"] == (4, 48, 60) and look.logo and look.face_of("Zoë") and not look_in(archive.folder).logo
    with Image.open(archive.folder / "m" / "public" / "000.png") as posted:
        assert posted.convert("RGB").getpixel((0, 0)) == (4, 48, 60)
    [card] = archive.entries("m")[0][0]["setup"]["deck"]
    assert card == {"name": "Scout", "quantity": 10, "cost": 1, "worth": 1, "pattern": "C.\n.m\n.@\n"}
