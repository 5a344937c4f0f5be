"""Making and reading entries: their receipts, facts, events and details."""

from __future__ import annotations

import hmac
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple, cast

from matches.record.entry_types import Entry, EventData, Fields, NewEntry, NewFields, Players, Skipped, ViewName, act_of
from rules.events import Event
from rules.script_id import ScriptId, title_in
from rules.seats import AUDIENCES, Pair, Seat, View

FORMAT = 3
UNNAMED_HOST = "host"
RECEIPT_DIGITS = 20
FACTS = ("waiting", "scores", "over", "winner")
_HEADER = """\
# A dmhost match record. It holds the match's secrets, so share it only when all is settled.
# Check it with: dmhost verify record.yaml
# ‹dmo› and ‹ec› stand for the players, who are named in entry 0.
match: "{id}"
entries:
"""


def header(match_id: str) -> str:
    """What stands before the entries in a record file. It is not hashed."""
    return _HEADER.format(id=match_id)


def canonical_json(entry: Mapping[str, object]) -> str:
    unsigned = {key: value for key, value in entry.items() if key != "receipt"}
    return json.dumps(unsigned, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def receipt_for(key: str, previous: str, entry: Mapping[str, object]) -> str:
    return hmac.digest(bytes.fromhex(key), (previous + canonical_json(entry)).encode(), "sha256").hex()


def shown_receipt(entry: Entry) -> str:
    return entry["receipt"][:RECEIPT_DIGITS]


def first_fork(ours: Iterable[Entry], theirs: Iterable[Entry]) -> int | None:
    """The number of the first entry in which two copies of a match differ. None if one only goes further."""
    pairs = zip(ours, theirs, strict=False)
    return next((own["entry"] for own, other in pairs if own["receipt"] != other["receipt"]), None)


def opening_entry(entries: Sequence[Entry]) -> NewEntry:
    first = entries[0]
    assert first["kind"] == "new"
    return first


def game_id_in(first: NewFields) -> str:
    """The game that a match began with. A script's id brings its text."""
    return ScriptId(first.get("script_name", first["game"]), first["script"]) if "script" in first else first["game"]


class Stamp(NamedTuple):
    """When an entry is made, and by which host."""

    at: str
    host: str

    @staticmethod
    def of(host: str, now: float) -> Stamp:
        return Stamp(datetime.fromtimestamp(now, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), host)


def event_data(event: Event) -> EventData:
    """An event as the record holds it. Empty fields are left out."""
    data: EventData = {"text": event.text, "rule": event.rule}
    if event.to is not View.PUBLIC:
        data["to"] = cast(ViewName, event.to.value)
    if event.cells:
        data["cells"] = [str(cell) for cell in event.cells]
    if event.working:
        data["working"] = list(event.working)
    if event.reveals:
        data["reveals"] = event.reveals
    if event.is_aside:
        data["aside"] = True
    return data


def events_of(entry: Entry) -> list[Event]:
    """The entry's events, as they were worded when it was made."""
    return [
        Event(
            data["text"],
            data["rule"],
            data.get("cells", ()),
            View(data.get("to", "public")),
            data.get("working", ()),
            reveals=data.get("reveals", ""),
            is_aside=data.get("aside", False),
        )
        for data in entry.get("events", ())
    ]


def seat_of(fields: Fields) -> Seat | None:
    """The player who sent the line, or whom its ruling names."""
    source = fields if fields["kind"] == "refusal" else act_of(fields)
    return Seat(source["seat"]) if source and "seat" in source else None


def skips_in(skipped: Iterable[Skipped | int]) -> set[tuple[int, View]]:
    """Each entry whose post was skipped, with the audience that did not get it."""
    found: set[tuple[int, View]] = set()
    for part in skipped:
        found |= {(part, view) for view in AUDIENCES} if isinstance(part, int) else {(part["entry"], View(part["to"]))}
    return found


def players_data(names: Pair[str]) -> Players:
    return {"dmo": names.dmo, "ec": names.ec}


@dataclass(frozen=True)
class Details:
    """The facts about a match that are not play: its players, season, title and date. `edit` can change most."""

    names: Pair[str]
    season: str = ""
    title: str = ""
    void: bool = False
    episode: str = ""
    date: str = ""
    """By the host's own calendar."""
    hosts: tuple[str, ...] = ()
    game_titles: tuple[tuple[int, str], ...] = ()
    """Each name that a setup has given the game, with its entry."""

    @staticmethod
    def of(entries: Iterable[Entry]) -> Details:
        details = Details(Pair("", ""))
        for entry in entries:
            details = details.after(entry)
        return details

    @property
    def game_title(self) -> str:
        return self.game_titles[-1][1] if self.game_titles else ""

    def after(self, entry: Entry) -> Details:
        """The details once that entry is added."""
        details = self
        if entry["kind"] != "edit" and entry["host"] not in self.hosts:
            details = replace(details, hosts=(*self.hosts, entry["host"]))
        setup = entry.get("setup")
        title = setup.get("title") if isinstance(setup, dict) else None
        if isinstance(script := entry.get("script"), str):
            title = title_in(script) or None
        if isinstance(title, str):
            details = replace(details, game_titles=(*self.game_titles, (entry["entry"], title)))
        if entry["kind"] == "undo" and self.game_titles[1:]:
            details = replace(details, game_titles=tuple(t for t in self.game_titles if t[0] != entry["target"]))
        if entry["kind"] != "new" and entry["kind"] != "edit":
            return details
        return replace(
            details,
            names=Pair(**entry["players"]) if "players" in entry else self.names,
            season=entry.get("season", self.season),
            title=entry.get("title", self.title),
            episode=entry.get("episode", self.episode),
            date=entry.get("date", self.date or entry["at"][:10]),
            void=entry.get("void", self.void) if entry["kind"] == "edit" else self.void,
        )

    def name(self, seat: str | None) -> str | None:
        return self.names[Seat(seat)] if seat else None
