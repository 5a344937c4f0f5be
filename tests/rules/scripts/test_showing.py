"""What each viewer is shown of a script, and what the host can overrule."""

import pytest

from rules.scripts.source import Script
from rules.seats import View
from tests.rules.scripts.support import Scripted

HOLDINGS = """
    dmo.chips, ec.chips, dmo.hand, ec.hand, dmo.motto = 3, 4.5, [1, 2], ["Cat"], "Go"
    table.pot, table.deck, table.lead, table.gone, dmo.secret = 0, [5, 6, 7], ec, None, 9
    show("chips", "motto", "pot", "lead", "gone", "unset")
    show("hand", to="owner")
    show("deck", to="host")
"""


def test_only_what_is_shown_is_seen_and_a_hidden_list_gives_its_length():
    table = Scripted(HOLDINGS)
    counters = {"Ana chips": 3, "Ben chips": 4.5, "Ana motto": "Go", "pot": 0, "lead": "Ben"}
    assert (table.json()["counters"], table.json()["scores"]) == (counters, None)
    assert table.json()["piles"] == {"Ana hand": ["1", "2"], "Ben hand": ["Cat"], "deck": ["5", "6", "7"]}
    assert table.json(View.DMO)["piles"] == {"Ana hand": ["1", "2"], "Ben hand": [None], "deck": [None] * 3}


def test_show_again_changes_who_sees_and_a_score_can_be_hidden_too():
    table = Scripted("dmo.score = 2\nshow('score', to='opponent')\nask(dmo, 'go', [1])\nshow('score')")
    assert [table.json(view)["scores"] for view in (View.HOST, View.EC)] == [{"Ana": 2, "Ben": 0}, None]
    assert table.json(View.EC)["counters"] == {"Ana score": 2, "Ben score": None}
    after = table.play("Ana: 1").json(View.PUBLIC)
    assert (after["scores"], after["counters"]) == ({"Ana": 2, "Ben": 0}, {})


def test_each_post_reaches_only_its_audience_even_before_the_first_move():
    table = Scripted("say('all')\ntell(ec, 'one')\nnote('host')\nstage('Round 1')")
    assert [table.heard(view) for view in (View.DMO, View.EC, View.HOST)] == [
        ["all"],
        ["all", "one"],
        ["all", "one", "host"],
    ]
    assert table.game.scene(View.PUBLIC).label == "Round 1"


PIECES = """
    import copy
    b = Board(3, 3, title="Field")
    b["A1"] = Piece(dmo, "Spy", colour="red", shape="star", note="x", hidden=True)
    b["B1"], b["C1"] = Piece(None, 7, hidden=True), Piece(ec, "Mine", unseen=True)
    b["A1"].rank = 9
    trial = copy.deepcopy(b)
"""


def test_a_hidden_piece_keeps_only_its_name_and_an_unseen_one_is_not_there():
    table = Scripted(PIECES)
    hidden = {"A1": {"owner": "Ana", "piece": None}, "B1": {"owner": None, "piece": None}}
    assert table.json(View.PUBLIC)["cells"] == hidden
    assert table.json(View.EC)["cells"] == hidden | {"C1": {"owner": "Ben", "piece": "Mine"}}
    assert [table.json(view)["cells"]["B1"]["piece"] for view in (View.DMO, View.HOST)] == [None, "7"]
    token = next(mark for mark in table.game.scene(View.PUBLIC).boards[0].marks if getattr(mark, "tag", ""))
    assert (token.colour, token.shape, token.tag, token.name) == ("red", "star", "x", "")


def test_boards_come_and_go_and_may_be_kept_for_one_viewer():
    text = """
        a, b = Board(2, 2, title="Left"), HexBoard(2, title=f"{ec}'s", seen_by=ec)
        a["A1"] = b["A1"] = Piece(dmo)
        ask(dmo, "go", [1])
        b.seen_by = None
        a.remove()
    """
    table = Scripted(text)
    assert [list(table.json(view)["cells"]) for view in (View.HOST, View.DMO)] == [["Left A1", "Ben's A1"], ["A1"]]
    [board] = table.play("Ana: 1").game.scene(View.PUBLIC).boards
    assert table.named(board.title) == "Ben's"


def test_marks_and_arrows_tell_the_room_no_more_than_the_boards_before_and_after():
    text = """
        b = Board(4, 1)
        b["A1"], b["B1"] = Piece(dmo, "X", hidden=True), Piece(dmo, "Y", hidden=True)
        if ask(dmo, "swap or not", ["swap", "stay"], secret=True) == "swap":
            b.move("A1", "C1"); b.move("B1", "A1"); b.move("C1", "B1")
            b["D1"] = Piece(dmo, unseen=True)
    """
    one, other = (Scripted(text).play(f"Ana: {move}") for move in ("swap", "stay"))
    assert (one.latest(), one.game.scene(View.EC)) == (other.latest(), other.game.scene(View.EC))


