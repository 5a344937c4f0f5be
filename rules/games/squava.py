"""Squava, by Zero: four in a row wins, but three in a row loses."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from pydantic import field_validator

from rules.cells import ALL_LINES, Cell, Grid, draw_map, read_map, run_through, tidy_map
from rules.chance import Chance
from rules.events import Event, Illegal, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.moves.shapes import Cells, Joining, MoveShape, joined
from rules.observation import Piece
from rules.parts.opening import STUDY_SECONDS, TURN_SECONDS, ChallengerSetup, opening
from rules.reach import Overruled, Reach, require
from rules.scene import Board, Fill, Line, Scene, Token
from rules.seats import SEATS, Seat, View
from rules.setup import option
from rules.wording import spaced

REMOVED = "removed"


class SquavaSetup(ChallengerSetup):
    board: str | None = option(
        None,
        "A map of . (cell) and # (removed). Without it, the seed removes four cells of a 6x6.",
        secret=True,
        marks={".": "cell", "#": "removed"},
    )
    four_and_three: Literal["lose", "win"] = option("lose", "What a stone that makes both does: lose or win.")

    @field_validator("board")
    @classmethod
    def _is_a_map(cls, board: str) -> str:
        board = tidy_map(board, ".#")
        if "." not in board:
            raise ValueError("the map has no cell (.) to play on")
        return board

    def resolved(self, chance: Chance) -> Self:
        removed = chance.shuffle(Grid(6, 6), "squava/board")[:4]
        board = self.board or draw_map(Grid(6, 6), lambda cell: "#" if cell in removed else ".")
        return self.model_copy(update={"board": board})

    def doubts(self) -> list[str]:
        cells = {cell for cell, mark in read_map(self.board or "").items() if mark == "."}
        if cells and all(len(run_through(cell, along, cells)) < 4 for cell in cells for along in ALL_LINES):
            return ["The board has no room for four in a row."]
        return []


@dataclass(frozen=True, kw_only=True)
class Squava(Game[SquavaSetup, Cell]):
    usual_seconds = TURN_SECONDS
    search_pace = 8000

    grid: Grid = Grid(0, 0)  # noqa: RUF009
    removed: tuple[Cell, ...] = ()
    stones: Mapping[Cell, Seat] = field(default_factory=dict)
    deciding_run: tuple[Cell, ...] = ()

    def begin(self) -> AnyGame:
        marks = read_map(self.setup.board or "")
        game = replace(self, grid=Grid.around(marks), removed=tuple(cell for cell in marks if marks[cell] == "#"))
        return opening(game, self.setup.challenger, board_for=STUDY_SECONDS)

    def awaited(self) -> Mapping[Seat, Prompt]:
        return {self.turn: Prompt("place a stone", "c3", TURN_SECONDS)}

    @property
    def _free(self) -> list[Cell]:
        return [cell for cell in self.grid if cell not in self.stones and cell not in self.removed]

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return joined(Cells(lambda: self._free), Joining("stone"))

    def play(self, seat: Seat, move: Cell, took: int | None) -> Step:
        refuse_any(self.grid.off_board([move]), "place")
        if move in self.removed:
            raise Illegal(f"{move} has been removed from the board.", "place")
        if move in self.stones:
            raise Illegal(f"{move} already holds {self.stones[move]}'s stone.", "place")
        own = {cell for cell, owner in self.stones.items() if owner is seat}
        runs = [run_through(move, along, own) for along in ALL_LINES]
        working = [f"A run of {len(run)}: {spaced(run)}" for run in runs if len(run) > 1]
        placed = replace(self, stones={**self.stones, move: seat}, turn=seat.other)
        return placed._judged(seat, runs), [Event(f"{seat} places {move}.", "place", [move], working=working)]

    def _judged(self, seat: Seat, runs: list[tuple[Cell, ...]]) -> Self:
        three = next((run for run in runs if len(run) == 3), ())
        four = next((run for run in runs if len(run) >= 4), ())
        if four and (not three or self.setup.four_and_three == "win"):
            cause = f"{spaced(four)} is four in a row"
            return replace(self, deciding_run=four).won_by(seat, cause, "both" if three else "lines")
        if three:
            cause = f"{seat} made three in a row, {spaced(three)}" + (", along with the four" if four else "")
            return replace(self, deciding_run=three).won_by(seat.other, cause, "both" if four else "lines")
        if not self._free:
            return self.won_by(self.setup.challenger.other, "the board is full, so the Challenger loses", "full")
        return self

    def search_key(self) -> Hashable:
        return self.turn, self.setup.board, frozenset(self.stones.items())

    def overrulable(self) -> Reach:
        return Reach(
            self.grid, neutral=[REMOVED], more_cells={str(cell): Piece(None, REMOVED) for cell in self.removed}
        )

    def overruled(self, changed: Overruled) -> Step:
        stones = {cell: piece.owner for cell, piece in changed.pieces.items() if piece.owner}
        removed = tuple(cell for cell in changed.pieces if cell not in stones)
        game = replace(self, stones=stones, removed=removed, turn=changed.turn or self.turn)
        judged = []
        for seat in SEATS:
            own = [cell for cell in stones if stones[cell] is seat]
            judged.append(game._judged(seat, [run_through(cell, along, own) for cell in own for along in ALL_LINES]))
        lined = [each for each in judged if each.deciding_run]
        winners = {each.outcome.winner for each in lined if each.outcome}
        require(len(winners) < 2, "By the lines on that board, each player would have won.")
        return (lined or judged)[0], []

    def scene(self, view: View) -> Scene:
        stones = [Token(cell, owner) for cell, owner in self.stones.items()]
        run = [Line(self.deciding_run)] if self.deciding_run else []
        board = Board(self.grid, (Fill(self.removed, "ink", "hatch"), *stones, *run))
        label = f"Move {len(self.stones) + 1}"
        return Scene(label, (board,), notes=("Four in a row wins. Three in a row loses.",))


GAME = Squava
