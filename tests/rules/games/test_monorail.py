from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from rules.cells import Cell
from rules.events import Illegal
from rules.games.monorail import GLYPHS, Lay, MonorailSetup, completion
from rules.random_play import random_move
from rules.seats import DMO, EC, View
from tests.support import Table, picture, read

SIDES = {(0, -1): "n", (1, 0): "e", (0, 1): "s", (-1, 0): "w"}


def monorail(*turns, **setup):
    table = Table("monorail", setup).play("Ana: first")
    return table.play(*(f"{'Ben' if number % 2 else 'Ana'}: {turn}" for number, turn in enumerate(turns)))


@cache
def loops():
    """Every loop of at most 18 cells through F7 G7 H7 I7, on a table with no edges, by trying every walk."""
    found = []

    def walk(path):
        x, y = path[-1]
        for to in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if to == path[0]:
                found.append(path)
            elif to not in path and len(path) + abs(to[0] - 5) + abs(to[1] - 6) <= 18:
                walk([*path, to])

    def tiles(path):
        for before, (x, y), after in zip(path[-1:] + path[:-1], path, path[1:] + path[:1], strict=True):
            yield (x, y), "".join(side for (dx, dy), side in SIDES.items() if (x + dx, y + dy) in (before, after))

    walk([(5, 6), (6, 6), (7, 6), (8, 6)])
    return [dict(tiles(path)) for path in found]


@cache
def loops_by_tile():
    index = defaultdict(set)
    for number, loop in enumerate(loops()):
        for tile in loop.items():
            index[tile].add(number)
    return index


def check_against_every_loop(track, tiles):
    """Whether the loop can be completed, once the solver has been found to agree."""
    holding = set.intersection(*sorted((loops_by_tile()[tile] for tile in track.items()), key=len))
    fitting = [loops()[number] for number in holding if len(loops()[number]) <= tiles + 2]
    way = completion(track, tiles + 2 - len(track))
    assert (way is not None) == bool(fitting), track
    if fitting:
        assert {**track, **way} in fitting
        assert len(track) + len(way) == min(map(len, fitting))
    return bool(fitting)


def test_23162_loops_run_through_the_station_and_all_fit_the_table():
    assert len(loops()) == len({frozenset(loop.items()) for loop in loops()}) == 23162
    cols, rows = zip(*{cell for loop in loops() for cell in loop}, strict=True)
    table = MonorailSetup().table
    assert (min(cols), min(rows), max(cols) + 1, max(rows) + 1) == (0, 0, table.width, table.height) == (0, 0, 14, 13)


@pytest.mark.parametrize("tiles", [16, 11, 6])
def test_the_hint_agrees_with_the_list_of_loops_in_random_play(tiles):
    random, start, verdicts = Random(tiles), monorail(tiles=tiles).game, []
    for _ in range(120):
        game = start
        while not game.outcome and (line := random_move(game, game.turn, random)) != "impossible":
            game, _ = game.play(game.turn, read(game, game.turn, line), None)
            if not game.outcome:
                verdicts.append(check_against_every_loop(game.track, tiles))
                assert ("can still" in game.observe(View.HOST).hints[0]) == verdicts[-1]
    assert set(verdicts) == {True, False}


def test_the_hint_agrees_with_the_list_of_loops_on_scattered_parts_of_loops():
    random, game, verdicts = Random(1), monorail().game, []
    for _ in range(600):
        tiles = [tile for loop in random.sample(loops(), random.randint(1, 2)) for tile in loop.items()]
        track = dict(game.track)
        for cell, piece in random.sample(tiles, random.randint(1, min(10, len(tiles)))):
            if cell not in track and not any(replace(game, track=track)._clashes({Cell(*cell): piece})):
                track[Cell(*cell)] = piece
        verdicts.append(check_against_every_loop(track, 16))
    assert min(verdicts.count(True), verdicts.count(False)) > 50


@pytest.mark.parametrize(
    ("tiles", "turns"),
    [
        (20, ["h9 ew, g9 ew, f9 ew", "e9 ew, d9 ew, c9 ew", "b9 ew"]),
        (18, ["j8 nw, j7 ns, j6 ns", "j5 ns, j4 ns, j3 ns", "j2 ns"]),
    ],
)
def test_the_hinted_way_wins_at_the_edge_of_a_larger_table(tiles, turns):
    table = monorail(*turns, "impossible", tiles=tiles)
    assert table.play(f"Ana: {table.game.observe(View.HOST).hints[0].partition(': ')[2]}").winner == "Ana"
    assert table.game.left == 0


def test_a_loop_that_leaves_a_tile_out_can_never_be_completed():
    table = monorail("g8 ew", "f7 ne, f6 se", "g6 ew, h6 ew", "i6 sw, i7 nw")
    assert table.game.observe(View.HOST).hints == ["The loop can no longer be completed with the 9 tiles left."]


def test_nobody_is_told_what_the_host_knows():
    table = monorail("f7 ne", "impossible")
    assert "complete" not in repr(table.game.scene(View.HOST))
    assert table.game.waiting()[DMO].example == monorail().game.waiting()[DMO].example


