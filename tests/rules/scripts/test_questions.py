"""What a script can ask, and what it gets."""

import pytest

from rules.events import Refusal
from rules.seats import Seat, View
from tests.rules.scripts.support import Scripted, fault_in, given

THREE_KINDS = '["pass", ("drop", ["A1", "B2"]), ("move", ["C3"], "to", ["D4", "A1"])]'


@pytest.mark.parametrize(
    ("options", "typed", "expected"),
    [
        ('"pass"', "Pass.", "'pass'"),
        ("7", "7", "7"),
        ('{"C3", "D4"}', "c3", "'C3'"),
        ("players", "ben", "Ben"),
        ('("accuse", players, TEXT)', "accuse Ben he lied to Ana", "('accuse', Ben, 'he lied to Ana')"),
        ('(players, ["+", "-"], range(3))', "Ben - 2", "(Ben, '-', 2)"),
        ('("bid", range(1, 9))', "bid 5", "('bid', 5)"),
        ('("bid", range(1, 9))', "5", "('bid', 5)"),
        ('["fold", range(10**9)]', "123456789", "123456789"),
        ("range(-3, 4)", "-2", "-2"),
        ("[0.5, 2.0]", "2", "2.0"),
        ("[True, False]", "yes", "True"),
        ('["7", "8"]', "7", "'7'"),
        (THREE_KINDS, "c3 to d4", "('move', 'C3', 'to', 'D4')"),
        (THREE_KINDS, "b2", "('drop', 'B2')"),
        ('several(["C3", "C4", "D4"], 3)', "d4 c3 c4", "['D4', 'C3', 'C4']"),
        ("several([1, 1, 2], 0, 2)", "1 1", "[1, 1]"),
        ("several([1, 1, 2], 0, 2)", "none", "[]"),
        ('(several([1, 2, 3], 1, 2), "for", several([4, 5], 0, 2))', "2 1 for none", "([2, 1], 'for', [])"),
        ('several([("A1", 1), ("B2", 2)], 2)', "B2 2 A1 1", "[('B2', 2), ('A1', 1)]"),
        ('[("a", ("b", [1, 2]))]', "a b 2", "('a', ('b', 2))"),
        ('["pass", several([], 1, 0)]', "pass", "'pass'"),
        ('{"rock": 1, "paper": 2}.keys()', "paper", "'paper'"),
        ('["big red dog", "big cat"]', "Big Red Dog", "'big red dog'"),
        ("CARDS", "Q♠", "'QS'"),
        ('["pass", ("play", CARDS[-8:])]', "king of spades", "('play', 'KS')"),
        ("TEXT", "Purple  Walrus, 7", "'Purple  Walrus, 7'"),
        ('["pass", range(5), TEXT]', "15", "'15'"),
        ('["pass", TEXT]', "pa", "'pa'"),
        ("lambda p: [p.score]", "0", "0"),
    ],
)
def test_a_move_arrives_as_the_options_have_it(options, typed, expected):
    assert given(options, typed) == expected


@pytest.mark.parametrize(
    ("options", "typed", "kind"),
    [
        ("range(1, 9)", "9", "illegal"),
        ("several([1, 1, 2], 2)", "2 2", "illegal"),
        ("several([1, 2, 3], 2)", "1", "unreadable"),
        ('[("bid", range(9)), ("raise", range(9))]', "5", "ambiguous"),
        ("(several(range(9), 1, 2), several(range(9), 1, 2))", "1 2 3", "ambiguous"),
        ('[7, "7"]', "7", "ambiguous"),
    ],
)
def test_any_other_move_is_refused(options, typed, kind):
    assert Scripted(f"ask(dmo, 'move', {options})").refused(f"Ana: {typed}").startswith(kind)


def test_the_order_of_the_options_tells_a_player_nothing():
    refusals = {Scripted("ask(dmo, 'pick', shuffled('xyzw'))", seed=seed).refused("Ana: 5") for seed in "abcd"}
    assert len(refusals) == 1 and "“w”, “x”, “y” or “z”" in refusals.pop()


def test_a_move_is_posted_unless_it_is_secret_which_a_function_decides_move_by_move():
    table = Scripted("for p in turns(dmo, 2): ask(p, 'move', ['up', 'down'], secret=lambda p, move: move == 'down')")
    assert table.told("Ana: up") == "Ana: up"
    assert table.told("Ben: down", View.DMO) == "Ben's move is in."
    assert "down" in " ".join(table.heard(View.EC))


