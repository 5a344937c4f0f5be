"""What a player's message does to a match."""

from __future__ import annotations

from dataclasses import replace

from host.session.parse import Submission
from matches.entry_types import ActFields, RefusalFields
from matches.timeline import Timeline, act_fields
from matches.verdict import Verdict, error_data
from rules import chatter, referee
from rules.events import Refusal
from rules.game import AnyGame


def move_fields(game: AnyGame, sent: Submission) -> ActFields:
    return act_fields(referee.read(game, sent.seat, sent.text, sent.took))


def verdict_on(timeline: Timeline, sent: Submission) -> Verdict:
    """A refused message is a verdict too, since it is logged."""
    try:
        verdict = Verdict.accepting(timeline, move_fields(timeline.now.game, sent))
    except Refusal as refusal:
        verdict = Verdict(_refusal_fields(timeline, sent, refusal), timeline.now, refusal=refusal)
    if sent.message_id and (verdict.fields["kind"] == "move" or verdict.fields["kind"] == "refusal"):
        verdict.fields["message_id"] = sent.message_id
    return replace(verdict, message=sent.text)


def _refusal_fields(timeline: Timeline, sent: Submission, refusal: Refusal) -> RefusalFields:
    error = error_data(timeline, refusal)
    fields: RefusalFields = {"kind": "refusal", "seat": sent.seat.value, "text": sent.text, "error": error}
    if sent.took is not None:
        fields["took"] = sent.took
    if refusal.question:
        fields["question"] = refusal.question
    if chatter.is_small_talk(sent.text) and refusal.kind != "late":
        fields["chatter"] = True
    return fields
