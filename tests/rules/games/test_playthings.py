import random
from collections import Counter
from itertools import combinations

import pytest

from host.posts import pictures, texts
from host.session.commands.dispatch import decide
from host.session.remarks import enforce_advice
from matches.replay.timeline import Timeline
from render.text import typefaces
from rules import catalogue
from rules.events import Refusal, preview
from rules.games.playthings.cards.kinds import RALLY, Card, Deck
from rules.games.playthings.pictures.symbols import symbols
from rules.games.playthings.rules.actions import Fault, parse_turn
from rules.games.playthings.rules.payment import Bill, settle
from rules.games.playthings.setup.deck_reader import shipped_deck
from rules.random_play import random_move
from rules.seats import DMO, EC, SEATS, View
from rules.setup import SetupFaults
from tests.support import Table, picture, read

HANDS = (
    "pawn knight rook bishop banner",
    "pawn king captain ravine jester",
    "pawn knight goliath bandit wizard",
    "rook bishop banner ravine guardian",
)
ORDER = " ".join(HANDS).split()
STACK = {"dmo": ORDER, "ec": ORDER}
PIKE = {"name": "Pike", "quantity": 5, "cost": 1, "worth": 1, "pattern": "x\n@"}
SNAKE = PIKE | {"pattern": "mm/mm/@m"}


def dealt(order="first", seed="example", **setup):
    """Both players hold their first five cards, and the target is 4."""
    return Table("playthings", {"stack": STACK} | setup, seed).play("Ana: 2", "Ben: 2", f"Ana: {order}")


def started(dmo=None, ec=None, **setup):
    position = {"position": {"dmo": dmo, "ec": ec}} if dmo or ec else {}
    return dealt(**position | setup).play("Ana: keep", "Ben: keep")


def hand(table, seat=DMO):
    return " ".join(table.game.observe(View.PUBLIC).hands[seat]).lower()


def standing(table):
    return {cell: piece.name for cell, piece in table.game.observe(View.PUBLIC).cells.items()}


def faults(**setup):
    with pytest.raises(SetupFaults) as caught:
        Table("playthings", setup)
    return caught.value.faults


# The opening.


def test_the_target_is_the_sum_of_two_sealed_numbers():
    table = Table("playthings")
    assert table.refused("Ana: 4") == "illegal: Your part of the target must be 2 or 3, not 4."
    assert table.told("Ana: 2", View.EC) == "Ana has submitted."
    assert table.play("/timeout Ben").waiting == ["Ben"]
    assert table.play("Ana: 3").told("Ben: 2") == "Ana chose 3 and Ben chose 2, so the target is 5."


def test_a_redraw_keeps_the_other_cards_and_ends_the_stack():
    table = dealt()
    assert table.refused("Ben: redraw king, 2 pawns") == (
        "illegal: Your hand holds 1 Pawn card, and this names 2. Your hand holds 0 King cards, and this names 1."
    )
    table.play("Ben: redraw rook and pawn", "/timeout Ana", "Ana: pass", "Ben: pass")
    assert table.timeline.moments[-4].game.observe(View.PUBLIC).hands.ec[:3] == ["Knight", "Bishop", "Banner"]
    assert hand(table) == HANDS[1] != hand(table, EC)


@pytest.mark.parametrize(
    "text", ["keep pawn rook", "pawn rook", "redraw", "keep or redraw", "no pawn", "no, redraw all"]
)
def test_an_unclear_redraw_is_refused(text):
    assert dealt().refused(f"Ana: {text}").startswith("unreadable")


def test_the_second_player_has_a_rally_for_one_turn_and_only_for_summons():
    table = started({"c2": "guardian", "e2": "wizard"}, order="second").play("Ben: pass")
    assert table.refused("Ana: c2 c3; e2 e3").endswith("A Rally pays only for summons.")
    assert "Rook, Banner and Rally to summon the Rook" in table.told("Ana: summon knight g1; summon rook h1")
    assert hand(table) == HANDS[1]


def test_nothing_moves_until_the_first_reshuffle():
    table = started().play("Ana: summon pawn a2", "Ben: summon pawn h7", *["Ana: pass", "Ben: pass"] * 2)
    assert "nothing may move in the setup cycle, which lasts until turn 8" in table.refused("Ana: a2 a3")
    assert "The setup cycle is over" in table.told("Ana: pass")
    assert standing(table.play("Ben: h7 h6")) == {"A2": "Pawn", "H6": "Pawn"}


# Actions.


def test_a_turn_is_carried_out_in_order():
    table = started({"c2": "rook", "c3": "pawn"}, {"d4": "bishop"})
    assert table.refused("Ana: c2 c4; c3 d4") == "illegal: Action 1: C3 blocks the Rook's way to C4."
    assert table.play("Ana: c3 d4; c2 c4; summon knight a1").board()[-4:] == picture("""
        4 . . Roo× Paw× . . . .
        3 . . . . . . . .
        2 . . . . . . . .
        1 Kni× . . . . . . .
    """)


