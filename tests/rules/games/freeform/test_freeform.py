from collections import Counter
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.plugins.contract import check_game
from host.posts.pictures import bare_frame, png_of, viewers_of
from host.posts.texts import posts_for
from host.session.commands import dispatch
from render.layout import short_forms
from rules.events import Refusal, preview
from rules.games.freeform.commands import IN_A_LINE
from rules.games.freeform.setup import FreeformSetup
from rules.seats import DMO, EC, Pair, View
from rules.setup import SetupFaults
from rules.table.reading.line import read_line
from rules.table.reading.words import seat_by_value
from tests.support import Table, picture


def read_commands(line, seat_named):
    return read_line(line, seat_named, FreeformSetup.checked({"board": "4x4"}).layout, IN_A_LINE)


def table(*lines, names=Pair("Ana", "Ben"), seed="example", **setup):  # noqa: B008
    return Table("freeform", {"board": "4x4"} | setup, seed, names).play(*lines)


def sealed(*lines):
    return table(*lines, turns="simultaneous")


def cells(played, view=View.HOST):
    return dict(played.game.observe(view).cells)


def canonical(line, **options):
    return table(line, **options).timeline.entries[-1]["move"]


def all_seen(played, view):
    """Everything that reaches a player or the public: posts, and the pictures that are written for them."""
    timeline, seen = played.timeline, []
    for number, moment in enumerate(timeline.moments):
        seen += [post for audience, post in posts_for(timeline, number).items() if view.hears(audience)]
        drawn_for = filter(view.hears, viewers_of(timeline, number))
        seen += [bare_frame(timeline, moment.position, viewer) for viewer in drawn_for]
    return seen, played.game.scene(view), cells(played, view)


def faults(**setup):
    with pytest.raises(SetupFaults) as caught:
        FreeformSetup.checked(setup)
    return "\n".join(caught.value.faults)


def test_an_open_turn_is_public_at_once_and_passes_the_turn_as_a_time_out_does():
    played = table(first="ec")
    assert played.refused("Ana: me first").startswith("out-of-turn")
    assert played.told("Ben: pawn to c4") == "Ben submits: “pawn to c4”"
    assert played.told("/timeout Ana") == "Ana missed the deadline."
    assert (played.waiting, played.game.scene(View.PUBLIC).label) == (["Ben"], "Turn 3")


@pytest.mark.parametrize(
    "text", ["/winner Ana", "a; /put a1 Ana", "Ben: I resign", "**3** @Ben (edited)", "one\n  two", "{rules}"]
)
def test_a_submission_is_kept_as_written_and_stays_text(text):
    played = table()
    assert played.told(f"Ana: {text}") == f"Ana submits: “{text}”"
    assert played.timeline.entries[-1]["move"] == text
    assert (played.waiting, cells(played), played.winner) == (["Ben"], {}, None)


def test_a_sealed_round_shows_both_texts_when_it_resolves_and_never_a_replaced_one():
    played = sealed("Ben: rock", "Ben: paper")
    assert played.told("/timeout Ana") == "Ana missed the deadline. Ben submits: “paper”"
    assert (played.waiting, played.game.scene(View.PUBLIC).label) == (["Ana", "Ben"], "Round 2")


def test_whatever_fills_a_slot_the_opponent_sees_the_same():
    assert all_seen(sealed("Ana: rock", "Ana: paper", "/undo"), View.EC) == all_seen(sealed("/timeout Ana"), View.EC)
    assert sealed("Ana: rock").game.scene(View.HOST).panels.dmo.lines == ("Sealed: rock",)


def test_the_host_may_give_one_player_the_turn_or_call_one_sealed_round():
    assert table("Ana: x", "/turn Ana").waiting == ["Ana"]
    assert table("Ana: x", "/turn both").waiting == ["Ana", "Ben"]
    assert table("Ana: x", "/turn both", "Ben: y", "Ana: z").waiting == ["Ben"]
    assert sealed("/turn Ben").told("Ben: aloud") == "Ben submits: “aloud”"
    assert sealed("/turn Ben", "Ben: aloud").waiting == ["Ana", "Ben"]


