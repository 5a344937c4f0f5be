from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.plugins.contract import check_game
from host.posts.pictures import bare_frame
from host.posts.texts import posts_for
from rules.cells import Cell
from rules.chance import Chance
from rules.events import Refusal
from rules.games.doors_from_failure.maze import doorways
from rules.games.doors_from_failure.setup import DoorsSetup
from rules.scene import Line, Token
from rules.seats import DMO, EC, View
from rules.setup import SetupFaults
from tests.support import Table, picture, read

GAME = "doors-from-failure"
RING = {"size": "5x3", "walls": ["C2"]}
CORRIDOR = {"size": "5x3", "walls": ["A2", "C2"]}
X, Y = 0, 1


def started(setup=RING, **more):
    """Ana, who is Y, places first. Ben is X."""
    return Table(GAME, setup | more).play("Ana: place")


def before_a_challenge(setup, door="X d3 lock", **more):
    return started(setup, **more).play(f"Ana: {door}", "Ben: r", "Ben: Y b1 open", "Ana: r")


def faults(**setup):
    with pytest.raises(SetupFaults) as caught:
        DoorsSetup.checked(setup)
    return "\n".join(caught.value.faults)


def doubts(**setup):
    return "\n".join(DoorsSetup.checked(setup).resolved(Chance("test")).doubts())


def marks(table, index, kind):
    return [mark for mark in table.game.scene(View.PUBLIC).boards[index].marks if isinstance(mark, kind)]


def test_a_round_places_on_either_board_and_moves_only_the_mover():
    table = started().play("Ana: X d1 pass", "Ben: right", "Ben: Y a2 lock", "Ana: down")
    assert table.board(index=X)[1:] == picture("""
        A B C D E
        1 . b1 . 1 *
        2 a2 # # # e2
        3 . b3 X° d3 .
    """)
    assert table.board(index=Y)[1:] == picture("""
        A B C D E
        1 . b1 . d1 *
        2 = # # # e2
        3 Y× b3 . d3 .
    """)


@pytest.mark.parametrize(("text", "placer"), [("place first.", "Ana"), ("**mover**", "Ben"), ("move", "Ben")])
def test_the_dmo_chooses_a_role(text, placer):
    assert f"{placer} places in round 1" in Table(GAME).told(f"Ana: {text}")


@pytest.mark.parametrize(
    ("way", "obstacle"), [("right", "the locked door at B3"), ("up", "the wall at A2"), ("left", "the edge")]
)
def test_placing_resolves_first_and_a_blocked_move_is_legal_and_fails(way, obstacle):
    table = started(CORRIDOR).play(f"Ben: {way}")
    assert f"but {obstacle} is in the way" in table.told("Ana: X b3 lock")
    assert "X:A3" in table.game.observe(View.PUBLIC).cells


def test_a_door_locks_when_its_crossings_are_used_up_from_either_side():
    table = started(doors={"open": "unlimited", "one-way": 2}).play("Ana: X b3 one way", "Ben: r")
    assert table.game.observe(View.PUBLIC).cells["X:B3"] == (DMO, "one-way")
    assert "and B3 locks" in table.play("/timeout Ben", "Ana: d", "/timeout Ana").told("Ben: l")
    assert table.game.observe(View.PUBLIC).cells["X:B3"] == (DMO, "lock")


def test_doors_differ_in_shape_and_a_lock_lies_across_its_doorway():
    table = started().play("Ana: X b1 open", "Ben: d", "Ben: X d1 pass", "Ana: d")
    table.play("Ana: X d3 lock", "Ben: d", "Ben: X e2 lock", "Ana: d")
    shapes = {str(token.cell): token.shape for token in marks(table, X, Token)}
    assert [shapes[cell] for cell in ("B1", "D1", "D3", "E2")] == ["disc", "diamond", "tall", "wide"]


def test_a_letter_and_a_number_of_one_colour_name_a_doorway():
    board = Table(GAME).game.scene(View.PUBLIC).boards[X]
    alike = [c for c in board.grid if (str(c)[0] in board.accented) == (str(c)[1:] in board.accented)]
    assert alike == doorways(board.grid)


