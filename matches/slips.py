"""Which refused line `/enforce` may act on."""

from matches.entries import Entry
from matches.timeline import Position, Timeline
from rules import referee
from rules.events import Illegal
from rules.referee import Act
from rules.seats import Seat, View

ENFORCEABLE = ("unreadable", "ambiguous", "illegal")


def enforcement(timeline: Timeline, position: Position, before: int, seat: Seat, choice: str) -> tuple[Act, int]:
    """The act that enforces this player's latest line before that entry, and the line's own entry. Or a Refusal."""
    referee.require_awaited(position.game, seat, "enforce")
    own = (e for e in reversed(timeline.entries[:before]) if e["kind"] == "refusal" and e["seat"] == seat.value)
    slip = next(own, None)
    if slip is None:
        raise Illegal(f"{seat} has no refused line to enforce. For a missed deadline, use /timeout.", "enforce")
    if slip["error"]["kind"] not in ENFORCEABLE or seat.value not in slip["waiting"]:
        raise Illegal(f"{seat} was not awaited when that line came, so it cannot be enforced.", "enforce")
    if not _still_open(timeline, slip, position, seat):
        raise Illegal(f"Play has moved on since {seat}'s refused line, so there is nothing to enforce.", "enforce")
    remedy = position.game.remedy(seat, slip["text"], slip.get("took"), choice)
    return Act("enforce", seat, remedy, slip.get("took")), slip["entry"]


def _still_open(timeline: Timeline, slip: Entry, position: Position, seat: Seat) -> bool:
    then = timeline.moments[slip["entry"]].position
    for earlier in position.backwards():
        if earlier.line == then.line:
            return _step(then, seat) == _step(position, seat)
        if earlier.line and earlier.line.act.seat is seat:
            kind = earlier.line.act.kind
            if kind in ("move", "enforce") or (kind == "timeout" and then.game.timeout_cancels_slip()):
                return False
    return False


def _step(position: Position, seat: Seat) -> tuple[str, str]:
    return position.game.scene(View.PUBLIC).label, position.game.waiting()[seat].text
