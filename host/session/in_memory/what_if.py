"""What another line would have done in an entry's place, and to the turns after it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from host.history.explain import Explanation, may_hear, not_for_this_view, rules_behind
from host.posts import pictures
from host.session.commands import dispatch
from host.session.commands.command_table import explained
from host.session.commands.corrections import AmendmentContext, fix_fields
from host.session.lines.parse import Submission, checked_line
from matches.replay.timeline import BreaksLaterLine, Position, Timeline
from matches.views.disclosure import Disclosure
from rules.events import Event, Refusal, before_any_secret, heard
from rules.seats import View
from rules.wording import listed


@dataclass
class WhatIf:
    explanation: Explanation
    accepted: bool = False
    survive: list[int] = field(default_factory=list)
    altered: list[int] = field(default_factory=list)
    breaks: int | None = None
    remarks: list[str] = field(default_factory=list)
    """For the host, since they hold entry numbers."""


def what_if(timeline: Timeline, number: int, line: str, view: View) -> WhatIf:
    line = checked_line(line)
    sent = dispatch.request_in(timeline, line) if line.lower() != "drop" else None
    position = timeline.before_place(max(timeline.place_of(number), (1,)))
    if isinstance(sent, Submission) and not may_hear(view, sent.seat, position.game):
        raise not_for_this_view(timeline, sent.seat, view)
    if not Disclosure(timeline, view).shows_board(position):
        raise not_for_this_view(timeline, None, view)
    found = WhatIf(Explanation(f"What if, at {position.game.scene(View.PUBLIC).label}", sent=line))
    try:
        with explained("/fix"):
            fields = fix_fields(AmendmentContext(timeline, dispatch.act_for, list), f"{number} {line}")
        try:
            reached, broken = timeline.after(fields).position, None
        except BreaksLaterLine as later:
            reached, broken = later.reached, later
    except Refusal as refusal:
        if refusal.kind == "usage" or refusal.rule == "correction":
            raise
        found.explanation.events = [Event(f"It would not be accepted: {refusal.message}", refusal.rule or "")]
    else:
        found.accepted, found.explanation.read = True, fields["act"].get("move", "") if "act" in fields else ""
        _tell_result(found, timeline, reached, view)
        _tell_later(found, timeline, number, reached, broken, view)
    found.explanation.rules = rules_behind(timeline, timeline.now, found.explanation.events)
    return found


def _tell_result(found: WhatIf, timeline: Timeline, reached: Position, view: View) -> None:
    own = next((p for p in reached.backwards() if p.line and p.line.entry == len(timeline.entries)), None)
    if own is None:
        return
    told = own.events if view.sees_both else before_any_secret(own.events)
    found.explanation.events = heard(told, view)
    if len(told) < len(own.events):
        found.explanation.since = ["This stops where a secret would be revealed."]
    else:
        frame = pictures.bare_frame(timeline, own, view)
        found.explanation.frames["instead"] = replace(frame, band=" · ".join(filter(None, ("WHAT IF", frame.band))))


def _tell_later(
    found: WhatIf, timeline: Timeline, number: int, reached: Position, broken: BreaksLaterLine | None, view: View
) -> None:
    place = timeline.place_of(number)
    was = {p.line: p for p in timeline.now.position.backwards() if p.line and p.line.place > place}
    now = [(p.line, p) for p in reached.backwards() if p.line and p.line in was][::-1]
    found.survive = [line.entry for line, _ in now]
    found.remarks.append(f"Later entries that would still stand: {_runs(found.survive) or 'none'}.")
    for line, position in now:
        told = position.events if view.sees_both else before_any_secret(position.events)
        texts, old = ([event.text for event in heard(events, view)] for events in (told, was[line].events[: len(told)]))
        if texts != old or (view.sees_both and len(told) != len(was[line].events)):
            found.altered.append(line.entry)
            found.remarks.append(f"Entry {line.entry} would read: {' '.join(texts)}")
    if broken:
        found.breaks = broken.entry
        plain = f"Entry {broken.entry} would no longer be accepted; --as host says why."
        found.remarks.append(broken.message if view.sees_both else plain)
        found.remarks.append("So /fix would refuse this. Undo back to that entry first, or fix it too.")


def _runs(numbers: list[int]) -> str:
    starts = [n for n in sorted(numbers) if n - 1 not in numbers]
    ends = [n for n in sorted(numbers) if n + 1 not in numbers]
    return listed(str(start) if start == end else f"{start} to {end}" for start, end in zip(starts, ends, strict=True))
