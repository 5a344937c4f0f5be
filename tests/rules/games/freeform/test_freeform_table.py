"""Counters, piles, held submissions and the rest of what real games need of the freeform table."""

import hashlib
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from host.exports.account import Account
from host.plugins.contract import check_game
from host.posts import pictures
from host.session.commands import dispatch
from host.session.commands.command_table import COMMANDS
from matches.files import yaml_text
from rules.cells import Cell, Hexes
from rules.events import preview
from rules.games.freeform.setup import FreeformSetup
from rules.seats import DMO, EC, Pair, View
from rules.setup import SetupFaults
from tests.support import Table

SETUP = """
counters: {chips: {start: 20}, pot: {shared: true}, mana: {start: 5, seen_by: owner}}
piles:
  deck: {shared: true, cards: 1-10 x2, shuffled: true, seen_by: host}
  hand: {cards: [Rat, Cat, Dog], seen_by: owner}
  forehead: {seen_by: opponent}
  discard: {shared: true}
boards: {left: 7x7, right: hex 4}
start: /put left a1 dmo King; /paint left c3 gold
shortcuts: {ante: /pay 1 dmo chips to pot; /pay 1 ec chips to pot}
"""
NEW = ("new", "freeform", "--dmo", "Ana", "--ec", "Ben", "--id", "m")


def table(*lines, names=Pair("Ana", "Ben"), **setup):  # noqa: B008
    return Table("freeform", yaml_text.load(SETUP, 9999) | setup, names=names).play(*lines)


def seen(played, view=View.HOST):
    found = {**played.game.observe(view).counters, **played.game.observe(view).piles, **played.game.observe(view).cells}
    return {played.named(name): value for name, value in found.items()}


def test_counters_are_added_to_set_and_paid_and_a_hidden_one_is_told_only_to_its_owner():
    played = table("/ante; /add Ana chips -3; /pay all pot to Ben chips; /set pot 1.5")
    assert [seen(played)[name] for name in ("Ana chips", "Ben chips", "pot")] == [16, 21, 1.5]
    assert played.refused("/add pot 1; /pay 17 Ana chips to pot").startswith("illegal") and seen(played)["pot"] == 1.5
    assert played.told("/add Ana mana 2", View.EC) == ""
    assert (seen(played, View.DMO)["Ana mana"], seen(played, View.EC)["Ana mana"]) == (7, None)


def test_a_card_is_named_only_to_those_who_may_see_it_before_or_after():
    played = table(piles=yaml_text.load(SETUP.replace("shuffled: true", "shuffled: false"), 9999)["piles"])
    assert played.told("/deal 1 deck to Ana forehead", View.DMO).startswith("The host deals 1 card from the deck")
    assert (seen(played, View.DMO)["Ana forehead"], seen(played, View.EC)["Ana forehead"]) == ([None], ["1"])
    assert "Cat" not in played.told("/take cat Ana hand", View.EC)
    assert "“Dog”" in played.told("/take Dog from Ana's hand to the discard")
    assert "“1”" in played.told("/reveal Ana forehead") and seen(played, View.PUBLIC)["Ana forehead"] == ["1"]
    assert seen(played.play("/reset Ana hand"))["Ana hand"] == ["Rat", "Cat", "Dog"]


@pytest.mark.parametrize("line", ["/deal 1 deck to discard", "/deal 1 deck to Ana hand", "/reveal Ana hand"])
def test_a_dry_run_turns_up_no_card(line):
    assert "“" not in " ".join(preview(dispatch.decide(table().timeline, line).events))


def test_an_undo_cannot_change_a_shuffle():
    played = table("/mix deck")
    mixed = seen(played)["deck"]
    assert mixed == seen(played.play("/undo", "/roll d6", "/mix deck"))["deck"] != seen(table())["deck"]


def test_a_held_card_is_spent_for_its_sender_and_only_shortens_the_pile_for_others():
    played = table(turns="private", submission="card from hand to discard")
    assert played.told("Ana: I'll play the cat") == "Ana has submitted, and it is held."
    assert [seen(played, View.DMO)[pile] for pile in ("Ana hand", "discard")] == [["Rat", "Dog"], ["Cat"]]
    assert [seen(played, View.EC)[pile] for pile in ("Ana hand", "discard")] == [[None, None], []]
    assert played.play("Ben: rat").refused("Ana: cat").startswith("illegal")
    assert "“Cat”" in played.told("/reveal Ana") and seen(played, View.PUBLIC)["discard"] == ["Cat"]
    assert "no held submission" in played.refused("/reveal Ana")