def test_saying_who_is_awaited_never_loses_a_sealed_text():
    played = sealed("Ana: rock")
    assert "would be lost" in played.refused("/turn Ana")
    assert "“rock”" in played.play("/turn Ben", "/turn both").told("Ben: paper")


def test_awards_and_the_winner_need_no_reason():
    played = table("/award Ana 2", "/award Ben -1", "/winner Ben")
    assert (played.scores, played.winner) == ((2, -1), "Ben")
    assert "over" in played.refused("/put a1 Ana")


def test_pieces_are_put_moved_and_cleared():
    played = table("/put a1 Ana; /put b1 Ben Knight; /put a3 b3 c3 wall; /put d4 Ana Bomb hidden", "/clear b3")
    assert played.told("/move a1 to a3") == "The host moves Ana's piece from A1 to A3, which removes a neutral “wall”."
    assert played.board() == picture("""
        A B C D
        1 . Kn° . .
        2 . . . .
        3 X . Wa .
        4 . . . ?×
        A1 → A3
    """)
    assert cells(played.play("/put c3 Ben"))["C3"] == (EC, None)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("/PUT C4 ana", "/put C4 dmo"),
        ("/put c4, d4 and a1 Ben's Black  Knight.", '/put C4 D4 A1 ec "Black Knight"'),
        ("/put 4c 4d wall", '/put C4 D4 "wall"'),
        ("/put c4 7H", '/put C4 "7H"'),
        ("/put c4", "/put C4"),
        ("/put c4 Ana Pirate (hidden)", '/put C4 dmo "Pirate" hidden'),
        ('/put c4 "Ana"', '/put C4 "Ana"'),
        ("/put c4 Ana “hidden; b2”", '/put C4 dmo "hidden; b2"'),
        ('/put c4 6" nail', '/put C4 "6"" nail"'),
        ("/put a1 B;move a1->b2;\n/hide b2\n/reveal b2;", "/put A1 ec; /move A1 B2; /hide B2; /reveal B2"),
        ("/roll D20 for the host", "/roll 1d20 for host"),
        ('/shuffle red,"tea, for two" , blue sky for Ben.', '/shuffle "red", "tea, for two", "blue sky" for ec'),
        ("/shuffle red\ngreen", '/shuffle "red", "green"'),
    ],
)
def test_a_command_is_read_as_hosts_write_it_and_stored_with_seats(line, meant):
    assert canonical(line) == meant
    assert canonical(meant) == meant


def test_names_may_have_spaces_commas_and_the_commands_own_words():
    names = Pair("All for One", "Smith, Jo")
    line = "/put a1 All for One Knight; /put a2 Smith, Jo; /turn smith, jo; /shuffle x, y for All for One"
    assert canonical(line, names=names) == '/put A1 dmo "Knight"; /put A2 ec; /turn ec; /shuffle "x", "y" for dmo'
    assert canonical("/roll d6 for host", names=Pair("Hostess", "Ben")) == "/roll 1d6 for host"


@pytest.mark.parametrize(("name", "line"), [("B2", "/put a1 b2"), ("Hidden Dragon", "/put a1 hidden Bomb")])
def test_a_word_that_could_be_a_player_or_something_else_is_refused(name, line):
    assert table(names=Pair(name, "Zoe")).refused(line).startswith("ambiguous")


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("/put", "Write /put CELLS"),
        ("/put Ana c4", "Begin with a cell"),
        ("/put e1 wall", "E1 is off the board"),
        ("/put a1 a1 wall", "A1 is named twice"),
        ("/put a1 Ana /put a2 Ben", "semicolon before /put"),
        ("/put a1 Ana\nBen: hello", "line break"),
        ('/put a1 "wall', "one pair of quotes"),
        ("/put a1 " + "x" * 41, "longer than 40"),
        ("/put a1 Ana; /winner Ana", "can share a line"),
        ("/move a1", "2 cells"),
        ("/move a1 a2", "no piece on A1"),
        ("/hide a1", "no piece on A1"),
        ("/put a1 wall; /reveal a1", "not hidden"),
        ("/clear all", "Name a cell"),
        ("/turn Cat", "Ana, Ben, both or any"),
        ("/roll six", "Name the dice"),
        ("/roll 100d100; /roll 1d6", "dice of one line"),
        ("/roll 0d6", "1 to 100 dice"),
        ("/roll 101d6", "1 to 100 dice"),
        ("/roll 1d1001", "1,000 sides"),
        ("/roll 11d1000", "at most 10,000"),
        ("/shuffle red green blue", "This has 1"),
        ("/shuffle " + "x," * 101, "This has 101"),
        ("/clear a1;" * 41, "at most 40 commands"),
    ],
)
def test_a_faulty_command_is_refused(line, refusal):
    assert refusal in table().refused(line)


