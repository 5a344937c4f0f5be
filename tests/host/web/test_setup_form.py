"""The form for a new match: nothing that the host has made is lost, or starts by accident."""

import re

from playwright.sync_api import expect

from host.setups.setup_files import under_keys
from host.web import setup_form
from matches.examples import example
from rules import catalogue
from rules.setup import given_keys


def test_a_table_is_built_saved_and_started_from_again(desk, open_tab, archive):
    tab = open_tab(f"{desk.url}#new/freeform")
    tab.fill({"(DMO)": "Ana", "(EC)": "Ben", "Short id": "m", "board": "hex 3"})
    tab.press("Enter")
    rows = tab.page.get_by_role("group", name="counters")
    for name in ("chips", "Chips"):
        tab.button("Add to the counters").click()
        tab.page.keyboard.type(name)
    tab.button("Start the match").click()
    expect(rows.last).to_contain_text("Another row has this name")
    rows.last.get_by_label("name").fill("")
    tab.button("Start the match").click()
    expect(rows.last).to_contain_text("Give this row a name")
    rows.last.get_by_label("Remove").click()
    tab.button("One Card Bet").click()
    tab.button("Cancel").click()
    tab.page.reload()
    expect(tab.field("board")).to_have_value("hex 3")
    assert archive.summaries() == []
    tab.button("Save this setup").click()
    tab.fill({"Its name": "Hexes / 1"})
    tab.press("Enter")
    expect(tab.dialog).to_have_count(0)

    tab.button("One Card Bet").click()
    expect(rows).to_have_count(2)
    rows.get_by_label("start").first.fill("9")
    tab.look("table")
    tab.button("Start the match").click()
    tab.button("new-hand").click()
    tab.page.get_by_role("group", name="Ana chips: 9").get_by_role("button", name="1 to pot").click()
    expect(tab.box).to_have_value("/new-hand; /pay 1 Ana chips to pot")
    tab.press("Enter")
    expect(tab.page.get_by_role("group", name="pot: 3")).to_be_visible()

    tab.menu("Use its setup")
    expect(rows.get_by_label("start").first).to_have_value("9")
    tab.fill({"(DMO)": "Cy", "(EC)": "Di", "Short id": "m"})
    tab.button("Start the match").click()
    expect(tab.page.locator(".start .fault")).to_have_text(re.compile("already a match “m”. Choose another short id"))
    tab.page.goto(f"{desk.url}#games")
    tab.page.get_by_role("link", name="Hexes / 1").click()
    expect(tab.field("board")).to_have_value("hex 3")
    expect(rows.get_by_label("name")).to_have_value("chips")


def test_a_doors_board_is_clicked_together_and_a_letter_is_dragged(desk, open_tab, archive):
    tab = open_tab(f"{desk.url}#new/doors-from-failure")
    tab.fill({"(DMO)": "Ana", "(EC)": "Ben", "Short id": "m", "size": "5x3", "walls": "none"})
    tab.button("B3: doorway").click()
    tab.button("A2: doorway").click()
    expect(tab.page.locator("form")).to_contain_text("leave no route")
    tab.button("A2: wall").click()
    tab.button("Move the start").click()
    tab.button("C3: room").click()
    tab.page.get_by_role("button", name="Move the star", exact=True).click()
    tab.button("E3: room").click()
    tab.button("E3: star").wait_for()
    tab.look("doors")
    tab.button("Start the match").click()
    tab.paste("place")
    tab.press("Enter")
    setup = archive.entries("m")[0][0]["setup"]
    assert (setup["walls"], setup["start"], setup["star"]) == (["B3"], "C3", "E3")
    expect(tab.notice).to_contain_text("Entry 1")
    tab.page.get_by_role("group", name="Whose message it is").get_by_text("Ben").click()
    tab.drag("X C3", "X E1")
    expect(tab.page.get_by_role("alert")).to_contain_text("Drag a letter straight")
    tab.drag("X C3", "X C1")
    expect(tab.reading).to_contain_text("Reads as up")
    expect(tab.page.get_by_role("alert")).to_be_hidden()
    tab.press("Escape")
    expect(tab.box).to_have_value("")


def test_every_setup_comes_back_through_the_form_as_it_was():
    for game in catalogue.shipped_ids():
        model = catalogue.game_class(game).setup_model()
        chosen = model.checked(example(game).setup)
        for setup in (under_keys(chosen.plain(), given_keys(chosen)), chosen.plain()):
            form = setup_form.FilledSetup.model_validate_json(setup_form.form_of(model, setup).model_dump_json())
            assert model.checked(setup_form.answered_setup(model, form)).plain() == chosen.plain(), game
