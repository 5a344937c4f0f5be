import pytest

from host.plugins.contract import check_game
from rules import catalogue
from rules.games.playthings.setup.deck_reader import shipped_deck
from rules.seats import DMO, EC, View
from rules.setup import SetupFaults
from tests.support import Table, picture, read

ORDER = [
    *("lava", "waygate", "traveller", "banner", "seesaw"),
    *("tree of life", "waygate", "traveller", "jester", "ravine"),
    *("traveller", "banner", "captain", "goliath", "bandit"),
    *("traveller", "seesaw", "ravine", "wizard", "guardian"),
]
STACK = {"dmo": ORDER, "ec": ORDER}
OPENING = ("Ana: first", "Ana: target 7", "Ana: pass", "Ana: keep", "Ben: keep")
GATES = {"c3": "waygate", "f5": "waygate"}
PIKE = {"name": "Pike", "quantity": 5, "cost": 2, "worth": 1, "pattern": "x\n@"}


def final(**setup):
    return Table("playthings-final", {"stack": STACK} | setup)


def started(dmo=None, ec=None, **setup):
    return final(position={"dmo": dmo, "ec": ec}, **setup).play(*OPENING)


def hand(table, seat=DMO):
    return [name.lower() for name in table.game.observe(View.PUBLIC).hands[seat]]


def standing(table):
    return {cell: piece.name for cell, piece in table.game.observe(View.PUBLIC).cells.items()}


def test_the_starter_chooses_the_order_the_target_and_a_hand():
    table = final(items={"ec": ["starter"]}).play("Ben: first", "/timeout Ben")
    assert table.refused("Ben: target 8") == "illegal: The target must be 4, 5, 6 or 7, not 8."
    assert table.play("Ben: 5").refused("Ben: hand lava lava") == (
        "illegal: A hand is five cards, and this names 2. Your deck holds 1 Lava card, and this names 2."
    )
    table.play("Ben: hand guardian, 2 travellers, lava, tree", "Ana: keep", "Ben: keep")
    assert hand(table, EC) == ["guardian", "traveller", "traveller", "lava", "tree of life"]
    assert hand(table.play("Ben: pass"), EC) == ["waygate", "banner", "seesaw", "waygate", "jester"]


@pytest.mark.parametrize(
    ("items", "said"),
    [
        ({}, ["Ana holds the item Starter.", "Ben holds no item."]),
        (
            {"items": {"ec": ["rewind", "trade", "rally"]}},
            ["Ana holds the item Starter.", "Ben holds the items Trade, Rally and Time Rewind."],
        ),
    ],
)
def test_the_briefing_says_who_holds_which_item(items, said):
    table = final(**items)
    assert [table.named(sentence) for sentence in table.game.observe(View.PUBLIC).briefing] == said


def test_the_first_edition_has_no_items_to_brief_on():
    assert not Table("playthings").game.observe(View.PUBLIC).briefing


def test_a_trade_changes_one_card_and_both_quantities():
    table = final(items={"dmo": ["starter", "trade"], "ec": ["trade"]}, position={"dmo": {"a4": "wizard"}})
    assert table.refused("Ana: trade banner captain").endswith("but a trade needs the same worth.")
    assert table.refused("Ana: trade banner banner").endswith("not Banner into itself.")
    assert table.refused("Ana: trade banner").startswith("unreadable: This is not a whole move")
    table.play("/timeout Ben", "Ana: trade a Banner for a Wizard", *OPENING)
    assert (hand(table)[3], hand(table, EC)[3]) == ("wizard", "banner")
    assert standing(table.play("Ana: summon wizard a1")) == {"A4": "Wizard", "A1": "Wizard"}


@pytest.mark.parametrize("text", ["I trade in my banner for a wizard", "swap banner with wizard"])
def test_a_trade_names_the_card_to_give_up_first(text):
    assert "trades a Banner for a Wizard" in final(items={"dmo": ["starter", "trade"]}).told(f"Ana: {text}")


@pytest.mark.parametrize(
    "text",
    [
        "I'll take a wizard for my banner",
        "trade for a wizard with my banner",
        "trade a wizard in place of a banner",
        "I want a wizard, trade my banner",
        "trade to wizard from banner",
    ],
)
def test_a_trade_that_names_the_new_card_first_is_never_played_backwards(text):
    assert final(items={"dmo": ["starter", "trade"]}).refused(f"Ana: {text}").startswith(("ambiguous", "unreadable"))