def test_the_listed_moves_are_just_the_legal_ones():
    game = monorail("f7 ne, f6 se", "g6 ew, h6 ew", tiles=6).game
    around = [Cell(col, row) for col in range(2, 11) for row in range(2, 10)]
    pairs = [pair for pair in combinations(around, 2) if pair[0] in pair[1].neighbours()]
    legal = ["impossible"]
    for cells in [*zip(around), *pairs]:
        for pieces in product(GLYPHS, repeat=len(cells)):
            lay = Lay(dict(zip(cells, pieces, strict=True)))
            try:
                game.play(DMO, lay, None)
            except Illegal:
                continue
            legal.append(str(lay))
    assert sorted(map(str, game.in_play.moves(DMO))) == sorted(legal)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("g6 ns", "The track on G6 would end against a blank side of G7."),
        ("f7 ns", "The track on G7 would end against a blank side of F7."),
        ("g6 ew, g5 ns", "The track on G5 would end against a blank side of G6."),
        ("f7 ew, i7 ew", "F7 and I7 are not side by side in one row or column."),
        ("f6 se", "F6 must share an edge with a tile that is already down."),
        ("g7 ew", "G7 already holds a tile."),
        ("f6 ew g6 ew h6 ew i6 ew", "This lays 4 tiles, and a turn lays at most 3."),
        ("pass", "There is no passing: lay track, or say “impossible”."),
    ],
)
def test_a_refusal_says_why(text, why):
    assert monorail().refused(f"Ana: {text}") == f"illegal: {why}"


@pytest.mark.parametrize("line", ["Ben: pass", "/timeout Ben", "Ben: g6 ns, a1 ew", "Ben: f7 ne"])
def test_an_answer_that_does_not_complete_the_loop_loses(line):
    assert monorail("impossible").play(line).winner == "Ana"


def test_an_answer_whose_track_only_looks_closed_loses():
    assert monorail("impossible", "f7 ne, f6 se, g6 ew, h6 ew, i6 sw, i7 ns").winner == "Ana"


def test_the_last_tile_wins_only_if_it_completes_the_loop():
    turns = "f7 ne, f6 se", "g6 ew, h6 ew, i6 sw"
    assert monorail(*turns, "i7 nw", tiles=6).winner == "Ana"
    assert monorail(*turns, "g8 ew", tiles=6).winner == "Ben"


def test_the_clock_is_the_hosts_choice():
    assert monorail().game.waiting()[DMO].seconds is None
    assert monorail("impossible", turn_seconds=45).game.waiting()[EC].seconds == 45


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("F7 north-east", "F7 ne"),
        ("f7: NE; f6: se", "F6 es, F7 ne"),
        ("f7 └", "F7 ne"),
        ("f7└ f6┌", "F6 es, F7 ne"),
        ("f7ne", "F7 ne"),
        ("1. f7 E-N\n2. f6 southeast", "F6 es, F7 ne"),
        ("ne on f7 and se on f6", "F6 es, F7 ne"),
        ("I lay a bend on f7 from east to north", "F7 ne?"),
        ("g6 horizontal", "G6 ew"),
        ("it's impossible", "impossible?"),
        ("I call impossible!", "impossible"),
        ("it can't be done", "impossible?"),
        ("straight on f7", "F7 ew?"),
        ("straights on g6 and h6", "G6 ew, H6 ew?"),
        ("g6 h6 ew", "G6 ew, H6 ew?"),
        ("f7 top right", "F7 ne?"),
        ("f7 north", "F7 ne?"),
        ("bend on f7", None),
        ("f7", None),
        ("f7 ne, f6", None),
        ("f7 ne, se f6", "F6 es, F7 ne"),
        ("f7 straight ne", None),
        ("f7 ne or f7 se", None),
        ("f7 ne, f7 se", None),
        ("not impossible", None),
        ("im possible", "chat"),
        ("is it impossible?", "chat"),
        ("impossible f7 ne", None),
    ],
)
def test_what_players_write(text, expected):
    assert monorail().fate(text) == expected


def test_a_route_is_not_taken_for_two_sides():
    assert monorail().refused("Ana: f7 go east then north").startswith("unreadable")


def test_no_piece_is_chosen_for_a_player_who_must_complete_the_loop():
    assert monorail("impossible").fate("straight on f7") is None


def test_the_picture_is_cropped_and_keeps_the_true_names_of_cells():
    table = monorail("f7 ne, f6 se", "g6 ew", tiles=6)
    assert table.board() == picture("""
        D E F G H I J
        4 . . . . . . .
        5 . . . . . . .
        6 . . ┌× ─° . . .
        7 . . └× ═ ═ . .
        8 . . . . . . .
        9 . . . . . . .
    """)
    scene = table.game.scene(View.PUBLIC)
    assert (scene.boards[0].lit, scene.subtitle) == ((Cell(3, 2),), "3 tiles left")
