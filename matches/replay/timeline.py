"""A match as the replay of its entries.

The lines that stand form a chain of immutable positions. An undo returns to an earlier chain, and a fix builds a new
one, so neither needs any help from a game.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, NewType, cast

from matches.record.entries import Details, Stamp, event_data, opening_entry, receipt_for, seat_of, skips_in
from matches.record.entry_types import (
    ActFields,
    Entry,
    Facts,
    Fields,
    FixFields,
    NewEntry,
    NewFields,
    SayFields,
    act_of,
    is_line,
)
from matches.replay.text_only import TextOnly
from rules import catalogue, referee
from rules.chance import Chance
from rules.events import Event, Refusal, heard
from rules.game import AnyGame, Prompt
from rules.reach import for_each
from rules.referee import Act
from rules.rulebook import Page
from rules.scene import Scene
from rules.script_id import ScriptId
from rules.scripts.limits import replaying
from rules.seats import Pair, Seat, View
from rules.setup import Setup, public_part

Place = tuple[int, ...]
"""Where a line stands in the order of play: (N,) for entry N, and longer for a line put in after another."""
StepId = NewType("StepId", int)
"""A step is one demand on the players, with one clock. It is named by the entry of the line that began it."""


class PlayedLine(NamedTuple):
    entry: int
    """The entry that gave it, which may be a fix."""
    place: Place
    act: Act
    enforces: int | None = None


class Position:
    """The game after one line that stands, or at the start."""

    __slots__ = ("before", "depth", "events", "game", "line", "warnings")

    def __init__(
        self, before: Position | None, line: PlayedLine | None, game: AnyGame, events: Sequence[Event]
    ) -> None:
        self.before, self.line, self.game, self.events = before, line, game, events
        self.depth: int = before.depth + 1 if before else 0
        self.warnings: Pair[int] = before.warnings if before else referee.NO_WARNINGS
        for event in events:
            self.warnings = event.warnings or self.warnings

    @property
    def place(self) -> Place:
        return self.line.place if self.line else (0,)

    @property
    def entry(self) -> int:
        return self.line.entry if self.line else 0

    @property
    def is_say(self) -> bool:
        """Whether its line is only the host's own words."""
        return self.line is not None and self.line.act.kind == "say"

    @property
    def step(self) -> StepId:
        return StepId(self._step_began().entry)

    def takes_secret_moves(self) -> bool:
        """Whether a move that is sent now may be one that the opponent must not see."""
        asked = self._step_began().game.waiting()
        return any(len(asked) > 1 if p.is_private is None else p.is_private for p in asked.values())

    def counters(self, view: View) -> dict[str, float | str | None]:
        """The game's own, and the warnings once anybody has had one."""
        were_warned = any(any(position.warnings) for position in self.backwards())
        return {**(for_each("warnings", self.warnings) if were_warned else {}), **self.game.observe(view).counters}

    def has_new_limit(self) -> bool:
        """Whether a `/clock limit` has replaced the setup's `turn_seconds` by now."""
        return any(position.line and position.line.act.kind == "limit" for position in self.backwards())

    def prompt_of(self, seat: Seat) -> Prompt | None:
        """What this player is asked for in this step, even if they have since sealed their move."""
        for position in self.backwards():
            if (prompt := position.game.waiting().get(seat)) or not position.continues_step():
                return prompt
        return None

    def _step_began(self) -> Position:
        return next(position for position in self.backwards() if not position.continues_step())

    def continues_step(self) -> bool:
        """Whether those who are awaited were already awaited for the same thing, on the same clock."""
        if self.before is None or self.line is None:
            return False
        if self.line.act.kind in ("say", "limit"):
            return True
        was, now, act = self.before.game.waiting(), self.game.waiting(), self.line.act
        if not now or not now.items() <= was.items():
            return False
        if (
            act.seat is None
            or act.seat not in self.game.really_awaited()
            or act.kind not in ("move", "timeout", "enforce")
        ):
            return True
        # A time-out begins a new try, unless the whole time is charged in the end.
        if act.kind == "timeout":
            return now[act.seat].lateness_costs
        return act.kind == "move" and any(event.continues for event in self.events)

    @lru_cache(maxsize=12)  # noqa: B019
    def scene(self, view: View) -> Scene:
        """What the viewer sees. The last few are cached, since one turn asks for them many times."""
        return self.game.observe(view).scene

    def then(self, line: PlayedLine) -> Position:
        return Position(self, line, *referee.apply(self.game, line.act, self.warnings))

    def backwards(self) -> Iterator[Position]:
        position: Position | None = self
        while position:
            yield position
            position = position.before

    def latest(self, view: View) -> list[Event]:
        """What this viewer last heard happen on the table."""
        return [event for event in heard(self.last_heard(view).events, view) if not event.quiet]

    def turn_shown(self, view: View) -> str:
        """The label of the turn that this viewer last heard of. It is empty if that was a ruling and not a turn."""
        last = self.last_heard(view)
        is_turn = last.line and last.line.act.kind in ("move", "timeout", "enforce")
        return last.before.scene(View.PUBLIC).label if last.before and is_turn else ""

    def last_heard(self, view: View) -> Position:
        """The latest position at which this viewer heard of something on the table, or else the start."""
        return next(p for p in self.backwards() if not p.before or any(not e.quiet for e in heard(p.events, view)))