@pytest.mark.parametrize(
    "line",
    [
        "/put a1 Ana Bomb hiden",
        "/put a1 Ana hidden Bomb",
        "/put a1 Ana Bomb secret",
        "/roll d6 for Anna",
        "/shuffle red, green for Anna",
        "/shuffle for Ana red, green",
        "/shuffle red, green privately",
    ],
)
def test_a_slip_that_would_make_a_secret_public_is_refused(line):
    assert table().refused(line).startswith("ambiguous")


def test_a_line_is_carried_out_whole_or_not_at_all_and_names_every_fault():
    played = table(board="..\n.#")
    refusal = played.refused("/put a1 Ana; /roll d6; /put b2 wall; /turn Ben; /move a2 c1")
    assert all(fault in refusal for fault in ("B2 is no part of the board", "no piece on A2", "C1 is off"))
    assert len(played.timeline.entries) == 1
    assert cells(played.play("/put a1 Ana; /put a2 Ben", "/undo")) == {}


def test_with_no_board_there_are_no_pieces_until_the_host_adds_one():
    played = table(board="none")
    assert "/fix setup board=6x6" in played.refused("/put a1 Ana")
    assert cells(played.play("/fix setup board=6x6", "/put f6 Ana")) == {"F6": (DMO, None)}


def test_a_hidden_label_reaches_only_those_who_may_know_it():
    played = table("/put a1 Ana Bomb hidden; /put a2 Gold hidden")
    labels = {view.value: [piece.name for piece in cells(played, view).values()] for view in View}
    assert labels == {
        "public": [None, None],
        "ec": [None, None],
        "dmo": ["Bomb", None],
        "spectator": ["Bomb", None],
        "host": ["Bomb", "Gold"],
    }
    assert played.told("/reveal a1 a2") == "The host reveals Ana's “Bomb” on A1 and a neutral “Gold” on A2."
    assert cells(played.play("/hide a1"), View.EC) == {"A1": (DMO, None), "A2": (None, "Gold")}


@pytest.mark.parametrize("owner", ["Ana", ""])
@pytest.mark.parametrize(
    "script",
    [
        "/put a1 {} hidden|/put b1 Ben Knave; /put c1 Ana Knight|/move a1 a2|/move b1 a2|/undo|/clear a2",
        "/put a1 {}; /move a1 a2; /hide a2|/put a2 wall|/undo|/undo",
        "/put a1 {} hidden|Ana: x|/fix 1 /put a2 {} hidden|/winner Ben",
    ],
)
def test_tables_that_differ_only_in_a_hidden_label_look_exactly_alike(owner, script):
    tables = [table(*script.replace("{}", f"{owner} {label}").split("|")) for label in ("Knight", "Knot of rope", "")]
    for view in (View.PUBLIC, View.EC, *[View.DMO] * (not owner)):
        assert all_seen(tables[0], view) == all_seen(tables[1], view) == all_seen(tables[2], view)


def test_hidden_pieces_are_alike_to_the_pixel_and_unlike_any_open_one():
    def drawn(line):
        timeline = table(line).timeline
        frame = bare_frame(timeline, timeline.now.position, View.PUBLIC)
        return png_of(replace(frame, scene=replace(frame.scene, caption="", key=())))

    assert drawn("/put a1 Ana Bomb hidden") == drawn("/put a1 Ana hidden") != drawn("/put a1 Ana ?")


def test_of_pieces_put_together_only_those_hidden_on_that_line_go_unnamed():
    played = table("/put a1 a2 Ana Bomb; /hide a1")
    assert cells(played, View.EC) == {"A1": (DMO, None), "A2": (DMO, "Bomb")}