def test_the_advice_on_a_refused_item_counts_the_time_that_enforcing_it_would_charge():
    advice = started(reserves=1).enter("Ana (100s): use rally").refusal.advice
    assert "has no reserve left to pay for a resubmission." in advice


@pytest.mark.parametrize(
    ("items", "why"),
    [
        ({"dmo": [], "ec": []}, "exactly one player must hold starter, and none does"),
        ({"dmo": "starter", "ec": "starter"}, "exactly one player must hold starter, and both do"),
        ({"ec": ["rewnd"]}, "ec: “rewnd” is no item (did you mean rewind?)"),
        ({"ec": ["rewind", "Time Rewind"]}, "ec: rewind is given twice, and a player holds at most one of each"),
        ({"ana": ["rally"]}, "“ana” is no seat: use dmo or ec"),
    ],
)
def test_faulty_items_are_refused(items, why):
    with pytest.raises(SetupFaults) as caught:
        final(items=items)
    assert caught.value.faults == [f"items: {why}."]


def test_each_player_has_five_reserves():
    assert started().play("Ana (540s): pass", "Ben (541s): pass").scores == (1, 0)


def test_a_traveller_captures_only_from_beyond_its_own_rows():
    table = started({"a2": "traveller", "c3": "traveller"}, {"a3": "banner", "c4": "banner"})
    assert "the Traveller cannot capture from A2" in table.refused("Ana: a2 a3")
    assert standing(table.play("Ana: c3 c4"))["C4"] == "Traveller"


def test_a_seesaw_loses_its_range_as_soon_as_the_scores_differ():
    table = started({"c3": "seesaw", "a7": "traveller"}, reserves=0)
    for line in ("Ana: a7 a8; c3 c5", "Ana (91s): c3 c5"):
        assert table.refused(line).endswith("does not reach from C3 to C5 while the scores differ.")
    assert standing(table.play("Ana: c3 c5; a7 a8")) == {"C5": "SeeSaw"}


def test_a_piece_that_enters_a_gate_comes_out_past_the_other():
    table = started(GATES | {"a1": "goliath", "b3": "traveller"}, {"g5": "banner"}).play("Ana: a1 c3; b3 c3")
    assert table.board()[3:7] == picture("""
        6 . . . . . . Gol× .
        5 . . . . . Way× Tra× .
        4 . . . . . . . .
        3 . . Way× . . . . .
    """)


def test_a_friend_that_is_sent_keeps_its_move_unless_it_has_had_it():
    table = started(GATES | {"c4": "traveller", "d4": "traveller"})
    assert "F6 has moved this turn" in started(GATES | {"b4": "traveller"}).refused("Ana: b4 c4; c3 c4; f6 f7")
    assert standing(table.play("Ana: c3 c4; f6 f7 score")) == {"C4": "WayGate", "F5": "WayGate", "D4": "Traveller"}


def test_an_enemy_sent_onto_the_row_that_it_attacks_scores():
    assert started({"c3": "waygate", "f2": "waygate"}, {"c2": "banner"}).play("Ana: c3 c2").scores == (0, 2)


def test_a_gates_exit_may_be_a_cell_that_another_friend_left():
    assert "F6" in standing(started(GATES | {"c2": "banner", "f6": "banner"}).play("Ana: f6 f7; c2 c3"))


@pytest.mark.parametrize(
    ("ours", "theirs", "turn", "why"),
    [
        ({"c3": "waygate", "c2": "banner"}, {}, "c2 c3", "gates work only while you have two, not 1"),
        ({"c3": "waygate", "c4": "waygate"}, {}, "c3 c4", "a gate cannot enter its twin"),
        ({"c3": "waygate", "h5": "waygate", "b3": "traveller"}, {}, "b3 c3", "past the gate on H5 is off the board"),
        ({"b3": "waygate", "d3": "waygate", "c3": "traveller"}, {}, "c3 d3", "which the Traveller has only just left"),
        (GATES | {"c2": "banner", "f6": "banner"}, {}, "c2 c3", "the exit, F6, holds your Banner"),
        (GATES | {"c1": "bandit"}, {"f6": "banner"}, "c1 c3", "which the Bandit cannot capture by that move"),
        (GATES | {"c2": "traveller"}, {"f6": "banner"}, "c2 c3", "the Traveller cannot capture from C2"),
        (GATES | {"c2": "ravine"}, {}, "c2 c3", "which is no way to use a gate"),
        (GATES, {"c4": "banner", "f6": "banner"}, "c3 c4", "the exit, F6, holds the enemy Banner"),
        (GATES, {"c4 c5": "lava"}, "c3 c4", "Lava cannot be sent"),
        (GATES | {"c1 c2": "lava"}, {}, "c1 c3", "Lava cannot use a gate"),
        ({"c3": "jester"}, {"c4 c5": "lava"}, "c3 c4", "Lava cannot be swapped"),
        ({}, {}, "summon lava c1 d2", "Lava needs two cells that share an edge"),
        ({"c1 c2": "lava"}, {}, "c2 c3", "shares an edge with C1, not C3. Did you mean C1 C3?"),
        ({"c1 c2": "lava"}, {}, "c1 c3; c2 c4", "the Lava on C2 has moved this turn"),
        ({"c3": "lava"}, {"c4": "banner"}, "c3 c4", "may only grow into an empty cell"),
        ({"c3": "lava"}, {}, "summon lava a1 a2", "your quantity of Lava is 1"),
    ],
)
def test_a_gate_or_lava_is_refused_with_the_reason(ours, theirs, turn, why):
    assert why in started(ours, theirs).refused(f"Ana: {turn}")


