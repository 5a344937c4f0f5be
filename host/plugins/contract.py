"""The contract test: what every game must do, tried on seeded random play."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice
from random import Random
from typing import Any

from rich.console import Console

from host.errors import error_and_place
from host.posts import pictures
from host.session.commands.dispatch import decide
from host.session.in_memory.rehearsal import Rehearsal
from matches.examples import PLAYERS
from matches.replay.timeline import Timeline, facts
from render.output import terminal
from rules import catalogue, referee
from rules.chance import Chance
from rules.events import Event, Refusal, before_any_secret, heard
from rules.game import AnyGame, Step
from rules.random_play import random_move
from rules.referee import Act
from rules.seats import SEATS, Seat, View, named

MOST_LINES = 2000
OPEN_ENDED_LINES = 30
MOVES_LISTED = 300
MOVES_TRIED = 6
DRAWN_EVERY = 40
NONSENSE = ("not a1 or b2", "z99", "0", "???", "a1 a1 a1 a1 a1 a1", "9" * 30, "-", "Ж 😀")


class Broken(Exception):
    """A promise of the contract that the game does not keep."""


@dataclass
class Report:
    matches: int = 0
    lines: int = 0
    faults: list[str] = field(default_factory=list)
    private_steps: int = 0
    ended: int = 0

    def claims(self) -> str:
        """No more than was checked."""
        secrets = f"In {self.private_steps} private steps, no move reached the room or the opponent."
        none = "No step was private, so no secret was checked: a prompt says so with is_private=True."
        return (
            "Listed moves read back and are accepted; no position is changed in place; every rule is on the page; "
            f"every view draws; and a replay equals live play. {self.ended} of the matches ended. "
            f"{secrets if self.private_steps else none} Secrets that come from the setup or the seed are not checked."
        )


def check_game(game_id: str, setup: Mapping[str, Any] | None = None, matches: int = 3) -> Report:
    """Play some random matches. Each fault says what was broken, why it matters, and the lines that led to it."""
    report = Report()
    for number in range(matches):
        trial = _Trial(game_id, f"contract-{number}")
        try:
            trial.run(setup or {})
        except Exception as error:
            what = str(error) if isinstance(error, Broken) else f"The game raised {error_and_place(error)}."
            after = f"after {len(trial.lines)} lines, ending: {' | '.join(trial.lines[-6:])}"
            report.faults.append(
                f"{named(what, PLAYERS)} (Seed {trial.seed}, {after if trial.lines else 'at the start'})"
            )
        report.matches, report.lines = number + 1, report.lines + len(trial.lines)
        report.private_steps, report.ended = report.private_steps + trial.private_steps, report.ended + trial.has_ended
        if report.faults:
            break
    return report


def random_lines(rehearsal: Rehearsal, random: Random) -> Iterator[str]:
    """Lines for the caller to enter one at a time: mostly legal moves, with some slips and time-outs."""
    for _ in range(OPEN_ENDED_LINES if rehearsal.game.host_judges else MOST_LINES):
        if not (waiting := list(rehearsal.game.waiting())):
            return
        seat, luck = random.choice(waiting), random.random()
        move = random_move(rehearsal.game, seat, random)
        if move is None and rehearsal.game.host_judges:
            return
        _require(move is not None, f"{seat} is awaited, but has no legal move.")
        if luck < 0.02:
            yield f"/timeout {seat.value}"
        elif luck < 0.08:
            yield f"{random.choice(SEATS).value}: {random.choice(NONSENSE)}"
            if luck < 0.04 and _would_accept(rehearsal, f"/enforce {seat.value}"):
                yield f"/enforce {seat.value}"
        else:
            yield f"{seat.value}{' (125s)' if luck > 0.98 else ''}: {move}"


def _would_accept(rehearsal: Rehearsal, line: str) -> bool:
    with suppress(Refusal):
        return decide(rehearsal.timeline, line).refusal is None
    return False


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Broken(fault)


def _seen(game: AnyGame, view: View) -> tuple[object, ...]:
    seen = game.observe(view)
    return seen.scene, seen.scores, dict(seen.cells), seen.hands, seen.counters, seen.piles, dict(game.waiting())


def _is_confided(seat: Seat, events: Sequence[Event]) -> bool:
    return any(event.to is seat.view for event in events)


def _overheard(seat: Seat, events: Sequence[Event]) -> str:
    """What the opponent is told, up to where the game says that a secret comes out."""
    told = before_any_secret(heard(events, seat.other.view))
    return " ".join(" ".join([event.text, *map(str, event.cells), *event.working]) for event in told)


def _check_words(game: AnyGame, seat: Seat, tried: Mapping[str, Step]) -> None:
    """While the opponent has yet to make the same step, they may learn nothing. Otherwise, not the move itself."""
    told = {move: _overheard(seat, events) for move, (_, events) in tried.items()}
    is_sealed = len(game.waiting()) > 1 and all(seat.other in after.waiting() for after, _ in tried.values())

    def mentions(move: str, text: str) -> int:
        return len(re.findall(rf"(?<!\w){re.escape(move)}(?!\w)", text, re.IGNORECASE))

    are_named = all(
        any(mentions(move, own) > mentions(move, other) for other in told.values()) for move, own in told.items()
    )
    move, text = next(iter(told.items()))
    leak = f"The private move “{move}” is given away by what the room or the opponent is told: “{text[:120]}”"
    advice = "Send that event to=seat.view, or mark the event that is meant to bring it out with reveals=."
    _require(not (are_named or (is_sealed and len(set(told.values())) > 1)), f"{leak} {advice}")


def _check_sights(seat: Seat, tried: Mapping[str, Step]) -> None:
    """Secret moves of which the same is said must also look the same."""
    sights: dict[str, object] = {}
    for move, (after, events) in tried.items():
        if not any(event.reveals for event in events):
            seen = _seen(after, View.PUBLIC), _seen(after, seat.other.view)
            leak = f"The secret move “{move}” changes what the public or the opponent sees."
            _require(sights.setdefault(_overheard(seat, events), seen) == seen, leak)


class _Trial:
    def __init__(self, game_id: str, seed: str) -> None:
        self.game_id, self.seed, self.random = game_id, seed, Random(seed)
        self.lines: list[str] = []
        self.private_steps, self.has_ended = 0, False

    def run(self, setup: Mapping[str, Any]) -> None:
        self.rehearsal = rehearsal = Rehearsal(self.game_id, setup, self.seed)
        self._check_setup()
        self._check_pictures()
        for line in random_lines(rehearsal, self.random):
            self._check_line(line)
            if len(self.lines) % DRAWN_EVERY == DRAWN_EVERY // 4:
                self._check_pictures()
        game = rehearsal.game
        _require(game.outcome or game.waiting(), "Nobody is awaited, yet there is no outcome, so the match is stuck.")
        _require(game.outcome or game.host_judges, f"The game had not ended after {len(self.lines)} lines.")
        self.has_ended = bool(game.outcome)
        self._check_pictures()
        self._check_replay()

    def _check_setup(self) -> None:
        model, stored = catalogue.game_class(self.game_id).setup_model(), self.rehearsal.timeline.first["setup"]
        again = model.checked(json.loads(json.dumps(stored))).resolved(Chance("another seed")).plain()
        _require(again == stored, "A resolved setup does not resolve to itself, so an old match could change.")
        self.pages = catalogue.pages(self.game_id, stored)

    def _check_line(self, line: str) -> None:
        before = self.rehearsal.game
        snapshot = _seen(before, View.HOST)
        self.lines.append(line)
        verdict = self.rehearsal.enter(line)
        unchanged = snapshot == _seen(before, View.HOST)
        _require(unchanged, "A line changed the position that it was given, which breaks undo. Return a new one.")
        for seat in before.waiting():
            self._check_moves(before, seat)
        if refusal := verdict.refusal:
            is_expected = line.endswith(NONSENSE) or refusal.kind == "late"
            _require(is_expected, f"A move that the game offers was refused: {refusal.message}")
            _require(refusal.message and refusal.rule, "A refusal must give a message and name its rule.")
        else:
            _require(verdict.events, "An accepted line made no event, so nobody would be told of it.")
        entry = self.rehearsal.timeline.entries[-1]
        cited = [entry["error"]["rule"] or ""] if entry["kind"] == "refusal" else [e["rule"] for e in entry["events"]]
        for rule in cited:
            _require(
                catalogue.find_rule(rule, self.pages), f"The rule {rule} is not on the page, for `explain` to quote."
            )
        _require(
            all(isinstance(hint, str) for hint in self.rehearsal.game.observe(View.HOST).hints), "A hint is a sentence."
        )

    def _check_moves(self, game: AnyGame, seat: Seat) -> None:
        listed = [str(move) for move in islice(game.in_play.moves(seat), MOVES_LISTED)]
        _require(len(set(listed)) == len(listed), "`moves` lists a move twice.")
        tried: dict[str, Step] = {}
        for move in self.random.sample(listed, min(MOVES_TRIED, len(listed))):
            try:
                read_back = referee.read(game, seat, move).move
                after, events = referee.apply(game, Act("move", seat, move))
            except Refusal as refusal:
                raise Broken(f"`moves` lists “{move}”, which is refused: {refusal.message}") from None
            _require(read_back == move, f"“{move}” reads back as “{read_back}”, so a replay would differ.")
            tried[move] = after, events
        prompt = game.waiting()[seat]
        is_private = len(game.waiting()) > 1 if prompt.is_private is None else prompt.is_private
        kept = {move: step for move, step in tried.items() if not step[0].outcome}
        if is_private and len(kept) > 1:
            self.private_steps += 1
            _check_words(game, seat, kept)
        _check_sights(seat, {m: step for m, step in kept.items() if is_private or _is_confided(seat, step[1])})

    def _check_pictures(self) -> None:
        timeline = self.rehearsal.timeline
        frames = {pictures.bare_frame(timeline, timeline.now.position, view) for view in View}
        for frame in {frame.scene: frame for frame in frames}.values():
            Console(file=StringIO()).print(terminal.frame_text(frame))
            _require(len(pictures.png_of(frame)) < 256 * 1024, "A picture is over 256 KiB, the forum limit.")

    def _check_replay(self) -> None:
        live = self.rehearsal.timeline
        replay = Timeline(json.loads(json.dumps(live.entries)))
        for entry, was, now in zip(live.entries, live.moments, replay.moments, strict=True):
            same = facts(was.game) == facts(now.game) and was.game.scene(View.HOST) == now.game.scene(View.HOST)
            fault = f"A replay differs from live play at entry {entry['entry']}. Draw only from `self.chance`."
            _require(same and was.position.events == now.position.events, fault)
