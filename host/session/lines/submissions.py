"""What a player's message does to a match."""

from __future__ import annotations

from dataclasses import replace

from host.outbox.verdict import Verdict, error_data
from host.session.lines.parse import Submission
from matches.record.entries import seat_of
from matches.record.entry_types import ActFields, RefusalEntry, RefusalFields
from matches.replay.timeline import Timeline, act_fields
from rules import referee
from rules.events import Refusal
from rules.game import AnyGame
from rules.messages import proposals
from rules.seats import Seat


def likely_sender(timeline: Timeline) -> Seat | None:
    """The awaited player, if there is just one. A guess between two could hand one's secret to the other."""
    awaited = list(timeline.now.game.waiting())
    return awaited[0] if len(awaited) == 1 else None


def move_fields(game: AnyGame, sent: Submission) -> ActFields:
    return act_fields(referee.read(game, sent.seat, sent.text, sent.took))


def verdict_on(timeline: Timeline, sent: Submission) -> Verdict:
    """A refused message is a verdict too, since it is logged."""
    try:
        verdict = Verdict.accepting(timeline, _with_confirmation(timeline, move_fields(timeline.now.game, sent)))
    except Refusal as refusal:
        verdict = _refused(timeline, sent, refusal)
    if sent.message_id and (verdict.fields["kind"] == "move" or verdict.fields["kind"] == "refusal"):
        verdict.fields["message_id"] = sent.message_id
        if sent.edited:
            verdict.fields["edited"] = True
    return replace(verdict, message=sent.text)


def proposed_line(timeline: Timeline, refusal: RefusalFields) -> str | None:
    """The console line that the host is asked to confirm. It keeps the message's time."""
    if "proposal" not in refusal:
        return None
    took = f" ({refusal['took']}s)" if "took" in refusal else ""
    return f"{timeline.details.name(refusal['seat'])}{took}: {refusal['proposal']}"


def open_proposal(timeline: Timeline, seat: Seat) -> RefusalEntry | None:
    """The player's latest message, if it has a proposal and they have done nothing since, in this same step."""
    for entry in reversed(timeline.entries):
        if timeline.moments[entry["entry"]].position.step != timeline.now.position.step:
            break
        if seat_of(entry) is seat and not entry.get("chatter"):
            return entry if entry["kind"] == "refusal" and "proposal" in entry else None
    return None


def _with_confirmation(timeline: Timeline, fields: ActFields) -> ActFields:
    proposed = open_proposal(timeline, Seat(fields["seat"]))
    if proposed and proposed["proposal"] == fields.get("move"):
        fields["confirms"] = proposed["entry"]
    return fields


def is_accepted(timeline: Timeline, seat: Seat, text: str) -> bool:
    """Whether these words would be played, if they came from that player."""
    try:
        timeline.after(move_fields(timeline.now.game, Submission(seat, text)))
    except Refusal:
        return False
    return True


def _refused(timeline: Timeline, sent: Submission, refusal: Refusal) -> Verdict:
    fields = _refusal_fields(timeline, sent, refusal)
    is_sender_known = sent.is_headed or bool(sent.message_id)
    if is_sender_known or "chatter" in fields or refusal.kind == "late":
        return Verdict(fields, timeline.now, refusal=refusal)
    if timeline.now.position.takes_secret_moves() and "proposal" not in fields:
        fields["unconfirmed"] = True
    is_misplaced = is_accepted(timeline, sent.seat.other, sent.text)
    return Verdict(fields, timeline.now, refusal=refusal, is_misplaced=is_misplaced)


def _refusal_fields(timeline: Timeline, sent: Submission, refusal: Refusal) -> RefusalFields:
    error = error_data(timeline, refusal)
    fields: RefusalFields = {"kind": "refusal", "seat": sent.seat.value, "text": sent.text, "error": error}
    if sent.took is not None:
        fields["took"] = sent.took
    guess = proposals.guess(timeline.now.game.in_play, sent.seat, sent.text, refusal)
    if guess.move:
        fields["proposal"] = guess.move
    elif guess.is_chat:
        fields["chatter"] = True
    elif refusal.question:
        fields["question"] = refusal.question
    return fields
