"""Why an entry came out as it did, for one viewer and ready to post."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from host import pictures
from host.answer import Answer
from host.dialects import Block, Post
from host.rule_texts import SOURCES
from matches.corrections import Change
from matches.desk_state import NO_ENTRY, Item
from matches.entries import ACTS, Entry, events_of, shown_receipt
from matches.match import Match
from matches.story import may_read
from matches.timeline import Timeline
from rules import catalogue
from rules.events import Event, Refusal, before_any_secret, heard
from rules.frame import Frame
from rules.game import AnyGame
from rules.rulebook import Rule
from rules.seats import Seat, View, named

if TYPE_CHECKING:
    from host.desk import Desk


@dataclass
class Explanation:
    turn: str
    events: Sequence[Event] = ()
    sent: str = ""
    read: str = ""
    since: list[str] = field(default_factory=list)
    """What has become of it, or what is left out."""
    rules: dict[str, list[Rule]] = field(default_factory=dict)
    frames: dict[str, Frame] = field(default_factory=dict)

    def post(self, timeline: Timeline) -> Post:
        return [Block(named(block.text, timeline.details.names), block.kind) for block in self._blocks()]

    def data(self, timeline: Timeline) -> dict[str, Any]:
        def each(texts: Sequence[str]) -> list[str]:
            return [named(text, timeline.details.names) for text in texts]

        events = [{"text": each([e.text])[0], "rule": e.rule, "working": each(e.working)} for e in self.events]
        rules = [{"id": key, "source": r.source, "text": r.text} for key, found in self.rules.items() for r in found]
        seen = {"turn": self.turn, "line": self.sent or None, "move": each([self.read])[0] or None}
        return seen | {"events": events, "rules": rules, "since": each(self.since)}

    def _blocks(self) -> Iterator[Block]:
        yield Block(self.turn, "heading")
        said = ([f"Entered: {self.sent}"] if self.sent else []) + ([f"Read as: {self.read}"] if self.read else [])
        results = [text for event in self.events for text in (event.text, *(f"  · {step}" for step in event.working))]
        rules = [
            f"• {SOURCES[rule.source]} ({key}): {rule.text}" for key, found in self.rules.items() for rule in found
        ]
        yield from (Block("\n".join(paragraph)) for paragraph in (self.since, said, results, rules) if paragraph)


def explain(match: Match, number: int, view: View) -> Explanation:
    timeline = match.timeline
    entry = timeline.entries[number]
    seat = Seat(entry["seat"]) if "seat" in entry else None
    events, since = _events(timeline, entry), Change.between(timeline.moments[number], timeline.now)
    # A secret that a correction took back may never have been posted, so it is a secret again.
    sealed_again = not view.sees_both and bool(since.brought_out())
    visible = heard(events, view)
    if sealed_again and entry["kind"] in ("undo", "fix"):
        visible = heard(events_of(entry), view)[:1]
    elif sealed_again and number in since.touched():
        visible = heard(before_any_secret(events), view)
    if not visible or (entry["kind"] == "refusal" and view is View.SPECTATOR):
        raise not_for_this_view(timeline, seat)
    found = Explanation(entry.get("turn", "The start"), visible, rules=rules_behind(timeline, number, visible))
    if view is View.HOST or (entry["kind"] in (*ACTS, "refusal") and may_read(view, entry["kind"], seat, events)):
        found.read = entry.get("act", entry).get("move", "")
        is_players = seat and entry["kind"] in ("move", "refusal")
        if view is View.HOST or (seat and is_players and may_hear(view, seat, timeline.moments[number - 1].game)):
            found.sent = entry.get("line", "")
    stands = number not in timeline.cancelled()
    found.since = (
        _since(timeline, entry, view)
        if stands
        else ["This was later taken back or replaced. It is shown as it was first ruled."]
    )
    if number and (view.sees_both or not Change.between(timeline.moments[number - 1], timeline.now).brought_out()):
        found.frames["before"] = pictures.full_frame(timeline, number - 1, view, match.id, "BEFORE")
    if not sealed_again and (not number or timeline.moments[number] is not timeline.moments[number - 1]):
        found.frames["after"] = pictures.full_frame(
            timeline, number, view, match.id, "AFTER" + (", SINCE CORRECTED" if found.since else "")
        )
    return found


def may_hear(view: View, seat: Seat, game: AnyGame) -> bool:
    """A player's own words, and what is said of them, can give away whatever that player alone can see."""
    return view.knows(seat) or game.scene(seat.view) == game.scene(View.PUBLIC)


def not_for_this_view(timeline: Timeline, seat: Seat | None) -> Refusal:
    who = f"--as {timeline.details.names[seat]} or --as host" if seat else "--as host"
    return Refusal("usage", f"That is not for this view. Try {who}.")


def rules_behind(timeline: Timeline, number: int, events: Sequence[Event]) -> dict[str, list[Rule]]:
    in_force = timeline.pages(timeline.moments[number])
    ids = (catalogue.qualified(timeline.game_id, event.rule) for event in events if event.rule)
    return {rule: catalogue.find_rule(rule, in_force) for rule in ids}


def save_frames(
    match: Match, number: int, view: View, found: Explanation, folder: Path | None = None
) -> dict[str, Path]:
    """The files are named for the receipt, since an entry's number must not reach the players."""
    folder = folder or match.folder / "explain" / view.value
    paths = {when: folder / f"{shown_receipt(match.timeline.entries[number])[:8]}-{when}.png" for when in found.frames}
    for when, frame in found.frames.items():
        pictures.save(frame, paths[when])
    return paths


def explain_at_desk(desk: Desk, number: int, view: View, answer: Answer) -> None:
    match, outbox = desk.match, desk.outbox
    found = explain(match, number, view)
    post = found.post(match.timeline)
    paths = save_frames(match, number, view, found) if outbox.draws else {}
    if view.sees_both:
        answer.remarks += [block.text for block in post] + [f"Picture {when}: {path}" for when, path in paths.items()]
        answer.remarks.append(f"To put this in the outbox: /explain {number} public, or with a player's name.")
        return
    items = [Item(NO_ENTRY, view, "text", text) for text in outbox.dialect.messages(post)]
    items += [Item(NO_ENTRY, view, "picture", path.relative_to(match.folder).as_posix()) for path in paths.values()]
    with match.archive.db.writing():
        outbox.state.add(items)
    answer.posts, answer.items = {view: outbox.dialect.whole(post)}, items


def _events(timeline: Timeline, entry: Entry) -> list[Event]:
    number = entry["entry"]
    match entry["kind"]:
        case "new":
            return [Event("The match begins.", "common.seats")]
        case "refusal":
            error = entry["error"]
            return [Event(f"Not accepted: {error['message']}", error["rule"] or "", to=View(entry["seat"]))]
        case "note" | "edit":
            return [Event("This changed nothing in the game.", "", to=View.HOST)]
    events = events_of(entry)
    if "act" in entry:
        own = next(p for p in timeline.moments[number].position.backwards() if p.line and p.line.entry == number)
        return [*own.events, *(replace(event, working=()) for event in events)]
    return events


def _since(timeline: Timeline, entry: Entry, view: View) -> list[str]:
    """How a later fix changed this line's result, if one did."""
    number = entry["entry"]
    was, now = (
        next((heard(p.events, view) for p in moment.position.backwards() if p.line and p.line.entry == number), [])
        for moment in (timeline.moments[number], timeline.now)
    )
    return [f"After a later correction, it now reads: {' '.join(event.text for event in now)}"] if was != now else []
