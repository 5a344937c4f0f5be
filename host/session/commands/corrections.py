"""The commands that change the record without being part of the game: corrections, notes and the host's words."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from host.outbox.verdict import Verdict
from host.session.commands import mending
from host.session.commands.rulings import RulingContext, reason_in
from host.session.lines.parse import Misuse, first_word
from host.setups.setup_files import changed_setup
from matches.record.entries import seat_of
from matches.record.entry_types import ActFields, FixFields, UndoFields, act_of
from matches.replay.corrections import Change
from matches.replay.timeline import BreaksLaterLine, Timeline
from matches.views.notices import as_events, notices
from matches.views.outbox_item import OutboxItem
from rules.events import Illegal, Refusal
from rules.seats import AUDIENCES

_REASON = re.compile(r"(?:^|\s)--(?:\s|$)")


class AmendmentContext(NamedTuple):
    """What these commands work on."""

    timeline: Timeline
    act_for: Callable[[RulingContext, str], ActFields]
    """Reads a submission or a ruling."""
    history: Callable[[], Sequence[OutboxItem]]
    """Gives every item that the outbox has held."""


def note(record: AmendmentContext, text: str) -> Verdict:
    if not text:
        raise Misuse
    return Verdict({"kind": "note", "text": text}, record.timeline.now)


def say(record: AmendmentContext, text: str) -> Verdict:
    if not text:
        raise Misuse
    return Verdict.accepting(record.timeline, {"kind": "say", "text": text})


def tell(record: AmendmentContext, text: str) -> Verdict:
    seat, words = RulingContext.now(record.timeline).player(text)
    if not words:
        raise Misuse
    return Verdict.accepting(record.timeline, {"kind": "say", "seat": seat.value, "text": words})


def undo(record: AmendmentContext, reason: str) -> Verdict:
    if reason.lstrip("#").isdigit():
        raise Misuse(f"/undo takes back only the latest entry. For an earlier one: /fix {reason} drop.")
    return _correction(record, {"kind": "undo", "target": record.timeline.undoable()}, reason)


def fix(record: AmendmentContext, text: str) -> Verdict:
    what, *reason = _REASON.split(text, 1)
    verdict = _correction(record, fix_fields(record, what), "".join(reason))
    if "script" in verdict.fields:
        mending.require_confirmed(what, "".join(reason), record.timeline.now, verdict.moment, verdict.notices)
    return verdict


def fix_fields(record: AmendmentContext, text: str) -> FixFields:
    """From what follows `/fix`, without its reason."""
    timeline, (first, line) = record.timeline, first_word(text)
    if mending.is_a_mend(timeline, text):
        return mending.fields_for(timeline, text)
    if first.lower() == "setup" and line:
        setup, given = changed_setup(timeline, line)
        return {"kind": "fix", "how": "setup", "setup": setup, "given": given}
    fields: FixFields = {"kind": "fix", "how": "drop" if line.lower().strip() == "drop" else "replace"}
    if first.lower() == "after":
        fields["how"] = "after"
        first, line = first_word(line)
    if not line:
        raise Misuse
    target = fields["target"] = entry_number(timeline, first)
    if fields["how"] != "after":
        _require_fixable(timeline, target, drops=fields["how"] == "drop")
    if fields["how"] != "drop":
        if (seat := seat_of(timeline.entries[target])) and ":" not in line and not line.startswith("/"):
            raise Refusal("usage", f"Give the whole line, with the name, as in “{seat}: {line[:60]}”.")
        position = timeline.before_place(timeline.place_for(fields, len(timeline.entries)))
        point = RulingContext(timeline, position, target + 1, target if fields["how"] == "replace" else None)
        fields["act"] = record.act_for(point, line.strip())
    return fields


def entry_number(timeline: Timeline, word: str) -> int:
    last = len(timeline.entries) - 1
    if not re.fullmatch("#?[0-9]{1,9}", word) or int(word.lstrip("#")) > last:
        raise Refusal("usage", f"There is no entry “{word[:20]}”. The entries run from 0 to {last}; /log finds one.")
    return int(word.lstrip("#"))


def _correction(record: AmendmentContext, fields: UndoFields | FixFields, reason: str) -> Verdict:
    timeline, reason = record.timeline, reason_in(reason)
    try:
        moment = timeline.after(fields)
    except BreaksLaterLine as broken:
        broken.message += "" if broken.rule == "enforce" else f" {broken.way_on}"
        raise
    change = Change.between(timeline.now, moment)
    told = notices(timeline, change, reason, record.history())
    if reason:
        fields["reason"] = reason
    fields["delivered"] = [part for view in AUDIENCES if view in told for part in told[view].delivered]
    return Verdict(fields, moment, as_events(told, change), change=change, notices=told)


def _require_fixable(timeline: Timeline, number: int, drops: bool) -> None:
    entry, place = timeline.entries[number], timeline.place_of(number)
    if entry["kind"] != "refusal" and not act_of(entry) and not (drops and entry["kind"] == "say"):
        other = "/fix setup KEY=VALUE" if number == 0 else f"/fix after {number} LINE"
        raise Illegal(f"Entry {number} is no move, ruling or refusal. You may want {other}.", "correction")
    if drops and all(position.place != place for position in timeline.now.position.backwards()):
        raise Illegal(f"Entry {number} does not stand, so there is nothing to drop.", "correction")
