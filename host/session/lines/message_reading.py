"""What a message in the inbox would do, and whether it must wait for the host."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from host.clock.deadlines import Deadlines
from host.session.lines import message_times, submissions
from host.session.lines.inbox_storage import Received
from host.session.lines.parse import Submission, checked_line
from matches.record.entry_types import RefusalFields
from matches.replay.refused_moves import enforceable_refusal, took_with
from matches.replay.timeline import Timeline
from rules.events import PAST_THE_DEADLINE, Event, Refusal, before_any_secret
from rules.game import MISS, AnyGame
from rules.moves import talk
from rules.seats import Seat, View
from rules.timing import brief_duration

LONGEST_QUOTE = 200

Doubt = Literal[
    "", "unusable", "any text", "proposal", "late", "priced", "after a slip", "early", "claim", "replacement",
    "in the room", "edited", "unusual", "held board", "fault", "host asked",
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
    "unusual": "such a message is never played unasked",
    "held board": "its refusal could tell of the board, which is still held",
    "fault": "the game's script has failed on it",
    "host asked": "the script waits for your answer first",
}
WAIT_FOR_THE_SCRIPT: tuple[Doubt, ...] = ("fault", "host asked")
"""Such a message is read again once the host has dealt with the script, so no key offers to refuse it."""


class Reading(NamedTuple):
    message: Received
    kind: Literal["move", "proposal", "chat", "refusal"]
    """`chat` is whatever makes no entry and holds nothing up."""
    text: str
    """The move in canonical form, or why it is refused."""
    took: int | None = None
    doubt: Doubt = ""
    """Why it must wait for the host, even when plain messages are taken without asking."""

    @property
    def is_plain_move(self) -> bool:
        return self.kind == "move" and not self.doubt

    def summary(self, is_live: bool = True) -> str:
        message = self.message
        where = (", in the room" if message.place is View.PUBLIC else ", in private") if is_live else ""
        took = "" if self.took is None else f", after {brief_duration(self.took)}"
        return _sentences(f"{message.seat}{where}{took}:", _quoted(message), self.verdict(is_live))

    def verdict(self, is_live: bool = True) -> str:
        waits = "It waits for you" if is_live else "It is doubtful"
        doubt = f"{waits}, as {DOUBTS[self.doubt]}." if self.doubt else ""
        return _sentences(_what_is_unusual(self.message), self._outcome(), doubt)

    def _outcome(self) -> str:
        match self.kind:
            case "move":
                return f"Reads as {self.text}."
            case "proposal":
                return f"Probably {self.text}."
            case "refusal":
                return f"Refused: {self.text}"
        if not (self.message.unusual or self.text):
            return "Chat."
        return f"Not played. {self.text or 'If it holds a move, enter that yourself.'}"


def queued_summary(message: Received) -> str:
    """Describe a message that waits behind another, and so has no reading yet."""
    return _sentences(f"Behind it, from {message.seat}:", _quoted(message), _what_is_unusual(message))


def submission(message: Received, is_timed: bool = True) -> Submission:
    text, sent = checked_line(message.text), message.sent if is_timed else None
    return Submission(message.seat, text, sent=sent, message_id=str(message.id), edited=message.edited)


def read(timeline: Timeline, message: Received, deadlines: Deadlines | None) -> Reading:
    """Judge a message without entering it. Without deadlines, as for a saved channel, it is never early or late."""
    reading = _read_text(timeline, message, deadlines)
    if reading.kind == "chat" and message.is_ordinary_if_chat:
        return reading._replace(message=message._replace(unusual=""))
    if reading.kind == "chat" or not message.unusual:
        return reading
    if reading.kind == "refusal" and reading.doubt != "late":
        # It may never have been meant as a submission, so it is neither answered nor charged for.
        return reading._replace(kind="chat", doubt="")
    return reading._replace(doubt=reading.doubt or "unusual")


def _read_text(timeline: Timeline, message: Received, deadlines: Deadlines | None) -> Reading:
    game = timeline.now.game
    try:
        sent = submission(message, is_timed=deadlines is not None)
    except Refusal as refusal:
        return Reading(message, "refusal", refusal.message, doubt="unusable")
    if not sent.text:
        return Reading(message, "chat", "")
    if deadlines:
        sent = message_times.timed(sent, deadlines, timeline.now.position)
    try:
        verdict, took = submissions.verdict_on(timeline, sent), sent.took
    except Refusal as refusal:
        doubt: Doubt = "fault" if refusal.kind in ("fault", "storage") else "unusable"
        return Reading(message, "refusal", refusal.message, sent.took, doubt)
    fields = verdict.fields
    is_early = deadlines is not None and deadlines.came_early(message.seat, message.sent)
    is_late = submissions.timing_of(timeline.now.position, sent).is_late
    if fields["kind"] == "move":
        doubt = _doubt_of_move(timeline, message, verdict.events, is_early) or ("late" if is_late else "")
        return Reading(message, "move", fields["move"], took, doubt)
    assert fields["kind"] == "refusal"
    if "proposal" in fields:
        return Reading(message, "proposal", fields["proposal"], took, "any text" if game.takes_any_text else "proposal")
    if deadlines and game.host_question() and not talk.is_only_talk(sent.text):
        # It may be a move in a race that goes on, once the host has judged the answer before it.
        return Reading(message, "refusal", fields["error"]["message"], took, "host asked")
    if "chatter" in fields or game.takes_any_text or game.outcome:
        return Reading(message, "chat", "", took)
    doubt = _doubt_of_refusal(game, message, fields, is_early)
    if not doubt and deadlines and deadlines.holds_board(message.sent):
        doubt = "held board"
    return Reading(message, "refusal", fields["error"]["message"], took, doubt)


def _doubt_of_move(timeline: Timeline, message: Received, events: Sequence[Event], is_early: bool) -> Doubt:
    game, seat = timeline.now.game, message.seat
    is_secret = _is_secret(game, seat, events)
    if game.takes_any_text:
        return "any text"
    if seat not in game.really_awaited():
        return "replacement" if is_secret else "claim"
    if (slip := enforceable_refusal(timeline, len(timeline.entries), seat)) and _is_priced(game, slip):
        return "after a slip"
    if is_secret and message.place is View.PUBLIC:
        return "in the room"
    if is_early:
        return "early"
    return "edited" if message.edited else ""


def _doubt_of_refusal(game: AnyGame, message: Received, refusal: RefusalFields, is_early: bool) -> Doubt:
    if refusal["error"]["rule"] == PAST_THE_DEADLINE:
        return "late"
    if is_early:
        return "early"
    if _is_priced(game, refusal):
        return "priced"
    if _is_secret(game, message.seat, ()) and message.place is View.PUBLIC:
        return "in the room"
    return "edited" if message.edited else ""


def _is_secret(game: AnyGame, seat: Seat, events: Sequence[Event]) -> bool:
    """Whether the move itself is a secret. What it goes on to reveal, such as the next deal, does not make it one."""
    waiting = game.waiting()
    if prompt := waiting.get(seat):
        if prompt.is_private is not None:
            return prompt.is_private
        if len(waiting) > 1:
            return True
    # No prompt says, so it is a secret if the game echoes it to its sender alone.
    return any(event.to is seat.view and not event.is_aside for event in before_any_secret(events))


def _is_priced(game: AnyGame, refusal: RefusalFields) -> bool:
    """Whether the game has a rule of its own for an invalid submission, beyond treating it as a time-out."""
    seat = Seat(refusal["seat"])
    if seat not in game.waiting() or "chatter" in refusal or "proposal" in refusal:
        return False
    try:
        return game.in_play.remedy(seat, refusal["text"], took_with(refusal), "") != MISS
    except Refusal:
        return True


def _quoted(message: Received) -> str:
    text = " ".join(message.text.split())[:LONGEST_QUOTE]
    return f"“{text}”" if text else ""


def _what_is_unusual(message: Received) -> str:
    return f"It {message.unusual}." if message.unusual else ""


def _sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
