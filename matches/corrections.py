"""What an undo or a fix changed, told to those who saw it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from matches.timeline import Moment, Position
from rules.events import Event, before_any_secret
from rules.seats import SEATS, View
from rules.wording import listed

RULE = "common.correction"
TAKEN_BACK = "Taken back: "
MOST_QUOTED = 16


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

    def touched(self) -> set[int]:
        """The entries that were cancelled or altered."""
        return {*self.cancelled(), *(was.line.entry for was, _ in self.altered() if was.line)}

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
        old, new = ([p for p in positions if _told(p.events, audience)] for positions in (self.old, self.new))
        was, now = ([_told(p.events, audience) for p in positions] for positions in (old, new))
        if was == now and not self._looks_different(audience):
            return []
        texts = []
        for tag, old_from, old_to, new_from, new_to in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
            for gone, come in zip_longest(old[old_from:old_to], now[new_from:new_to]) if tag != "equal" else ():
                # What is taken back may never have been posted, so the notice must not give its secrets away.
                sayable = gone and (_told(before_any_secret(gone.events), audience) or "that step.")
                texts += [f"{TAKEN_BACK}{sayable}"] * bool(gone) + [f"Now: {come}"] * bool(come)
        if len(texts) > MOST_QUOTED:
            texts[MOST_QUOTED:] = ["Later turns changed too."]
        opening = "Correction by the host" + (f": {reason}" if reason else ".")
        return [Event(text, RULE, to=audience) for text in (opening, *(texts or ["The position has changed."]))]

    def _looks_different(self, audience: View) -> bool:
        def changed(view: View) -> bool:
            return self.before.game.scene(view) != self.after.game.scene(view)

        return changed(audience) and (audience is View.PUBLIC or not changed(View.PUBLIC))

    def _for_host(self) -> Iterable[str]:
        if cancelled := self.cancelled():
            yield f"No longer standing: {_entries(cancelled)}."
        if altered := [was.line.entry for was, _ in self.altered() if was.line]:
            yield f"With another result now: {_entries(altered)}."
        if secrets := list(dict.fromkeys(event.reveals for p in self.old for event in p.events if event.reveals)):
            yield f"Secrets that had already been shown, if those posts went out: {listed(secrets)}."


def _entries(numbers: list[int]) -> str:
    return f"{'entry' if len(numbers) == 1 else 'entries'} {listed(numbers)}"


def _reveals(position: Position) -> bool:
    return any(event.reveals for event in position.events)


def _texts(position: Position) -> list[str]:
    return [event.text for event in position.events]


def _told(events: Iterable[Event], audience: View) -> str:
    return " ".join(event.text for event in events if event.to is audience)