def test_lava_flows_loses_a_cell_grows_and_scores_whole():
    table = started({"d5 d6": "lava"}, {"e6": "traveller", "e7": "banner"})
    assert standing(table.play("Ana: d5 e6")) == {"D6": "Lava", "E6": "Lava", "E7": "Banner"}
    assert "captures a cell of Ana's Lava" in table.told("Ben: e7 e6")
    table.play("Ana: d6 d7 score")
    assert (standing(table), table.scores) == ({"E6": "Banner"}, (1, 0))


def test_a_tree_revives_a_neighbour_and_lava_only_at_its_last_cell():
    table = started({"d4": "banner", "e4": "banner"}, {"d5 e5": "lava", "e6": "tree of life"})
    assert "gives up" not in table.told("Ana: e4 e5; d4 d5")
    assert "Ben's Tree of Life gives up E6 to bring back the Lava." in table.play("/undo").told("Ana: d4 d5; e4 e5")


def test_of_two_trees_the_one_nearest_home_and_then_column_a_revives():
    deck = [PIKE | {"quantity": 3}, PIKE | {"name": "Oak", "quantity": 2, "traits": ["revive"]}]
    ours, theirs = {"d4": "pike", "g4": "pike", "f4": "oak", "h4": "oak"}, {"d5": "pike", "g5": "pike"}
    table = started(ours, theirs | {"c5": "oak", "d6": "oak"}, deck=deck, stack=None)
    assert "gives up D6" in table.told("Ana: d4 d5")
    assert "gives up F4" in table.told("Ben: g5 g4")


def test_the_rally_item_gives_rallies_until_a_piece_scores():
    table = started({"a7": "pike"}, deck=[PIKE], stack=None, items={"dmo": ["starter", "rally"]}, reserves=0)
    assert table.play("Ana (999s): use rally").scores == (0, 0)
    assert "already used" in table.refused("Ana: use rally")
    assert "Ana gains a Rally." in table.told("Ana: summon pike b1; summon pike c1")
    assert hand(table.play("Ben (91s): pass", "Ana: pass", "Ben: pass")).count("rally") == 1
    assert "rally" not in hand(table.play("Ana: a7 a8; summon pike d1 pay pike rally"))


def test_the_second_players_own_rally_is_spent_first():
    table = started(items={"ec": ["rally"]}).play("Ana: pass", "Ben: use rally")
    assert hand(table.play("Ben: summon banner a8 pay rally"), EC).count("rally") == 1
    assert "rally" not in hand(table.play("/undo", "Ben: summon seesaw a8 pay 2 rallies"), EC)


def rallier(**setup):
    return started(items={"dmo": ["starter", "rally", "rewind"]}, **setup)


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("use rally; summon banner a1 pay rally", "use rally; summon Banner A1 pay Rally"),
        ("I use my Rally, then summon banner a1", "use rally; summon Banner A1"),
        ("1. use rally\n2. a2 a3", "use rally; A2 A3"),
        ("use rally and pass", "use rally; pass"),
    ],
)
def test_a_turn_that_opens_with_the_rally_item_reads_back(text, means):
    game = rallier().game
    assert str(read(game, DMO, text)) == means
    assert read(game, DMO, means) == read(game, DMO, text)


def test_the_rally_item_pays_in_the_turn_that_it_opens():
    table, summons = rallier(), "summon lava a1 a2; summon seesaw b1"
    assert "one card short" in table.refused(f"Ana: {summons}")
    assert table.told(f"Ana: use rally; {summons}").startswith("Ana uses the rally item, and gains a Rally. Ana summ")
    assert (table.waiting, "rally" in hand(table)) == (["Ben"], False)
    assert "Action 1: you have already used" in table.play("Ben: pass").refused("Ana: use rally; pass")