@pytest.mark.parametrize(
    "text", ["lock b3 x", "X:B3 LOCK.", "- put a **locked** door at 3b on board X", "xb3 l", "||X b3 lo|| @host"]
)
def test_a_placement_is_read_as_players_write_it(text):
    assert started().told(f"Ana: {text}", View.DMO).startswith("Sealed for Ana: X B3 lock")


@pytest.mark.parametrize("text", ["r", "I'll move X one room to the right.", "➡️", "I'll do `RIGHT`"])
def test_a_move_is_read_as_players_write_it(text):
    assert started().told(f"Ben: {text}", View.EC).startswith("Sealed for Ben: right")


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("Ana: X c3 lock", "illegal: C3 is a room"),
        ("Ana: X b2 lock", "illegal: B2 is a post"),
        ("Ana: X c2 lock", "illegal: C2 is a wall"),
        ("Ana: X f1 lock", "illegal: F1 is off the board"),
        ("Ana: up", "illegal: Ana places in this round"),
        ("Ana: challenge", "illegal: Ana places in this round"),
        ("Ben: X b3 lock", "illegal: Ben moves in this round"),
        ("Ana: X Y b3 lock", "Write “X”, a cell and a door"),
        ("Ana: X b3 lokc", "Did you mean lock?"),
        ("Ana: X b3 lock pass", "unreadable"),
        ("Ana: lock b3 on my board X", "unreadable"),
        ("Ben: up up", "unreadable"),
        ("Ben: up ➡️", "unreadable"),
        ("Ben: challenge ➡️", "unreadable"),
        ("Ben: challenge, then up", "unreadable"),
        ("Ben: no challenge", "unreadable"),
        ("Ben: c", "unreadable"),
        ("Ben: Y up", "unreadable"),
    ],
)
def test_a_faulty_submission_is_refused(line, refusal):
    assert refusal in started().refused(line)


def test_one_refusal_lists_every_fault():
    table = started().play("Ana: X b1 lock", "Ben: d", "Ben: Y b1 lock", "Ana: d")
    refusal = table.refused("Ana: Y b1 lock")
    assert "already has a door" in refusal and "must be open or pass" in refusal
    assert "“Y”, a cell and a door (open or pass)" in table.refused("Ana: b1 d1")


def test_whatever_fills_a_slot_the_others_see_the_same():
    def seen(*lines):
        table = started()
        for line in lines:
            table.enter(line)
        frames = [bare_frame(table.timeline, table.timeline.now.position, view) for view in (View.PUBLIC, View.EC)]
        posts = (posts_for(table.timeline, number) for number in range(2, len(table.timeline.entries)))
        return frames, [told[view] for told in posts for view in (View.PUBLIC, View.EC) if view in told]

    assert (
        seen("Ana: X b3 lock")
        == seen("/timeout Ana")
        == seen("Ana: X c3 lock", "/enforce Ana")
        == seen("Ana: Y b1 open", "Ana: X a2 pass", "/undo")
    )


def test_only_the_host_and_spectators_are_shown_a_sealed_slot():
    game = started().play("Ana: X b3 lock").game
    assert game.scene(View.SPECTATOR).panels.dmo.lines == ("Sealed: X B3 lock",)
    assert game.scene(View.DMO) == game.scene(View.PUBLIC)


def test_a_void_round_is_played_again_as_a_new_step_and_is_nobodys_last():
    table = before_a_challenge(CORRIDOR, challenge="search").play("/timeout Ana")
    assert "void" in table.told("/timeout Ben")
    assert table.game.scene(View.PUBLIC).label == "Round 3, attempt 2"
    assert "last door was lock" in table.refused("Ana: X b1 lock")
    assert table.play("Ben: challenge").winner == "Ben"


def test_a_line_refused_before_a_void_round_cannot_be_enforced_after_it():
    table = started()
    table.enter("Ana: X c3 lock")
    assert "moved on" in table.play("/timeout Ben", "/timeout Ana").refused("/enforce Ana")


def test_an_enforced_submission_does_nothing_but_saves_the_round_from_being_void():
    table = started().play("/timeout Ana")
    table.enter("Ben: sideways")
    assert table.told("/enforce Ben") == (
        "Ana missed the deadline, and places nothing. Ben made an invalid submission, and stays put."
    )
    assert table.game.turn is EC