def test_a_label_given_to_the_wrong_player_is_not_repeated_by_the_undo():
    assert "Bomb" not in table("/put a1 Ben Bomb hidden").told("/undo", View.EC)


@pytest.mark.parametrize("line", ["/reveal a1", "/roll 9d1000", "/shuffle Bomb, Gold for Ana"])
def test_a_dry_run_shows_no_label_and_no_draw(line):
    [told] = preview(dispatch.decide(table("/put a1 Ana Bomb hidden").timeline, line).events)
    assert "not shown" in told and "Bomb" not in told


def test_anyone_can_repeat_a_roll_from_the_seed():
    def face(label):
        return 1 + min(range(6), key=lambda i: sha256(f"example\n{label}\n{i}".encode()).digest())

    one, two = face("freeform/public/d6/1"), face("freeform/public/d6/2")
    assert table().told("/roll 2d6") == f"The host rolls 2d6: {one} and {two}, for a total of {one + two}."


def test_draws_differ_from_one_to_the_next_and_from_seed_to_seed():
    played = table()
    faces = Counter(played.told("/roll d6") for _ in range(120))
    assert len(faces) == 6 and max(faces.values()) < 40
    line = "/shuffle a, b, c, d, e, f, g, h"
    assert len({played.told(line), played.told(line), table(seed="other").told(line)}) == 3


def test_nothing_that_follows_an_undo_can_change_a_draw():
    line = "/roll 3d100; /shuffle a, b, c, d, e, f"
    played = table()
    first = played.told(line)
    played.play("/undo", "Ana: x", "/roll d20; /shuffle y, z", "/roll 3d100 for Ben")
    assert played.told("/roll 3d100; /shuffle f, e, d, c, b, a") == first


@pytest.mark.parametrize("board", ["4x4", "none"])
@pytest.mark.parametrize("who", ["Ana", "host"])
def test_a_private_draw_changes_nothing_that_others_can_see(who, board):
    private = f"/roll 3d100 for {who}; /shuffle a, b, c, d for {who}"
    later = ["/roll 3d100; /shuffle a, b, c, d", "/roll 3d100 for Ben"]
    with_it = table(private, f"{private}; /turn Ben", "/undo", private, "/undo", *later, board=board)
    without = table("/turn Ben", "/undo", *later, board=board)
    assert all_seen(with_it, View.EC) == all_seen(without, View.EC)
    assert "alone" in with_it.told(private, View.DMO if who == "Ana" else View.HOST)


def test_a_draw_for_the_host_is_kept_from_spectators():
    assert table().told("/shuffle a, b for host", View.SPECTATOR) == ""


def test_labels_too_long_for_their_pieces_get_different_marks_and_a_key():
    played = table(
        "/put a1 Ana King; /put b1 Ana Kite; /put c1 Ki; /put d1 1000; /put e1 🐸; /put f1 100", board="12x1"
    )
    assert played.board()[1] == "1 Kn× Kt× Ki A 🐸 100 . . . . . ."
    assert dict(played.game.scene(View.PUBLIC).tabletop.short_forms) == {"1000": "A", "King": "Kn", "Kite": "Kt"}


def test_a_full_board_of_different_labels_is_still_a_picture_that_can_be_posted():
    played, random = table(board="26x26"), Random(1)
    for row in range(1, 27):
        owners = (
            f"{col}{row} {random.choice(('Ana', 'Ben', ''))} unit {col}{row}" for col in "abcdefghijklmnopqrstuvwxyz"
        )
        played.play("; ".join(f"/put {each}" for each in owners))
    scene = played.game.scene(View.PUBLIC)
    short = dict(scene.tabletop.short_forms)
    assert len(set(short.values())) == 26 * 26 and short_forms.key(short)[-1].endswith("for 652 more labels.")
    assert len(png_of(bare_frame(played.timeline, played.timeline.now.position, View.PUBLIC))) < 256 * 1024


def test_with_no_board_the_picture_shows_the_rules_and_then_the_latest_texts_and_draws():
    played = table(board="none", rules="Bid high.\nBut not too high.")
    assert played.game.scene(View.PUBLIC).caption == "Bid high. But not too high."
    scene = played.play("Ana: 12", "/timeout Ben", "/roll d6").game.scene(View.PUBLIC)
    assert [panel.lines for panel in scene.panels] == [("Turn 1: “12”",), ("Turn 2: missed the deadline",)]
    assert scene.notes[0].startswith("Turn 3: The host rolls 1d6") and not scene.caption