def test_an_enforced_turn_keeps_its_rally_item_and_ends_even_with_nothing_else_left():
    table = rallier()
    assert table.refused("Ana: use rally; summon banner a5").startswith("illegal: Action 2: A5")
    assert "Ana passes." in table.told("/enforce Ana")
    assert table.timeline.entries[-1]["move"] == "use rally; pass"
    assert (table.waiting, hand(table)[-1]) == (["Ben"], "rally")


def test_a_resubmission_leaves_the_rally_item_unused():
    table = rallier()
    table.refused("Ana: use rally; summon banner a5")
    assert table.play("/enforce Ana resubmit", "Ana: use rally; summon banner a1").waiting == ["Ben"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("summon banner a1; use rally", "Action 2: “use rally” goes alone, or as the turn's first action."),
        ("use rewind; summon banner a1", "Action 1: “use rewind” goes in a message of its own, before the turn."),
    ],
)
def test_an_item_out_of_place_is_the_invalid_part(text, why):
    table = rallier()
    assert table.refused(f"Ana: {text}") == f"illegal: {why}"
    assert (standing(table.play("/enforce Ana")), table.game.table.piles.dmo.has_rally_item) == ({"A1": "Banner"}, True)


def test_a_turn_that_opens_with_the_rally_item_is_charged_its_time_first():
    assert rallier().play("Ana (100s): use rally; pass").game.reserves.dmo == 4
    lost = rallier(reserves=0).play("Ana (999s): use rally; summon banner a1")
    assert (lost.winner, "rally" in hand(lost)) == ("Ben", False)


def test_a_rewind_gives_back_the_rally_item_that_opened_the_turn():
    table = rallier()
    before = table.game.table
    assert table.play("Ana: use rally; summon banner a1", "Ben: pass", "Ana: use rewind").game.table == before


def test_in_a_match_of_revision_1_the_rally_item_sent_with_actions_is_the_invalid_part(monkeypatch):
    monkeypatch.setattr(catalogue.game_class("playthings-final"), "latest_revision", 1)
    table = rallier()
    assert "“use rally” goes in a message of its own" in table.refused("Ana: use rally, then summon banner a1")
    assert (standing(table.play("/enforce Ana")), table.game.table.piles.dmo.has_rally_item) == ({"A1": "Banner"}, True)


def test_a_rewind_restores_the_table_but_not_what_time_or_the_host_changed():
    table = started({"a7": "banner"}, {"h6": "banner"}, items={"ec": ["rewind", "rally"]}, reserves=1)
    assert "needs a previous turn" in table.play("Ana: pass").refused("Ben: use rewind")
    before = table.game.table
    table.play("Ben: use rally", "Ben (181s): h6 h5", "Ana: a7 a8", "/award Ben 3 a ruling", "Ben: use Time Rewind")
    assert table.game.table == before._replace(led_last=EC)
    assert (table.scores, table.game.reserves.ec, table.waiting) == ((1, 3), 0, ["Ben"])
    assert "already used" in table.play("Ben: pass", "Ana: pass").refused("Ben: use rewind")


def test_a_rewind_does_not_change_what_is_drawn_next():
    table = started(stack=None, items={"dmo": ["starter", "rewind"]}).play(*["Ana: pass", "Ben: pass"] * 4)
    reshuffled = hand(table), hand(table, EC)
    table.play("Ana: use rewind")
    table.play(f"Ana: {list(table.game.in_play.moves(DMO))[1]}", "Ben: pass")
    assert (hand(table), hand(table, EC)) == reshuffled


def test_two_rewinds_may_follow_one_another():
    table = started(items={"dmo": ["starter", "rewind"], "ec": ["rewind"]}).play(*["Ana: pass", "Ben: pass"] * 5)
    assert table.play("Ana: use rewind", "Ana: pass", "Ben: use rewind").game.table.number == 8


@pytest.mark.parametrize(
    ("game_id", "setup"),
    [
        ("playthings-final", {"items": {"dmo": ["trade", "rewind"], "ec": ["starter", "trade", "rally", "rewind"]}}),
        ("playthings", {"deck": shipped_deck("playthings-final")}),
    ],
)
def test_the_contract_holds_with_every_item_and_with_the_finals_deck_in_the_first_edition(game_id, setup):
    assert check_game(game_id, setup | {"turn_limit": 30}, matches=1).faults == []
