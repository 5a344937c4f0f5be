"""Line Control, by Zero: one player names three cells while the other, unseen, blocks a row and a column."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from random import Random

from rules.cells import ACROSS_AND_DOWN, Cell, Grid, run_through
from rules.events import Event, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.observation import Piece
from rules.parts import places
from rules.parts.gist import gist
from rules.parts.opening import CHALLENGER_LOSES, TURN_SECONDS, ChallengerSetup, Choice, opening
from rules.parts.sealed import Slots, unsealed
from rules.reading import Message, named_twice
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

    def read(self, seat: Seat, text: str) -> LineControlMove:
        message = Message(places.with_runs(text, 3) if seat is self.turn else places.with_places(text, GRID))
        if self._taking:
            self.require_turn(seat)
            return LineControlMove((message.cell(),))
        if seat is not self.turn:
            return LineControlMove((_read_block(message),))
        # One slash may offer a choice, but two part a list.
        message.skip("+", "are", *(["/"] if message.words.count("/") == 2 else []))
        cells = message.cells()
        if len(cells) != 3:
            message.fault(f"The Placer names three cells, and this names {len(cells)}.")
        message.done()
        return LineControlMove(tuple(sorted(cells)))

    def rephrase(self, seat: Seat, text: str) -> Iterable[str]:
        if seat is self.turn:
            return [places.with_shared_lines(gist(text, ("row", "rows", "col", "cols", "column", "columns")))]
        text = re.sub(r"\br(\d)\W*c([a-g1-7])\b", r"row \1 col \2", text)
        return [*places.likely_places(text, GRID, frozenset(("block", "blocking"))), text]

    def move_words(self, seat: Seat) -> Iterable[str]:
        return places.WORDS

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
        won = {cell: blocker if cell in caught else placer for cell in named.cells}
        lines = block or "nothing"
        shares = [f"{s} gets {listed(own)}" for s in (placer, blocker) if (own := [c for c in won if won[c] is s])]
        working = [f"{cell} is {'in' if cell in caught else 'clear of'} the blocked lines." for cell in won]
        events.append(Event(f"{placer} names {named}, and {blocker} blocks {lines}.", "round" if block else "miss"))
        events.append(Event(f"{'; '.join(shares)}.", "round", named.cells, working=working))
        return self._next_round(won, block, unsealed(events))

    def _next_round(self, won: Mapping[Cell, Seat], block: BlockedLines | None, events: list[Event]) -> Step:
        game = replace(self, colours={**self.colours, **won}, slots=Slots(), last_block=block)
        if self.round < ROUNDS:
            return replace(game, round=self.round + 1, turn=self.turn.other), events
        events += [Event(game._tally(seat), "score", quiet=True, reveals="the scores") for seat in SEATS]
        return game.decided(Pair.of(game._value), "score", self.setup.challenger.other, CHALLENGER_LOSES), events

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

    def hints(self) -> Sequence[str]:
        return [self._tally(seat) for seat in SEATS if self.colours and len(self.slots.empty) == 2]

    def moves(self, seat: Seat) -> Iterable[LineControlMove]:
        free = sorted(cell for cell in GRID if cell not in self.colours)
        if seat is self.turn:
            return map(LineControlMove, combinations(free, 3))
        return (LineControlMove((cell,)) for cell in (free if self._taking else GRID))

    def improvise(self, seat: Seat, random: Random) -> str:
        free = [cell for cell in GRID if cell not in self.colours]
        return spaced(random.sample(free, 3 if seat is self.turn else 1))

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


def _read_block(message: Message) -> Cell:
    """A row and a column, as one cell or apart."""
    names_column_a = any(word in ("col", "column") and after == "a" for word, after in pairwise(message.words))
    # There is no column I, so an "I" is the player.
    message.skip("i", "block", "blocks", "blocking", "row", "col", "column", "line", "lines", "+")
    cells, rows = message.cells(), message.numbers()
    letters = [word for word in message.words if len(word) == 1 and "a" <= word <= "z"]
    if not cells and len(letters) == len(rows) == 1:
        message.skip(*letters)
        cells = [Cell.named(f"{letters[0]}{rows[0]}")]
    elif rows or names_column_a or len(cells) != 1:
        message.fault("The Blocker names one row and one column, such as c4.")
    message.done()
    return cells[0]


GAME = LineControl
