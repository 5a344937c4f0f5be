"""Verifying a match or a bare record file, and what to say of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from host.history.log import entry_summary
from host.posts import texts
from host.posts.dialects import DIALECTS
from matches.record.entries import shown_receipt
from matches.record.entry_types import Entry, act_of
from matches.record.players import audience_name
from matches.record.record_file import Record
from matches.replay.timeline import Timeline
from matches.replay.verify import entry_with_receipt, replay_and_compare
from rules.catalogue import REPORTED, UnknownGame
from rules.events import Refusal, heard
from rules.script_id import BY_HAND
from rules.seats import Pair, View, named


@dataclass
class Verified:
    match: str
    timeline: Timeline
    warnings: list[str]
    found: int | None
    """The entry that has the receipt which was asked about."""

    def summary(self) -> str:
        last, details = self.timeline.entries[-1], self.timeline.details
        result = f"{details.name(last['winner'])} won" if last["over"] else "It is still in play"
        held = f"{self.match}: entries 0 to {last['entry']} hold. The chain is whole, and the rules agree throughout."
        if self.timeline.game_id == REPORTED:
            held = f"{self.match}: the chain is whole. Its result was only reported, so there is no move to check."
        overrulings = [
            "Overruled by the host, in entry {entry} ({turn}): {text}".format(**o) for o in self.overrulings()
        ]
        return "\n".join([held, *overrulings, f"{result}. The last receipt is {shown_receipt(last)}."])

    def overrulings(self) -> list[dict[str, Any]]:
        """Each one, with its secrets once the match is over. One that was taken back is not quoted."""
        found, view = [], View.SPECTATOR if self.timeline.entries[-1]["over"] else View.PUBLIC
        standing = {position.entry: position.events for position in self.timeline.now.position.backwards()}
        for entry in filter(_overrules, self.timeline.entries):
            number = entry["entry"]
            told = [event.text for event in heard(standing.get(number, ()), view)]
            text = named(" ".join(told), self._names) if number in standing else "It was later taken back or replaced."
            if "script" in entry:
                text = "The host replaced the script, and the whole match was replayed with the new one."
            turn = named(entry.get("turn", ""), self._names)
            stands = number not in self.timeline.cancelled() if "script" in entry else number in standing
            found.append({"entry": number, "turn": turn, "stands": stands, "text": text})
        return found

    def about_receipt(self) -> Iterator[str]:
        if self.found is None:
            yield "Only a receipt from a post can show that nothing was cut or rebuilt: add --receipt CODE."
            return
        yield named(f"The receipt is that of entry {entry_summary(self.timeline.entries[self.found])}", self._names)
        if self.found in self.timeline.cancelled():
            yield "A later correction cancelled that entry."
        for audience, text in self._posts().items():
            yield f"Posted to {'the room' if audience == 'public' else audience}:\n{indent(text, '  ')}"

    def data(self) -> dict[str, Any]:
        last = self.timeline.entries[-1]
        found = None if self.found is None else {"entry": self.found, "posts": self._posts()}
        facts = {"entry": last["entry"], "over": last["over"], "winner": self.timeline.details.name(last["winner"])}
        rest = {
            "receipt": shown_receipt(last),
            "found": found,
            "overrulings": self.overrulings(),
            "warnings": self.warnings,
        }
        return {"ok": True, "error": None, "match": self.match, "game": self.timeline.game_id, **facts, **rest}

    @property
    def _names(self) -> Pair[str]:
        return self.timeline.details.names

    def _posts(self) -> dict[str, str]:
        told = texts.posts_for(self.timeline, self.found or 0)
        return {audience_name(view, self._names): DIALECTS["plain"].whole(post) for view, post in told.items()}


def verified(record: Record, receipt: str | None) -> Verified:
    found = entry_with_receipt(record.entries, receipt) if receipt is not None else None
    try:
        return Verified(record.id, replay_and_compare(record.entries), record.warnings, found)
    except UnknownGame as unknown:
        missing = f"its game, {unknown.game_id}, is not installed here"
        raise Refusal("usage", f"The chain is whole, but the rulings cannot be checked: {missing}.") from None


def _overrules(entry: Entry) -> bool:
    """Stopping or replacing a script counts too, since "the rules" are then no longer those that the match began by."""
    if act := act_of(entry):
        return act["kind"] == "overrule" or (act["kind"], act.get("move")) == ("command", BY_HAND)
    return entry["kind"] == "fix" and "script" in entry
