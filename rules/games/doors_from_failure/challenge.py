"""The challenge: did that door cut the caller's last route?"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, product
from random import Random

from rules.cells import Cell
from rules.events import Event, Illegal
from rules.game import AnyGame, Game, Prompt, Step
from rules.games.doors_from_failure.maze import LETTERS, Maze, Way
from rules.games.doors_from_failure.notation import Route, after_click, route_notation
from rules.games.doors_from_failure.picture import door_key, maze_board
from rules.games.doors_from_failure.setup import DoorsSetup
from rules.moves.shapes import MoveShape
from rules.observation import Piece
from rules.reach import OVERRULE, Overruled, Reach
from rules.scene import Board, Panel, Scene
from rules.seats import Pair, Seat, View
from rules.wording import counted

ROUTE_SECONDS = 60
LONGEST_CAPTION = 28


@dataclass(frozen=True)
class Grounds:
    """A door put on the mover's board, and that board as it stood before the move."""

    round: int
    maze: Maze
    cell: Cell

    @property
    def door(self) -> str:
        return f"the {self.maze.doors[self.cell].kind} door at {self.cell}"

    @property
    def cut_the_last_route(self) -> bool:
        return self.maze.route() is None and self.maze.without_door(self.cell).route() is not None


@dataclass(frozen=True, kw_only=True)
class Challenge(Game[DoorsSetup, Route]):
    """`turn` is the caller, who walks without the door. The other player walks with it."""

    race: AnyGame
    grounds: Grounds
    routes: Pair[Route | None] = Pair(None, None)  # noqa: RUF009

    def called(self) -> Step:
        grounds, letter = self.grounds, LETTERS[self.turn]
        text = (
            f"It concerns {grounds.door} on board {letter}. The board is taken as it stood in round {grounds.round}, "
            f"with {letter} in {grounds.maze.letter}."
        )
        events = [Event(text, "challenge", [f"{letter}:{grounds.cell}"])]
        game = self
        while self.setup.challenge == "search" and not game.outcome:
            route = Route(game._maze(game._walker).route() or ())
            found = f"there is a route: {route}" if route.ways else "there is no route"
            events.append(Event(f"{game._test(game._walker).capitalize()}, {found}.", "routes"))
            game = game._judged(route)
        return game, events

    @property
    def _walker(self) -> Seat:
        return self.turn.other if self.routes[self.turn.other] is None else self.turn

    def _maze(self, walker: Seat) -> Maze:
        return self.grounds.maze.without_door(self.grounds.cell) if walker is self.turn else self.grounds.maze

    def _test(self, walker: Seat) -> str:
        return "without the door" if walker is self.turn else "with the door"

    def _arrives(self, walker: Seat, route: Route) -> bool:
        maze = self._maze(walker)
        return any(stride.end == maze.star for stride in maze.walk(route.ways))

    def awaited(self) -> Mapping[Seat, Prompt]:
        task = f"show a route for {LETTERS[self.turn]} {self._test(self._walker)}, or say none"
        return {self._walker: Prompt(task, "u u r d", ROUTE_SECONDS)}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return route_notation(partial(self._some_route, seat))

    def click_words(self, seat: Seat) -> Sequence[str]:
        return [*map(str, Way), "none"]

    def after_click(self, text: str, spots: Sequence[str]) -> str:
        return after_click(text, spots)

    def play(self, seat: Seat, move: Route, took: int | None) -> Step:
        if not move.ways:
            return self._judged(move), [Event(f"{seat} shows no route {self._test(seat)}.", "routes")]
        strides = self._maze(seat).walk(move.ways)
        end = "reaches the star" if self._arrives(seat, move) else f"ends in {strides[-1].end}, short of the star"
        failed = sum(bool(stride.obstacle) for stride in strides)
        text = f"{seat} walks {move} {self._test(seat)}, and {end}."
        if failed:
            text += f" {counted(failed, 'step')} failed."
        working = [f"Step {number}: {stride}." for number, stride in enumerate(strides, 1)]
        return self._judged(move), [Event(text, "routes", working=working)]

    def miss(self, seat: Seat) -> Step:
        return self._judged(Route()), [Event(f"{seat} gave no valid route, which counts as none.", "routes")]

    def _judged(self, route: Route) -> Challenge:
        walker, caller = self._walker, self.turn
        game, arrives = replace(self, routes=self.routes.set(walker, route)), self._arrives(walker, route)
        if walker is not caller:
            cause = "the challenge fails, since a route was left with the door"
            return game.won_by(walker, cause, "challenge") if arrives else game
        if arrives:
            return game.won_by(caller, "the challenge holds", "challenge")
        return game.won_by(caller.other, "the challenge fails, with no route shown without the door", "challenge")

    def moves(self, seat: Seat) -> Iterable[Route]:
        return (Route(ways) for length in count() for ways in product(Way, repeat=length))

    def _some_route(self, seat: Seat, random: Random) -> str:
        wandering = tuple(random.choices(list(Way), k=random.randrange(12)))
        return str(Route(random.choice((wandering, self._maze(seat).route() or ()))))

    def hints(self) -> Sequence[str]:
        if self.setup.challenge == "search":
            return ()
        routes = {seat: self._maze(seat).route() for seat in (self.turn.other, self.turn)}
        return [
            f"{self._test(seat).capitalize()}, " + (f"a route exists: {Route(ways)}." if ways else "no route exists.")
            for seat, ways in routes.items()
        ]

    def cells(self, view: View) -> Mapping[str, Piece]:
        return self.race.cells(view)

    def overrulable(self) -> Reach:
        return self.race.overrulable() or Reach()

    def overruled(self, changed: Overruled) -> Step:
        raise Illegal(
            "A challenge is about a board as it once stood. /undo the challenge first, or use /winner.", OVERRULE
        )

    def scene(self, view: View) -> Scene:
        label = "Challenge settled" if self.outcome else f"Challenge, route {1 + (self._walker is self.turn)}"
        return Scene(
            label,
            (self._board(self.turn.other), self._board(self.turn)),
            panels=Pair.of(lambda seat: Panel("Caller" if seat is self.turn else "Challenged", letter=LETTERS[seat])),
            key=door_key(self.setup.kinds),
            subtitle=f"Board {LETTERS[self.turn]} as in round {self.grounds.round}",
        )

    def _board(self, walker: Seat) -> Board:
        maze, route = self._maze(walker), self.routes[walker]
        strides = maze.walk(route.ways) if route else ()
        board = maze_board(maze, self.turn, self._test(walker).capitalize(), strides, [self.grounds.cell])
        return replace(board, caption=self._caption(walker, route))

    def _caption(self, walker: Seat, route: Route | None) -> tuple[str, str]:
        whose = "Shortest route" if self.setup.challenge == "search" else f"{walker}'s route"
        if route is None:
            return whose, "not needed" if self.outcome else "to come"
        steps = str(route) if len(str(route)) <= LONGEST_CAPTION else counted(len(route.ways), "step")
        return (f"{whose} {'arrives' if self._arrives(walker, route) else 'fails'}" if route.ways else whose), steps
