"""Which refused line `/enforce` may act on."""

from itertools import takewhile

from matches.record.entry_types import RefusalEntry, RefusalFields
from matches.replay.timeline import Position, Timeline
from rules import referee
from rules.events import PAST_THE_DEADLINE, Illegal
from rules.referee import Act
from rules.seats import Seat
from rules.timing import Took

ENFORCEABLE = ("unreadable", "ambiguous", "illegal", "late")


def enforcement(timeline: Timeline, position: Position, before: int, seat: Seat, choice: str) -> tuple[Act, int]:
    """The act that enforces this player's latest line before that entry, and the line's own entry. Or a Refusal."""
    referee.require_awaited(position.game, seat, "enforce")
    refused = _latest_attempt(timeline, position, before, seat)
    if refused is None:
        raise Illegal(f"{seat} has no refused line to enforce. For a missed deadline, use /timeout.", "enforce")
    if not _was_awaited(refused):
        raise Illegal(f"{seat} was not awaited when that line came, so it cannot be enforced.", "enforce")
    if not _is_still_enforceable(timeline, refused, position, seat):
        raise Illegal(f"Play has moved on since {seat}'s refused line, so there is nothing to enforce.", "enforce")
    game = position.game
    if refused["error"]["rule"] == PAST_THE_DEADLINE and not choice:
        return referee.with_warning(game, Act("timeout", seat)), refused["entry"]
    if _costs_nothing(refused):
        raise Illegal(f"By the rules, {seat}'s refused line costs nothing, so it cannot be enforced.", "enforce")
    remedy = game.in_play.remedy(seat, refused["text"], took_with(refused), choice)
    act = Act("enforce", seat, remedy, refused.get("took"), allowed=refused.get("allowed"))
    return referee.with_warning(game, act), refused["entry"]


def took_with(refusal: RefusalFields) -> int | None:
    """A refused line's time, as a game is given it."""
    return Took.of(refusal.get("took"), refusal.get("allowed"))


def enforceable_refusal(timeline: Timeline, before: int, seat: Seat) -> RefusalEntry | None:
    """The refused line that `/enforce` could have acted on just before that entry."""
    position = timeline.moments[before - 1].position
    refused = _latest_attempt(timeline, position, before, seat) if seat in position.game.waiting() else None
    is_open = (
        refused
        and _was_awaited(refused)
        and not _costs_nothing(refused)
        and _is_still_enforceable(timeline, refused, position, seat)
    )
    return refused if is_open else None


def _latest_attempt(timeline: Timeline, position: Position, before: int, seat: Seat) -> RefusalEntry | None:
    """The player's latest refused line. Chat counts only if no refused move of theirs can still be enforced."""
    entries = (timeline.entries[number] for number in range(before - 1, 0, -1))
    own = (entry for entry in entries if entry["kind"] == "refusal" and entry["seat"] == seat.value)
    latest = next(own, None)
    if latest is None or not latest.get("chatter"):
        return latest
    attempt = next((entry for entry in own if not entry.get("chatter")), None)
    if attempt and _was_awaited(attempt) and _is_still_enforceable(timeline, attempt, position, seat):
        return attempt
    return latest


def _same_step(position: Position, earlier: Position) -> bool:
    """Whether both are in one step. The other player's time-out may restart the clock without ending the step."""
    since = takewhile(lambda later: later is not earlier, position.backwards())
    return all(p.continues_step() or (p.before and p.before.game == p.game) for p in since)


def _costs_nothing(refused: RefusalEntry) -> bool:
    """A game may call a line late for a reason of its own, such as a claim that the opponent's move overtook."""
    return refused["error"]["kind"] == "late" and refused["error"]["rule"] != PAST_THE_DEADLINE


def _was_awaited(refused: RefusalEntry) -> bool:
    return refused["error"]["kind"] in ENFORCEABLE and refused["seat"] in refused["waiting"]


def _is_still_enforceable(timeline: Timeline, refused: RefusalEntry, position: Position, seat: Seat) -> bool:
    """Whether the step is the same as when the line was refused, and its player has not acted since."""
    then = timeline.moments[refused["entry"]].position
    for earlier in position.backwards():
        if earlier.line == then.line:
            return _same_step(position, earlier)
        if earlier.line and earlier.line.act.seat is seat:
            kind = earlier.line.act.kind
            if kind in ("move", "enforce") or (kind == "timeout" and then.game.in_play.timeout_cancels_refusal):
                return False
    return False
