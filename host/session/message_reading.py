"""What each message in the inbox would do, and whether it must wait for the host."""

from __future__ import annotations

from typing import Literal, NamedTuple

from host.outbox.clock import Clock
from host.session import submissions
from host.session.parse import Submission, checked_line
from matches.entry_types import RefusalFields
from matches.inbox_state import Received
from matches.slips import open_slip
from matches.timeline import Timeline
from matches.verdict import Verdict
from rules.events import Refusal
from rules.game import MISS, AnyGame
from rules.seats import Seat, View

Doubt = Literal[
    "", "unusable", "any text", "proposal", "late", "priced", "after a slip", "early", "claim", "replacement",
    "in the room", "edited",
]  # fmt: skip
DOUBTS: dict[Doubt, str] = {
    "unusable": "it cannot be entered",
    "any text": "this table takes any text, so only you can tell a move from chat",
    "proposal": "it is only probably this move",
    "late": "it came late",
    "priced": "the rules put a price on an invalid submission",
    "after a slip": "it follows an invalid submission that the rules put a price on",
    "early": "it was sent before its prompt was posted",
    "claim": "its sender is not awaited",
    "replacement": "it would replace a sealed move",
    "in the room": "it is a secret, and was sent to the room",
    "edited": "it was edited before it could be read",
}


class Reading(NamedTuple):
    message: Received
    kind: Literal["move", "proposal", "chat", "refusal"]
    text: str
    """The move in canonical form, or why it is refused."""
    took: int | None = None
    doubt: Doubt = ""
    """Why it must wait for the host, even when plain messages are taken without asking."""

    def summary(self, is_live: bool = True) -> str:
        message = self.message
        where = (", in the room" if message.place is View.PUBLIC else ", in private") if is_live else ""
        took = "" if self.took is None else f", after {self.took}s"
        return f"{message.seat}{where}{took}: “{' '.join(message.text.split())[:200]}” {self.verdict(is_live)}"

    def verdict(self, is_live: bool = True) -> str:
        how = {"move": f"Reads as {self.text}.", "proposal": f"Probably {self.text}.", "chat": "Chat."}
        doubt = (
            f" {'It waits for you' if is_live else 'It is doubtful'}, as {DOUBTS[self.doubt]}." if self.doubt else ""
        )
        return how.get(self.kind, f"Refused: {self.text}") + doubt


def submission(message: Received, took: int | None) -> Submission:
    text = checked_line(message.text)
    return Submission(message.seat, text, took, message_id=str(message.id), edited=message.edited)


def read(timeline: Timeline, message: Received, clock: Clock | None) -> Reading:
    """Without a clock, as for a saved channel, a message needs no prompt and is not timed."""
    game, took = timeline.now.game, clock.time_of(message.sent) if clock else None
    try:
        sent = submission(message, took)
    except Refusal as refusal:
        return Reading(message, "refusal", refusal.message, doubt="unusable")
    if not sent.text:
        return Reading(message, "chat", "")
    verdict = submissions.verdict_on(timeline, sent)
    fields, is_early = verdict.fields, clock is not None and clock.came_early(message.sent)
    if fields["kind"] == "move":
        return Reading(message, "move", fields["move"], took, _doubt_of_move(timeline, message, verdict, is_early))
    assert fields["kind"] == "refusal"
    if "chatter" in fields or game.takes_any_text or game.outcome:
        return Reading(message, "chat", "", took)
    if "proposal" in fields:
        return Reading(message, "proposal", fields["proposal"], took, "proposal")
    return Reading(
        message, "refusal", fields["error"]["message"], took, _doubt_of_refusal(game, message, fields, is_early)
    )


def _doubt_of_move(timeline: Timeline, message: Received, verdict: Verdict, is_early: bool) -> Doubt:
    game, seat = timeline.now.game, message.seat
    is_secret = any(event.to is seat.view for event in verdict.events)
    if game.takes_any_text:
        return "any text"
    if seat not in game.waiting():
        return "replacement" if is_secret else "claim"
    if (slip := open_slip(timeline, len(timeline.entries), seat)) and _is_priced(game, slip):
        return "after a slip"
    if is_secret and message.place is View.PUBLIC:
        return "in the room"
    return "early" if is_early else "edited" if message.edited else ""


def _doubt_of_refusal(game: AnyGame, message: Received, refusal: RefusalFields, is_early: bool) -> Doubt:
    if refusal["error"]["kind"] == "late":
        return "late"
    if is_early:
        return "early"
    return "priced" if _is_priced(game, refusal) else "edited" if message.edited else ""


def _is_priced(game: AnyGame, refusal: RefusalFields) -> bool:
    """Whether the game has a rule of its own for an invalid submission, beyond treating it as a time-out."""
    seat = Seat(refusal["seat"])
    if seat not in game.waiting() or "chatter" in refusal or "proposal" in refusal:
        return False
    try:
        return game.remedy(seat, refusal["text"], refusal.get("took"), "") != MISS
    except Refusal:
        return True
