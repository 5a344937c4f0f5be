"""The host's overrulings, in every game."""

import os
from collections import Counter
from random import Random

import pytest

from host.plugins.contract import random_lines
from host.posts import pictures
from matches.examples import example
from matches.replay.verify import replay_and_compare
from render.layout import picture
from render.output.terminal import frame_text
from render.theme.look import DEFAULT
from rules import catalogue
from rules.events import Refusal
from rules.overruling.as_table import innermost, table_of
from rules.random_play import random_move
from rules.reach import Reach
from rules.seats import SEATS, View, named
from tests.support import Table, everything_seen

SEEDS = int(os.environ.get("OVERRULING_SEEDS", 2))
SHORT = {"freeform": {"board": "4x4"}, "gyul-hap": {"rounds": 1}, "playthings": {"turn_limit": 30}}
SHORT["playthings-final"] = SHORT["playthings"]


def random_overruling(table, random):
    """One to three commands that are mostly about things that are there."""
    position = table.timeline.now.position
    reach = innermost(table.game).overrulable() or Reach()
    laid = table_of(table.game, reach, position.warnings)
    spots, taken = list(laid.layout.spots()) or ["a1"], [spot for spot, _ in laid.pieces] or ["a1"]

    def anywhere():
        return random.choice(spots)

    def on_board():
        here, owner = random.choice(taken), random.choice(SEATS).value
        piece = random.choice([f'{owner} "{name}"' for name in reach.pieces] + [f'"{name}"' for name in reach.neutral])
        beside = spots[min(spots.index(start := anywhere()) + 1, len(spots) - 1)]
        puts = [f"/put {start} {piece}", f"/put {here} {piece}", f"/put {start} {beside} {piece}"]
        return random.choice(
            [*puts, f"/clear {here}", f"/move {here} {anywhere()}", f"/move {here} {start}", f"/reveal {here}"]
        )

    def of_counters():
        place = random.choice(list(laid.counters)).key
        return random.choice([f"/add {place} {random.randint(-2, 2)}", f"/set {place} {random.randint(0, 1)}"])

    def of_piles():
        if not laid.piles:
            return of_counters()
        (place, cards), other = random.choice(list(laid.piles.items())), random.choice(list(laid.piles))
        add = f'/add {place.key} "{random.choice(reach.cards)}"'
        take = f'/take "{random.choice(cards).name if cards else "none"}" {place.key}'
        return random.choice([add, take, f"{take}; {add}", f"{take} to {other.key}", f"/deal all {place.key}"])

    kinds = [on_board] * 3 * bool(reach.board) + [of_counters, of_piles, lambda: f"/turn {random.choice(SEATS).value}"]
    line = "; ".join(random.choice(kinds)() for _ in range(random.choice([1, 1, 1, 2, 3])))
    return named(line, table.timeline.details.names)


def is_drawn_for_every_viewer(table):
    """The painter is slow, so only the long run uses it."""
    position = table.timeline.now.position
    frames = [pictures.bare_frame(table.timeline, position, view) for view in View]
    painted = SEEDS == 2 or all(picture.paint(frame, DEFAULT) for frame in frames[1::3])
    return painted and all(map(frame_text, frames)) and table.game.observe(View.HOST).hints is not None


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_a_random_overruling_is_refused_or_leaves_a_match_that_plays_on(game):
    accepted = Counter()
    for seed in range(SEEDS):
        random = Random(f"{game} {seed}")
        table = Table(game, SHORT.get(game, {}), str(seed))
        for number, line in enumerate(random_lines(table, random)):
            table.enter(line)
            if table.game.outcome or number > 40 or random.random() < 0.5:
                continue
            before, overruling = everything_seen(table.game), random_overruling(table, random)
            try:
                table.play(overruling)
            except Refusal as refusal:
                assert refusal.kind != "fault" and len(refusal.message) > 10 and everything_seen(table.game) == before
                continue
            accepted[table.timeline.entries[-1]["kind"]] += 1
            assert is_drawn_for_every_viewer(table), overruling
            if random.random() < 0.2 or (table.game.outcome and random.random() < 0.8):
                assert everything_seen(table.play("/undo").game) == before, overruling
        assert table.game.outcome or table.game.host_judges
        replay_and_compare(table.timeline.entries)
    assert accepted["overrule"]


def opened(game, *lines, **setup):
    openings = {
        "playthings": ["Ana: 2", "Ben: 2", "Ana: first", "Ana: keep", "Ben: keep"],
        "doors-from-failure": ["Ana: place"],
        "line-control": ["Ana: placer"],
        "maths-matters": ["Ana: solver"],
        "social-stratego": example("social-stratego").lines[:2],
        "victory-in-choice": ["Ana: square up", "Ana: first"],
        "freeform": [],
    }
    return Table(game, setup).play(*openings.get(game, ["Ana: first"]), *lines)


