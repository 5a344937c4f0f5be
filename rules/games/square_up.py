"""Square Up, by Zero: place stones, and spot the squares that they complete."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from rules.cells import Cell, Grid
from rules.events import Ambiguous, Event, Illegal, OutOfTurn, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.parts import places
from rules.parts.claims import claim_message, declines_claim, judge_claim, likely_pass, read_claim, split_claim
from rules.parts.gist import gist
from rules.parts.opening import CHALLENGER_LOSES, TURN_SECONDS, ChallengerSetup, opening
from rules.reading import as_cell, word_set
from rules.scene import Board, Line, Scene, Token
from rules.seats import Seat, View
from rules.setup import option
from rules.wording import listed, spaced

GRID = Grid(5, 5)
STONES = 24
CLAIM_WORDS = word_set("square sq claim claiming corners makes making completes completing forms")
Corners = tuple[Cell, ...]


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

    def read(self, seat: Seat, text: str) -> SquareUpMove:
        may_claim = self.window is not None and self.stones[self.window] is seat
        if not may_claim:
            self.require_turn(seat)
        if len(self.stones) == STONES and not self.declared and declines_claim(text, "square"):
            return SquareUpMove()
        text = re.sub(r"\bsqr?\b", "square", places.with_places(text, GRID), flags=re.IGNORECASE)
        message = claim_message(text, "square", self.declared or len(self.stones) == STONES)
        said = list(message.words)
        claim = split_claim(message, "square", 4, GRID)
        if self.declared:
            if claim:
                message.done()
            return SquareUpMove(claim=claim or read_claim(message, 4, GRID))
        if claim is None and message.has("pass"):
            message.done()
            return SquareUpMove()
        if claim == () and (cell := _called_a_square(said)):
            raise Ambiguous(f"To place a stone, write “{cell}”. To declare a square too, write “{cell} square”.")
        stones = message.cells(1 if claim is None else None)
        if len(stones) > 1 and claim is not None:
            message.fault("Name one cell for the stone, then “square” and its four corners.")
        if may_claim and seat not in self.awaited() and (stones or claim is None):
            raise OutOfTurn(f"{seat} has placed {self.window}, and may now only claim: “square” and four corners.")
        message.done()
        return SquareUpMove(stones[0] if stones else None, claim)

    def rephrase(self, seat: Seat, text: str) -> Iterable[str]:
        if len(self.stones) == STONES and (passes := likely_pass(text)):
            return passes
        said = gist(text, CLAIM_WORDS)
        cells = [cell for word in said.split() if (cell := as_cell(word))]
        new = {cell for cell in cells if cell not in self.stones}
        claims = len(cells) == 5 or not CLAIM_WORDS.isdisjoint(said.split())
        if claims and frozenset(cells) in squares(True) and len(new) == 1:
            # The one corner that is still empty must be the stone.
            return [str(SquareUpMove(new.pop(), tuple(sorted(set(cells)))))]
        if len(cells) == 1 and re.search(r"\b(?:(?:on|at|in) square \w+|the [a-e]\d square)\Z", said):
            return [str(cells[0])]
        return places.likely_places(text, GRID)

    def move_words(self, seat: Seat) -> Iterable[str]:
        return (*places.WORDS, "square", "claim")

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

    def hints(self) -> Sequence[str]:
        if self.window is None:
            return ()
        claimable = "; ".join(spaced(sorted(square)) for square in self._claimable())
        return [f"{self.stones[self.window]} could claim: {claimable or 'no square'}."]

    def moves(self, seat: Seat) -> Iterable[SquareUpMove]:
        if self.declared:
            return []
        return (
            [SquareUpMove()]
            if len(self.stones) == STONES
            else [SquareUpMove(cell) for cell in GRID if cell not in self.stones]
        )

    def improvise(self, seat: Seat, random: Random) -> str:
        guess = tuple(random.sample(list(GRID), 4))
        if self.declared:
            return spaced(random.choice([*self._claimable(), guess]))
        move = random.choice(list(self.moves(seat)))
        return str(replace(move, claim=random.choice([None, None, None, (), guess])))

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


def _called_a_square(words: Sequence[str]) -> Cell | None:
    """The cell of "the c3 square", which may be no declaration."""
    threes = zip(words, words[1:], words[2:], strict=False)
    return next((as_cell(cell) for the, cell, square in threes if (the, square) == ("the", "square")), None)


GAME = SquareUp
