"""Entries in a line or two each, for the host's eyes."""

from __future__ import annotations

from matches.record.entries import events_of
from matches.record.entry_types import Entry, took_of
from matches.replay.timeline import Timeline
from rules.events import Event
from rules.seats import Pair, Seat, named
from rules.timing import brief_duration
from rules.wording import sentences

LATEST = 10
_DETAILS = ("season", "title", "episode", "date", "void")


def entry_summary(entry: Entry) -> str:
    turn = f" [{entry['turn']}]" if "turn" in entry else ""
    return f"{entry['entry']}{turn} {what_was_entered(entry)}"


def what_was_entered(entry: Entry) -> str:
    took = "" if (seconds := took_of(entry)) is None else f" ({brief_duration(seconds)})"
    match entry["kind"]:
        case "new":
            return f"The match begins: {entry['game']}."
        case "move":
            edited = " (from an edited message)" if entry.get("edited") else ""
            confirmed = f" (the host's reading of entry {entry['confirms']})" if "confirms" in entry else ""
            return f"{Seat(entry['seat'])}{took}: {entry.get('move', '')}{confirmed}{edited}"
        case "refusal":
            fate = "Doubtful" if "proposal" in entry else "Refused"
            if "chatter" in entry:
                fate = "Chat"
            return f"{fate}, from {Seat(entry['seat'])}{took}: {' '.join(entry['text'].split())}"
        case "edit":
            changes = [f"{key}: {value}" for key, value in entry.items() if key in _DETAILS]
            names = Pair(**entry["players"]) if "players" in entry else ()
            return f"Details edited. {', '.join([*changes, *names])}"
        case "undo":
            return f"/undo of entry {entry['target']} {entry.get('reason', '')}".strip()
    return " ".join(entry.get("line", f"/{entry['kind']}").split())


def what_came_of(entry: Entry) -> list[str]:
    if entry["kind"] == "refusal":
        return [f"Probably {entry['proposal']}." if "proposal" in entry else entry["error"]["message"]]
    return list(dict.fromkeys(_with_its_player(event) for event in events_of(entry)))


def _with_its_player(event: Event) -> str:
    """A script's "You drew a 7" does not say who was told."""
    seat = event.to.seat
    return f"To {seat}: {event.text}" if seat and event.is_aside and str(seat) not in event.text else event.text


def log_lines(timeline: Timeline, wanted: str = "") -> list[str]:
    """The latest entries, or all that hold some text."""
    cancelled, found = timeline.cancelled(), []
    for entry in timeline.entries if wanted else timeline.entries[-LATEST:]:
        mark = " (no longer stands)" if entry["entry"] in cancelled else ""
        text = named(f"{entry_summary(entry)}{mark}\n      {sentences(what_came_of(entry))}", timeline.details.names)
        if wanted.casefold() in f"{text} {entry.get('line', '')}".casefold():
            found.append(text.rstrip())
    return found