class Moment:
    """The match as it stood after one entry."""

    __slots__ = ("given", "position", "script", "setup", "undo")

    def __init__(
        self,
        position: Position,
        setup: Mapping[str, Any],
        given: Sequence[str],
        undo: tuple[int, Moment] | None,
        script: ScriptId | None = None,
    ) -> None:
        self.position, self.setup, self.given = position, setup, given
        self.script = script
        """For a game script, the text that is in force."""
        self.undo = undo
        """The entry that an undo would cancel, and the moment before that entry."""

    @property
    def game(self) -> AnyGame:
        return self.position.game

    def at(self, position: Position) -> Moment:
        """Another position, under this moment's setup."""
        return Moment(position, self.setup, self.given, None, self.script)

    def then(self, line: PlayedLine) -> Moment:
        return Moment(self.position.then(line), self.setup, self.given, (line.entry, self), self.script)


class BreaksLaterLine(Refusal):
    """A fix would leave a later line unacceptable."""

    def __init__(self, reached: Position, line: PlayedLine, why: str, rule: str | None) -> None:
        self.reached, self.entry = reached, line.entry
        self.way_on = (
            f"First change that entry, with /fix {line.entry} LINE or /fix {line.entry} drop. "
            "Or /undo until it is taken back, give this again, and enter the later lines anew."
        )
        super().__init__("illegal", f"Entry {line.entry} would no longer be accepted: {why}", rule)


def act_fields(act: Act) -> ActFields:
    """An act as the record holds it. Empty fields are left out."""
    assert act.kind != "say"
    fields: ActFields = {"kind": act.kind}
    if act.seat:
        fields["seat"] = act.seat.value
    if act.move:
        fields["move"] = act.move
    if act.took is not None:
        fields["took"] = act.took
    if act.allowed is not None:
        fields["allowed"] = act.allowed
    if act.is_warning:
        fields["warning"] = True
    if act.reason:
        fields["reason"] = act.reason
    return fields


def facts(game: AnyGame) -> Facts:
    """What every entry records of the game after it, and `verify` compares."""
    scores, outcome = game.observe(View.HOST).scores, game.outcome
    winner = outcome.winner if outcome else None
    found: Facts = {
        "waiting": [seat.value for seat in game.waiting()],
        "scores": {"dmo": scores.dmo, "ec": scores.ec} if scores else None,
        "over": winner is not None,
        "winner": winner.value if winner else None,
    }
    if outcome:
        found["cause"] = outcome.cause
    return found


