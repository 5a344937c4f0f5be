"""What the rules and opening posts say is true of the match as it is set up."""

import re

import pytest

from host.posts.rule_texts import default_pages, page_post, pages_for_players
from host.posts.texts import posts_for
from host.session.in_memory.handouts import rules_in_order
from matches.examples import example
from rules import catalogue
from rules.games.victory_in_choice.menu import GAMES
from rules.referee import lateness_refuses
from rules.rulebook import Circumstances, parse_page
from rules.seats import View
from tests.support import Table, random_table

CAST = [{"name": "Madeup Mo", "Quiz": 1, "Maze": 2}, {"name": "Testy", "Quiz": 2, "Maze": 1}]
OWN_SEALING = ("playthings", "social-stratego")
"""There a time-out fills no slot, and the game's own page says so."""
PIKE = {"name": "Pike", "quantity": 10, "cost": 1, "worth": 1, "pattern": "x\n@"}


def rules_of(game, setup=None):
    timeline = Table(game, setup).timeline
    return [rule for page in timeline.pages(timeline.now).values() for rule in page.rules]


def latest_post(table):
    posts = posts_for(table.timeline, len(table.timeline.entries) - 1)
    return "\n".join(block.text for block in posts[View.PUBLIC])


def test_a_stand_in_gives_way_to_its_own_text_once_any_of_its_keys_is_set():
    page = parse_page("# A\n\n## Rules\n\n- [well] Stand-in for wide, high: Ours.\n  Once set: It is {wide}\n  wide.")
    found = [page.under(Circumstances({"wide": 4}, given)).rules[0] for given in ([], ["other"], ["high"])]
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
    assert (
        Table(game, seed="one").game.observe(View.PUBLIC).sheets
        == Table(game, seed="two").game.observe(View.PUBLIC).sheets
    )


def posted(game, setup=None):
    """The rules that the players of this match are given."""
    parts = rules_in_order(Table(game, setup).timeline, look=None)
    return "\n".join(block.text for _, post in parts for block in post)


def card(name, *traits, pattern="x/@", **more):
    return {"name": name, "quantity": 5, "cost": 1, "worth": 1, "pattern": pattern, "traits": list(traits), **more}


def is_lettered_from_the_top_left(board):
    is_lettered = "".join(board.column_labels).isalpha() and "".join(board.row_labels).isdigit()
    return board.has_squares and is_lettered and not board.upward


ALL_ITEMS = {"items": {"dmo": ["starter", "trade"], "ec": ["rally", "rewind"]}}
FINAL_WORDS = ["King", "Lava", "lava c1", "WayGate", "Traveller", "SeeSaw", "Tree of Life", "gate", "jump", "swap"]


@pytest.mark.parametrize(
    ("game", "setup", "said", "unsaid"),
    [
        ("playthings", {}, ["row 1 at the bottom", "Moving the King costs nothing"], ["at the top", "gate", "Final"]),
        ("playthings", {"deck": [PIKE]}, [], [*FINAL_WORDS, "20 cards", "set position"]),
        (
            "playthings",
            {"deck": [card("Imp", "free-move"), card("Door", "gate")]},
            ["the Imp costs", "The Door"],
            ["King"],
        ),
        ("playthings", {"position": {"dmo": {"c4": "pawn"}}}, ["from the first turn"], ["nothing may move"]),
        ("playthings-final", {"deck": [PIKE]}, [], [*FINAL_WORDS, "Trade", "trade", "ewind", "use rally"]),
        (
            "playthings-final",
            ALL_ITEMS,
            ["The Lava", "The SeeSaw", "use rewind", "trade banner", "use rally"],
            ["King"],
        ),
        ("cheese-hole", {}, ["There is no clock"], ["at the top", "turn: none", "simultaneous"]),
        ("cheese-hole", {"turn_seconds": 45}, ["45 seconds"], ["no clock"]),
        ("doors-from-failure", {}, ["The “pass” door can be crossed once", "“lock” door cannot"], ["unlimited"]),
        ("doors-from-failure", {"doors": {"red": 0, "green": 2}}, ["“green” door can be crossed 2 times"], []),
        ("doors-from-failure", {"challenge": "search"}, [], ["overlooks", "uurd"]),
        ("social-stratego", {}, ["There is no clock", "12 or 13"], ["time-out counts as", "add or take points"]),
        ("social-stratego", {"turn_seconds": 45}, ["45 seconds"], ["no clock"]),
        ("social-stratego", {"upset": [], "defuse": []}, ["both are removed"], ["upset", "defus"]),
        ("social-stratego", {"cast": CAST, "board": "bbbb\n....\nrrrr"}, [], ["onto water", "over water"]),
        ("squava", {"four_and_three": "win"}, [], ["without a three", "simultaneous", "add or take points"]),
        ("monorail", {"tiles": 18}, ["A1 to P15", "no clock"], ["N13", "R17"]),
        ("monorail", {"turn_seconds": 45}, ["45 seconds"], ["no clock"]),
        ("gyul-hap", {}, ["Ruling: A turn has 30 seconds"], ["its column"]),
        ("gyul-hap", {"turn_seconds": 10, "tiebreaks": 0}, ["Set by the host: A turn has 10"], ["add one round"]),
        ("black-and-white", {"tiebreaks": 0, "tie": "ec"}, ["the EC wins"], ["replayed", "host names"]),
        ("black-and-white-2", {"tie": "dmo"}, ["the DMO wins"], ["host names"]),
        ("indian-poker", {"deck": [1, 2], "fold_penalty": 0, "tie": "ec"}, ["the EC wins"], ["twice", "folds a 10"]),
        ("freeform", {}, ["any text"], ["/put", "piece", "counter", "pile", "bank", "race", "unique prefix", "cell"]),
        ("freeform", {"board": "hex 3", "bank_seconds": 60}, ["along each row", "bank"], ["its column"]),
        ("freeform", {"board": "4x4", "counters": {"chips": 3}, "turns": "any"}, ["its column", "counter", "race"], []),
    ],
)
def test_the_players_get_only_the_rules_of_their_own_match(game, setup, said, unsaid):
    text = posted(game, setup)
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_no_rule_is_posted_or_printed_with_a_gap_unfilled(game):
    printed = [block.text for page in default_pages(game).values() for block in page_post(page)]
    assert not re.findall(r"\{\w+\}|\[(?:if|from|before) ", "\n".join([posted(game), *printed]))