def seen(table, view=View.HOST):
    position = table.timeline.now.position
    observation = position.game.observe(view)
    found = {cell: table.named(f"{p.owner or ''} {p.name or ''}").strip() for cell, p in observation.cells.items()}
    found |= {table.named(name): count for name, count in position.counters(view).items()}
    hands = zip(("Ana hand", "Ben hand"), observation.hands or (), strict=False)
    return found | {name: hand and list(hand) for name, hand in hands} | {"waiting": table.waiting}


@pytest.mark.parametrize(
    ("game", "line", "expected"),
    [
        ("playthings", "/put c4 Ana pawn -- taken by my mistake", {"C4": "Ana Pawn", "waiting": ["Ana"]}),
        ("playthings", "/add Ana reserves 1; /add Ben -1 reserve", {"Ana reserves": 4, "Ben reserves": 2}),
        ("playthings", "/put c7 Ana Rook; /move c7 c8; /turn Ben", {"C7": None, "C8": "Ana Rook", "waiting": ["Ben"]}),
        ("squava", "/clear a1; /put a1 Ben stone", {"A1": "Ben"}),
        ("square-up", "/put a1 a3 c1 c3 Ana; /turn Ben", {"C3": "Ana", "waiting": ["Ben"]}),
        (
            "geonim",
            "/put 1, 2 Ana diamond; /move 2 to 9; /set Ben strikes 1",
            {"2": None, "9": "Ana", "Ben strikes": 1},
        ),
        ("tetranim", "/add Ben hand T, o", {"Ben hand": ["T", "O"]}),
        ("cheese-hole", "/put a1 a2 b1 b2 Ben O; /take I Ana hand", {"B2": "Ben O", "Ana hand": list("OTSZJL")}),
        ("doors-from-failure", "/clear X b1; /put X:B1 Ben lock", {"X:B1": "Ben lock"}),
        ("hap-in-a-row", "/put c3 Ana red circle white; /turn Ben", {"C3": "Ana RCW", "waiting": ["Ben"]}),
        (
            "hierarchy-matters",
            "/put b1 Ben liz; /set Ana free placement 0",
            {"B1": "Ben lizard", "Ana free placements": 0},
        ),
        ("line-control", "/put d4 Ben", {"D4": "Ben"}),
        ("twelve-janggi", "/clear b2; /add Ana hand man", {"B2": None, "Ana hand": ["Man"]}),
        ("monorail", "/put f7 Ana en", {"F7": "Ana ne", "tiles": 15}),
        ("indian-poker", "/pay 5 Ana chips to pot", {"Ana chips": 14, "pot": 7}),
        ("black-and-white", "/take 8 Ana hand; /add Ana hand 0", {"Ana hand": list("001234567")}),
        ("black-and-white-2", "/add Ben points 5", {"Ben points": 104}),
        ("victory-in-choice", "/put b2 Ben; /turn Ben", {"B2": "Ben", "waiting": ["Ben"]}),
        ("freeform", "/set Ana warnings 2 -- spoke out of turn", {"Ana warnings": 2}),
    ],
)
def test_what_is_in_reach(game, line, expected):
    table = opened(game)
    points = table.game.in_play.points
    now = seen(table.play(line))
    assert {key: now.get(key) for key in expected} == expected
    assert table.game.in_play.points == points or game == "indian-poker"


@pytest.mark.parametrize(
    ("game", "setup", "line", "winner"),
    [
        ("twelve-janggi", {}, "/clear b1", "Ana"),
        ("twelve-janggi", {}, "/move b4 a1", "Ana"),
        ("squava", {"board": "....\n...."}, "/put a1 b1 c1 d1 Ben", "Ben"),
        ("squava", {"board": "....\n...."}, "/put a1 b1 c1 Ben", "Ana"),
        ("social-stratego", {}, "/clear a8", "Ben"),
        ("tetranim", {}, "/set Ana strikes 2", "Ben"),
        ("geonim", {"board": "^v^"}, "/put 1 2 3 Ana", "Ana"),
        ("indian-poker", {}, "/set Ben chips 0; /set pot 0", "Ana"),
        ("doors-from-failure", {}, "/move Y a9 g1", "Ana"),
        ("monorail", {}, "/put f7 Ben ne; /put i7 Ben nw; /put f6 Ben es; /put i6 Ben sw; /put g6 h6 Ben ew", "Ben"),
    ],
)
def test_a_position_that_has_ended_the_game_ends_it(game, setup, line, winner):
    assert opened(game, line, **setup).winner == winner


