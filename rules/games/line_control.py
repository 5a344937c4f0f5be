"""Line Control, by Zero: one player names three cells while the other, unseen, blocks a row and a column."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from rules.cells import ACROSS_AND_DOWN, Cell, Grid, run_through
from rules.events import Event, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.moves.message import named_twice
from rules.moves.shapes import (
    Cells,
    Joining,
    MoveShape,
    Numbers,
    OneOf,
    Parts,
    Several,
    Typed,
    WithSynonyms,
    Words,
)
from rules.observation import Piece
from rules.parts.opening import CHALLENGER_LOSES, TURN_SECONDS, ChallengerSetup, Choice, opening
from rules.parts.sealed import Slots, after_overruling, unsealed
from rules.reach import Overruled, Reach
from rules.scene import Board, Fill, Line, Mark, Panel, Scene, Token
from rules.seats import SEATS, Pair, Seat, View
from rules.wording import listed, spaced

GRID = Grid(7, 7)
ROUNDS = 16
RUN_BONUS = {3: 2, 4: 4, 5: 8, 6: 16, 7: 32}
ROLES = Choice(("placer", "blocker"), "is the Placer in round 1", (("placing", "placer"), ("blocking", "blocker")))


@dataclass(frozen=True)
class LineControlMove:
    """The Placer's three cells, the cell where the Blocker's lines cross, or the one that the Blocker takes."""

    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return spaced(self.cells)


@dataclass(frozen=True)
class BlockedLines:
    """The Blocker's move as it is echoed, since the cell alone would read as a block of one cell."""

    crossing: Cell

    @property
    def labels(self) -> tuple[str, str]:
        return str(self.crossing)[0], str(self.crossing.row + 1)

    def covers(self, cell: Cell) -> bool:
        return cell.col == self.crossing.col or cell.row == self.crossing.row

    def __str__(self) -> str:
        return "column {} and row {}".format(*self.labels)


