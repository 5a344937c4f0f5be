"""The three steps of a round: the Solver's numbers, the Setter's target, and the Solver's expression."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Self

from rules.cells import Cell
from rules.events import Event, refuse_any
from rules.game import MISS, AnyGame, Game, Prompt, Step, no_penalty
from rules.games.maths_matters import notation, picture
from rules.games.maths_matters.expression import Expression, best, expressions, number_faults
from rules.games.maths_matters.rounds import PlayedRound
from rules.moves.message import named_twice
from rules.moves.shapes import Joining, MoveShape, Numbers, Parts, Several, WithSynonyms
from rules.observation import Piece
from rules.parts.opening import CHALLENGER_LOSES, ChallengerSetup, Choice, opening
from rules.reach import Overruled, Reach, require
from rules.scene import Panel, Scene, Sheet
from rules.seats import Pair, Seat, View
from rules.timing import LONG_TURN, limit_in_words, seconds_over, taken_in_words
from rules.wording import duration, listed, signed, spaced

NUMBERS = range(1, 37)
ROUNDS = 8
SELECTION_SECONDS = 30
RETRY_SECONDS = 15
EXPRESSION_SECONDS = 120
SECONDS_A_POINT = 10
INVALID_COST = 3
INVALID = "invalid"
"""The canonical form of an enforced selection."""
ROLES = Choice(("setter", "solver"), "is the Setter in round 1", (("setting", "setter"), ("solving", "solver")))


@dataclass(frozen=True)
class Selection:
    """The Solver's three numbers, or the Setter's one."""

    numbers: tuple[int, ...]

    def __str__(self) -> str:
        return spaced(self.numbers)


Move = Selection | Expression


@dataclass(frozen=True, kw_only=True)
class MathsMatters(Game[ChallengerSetup, Move]):
    """`turn` is the Setter."""

    usual_seconds = EXPRESSION_SECONDS
    has_points = True

    places: Mapping[Cell, int] = field(default_factory=dict)
    """The grid, in reading order."""
    held: tuple[int, ...] = ()
    target: int | None = None
    allowed: int = SELECTION_SECONDS
    """The published seconds for the selection that is awaited."""
    rounds: tuple[PlayedRound, ...] = ()

    def begin(self) -> AnyGame:
        return opening(self._laid_out(NUMBERS, "0"), self.setup.challenger, ROLES)

    @property
    def _solver(self) -> Seat:
        return self.turn.other

    @property
    def _round(self) -> int:
        return len(self.rounds) + 1

    def _remaining(self) -> list[int]:
        return sorted(self.places.values())

    def _laid_out(self, numbers: Sequence[int], label: str) -> Self:
        """The gaps are shuffled along with the numbers."""
        tiles = self.chance.shuffle([*numbers, *[0] * (len(NUMBERS) - len(numbers))], f"maths-matters/grid/{label}")
        return replace(self, places={cell: tile for cell, tile in zip(picture.GRID, tiles, strict=True) if tile})

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self.target:
            return {self._solver: Prompt("give an expression", "30 − 12", EXPRESSION_SECONDS)}
        if self.held:
            return {self.turn: Prompt("name the target", "19", self.allowed, lateness_costs=True)}
        take = Prompt("take three numbers, in private", "7 12 30", self.allowed, lateness_costs=True, is_private=True)
        return {self._solver: take}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        if self.target:
            return notation.sums_of(self.held)
        number = Numbers(self._remaining, after=("number", "#"))
        if self.held:
            naming = Joining("target", "target is", "target number", "target number is")
            aiming = Parts(number, naming, make=lambda target: Selection((target,)))
            return WithSynonyms(aiming, {"(?:your|ur|his|her|their) (?:target|number)": "target"})
        naming = Joining("numbers", "numbers are")
        return Parts(Several(number, 3), naming, make=lambda three: Selection(tuple(sorted(three))))

    def play(self, seat: Seat, move: Move, took: int | None) -> Step:
        if isinstance(move, Expression):
            refuse_any(number_faults(move.numbers, self.held), notation.RULE)
            return self._solved(move)
        # The same words whether it went this round or earlier, so that a refusal tells no more than the grid does.
        faults = [f"{number} is not in the grid." for number in move.numbers if number not in self.places.values()]
        faults += named_twice(move.numbers)
        refuse_any(faults, "target" if self.held else "take")
        game, late = self._charged(seat, took)
        game, (echo, shown) = game._aimed_at(move.numbers[0]) if self.held else game._holding(move.numbers)
        return game, [echo, *late, shown]

    def _charged(self, seat: Seat, took: int | None) -> tuple[Self, list[Event]]:
        game, allowed = replace(self, allowed=SELECTION_SECONDS), self.setup.scaled(self.allowed)
        over, period = seconds_over(took, allowed), self.setup.scaled(SECONDS_A_POINT)
        if not (took and over and period):
            return game, []
        cost = -(-over // period)
        excess = duration(over) if (allowed or 0) >= LONG_TURN else over
        late = Event(f"{seat} took {taken_in_words(took, allowed)}, which is {excess} over: {signed(-cost)}.", "late")
        return replace(game, points=self.points.add(seat, -cost)), [late]

    def _holding(self, three: tuple[int, ...]) -> tuple[Self, tuple[Event, Event]]:
        # The three are in the label, or the grids before and after a corrected selection would differ just by them.
        label = f"{self._round}/{'-'.join(map(str, three))}"
        game = replace(self, held=three)._laid_out([n for n in self._remaining() if n not in three], label)
        echo = Event(f"{self._solver} takes {listed(three)}.", "take", to=self._solver.view, quiet=True)
        told = f"{self._solver} has taken three numbers, and the rest have new places."
        return game, (echo, Event(told, "secret", reveals="the new grid"))

    def _aimed_at(self, target: int) -> tuple[Self, tuple[Event, Event]]:
        echo = Event(f"{self.turn} sets the target: {target}.", "target")
        shown = Event(f"{self._solver} holds {listed(self.held)}.", "secret", reveals="the Solver's three numbers")
        return replace(self, target=target), (echo, shown)

    def _solved(self, answer: Expression, instead: Event | None = None) -> Step:
        assert self.target
        done = PlayedRound(self._round, self._solver, self.held, self.target, answer)
        game = replace(
            self,
            places={cell: number for cell, number in self.places.items() if number != self.target},
            held=(),
            target=None,
            rounds=(*self.rounds, done),
            points=self.points.add(self.turn, done.distance),
            turn=self._solver,
        )
        events = [instead or done.answered(), done.scored()]
        if len(game.rounds) < ROUNDS:
            return game, events
        if missed := [text for each in game.rounds if (text := each.missed())]:
            told = "\n".join(["Closer answers that were missed:", *missed])
            events.append(Event(told, "end", quiet=True, reveals="the best answers"))
        return game.decided(game.points, "end", self.setup.challenger.other, CHALLENGER_LOSES), events

    def miss(self, seat: Seat) -> Step:
        if not (target := self.target):
            period = self.setup.scaled(SECONDS_A_POINT)
            price = f" Each started {duration(period)} costs 1 point." if period else ""
            told = f"{seat} is over time, and is still awaited.{price}"
            return self, [Event(told, "late", quiet=True)]
        closest = min(self.held, key=lambda number: abs(number - target))
        event = Event(f"{seat} gives no valid expression, so their closest number stands: {closest}.", "no-expression")
        return self._solved(Expression((closest,)), event)

    def remedy(self, seat: Seat, text: str, took: int | None, choice: str) -> str:
        as_a_miss = super().remedy(seat, text, took, choice)
        return as_a_miss if self.target else INVALID

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        # A correction can move an enforcement to another step, where that step's own rule holds.
        if self.target:
            return super().enforce(seat, remedy, took)
        if remedy == MISS:
            return self, [no_penalty(seat)]
        retry = limit_in_words(self.setup.scaled(RETRY_SECONDS))
        told = f"{seat}'s selection is invalid: {signed(-INVALID_COST)}, and {retry} to try again."
        game = replace(self, points=self.points.add(seat, -INVALID_COST), allowed=RETRY_SECONDS)
        return game, [Event(told, "invalid")]

    def moves(self, seat: Seat) -> Iterable[Move]:
        if self.target:
            return expressions(self.held)
        return map(Selection, combinations(self._remaining(), 1 if self.held else 3))

    def hints(self) -> Sequence[str]:
        if self.outcome or not self.held:
            return ()
        if not self.target:
            return [f"{self._solver} holds {listed(self.held)}, in secret."]
        closest = best(self.held, self.target)
        off = closest.distance(self.target)
        return [f"The best answer is {closest.equation}, {f'{off} from the target' if off else 'on the target'}."]

    def cells(self, view: View) -> Mapping[str, Piece]:
        """Players get the grid only as a picture: a list would show at once what is missing."""
        return {str(cell): Piece(None, str(n)) for cell, n in self.places.items()} if view.sees_both else {}

    def hands(self, view: View) -> Pair[Sequence[str] | None]:
        held = list(map(str, self.held)) if self.target or view.knows(self._solver) or not self.held else None
        return Pair.of(lambda seat: held if seat is self._solver else [])

    def overrulable(self) -> Reach:
        numbers = list(map(str, NUMBERS))
        return Reach(picture.GRID, (), numbers, numbers)

    def overruled(self, changed: Overruled) -> Step:
        places = {cell: int(changed.pieces[cell].name) for cell in picture.GRID if cell in changed.pieces}
        held, numbers = tuple(sorted(map(int, changed.cards()[self._solver]))), list(places.values())
        is_swap = len(held) == len(self.held) and not changed.cards()[self.turn]
        require(
            is_swap, "Only the Solver holds numbers, and three of them: /take one and /add another in the same line."
        )
        require(
            len({*numbers, *held}) == len(numbers) + len(held), "A number is in the grid or in hand, and only once."
        )
        needed = 4 * (ROUNDS - len(self.rounds)) - len(held)
        require(len(places) >= needed, f"The rounds that are left need {needed} numbers in the grid.")
        game = replace(self, places=places, held=held)
        if changed.turn is None or changed.turn in self.awaited():
            return game, []
        require(not held, "The roles cannot change in the middle of a round. /undo goes back to its start.")
        return replace(game, turn=self._solver), []

    def sheets(self, view: View) -> Sequence[Sheet]:
        return [picture.arithmetic_sheet()]

    def scene(self, view: View) -> Scene:
        step = "expression" if self.target else "target" if self.held else "numbers"
        label = f"Round {self._round} of {ROUNDS}, {step}"
        panels = Pair.of(lambda seat: self._panel(seat, view))
        return Scene(label, (picture.grid_board(self.places, self.target),), panels=panels)

    def _panel(self, seat: Seat, view: View) -> Panel:
        if self.outcome:
            return Panel(lines=tuple(done.summary() for done in self.rounds if done.solver is seat))
        if seat is self.turn:
            return Panel("Setter", (picture.target_item(self.target),) if self.target else ())
        # The Solver has their three in words, so a picture of their own would only cost the host a paste.
        return Panel("Solver", picture.held_items(self.held, face_up=bool(self.target) or view.sees_both))