def test_both_are_sealed_may_change_their_move_and_arrive_as_a_dict_by_player():
    table = Scripted("note(repr(ask_both('bid', range(9))))")
    assert (table.told("Ben: 3"), table.waiting) == ("Ben has submitted.", ["Ana"])
    assert table.told("Ben: 4") == ""
    assert table.told("Ana: 1") == "Ana: 1 Ben: 4"
    assert table.heard(View.HOST)[-1] == "{Ana: 1, Ben: 4}"


def test_a_player_whose_options_are_none_is_not_asked():
    table = Scripted("note(repr(ask_both('bid', lambda p: None if p is dmo else [1], missed=0)))")
    assert table.waiting == ["Ben"] and table.refused("Ana: 1").startswith("out-of-turn")
    assert table.play("Ben: 1").heard(View.HOST)[-1] == "{Ana: None, Ben: 1}"


def test_in_a_silent_question_both_seem_awaited_until_both_are_in():
    table = Scripted("ask_both('bid', range(9), silent=True, missed=0)")
    step = table.timeline.now.position.step
    assert (table.told("Ben: 3"), table.waiting, table.timeline.now.position.step) == ("", ["Ana", "Ben"], step)
    assert table.refused("/timeout Ben") == "out-of-turn: Ben is not awaited."
    assert table.told("/timeout Ana") == "Ana ran out of time. Ben: 3"


def test_a_race_takes_the_first_answer_or_none_once_both_are_timed_out():
    table = Scripted("for _ in 'ab': note(repr(race('buzz', range(9))))")
    assert table.play("Ben: 3").heard(View.HOST)[-1] == "(Ben, 3)"
    assert table.play("/timeout Ben").waiting == ["Ana"] and table.refused("Ben: 3").startswith("out-of-turn")
    assert table.play("/timeout Ana").heard(View.HOST)[-1] == "(None, None)"


def test_the_host_is_asked_and_nothing_of_it_is_posted():
    table = Scripted("note(repr(ask_host('Who was funnier?', [players, 'neither'])))")
    assert table.json()["question"] == {"prompt": "Who was funnier?", "options": ["Ana", "Ben", "neither"]}
    assert (table.waiting, table.json(View.PUBLIC)["question"]) == ([], None)
    assert table.refused("Ana: Ana").startswith("out-of-turn") and table.refused("/answer 7").startswith("unreadable")
    assert table.told("/answer be") == "Play goes on." and "Ben" in table.heard(View.HOST)
    assert table.refused("/answer Ben") == "illegal: The script is not asking you anything just now."


def test_missed_is_given_for_a_time_out_or_an_enforced_move_and_the_dmos_is_worked_out_first():
    text = """
        order = []
        note(repr(ask_both("bid", [1], missed=lambda p: order.append(p) or len(order))))
    """
    table = Scripted(text).play("/timeout Ben")
    assert table.refused("Ana: 2").startswith("illegal")
    assert table.told("/enforce Ana") == "Ana's message was invalid. Ben ran out of time."
    assert table.heard(View.HOST)[-1] == "{Ana: 1, Ben: 2}"


def test_without_missed_a_time_out_is_a_warning_and_a_late_move_stands():
    table = Scripted("clock(10)\nask(dmo, 'go', [1])\nask(dmo, 'go', [1], missed=None)")
    assert "warned" in table.told("/timeout Ana") and "warned" in table.told("Ana (11s): 1")
    assert table.refused("Ana (11s): 1").startswith("late")
    assert table.told("/enforce Ana") == "Ana ran out of time."


def test_a_miss_in_a_secret_question_looks_like_a_move():
    text = "ask(dmo, 'hide', [1, 2], secret=True, missed=1)"
    assert Scripted(text).told("/timeout Ana", View.EC) == Scripted(text).told("Ana: 2", View.EC)


def test_the_bank_pays_for_time_beyond_the_clock_and_a_time_out_empties_it():
    table = Scripted("clock(10, bank=30)\nfor _ in range(3): ask(dmo, 'go', [1], missed=1); note(dmo.took)")
    assert table.refused("Ana (41s): 1").startswith("late")
    assert table.play("Ana (25s): 1").prompts["Ana"].seconds == 25 and table.heard(View.HOST)[-1] == "25"
    assert table.play("/timeout Ana").prompts["Ana"].seconds == 10 and table.heard(View.HOST)[-1] == "10"


def test_on_the_same_clock_time_counts_from_the_first_question_and_is_paid_for_once():
    text = """
        clock(10, bank=30)
        ask(dmo, "pick", [1], seconds=20)
        ask(dmo, "place", [1], same_clock=True, missed=1)
    """
    table = Scripted(text).play("Ana (25s): 1")
    assert table.prompts["Ana"].seconds == 50
    assert table.play("Ana (28s): 1").prompts["Ana"].seconds == 10 + 22


