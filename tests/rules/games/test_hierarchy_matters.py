import pytest

from rules.cells import Cell
from rules.games.hierarchy_matters.battles import BATTLES, KINDS, SPACES, Statue, StatueBattle
from rules.scene import Token
from rules.seats import DMO, EC, View
from tests.support import Table, picture

FULL_BOARD = "b1 a2 d1 a4 f1 a6 b3 c2 d3 c4 f3 c6 b5 e2 d5 e4 f5 e6 b7 g2 d7 g4 f7 g6"
BEN_RUNS_OUT = "c2 c4 d3 e4 d5 b5 e6 f3 f1 d1 g2 d7 a6 a2 b7 g6 b1 f7"


def started(*lines, **setup):
    return Table("hierarchy-matters", setup).play("Ben: second" if "challenger" in setup else "Ana: first", *lines)


def in_turn(cells):
    """Ana and Ben take these spaces in turn, each going through their hand from rat to monster."""
    return [f"{('Ana', 'Ben')[i % 2]}: {cell} {i // 2 % 5 + 1}" for i, cell in enumerate(cells.split())]


def replacing():
    """The board is full. Ben may replace a statue, then Ana, then Ben again."""
    misses = ["/timeout Ana", "/timeout Ben"] * 2 + ["/timeout Ana"]
    lines = in_turn(FULL_BOARD)
    return started(*misses, *(line for pair in zip(lines[1::2], lines[::2], strict=True) for line in pair))


def battle(ana, ben, rule="anyone"):
    owned = [(DMO, strength) for strength in ana] + [(EC, strength) for strength in ben]
    around = zip(Cell(1, 1).neighbours(), owned, strict=False)
    return StatueBattle.at(Cell(1, 1), {cell: Statue(seat, KINDS[n - 1]) for cell, (seat, n) in around}, rule)


def test_there_are_24_spaces_and_13_battles_with_four_spaces_each():
    assert (len(SPACES), len(BATTLES)) == (24, 13)
    assert all(cell in SPACES for each in BATTLES for cell in each.neighbours())


def test_a_statue_is_named_by_its_kind_or_its_strength():
    table = started("Ana: **Rat** on B1.", "Ben: I place my 4 at 2a", "Ana: c2 mon")
    assert table.board() == picture("""
        A B C D E F G
        1 1× . .
        2 4° + 5× + . + .
        3 . + . + .
        4 . + . + . + .
        5 . + . + .
        6 . + . + . + .
        7 . . .
    """)


@pytest.mark.parametrize(
    ("ana", "ben", "anyone", "opposed"),
    [
        ((), (), None, None),
        ((1,), (5,), None, None),
        ((1, 1), (5,), DMO, DMO),
        ((5, 2), (1, 4), DMO, DMO),
        ((1, 4), (2, 3), None, None),
        ((1, 5), (1, 2), EC, EC),
        ((4, 4), (1, 2), EC, DMO),
        ((2, 2), (3, 3), DMO, EC),
        ((2, 3), (2, 3), None, None),
        ((1, 1), (1, 2), EC, EC),
        ((5, 5), (5, 5), None, None),
    ],
)
def test_a_battle_goes_to_more_statues_then_to_the_higher_total_or_with_a_pair_the_lower(ana, ben, anyone, opposed):
    assert (battle(ana, ben).winner, battle(ana, ben, "opposed").winner) == (anyone, opposed)


@pytest.mark.parametrize(("pair", "scores"), [("anyone", (12, 11)), ("opposed", (11, 12))])
def test_the_setup_says_whose_pair_counts(pair, scores):
    assert started("Ana: b1 2", "Ben: a2 3", "Ana: b3 2 free", "Ben: c2 4", pair=pair).scores == scores


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("b2 lizard", "illegal: B2 is a battle"),
        ("a1 lizard", "illegal: A1 is a notch"),
        ("h1 lizard", "illegal: H1 is off the board"),
        ("g6 lizard", "illegal: G6 already holds Ben's rat."),
        ("d1 lizard free", "illegal: Ana holds a lizard, so leave out “free”."),
        ("d1 rat", "illegal: Ana has placed their rat, and still holds lizard, guardian and monster. To spend"),
        ("c2 rat", "illegal: The battle at B2 already touches two of Ana's statues, on B1 and A2. Ana has placed"),
        ("pass", "illegal: A turn cannot be passed"),
        ("replace g6 crow", "illegal: A statue is replaced only at the end"),
        ("d1 lizard 4", "unreadable: This is not a whole move."),
        ("d1 6", "unreadable: This is not a whole move. Write a cell, a statue"),
        ("d1 lizzard", "unreadable: Could not read “lizzard”. Did you mean lizard?"),
        ("d1 or f1 lizard", "unreadable: Could not read “or”. Write a cell, a statue"),
    ],
)
def test_a_refusal_says_what_is_wrong(line, why):
    assert started("Ana: b1 rat", "Ben: g6 rat", "Ana: a2 crow", "Ben: d7 crow").refused(f"Ana: {line}").startswith(why)


def test_the_one_free_placement_leaves_the_hand_as_it_was():
    table = started("Ana: b1 rat", "Ben: a2 rat")
    assert "D1 rat free" in map(str, table.game.in_play.moves(DMO))
    table.play("Ana: free rat d1", "Ben: a4 crow")
    assert {move.kind for move in table.game.in_play.moves(DMO)} == set(KINDS[1:])
    assert table.refused("Ana: f1 rat free") == "illegal: Ana has used their one free placement."