@pytest.mark.parametrize(
    ("turn", "why"),
    [
        ("summon pawn a3", "1: A3 is not on your Home Row (1) or Line of Defence (2)."),
        ("summon pawn b2", "1: B2 holds your Pawn."),
        ("summon pawn a1 b1", "1: Pawn stands on one cell, not on A1 and B1."),
        ("summon rook a1", "1: your quantity of Rook is 2, and you already have that many (B3 and H6)."),
        ("summon jester a1", "1: you hold no Jester card: your hand is Pawn, Knight, Rook, Bishop and Banner."),
        ("summon pawn a1; summon pawn c1", "2: you hold 1 Pawn card, and the turn would spend more."),
        ("summon pawn a2; a2 a3", "2: the Pawn on A2 was summoned this turn, so it may not move."),
        ("h6 h5; h5 h4", "2: the Rook on H5 has moved this turn, so it may not move."),
        ("b3 b5; b2 b3", "2: B3 is closed, since a piece of yours stood there this turn."),
        ("b2 b4", "1: B3 blocks the Pawn's way to B4."),
        ("b2 c3", "1: B3 blocks the Pawn's way to C3. The Pawn may only capture on C3, which is empty."),
        ("d4 e5", "1: D5 and E4 block the King's way to E5."),
        ("b3 b2", "1: B2 holds your Pawn."),
        ("h6 h7", "1: the Rook may move to H7 but not capture there, and it holds the enemy Pawn."),
        ("b3 c4", "1: the Rook's pattern does not reach from B3 to C4."),
        ("h6 i6", "1: I6 is off the board, which runs from A1 to H8."),
        ("e4 e3", "1: E4 holds the enemy Pawn, so you have nothing there to move."),
        ("pawn b3 b4", "1: B3 holds your Rook, not your Pawn."),
        ("d4 takes rook e4", "1: E4 holds no Rook."),
        ("b3 b4 score", "1: “score” is for a move that ends on the enemy Line of Defence (row 7), not on B4."),
        ("d4 d3 pay king", "1: moving the King costs nothing, and “pay” names 1."),
        ("b3 b4 pay pawn", "1: moving the Rook takes 2 cards or one Rook card, and “pay” names 1."),
        ("b3 b4 pay pawn rally", "1: a Rally pays only for summons."),
        ("use rally", "1: you hold no rally item. A Rally in hand is spent by the summon that needs it."),
        (
            "summon knight a1; b3 b4; h6 h5",
            "3: you are one card short: moving the Rook takes 2 cards or one Rook card, "
            "on top of the actions before it.",
        ),
    ],
)
def test_a_refusal_names_the_action_and_the_cell_or_card(turn, why):
    ours, theirs = {"b2": "pawn", "b3": "rook", "h6": "rook", "d4": "king"}, dict.fromkeys(("d5", "e4", "h7"), "pawn")
    assert started(ours, theirs).refused(f"Ana: {turn}") == f"illegal: Action {why}"


def test_one_refusal_lists_every_fault():
    lines = started({"a2": "pawn"}).refused("Ana: a2 a5; summon pawn b1; sumon rook c1; summon king c3").splitlines()
    assert [line.partition("Action ")[2][0] for line in lines] == ["1", "3", "4"]
    assert "Did you mean summon?" in lines[1]
    assert "not on your Home Row" in lines[2] and "no King card" in lines[2]


def test_a_jump_needs_no_chain_and_a_bishops_chain_is_diagonal():
    table = started({"b1": "knight", "b2": "banner", "c1": "bishop", "c2": "banner"})
    assert "B2 blocks the Bishop's way to A3" in table.refused("Ana: c1 a3")
    assert {"C3", "E3"} < set(standing(table.play("Ana: b1 c3; c1 e3")))


def test_a_chain_takes_any_route_on_the_board_and_the_ecs_pattern_is_turned():
    table = started({"d3": "pike", "a6": "pike"}, {"d4": "pike", "a7": "pike"}, stack=None, deck=[SNAKE])
    table.play("Ana: d3 d5")
    assert table.refused("Ben: a7 a5") == "illegal: Action 1: A6 blocks the Pike's way to A5."
    assert "C2" in standing(table.play("Ben: d4 c2"))


def test_a_piece_swapped_onto_the_row_that_it_attacks_scores_for_its_owner():
    table = started({"d1": "jester"}, {"d2": "rook"})
    assert "swaps with Ben's Rook. Ben's Rook scores 2 on D1." in table.told("Ana: d1 d2")
    assert (table.scores, standing(table)) == ((0, 2), {"D2": "Jester"})


# Scoring, and the end.


def test_the_line_of_defence_scores_one_less_and_only_if_the_move_says_so():
    table = started({"a7": "banner", "c6": "rook", "e6": "banner"}).play("Ana: a7 a8; c6 c7 score; e6 e7")
    assert (table.scores, standing(table)) == ((3, 0), {"E7": "Banner"})