def test_the_hosts_limit_replaces_the_clock_and_scales_other_times():
    text = "clock(60)\nask_both('go', [1], seconds=lambda p: 30 if p is dmo else 120)"
    table = Scripted(text, {"turn_seconds": 90})
    assert [prompt.seconds for prompt in table.prompts.values()] == [45, 180]
    assert [prompt.seconds for prompt in table.play("/clock limit none").prompts.values()] == [None, None]


def test_a_timed_move_needs_its_time_and_is_not_logged_without_it():
    table = Scripted("ask(dmo, 'go', [1], timed=True)\nsay(dmo.took)")
    assert table.refused("Ana: 2").startswith("illegal")
    with pytest.raises(Refusal, match=r"\(12s\): 1"):
        table.enter("Ana: 1")
    assert table.told("Ana (7s): 1") == "Ana: 1 7"


def test_a_check_runs_on_a_copy_that_is_thrown_away():
    text = """
        table.tries = 0
        def check(p, move):
            table.tries += 1
            say("never posted")
            return None if move > 1 else "Too low."
        ask(dmo, "go", range(4), check=check)
        say(table.tries)
    """
    table = Scripted(text)
    assert table.refused("Ana: 1") == "illegal: Too low."
    assert [str(move) for move in table.game.moves(table.game.turn)] == ["2", "3"]
    assert table.told("Ana: 2") == "Ana: 2 0"


@pytest.mark.parametrize("keyword", ["check", "secret"])
def test_a_draw_in_a_check_or_a_secret_is_a_fault(keyword):
    fault = fault_in(f"def f(p, move):\n    roll(6)\nask(dmo, 'go', [1], {keyword}=f)", "Ana: 1")
    assert fault.line == 2 and "may not draw" in fault.message


def test_a_win_ends_the_match_even_inside_a_try_and_a_ties_cause_is_not_told():
    assert Scripted("try:\n    win(ec, 'luck')\nexcept BaseException:\n    pass").winner == "Ben"
    tied = Scripted("ask(dmo, 'go', [1])\nwin(None, 'more points')")
    assert "more points" not in tied.told("Ana: 1") and (tied.waiting, tied.winner) == ([], None)
    assert tied.play("/winner Ana a coin").winner == "Ana"


@pytest.mark.parametrize(
    ("options", "later", "typed", "move"),
    [("('remove', ['C3'])", "move", "move c3", "remove C3"), ("['reduce', 'pass']", "red", "red", "reduce")],
)
def test_a_word_of_the_game_that_is_not_offered_now_is_not_taken_for_another(options, later, typed, move):
    assert Scripted(f"ask(dmo, 'go', {options})").fate(typed) == move
    assert Scripted(f"ask(dmo, 'go', {options})\nask(ec, 'go', {later!r})").fate(typed) != move


def test_a_slip_in_a_long_code_is_refused_in_a_sentence_without_trying_every_order():
    table = Scripted("ask(dmo, 'guess', (['red', 'blue', 'green'],) * 12)")
    assert table.refused("Ana: " + "red " * 11).endswith(f"Write a move such as “{' '.join(['red'] * 12)}”.")
    assert table.fate("Red, " * 11 + "BLUE") == "red " * 11 + "blue"


def test_the_last_word_of_a_name_is_a_likely_move_and_nothing_is_none():
    assert Scripted("ask(dmo, 'go', (['Cat Burglar', 'Guard'], [1, 2]))").fate("burglar 2") == "Cat Burglar 2?"
    assert Scripted("ask(dmo, 'go', ('discard', several([1, 2], 0, 2)))").fate("discard nothing") == "discard none"


def test_clicks_name_the_board_or_the_piece_where_the_options_do():
    boards = "north, south = Board(2, 2, 'North'), Board(2, 2, 'South: Ana')\nnorth['A1'] = Piece(dmo, 'Spy')\n"

    def clicked(options, text, spot):
        return Scripted(f"{boards}ask(dmo, 'go', {options})").game.after_click(text, [spot])

    assert Scripted(boards).game.scene(View.HOST).boards[0].click == "North {cell}"
    assert clicked("(['North', 'South'], north.cells)", "", "South: Ana B1") == "South B1"
    assert clicked("(['North', 'South'], north.cells)", "South", "South: Ana B1") == "South B1"
    assert clicked("('drop', north.cells)", "drop", "North B1") == "drop B1"
    assert clicked("(['Spy', 'Cook'], [1, 2])", "", "North A1") == "Spy"
    game = Scripted("ask(dmo, 'go', [('Spy', 'up', 1), ('Cook', 'down', 2), 'pass'])").game
    assert list(game.click_words(Seat.DMO)) == ["pass", "Spy", "Cook", "up", "down", "1", "2"]
