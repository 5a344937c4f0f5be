"""Times a message by its sender's deadline. A paste, a link and the bot all come this way."""

from __future__ import annotations

from dataclasses import replace

from host.clock.deadlines import Deadlines
from host.session.lines.parse import Submission
from matches.replay.timeline import Position
from rules.events import Refusal


def timed(message: Submission, deadlines: Deadlines, position: Position) -> Submission:
    """The message with the time that it took, where that is known, and the time allowed when it was sent."""
    seat, sent = message.seat, message.sent
    if sent is not None and not message.message_id:
        _require_linked_prompt(message, sent, deadlines)
    took = message.took if sent is None else deadlines.took(seat, sent)
    if seat not in deadlines.players:
        return replace(message, took=took, sent=None)
    if took is None:
        allowed = deadlines.players[seat].allowed
    else:
        allowed = deadlines.allowed_after(seat, took) if sent is None else deadlines.allowed_at(seat, sent)
    prompt = position.prompt_of(seat)
    if allowed is None and prompt and prompt.seconds is not None:
        # A limit has been brought in, of which the player had not been told.
        allowed = max(took or 0, prompt.seconds)
    return replace(message, took=took, sent=None, allowed=allowed)


def _require_linked_prompt(message: Submission, sent: float, deadlines: Deadlines) -> None:
    deadline = deadlines.players.get(message.seat) or deadlines.players.get(message.seat.other)
    if deadline is None or not deadline.is_exact:
        raise Refusal("usage", "To time a move by its link, first give your own post's: /posted LINK")
    if deadlines.came_early(message.seat, sent):
        raise Refusal("usage", "That message was sent before the post given to /posted. Check both links.")