def test_a_held_amount_leaves_the_counters_as_they_were_and_no_command_gives_it_away():
    played = table("Ana: I bid 15 chips", turns="private", submission="amount from chips to pot")
    assert (seen(played, View.DMO)["Ana chips"], seen(played, View.EC)["Ana chips"]) == (5, 20)
    assert "give away" in played.refused("/pay all Ana chips to pot")
    assert "already spent" in played.refused("/pay 6 Ana chips to pot")
    assert played.told("/add Ana chips 1") == "Ana's chips: +1."
    assert played.play("Ben: all").refused("Ana: 7").startswith("illegal")
    assert seen(played.play("/reveal both"), View.PUBLIC)["pot"] == 35


def test_a_sealed_card_may_be_replaced_and_a_miss_looks_like_a_move():
    moved = table("Ana: cat", "Ana: dog", "Ana: dog", turns="simultaneous", submission="card from hand")
    missed = table("/timeout Ana", turns="simultaneous", submission="card from hand")
    assert seen(moved, View.EC) == seen(missed, View.EC) and seen(moved)["Ana hand"] == ["Rat", "Cat"]
    assert seen(missed.play("Ben: rat"))["Ana hand"] == ["Rat", "Cat", "Dog"]


def test_a_cell_is_refused_if_its_sender_sees_that_it_is_taken_and_else_goes_to_the_host():
    played = table("/put right c4 Ben Mine unseen", submission="cell")
    assert played.refused("Ana: left a1") == "illegal: left A1 is taken."
    assert "its row ends at D1" in played.refused("Ana: right e1")
    assert "For you to settle" in played.told("Ana: c4 on the right", View.HOST)
    assert seen(played, View.DMO) == seen(table("Ana: right c4", submission="cell"), View.DMO)
    assert "contested" in table("/turn both cell", "Ana: left b2").told("Ben: left b2")


def test_the_first_to_answer_is_taken_and_a_time_out_leaves_the_race_to_the_other():
    played = table("/turn any")
    assert played.waiting == ["Ana", "Ben"] and played.play("Ben: 42").refused("Ben: 43").startswith("out-of-turn")
    assert table("/timeout Ben", turns="any").waiting == ["Ana"]


def test_a_turn_at_a_private_table_stays_private_unless_it_is_opened():
    assert "7" not in table("/turn Ben", turns="private").told("Ben: 7")
    assert "7" in table("/turn Ben open", turns="private").told("Ben: 7")


def test_rounds_are_counted_or_named():
    played = table("Ana: x", "/round")
    labels = [played.play(line).game.label for line in ("Ben: x", "/round Bout 2", "/round")]
    assert labels == ["Round 2, turn 2", "Bout 2", "Bout 3"]


def test_time_beyond_the_turn_comes_out_of_the_bank():
    played = table("Ana (100s): x", "Ben (20s): x", "Ana: x", "/timeout Ben", turn_seconds=30, bank_seconds=420)
    assert (seen(played)["Ana time"], seen(played)["Ben time"], played.game.waiting()[DMO].seconds) == (350, 0, 380)


def test_paint_stays_under_a_piece_and_a_captured_piece_is_listed():
    played = table('/paint left b2 red "7"; /put left b2 Ben Rook colour=blue shape=star; /move left a1 b2')
    scene = played.game.scene(View.PUBLIC)
    assert "7" in [getattr(mark, "text", "") for mark in scene.boards[0].marks]
    assert scene.panels[EC].lines == ("Lost: Rook",)


def test_halves_may_be_awarded_on_a_line_with_the_rest_and_are_kept(dmhost):
    dmhost(*NEW, "--set", "title=Pearls", "--set", "counters.pot.shared=true")
    dmhost("play", "m", text="/award Ana 1.5 for style; /add pot 1; /award Ben ½\n/award Ana 0.5\n/winner Ana")
    answer = dmhost("show", "m", "--json").json
    assert (answer["scores"], answer["counters"], answer["piles"]) == ({"Ana": 2, "Ben": 0.5}, {"pot": 1}, {})
    dmhost("verify", "archive/m/record.yaml")
    assert "Pearls" in dmhost("standings").out and "Pearls" in dmhost("list").out
    assert [row["game"] for row in dmhost("standings", "--json").json["games"]] == ["freeform"]


def test_a_counters_name_beats_the_start_of_a_players():
    played = table("/pay 2 Potter chips to pot", names=Pair("Potter", "Decker"))
    assert seen(played)["pot"] == 2


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("/put left a2 Ana Spy unsen", "ambiguous"),
        ("/put left a2 Ana unseen Spy hidden", "ambiguous"),
        ("/put left a2 Ana Spy; /hide left a2 unseen", "End the /put with unseen"),
        ("/turn Ana privat", "ambiguous"),
        ("/paint left a2 red hidden", "always public"),
        ("/put a2 Ana", "Name the board"),
        ("/put left a2 colour=mauve", "is no colour"),
        ("/add Ana chps 1", "is no counter or pile"),
        ("/deal 21 deck to discard", "only 20 cards"),
        ("/ante 2", "takes no words"),
    ],
)
def test_a_slip_is_refused(line, refusal):
    assert refusal in table().refused(line)


