"""A whole playtest. The same seed gives the same results, on any number of cores."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from host.playtest.players import Player, Players, can_search
from host.playtest.processes import Processes, Stopped, Task
from host.playtest.self_play import Plan, Played, play_matches
from host.playtest.solving import SOLVING_EFFORT, Solution, solve
from matches.record.names import checked_detail
from rules.events import Refusal
from rules.game import AnyGame
from rules.scripts.position import ScriptPosition

MOST_MATCHES = 100_000
EFFORT_FOR_A_MOVE = 1 / 8
USUAL_COUNTS = (1000, 500, 200, 100, 50, 40, 30, 20, 10)
USUAL_EFFORT = {Players.RANDOM: 30, Players.SEARCH: 80}
"""Without a number of matches, it plays the most that fit in this. An effort of 1 is about a second of one core."""
FIRST_MATCHES = 10
"""They show how long a match is."""
RANDOM_BATCH = 10
SOLVED_MATCHES = 50
MATCHES_WITH_TIME_OUTS, TIME_OUTS = 30, 0.15
MOST_KEPT_WHOLE = 2000
"""Later matches keep their figures, and not their moves."""


@dataclass
class Playtest:
    plan: Plan
    start: AnyGame
    """The first match's first position."""
    asked_for: Players
    is_setup_drawn: bool
    """Whether each match's seed draws a part of its setup, such as its board."""
    wanted: int = 0
    matches: list[Played] = field(default_factory=list)
    solution: Solution | None = None
    reached_with_time_outs: set[int] = field(default_factory=set)
    was_stopped: bool = False

    @property
    def players(self) -> Players:
        """Who really played."""
        return Players.SEARCH if self.plan.effort else Players.RANDOM

    def never_reached(self) -> list[int] | None:
        """For a script: the lines with a post, a `win` or a question that no match reached."""
        if not isinstance(self.start, ScriptPosition):
            return None
        reached = {line for match in self.matches for line in match.lines}
        return [line for line in self.start.script.reachable_lines if line not in reached]


def prepared(game: str, setup: Mapping[str, Any], players: Players, seed: str | None = None) -> Playtest:
    """A playtest that has yet to be run, or a Refusal for a faulty setup or script."""
    seed = secrets.token_hex(4) if seed is None else checked_detail("seed", seed)
    if not seed:
        raise Refusal("usage", "The seed is empty. For a random one, leave it out.")
    plan = Plan(game, setup, seed)
    start, first_setup = plan.start(0), plan.opening(0)["setup"]
    if players is Players.SEARCH and can_search(start):
        plan = plan._replace(effort=EFFORT_FOR_A_MOVE)
    return Playtest(plan, start, players, any(plan.opening(other)["setup"] != first_setup for other in (1, 2, 3)))


def run(
    playtest: Playtest,
    count: int | None,
    cores: int,
    on_progress: Callable[[Playtest], None] = lambda playtest: None,
    should_stop: Callable[[], bool] = lambda: False,
) -> None:
    """Play its matches. If it is told to stop, it keeps those that have ended."""
    playtest.wanted, playtest.was_stopped = count or 0, True
    with Processes(playtest.plan.game, cores, should_stop) as processes, suppress(Stopped):

        def play(tasks: list[Task[Played | Solution]]) -> None:
            for result in processes.results(tasks):
                if isinstance(result, Solution):
                    playtest.solution, playtest.wanted = result, count or SOLVED_MATCHES
                else:
                    result.acts = result.acts if result.number < MOST_KEPT_WHOLE or result.is_fault else ()
                    playtest.matches.append(result)
                on_progress(playtest)

        plan, size = playtest.plan, 1 if playtest.plan.effort else RANDOM_BATCH
        processes.start(cores if count is None else count // size)
        if plan.effort and not playtest.is_setup_drawn:
            play([partial(_solve_and_play, plan, count or SOLVED_MATCHES)])
        play(_tasks(plan, range(len(playtest.matches), min(count or FIRST_MATCHES, FIRST_MATCHES)), 1))
        playtest.wanted = playtest.wanted or _usual_count(playtest)
        # This comes early, so that a playtest that is stopped has it too.
        if playtest.never_reached():
            playtest.reached_with_time_outs = _reached_with_time_outs(playtest, processes)
        play(_tasks(plan, range(len(playtest.matches), playtest.wanted), size))
        playtest.was_stopped = False
    playtest.matches.sort(key=lambda match: match.number)


def _solve_and_play(plan: Plan, count: int) -> Iterator[Played | Solution]:
    """Nothing, unless the game can be solved. Then all the matches are played here, where the proof is."""
    player = Player(plan.effort, SOLVING_EFFORT)
    if solution := solve(plan.start(0), player.search):
        yield solution
        yield from play_matches(plan, range(count), player)


def _reached_with_time_outs(playtest: Playtest, processes: Processes) -> set[int]:
    """These matches count for no figure. They only tell a time-out's line from one that nothing reaches."""
    plan, found = playtest.plan._replace(effort=0, time_outs=TIME_OUTS), set[int]()
    for match in processes.results(_tasks(plan, range(min(playtest.wanted, MATCHES_WITH_TIME_OUTS)), RANDOM_BATCH)):
        found |= match.lines_after_time_outs
    return found


def _tasks(plan: Plan, numbers: range, size: int) -> list[Task[Any]]:
    return [partial(play_matches, plan, numbers[at : at + size]) for at in range(0, len(numbers), size)]


def _usual_count(playtest: Playtest) -> int:
    first = playtest.matches
    if playtest.start.host_judges or all(match.is_fault for match in first):
        return len(first)
    each = sum(match.effort for match in sorted(first, key=lambda m: m.number))
    fitting = (count for count in USUAL_COUNTS if count * each / len(first) <= USUAL_EFFORT[playtest.players])
    return max(len(first), next(fitting, 0))
