"""Scripts whose results are known, and a quick way to playtest them."""

from random import Random

from host.playtest import run
from host.playtest.players import Players
from host.playtest.report import Report
from host.playtest.self_play import Plan
from host.scripts.finding import starters
from rules import referee
from rules.script_id import ScriptId

NOUGHTS_AND_CROSSES = ScriptId(
    "noughts",
    '''"""Noughts and Crosses"""
board = Board(3, 3)
lines = board.lines(3)
for p in turns(dmo, 9):
    cell = ask(p, "mark a cell", board.empty())
    board[cell] = Piece(p)
    if any([all([board.owner(c) == p for c in line]) for line in lines if cell in line]):
        win(p, "three in a row")
win(None, "the board is full")
''',
)

TAKE_AWAY = ScriptId(
    "take-away",
    '''"""Take Away"""
table.stones = setting("stones", 10, "How many there are.")
LAST_WINS = setting("last_wins", True, "Whether the last stone wins.")
if setting("shown", True, "Whether the picture has them."):
    show("stones")
for p in turns(dmo, 200):
    table.stones -= ask(p, "take 1 to 3 stones", range(1, min(3, table.stones) + 1))
    if not table.stones:
        win(p if LAST_WINS else p.other, f"{p} took the last stone")
''',
)


def script(body, name="test"):
    return ScriptId(name, f'"""Test"""\n{body}')


def starter(name, right=None, wrong=None):
    """A starter, with an error planted in it if one is given."""
    text = starters()[name].read_text(encoding="utf-8")
    assert right is None or text.count(right) == 1
    return ScriptId(name, text if right is None else text.replace(right, wrong))


def report_of(game, matches, players="random", setup=None, cores=0, seed="test"):
    playtest = run.prepared(game, setup or {}, Players(players), seed)
    run.run(playtest, matches, cores)
    return Report(playtest)


def winner_between(players, game, number, setup=None):
    """`players` has one for each seat."""
    position, random = Plan(game, setup or {}, "test").start(number), Random(number)
    while not position.outcome:
        seat = random.choice(list(position.really_awaited()))
        position, _ = referee.apply(position, players[seat].act(position, seat, random))
    return position.outcome.winner