@pytest.mark.parametrize("word", ["score", "remove", "and remove it", "remove and score"])
def test_score_or_remove_changes_nothing_on_the_home_row_and_is_illegal_short_of_the_line(word):
    table = started({"h7": "banner", "c6": "rook", "e5": "banner"})
    assert table.refused(f"Ana: e5 e6 {word}").startswith("illegal")
    table.play(f"Ana: h7 h8 {word}; c6 c7 pay rook {word}")
    assert (table.scores, standing(table)) == ((2 + 1, 0), {"E5": "Banner"})


@pytest.mark.parametrize("text", ["c6 d7 and remove the enemy pawn", "c6 takes d7 and removes it", "c6 d7 remove d7"])
def test_a_removal_that_may_be_the_victims_is_not_read_as_a_score(text):
    assert started({"c6": "pawn"}, {"d7": "pawn"}).fate(text) in (None, "C6 D7?")


def test_a_card_may_be_named_remove():
    game = started(stack=None, deck=[PIKE | {"name": "Remove"}]).game
    assert str(read(game, DMO, "remove c6 c7 pay remove")) == "Remove C6 C7 pay Remove"


def test_a_match_of_revision_1_still_refuses_score_on_the_home_row(monkeypatch):
    monkeypatch.setattr(catalogue.game_class("playthings"), "latest_revision", 1)
    assert "On the Home Row a piece scores without it." in started({"h7": "banner"}).refused("Ana: h7 h8 score")


@pytest.mark.parametrize(("drop", "points"), [("once", 3 + 2 + 2), ("repeat", 3 + 2 + 1)])
def test_a_worth_drops_once_or_again_and_again(drop, points):
    eagle = {"name": "Eagle", "quantity": 1, "cost": 0, "worth": 3, "pattern": "M/./././././@"}
    table = started({"a2": "eagle"}, stack=None, deck=[eagle, PIKE | {"quantity": 4}], worth_drop=drop)
    table.play("/award Ana -9 to keep the match going")
    for here, there in ("ab", "ba", "ab"):
        table.play(f"Ana: {here}2 {here}8; summon eagle {there}2", "Ben: pass")
    assert table.scores == (points - 9, 0)


def test_the_match_ends_at_the_target_and_later_actions_do_not_matter():
    table = started({"a7": "banner", "b7": "banner"})
    assert table.refused("Ana: a7 a8; b7 b8; wait no").startswith("unreadable: Action 3")
    assert table.play("Ana: a7 a8; b7 b8; summon guardian h5").winner == "Ana"


def test_an_award_can_end_the_match_even_from_the_opening():
    assert started().play("/award Ben 4 a ruling").winner == "Ben"
    assert Table("playthings").play("/award Ben 4 a ruling", "Ana: 2", "Ben: 2").winner == "Ben"


def test_level_at_the_turn_limit_whoever_led_last_wins_even_within_a_turn():
    table = started({"a7": "pawn", "d1": "jester"}, {"d2": "pawn"}, turn_limit=1).play("Ana: d1 d2; a7 a8")
    assert (table.scores, table.winner) == ((1, 1), "Ben")


@pytest.mark.parametrize(("tie", "winner"), [("host", None), ("dmo", "Ana"), ("ec", "Ben")])
def test_if_nobody_ever_led_the_setup_settles_the_tie(tie, winner):
    table = started(turn_limit=2, tie=tie).play("Ana: pass", "Ben: pass")
    assert (table.waiting, table.winner) == ([], winner)


# Time, and invalid turns.


@pytest.mark.parametrize(("took", "reserves", "points"), [(90, 1, 0), (91, 0, 0), (180, 0, 0), (181, 0, 1)])
def test_each_further_period_uses_a_reserve_or_gives_a_point(took, reserves, points):
    table = started(reserves=1).play(f"Ana ({took}s): pass")
    assert (table.game.reserves.dmo, table.scores) == (reserves, (0, points))


def test_a_time_charges_only_the_periods_that_no_time_out_has():
    table = started(reserves=0).play("/timeout Ana", "/timeout Ana", "Ana (271s): pass", "Ben (91s): pass")
    assert table.scores == (1, 3)


@pytest.mark.parametrize("text", ["a7 a8; b7 b8", "summon pawn h5", "sorry, I fell asleep"])
def test_a_turn_so_late_that_it_loses_is_accepted_whatever_it_says(text):
    table = started({"a7": "banner", "b7": "banner"}, reserves=0).play(f"Ana (9999s): {text}")
    assert (table.scores, table.winner) == ((0, 4), "Ben")


def test_an_undo_removes_a_lateness_penalty():
    table = started(reserves=1).play("Ana (181s): pass")
    assert (table.game.reserves.dmo, table.scores) == (0, (0, 1))
    table.play("/undo", "Ana: pass")
    assert (table.game.reserves.dmo, table.scores) == (1, (0, 0))


