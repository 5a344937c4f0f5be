"""The board, the hands, and a sheet of battles settled each way."""

from collections.abc import Iterable

from rules.cells import Cell, Grid
from rules.games.hierarchy_matters.battles import (
    BATTLES,
    GRID,
    NOTCHES,
    STRENGTHS,
    PairRule,
    Statue,
    StatueBattle,
    Statues,
)
from rules.parts.hand import Hand
from rules.scene import Board, Fill, Item, Mark, Sheet, Token
from rules.seats import DMO, EC, Seat

HOW_TO_READ = (
    "A square is a battle, in its winner's colour. It went to more statues, the higher total or, with a pair, the "
    "lower. Grey counts for both.",
)
HOW_TO_PLAY = ("Statues go on the pale spaces, at most two of yours beside any one battle.",)
KEY = tuple(Item(Token(Cell(0, 0), "white", str(strength)), kind) for kind, strength in STRENGTHS.items())
_SIGNS = {"more": ">", "higher": ">", "lower": "<"}
_EXAMPLES = (
    ("Fewer than four", "More statues wins.", ("rat", "monster", "crow")),
    ("Four, with a pair", "The lower total wins.", ("rat", "rat", "monster", "crow")),
    ("Four, with no pair", "The higher total wins.", ("rat", "lizard", "monster", "crow")),
    ("Level", "It counts for both.", ("rat", "lizard", "guardian", "crow")),
)


def board(statues: Statues, settled: Iterable[StatueBattle]) -> Board:
    """Beside battles that show their results, the statues are smaller, so that the results stand out."""
    results = {battle.cell: _result(battle) for battle in settled}
    battles = [results.get(cell) or Token(cell, "wood", "⚔", "square", letter="+") for cell in BATTLES]
    return Board(GRID, (Fill(BATTLES, "wood"), *battles, *_statues(statues, 0.8 if results else 1)), missing=NOTCHES)


def hand_items(hand: Hand[str], seat: Seat) -> tuple[Item, ...]:
    return tuple(
        Item(Token(Cell(0, 0), seat, str(STRENGTHS[kind]), name=kind), kind, kind in hand.played) for kind in hand.whole
    )


def battles_sheet(rule: PairRule) -> Sheet:
    grid, middle = Grid(3, 3), Cell(1, 1)
    clockwise = (Cell(1, 0), Cell(2, 1), Cell(1, 2), Cell(0, 1))
    corners = tuple(cell for cell in grid if cell != middle and cell not in clockwise)
    boards = []
    for title, caption, kinds in _EXAMPLES:
        statues = {clockwise[i]: Statue(EC if i % 2 else DMO, kind) for i, kind in enumerate(kinds)}
        marks = (Fill((middle,), "wood"), _result(StatueBattle.at(middle, statues, rule)), *_statues(statues, 0.8))
        boards.append(Board(grid, marks, corners, title=title, caption=(caption,), columns=(), rows=()))
    return Sheet("How a battle is settled", tuple(boards), key=KEY, notes=HOW_TO_READ, across=len(boards))


def _statues(statues: Statues, size: float) -> list[Mark]:
    return [
        Token(cell, statue.owner, str(STRENGTHS[statue.kind]), size=size, name=statue.kind)
        for cell, statue in statues.items()
    ]


def _result(battle: StatueBattle) -> Token:
    first, second = (battle.figures[seat] for seat in battle.sides)
    if battle.winner is None:
        return Token(battle.cell, "grey", f"{first}={second}", "square", "level", size=1.08, letter="=")
    compared = f"{first}{_SIGNS[battle.measure]}{second}"
    return Token(battle.cell, battle.winner, compared, "square", battle.measure, size=1.08, letter="W")
