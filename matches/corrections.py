"""What an undo or a fix changed, told to those who saw it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from matches.timeline import Moment, Position
from rules.events import Event, before_any_secret
from rules.seats import SEATS, View
from rules.wording import listed

RULE = "common.correction"
MOST_QUOTED = 12


@dataclass(frozen=True)
class Change:
    """The positions that a correction took away and those that it brought, since the last one that both share."""

    before: Moment
    after: Moment
    old: list[Position]
    new: list[Position]

    @staticmethod
    def between(before: Moment, after: Moment) -> Change:
        old: list[Position] = []
        new: list[Position] = []
        was: Position | None = before.position
        now: Position | None = after.position
        while was is not now:
            if was and (now is None or was.depth >= now.depth):
                old.append(was)
                was = was.before
            elif now:
                new.append(now)
                now = now.before
        return Change(before, after, old[::-1], new[::-1])

    def cancelled(self) -> list[int]:
        """The entries whose lines no longer stand."""
        kept = {p.line for p in self.new}
        return [p.line.entry for p in self.old if p.line and p.line not in kept]

    def altered(self) -> list[tuple[Position, Position]]:
        """Each line that still stands but now has another result, as it was and as it is."""
        kept = {p.line: p for p in self.new if p.line}
        return [(p, kept[p.line]) for p in self.old if p.line in kept and _texts(p) != _texts(kept[p.line])]

    def foretold(self) -> list[str]:
        """What a dry run may say: which entries it touches, and nothing hidden that it would turn up."""
        altered = [now.line.entry for _, now in self.altered() if now.line and not _reveals(now)]
        kept = {position.line for position in self.old}
        texts = [f"No longer standing: {_entries(self.cancelled())}."] * bool(self.cancelled())
        texts += [e.text for p in self.new if p.line not in kept for e in before_any_secret(p.events)]
        return texts + [f"With another result: {_entries(altered)}."] * bool(altered)

    def notices(self, reason: str) -> list[Event]:
        notices = self._notice(View.PUBLIC, reason)
        for seat in SEATS:
            notices += self._notice(seat.view, "" if notices and notices[0].to is View.PUBLIC else reason)
        return notices + [Event(text, RULE, to=View.HOST) for text in self._for_host()]

    def _notice(self, audience: View, reason: str) -> list[Event]:
        old, new = (_told(positions, audience) for positions in (self.old, self.new))
        if old == new and not self._looks_different(audience):
            return []
        # What is taken back may never have been posted, so the notice must not give its secrets away.
        sayable = {event.text for position in self.old for event in before_any_secret(position.events)}
        gone, come = [], []
        for tag, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if tag != "equal":
                gone += old[old_from:old_to]
                come += new[new_from:new_to]
        texts = ["Correction by the host" + (f": {reason}" if reason else ".")]
        if gone:
            texts.append(f"Taken back: {_quoted([text for text in gone if text in sayable]) or 'that step.'}")
        if come:
            texts.append(f"Now: {_quoted(come)}")
        if not gone and not come:
            texts.append("The position has changed.")
        return [Event(text, RULE, to=audience) for text in texts]

    def _looks_different(self, audience: View) -> bool:
        def changed(view: View) -> bool:
            return self.before.game.scene(view) != self.after.game.scene(view)

        return changed(audience) and (audience is View.PUBLIC or not changed(View.PUBLIC))

    def _for_host(self) -> Iterable[str]:
        if cancelled := self.cancelled():
            yield f"No longer standing: {_entries(cancelled)}."
        for was, now in self.altered():
            assert now.line
            yield f"Entry {now.line.entry} was: {' '.join(_texts(was))} It is now: {' '.join(_texts(now))}"
        if secrets := list(dict.fromkeys(event.reveals for p in self.old for event in p.events if event.reveals)):
            yield f"Secrets that had already been shown, if those posts went out: {listed(secrets)}."


def _entries(numbers: list[int]) -> str:
    return f"{'entry' if len(numbers) == 1 else 'entries'} {listed(numbers)}"


def _reveals(position: Position) -> bool:
    return any(event.reveals for event in position.events)


def _texts(position: Position) -> list[str]:
    return [event.text for event in position.events]


def _told(positions: Iterable[Position], audience: View) -> list[str]:
    return [event.text for position in positions for event in position.events if event.to is audience]


def _quoted(texts: list[str]) -> str:
    more = f" (And {len(texts) - MOST_QUOTED} more.)" if len(texts) > MOST_QUOTED else ""
    return " ".join(texts[:MOST_QUOTED]) + more