@pytest.mark.parametrize(
    ("setup", "fault"),
    [
        ({"shortcuts": {"a": "/b", "b": "/a"}}, "shortcuts.a: The shortcut /a calls itself"),
        ({"shortcuts": {"a": "/b;" * 40, "b": "/c;" * 40, "c": "/round;" * 40}}, "at most 400 commands"),
        ({"shortcuts": {"undo": "/round"}}, "/undo is already a command"),
        ({"shortcuts": {"mix": "/round"}}, "/mix is already a command"),
        ({"piles": {"deck": {"cards": "1-999999999 x999999999"}}}, "at most 500 cards"),
        ({"piles": {"deck": {"shared": True, "seen_by": "owner"}}}, "has no owner"),
        ({"submission": "card from chips"}, "submission: There is no pile"),
        ({"start": "/move left a1 a2"}, "start: There is no piece"),
        ({"board": "3x3"}, "not both"),
    ],
)
def test_a_faulty_setup_is_refused_by_its_key(setup, fault):
    with pytest.raises(SetupFaults, match=fault):
        table(**setup)


@pytest.mark.parametrize("like", ["/note", "/log", "/forfeit", "/copy"])
def test_a_shortcut_outlives_a_later_command_of_its_name_but_no_new_one_may_take_that(dmhost, monkeypatch, like):
    dmhost(*NEW, "--set", "counters.pot.shared=true", "--set", "shortcuts.ante=/add pot 1")
    monkeypatch.setitem(COMMANDS, "/ante", COMMANDS[like])
    dmhost("submit", "m", "/fix setup turn_seconds=30")
    assert dmhost("submit", "m", "/ante", "--json").json["counters"] == {"pot": 1}
    dmhost("verify", "archive/m/record.yaml")
    assert "/undo is already" in dmhost("submit", "m", "/fix setup shortcuts.undo=/round", "--json", status=1).out
    assert "/ante is already" in dmhost(*NEW[:-1], "n", "--set", "shortcuts.ante=/round", "--json", status=1).out
    assert not Path("archive/n").exists()


def test_secret_setup_stays_out_of_what_players_get():
    played = table()
    public = played.timeline.public_setup(played.timeline.now)
    assert not {"start", "shortcuts"} & set(public) and public["piles"]["hand"]["cards"] == ["?"] * 3


def test_a_hexagon_has_its_cells_and_each_inner_one_six_neighbours():
    hexes = Hexes.of(4)
    assert len(list(hexes)) == 37 and [len(hexes.neighbours(cell)) for cell in hexes].count(6) == 19
    assert list(map(str, hexes.neighbours(Cell.named("D4")))) == ["C3", "D3", "C4", "E4", "C5", "D5"]


def test_the_hosts_picture_is_posted_with_a_band_withdrawn_by_an_undo_and_no_part_of_the_record(dmhost):
    Image.new("RGB", (700, 300), "blue").save("my map for Ben.jpg")
    dmhost(*NEW)
    dmhost("submit", "m", "/skip all")
    answer = dmhost("submit", "m", "/picture my map for Ben.jpg for Ana; /round", "--json").json
    posted = Image.open(answer["images"]["Ana"]).copy()
    assert posted.size == (700, 360) and "Ben" not in answer["images"]
    digest = hashlib.sha256(Path("my map for Ben.jpg").read_bytes()).hexdigest()
    assert digest in Path("archive/m/record.yaml").read_text(encoding="utf-8")
    assert "ONLY Ana picture" in dmhost("submit", "m", "/undo", "--json").json["host"]
    Path(f"archive/m/pictures/{digest}.jpg").unlink()
    dmhost("verify", "m")
    assert "no picture at" in dmhost("submit", "m", "/picture gone.png", "--json", status=1).json["error"]["message"]


@pytest.mark.parametrize("name", FreeformSetup.prepared())
def test_each_prepared_table_is_offered_and_can_be_played(dmhost, name):
    assert name in dmhost("setup", "freeform").out
    setup = dmhost("setup", "freeform", "--from", name, "--json").json["setup"]
    assert dmhost("preview", "freeform", "--setup", name, "--json").json["doubts"] == []
    assert check_game("freeform", setup, 1).faults == []


