"""The rounds: one player places a door while the other moves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from rules.cells import Cell
from rules.events import Event, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.games.doors_from_failure import notation, picture
from rules.games.doors_from_failure.challenge import Challenge, Grounds
from rules.games.doors_from_failure.maze import LETTERS, Door, Maze, Stride, Way, part_at
from rules.games.doors_from_failure.notation import (
    CHALLENGE,
    DoorPlacement,
    RoundMove,
    Route,
)
from rules.games.doors_from_failure.overruling import overruled_maze, reach_of
from rules.games.doors_from_failure.setup import DoorsSetup
from rules.moves.shapes import Mistaken, MoveShape, OneOf, WithSynonyms
from rules.observation import Piece
from rules.parts.opening import Choice, opening
from rules.parts.sealed import Slots, after_overruling, unsealed
from rules.reach import Overruled, Reach, require
from rules.scene import Board, Panel, Scene, Sheet
from rules.seats import DMO, EC, SEATS, Pair, Seat, View
from rules.wording import counted, listed

STUDY_SECONDS = 120
ROUND_SECONDS = 60
BOARDS = (EC, DMO)
"""X, then Y."""
INVALID: Final = "an invalid submission, which does nothing."
NOT_YET_MOVED = "the caller has not yet been the mover"
ROLES = Choice(
    ("place", "move"),
    "places in round 1",
    (
        *((word, "place") for word in ("placer", "placing", "place first", "place a door", "place doors")),
        *((word, "move") for word in ("mover", "moving", "move first")),
    ),
)

Sealed = DoorPlacement | Way | str


@dataclass(frozen=True, kw_only=True)
class Race(Game[DoorsSetup, RoundMove]):
    """`turn` is the placer."""

    usual_seconds = ROUND_SECONDS

    boards: Mapping[Seat, Maze] = field(default_factory=dict)
    round: int = 1
    attempt: int = 1
    """A void round is played again under the same number."""
    slots: Slots[Sealed] = field(default_factory=Slots)
    last_kind: Pair[str | None] = Pair(None, None)  # noqa: RUF009
    grounds: Pair[Grounds | str] = Pair(NOT_YET_MOVED, NOT_YET_MOVED)  # noqa: RUF009
    """What each player could challenge, or why there is nothing."""
    last_placement: DoorPlacement | None = None
    last_stride: tuple[Seat, Stride] | None = None

    def begin(self) -> AnyGame:
        return opening(replace(self, boards=dict.fromkeys(BOARDS, self.setup.maze())), DMO, ROLES, STUDY_SECONDS)

    @property
    def _mover(self) -> Seat:
        return self.turn.other

    def _kinds(self) -> list[str]:
        return [kind for kind in self.setup.kinds if kind != self.last_kind[self.turn]]

    def _placements(self) -> Iterator[DoorPlacement]:
        kinds = self._kinds()
        free = ((board, cell) for board in BOARDS for cell in self.boards[board].free_doorways())
        return (DoorPlacement(board, cell, kind) for board, cell in free for kind in kinds)

    def awaited(self) -> Mapping[Seat, Prompt]:
        example = next(self._placements(), None)
        if example is None:
            return {self._mover: Prompt("move or challenge", "up", ROUND_SECONDS)}
        placer = Prompt("place a door, in private", str(example), ROUND_SECONDS)
        mover = Prompt("move or challenge, in private", "up", ROUND_SECONDS)
        return {seat: placer if seat is self.turn else mover for seat in self.slots.empty}

    def shape(self, seat: Seat) -> MoveShape:
        if not any(self._placements()):
            self.require_turn(seat)
        placing = notation.placement_shape(self.boards, self.setup.kinds, self._kinds())
        moving = notation.move_shape(seat)
        if seat is self.turn:
            return WithSynonyms(
                OneOf(
                    placing,
                    Mistaken(
                        moving, f"{seat} places in this round, and only the mover may move or challenge.", "roles"
                    ),
                ),
                notation.placement_synonyms(seat),
            )
        return WithSynonyms(
            OneOf(
                moving, Mistaken(placing, f"{seat} moves in this round, and only the placer may place a door.", "roles")
            ),
            notation.MOVE_SYNONYMS,
        )

    def after_click(self, text: str, spots: Sequence[str]) -> str:
        return notation.after_click(text, spots)

    def play(self, seat: Seat, move: RoundMove, took: int | None) -> Step:
        if move == CHALLENGE:
            return self._challenged(seat)
        if isinstance(move, DoorPlacement):
            refuse_any(self._faults(move), "place")
        return self._sealed(seat, move)

    def _faults(self, move: DoorPlacement) -> Iterator[str]:
        maze, cell = self.boards[move.board], move.cell
        if cell not in maze.grid:
            yield from maze.grid.off_board([cell])
        elif part_at(cell) != "doorway":
            yield f"{cell} is a {part_at(cell)}, and a door goes in a doorway between two rooms."
        elif cell in maze.walls:
            yield f"{cell} is a wall."
        elif cell in maze.doors:
            yield f"{cell} on board {LETTERS[move.board]} already has a door, and a door is never replaced."
        if move.kind not in self._kinds():
            yield f"{self.turn}'s last door was {move.kind}, so this one must be {listed(self._kinds(), 'or')}."

    def miss(self, seat: Seat) -> Step:
        return self._sealed(seat, None)

    def remedy(self, seat: Seat, text: str, took: int | None, choice: str) -> str:
        super().remedy(seat, text, took, choice)
        return "invalid"

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        return self._sealed(seat, INVALID)

    def _sealed(self, seat: Seat, move: Sealed | None) -> Step:
        if not any(self._placements()):
            return self._resolved(Pair(move, move).set(self.turn, None), [])
        slots, events = self.slots.fill(seat, move)
        if slots.empty:
            return replace(self, slots=slots), events
        if slots.moves == Pair(None, None):
            events.append(Event("Neither player submitted, so the round is void, and is played again.", "void"))
            return replace(self, slots=Slots(), attempt=self.attempt + 1), unsealed(events)
        placed = slots.moves[self.turn]
        if not isinstance(placed, DoorPlacement):
            events.append(_idle(self.turn, placed, "places nothing"))
        game, told = self._resolved(slots.moves, events)
        return game, unsealed(told)

    def _resolved(self, moves: Pair[Sealed | None], events: list[Event]) -> Step:
        placed, way = moves[self.turn], moves[self._mover]
        if isinstance(placed, DoorPlacement) and placed.cell not in self.boards[placed.board].free_doorways():
            told = f"{self.turn} names {placed}, which the host's ruling has since filled, and so places nothing."
            placed, events = None, [*events, Event(told, "place")]
        game = self._after_placing(placed if isinstance(placed, DoorPlacement) else None, events)
        if isinstance(way, Way):
            game = game._after_moving(way, events)
        else:
            events.append(_idle(self._mover, way, "stays put"))
        game = replace(game, slots=Slots())._judged()
        if game.outcome:
            return game, events
        game = replace(game, round=self.round + 1, attempt=1, turn=self._mover)
        if not any(game._placements()):
            events.append(Event(f"{game.turn} has no door to place next.", "full", quiet=True))
        return game, events

    def _judged(self) -> Race:
        for seat, maze in self.boards.items():
            if maze.letter == maze.star:
                return self.won_by(seat, f"{LETTERS[seat]} reached the star", "star")
        if not any(maze.free_doorways() or maze.route() for maze in self.boards.values()):
            return self.won_by(DMO, "as the DMO, with both trapped and no free doorway left", "trapped")
        return self

    def _after_placing(self, placed: DoorPlacement | None, events: list[Event]) -> Race:
        placer, mover, boards = self.turn, self._mover, dict(self.boards)
        grounds: Grounds | str = f"no door was placed in round {self.round}, the caller's last as mover"
        if placed:
            letter, door = LETTERS[placed.board], Door(placed.kind, placer, self.setup.kinds[placed.kind])
            boards[placed.board] = boards[placed.board].with_door(placed.cell, door)
            text = f"{placer} places {placed.kind} at {placed.cell} on board {letter}."
            events.append(Event(text, "place", [f"{letter}:{placed.cell}"]))
            elsewhere = f"the door of round {self.round} went on board {letter}, which is not the caller's"
            grounds = Grounds(self.round, boards[mover], placed.cell) if placed.board is mover else elsewhere
        return replace(
            self,
            boards=boards,
            last_kind=self.last_kind.set(placer, placed.kind if placed else None),
            grounds=self.grounds.set(mover, grounds),
            last_placement=placed,
            last_stride=None,
        )

    def _after_moving(self, way: Way, events: list[Event]) -> Race:
        mover = self._mover
        maze, stride = self.boards[mover].moved(way)
        verb = "tries" if stride.obstacle else "moves"
        events.append(Event(f"{mover} {verb} {stride}.", "move", [f"{LETTERS[mover]}:{stride.end}"]))
        return replace(self, boards={**self.boards, mover: maze}, last_stride=(mover, stride))

    def _challenged(self, caller: Seat) -> Step:
        game, grounds = replace(self, slots=Slots()), self.grounds[caller]
        events = [Event(f"{caller} challenges.", "challenge")]
        if self.turn not in self.slots.empty:
            events.append(Event(f"{self.turn}'s sealed move is discarded.", "call", quiet=True))
        if isinstance(grounds, str):
            return game.won_by(caller.other, f"the challenge fails, since {grounds}", "grounds"), events
        challenge, told = Challenge(
            setup=self.setup, chance=self.chance, revision=self.revision, turn=caller, race=game, grounds=grounds
        ).called()
        return challenge, [*events, *told]

    def hints(self) -> Sequence[str]:
        if self.outcome or len(self.slots.empty) < 2:
            return ()
        routes = Pair.of(lambda seat: self.boards[seat].route())
        hints = [_prospect(seat, routes[seat]) for seat in SEATS]
        if not any(routes):
            hints = ["Both players are trapped. Play goes on while a doorway is free, and then the DMO wins."]
        grounds = self.grounds[self._mover]
        if isinstance(grounds, Grounds) and grounds.cut_the_last_route:
            hints.append(f"{self._mover} has a sound challenge in this round: {grounds.door} cut the last route.")
        return hints

    def cells(self, view: View) -> Mapping[str, Piece]:
        cells = {}
        for board in BOARDS:
            letter, maze = LETTERS[board], self.boards[board]
            cells[f"{letter}:{maze.letter}"] = Piece(board, letter)
            cells |= {f"{letter}:{cell}": Piece(door.placer, door.kind) for cell, door in sorted(maze.doors.items())}
        return cells

    def overrulable(self) -> Reach:
        return reach_of(self.boards, self.setup.kinds)

    def overruled(self, changed: Overruled) -> Step:
        """Whoever is given the turn is the placer."""
        kinds, turn = self.setup.kinds, changed.turn or self.turn
        boards = {
            seat: overruled_maze(self.boards[seat], seat, changed.boards[LETTERS[seat]], kinds) for seat in BOARDS
        }
        require(any(maze.letter != maze.star for maze in boards.values()), "Only one player can reach the star first.")
        game = replace(self, boards=boards, turn=turn, last_placement=None, last_stride=None)
        starts_again = turn is not self.turn or not any(game._placements())
        slots, events = after_overruling(self.slots, starts_again, changed.touches_board)
        return replace(game, slots=slots)._judged(), events

    def sheets(self, view: View) -> Sequence[Sheet]:
        return [picture.guide(self.setup), *([picture.survey(self.setup)] if view is View.HOST else [])]

    def scene(self, view: View) -> Scene:
        label = f"Round {self.round}" + (f", attempt {self.attempt}" if self.attempt > 1 else "")
        return Scene(
            label,
            tuple(map(self._board, BOARDS)),
            panels=Pair.of(lambda seat: self._panel(seat, view)),
            key=picture.door_key(self.setup.kinds),
        )

    def _board(self, owner: Seat) -> Board:
        strides = [self.last_stride[1]] if self.last_stride and self.last_stride[0] is owner else []
        lit: list[Cell] = [stride.end for stride in strides]
        if self.last_placement and self.last_placement.board is owner:
            lit.append(self.last_placement.cell)
        return picture.maze_board(self.boards[owner], owner, f"Board {LETTERS[owner]} · {owner}", strides, lit)

    def _panel(self, seat: Seat, view: View) -> Panel:
        if self.outcome:
            return Panel(letter=LETTERS[seat])
        lines = [f"Next door: not {self.last_kind[seat]}"] if self.last_kind[seat] else []
        # A player knows their own slot, and showing it would cost the host a private picture in every round.
        if view.sees_both and seat not in self.slots.empty:
            lines.append(f"Sealed: {self.slots.moves[seat] or 'a miss'}")
        return Panel("Placer" if seat is self.turn else "Mover", lines=tuple(lines), letter=LETTERS[seat])


def _idle(seat: Seat, sealed: Sealed | None, result: str) -> Event:
    why = "missed the deadline" if sealed is None else "made an invalid submission"
    return Event(f"{seat} {why}, and {result}.", "miss")


def _prospect(seat: Seat, ways: tuple[Way, ...] | None) -> str:
    return f"{seat} is {counted(len(ways), 'move')} from the star: {Route(ways)}." if ways else f"{seat} is trapped."
