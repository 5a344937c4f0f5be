"""An entry that could be made. Nothing is stored until a verdict is committed, so a dry run is the real thing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from matches.record.entry_types import ErrorData, Fields
from matches.replay.corrections import Change
from matches.replay.timeline import Moment, Timeline
from matches.views.notices import Notice
from rules import catalogue
from rules.events import Event, Refusal, preview
from rules.seats import View


@dataclass(frozen=True)
class Verdict:
    fields: Fields
    moment: Moment
    events: Sequence[Event] = ()
    refusal: Refusal | None = None
    change: Change | None = None
    notices: Mapping[View, Notice] = field(default_factory=dict)
    message: str = ""
    """The player's own words, if the line was a submission."""
    is_misplaced: bool = False
    """Whether it refuses a message that the other player could have sent, and that may have the wrong name."""

    def preview(self) -> list[str]:
        """What a dry run may say of it."""
        return self.change.preview() if self.change else preview(self.events)

    @staticmethod
    def accepting(timeline: Timeline, fields: Fields) -> Verdict:
        """The verdict on a move or a ruling, or a Refusal."""
        moment = timeline.after(fields)
        return Verdict(fields, moment, moment.position.events)


def error_data(timeline: Timeline, refusal: Refusal) -> ErrorData:
    rule = refusal.rule and catalogue.qualified(timeline.game_id, refusal.rule)
    return {"kind": refusal.kind, "message": refusal.message, "rule": rule}