def test_the_script_goes_on_from_what_the_host_overrules():
    table = Scripted(
        HOLDINGS + "    alias = dmo.hand\n    ask(dmo, 'go', [1])\n    note(repr([dmo.chips, alias, ec.hand]))"
    )
    said = table.told("/add Ana chips 2; /take 1 Ana hand to Ben hand; /add Ana hand 8 -- my slip", View.HOST)
    assert "not the script's own variables" in said
    assert table.play("Ana: 1").heard(View.HOST)[-1] == "[5, [2, 8], ['Cat', 1]]"
    assert table.refused("/set Ana secret 1").startswith("unreadable")
    assert "decides whose turn" in table.refused("/turn Ben")


def test_an_overruled_piece_keeps_its_own_attributes_and_a_new_one_gets_those_of_its_kind():
    table = Scripted(
        PIECES + "    ask(dmo, 'go', [1])\n    note([b['A3'].rank, b['B3'].rank, b['A3'].hidden, b['C1']])"
    )
    assert "a cell holds one piece" in table.refused("/put a1 Ben unseen")
    table.play("/move a1 a3; /put b3 Ana spy; /clear c1", "/paint c3 gold")
    assert table.play("Ana: 1").heard(View.HOST)[-1] == "[9, 9, True, None]"
    assert table.game.own_table().paint


@pytest.mark.parametrize(("options", "is_legal"), [("lambda p: range(p.chips + 1)", True), ("range(4)", False)])
def test_the_open_questions_options_are_worked_out_again_only_if_they_are_a_function(options, is_legal):
    table = Scripted(f"dmo.chips = 3\nshow('chips')\nask(dmo, 'bid', {options})").play("/set Ana chips 9")
    assert (table.enter("Ana: 9").refusal is None) == is_legal


def test_a_sealed_move_outlasts_a_ruling_unless_that_makes_it_illegal():
    text = "dmo.chips = ec.chips = 9\nshow('chips', 'score')\nask_both('bid', lambda p: range(1, p.chips + 1))"
    table = Scripted(text).play("Ana: 5", "/set Ana chips 5", "/award Ben 2 kindness")
    assert (table.waiting, table.scores) == (["Ben"], (0, 2))
    assert "no legal move" in table.refused("/set Ben chips 0")
    assert table.play("/set Ana chips 4").waiting == ["Ana", "Ben"]


def test_by_hand_keeps_the_table_and_sealed_moves_and_tells_the_host_the_rest():
    text = "dmo.chips, dmo.code, table.deck = 3, 'abc', shuffled([4, 4])\nshow('chips', 'score')\n"
    text += "ask_both('bid', range(9))"
    table = Scripted(text).play("Ana: 5")
    assert table.told("/by-hand") == "From here on, the host judges the game by hand."
    told = table.heard(View.HOST)
    assert {"Not shown, Ana's code: 'abc'", "Not shown, the deck: [4, 4]"} <= set(told)
    assert "Draw 1, on line 1: shuffled gave [4, 4]" in told and table.waiting == ["Ben"]
    assert "“5”" in table.told("Ben: anything at all")
    assert table.play("/add Ana chips 1; /award Ben 1", "/turn Ben").json()["counters"] == {"Ana chips": 4}
    assert table.play("/winner Ben").winner == "Ben"


@pytest.mark.parametrize(
    "code",
    [
        "say(f'{roll(6)}')", "f = pick", "ask_both('a', [1])", "race('a', [1])", "ask_host('a', [1])", "tell(dmo, 'a')",
        "ask(dmo, 'a', [1], secret=True)", "setting('a', 1, '', True)", "Piece(hidden=x)", "piece.unseen = True",
        "Piece(dmo, '', None, None, '', True)", "Board(2, 2, '', dmo)", "show('a', to='owner')", "Piece(**looks)",
    ],
)  # fmt: skip
def test_a_script_with_any_secret_or_chance_is_not_open(code):
    plain = "pick_of = ask(dmo, 'a', [1], secret=False)\nshow('a', to='public')\nroll = Piece(dmo, 'King')\nsay(roll)\n"
    assert Script(plain).is_open and not Script(plain + code).is_open


def test_a_colour_bears_its_letters_only_where_there_is_another_to_tell_it_from():
    def written(more):
        text = f"b = Board(3, 1)\nb.paint('A1', 'gold')\nb['B1'] = Piece(colour='black')\n{more}"
        marks = Scripted(text).game.scene(View.PUBLIC).boards[0].marks
        return {getattr(mark, "text", "") for mark in marks} - {""}

    assert written("") == set()
    assert written("b.paint('C1', 'red')") == {"Go", "R"}
    assert written("b['C1'] = Piece()") == {"Bk"}


def test_the_rules_quote_a_move_in_place_of_markdown():
    assert Scripted('"""T\n\nWrite `bid 5`, **now**."""').game.briefing() == ["Write “bid 5”, now."]