def test_after_placing_nothing_a_player_may_place_any_kind():
    table = started().play("Ana: X b1 lock", "Ben: d", "Ben: Y b1 lock", "Ana: d")
    table.play("/timeout Ana", "Ben: d", "Ben: Y d1 open", "Ana: d", "Ana: X d1 lock")
    assert table.waiting == ["Ben"]


def test_the_first_letter_on_its_star_wins():
    table = started(start="C1").play("/timeout Ana")
    assert table.told("Ben: r").endswith("Ben wins: X reached the star.")


def test_with_no_free_doorway_only_the_mover_is_awaited_and_no_round_is_void():
    table = started({"size": "3x3", "walls": ["A2", "B1"]})
    table.play("Ana: X b3 open", "Ben: d", "Ben: Y b3 open", "Ana: d", "Ana: X c2 pass", "Ben: d", "Ben: Y c2 pass")
    assert table.play("Ana: d").waiting == ["Ben"]
    assert table.refused("Ana: X b3 lock").startswith("out-of-turn")
    assert table.told("/timeout Ben").startswith("Ben missed the deadline, and stays put.")
    assert table.waiting == ["Ana"]


def test_a_placer_who_has_no_other_kind_of_door_is_not_awaited():
    table = started(doors={"lock": 0}).play("Ana: X b1 lock", "Ben: d", "Ben: Y b1 lock", "Ana: d")
    assert table.waiting == ["Ben"]
    assert table.play("Ben: d", "Ana: d").waiting == ["Ana", "Ben"]


def test_when_both_are_trapped_only_the_host_is_told_and_the_dmo_wins_once_no_doorway_is_free():
    table = started({"size": "3x3", "walls": ["A2", "B1"]}).play("Ana: X b3 lock", "Ben: r", "Ben: Y b3 lock")
    assert "trapped" not in table.told("Ana: r")
    assert "Both players are trapped" in table.game.observe(View.HOST).hints[0]
    assert table.play("Ana: X c2 open", "Ben: r", "Ben: Y c2 open", "Ana: r").winner == "Ana"


@pytest.mark.parametrize("mode", ["routes", "search"])
@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ((), "has not yet been the mover"),
        (("/timeout Ana", "Ben: r", "Ben: Y b1 open", "Ana: r"), "no door was placed in round 1"),
        (("Ana: Y d3 lock", "Ben: r", "Ben: Y b1 open", "Ana: r"), "went on board Y"),
    ],
)
def test_a_challenge_with_no_door_to_concern_fails_at_once(mode, lines, why):
    table = started(CORRIDOR, challenge=mode).play(*lines)
    assert why in table.told("Ben: challenge")
    assert table.winner == "Ana"


def test_a_challenge_discards_a_sealed_placement_unseen():
    placed, missed = (before_a_challenge(CORRIDOR).play(line) for line in ("Ana: X e2 pass", "/timeout Ana"))
    assert placed.told("Ben: challenge") == missed.told("Ben: challenge")
    assert placed.game.scene(View.HOST) == missed.game.scene(View.HOST)
    assert "X:E2" not in placed.game.observe(View.HOST).cells


def test_a_challenge_may_replace_a_sealed_move():
    assert before_a_challenge(CORRIDOR).play("Ben: up", "Ben: I challenge!").waiting == ["Ana"]


def test_a_challenge_shows_the_board_as_it_stood_with_the_door_and_without():
    table = started(CORRIDOR).play("Ana: X d3 lock", "Ben: r", "Ben: X e2 lock", "Ana: r", "Ben: challenge")
    assert table.board(index=0)[3:5] == ["2 # # # # e2", "3 X° b3 . | ."]
    assert table.board(index=1)[3:5] == ["2 # # # # e2", "3 X° b3 . d3 ."]
    assert "X:C3" in table.game.observe(View.PUBLIC).cells


def test_only_the_host_is_told_which_routes_exist_and_only_a_given_route_is_drawn():
    table = before_a_challenge(CORRIDOR).play("Ben: challenge")
    assert table.game.observe(View.HOST).hints == [
        "With the door, no route exists.",
        "Without the door, a route exists: R R U.",
    ]
    assert marks(table, 0, Line) == marks(table, 1, Line) == []
    table.play("Ana: r r")
    assert [line.colour for line in marks(table, 0, Line)] == ["gold", "ink"]
    assert table.board(index=0)[4] == "3 X° → . | ."
    assert marks(table, 1, Line) == []