def test_the_host_is_told_what_each_way_to_enforce_keeps_and_costs():
    table = started({"a2": "pawn", "c2": "rook"})
    refusal = table.enter("Ana (100s): a2 a3; c2 c6; summon banner h1").refusal
    assert table.named(refusal.advice).splitlines() == [
        "/enforce Ana plays the turn without action 2, and costs no reserve.",
        "/enforce Ana resubmit costs 1 reserve, leaving 1, and starts a fresh 90 seconds.",
        "The time entered is charged first: that uses 1 reserve.",
    ]
    assert refusal.question == (
        "Do you want your turn played without action 2, as “A2 A3; summon Banner H1”, "
        "or will you pay 1 reserve (you have 2) and send it again?"
    )
    assert "Jester" not in enforce_advice(table.timeline, DMO)
    table.play("/timeout Ana", "/enforce Ana")
    assert (standing(table), table.game.reserves.dmo) == ({"A3": "Pawn", "C2": "Rook", "H1": "Banner"}, 2)


def test_an_unreadable_action_is_dropped_like_an_illegal_one():
    table = started()
    table.refused("Ana: summon pawn a2\nsummon ba c2 maybe")
    assert standing(table.play("/enforce Ana")) == {"A2": "Pawn"}


def test_no_struck_action_is_played_when_the_turn_is_enforced():
    table = started({"a2": "pawn", "b2": "pawn"})
    assert "Struck-through" in table.refused("Ana: ~~pass; a2 a3; pass~~ b2 b3")
    assert standing(table.play("/enforce Ana")) == {"A2": "Pawn", "B3": "Pawn"}


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("I'll summon pawn c2, then a2 a3, b2 b9 zigzag thanks", "summon Pawn C2; A2 A3"),
        ("> b2 b3\na2 a3", "A2 A3"),
        ("summon pawn c2 pay kinght; a2 a3", "A2 A3"),
        ("a2 a3, not", "pass"),
    ],
)
def test_an_enforced_turn_keeps_just_the_actions_that_were_read_whole(text, played):
    table = started({"a2": "pawn", "b2": "pawn"})
    table.refused(f"Ana: {text}")
    assert table.play("/enforce Ana").timeline.entries[-1]["move"] == played


def test_the_time_of_an_unreadable_turn_is_in_the_hosts_advice():
    assert "that uses 2 reserves" in decide(started().timeline, "Ana (200s): rook zigzags").refusal.advice


@pytest.mark.parametrize(("text", "kind"), [("b2 b6", "illegal"), ("b2 b6; rook zigzags", "unreadable")])
def test_only_a_turn_that_is_all_read_is_asked_to_pay(text, kind):
    refusal = decide(started({"b2": "pawn"}).timeline, f"Ana: {text}").refusal
    assert (refusal.kind, bool(refusal.question)) == (kind, kind == "illegal")


def test_an_apology_between_two_actions_is_not_skipped():
    assert "“sorry”" in started({"a2": "pawn", "b2": "pawn"}).refused("Ana: a2 a3, sorry, b2 b3")


def test_a_resubmission_costs_a_reserve_and_starts_a_fresh_period():
    table = started(reserves=2)
    table.refused("Ana (100s): summon rook a5")
    assert table.refused("/enforce Ana again").startswith("usage")
    assert table.play("/enforce Ana resubmit").waiting == ["Ana"]
    refusal = table.enter("Ana: summon rook a4").refusal
    assert "no reserve left" in refusal.advice and refusal.question.endswith("it is to be played as a pass.")
    assert table.refused("/enforce Ana resubmit") == "illegal: Ana has no reserve left, and a resubmission costs one."
    assert table.play("Ana (91s): pass").scores == (0, 1)


@pytest.mark.parametrize(
    ("before", "took", "what", "left"),
    [
        ([], None, "a reserve for sending it again", 2),
        ([], 90, "a reserve for sending it again", 2),
        ([], 200, "a reserve for sending it again, and 2 periods for its 200 seconds", 0),
        (["/timeout Ana"], 200, "a reserve for sending it again, and 1 period for its 200 seconds", 0),
    ],
)
def test_the_price_of_a_retry_is_what_a_fix_then_charges(before, took, what, left):
    table = started().play(*before)
    table.refused(f"Ana ({took}s): summon rook a5" if took else "Ana: summon rook a5")
    slip, price = len(table.timeline.entries) - 1, table.game.in_play.price_of_retry(DMO, took)
    assert price == (what, "resubmit")
    table.play("Ana (30s): summon rook a1", f"/fix after {slip} /enforce Ana {price.choice}")
    assert (table.game.reserves.dmo, standing(table), table.waiting) == (left, {"A1": "Rook"}, ["Ben"])