@pytest.mark.parametrize(
    ("game", "line", "why"),
    [
        ("playthings", "/put c4 Pawn", "Say whose it is"),
        ("playthings", "/put c4 Ana ban", "could be Banner or Bandit"),
        ("playthings", "/put c4 Ana Pawn hidden", "The game decides how a piece looks"),
        ("playthings", "/put c4 Ana Pawn; /put z9 Ana Pawn", "Z9 is off the board"),
        ("playthings", "/add Ana reserves -9", "outside 0 to"),
        ("playthings", "/add Ana reserves 0.5", "whole numbers"),
        ("playthings", "/award Ana 1 reserve", "Did you mean /add Ana reserves 1?"),
        ("twelve-janggi", "/put a2 Ana King", "just one King"),
        ("doors-from-failure", "/put X a1 Ana lock", "A1 is a room"),
        ("social-stratego", "/clear a8 b8 c8; /put a5 Ana Ada", "is no piece here"),
        ("indian-poker", "/put a1 Ana", "no board"),
        ("indian-poker", "/add Ana hand 7", "Each player holds one card"),
        ("gyul-hap", "/clear 5", "nine symbols"),
        ("maths-matters", "/put a1 b1 7", "only once"),
    ],
)
def test_a_position_that_the_game_cannot_hold_is_refused_with_the_reason(game, line, why):
    assert why in opened(game).refused(line)


def test_a_reason_can_be_the_name_of_a_counter_if_the_host_insists():
    assert opened("playthings", "/award Ana 1 -- reserve").scores == (1, 0)


def test_a_face_down_piece_is_named_only_to_its_owner_and_so_is_a_reason_that_could_name_it():
    table = opened("social-stratego")
    assert table.told("/put a5 Ana bomb -- my slip").endswith("Ana's hidden piece on A5. Reason: my slip")
    assert "Hidden on A5: “bomb”. Reason: her bomb" in table.told("/put a5 Ana bomb -- her bomb", View.DMO)
    assert "bomb" not in " ".join(event.text for event in table.latest(View.EC))
    assert (seen(table, View.EC)["A5"], seen(table.play("/reveal a5"), View.EC)["A5"]) == ("Ana", "Ana bomb")


def test_a_sealed_move_outlasts_a_ruling_and_never_undoes_it():
    table = opened("line-control", "Ana: a1 b2 c3", "/put a1 Ben")
    assert "A1 stays as the host ruled" in table.told("Ben: g7")
    assert [seen(table)[cell] for cell in ("A1", "B2")] == ["Ben", "Ana"]
    table = opened("doors-from-failure", "Ana: x a2 open", "/put x a2 wall", walls=[])
    assert "places nothing" in table.told("Ben: up") and "X:A2" not in seen(table)


def test_a_door_that_is_moved_keeps_its_crossings_and_a_wall_stops_a_letter():
    table = opened("doors-from-failure", "/put X a8 wall; /put Y a8 Ben pass; /move Y a8 b9", walls=[])
    table.play("Ana: x g2 open")
    assert "the wall at A8 is in the way" in table.told("Ben: up")
    table.play("Ben: x f1 open")
    assert "and B9 locks" in table.told("Ana: right")


def test_a_card_that_the_host_gives_can_be_played():
    table = opened("playthings", "/deal all Ana hand; /add Ana hand Pawn, Rally, Pawn")
    assert "Ana summons a Pawn on C2" in table.told("Ana: summon pawn c2")


def test_an_item_that_the_host_gives_can_be_used():
    table = Table("playthings-final", {"items": {"dmo": ["starter"], "ec": []}})
    while table.game.inner:
        seat = next(iter(table.game.waiting()))
        table.play(f"{seat.value}: {random_move(table.game, seat, Random(1))}")
    mover = table.waiting[0]
    assert "no rally item" in table.refused(f"{mover}: use rally")
    assert "gains a Rally" in table.play(f"/set {mover} rally 1").told(f"{mover}: use rally")


def test_a_warning_that_is_struck_off_is_not_counted_again():
    table = opened("squava", "/timeout Ana", "/timeout Ana", "/add Ana warnings -1 -- my clock was wrong")
    assert "now has 2 warnings" in table.told("/timeout Ana")


def test_the_host_can_give_the_opening_choice_to_the_other_player():
    assert Table("square-up").play("/turn Ben", "Ben: second").waiting == ["Ana"]


def test_a_reason_at_the_table_is_no_part_of_a_label():
    table = opened("freeform", board="4x4")
    assert table.told("/put c4 Ana Pawn -- my slip; /say one -- two").endswith(
        "“Pawn” on C4. one -- two Reason: my slip"
    )