@pytest.mark.parametrize("route", ["u r r", "URR", "up, right, right.", "⬆️➡️➡️", "u → r → r", "r u r r d d"])
def test_the_challenged_player_wins_with_any_walk_that_touches_the_star(route):
    table = before_a_challenge(RING, "X b3 lock").play("Ben: challenge")
    assert table.refused("Ben: r r u").startswith("out-of-turn")
    assert table.play(f"Ana: {route}").winner == "Ana"


@pytest.mark.parametrize("route", ["none u", "u2 r", "u r r or none", "no u", "the route", "u" * 501])
def test_a_doubtful_route_is_refused(route):
    assert before_a_challenge(RING).play("Ben: challenge").refused(f"Ana: {route}").startswith("unreadable")


def test_a_player_who_overlooks_a_real_route_loses():
    assert before_a_challenge(RING).play("Ben: challenge", "Ana: no route", "Ben: rru").winner == "Ben"
    assert before_a_challenge(CORRIDOR).play("Ben: challenge", "Ana: none", "Ben: r u").winner == "Ana"


def test_a_walk_uses_up_the_doors_of_its_own_copy():
    table = before_a_challenge(CORRIDOR, "X b3 pass").play("Ben: challenge")
    assert "ends in C3, short of the star. 1 step failed." in table.told("Ana: r l")


def test_a_time_out_or_an_enforced_route_is_none():
    table = before_a_challenge(CORRIDOR).play("Ben: challenge", "/timeout Ana")
    table.enter("Ben: somehow")
    assert table.play("/enforce Ben").winner == "Ana"


@pytest.mark.parametrize(
    ("setup", "door", "winner"),
    [(CORRIDOR, "X d3 lock", "Ben"), (RING, "X d3 lock", "Ana"), (CORRIDOR, "X b3 pass", "Ana")],
)
def test_a_search_settles_a_challenge_at_once_and_draws_the_route(setup, door, winner):
    table = before_a_challenge(setup, door, challenge="search").play("Ben: challenge")
    assert table.winner == winner
    assert len(marks(table, 1 if winner == "Ben" else 0, Line)) == 3


def test_an_arrow_among_the_words_of_a_route_is_never_a_step_left_out():
    game = before_a_challenge(RING).play("Ben: challenge").game
    assert str(read(game, DMO, "u → r → r")) == str(read(game, DMO, "route: ↑→→")) == "U R R"
    with pytest.raises(Refusal, match="could be a step to the right"):
        read(game, DMO, "u u → d")


def test_a_challenge_fails_if_the_caller_was_trapped_already():
    table = before_a_challenge(CORRIDOR, challenge="search")
    table.play("/timeout Ana", "Ben: d", "Ben: Y d1 pass", "Ana: d", "Ana: X e2 lock", "Ben: d")
    assert table.play("Ben: Y e2 open", "Ana: d", "Ben: challenge").winner == "Ana"


@pytest.mark.parametrize("size", ["3x3", "5x5", "7x9", "13x17"])
def test_seeded_walls_leave_two_routes_and_every_room_within_reach(size):
    mazes = [DoorsSetup.checked({"size": size}).resolved(Chance(str(seed))).maze() for seed in range(4)]
    for maze in mazes:
        assert all(replace(maze, walls=maze.walls | {cell}).route() for cell in doorways(maze.grid)[:40])
        assert len(maze.walls) == len(doorways(maze.grid)) // 6 and not maze.rooms_out_of_reach()
    assert size == "3x3" or len({maze.walls for maze in mazes}) > 1


def test_two_routes_share_no_doorway_just_when_no_one_wall_would_cut_them_all():
    empty = DoorsSetup.checked({"size": "7x5"}).maze()
    for walls in Random(1).sample(list(combinations(doorways(empty.grid), 4)), 150):
        maze = replace(empty, walls=frozenset(walls))
        uncut = all(replace(maze, walls=maze.walls | {cell}).route() for cell in doorways(maze.grid))
        assert maze.has_two_routes() == uncut


