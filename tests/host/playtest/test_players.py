"""The computer's players: known results, their strength, and that they use no secret."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from host.playtest.players import Player
from host.playtest.practice import EFFORT_FOR_A_MOVE, EFFORT_FOR_A_SMALL_GAME
from host.playtest.search import Search
from host.playtest.self_play import Plan
from host.playtest.solving import solve
from rules import catalogue, referee
from rules.api import Cell, Cells, Game, Prompt, Setup
from rules.chance import Chance
from rules.game import Outcome
from rules.games.geonim.outline import Outline
from rules.referee import Act
from rules.scripts.game import SEARCH_PACE
from rules.seats import DMO, EC, SEATS, Pair, View
from tests.host.playtest.small_games import NOUGHTS_AND_CROSSES, TAKE_AWAY, report_of, script, starter, winner_between
from tests.support import Table

LINES = [{f"{col}{row}" for col in "ABC"} for row in "123"] + [{f"{col}{row}" for row in "123"} for col in "ABC"]
LINES += [{"A1", "B2", "C3"}, {"C1", "B2", "A3"}]
CELLS = frozenset().union(*LINES)


@cache
def chances(mover, other):
    """By exhaustive count: the chances that the player to move wins, and ties, in random noughts and crosses."""
    if any(line <= other for line in LINES):
        return Fraction(0), Fraction(0)
    if not (free := CELLS - mover - other):
        return Fraction(0), Fraction(1)
    after = [chances(other, mover | {cell}) for cell in free]
    return sum(1 - wins - ties for wins, ties in after) / len(free), sum(ties for _, ties in after) / len(free)


def test_random_noughts_and_crosses_gives_the_known_shares():
    wins, ties = chances(frozenset(), frozenset())
    assert (f"{float(wins):.1%}", f"{float(ties):.1%}") == ("58.5%", "12.7%")
    # Each match ends as that count has it, and the next test shows that each move is as likely as it takes it to be.
    report = report_of(NOUGHTS_AND_CROSSES, 100)
    for match in report.matches:
        marks = [frozenset(act.move for act in match.acts[:-1] if act.seat is seat) for seat in SEATS]
        assert not any(line <= own for line in LINES for own in marks)
        last = match.acts[-1]
        has_won = any(line <= marks[SEATS.index(last.seat)] | {last.move} for line in LINES)
        assert (match.winner, match.turns) == ((last.seat, len(match.acts)) if has_won else (None, 9))
    for share, known in ((report.by_order["first"], wins), (report.by_seat["tie"], ties)):
        assert share.interval[0] < known < share.interval[1]
    assert (report.turns.least, report.turns.most) == (5, 9)


def test_the_random_player_favours_no_cell():
    start, random = Plan(NOUGHTS_AND_CROSSES, {}, "test").start(0), Random(1)
    counts = Counter(Player().act(start, DMO, random).move for _ in range(9000))
    assert counts.keys() == CELLS
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 26, "chi-squared, at one in a thousand"


UNMARKED = Pair(frozenset(), frozenset())


@dataclass(frozen=True, kw_only=True)
class Noughts(Game[Setup, Cell]):
    """The same game with a script's budget. It needs no sandbox, so all of it is searched in a moment."""

    search_pace = SEARCH_PACE
    marks: Pair[frozenset] = UNMARKED

    def awaited(self):
        return {self.turn: Prompt("mark a cell")}

    def shape(self, seat):
        return Cells([Cell.named(cell) for cell in sorted(CELLS.difference(*self.marks))])

    def play(self, seat, move, took):
        game = replace(self, marks=self.marks.set(seat, self.marks[seat] | {str(move)}), turn=seat.other)
        if any(line <= game.marks[seat] for line in LINES):
            return game.won_by(seat, "three in a row", ""), []
        return (game if CELLS.difference(*game.marks) else replace(game, outcome=Outcome(None, "full", ""))), []

    def search_key(self):
        return self.marks

    def scene(self, view):
        raise NotImplementedError