@pytest.mark.parametrize(
    ("reserves", "took", "what"),
    [
        (0, 5, "a reserve for sending it again (none is left)"),
        (1, 100, "a reserve for sending it again (none is left after its time), and 1 period for its 100 seconds"),
    ],
)
def test_a_retry_with_no_reserve_to_pay_for_it_offers_no_enforcement(reserves, took, what):
    table = started(reserves=reserves)
    table.refused(f"Ana ({took}s): summon rook a5")
    assert table.game.in_play.price_of_retry(DMO, took) == (what, "")
    assert "no reserve left" in table.refused("/enforce Ana resubmit")


def test_a_retry_has_no_price_in_the_opening_or_out_of_turn():
    assert dealt().game.in_play.price_of_retry(DMO, 200) is None
    assert started().game.in_play.price_of_retry(EC, 200) is None


# Reading.


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("Summon a Knight on C2, discarding Pawn and Rook", "summon Knight C2 pay Pawn, Rook"),
        ("discard pawn + rook to summon kni 2c.", "summon Knight C2 pay Pawn, Rook"),
        ("summon knight c2 with 2 pawns", "summon Knight C2 pay Pawn, Pawn"),
        ("summon knight c2 (pay pawn x2)", "summon Knight C2 pay Pawn, Pawn"),
        ("place a pawn on a2 and a banner on b2", "summon Pawn A2; summon Banner B2"),
        ("move my pawn b2 to b4 and score", "Pawn B2 B4 score"),
        ("1. **b2-b4**\n2. ||c2 → c3|| (edited)", "B2 B4; C2 C3"),
        ("b2b4, rook c2-c3 paying rook, then summon pawn a1", "B2 B4; Rook C2 C3 pay Rook; summon Pawn A1"),
        ("Action 1: b2, b4\nAction 2: c2xd3\nEnd turn", "B2 B4; C2 D3 takes a piece"),
        ("Action 1. b2 b4\nAction 2. c2 c3", "B2 B4; C2 C3"),
        ("1) b2 b4 2) c2 c3, 3. summon pawn a1", "B2 B4; C2 C3; summon Pawn A1"),
        ("capture c3 with b2", "B2 C3 takes a piece"),
        ("take the rook on c3 with my pawn on b2", "Pawn B2 C3 takes Rook"),
        ("b2 b4, discard rook and pawn to summon knight c2", "B2 B4; summon Knight C2 pay Rook, Pawn"),
        ("pawn b2 captures the enemy rook on c3", "Pawn B2 C3 takes Rook"),
        ("king d4 d5 for free", "King D4 D5 pay nothing"),
        ("@Host I'll pass this turn.", "pass"),
    ],
)
def test_a_turn_is_read_as_players_write_it(text, means):
    game = started().game
    assert str(read(game, DMO, text)) == means
    assert read(game, DMO, means) == read(game, DMO, text) == read(game, DMO, means.lower())


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("summon ba c2", "could be “summon Banner C2” or “summon Bandit C2”"),
        ("ban c2", "“ban” could be Banner or Bandit"),
        ("summon knigt c2 pay pwan", "Could not read “knigt” and “pwan”. Did you mean Knight and Pawn?"),
        ("knight c2", "Write an action as “summon knight c2”"),
        ("a2 a3 or a2 a4", "Could not read “or”"),
        ("a2 takes a3", "A3 holds no piece to take"),
        ("a2 a3 a4", "Action 1: This is not a whole move"),
        ("a2 a3 c2 c3", "Action 1: This is not a whole move"),
        ("don't summon pawn b2", "Could not read “dont”"),
        ("~~a2 a3~~", "Struck-through text is never read"),
        ("a2 a3; pass", "“pass” is a whole turn"),
        ("a2 a3 pay 1 card", "Could not read “card”"),
        ("summon knight c2 pay pawn 2 rook", "pay Pawn, Rook, Rook” or “summon Knight C2 pay Pawn, Pawn, Rook”"),
        ("summon knight c2 pawn rook", "“pay” and the cards"),
        ("**", "Name an action"),
        ("a2 a3; " * 41, "at most 40 actions"),
    ],
)
def test_doubtful_words_are_never_guessed_at(text, why):
    assert why in started({"a2": "pawn"}).refused(f"Ana: {text}")


def test_any_jumble_of_words_is_refused_or_reads_back_the_same():
    words = "summon pay score takes use rally pass and then , ; from to with x2 2 pawn rook ba a2 a3 c1 z9 move nothing"
    game, luck, legal = started({"a2": "pawn"}).game, random.Random(1), 0
    for _ in range(1500):
        try:
            move = read(game, DMO, " ".join(luck.choices(words.split(), k=luck.randint(1, 6))))
            assert parse_turn(str(move), game.deck) == move
            legal += bool(game.play(DMO, move, None))
        except Refusal as refusal:
            assert catalogue.find_rule(
                catalogue.qualified("playthings", refusal.rule), catalogue.pages("playthings", {})
            )
    assert legal


# A host's own deck.


