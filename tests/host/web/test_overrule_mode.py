"""Overruling at the desk."""

from playwright.sync_api import expect

OPENING = ("Ana: 2", "Ben: 2", "Ana: first", "Ana: keep", "Ben: keep", "/put b2 Ana Rook; /put g7 Ben King")


def test_pieces_counters_and_cards_are_changed_and_confirmed_once(new_session, desk, open_tab, archive):
    new_session("playthings", *OPENING)
    tab = open_tab(f"{desk.url}#match/m")
    tab.button("Overrule the game").click()
    mode = tab.page.get_by_role("dialog")

    def cell(name):
        return mode.locator(f'button[data-key="{name}"]')

    cell("B2").drag_to(cell("B5"))
    expect(cell("B5")).to_contain_text("Rook")
    tab.button("Remove").click()
    cell("G7").click()
    expect(cell("G7")).not_to_contain_text("King")
    mode.get_by_role("button", name="Put").click()
    mode.get_by_label("The piece to put").select_option(label="Ben's Pawn")
    cell("C4").click()
    expect(cell("C4")).to_contain_text("Pawn")
    mode.get_by_label("Ana's reserves").fill("5")
    mode.get_by_label("Ana's reserves").blur()
    expect(mode).to_contain_text("Ana's reserves: 5.")
    mode.get_by_label("Add to Ben's hand").select_option("Rally")
    expect(mode.get_by_label("Take Rally from Ben's hand")).to_have_count(2)
    mode.get_by_label("Add to Ben's hand").select_option("Rally")
    expect(mode).to_contain_text("at most two Rallies")
    expect(tab.button("Confirm the ruling")).to_be_disabled()
    tab.button("Take back the last change").click()
    tab.button("Ben's turn").click()
    mode.get_by_label("Reason").fill("my slip")
    tab.press("Enter")
    expect(mode).to_contain_text("Reason: my slip")
    assert len(archive.entries("m")[0]) == len(OPENING) + 1
    tab.button("Confirm the ruling").click()
    expect(tab.notice).to_contain_text(f"Entry {len(OPENING) + 1}")
    last = archive.entries("m")[0][-1]
    changes = '/move B2 B5; /clear G7; /put C4 ec "Pawn"; /set dmo reserves 5; /add ec hand "Rally"; /turn ec'
    assert (last["kind"], last["move"], last["reason"]) == ("overrule", changes, "my slip")


def test_every_board_is_laid_out_as_its_picture_has_it(new_session, desk):
    corners = {"cheese-hole": "P1", "geonim": "1", "doors-from-failure": "X A1", "gyul-hap": "1", "monorail": "A1"}
    for game, corner in corners.items():
        new_session(game, "Ana: place" if game.startswith("doors") else "Ana: first", match_id=game)
        found = desk.ask(f"match/{game}/overruling", {"commands": ["/turn ec"]})
        assert (found["fault"], found["boards"][0]["rows"][0][0]["name"]) == ("", corner)
