"""Practice, playtests and the workshop, in a browser."""

import json
import re

from playwright.sync_api import expect

from host.scripts.finding import STARTERS
from tests.host.playtest.small_games import TAKE_AWAY


def test_a_game_is_practised_by_clicking_and_its_own_board_is_playtested(desk, open_tab, tmp_path):
    tab = open_tab(f"{desk.url}#games")
    page, turn = tab.page, tab.page.locator(".turn")
    cards = page.locator(".games li")
    cards.first.wait_for()
    assert tab.button("Practise").count() == cards.count()
    tab.look("gallery-practise")
    cards.filter(has=page.get_by_role("heading", name="Twelve Janggi")).get_by_text("Practise").click()
    tab.button("first").click()
    expect(turn).to_have_text("Your turn: move or drop a piece.")
    tab.drag("B3", "B2")
    expect(page.locator(".posts .new").first).to_contain_text(re.compile("Computer (moves|drops)"))
    tab.look("practice")
    page.reload()
    expect(page.locator(".posts")).to_contain_text("Player moves the Man from B3 to B2")
    tab.button("Undo").click()
    expect(page.locator(".posts")).not_to_contain_text("Player moves")
    tab.field("Your move").fill("a1 a2")
    tab.press("Enter")
    expect(tab.notice).to_have_text("Player has no piece on A1.")
    tab.button("Run out of time").click()
    expect(turn).to_contain_text("Computer wins")

    page.goto(f"{desk.url}#new/geonim")
    page.evaluate("""sessionStorage.setItem("new/geonim", JSON.stringify({ values: { board: "^v^v^\\nv^v^v" } }))""")
    page.goto(f"{desk.url}#playtest/geonim/setup")
    tab.field("Players").select_option("search")
    tab.field("Matches").fill("3")
    tab.button("Playtest again").click()
    report = page.frame_locator("iframe").locator("body")
    expect(report).to_contain_text("3 matches between searching players")
    expect(report).to_contain_text("Solved: with perfect play the DMO wins")
    tab.look("playtest")
    assert desk.ask("archive")["in_play"] == []
    assert not list((tmp_path / "archive").rglob("record.yaml"))


def test_the_page_is_never_sent_what_the_computer_holds(desk):
    key = desk.ask("practice", {"game": "indian-poker", "values": {"deck": "[7, 3, 1, 2]"}})["key"]
    state = desk.ask(f"practice/{key}/line", {"text": "first", "seen": 0})
    assert "Computer's card is 3" in json.dumps(state)
    assert "card is 7" not in json.dumps(state)
    assert "holds 7" not in json.dumps(state)
    again = desk.ask(f"practice/{key}/line", {"text": "raise 1", "seen": 0})
    assert (again["entry"], again["refusal"]) == (1, "The match has moved on since that was clicked.")


def test_a_script_goes_from_the_brief_to_the_gallery(desk, open_tab, tmp_path):
    tab = open_tab(f"{desk.url}#games")
    page, findings = tab.page, tab.page.locator(".findings")
    page.get_by_role("link", name="Make your own game").click()
    tab.button("Copy the brief").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "ask_both" in tab.clipboard()

    faulty = TAKE_AWAY.text.replace("if not table.stones", "if not table.stnes")
    tab.field("The script").fill(f"Here is your game:\n```python\n{faulty}```\nI assumed ten stones.")
    expect(findings).to_contain_text("a fault on line 10")
    expect(page.locator(".line-numbers b")).to_have_text("10")
    tab.button("Go to line 10").click()
    assert page.evaluate("(box => box.value.slice(box.selectionStart, box.selectionEnd))(document.activeElement)") == (
        "    if not table.stnes:"
    )
    assert tab.field("The script").bounding_box()["width"] > 500
    tab.look("workshop-fault")
    tab.button("Copy the faults").click()
    expect(findings).to_contain_text("Copied.")
    assert "Line 10: if not table.stnes:" in tab.clipboard()

    (saved := tmp_path / "Take Away.game.txt").write_text(TAKE_AWAY.text, encoding="utf-16")
    tab.field("Upload a script").set_input_files([saved, STARTERS / "stars-1.png"])
    tab.button("Replace it").click()
    expect(findings).to_contain_text("A quick check found no fault.")
    expect(page.locator(".rules")).to_contain_text("Take Away")
    assert (tmp_path / "games" / "stars-1.png").is_file()
    tab.look("workshop")

    tab.button("Practise").click()
    page.get_by_role("button", name="1", exact=True).click()
    expect(page.locator(".posts li").first).to_contain_text("Computer: 1")
    page.get_by_role("link", name="Back to the workshop").click()
    tab.button("Playtest").click()
    expect(page.get_by_text(re.compile(r"[1-9]\d* of [\d,]+ matches played"))).to_be_visible()
    tab.button("Stop, and report").click()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("Every post, win and question")
    with page.expect_download() as download:
        tab.button("Save the report").click()
    assert download.value.suggested_filename == "playtest-of-Take-Away.html"

    page.get_by_role("link", name="Back to the workshop").click()
    tab.button("Keep it in the gallery").click()
    tab.press("Enter")
    expect(page.get_by_role("link", name="Host a match of it")).to_be_visible()
    assert (tmp_path / "games" / "take-away.game").read_text(encoding="utf-8") == TAKE_AWAY.text
    assert desk.ask("games")["games"][0]["title"] == "Take Away"

    tab.field("The script").fill(TAKE_AWAY.text.replace("Take Away", "Other Game"))
    expect(page.locator(".rules")).to_contain_text("Other Game")
    tab.button("Keep it in the gallery").click()
    expect(tab.field("A short name")).to_have_value("other-game")


def test_keeping_a_script_loses_no_other_and_stays_in_the_games_folder(desk, tmp_path):
    def keep(name, script, **more):
        return desk.ask("workshop/keep", {"name": name, "script": script, **more})

    games = tmp_path / "games"
    assert keep("My game", "first = 1") == {"game": "my-game", "is_taken": False}
    assert keep("my-game", "second = 2")["is_taken"]
    assert (games / "my-game.game").read_text() == "first = 1"
    keep("my-game", "second = 2", replaces=True)
    assert [path.read_text() for path in sorted(games.iterdir())] == ["first = 1", "second = 2"]
    assert all("error" in keep(name, "x = 1", replaces=True) for name in ("squava", "../outside", ""))
    picture = (STARTERS / "stars-1.png").read_bytes()
    assert "error" in desk.ask("workshop/picture?name=plug_in.py", picture)
    assert "error" in desk.ask("workshop/picture?name=words.png", b"no picture")
    assert len(list(games.iterdir())) == 2
