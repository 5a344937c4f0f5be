"""What the rules and opening posts say is true of the match as it is set up."""

import pytest

from host.posts.texts import posts_for
from rules import catalogue
from rules.games.victory_in_choice.menu import GAMES
from rules.rulebook import parse_page
from rules.seats import View
from tests.support import Table

CAST = [["Name", "Quiz", "Maze"], ["Madeup Mo", 1, 2], ["Testy", 2, 1]]
PIKE = {"name": "Pike", "quantity": 10, "cost": 1, "worth": 1, "pattern": "x\n@"}


def rules_of(game, setup=None):
    timeline = Table(game, setup).timeline
    return [rule for page in timeline.pages(timeline.now).values() for rule in page.rules]


def latest_post(table):
    posts = posts_for(table.timeline, len(table.timeline.entries) - 1)
    return "\n".join(block.text for block in posts[View.PUBLIC])


def test_a_stand_in_gives_way_to_its_own_text_once_any_of_its_keys_is_set():
    page = parse_page("# A\n\n## Rules\n\n- [well] Stand-in for wide, high: Ours.\n  Once set: It is {wide}\n  wide.")
    found = [page.under({"wide": 4}, given).rules[0] for given in ([], ["other"], ["high"])]
    assert [(rule.source, rule.text) for rule in found] == [*[("stand-in", "Ours.")] * 2, ("setup", "It is 4 wide.")]


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_every_stand_in_either_quotes_the_setup_or_has_a_text_for_the_hosts_own(game):
    for rule in catalogue.page(game).rules:
        if rule.source == "stand-in":
            assert rule.replaced_by
            assert rule.once_set or any(f"{{{key}}}" in rule.text for key in rule.replaced_by), rule.text


@pytest.mark.parametrize(
    ("game", "setup"),
    [
        ("squava", {"board": "....\n...."}),
        ("geonim", {"board": "^v^\nv^v"}),
        ("cheese-hole", {"width": 8}),
        ("doors-from-failure", {"size": "5x5", "walls": [], "doors": {"red": 0, "green": 2}}),
        ("doors-from-failure", {"walls": ["B1"], "doors": {"red": 0}}),
        ("social-stratego", {"cast": CAST, "board": "bbbb\n....\nrrrr"}),
        ("playthings", {"deck": [PIKE]}),
        ("playthings-final", {"deck": [PIKE]}),
        ("victory-in-choice", {"squava": {"board": "....\n...."}, "geonim": {"board": "^v^\nv^v"}}),
    ],
)
def test_what_the_host_supplies_is_never_called_ours(game, setup):
    rules = rules_of(game, setup)
    own = " ".join(rule.text for rule in rules if rule.source == "setup")
    assert own and not [rule for rule in rules if rule.source == "stand-in"]
    assert not [word for word in ("seed", "example", "lost", "ours", "6x6", "8x8", "{") if word in own]


def test_seeded_walls_on_the_hosts_own_size_are_still_a_stand_in():
    board = [rule for rule in rules_of("doors-from-failure", {"size": "5x5"}) if rule.id == "board"]
    assert [rule.source for rule in board] == ["setup", "stand-in"]
    assert "5x5" in board[0].text and "seed draws the walls" in board[1].text


@pytest.mark.parametrize(("seat", "other"), [("DMO", "EC"), ("EC", "DMO")])
@pytest.mark.parametrize("game", GAMES)
def test_the_opening_post_says_who_the_challenger_is(game, seat, other):
    post = latest_post(Table(game, {"challenger": seat}))
    assert f"The {seat} is the Challenger" in post and f"The {other} is the Challenger" not in post


def test_in_a_series_only_the_series_says_who_the_challenger_is():
    table = Table("victory-in-choice")
    assert "Challenger: first the DMO" in latest_post(table)
    assert "Ana is the Challenger" in table.play("Ana: squava").told("/forfeit Ana left")
    assert not [rule for rule in rules_of("victory-in-choice") if " is the Challenger" in rule.text]


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_no_public_sheet_shows_what_the_seed_draws(game):
    assert Table(game, seed="one").game.sheets(View.PUBLIC) == Table(game, seed="two").game.sheets(View.PUBLIC)