def test_a_deck_may_be_typed_loosely_and_is_kept_tidy():
    typed = {"Name": " Fire  Ant", "QUANTITY": "5", "cost": 1.0, "worth": 1, "traits": "Free move", "symbol": "♥"}
    table = started(stack=None, deck={"deck": [typed | {"pattern": "m m m\n. m .\n. @ .\n"}]})
    (card,) = table.timeline.now.setup["deck"]
    assert (card["name"], card["pattern"], card["traits"]) == ("Fire Ant", "mmm\n.m.\n.@.\n", ["free-move"])
    assert table.told("Ana: summon fire ant a1 pay fire").startswith("Ana summons a Fire Ant on A1.")


def test_a_card_may_be_named_like_a_keyword_or_like_the_start_of_another():
    deck = [PIKE | {"name": name, "quantity": n} for name, n in (("Swap", 2), ("Cloak and Dagger", 2), ("Cloak", 1))]
    game = started(stack=None, deck=deck).game
    turn = read(game, DMO, "summon cloak and dagger a1 pay swap and summon swap b1 pay cloak")
    assert str(turn) == "summon Cloak and Dagger A1 pay Swap; summon Swap B1 pay Cloak"


def test_every_fault_of_a_deck_is_named_at_once():
    deck = [
        PIKE | {"cost": "two", "pattern": "xq\n.."},
        PIKE | {"name": "pike", "quantity": 2, "trait": "shy"},
        {"name": "Rally", "quantity": 1, "cost": 1, "traits": ["shi"], "pattern": "x @"},
    ]
    assert faults(deck=deck) == [
        "deck: card 1 (Pike): its cost must be a whole number from 0 to 99, not “two”.",
        "deck: card 1 (Pike): its pattern holds q, but is made of @ . m c x s M C X S, "
        "and needs one @ for the piece, and has none.",
        "deck: card 2 (pike): “trait” is no key of a card (did you mean traits?).",
        "deck: card 2 (pike): card 1 has the same name.",
        "deck: card 3: it has no worth.",
        "deck: card 3: its name “Rally” would be read as a word of the notation.",
        "deck: card 3: its pattern is on one line: write | after the colon, or part its rows with /.",
        "deck: card 3: its traits are faulty: “shi” is no trait (did you mean shy?).",
        "deck: the quantities add up to 8, but hands of five need a multiple of five.",
    ]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"pattern": " m\n@ "}, "do not line up"),
        ({"pattern": "m\ncmc\n@"}, "row 2 is 3 wide, and row 1 is 1"),
        ({"pattern": "m" * 27 + "@"}, "larger than 26 by 26"),
        ({"name": "R2"}, "would be read as a cell"),
        ({"name": "Pike; Rook"}, "hold only letters"),
        ({"traits": ["flow", "gate"]}, "cannot join flow with gate"),
        ({"quantity": True}, "whole number"),
    ],
)
def test_a_faulty_card_is_refused(change, why):
    (fault,) = faults(deck=[PIKE | change])
    assert why in fault


def test_a_deck_holds_at_most_100_cards():
    assert "add up to 105" in faults(deck=[PIKE, PIKE | {"name": "Drum", "quantity": 100}])[0]


@pytest.mark.parametrize("value", [7, "text", [7], [[]], {"dmo": 7}, {"dmo": [[]]}, {"dmo": {7: {}}}, [{7: None}]])
@pytest.mark.parametrize("key", ["deck", "stack", "position"])
def test_a_value_of_the_wrong_shape_is_a_fault_and_no_crash(key, value):
    assert faults(**{key: value})[0].startswith(f"{key}: ")


def test_a_faulty_stack_or_position_is_refused():
    position = {"dmo": {"a8": "pawn", "b2": "king", "c2": "king", "d4 d5": "rook"}, "ec": {"B2": "pawn", "j1": "ba"}}
    assert faults(stack={"dmo": ORDER[1:], "ec": ["king", *ORDER[1:]]}, position=position) == [
        "stack: dmo: it lists 19 cards, but needs whole decks of 20.",
        "stack: ec: cards 1 to 20 hold 2 of Pawn, not 3; 2 of King, not 1.",
        "position: dmo: A8 is on the enemy Home Row.",
        "position: dmo: Rook stands on one cell, not on D4 D5.",
        "position: dmo: 2 of King is more than its quantity, 1.",
        "position: ec: “ba” could be Banner or Bandit.",
        "position: B2 is given twice.",
    ]


def test_an_odd_deck_is_allowed_with_doubts():
    model = catalogue.game_class("playthings").setup_model()
    assert model.checked({}).doubts() == []
    dear, lost = model.checked({"deck": [PIKE | {"cost": 5, "pattern": "m/M/@"}]}).doubts()
    assert "takes 6 cards to summon" in dear and "1 mark that no move can reach" in lost


def deck_warnings(game_id, deck):
    """The deck's stand-in rules, and the card sheets' note of stand-ins."""
    table = Table(game_id, {"deck": deck})
    rules = table.timeline.pages(table.timeline.now)[game_id].rules
    notes = {note for sheet in table.game.observe(View.PUBLIC).sheets for note in sheet.notes if "Stand-ins" in note}
    return [rule.text for rule in rules if rule.source == "stand-in"], list(notes)