def test_the_fifth_statue_brings_the_hand_back():
    lines = in_turn(FULL_BOARD)
    assert started(*lines[:8]).told(lines[8]) == "Ana places a monster (5) on D3. Ana gets all five kinds back."


def test_a_player_with_no_legal_space_is_passed_and_each_turn_has_its_own_label():
    table = started(*in_turn(BEN_RUNS_OUT))
    assert table.told("Ana: a4 5").endswith("Ben has no legal space, and is passed.")
    assert (table.waiting, table.game.scene(View.PUBLIC).label) == (["Ana"], "Turn 20")
    assert started("/timeout Ana").game.scene(View.PUBLIC).label == "Turn 2"


def test_only_the_host_sees_the_battles_as_they_stand():
    table = started("Ana: b1 rat", "Ben: g6 crow", "Ana: c2 crow")
    assert (
        table.named(*table.game.observe(View.HOST).hints)
        == "As the battles stand: Ana 12 (leading B2 D2 C3), Ben 10 (leading F6)."
    )
    assert table.board(View.HOST)[2] == "2 . W× 2× W× . + ."
    for view in (View.PUBLIC, View.DMO, View.EC):
        assert (table.game.observe(view).scores, table.game.scene(view).scores) == (None, None)
        assert table.board(view)[2] == "2 . + 2× + . + ."


def test_the_closing_post_and_picture_show_how_each_battle_was_settled():
    table = started(*in_turn(BEN_RUNS_OUT), "Ana: a4 5")
    closing = table.told("Ana: g4 1")
    assert all(f" {cell} to " in closing for cell in BATTLES)
    assert "B2 to Ana: 2 statues to 1." in closing
    assert "D4 to Ben: two crows, so the lower total wins, 1 + 2 = 3 against 2 + 3 = 5." in closing
    assert closing.endswith("Ana wins: more battles, 7 to 6.")
    tokens = {mark.cell: mark for mark in table.game.scene(View.PUBLIC).boards[0].marks if isinstance(mark, Token)}
    assert all(tokens[cell].note for cell in BATTLES)
    assert tokens[Cell.named("d4")].colour is EC
    assert (tokens[Cell.named("d4")].text, tokens[Cell.named("d4")].note) == ("3<5", "lower")
    assert "B2" not in table.told("/undo")


@pytest.mark.parametrize(("setup", "winner"), [({}, "Ben"), ({"challenger": "ec"}, "Ana")])
def test_on_level_battles_the_challenger_loses(setup, winner):
    table = started(*in_turn(FULL_BOARD), **setup)
    assert (table.scores, table.winner) == ((9, 9), winner)


def test_points_from_the_host_count_with_the_battles():
    *lines, last = in_turn(FULL_BOARD)
    closing = started("/award Ana 1 conduct", *lines).told(last)
    assert "Ana has 10: 4 won, 5 level and +1 from the host." in closing
    assert closing.endswith("Ana wins: more points, 10 to 9.")


def test_a_first_miss_only_loses_the_turn_and_an_enforced_slip_is_a_miss():
    table = started()
    table.refused("Ana: b2 rat")
    assert table.told("/enforce Ana") == "Ana's message was invalid. Ana misses for the first time, and loses the turn."
    assert table.play("/timeout Ben", *in_turn(FULL_BOARD)).winner


def test_later_misses_earn_replacements_in_their_order_and_a_time_out_is_a_pass():
    table = replacing()
    assert (table.waiting, table.game.observe(View.PUBLIC).scores) == (["Ben"], None)
    assert table.play("Ben: pass").waiting == ["Ana"]
    assert table.play("/timeout Ana").waiting == ["Ben"]
    assert table.play("Ben: replace f7 monster").scores == (8, 9)
    assert table.winner == "Ben"


def test_a_replacement_keeps_the_owner_and_one_statue_may_be_replaced_twice():
    table = replacing()
    assert table.told("Ben: replace the crow on f7 with a rat") == "Ben replaces Ana's crow on F7 with a rat (1)."
    assert table.play("Ana: pass", "Ben: f7 lizard").game.observe(View.PUBLIC).cells["F7"] == (DMO, "lizard")


def test_a_replacement_must_change_a_statue_of_the_opponents():
    table = replacing()
    assert table.refused("Ben: replace g6 rat") == "illegal: G6 holds no statue of Ana's."
    assert "F7 already holds a crow" in table.refused("Ben: replace f7 crow")
    assert table.refused("Ben: replace f7 rat with monster") == "illegal: F7 holds a crow, not a rat."
    assert len(list(table.game.in_play.moves(EC))) == 12 * 4 + 1


def only_ana_has_a_space(*misses):
    return started(*misses, *in_turn(BEN_RUNS_OUT), "Ana: a4 5")


def test_a_miss_while_the_opponent_has_no_space_ends_the_placing():
    table = only_ana_has_a_space()
    assert table.waiting == ["Ana"]
    assert "Ben has no legal space, so the placing is over." in table.told("/timeout Ana")
    assert table.winner


def test_the_miss_that_ends_the_placing_still_earns_its_replacement():
    table = only_ana_has_a_space("/timeout Ana", "/timeout Ben").play("/timeout Ana")
    assert table.waiting == ["Ben"]
    assert table.play("Ben: replace a4 rat").winner