def test_the_hosts_title_rules_and_clock_reach_the_players(dmhost, tmp_path):
    (tmp_path / "mine.yaml").write_text("title: Bids\nturn_seconds: 45\nrules: |\n  Bid {high}.\n  - [x] Win: big.\n")
    opening = dmhost("new", "freeform", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--setup", "mine.yaml", "--json")
    assert opening.json["public"].startswith("Bids") and "(45 seconds)" in opening.json["public"]
    assert "Bid {high}.\n- [x] Win: big." in dmhost("rules", "m").out
    assert dmhost("show", "m").out.startswith("Bids · Turn 1")


@pytest.mark.parametrize(
    ("given", "board"),
    [("6 × 4", "6x4"), ("None", "none"), (False, "none"), ("#. ..", "#.\n..\n"), (". #\n. .", ".#\n..\n")],
)
def test_a_board_is_a_size_a_map_or_none(given, board):
    assert FreeformSetup.checked({"board": given}).board == board


@pytest.mark.parametrize("board", ["27x3", "0x3", "big", "##", "..\n.", ".o.", 6, ["..", ".."]])
def test_a_faulty_board_is_refused(board):
    assert faults(board=board).startswith("board: ")


def test_every_fault_and_doubt_of_a_setup_is_named_at_once():
    setup = {"title": "x" * 81, "rules": {"a": 1}, "board": "?", "turns": "wild", "first": "Ana", "turn_seconds": 0}
    assert [fault.split(":")[0] for fault in faults(**setup).splitlines()] == list(setup)
    odd = FreeformSetup.checked({"turns": "simultaneous", "first": "ec", "turn_seconds": 2})
    assert [doubt.split(":")[0] for doubt in odd.doubts()] == ["rules", "first", "turn_seconds"]


def test_sealed_rounds_on_a_board_keep_the_contract():
    assert check_game("freeform", {"turns": "simultaneous", "board": "3x3"}, 1).faults == []


PARTS = st.sampled_from([*' ,;."“”\n/\\', "a1", "B2", "dmo", "ec", "hidden", "for", "host", "/put", "2d6", "both"])
TEXT = st.lists(PARTS | st.text(max_size=2), max_size=8)


@given(st.sampled_from(["/put", "/put a1", "/shuffle x,", "/roll", "/turn", "/move"]), TEXT, st.sampled_from(["", " "]))
def test_any_line_is_refused_or_its_canonical_form_reads_back_as_the_same_commands(command, parts, glue):
    try:
        orders = read_commands(f"{command} {glue.join(parts)}", seat_by_value)
    except Refusal:
        return
    assert read_commands("; ".join(map(str, orders)), seat_by_value) == orders


@given(TEXT.map(lambda parts: " ".join("".join(parts).split())).filter(bool))
def test_any_label_can_be_quoted(label):
    quoted = '"' + label.replace('"', '""') + '"'
    put, shuffle = read_commands(f"/put a1 {quoted} hidden; /shuffle {quoted}, {quoted} for ec", seat_by_value)
    assert (put.piece.label, put.piece.owner, shuffle.items) == (label, None, (label, label))


@given(st.sampled_from(list(FreeformSetup.options())), st.from_type(int | float | bool | list[str]) | TEXT.map("".join))
def test_any_value_is_a_named_fault_or_makes_a_table(key, value):
    try:
        setup = FreeformSetup.checked({key: value})
    except SetupFaults as refusal:
        assert all(fault.startswith(key) for fault in refusal.faults)
    else:
        assert FreeformSetup.checked(setup.plain()).layout == setup.layout


@pytest.mark.parametrize("ending", ["to Ana", "only Ana", "to the host", "Ana only"])
def test_a_shuffle_that_may_be_meant_as_private_is_not_made_in_public(ending):
    table = Table("freeform")
    assert "A private draw ends with" in table.refused(f"/shuffle red, green, blue {ending}")
    assert "shuffles 2 items" in table.told("/shuffle back to front, A to B")
