"""Every single move on crowded random boards, against a second reading of the rules that shares no game code."""

from itertools import product
from random import Random

import pytest

from rules import referee
from rules.events import Refusal
from rules.games.playthings.setup.deck_reader import shipped_deck
from rules.seats import DMO, EC, View
from tests.support import Table

CELLS = list(product(range(8), repeat=2))
BESIDE = [(0, 1), (1, 0), (0, -1), (-1, 0)]
AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
GOAL = {DMO: 7, EC: 0}


def name(cell):
    return f"{'ABCDEFGH'[cell[0]]}{cell[1] + 1}"


def plus(cell, step):
    return cell[0] + step[0], cell[1] + step[1]


def reached(start, through, steps):
    """Every cell that is one step from `start`, or from a chain of `through` cells."""
    found, edge = set(), [start]
    for cell in edge:
        new = {plus(cell, step) for step in steps} - found
        found |= new
        edge += new & through
    return found


class Model:
    """`board` maps a cell to its owner and its card's name. The scores are level."""

    def __init__(self, cards, board):
        self.cards, self.board = cards, board

    def has(self, cell, trait):
        return cell in self.board and trait in self.cards[self.board[cell][1]].get("traits", ())

    def marks(self, piece, origin):
        card, forward = self.cards[piece[1]], 1 if piece[0] is DMO else -1
        rows = (card.get("level_pattern") or card["pattern"]).split()
        grid = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}
        ((left, top),) = (at for at, mark in grid.items() if mark == "@")
        return {plus(origin, ((x - left) * forward, (top - y) * forward)): m for (x, y), m in grid.items() if m != "@"}

    def mark_for(self, piece, origin, end):
        marks = self.marks(piece, origin)
        walked = {cell for cell, mark in marks.items() if mark.islower()}
        steps = BESIDE if end in reached(origin, walked, BESIDE) else AROUND
        clear = end in reached(origin, (walked & set(CELLS)) - set(self.board), steps)
        return marks[end].lower() if end in marks and (clear or marks[end].isupper()) else None

    def after(self, start, end):
        """The board after that move, before any piece scores; None if it is illegal."""
        piece, board = self.board[start], dict(self.board)
        seat, origin = piece[0], start
        if self.has(start, "flow"):
            origin = next((cell for cell in board if board[cell] == piece and cell != start), None)
            if origin is None:
                return board | {end: piece} if end not in board and end in reached(start, set(), BESIDE) else None
        mark = self.mark_for(piece, origin, end)
        if mark is None or end == start:
            return None
        del board[start]
        gates = [cell for cell in self.board if self.has(cell, "gate") and self.board[cell][0] is seat]
        if len(gates) == 2 and end in board and (start in gates) != (end in gates):
            (twin,) = set(gates) - {start, end}
            way = [(to > at) - (to < at) for at, to in zip(start, end, strict=True)]
            out = plus(twin, way)
            if mark == "c" or out not in CELLS or out == start or self.has(start, "flow") or self.has(end, "flow"):
                return None
            if start in gates:
                return None if out in board else board | {out: board[end], end: piece}
            end, mark = out, "x" if mark == "x" else "m"
        if end not in board:
            return None if mark == "c" else board | {end: piece}
        if board[end][0] is seat or mark == "m":
            return None
        if mark == "s":
            return None if self.has(end, "flow") else board | {start: board[end], end: piece}
        if self.has(start, "gate") or (self.has(start, "shy") and abs(start[1] - GOAL[seat]) >= 6):
            return None
        return board | self.revived(end) | {end: piece}

    def revived(self, cell):
        victim = self.board[cell]
        if self.has(cell, "flow") and list(self.board.values()).count(victim) > 1:
            return {}
        trees = [at for at in reached(cell, set(), BESIDE) if self.has(at, "revive") and self.board[at][0] is victim[0]]
        return {trees[0]: victim} if trees else {}

    def scored(self, board):
        home = [cell for cell, (seat, _) in board.items() if cell[1] == GOAL[seat]]
        points = [sum(self.cards[board[c][1]]["worth"] for c in home if board[c][0] is seat) for seat in (DMO, EC)]
        flowed = [board[cell] for cell in home if "flow" in self.cards[board[cell][1]].get("traits", ())]
        return {name(cell): piece for cell, piece in board.items() if cell not in home and piece not in flowed}, points


def scattered(cards, random):
    """The board, and the same as a setup's `position`."""
    board, position = {}, {"dmo": {}, "ec": {}}
    for seat, card in product((DMO, EC), cards.values()):
        for _ in range(card["quantity"]):
            cells = [random.choice(CELLS)]
            if "flow" in card.get("traits", ()) and random.random() < 0.7:
                cells.append(plus(cells[0], random.choice(BESIDE)))
            if all(cell in CELLS and cell not in board and cell[1] != GOAL[seat] for cell in cells):
                board |= dict.fromkeys(cells, (seat, card["name"]))
                position[seat.value][" ".join(map(name, cells))] = card["name"]
    return board, position


def played(game, seat, text):
    try:
        game, _ = referee.apply(game, referee.read(game, seat, text))
    except Refusal:
        return None
    return {cell: (p.owner, p.name) for cell, p in game.observe(View.PUBLIC).cells.items()}, list(
        game.observe(View.PUBLIC).scores
    )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game_id", ["playthings", "playthings-final"])
def test_each_move_is_judged_as_the_model_judges_it(game_id, seed):
    cards, seat = {card["name"]: card for card in shipped_deck(game_id)}, (DMO, EC)[seed % 2]
    board, position = scattered(cards, Random(seed))
    order = "Ana: first" if seat is DMO else "Ana: second"
    opening = (order, "Ana: target 7", "Ana: pass") if game_id == "playthings-final" else ("Ana: 3", "Ben: 3", order)
    game = Table(game_id, {"position": position}).play(*opening, "Ana: keep", "Ben: keep").game
    model, legal = Model(cards, board), 0
    for start, end in product([cell for cell in board if board[cell][0] is seat], CELLS):
        if 0 < max(abs(start[0] - end[0]), abs(start[1] - end[1])) <= 3:
            expected = model.after(start, end)
            legal += expected is not None
            move = f"{name(start)} {name(end)}"
            assert played(game, seat, move) == (None if expected is None else model.scored(expected)), move
    assert legal