@pytest.mark.parametrize("game_id", ["playthings", "playthings-final"])
@pytest.mark.parametrize("change", [{"name": "Squire"}, {"cost": 4}, {"worth": 9}, {"pattern": "x/x/x/@"}])
def test_of_an_edited_deck_only_the_cards_left_as_shipped_are_called_stand_ins(game_id, change):
    first, second, *rest = shipped_deck(game_id)
    edited = first | change
    (rule,), (note,) = deck_warnings(game_id, [edited, second | {"symbol": "♥"}, *rest])
    assert edited["name"] not in rule and all(card["name"] in rule for card in (second, *rest))
    assert "12 kinds" in note


@pytest.mark.parametrize(
    "card",
    [
        PIKE | {"name": "Elk", "pattern": "...../..m../.cmc./..@.."},
        PIKE | {"name": "Elk", "level_pattern": "..x../..x../xx@xx"},
        PIKE | {"name": "King", "pattern": "xxx/x@x/xxx"},
        PIKE | {"name": "Banner"},
        PIKE | {"name": "Elk", "worth": 2},
    ],
)
def test_a_card_of_the_hosts_own_that_happens_to_be_like_one_of_ours_is_no_stand_in(card):
    assert deck_warnings("playthings", [SNAKE, card]) == ([], [])


def test_the_warning_goes_once_every_pattern_is_the_hosts_own():
    deck = [card | {"pattern": SNAKE["pattern"]} for card in shipped_deck("playthings")]
    assert deck_warnings("playthings", deck) == deck_warnings("playthings", [PIKE]) == ([], [])


def test_a_replay_does_not_parse_the_shipped_deck():
    opening = Table("playthings").timeline.entries[0]
    shipped_deck.cache_clear()
    Timeline().after(opening)
    assert shipped_deck.cache_info().misses == 0


# Chance and secrets.


def test_an_undo_does_not_change_what_is_drawn_next():
    table = started(stack=None).play(*["Ana: pass", "Ben: pass"] * 3)
    reshuffled = hand(table.play("Ana: pass"))
    table.play("/undo")
    assert hand(table.play(f"Ana: {list(table.game.in_play.moves(DMO))[1]}")) == reshuffled


def test_the_order_of_the_undrawn_cards_shows_to_nobody():
    def seen(order):
        table, shown = dealt(stack={"dmo": order, "ec": order}), []
        for line in ("Ana: keep", "Ben: keep", "Ana: summon king a1", "/enforce Ana", "Ben: summon pawn h7", "/undo"):
            table.enter(line)
            shown += [
                texts.posts_for(table.timeline, len(table.timeline.entries) - 1),
                table.game.observe(View.HOST).hints,
            ]
            shown += [(table.game.scene(view), table.game.observe(view).hands, table.latest(view)) for view in View]
        shown += [preview(decide(table.timeline, "Ben: pass").events), table.game.observe(View.PUBLIC).sheets]
        frame = pictures.bare_frame(table.timeline, table.timeline.now.position, View.PUBLIC)
        return [*shown, texts.posts_for(table.timeline, 0), pictures.png_of(frame)]

    assert seen(ORDER) == seen(ORDER[:10] + ORDER[:9:-1]) != seen(ORDER[:5] + ORDER[:4:-1])


def test_a_dry_run_stops_before_the_draw():
    told = preview(decide(started().timeline, "Ana: pass").events)
    assert len(told) == 2 and told[0] == f"{DMO} passes." and f"{DMO}'s next hand" in told[1]


# Properties.


@pytest.mark.parametrize("game_id", ["playthings", "playthings-final"])
@pytest.mark.parametrize("seed", range(2))
def test_cards_are_conserved_in_random_play(game_id, seed):
    items = {"items": {"dmo": ["starter", "trade", "rally"], "ec": ["trade"]}} if "final" in game_id else {}
    game, luck = Table(game_id, {"turn_limit": 40} | items, str(seed)).game, random.Random(seed)
    hands = {seat: [] for seat in SEATS}
    while not game.outcome:
        seat = next(iter(game.waiting()))
        before, (game, _) = game, game.play(seat, read(game, seat, random_move(game, seat, luck)), None)
        if not hasattr(before, "table"):
            continue
        pile = before.table.piles[seat]
        if game.turn is not seat:
            hands[seat].append(pile.hand)
            discarded = [name for held in hands[seat][4 * (pile.shuffles - 1) :] for name in held]
            assert Counter(discarded) + Counter(pile.undrawn) == Counter(pile.cards)
            assert (len(pile.cards), len(pile.hand)) == (20, 5)
        pieces = Counter((u.owner, u.card.name) for c, u in game.table.units.items() if c <= (u.other_half or c))
        assert all(count <= game.table.piles[owner].cards.count(name) for (owner, name), count in pieces.items())
    assert min(map(len, hands.values())) > 4


