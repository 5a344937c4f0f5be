"""What a player's message does to a match."""

from __future__ import annotations

from dataclasses import replace

from host.outbox.verdict import Verdict, error_data
from host.session.lines.parse import Submission, chat_names
from matches.record.entries import seat_of
from matches.record.entry_types import ActFields, RefusalEntry, RefusalFields
from matches.replay.timeline import Position, Timeline, act_fields
from rules import referee
from rules.events import PAST_THE_DEADLINE, Refusal
from rules.moves import proposer
from rules.moves.exact import ChatNames
from rules.seats import Seat
from rules.timing import Timing, brief_duration


def likely_sender(timeline: Timeline) -> Seat | None:
    """The awaited player, if there is just one. A guess between two could hand one's secret to the other."""
    awaited = list(timeline.now.game.waiting())
    return awaited[0] if len(awaited) == 1 else None


def move_fields(timeline: Timeline, position: Position, sent: Submission, is_confirmed: bool = False) -> ActFields:
    timing, names = timing_of(position, sent), _chat_names(timeline)
    return act_fields(referee.read_timed(position.game, sent.seat, sent.text, timing, names, is_confirmed))


def _chat_names(timeline: Timeline) -> ChatNames:
    return chat_names(timeline.details.names, timeline.aliases)


def timing_of(position: Position, sent: Submission) -> Timing:
    """The times that the message's entry records. An untimed one keeps only a deadline that the host has changed."""
    prompt = position.prompt_of(sent.seat)
    if prompt is None:
        return Timing(sent.took)
    whole = prompt.seconds if sent.allowed is None else sent.allowed
    if whole is None or (sent.took is None and whole == prompt.seconds):
        return Timing(sent.took)
    # Time that the host adds is free, and time that they take away comes off the bank first.
    free = max(whole - prompt.bank, min(whole, (prompt.seconds or 0) - prompt.bank))
    return Timing(sent.took, free, whole - free)


def verdict_on(timeline: Timeline, sent: Submission) -> Verdict:
    """A refused message is a verdict too, since it is logged."""
    try:
        verdict = Verdict.accepting(timeline, _read_and_confirm(timeline, sent))
    except Refusal as refusal:
        if is_for_the_host_alone(refusal):
            raise
        verdict = _refused(timeline, sent, refusal)
    if sent.message_id and (verdict.fields["kind"] == "move" or verdict.fields["kind"] == "refusal"):
        verdict.fields["message_id"] = sent.message_id
        if sent.edited:
            verdict.fields["edited"] = True
    return replace(verdict, message=sent.text)


def is_for_the_host_alone(refusal: Refusal) -> bool:
    """Whether the player is not to blame, so that nothing is logged against them or sent to them."""
    return refusal.kind in ("fault", "storage") or isinstance(refusal, referee.NeedsTime)


def proposed_line(timeline: Timeline, refusal: RefusalFields) -> str | None:
    """The console line that the host is asked to confirm. It keeps the message's time."""
    if "proposal" not in refusal:
        return None
    took = f" ({brief_duration(refusal['took'])})" if "took" in refusal else ""
    return f"{timeline.details.name(refusal['seat'])}{took}: {refusal['proposal']}"


def open_proposal(timeline: Timeline, seat: Seat) -> RefusalEntry | None:
    """The player's latest message, if it has a proposal and they have done nothing since, in this same step."""
    for entry in reversed(timeline.entries):
        if timeline.moments[entry["entry"]].position.step != timeline.now.position.step:
            break
        if seat_of(entry) is seat and not entry.get("chatter"):
            return entry if entry["kind"] == "refusal" and "proposal" in entry else None
    return None


def _read_and_confirm(timeline: Timeline, sent: Submission) -> ActFields:
    proposed = open_proposal(timeline, sent.seat)
    # A player who repeats themselves in the chat confirms nothing: only the host does.
    is_confirmed = proposed is not None and proposed["proposal"] == sent.text and not sent.message_id
    fields = move_fields(timeline, timeline.now.position, sent, is_confirmed)
    if proposed and proposed["proposal"] == fields.get("move"):
        fields["confirms"] = proposed["entry"]
    return fields


def is_accepted(timeline: Timeline, seat: Seat, text: str) -> bool:
    """Whether these words would be played, if they came from that player."""
    try:
        timeline.after(move_fields(timeline, timeline.now.position, Submission(seat, text)))
    except Refusal:
        return False
    return True


def _refused(timeline: Timeline, sent: Submission, refusal: Refusal) -> Verdict:
    fields = _refusal_fields(timeline, sent, refusal)
    is_sender_known = sent.is_headed or bool(sent.message_id)
    if is_sender_known or "chatter" in fields or refusal.rule == PAST_THE_DEADLINE:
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
    if (allowed := timing_of(timeline.now.position, sent).allowed) is not None:
        fields["allowed"] = allowed
    guess = proposer.guess(timeline.now.game, sent.seat, sent.text, refusal, _chat_names(timeline))
    if guess.move:
        fields["proposal"] = guess.move
    elif guess.is_chat:
        fields["chatter"] = True
    elif refusal.question:
        fields["question"] = refusal.question
    return fields
