"""What a new entry makes out of date in the outbox."""

from __future__ import annotations

from collections.abc import Sequence

from host.judge import Verdict
from host.posts import AUDIENCES
from matches.corrections import Change, heading
from matches.desk_state import NO_ENTRY, DeskState, Item
from matches.timeline import Timeline
from rules.seats import View

REFUSALS_WITHIN = 12


def superseded(
    state: DeskState, timeline: Timeline, verdict: Verdict, viewers: Sequence[View]
) -> tuple[list[Item], dict[View, list[str]]]:
    """The items to withdraw, and the notice for each audience that never got some of its posts."""
    if verdict.change:
        return _by_correction(state.outbox(), timeline, verdict.change, {e.to for e in verdict.events}, viewers)
    if verdict.fields["kind"] != "move":
        return [], {}
    # A refusal that was never passed on would only confuse a player whose move has since been accepted.
    recent = state.since(max(0, len(timeline.entries) - REFUSALS_WITHIN))
    own = (item for item in recent if item.audience == verdict.fields["seat"] and not item.done)
    return [item for item in own if timeline.entries[item.entry]["kind"] == "refusal"], {}


def _by_correction(
    items: Sequence[Item], timeline: Timeline, change: Change, notified: set[View], viewers: Sequence[View]
) -> tuple[list[Item], dict[View, list[str]]]:
    entries, touched = timeline.entries, change.touched()
    outdated = [item for item in items if item.entry == NO_ENTRY] if change.brought_out() else []
    retold = {}
    # For those who get no notice nothing has changed, so what waits for them is still true.
    for audience in (view for view in AUDIENCES if view in notified or view in viewers):
        own = [
            i for i in items if i.audience is audience and i.entry != NO_ENTRY and entries[i.entry]["kind"] != "refusal"
        ]
        posted = {item.entry for item in own if item.done and item.kind == "text"}
        unposted = {item.entry for item in own if item.kind == "text"} - posted
        first = min(
            (n for n in unposted if n in touched or entries[n]["kind"] in ("undo", "fix")), default=len(entries)
        )
        # The corrected board takes the place of every earlier one.
        outdated += [
            i for i in own if i.entry >= first or i.entry in touched or (i.kind == "picture" and audience in viewers)
        ]
        if first < len(entries):
            retold[audience] = _notice_since(timeline, first, audience)
    return outdated, retold


def _notice_since(timeline: Timeline, first: int, audience: View) -> list[str]:
    """One notice that leads from what this audience last saw to the match as it now stands."""
    cancelled = timeline.cancelled()
    standing = (e for e in timeline.entries[first:] if e["kind"] in ("undo", "fix") and e["entry"] not in cancelled)
    heard = (e for e in standing if any(event.get("to", "public") == audience for event in e.get("events", ())))
    reason = "; ".join(dict.fromkeys(entry["reason"] for entry in heard if "reason" in entry))
    notice = Change.between(timeline.moments[first - 1], timeline.now).notice(timeline, audience, reason)
    return notice or [heading(reason)] * (audience is View.PUBLIC)