@pytest.mark.parametrize("game", sorted(set(catalogue.shipped_ids()) - {"freeform", "victory-in-choice"}))
def test_a_game_lists_the_common_rules_that_its_play_bears_out(game):
    shipped = example(game)
    tables = [Table(game, shipped.setup, shipped.seed).play(*shipped.lines), random_table(game, 1)]
    positions = [position for table in tables for position in table.timeline.now.position.backwards()]
    timed = [(p.game, seat) for p in positions for seat, prompt in p.game.waiting().items() if prompt.seconds]
    boards = [board for position in positions for board in position.scene(View.PUBLIC).boards]
    borne_out = {
        "award": catalogue.game_class(game).has_points,
        "late": any(lateness_refuses(*awaited) for awaited in timed),
        "sealed": any(event.acknowledges for p in positions for event in p.events) and game not in OWN_SEALING,
        "cells": any(map(is_lettered_from_the_top_left, boards)),
    }
    posted_ids = {rule.id for rule in pages_for_players(tables[0].timeline)["common"].rules}
    assert posted_ids & borne_out.keys() == {rule_id for rule_id, holds in borne_out.items() if holds}


def test_a_page_that_lists_no_common_rules_gets_them_all():
    assert catalogue.common_page([parse_page("# A").under(Circumstances())]).rules == catalogue.page("common").rules


def test_the_manual_has_the_rules_that_only_some_setups_bring_in():
    final, table = default_pages("playthings-final")["playthings-final"], default_pages("freeform")["freeform"]
    assert {"rewind", "trade"} <= {rule.id for rule in final.rules} and "/put" in table.notation


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("geonim", "", "never counts as two misses"),
        ("tetranim", "", "never counts as two misses"),
        ("hierarchy-matters", "", "ends the placing"),
        ("hap-in-a-row", "", "may declare"),
        ("hap-in-a-row", "", "place and declare"),
        ("hap-in-a-row", "", "refused as late"),
        ("hap-in-a-row", "", "first awaited"),
        ("playthings", "illegal anywhere else, even on", "the word changes nothing"),
        ("playthings-final", "Rally sent with actions is", "first action of the turn"),
    ],
)
def test_a_page_is_worded_for_the_revision_of_its_match_alone_and_as_a_bout(game, old, new):
    for played in [game, *(["victory-in-choice"] if game in GAMES else [])]:
        timeline = Table(played, ALL_ITEMS if game == "playthings-final" else {}).timeline
        setup = timeline.public_setup(timeline.now)
        first, second = (str(page_post(catalogue.pages(played, setup, revision=n)[game])) for n in (1, 2))
        assert (old in first, new in first, new in second) == (True, False, True)
        assert not old or old not in second


def test_the_rules_command_prints_all_of_a_game_but_only_what_holds_in_a_match(dmhost):
    dmhost("new", "playthings-final", "--dmo", "Ana", "--ec", "Ben", "--id", "m")
    game, match = (str(dmhost("rules", name, "--json").json["pages"]) for name in ("playthings-final", "m"))
    assert "Time Rewind" in game and "Time Rewind" not in match
    assert "from 1 at the top" not in game + match