@dataclass(frozen=True, kw_only=True)
class LineControl(Game[ChallengerSetup, LineControlMove]):
    """`turn` is the Placer."""

    usual_seconds = TURN_SECONDS
    has_points = True

    round: int = 1
    colours: Mapping[Cell, Seat] = field(default_factory=dict)
    slots: Slots[LineControlMove | BlockedLines] = field(default_factory=Slots)
    last_block: BlockedLines | None = None

    def begin(self) -> AnyGame:
        return opening(self, self.setup.challenger, ROLES)

    @property
    def _taking(self) -> bool:
        """The Placer missed, so the Blocker takes a cell."""
        return not self.slots.empty

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self._taking:
            return {self.turn.other: Prompt("take one uncoloured cell", "d4", TURN_SECONDS)}
        placer = Prompt("name three cells, in private", "a1 b2 c3", TURN_SECONDS)
        blocker = Prompt("block a row and a column, in private", "c4", TURN_SECONDS)
        return {seat: placer if seat is self.turn else blocker for seat in self.slots.empty}

    def shape(self, seat: Seat) -> MoveShape:
        free = Cells(lambda: sorted(cell for cell in GRID if cell not in self.colours))
        if self._taking:
            self.require_turn(seat)
            return Parts(free, make=_one_cell)
        if seat is self.turn:
            return Parts(Several(free, 3), make=lambda cells: LineControlMove(tuple(sorted(cells))))
        return BLOCK

    def play(self, seat: Seat, move: LineControlMove, took: int | None) -> Step:
        faults = GRID.off_board(move.cells)
        if self._taking or seat is self.turn:
            faults += [f"{cell} is already {self.colours[cell]}'s." for cell in move.cells if cell in self.colours]
            faults += named_twice(move.cells)
        refuse_any(faults, "placer-miss" if self._taking else "round")
        if self._taking:
            event = Event(f"{seat} takes {move}.", "placer-miss", move.cells)
            return self._next_round({move.cells[0]: seat}, None, [event])
        return self._sealed(seat, move if seat is self.turn else BlockedLines(move.cells[0]))

    def miss(self, seat: Seat) -> Step:
        if self._taking:
            return self._next_round({}, None, [Event(f"{seat} takes nothing.", "placer-miss")])
        return self._sealed(seat, None)

    def _sealed(self, seat: Seat, move: LineControlMove | BlockedLines | None) -> Step:
        slots, events = self.slots.fill(seat, move)
        if slots.empty:
            return replace(self, slots=slots), events
        placer, blocker = self.turn, self.turn.other
        named, blocked = slots.moves[placer], slots.moves[blocker]
        if not isinstance(named, LineControlMove):
            events.append(Event(f"{placer} named no cells, so {blocker} takes any uncoloured one.", "placer-miss"))
            return replace(self, slots=slots, last_block=None), unsealed(events)
        block = blocked if isinstance(blocked, BlockedLines) else None
        caught = [cell for cell in named.cells if block and block.covers(cell)]
        won = {cell: blocker if cell in caught else placer for cell in named.cells if cell not in self.colours}
        lines = block or "nothing"
        shares = [f"{s} gets {listed(own)}" for s in (placer, blocker) if (own := [c for c in won if won[c] is s])]
        working = [f"{cell} is {'in' if cell in caught else 'clear of'} the blocked lines." for cell in won]
        events.append(Event(f"{placer} names {named}, and {blocker} blocks {lines}.", "round" if block else "miss"))
        shares += [f"{cell} stays as the host ruled" for cell in named.cells if cell not in won]
        events.append(Event(f"{'; '.join(shares)}.", "round", named.cells, working=working))
        return self._next_round(won, block, unsealed(events))

    def _next_round(self, won: Mapping[Cell, Seat], block: BlockedLines | None, events: list[Event]) -> Step:
        game = replace(self, colours={**self.colours, **won}, slots=Slots(), last_block=block)
        if self.round < ROUNDS and game._has_room:
            return replace(game, round=self.round + 1, turn=self.turn.other), events
        return game._ended(events)

    @property
    def _has_room(self) -> bool:
        """For the Placer's three cells. Only the host's rulings can fill the board early."""
        return len(self.colours) + 3 <= GRID.width * GRID.height

    def _ended(self, events: list[Event]) -> Step:
        events += [Event(self._tally(seat), "score", quiet=True, reveals="the scores") for seat in SEATS]
        return self.decided(Pair.of(self._value), "score", self.setup.challenger.other, CHALLENGER_LOSES), events

    def _runs(self, seat: Seat) -> list[tuple[Cell, ...]]:
        own = {cell for cell, owner in self.colours.items() if owner is seat}
        starts = [(cell, along) for cell in own for along in ACROSS_AND_DOWN if cell.step(along, -1) not in own]
        return sorted(run for cell, along in starts if len(run := run_through(cell, along, own)) in RUN_BONUS)

    def _value(self, seat: Seat) -> int:
        cells = sum(owner is seat for owner in self.colours.values())
        return cells + sum(RUN_BONUS[len(run)] for run in self._runs(seat)) + self.points[seat]

    def _tally(self, seat: Seat) -> str:
        parts = [f"{sum(owner is seat for owner in self.colours.values())} for cells"]
        parts += [f"{RUN_BONUS[len(run)]} for {run[0]}–{run[-1]}" for run in self._runs(seat)]
        if self.points[seat]:
            parts.append(f"{self.points[seat]} from the host")
        return f"{seat} has {self._value(seat)}: {listed(parts)}."

    def scores(self, view: View) -> Pair[int] | None:
        return Pair.of(self._value) if view.sees_both or self.outcome else None

    def overrulable(self) -> Reach:
        return Reach(GRID)

    def overruled(self, changed: Overruled) -> Step:
        """Whoever is given the turn is the Placer."""
        turn = changed.turn or self.turn
        slots, events = after_overruling(self.slots, turn is not self.turn, changed.touches_board)
        game = replace(
            self, colours={cell: piece.player for cell, piece in changed.pieces.items()}, turn=turn, slots=slots
        )
        return (game, events) if game._has_room else game._ended(events)

    def hints(self) -> Sequence[str]:
        return [self._tally(seat) for seat in SEATS if self.colours and len(self.slots.empty) == 2]

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(cell): Piece(owner) for cell, owner in self.colours.items()}

    def scene(self, view: View) -> Scene:
        block = self.last_block
        crossed = tuple(filter(block.covers, GRID)) if block else ()
        marks: list[Mark] = [Fill(crossed, "grey", "hatch")] if block else []
        # Smaller pieces let the hatching show around them.
        marks += [
            Token(cell, owner, shape="square", size=0.72 if cell in crossed else 1)
            for cell, owner in self.colours.items()
        ]
        if self.outcome:
            marks += [Line((run[0], run[-1]), weight=0.7) for seat in SEATS for run in self._runs(seat)]
        roles = Pair.of(lambda seat: Panel("" if self.outcome else "Placer" if seat is self.turn else "Blocker"))
        label = f"Round {self.round} of {ROUNDS}"
        notes = ("Hatched: the lines last blocked.",) if block else ()
        board = Board(GRID, tuple(marks), accented=block.labels if block else ())
        return Scene(label, (board,), self.scores(view), roles, notes=notes)


def _one_cell(cell: Cell) -> LineControlMove:
    return LineControlMove((cell,))


def _crossing(column: str, row: int) -> LineControlMove:
    return _one_cell(Cell.named(f"{column}{row}"))


_BLOCKING = Joining("block", "blocking", is_verb=True)
_COLUMN = Words(ascii_uppercase[: GRID.width + 1], what="column", after=("col", "column"))
BLOCK = WithSynonyms(
    OneOf(
        Parts(_BLOCKING, Cells(GRID), make=_one_cell),
        Typed(Parts(_BLOCKING, _COLUMN, Numbers(after=("row",)), make=_crossing)),
    ),
    {r"r(\d)\W*c([a-g1-7])": r"row \1 col \2"},
)


GAME = LineControl