SECRETS = (
    "/put left {cell} Ana {label} unseen",
    "/put right {cell} {label} unseen",
    "/put left b2 Ana {label} colour={colour} hidden",
    "/add Ana mana {number}",
    "/add Ana hand {label}",
    "/add Ben forehead {label}",
    "/add deck {label}",
    "/turn Ana private text|Ana: {label}",
    "/turn Ana private amount from chips to pot|Ana: {number}",
    "/turn Ana private amount from mana|Ana: {number}",
    "/reset Ana hand; /turn Ana private card from hand to discard|Ana: {label}",
    "/turn both private cell|Ana: right {cell}|Ben: left g7",
    "/reset Ana hand; /turn both private card from hand|Ana: {label}|/timeout Ben",
)
OPEN = (
    "/ante",
    "/add Ana chips 9; /add Ana mana 9",
    "/turn Ben open cell|Ben: left {cell}",
    "/turn Ben open cell|Ben: right {cell}",
    "/put left {cell} Ben Rook",
    "/move left a1 {cell}",
    "/deal 1 deck to Ana hand",
    "/undo",
)


def filled(script, random):
    cell, label = random.choice(["c2", "c3", "d2"]), random.choice(["Rat", "Cat", "Dog"])
    words = {"cell": cell, "label": label, "colour": random.choice(["red", "blue"]), "number": random.randrange(2)}
    return script.format(**words).split("|")


def all_given(session, view):
    timeline, game = session.timeline, session.timeline.now.game
    items = [
        (item.kind, item.content.partition("Receipt")[0]) for item in session.outbox.waiting() if item.audience is view
    ]
    turns = [{**turn, "at": ""} for turn in Account("m", timeline, view).data()["turns"]]
    frame = pictures.bare_frame(timeline, timeline.now.position, view)
    return items, turns, frame, game.observe(view).cells, game.observe(view).counters, game.observe(view).piles


@pytest.mark.parametrize("seed", range(12))
def test_tables_that_differ_only_in_what_is_hidden_look_alike_to_the_room_and_the_opponent(new_session, seed):
    setup, random = yaml_text.load(SETUP, 9999), Random(seed)
    twins = [new_session("freeform", setup=setup, match_id=name) for name in ("one", "two")]
    for script in random.sample([*SECRETS, *OPEN, *OPEN], 16):
        shared = random.random()
        lines = [filled(script, random if script in SECRETS else Random(shared)) for _ in twins]
        refusals = [twin.answer(line).refusal for twin, own in zip(twins, lines, strict=True) for line in own]
        if any(refusals) and script in SECRETS:
            break
        for view in (View.PUBLIC, View.EC):
            assert all_given(twins[0], view) == all_given(twins[1], view), script
    assert all_given(twins[0], View.HOST) != all_given(twins[1], View.HOST)


BIDS = {"counters": {"chips": {"start": 20}}, "turns": "simultaneous", "submission": "amount from chips"}


@pytest.mark.parametrize("first", ["/say New round", "/tell Ana Too low"])
def test_a_chained_tell_reaches_only_its_own_player(new_session, first):
    answer = new_session("freeform").answer(f"{first}; /tell Ben the code is 42")
    assert [view.value for view, post in answer.posts.items() if "42" in post] == ["ec"]
    refused = new_session("squava", match_id="n").answer(f"{first}; /tell Ben the code is 42")
    assert "line of its own" in refused.refusal.message and not refused.posts


@pytest.mark.parametrize("command", ["/set Ana chips 1", "/add Ana chips -10"])
def test_a_counter_is_not_lowered_beneath_a_sealed_bid(new_session, command):
    assert "already spent" in new_session("freeform", "Ana: 15", setup=BIDS).answer(command).refusal.message


@pytest.mark.parametrize(("text", "is_chat"), [("gl hf!", True), ("how much time do I have?", True), ("Fire 3", False)])
def test_a_text_that_looks_like_chat_is_only_proposed(new_session, text, is_chat):
    session = new_session("freeform")
    assert session.answer(f"Ana: {text}").proposal == (f"Ana: {text}" if is_chat else None)
    assert not is_chat or session.answer(f"Ana: {text}").refusal is None


def test_the_host_is_warned_of_a_move_onto_an_unseen_piece(new_session):
    session = new_session("freeform", "/put a1 Ana King; /put b1 Wall unseen", setup={"board": "3x3"})
    answer = session.answer("/move a1 b1")
    assert "/reveal B1" in " ".join(answer.told()) and "unseen" not in " ".join(answer.posts.values())


def test_a_text_board_names_each_pile_and_a_replay_quotes_an_altered_result(dmhost):
    dmhost("new", "freeform", "--dmo", "Ana", "--ec", "Ben", "--id", "d", "--setup", "duel", "--no-images")
    dmhost("play", "d", "--no-images", text="Ana: 6\nBen: 1\n/posted\n/fix 1 Ana: 5\n")
    assert "hand: 1" in dmhost("show", "d", "--as", "Ana").out
    assert "Taken back: Ana plays “6”." in (told := dmhost("replay", "d").out) and "Sealed for" not in told