def _line(fields: ActFields | SayFields, entry: int, place: Place) -> PlayedLine:
    if fields["kind"] == "say":
        return PlayedLine(entry, place, Act("say", Seat(fields["seat"]) if "seat" in fields else None, fields["text"]))
    act = Act(fields["kind"], seat_of(fields), fields.get("move", ""), fields.get("took"), fields.get("reason", ""))
    act = act._replace(allowed=fields.get("allowed"), is_warning=fields.get("warning", False))
    return PlayedLine(entry, place, act, fields.get("of"))


class Timeline:
    def __init__(self, entries: Iterable[Entry] = (), text_only: bool = False) -> None:
        self.text_only = text_only
        self.entries: list[Entry] = []
        self.moments: list[Moment] = []
        self.details = Details.of(())
        self.skipped: set[tuple[int, View]] = set()
        """The entries whose posts to an audience were dropped from the outbox."""
        self.aliases: Pair[Sequence[str]] = Pair((), ())
        """The players' chat names, by which lines are read. They are no part of the record."""
        for entry in entries:
            self.push(entry, self.after(entry))

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def first(self) -> NewEntry:
        return opening_entry(self.entries)

    @property
    def game_id(self) -> str:
        return self.now.script or self.first["game"]

    def push(self, entry: Entry, moment: Moment) -> None:
        self.entries.append(entry)
        self.moments.append(moment)
        self.details = self.details.after(entry)
        self.skipped |= skips_in(entry.get("skipped", ()))

    def until(self, number: int) -> Timeline:
        """A copy that ends with that entry."""
        copy = Timeline(text_only=self.text_only)
        copy.entries, copy.moments = self.entries[: number + 1], self.moments[: number + 1]
        copy.details, copy.skipped = self.details, self.skipped
        return copy

    def ending_in(self, moment: Moment) -> Timeline:
        """A copy in which the last entry has brought that moment."""
        copy = self.until(len(self.entries) - 1)
        copy.moments[-1] = moment
        return copy

    def after(self, fields: Fields) -> Moment:
        """The moment that a next entry would bring, or a Refusal."""
        with replaying() if "receipt" in fields else nullcontext():
            return self._after(fields)

    def _after(self, fields: Fields) -> Moment:
        number = len(self.entries)
        if fields["kind"] == "new":
            script = self._script_in(fields, fields)
            start = self._start(fields, fields["setup"], script)
            return Moment(start, fields["setup"], fields.get("given", ()), None, script)
        now = self.now
        if fields["kind"] == "undo":
            return self._undone(fields["target"])
        if fields["kind"] == "fix":
            setup, given = fields.get("setup", now.setup), fields.get("given", now.given)
            script = self._script_in(fields, self.first) or now.script
            return Moment(self._fixed(fields, script), setup, given, (number, now), script)
        return now.then(_line(fields, number, (number,))) if is_line(fields) else now

    def _script_in(self, fields: NewFields | FixFields, first: NewFields) -> ScriptId | None:
        if "script" not in fields or "script" not in first or self.text_only:
            return None
        return ScriptId(first.get("script_name", first["game"]), fields["script"])

    def undoable(self) -> int:
        """The entry that an undo would cancel, or a Refusal."""
        if self.now.undo is None:
            raise Refusal("illegal", "There is nothing to undo.", "correction")
        return self.now.undo[0]

    def _undone(self, target: int) -> Moment:
        """The moment after undoing that entry. Before format 3, an undo skipped a /say, which then still stands."""
        moment, passed_over = self.now, []
        while moment.undo and moment.undo[0] != target and self.entries[moment.undo[0]]["kind"] == "say":
            passed_over.append(moment.position.line)
            moment = moment.undo[1]
        if not moment.undo or moment.undo[0] != target or (passed_over and self.first["format"] >= 3):
            raise Refusal("illegal", f"An undo would cancel entry {self.undoable()}, not {target}.", "correction")
        moment = moment.undo[1]
        for line in filter(None, reversed(passed_over)):
            moment = moment.then(line)
        return moment

    def complete(self, stamp: Stamp, fields: Fields, moment: Moment, events: Sequence[Event] = ()) -> Entry:
        """The next entry: these fields, with its number, events, facts and receipt."""
        first = fields if fields["kind"] == "new" else self.first
        entry: dict[str, object] = {"entry": len(self.entries), **stamp._asdict()}
        # The raw line comes first, for whoever reads the file.
        entry |= {"line": fields["line"], **fields} if "line" in fields else fields
        entry.pop("receipt", None)
        if self.entries:
            entry["turn"] = self.now.position.scene(View.PUBLIC).label
        if events:
            game_id = moment.script or first["game"]
            entry["events"] = [event_data(replace(e, rule=catalogue.qualified(game_id, e.rule))) for e in events]
        entry |= facts(moment.game)
        previous = self.entries[-1]["receipt"] if self.entries else ""
        return cast(Entry, entry | {"receipt": receipt_for(first["key"], previous, entry)})

    def pages(self, moment: Moment) -> dict[str, Page]:
        """The rule pages in force, without the secrets of the setup."""
        setup = self.public_setup(moment)
        if moment.position.has_new_limit():
            setup |= public_part(type(moment.game.setup), moment.game.setup.plain())
        return catalogue.pages(moment.script or self.game_id, setup, moment.given, self.first["revision"])

    def public_setup(self, moment: Moment) -> dict[str, Any]:
        if self.text_only:
            return {}
        return public_part(catalogue.game_class(moment.script or self.game_id).setup_model(), moment.setup)

    def cancelled(self) -> set[int]:
        """The entries that were accepted, and have since been undone, replaced or dropped."""
        standing = {position.line.entry for position in self.now.position.backwards() if position.line}
        undone = {entry["target"] for entry in self.entries if entry["kind"] == "undo"}
        return undone | ({e["entry"] for e in self.entries if act_of(e) or is_line(e)} - standing)

    def place_of(self, number: int) -> Place:
        entry = self.entries[number]
        return self.place_for(entry, number) if entry["kind"] == "fix" and "target" in entry else (number,)

    def place_for(self, fix: FixFields, number: int) -> Place:
        target = self.place_of(fix["target"])
        # The newest insertion comes first, straight after its target.
        return (*target, -number) if fix["how"] == "after" else target

    def before_place(self, place: Place) -> Position:
        """The position that stands just before that place in the order of play."""
        return next(p for p in self.now.position.backwards() if p.line is None or p.line.place < place)

    def _start(self, first: NewFields, setup: Mapping[str, Any], script: ScriptId | None) -> Position:
        if self.text_only:
            return Position(None, None, TextOnly(setup=Setup(), chance=Chance("")), ())
        game = catalogue.game_class(script or first["game"])
        if first["revision"] > game.latest_revision:
            raise Refusal("storage", f"This match uses newer rules for {first['game']}. Upgrade dmhost to open it.")
        bare = game(setup=game.setup_model().checked(setup), chance=Chance(first["seed"]), revision=first["revision"])
        begun = bare.begin()
        return Position(None, None, begun, begun.opening_events())

    def _fixed(self, fix: FixFields, script: ScriptId | None) -> Position:
        """Apply a fix at its place, and play every later line again on top of it."""
        number = len(self.entries)
        standing = [p.line for p in self.now.position.backwards() if p.line][::-1]
        if fix["how"] == "setup":
            place: Place = (0,)
            position = self._start(self.first, fix["setup"], script)
        else:
            place = self.place_for(fix, number)
            position = self.before_place(place)
        if "act" in fix:
            position = position.then(_line(fix["act"], number, place))
        for line in standing:
            if line.place <= place:
                continue
            if (line.enforces,) == place:
                raise BreaksLaterLine(
                    position, line, f"it enforces entry {line.enforces}. Fix entry {line.entry} instead.", "enforce"
                )
            try:
                position = position.then(line)
            except Refusal as refusal:
                raise BreaksLaterLine(position, line, refusal.message, refusal.rule) from None
        return position
