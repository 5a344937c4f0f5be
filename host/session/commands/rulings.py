"""The host's rulings: what each command means as an act."""

from __future__ import annotations

import re
from typing import NamedTuple

from host.session.lines.parse import Misuse
from matches.record.entries import seat_of
from matches.record.entry_types import ActFields, allowed_of
from matches.record.players import seat_named, take_seat
from matches.replay.refused_moves import enforcement
from matches.replay.timeline import Position, Timeline, act_fields
from rules import referee, timing
from rules.events import Ambiguous
from rules.overruling import ruling
from rules.referee import Act, ActKind
from rules.seats import Seat, View
from rules.table.reading.reasons import without_reasons
from rules.wording import duration

MOST_POINTS = 10**6
_AWARD_OF_A_THING = re.compile(r"(?P<who>.{1,80}?) +(?P<amount>[-+−]?[0-9.]{1,9}) +(?P<thing>\w[\w ]{0,40})\.?")
_POINTS = re.compile(r"([-+−]?) ?([0-9]{1,9})(?!\S)")


class RulingContext(NamedTuple):
    """Where in the match a line is given: now, or at the place that a fix names."""

    timeline: Timeline
    position: Position
    before: int
    """Only the entries before this one count."""
    replaces: int | None = None
    """The entry that a fix puts this line in place of."""

    @staticmethod
    def now(timeline: Timeline) -> RulingContext:
        return RulingContext(timeline, timeline.now.position, len(timeline.entries))

    def allowed_for(self, seat: Seat) -> int | None:
        """The player's time here, if the host had changed the deadline of the entry that is being replaced."""
        if self.replaces is None:
            return None
        entry = self.timeline.entries[self.replaces]
        position_then = self.position if entry["kind"] == "fix" else self.timeline.moments[self.replaces - 1].position
        allowed, then, now = allowed_of(entry), position_then.prompt_of(seat), self.position.prompt_of(seat)
        if allowed is None or seat_of(entry) is not seat or not (then and now):
            return None
        if then.seconds is None or now.seconds is None:
            return allowed if then.seconds is None else None
        return max(0, now.seconds + allowed + then.bank - then.seconds)

    def player(self, text: str) -> tuple[Seat, str]:
        if not text:
            raise Misuse
        return take_seat(text, self.timeline.details.names)


def time_out(point: RulingContext, text: str) -> ActFields:
    seat, rest = point.player(text)
    if rest:
        raise Misuse
    return act_fields(referee.with_warning(point.position.game, Act("timeout", seat)))


def new_limit(point: RulingContext, text: str) -> ActFields:
    seconds = None if timing.means_no_clock(text) else timing.seconds_in(text) or 0
    if seconds is not None and not 1 <= seconds <= timing.LONGEST_TURN:
        raise Misuse(f"Give a time such as {timing.EXAMPLES}, of at most {duration(timing.LONGEST_TURN)}.")
    return act_fields(Act("limit", move=str(seconds or "none")))


def enforce(point: RulingContext, text: str) -> ActFields:
    act, slip = enforcement(point.timeline, point.position, point.before, *point.player(text))
    return {**act_fields(act), "of": slip}


def award(point: RulingContext, text: str) -> ActFields:
    seat, rest = point.player(text)
    found = _POINTS.match(rest)
    if not found or int(found[2]) > MOST_POINTS:
        raise Misuse(f"Give the points as a whole number, of at most {MOST_POINTS:,}.")
    points = -int(found[2]) if found[1] in ("-", "−") else int(found[2])
    return _with_reason(point, "award", seat, rest[found.end() :].strip(), str(points))


def overrule(name: str, point: RulingContext, text: str) -> ActFields:
    """One of the table's commands, and any that follow it, in a game that has rules of its own."""
    game, names = point.position.game, point.timeline.details.names
    referee.require_in_play(game)
    line, reason = without_reasons(f"{name} {text}")
    commands = ruling.read(game, line, lambda word: seat_named(word, names), point.position.warnings)
    return act_fields(Act("overrule", move=commands, reason=reason))


def refuse_award_of_a_counter(point: RulingContext, text: str) -> None:
    """In `/award Ana 1 reserve`, a reserve is more likely meant than a point."""
    game, found = point.position.game, _AWARD_OF_A_THING.fullmatch(text.strip())
    if not (found and (seat := seat_named(found["who"], point.timeline.details.names))):
        return
    thing, amount = " ".join(found["thing"].lower().split()), found["amount"]
    for counter in (*game.observe(View.HOST).counters, f"{seat} warnings"):
        name = counter.removeprefix(f"{seat} ")
        is_the_score = name.lower() == game.in_play.scores_are.lower()
        if name != counter and thing.removesuffix("s") == name.lower().removesuffix("s") and not is_the_score:
            raise Ambiguous(
                f"/award changes the score. Did you mean /add {counter} {amount}? "
                f"If you do mean the score, write /award {seat} {amount} -- {thing}",
                "award",
            )


def forfeit(point: RulingContext, text: str) -> ActFields:
    return _with_reason(point, "forfeit", *point.player(text))


def winner(point: RulingContext, text: str) -> ActFields:
    return _with_reason(point, "winner", *point.player(text))


def reason_in(text: str) -> str:
    return " ".join(text.removeprefix("-- ").split())


def _with_reason(point: RulingContext, kind: ActKind, seat: Seat, text: str, move: str = "") -> ActFields:
    if not reason_in(text) and not point.position.game.host_judges:
        raise Misuse("Give a reason, which the players will see.")
    return act_fields(Act(kind, seat, move, reason=reason_in(text)))
