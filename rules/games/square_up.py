"""Square Up, by Zero: place stones, and spot the squares that they complete."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from rules.cells import Cell, Grid
from rules.events import Event, Illegal, OutOfTurn, Unreadable, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.moves.shapes import (
    Cells,
    Joining,
    Maybe,
    MoveShape,
    OneOf,
    Parts,
    Several,
    Unlisted,
    WithSynonyms,
    joined,
    verb,
    word,
)
from rules.parts.claims import PASS_SYNONYMS, claim_shape, judge_claim
from rules.parts.opening import CHALLENGER_LOSES, TURN_SECONDS, ChallengerSetup, opening
from rules.reach import Overruled, Reach, require
from rules.scene import Board, Line, Scene, Token
from rules.seats import Seat, View
from rules.setup import option
from rules.wording import listed, spaced

GRID = Grid(5, 5)
STONES = 24
Corners = tuple[Cell, ...]


SYNONYMS = {
    "which (?:completes|makes|forms|finishes|gives me)": "and",
    r"(?:on|at|in) square (\w\d)|the (\w\d) square": r"\1\2",
    "sqr?|corners": "square",
}


@cache
def squares(tilted: bool) -> dict[frozenset[Cell], Corners]:
    """Every square on the board, with its corners in order around it."""
    found: dict[frozenset[Cell], Corners] = {}
    for first in GRID:
        for across in range(1, GRID.width):
            for down in range(GRID.height if tilted else 1):
                second = first.step((across, down))
                corners = (first, second, second.step((-down, across)), first.step((-down, across)))
                if all(corner in GRID for corner in corners):
                    found[frozenset(corners)] = corners
    return found


class SquareUpSetup(ChallengerSetup):
    tilted: bool = option(True, "Whether tilted squares count: true or false.")


@dataclass(frozen=True)
class SquareUpMove:
    """A stone, a claim, both or neither (a pass). A claim without corners is a declaration."""

    stone: Cell | None = None
    claim: Corners | None = None

    def __str__(self) -> str:
        claim = () if self.claim is None else ("square", *self.claim)
        return spaced((self.stone, *claim) if self.stone else claim) or "pass"


@dataclass(frozen=True, kw_only=True)
class SquareUp(Game[SquareUpSetup, SquareUpMove]):
    usual_seconds = TURN_SECONDS
    search_pace = 5000
    has_points = True

    stones: Mapping[Cell, Seat] = field(default_factory=dict)
    window: Cell | None = None
    """The stone on which a claim may still be made."""
    declared: bool = False
    claimed: tuple[Corners, ...] = ()

    def begin(self) -> AnyGame:
        return opening(self, self.setup.challenger)

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self.window and self.declared:
            return {self.stones[self.window]: Prompt("name the four corners", "a1 a3 c1 c3", 30)}
        if self.window and len(self.stones) == STONES:
            last_claim = Prompt("claim a square or pass", "square a1 a3 c1 c3, or pass", TURN_SECONDS)
            return {self.stones[self.window]: last_claim}
        return {self.turn: Prompt("place a stone", "c3", TURN_SECONDS)}

    def shape(self, seat: Seat) -> MoveShape:
        if self.window is None or self.stones[self.window] is not seat:
            self.require_turn(seat)
        is_last = len(self.stones) == STONES
        claim = claim_shape("square", 4, GRID, is_due=self.declared or is_last)
        if self.declared:
            return WithSynonyms(Unlisted(Parts(claim, make=self._corners)), SYNONYMS)

        def placing(stone: Cell, claim: Corners | None) -> SquareUpMove:
            if seat not in self.awaited():
                raise OutOfTurn(f"{seat} has placed {self.window}, and may now only claim: “square” and four corners.")
            return SquareUpMove(stone, claim)

        stone = joined(
            Cells(lambda: () if is_last else [cell for cell in GRID if cell not in self.stones]), Joining("stone")
        )
        moves = OneOf(
            Parts(stone, Maybe(Unlisted(claim)), make=placing, in_order=True),
            Unlisted(Parts(claim, make=lambda corners: SquareUpMove(claim=corners))),
            Parts(verb("pass").offering(["pass"] if is_last else []), make=lambda _: SquareUpMove()),
        )
        return WithSynonyms(moves, {**SYNONYMS, **(PASS_SYNONYMS if is_last else {})}, loose_form=self._loose_claim())

    def _corners(self, corners: Corners) -> SquareUpMove:
        if not corners:
            raise Unreadable("The claim cannot be read. This needs 4 cells, and it names none.", "readable")
        return SquareUpMove(claim=corners)

    def _loose_claim(self) -> MoveShape:
        """Among the cells of a claim that is put in other words, the one that is still empty must be the stone."""

        def claiming(before: list[Cell] | None, _: str, after: list[Cell] | None) -> SquareUpMove:
            corners = tuple(dict.fromkeys([*(before or ()), *(after or ())]))
            empty = [cell for cell in corners if cell not in self.stones]
            if len(corners) != 4 or len(empty) > 1:
                raise Unreadable("Name the stone, then “square” and its four corners.")
            return SquareUpMove(empty[0] if empty else None, corners)

        cells = Maybe(Several(Cells(), 1, 5))
        return Parts(cells, word("square"), cells, make=claiming, in_order=True)

    def play(self, seat: Seat, move: SquareUpMove, took: int | None) -> Step:
        game, events = self, []
        if move.stone:
            game = self._placed(seat, move.stone)
            events.append(Event(f"{seat} places {move.stone}.", "place", [move.stone]))
        elif move.claim is None:
            self.require_turn(seat)
            if len(self.stones) < STONES:
                raise Illegal("A turn cannot be passed: place a stone.", "place")
            return self._closed([Event(f"{seat} makes no claim.", "last-claim")])
        if move.claim is None:
            return game, events
        if game.window is None or game.stones[game.window] is not seat:
            raise Illegal("A claim follows your own stone, and must come before your opponent plays.", "window")
        if not move.claim:
            return replace(game, declared=True), [*events, Event(f"{seat} declares a square.", "window", [game.window])]
        faults = game._faults(seat, move.claim)
        points, verdict = judge_claim(seat, "the square", move.claim, faults)
        claimed = game.claimed if faults else (*game.claimed, squares(True)[frozenset(move.claim)])
        return replace(game, points=game.points.add(seat, points), claimed=claimed)._closed([*events, verdict])

    def miss(self, seat: Seat) -> Step:
        if self.declared:
            event = Event(f"{seat} named no corners, which is a wrong claim: −1.", "readable")
            return replace(self, points=self.points.add(seat, -1))._closed([event])
        if len(self.stones) == STONES:
            return self._closed([Event(f"{seat} gave no valid answer, so makes no claim.", "last-claim")])
        event = Event(f"{seat} misses the turn: +1 to {seat.other}.", "miss")
        return replace(self, points=self.points.add(seat.other, 1), turn=seat.other)._closed([event])

    def _placed(self, seat: Seat, stone: Cell) -> SquareUp:
        if len(self.stones) == STONES:
            raise Illegal(f"All {STONES} stones are down: claim a square or pass.", "last-claim")
        refuse_any(GRID.off_board([stone]), "place")
        if stone in self.stones:
            raise Illegal(f"{stone} already holds {self.stones[stone]}'s stone.", "place")
        return replace(self, stones={**self.stones, stone: seat}, window=stone, turn=seat.other)

    def _faults(self, seat: Seat, corners: Corners) -> list[str]:
        faults = []
        if len(set(corners)) < 4:
            faults.append("a corner is named twice")
        elif frozenset(corners) not in squares(True):
            faults.append("these are not the corners of a square")
        elif frozenset(corners) not in squares(self.setup.tilted):
            faults.append("tilted squares do not count")
        if foreign := [cell for cell in dict.fromkeys(corners) if self.stones.get(cell) is not seat]:
            faults.append(f"{seat} has no stone on {listed(foreign, 'or')}")
        if self.window not in corners:
            faults.append(f"it leaves out {self.window}, the stone just placed")
        return faults

    def _closed(self, events: list[Event]) -> Step:
        """The turn is finished, and no claim can follow."""
        game = replace(self, window=None, declared=False)
        if len(self.stones) < STONES:
            return game, events
        if missed := game._missed():
            told = f"Squares that went unclaimed: {'; '.join(missed)}."
            events = [*events, Event(told, "end", quiet=True, reveals="the squares that went unclaimed")]
        return game.decided(game.points, "end", self.setup.challenger.other, CHALLENGER_LOSES), events

    def _complete(self) -> list[Corners]:
        every = squares(self.setup.tilted).values()
        return [square for square in every if {self.stones.get(c) for c in square} in ({Seat.DMO}, {Seat.EC})]

    def _missed(self) -> list[str]:
        """The squares completed by a stone that scored nothing. One stone can score only once."""
        order = list(self.stones)
        scored = {max(square, key=order.index) for square in self.claimed}
        missed = [square for square in self._complete() if max(square, key=order.index) not in scored]
        return [f"{self.stones[square[0]]} {spaced(sorted(square))}" for square in missed]

    def _claimable(self) -> list[Corners]:
        return [square for square in self._complete() if self.window in square]

    def moves_to_weigh(self, seat: Seat) -> Iterator[SquareUpMove]:
        own = {cell for cell, owner in self.stones.items() if owner is seat}
        every = squares(self.setup.tilted).items()
        completed_by = {min(lacking): square for corners, square in every if len(lacking := corners - own) == 1}
        for move in self.moves(seat):
            yield SquareUpMove(move.stone, completed_by.get(move.stone) if move.stone else None)

    def overrulable(self) -> Reach:
        return Reach(GRID)

    def overruled(self, changed: Overruled) -> Step:
        """A stone that the host puts for the player who has just played can be claimed on, as their own could."""
        stones, turn = {cell: piece.player for cell, piece in changed.pieces.items()}, changed.turn or self.turn
        require(len(stones) <= STONES, f"The board holds at most {STONES} stones.")
        claimed = tuple(square for square in self.claimed if all(cell in stones for cell in square))
        latest = [cell for cell, piece in changed.pieces.items() if piece.came_from in (None, self.window)]
        window = next((cell for cell in reversed(latest) if stones[cell] is not turn), None)
        declared = self.declared and window == self.window and not changed.turn
        game = replace(self, stones=stones, turn=turn, claimed=claimed, window=window, declared=declared)
        return (game, []) if window else game._closed([])

    def hints(self) -> Sequence[str]:
        if self.window is None:
            return ()
        claimable = "; ".join(spaced(sorted(square)) for square in self._claimable())
        return [f"{self.stones[self.window]} could claim: {claimable or 'no square'}."]

    def scene(self, view: View) -> Scene:
        last = next(reversed(list(self.stones)), None)
        shown = [square for square in self.claimed if self.outcome or last in square]
        lines = [Line(square, closed=True) for square in shown]
        stones = [Token(cell, owner) for cell, owner in self.stones.items()]
        return Scene(self._label(), (Board(GRID, (*lines, *stones), lit=(last,) if last else ()),))

    def _label(self) -> str:
        if self.declared:
            return f"Stone {len(self.stones)} of {STONES}, claim"
        return "Last claim" if len(self.stones) == STONES else f"Stone {len(self.stones) + 1} of {STONES}"


GAME = SquareUp
