"""What a new entry makes out of date in the outbox."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from host.judge import Verdict
from host.posts import AUDIENCES
from matches.corrections import Change, heading
from matches.desk_state import NO_ENTRY, DeskState, Item
from matches.entries import Entry
from matches.timeline import Timeline
from rules.seats import View

REFUSALS_WITHIN = 12


class Superseded(NamedTuple):
    items: Sequence[Item] = ()
    since: Mapping[View, int] = {}
    """For each audience that never got some of its posts: the first entry that it has yet to be told of."""

    def notices(self, timeline: Timeline) -> dict[View, list[str]]:
        return {audience: _notice_since(timeline, first, audience) for audience, first in self.since.items()}


def superseded(state: DeskState, timeline: Timeline, verdict: Verdict, viewers: Sequence[View]) -> Superseded:
    if verdict.change:
        return _by_correction(state.outbox(), timeline, verdict.change, {e.to for e in verdict.events}, viewers)
    if verdict.fields["kind"] not in ("move", "refusal"):
        return Superseded()
    recent = state.since(max(0, len(timeline.entries) - REFUSALS_WITHIN))
    return Superseded([i for i in recent if not i.done and _overtakes(verdict.fields, timeline.entries[i.entry])])


def _overtakes(latest: Entry, earlier: Entry) -> bool:
    """An unposted refusal is of no use once its sender has tried again, or if it proves not to be theirs."""
    if earlier["kind"] != "refusal":
        return False
    is_same_message = latest["kind"] == "move" and latest["line"].endswith(earlier["text"])
    return bool(earlier["seat"] == latest["seat"] or is_same_message)


def _by_correction(
    items: Sequence[Item], timeline: Timeline, change: Change, notified: set[View], viewers: Sequence[View]
) -> Superseded:
    kinds, touched = [entry["kind"] for entry in timeline.entries], change.touched()
    outdated = [item for item in items if item.entry == NO_ENTRY and change.brought_out()]
    posts = [item for item in items if item.entry != NO_ENTRY and kinds[item.entry] != "refusal"]
    since = {}
    # For those who get no notice nothing has changed, so what waits for them is still true.
    for audience in (view for view in AUDIENCES if view in notified or view in viewers):
        own = [item for item in posts if item.audience is audience]
        posted = {item.entry for item in own if item.done and item.kind == "text"}
        unposted = (item for item in own if item.kind == "text" and item.entry not in posted)
        if starts := [i.since or i.entry for i in unposted if i.entry in touched or kinds[i.entry] in ("undo", "fix")]:
            since[audience] = min(starts)
        for item in own:
            is_old_board = item.kind == "picture" and audience in viewers
            if is_old_board or item.entry in touched or item.entry >= since.get(audience, len(kinds)):
                outdated.append(item)
    return Superseded(outdated, since)


def _notice_since(timeline: Timeline, first: int, audience: View) -> list[str]:
    """One notice that leads from what this audience last saw to the match as it now stands."""
    cancelled = timeline.cancelled()
    standing = (e for e in timeline.entries[first:] if e["kind"] in ("undo", "fix") and e["entry"] not in cancelled)
    heard = (e for e in standing if any(event.get("to", "public") == audience for event in e.get("events", ())))
    reason = "; ".join(dict.fromkeys(entry["reason"] for entry in heard if "reason" in entry))
    notice = Change.between(timeline.moments[first - 1], timeline.now).notice(timeline, audience, reason)
    return notice or ([heading(reason)] if audience is View.PUBLIC else [])
