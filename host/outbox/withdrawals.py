"""Which waiting items a new entry makes untrue."""

from __future__ import annotations

from collections.abc import Mapping

from host.outbox.storage import OutboxStorage
from host.outbox.verdict import Verdict
from matches.record.entries import seat_of
from matches.record.entry_types import RefusalEntry, is_act
from matches.replay.corrections import board_for
from matches.replay.timeline import Timeline
from matches.views.disclosure import Disclosure
from matches.views.notices import Notice
from matches.views.outbox_item import OutboxItem
from rules.events import is_stale
from rules.seats import Seat, View


def outdated_by_play(state: OutboxStorage, timeline: Timeline, verdict: Verdict) -> list[OutboxItem]:
    """The refusals and acknowledgements that the latest entry has overtaken."""
    return [item for item in state.passing() if _is_outdated(item, timeline, verdict)]


def outdated_by_correction(
    state: OutboxStorage, timeline: Timeline, notices: Mapping[View, Notice]
) -> list[OutboxItem]:
    found = [item for notice in notices.values() for item in notice.outdated]
    for item in state.outbox():
        is_concerned = View.PUBLIC in notices or item.audience in notices
        if item.done or not is_concerned:
            continue
        has_old_rules = item.about == "rules" and timeline.now.setup is not timeline.moments[-2].setup
        entry = timeline.entries[item.entry]
        is_stale_refusal = item.about == "entry" and entry["kind"] == "refusal" and not refusal_holds(timeline, entry)
        if has_old_rules or is_stale_refusal or item.about in ("explanation", "announcement"):
            found.append(item)
    return sorted(found, key=lambda item: item.id)


def _is_outdated(item: OutboxItem, timeline: Timeline, verdict: Verdict) -> bool:
    if item.about == "announcement":
        return is_act(verdict.fields) and any(event.to is View.PUBLIC for event in verdict.events)
    entry = timeline.entries[item.entry]
    if entry["kind"] == "refusal":
        return _is_superseded_by(verdict, entry) or not _is_asked_the_same(timeline, entry)
    if item.held:
        return board_for(timeline.now.position, item.audience) != board_for(
            timeline.moments[item.entry].position, item.audience
        )
    own = [event for event in timeline.moments[item.entry].position.events if event.to is item.audience]
    is_replaced = item.audience.seat and any(e.acknowledges and e.to is item.audience for e in verdict.events)
    return bool(is_replaced) or all(is_stale(event, verdict.events) for event in own)


def _is_superseded_by(verdict: Verdict, refusal: RefusalEntry) -> bool:
    """A refusal is of no use once its sender has tried again, or if the message proves to be the other player's."""
    fields = verdict.fields
    if fields["kind"] not in ("move", "enforce", "refusal") or fields.get("chatter"):
        return False
    is_same_message = fields["kind"] == "move" and verdict.message.split() == refusal["text"].split()
    return seat_of(fields) is seat_of(refusal) or is_same_message


def refusal_holds(timeline: Timeline, refusal: RefusalEntry) -> bool:
    """Whether what its sender would be told is still true."""
    is_true = Disclosure(timeline, View(refusal["seat"])).still_holds(refusal["entry"])
    return is_true and _is_asked_the_same(timeline, refusal)


def _is_asked_the_same(timeline: Timeline, refusal: RefusalEntry) -> bool:
    """Whether the refused player is asked for just what they were then, or is kept waiting by just the same thing."""
    seat = Seat(refusal["seat"])
    then, now = timeline.moments[refusal["entry"]].position, timeline.now.position
    was, awaited = then.game.waiting(), now.game.waiting()
    is_same_step = then.step == now.step or then.game == now.game
    return is_same_step and (awaited.get(seat) == was[seat] if seat in was else awaited == was)