def played_out(game):
    player, moves = Player(EFFORT_FOR_A_MOVE, EFFORT_FOR_A_SMALL_GAME), []
    while waiting := list(game.waiting()):
        moves.append(player.act(game, waiting[0], Random(len(moves))))
        game, _ = referee.apply(game, moves[-1])
    return moves[0].move, len(moves), game.outcome.winner


def test_search_finds_the_only_replies_in_noughts_and_crosses_and_draws():
    start = Noughts(setup=Setup(), chance=Chance(""))
    assert solve(start, Search())[::3] == (None, True)
    assert played_out(referee.apply(start, Act("move", DMO, "A1"))[0]) == ("B2", 8, None)
    edge, *rest = played_out(Table(NOUGHTS_AND_CROSSES).play("dmo: a1", "ec: b2", "dmo: c3").game)
    assert (edge in ("A2", "B1", "B3", "C2"), *rest) == (True, 6, None)


@pytest.mark.parametrize(
    ("setup", "winner"),
    [
        ({"stones": 10}, "dmo"),
        ({"stones": 12}, "ec"),
        ({"stones": 9, "last_wins": False}, "ec"),
        ({"stones": 11, "shown": False}, "dmo"),
    ],
)
def test_search_wins_the_take_away_games_that_theory_gives_it(setup, winner):
    found = report_of(TAKE_AWAY, 2, "search", setup).as_json()
    assert (found["players"], found["solved"], found["wins"][winner]) == ("search", winner, 2)


def test_nothing_is_called_solved_where_the_picture_hides_what_decides_it():
    # The search takes the two ways to the last question for one, since they look alike.
    game = script("""
first = ask(dmo, "choose", ["left", "right"])
table.step = 1
show("step")
ask(ec, "wait", "ok")
table.step = 2
ask(dmo, "wait", "ok")
win(dmo if first == setting("wins", "left", "Which wins.") else ec, "so it is")
""")
    starts = [Plan(game, {"wins": wins}, "test").start(0) for wins in ("left", "right")]
    claims = {(found.winner, found.is_proved) for found in (solve(start, Search()) for start in starts)}
    assert (EC, False) in claims
    assert (EC, True) not in claims


OUTLINES = ["^v^v^\nv^v^v", "^v^v^v^\nv^v....", ".v^v^\nv^v^v\n^v...", "^v^v^v^v^", "^v^\nv^v\n^v^"]


@pytest.mark.parametrize("board", OUTLINES)
def test_small_geonim_outlines_agree_with_exhaustive_search(board):
    outline = Outline.read(board)

    @cache
    def mover_wins(free):
        return any(not mover_wins(free - set(piece)) for piece in outline.pieces if free.issuperset(piece))

    first_wins = mover_wins(frozenset(range(1, len(outline.triangles) + 1)))
    report = report_of("geonim", 3, "search", {"board": board})
    assert report.playtest.solution[:2] == (DMO, "first" if first_wins else "second")
    assert report.by_order["first"].part == 3 * first_wins


@pytest.mark.parametrize("game", ["squava", "twelve-janggi"])
def test_search_beats_random_even_on_a_small_budget(game):
    def search_wins(number):
        seat = SEATS[number % 2]
        return winner_between(Pair(Player(), Player()).set(seat, Player(0.03)), game, number) is seat

    assert sum(map(search_wins, range(10))) >= 9


@pytest.mark.parametrize(
    ("lines", "move"), [("a6 g6 a5 g5 a4", "A3"), ("a6 g6 a5 g5 b6 g4 a4", "G3")], ids=["blocks", "wins"]
)
def test_search_blocks_and_wins_in_a_row(lines, move):
    table = Table(starter("in-a-row"))
    table.play(*(f"{SEATS[at % 2].value}: {cell}" for at, cell in enumerate(lines.split())))
    assert Player(0.01).act(table.game, EC, Random(0)).move == move