def ways_to_pay(spare, bill):
    """Every payment that the rules allow, by trying every choice of cards."""
    name, cost = bill.card.name, bill.card.cost if bill.summons else bill.card.move_cost
    for cards in {tuple(sorted(c)) for size in range(len(spare) + 1) for c in combinations(spare, size)}:
        own = Counter([name] * bill.summons)
        if bill.summons:
            allowed = name in cards and len(cards) == cost + 1
        else:
            allowed = RALLY not in cards and (len(cards) == cost or (cost > 0 and cards == (name,)))
        if allowed and (bill.named is None or Counter(cards) == own + Counter(bill.named)):
            yield cards


def fewest_rallies(spare, bills):
    if not bills:
        return 0
    after = {way: list((Counter(spare) - Counter(way)).elements()) for way in ways_to_pay(spare, bills[0])}
    totals = [(way.count(RALLY), fewest_rallies(rest, bills[1:])) for way, rest in after.items()]
    return min((now + later for now, later in totals if later is not None), default=None)


def test_the_payment_found_agrees_with_trying_every_payment():
    luck, outcomes = random.Random(5), Counter()
    for _ in range(2500):
        kinds = [Card(name, 5, luck.randint(0, 3), 1, "@", traits=("free-move",) * (name == "D")) for name in "ABCD"]
        held = (*luck.choices("ABCD", k=5), *[RALLY] * luck.randint(0, 2))
        bills = [
            Bill(
                card, luck.random() < 0.4, tuple(luck.sample(held, luck.randint(0, 2))) if luck.random() < 0.2 else None
            )
            for card in luck.choices(kinds, k=luck.randint(1, 4))
        ]
        paid = settle(held, bills)
        rallies = None if isinstance(paid, Fault) else sum(cards.count(RALLY) for cards in paid)
        assert rallies == fewest_rallies(held, bills)
        if rallies is not None:
            assert all(tuple(sorted(cards)) in ways_to_pay(held, bill) for cards, bill in zip(paid, bills, strict=True))
            assert Counter(name for cards in paid for name in cards) <= Counter(held)
        outcomes[rallies] += 1
    assert set(outcomes) == {None, 0, 1, 2}


def test_the_listed_moves_are_just_the_single_actions_that_are_accepted():
    game = started({"b6": "pawn", "d4": "king", "g5": "knight"}, {"c7": "rook", "e4": "pawn"}).game
    cells = [f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 9)]
    tried = [f"{source} {to}{score}" for source in ("B6", "D4", "G5") for to in cells for score in ("", " score")]
    accepted = {"pass"}
    for text in tried + [f"summon {name} {cell}" for name in game.deck.kinds for cell in cells]:
        try:
            game.play(DMO, read(game, DMO, text), None)
            accepted.add(text)
        except Refusal:
            continue
    # On the Home Row, “score” only spells the same move another way.
    accepted.remove("B6 B8 score")
    assert {str(move) for move in game.in_play.moves(DMO)} == accepted > {"B6 C7 score", "B6 B8"}


# Pictures.


def test_each_kind_has_a_symbol_of_its_own_that_the_font_can_draw():
    cards = {card["name"]: card for game in ("playthings", "playthings-final") for card in shipped_deck(game)}
    own = [PIKE | {"name": name} for name in ("Pike", "Pixie", "Pi", "P")]
    glyphs, letters = zip(*symbols(Deck([*cards.values(), *own])).values(), strict=True)
    assert len(cards) == 18
    assert len({g for g in glyphs if typefaces.has_letter(typefaces.SHIPPED.bold, g[0])}) == len(set(letters)) == 22


def test_each_card_has_its_words_and_its_picture():
    glossary = Table("playthings").game.observe(View.PUBLIC).glossary
    king = "Cost 3, worth 2, quantity 1; moving it costs nothing. It moves or captures 1 in any direction."
    assert glossary["King"].text == king
    assert glossary["Pawn"].text.endswith("It moves up to 2 forward; it captures 1 diagonally forward.")
    assert (glossary["Jester"].sheet.title, len(glossary["Jester"].sheet.boards)) == ("Jester", 1)
    assert "Lava" not in glossary
    assert len(Table("playthings-final").game.observe(View.PUBLIC).glossary["SeeSaw"].sheet.boards) == 2


def test_the_sheets_show_every_card_and_only_the_host_sees_the_stack():
    game = Table("playthings", {"stack": STACK}).game
    public = game.observe(View.PUBLIC).sheets
    assert [board.title.split()[0] for sheet in public for board in sheet.boards] == list(game.game.deck.kinds)
    assert all("Stand-ins" in sheet.notes[-1] for sheet in public)
    assert [sheet.title for sheet in game.observe(View.HOST).sheets[len(public) :]] == [
        "The DMO's stack",
        "The EC's stack",
    ]
    assert "Stand-ins" not in Table("playthings", {"deck": [PIKE]}).game.observe(View.PUBLIC).sheets[0].notes[-1]