def test_a_setup_is_read_as_hosts_write_it():
    setup = DoorsSetup.checked({"size": "5 × 3", "start": "c1", "walls": "a2, c2", "doors": {"Gate": "Unlimited"}})
    assert (setup.size, setup.maze().letter, setup.walls, setup.kinds) == (
        "5x3",
        Cell(2, 0),
        ["A2", "C2"],
        {"gate": None},
    )


def test_every_fault_of_a_setup_is_named_at_once():
    found = faults(walls=["A8", "B9", "C3", "B2", "H1", 7], doors={"up": 1, "x": 0, "pass": -1}, challenge="duel")
    expected = ["C3 is a room", "B2 is a post", "H1 is off", "“7” is no cell", "no route from A9", "“up” cannot"]
    assert all(fault in found for fault in [*expected, "“x” cannot", "“pass” must allow", "challenge:"])
    assert all(
        f"{key}: " in faults(size="8x9", start="B1", star="?", walls=["A1"])
        for key in ("size", "start", "star", "walls")
    )


@pytest.mark.parametrize("setup", [{"start": "G1"}, {"star": "A9"}, {"start": "c3", "star": "C3"}])
def test_a_setup_that_starts_on_the_star_is_refused(setup):
    assert "start on the star" in faults(**setup)


@pytest.mark.parametrize(
    ("setup", "doubt"),
    [
        (CORRIDOR, "every route goes through B3, D3 and E2"),
        ({"walls": ["B1", "A2"]}, "no letter can ever reach A1"),
        ({"walls": ["B1", "b1"]}, "B1 given more than once"),
        ({"size": "19x3"}, "hard to read"),
        ({"star": "C9"}, "one move from the start"),
        ({"doors": {"lock": 0}}, "with one kind"),
        ({"doors": {"open": "unlimited", "pass": 1}}, "none is locked when placed"),
        ({"doors": {"lock": 2, "wall": 0}}, "lock can be crossed"),
        ({"doors": {"lock": 0, "wall": 0}}, "lock and wall act and look alike"),
    ],
)
def test_an_odd_setup_raises_a_doubt(setup, doubt):
    assert doubt in doubts(**setup)
    assert doubts() == ""


def test_only_the_hosts_sheets_show_a_route():
    def routes(view):
        boards = (board for sheet in Table(GAME).game.observe(view).sheets for board in sheet.boards)
        return [mark for board in boards for mark in board.marks if isinstance(mark, Line)]

    assert routes(View.HOST) and not routes(View.PUBLIC)


def test_the_hosts_own_doors_are_no_stand_in():
    timeline = started({}, doors={"gate": 3}).timeline
    rules = {rule.id: rule for rule in timeline.pages(timeline.now)[GAME].rules}
    assert (rules["doors"].source, rules["board"].source) == ("setup", "stand-in")
    assert "“gate” door can be crossed 3 times" in rules["doors"].text


@pytest.mark.parametrize("setup", [{"size": "3x3", "doors": {"lock": 0}}, {"size": "5x5", "challenge": "search"}])
def test_other_setups_keep_the_contract(setup):
    assert check_game(GAME, setup, 2).faults == []


WORDS = st.sampled_from(["x", "Y", "b3", "a0", "z99", "lock", "p", "uurd", "up", "none", "challenge", "⬆", "my board"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS | st.integers(), inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(WORDS | st.text(max_size=4), max_size=4).map(" ".join))
def test_any_text_is_refused_or_reads_back_as_the_same_move(text):
    racing, challenged = started().game, before_a_challenge(RING).play("Ben: challenge").game
    for game, seat in ((racing, DMO), (racing, EC), (challenged, DMO)):
        try:
            move = read(game, seat, text)
        except Refusal:
            continue
        assert read(game, seat, str(move)) == move


@given(st.sampled_from(list(DoorsSetup.options())), VALUES)
def test_any_value_is_a_named_fault_or_makes_a_playable_board(key, value):
    try:
        setup = DoorsSetup.checked({key: value})
    except SetupFaults as refusal:
        assert all(fault.startswith(key) for fault in refusal.faults)
    else:
        assert setup.resolved(Chance("test")).maze().route()