def test_search_claims_what_it_has_made():
    square = Table("square-up").play("dmo: first", "dmo: a1", "ec: e5", "dmo: a2", "ec: e3", "dmo: b1", "ec: c4")
    assert Player(0.01).act(square.game, DMO, Random(0)).move.startswith("B2 square")
    hap = Table("hap-in-a-row").play(
        "dmo: first", "dmo: a1 red circle white", "ec: b1 red circle grey", "dmo: c1 red circle black"
    )
    assert Player(0.01).act(hap.game, EC, Random(0)).move == "hap A1 B1 C1"


def test_a_budget_counts_positions_so_the_same_seed_gives_the_same_move():
    game = Table("twelve-janggi").play("dmo: first").game
    players = [Player(0.05) for _ in range(2)]
    assert len({player.act(game, DMO, Random(3)) for player in players}) == 1
    assert 400 <= players[0].search.positions == players[1].search.positions < 420


def moves_in(*twins, seat=EC):
    """What search plays in each, over several seeds of its own."""
    seen = [(twin.game.observe(seat.view).scene, twin.game.waiting()) for twin in twins]
    assert seen[0] == seen[1], "they must look the same to that player"
    return [[Player(0.05).act(twin.game, seat, Random(seed)) for seed in range(5)] for twin in twins]


def deck(*cards):
    return {"deck": [*cards, 5, 6]}


@pytest.mark.parametrize(
    ("game", "setups", "lines"),
    [
        ("black-and-white", [{}, {}], [["dmo: first", f"dmo: {tile}"] for tile in (0, 8)]),
        ("line-control", [{}, {}], [["dmo: placer", f"dmo: {cells}"] for cells in ("a1 a2 a3", "g5 g6 g7")]),
        ("indian-poker", [deck(5, 1), deck(5, 10)], [["dmo: first", "dmo: raise 3"]] * 2),
        (
            "gyul-hap",
            [
                {"layouts": ["RCW BTG YSB RCG BCW YTW RSB BSG YCB", later], "passes": 2}
                for later in ("RCW RCG RCB RTW RTG RTB RSW RSG RSB", "RCW BTG YSB RCG BCW YTW RSB BSG YCB")
            ],
            [["dmo: first", "dmo: pass"]] * 2,
        ),
    ],
)
def test_twins_that_differ_in_a_secret_get_the_same_move(game, setups, lines):
    one, other = moves_in(*(Table(game, setup).play(*own) for setup, own in zip(setups, lines, strict=True)))
    assert one == other


@pytest.mark.parametrize(
    "body",
    [
        'call = ask(ec, "call", [1, 2])\nwin(ec if call == roll(2) else dmo, "the coin")',
        'coin = pick([1, 2])\nwin(ec if ask(ec, "call", [1, 2]) == coin else dmo, "the coin")',
    ],
    ids=["still to come", "already drawn"],
)
def test_a_draw_is_never_looked_at(body):
    tables = [Table(script(body), seed=str(seed)) for seed in range(4, 8)]
    assert len({referee.apply(table.game, Act("move", EC, "1"))[0].outcome.winner for table in tables}) == 2
    assert len({Player(1).act(table.game, EC, Random(0)) for table in tables}) == 1


class NoChance(Chance):
    def shuffle(self, things, label):
        raise AssertionError(f"the search drew {label}")


@pytest.mark.parametrize("game", [game for game in catalogue.shipped_ids() if catalogue.game_class(game).search_pace])
def test_a_game_that_is_searched_shows_both_players_everything_and_draws_nothing(game):
    position, random = Plan(game, {}, "test").start(0), Random(0)
    position, _ = referee.apply(position, Act("move", DMO, "first"))
    is_searched_as_it_is = position.for_search() is position
    position = replace(position, chance=NoChance("")) if is_searched_as_it_is else position.for_search()
    assert is_searched_as_it_is or position.chance.seed == ""
    while not position.outcome:
        [seat] = position.waiting()
        assert position.scene(View.DMO) == position.scene(View.EC)
        position, events = referee.apply(position, Player().act(position, seat, random))
        assert {event.to for event in events} == {View.PUBLIC}
