"""What an undo or a fix changed, told to those who saw it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from matches.timeline import Moment, Position, Timeline
from rules.events import Event, before_any_secret
from rules.rulebook import shown
from rules.seats import View
from rules.wording import listed

RULE = "common.correction"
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

    def brought_out(self) -> list[str]:
        """The secrets that the lines which were cancelled or altered had shown."""
        touched = self.touched()
        told = (p.events for p in self.old if p.line and p.line.entry in touched)
        return list(dict.fromkeys(event.reveals for events in told for event in events if event.reveals))

    def foretold(self) -> list[str]:
        """What a dry run may say: which entries it touches, and nothing hidden that it would turn up."""
        kept = {position.line for position in self.old}
        fresh = [position for position in self.new if position.line not in kept]
        texts = [*self._touched_text(), *(event.text for p in fresh for event in before_any_secret(p.events))]
        changed = [*fresh, *(now for _, now in self.altered())]
        secrets = list(dict.fromkeys(event.reveals for p in changed for event in p.events if event.reveals))
        return texts + ([f"It reveals {listed(secrets)}, so the rest is not shown here."] if secrets else [])

    def notices(self, timeline: Timeline, reason: str) -> list[Event]:
        notices = [Event(text, RULE) for text in self.notice(timeline, View.PUBLIC, reason)]
        private_reason = "" if notices else reason
        for view in (View.DMO, View.EC):
            notices += [Event(text, RULE, to=view) for text in self.notice(timeline, view, private_reason)]
        for_host = self._touched_text()
        if secrets := self.brought_out():
            for_host.append(f"Secrets that had already been shown, if those posts went out: {listed(secrets)}.")
        return notices + [Event(text, RULE, to=View.HOST) for text in for_host]

    def notice(self, timeline: Timeline, audience: View, reason: str) -> list[str]:
        """What one audience is told, which is nothing if they saw no change."""
        old, new = ([p for p in positions if _told(p.events, audience)] for positions in (self.old, self.new))
        was, now = ([_told(p.events, audience) for p in positions] for positions in (old, new))
        rules = self._new_rules(timeline) if audience is View.PUBLIC else []
        if was == now and not rules and not self._looks_different(audience):
            return []
        texts = []
        for tag, old_from, old_to, new_from, new_to in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
            for gone, come in zip_longest(old[old_from:old_to], now[new_from:new_to]) if tag != "equal" else ():
                # What is taken back may never have been posted, so the notice must not give its secrets away.
                sayable = gone and (_told(before_any_secret(gone.events), audience) or "that step.")
                texts += ([f"Taken back: {sayable}"] if gone else []) + ([f"Now: {come}"] if come else [])
        if len(texts) > MOST_QUOTED:
            texts[MOST_QUOTED:] = ["Later turns changed too."]
        return [heading(reason), *([*rules, *texts] or ["The position has changed."])]

    def _new_rules(self, timeline: Timeline) -> list[str]:
        if self.before.setup is self.after.setup:
            return []
        was, now = (
            [r.text for page in timeline.pages(m).values() for r in page.rules] for m in (self.before, self.after)
        )
        old, new = map(timeline.public_setup, (self.before, self.after))
        keys = [
            f"{key} is {shown(value)}."
            for key, value in new.items()
            if value != old.get(key) and isinstance(value, int | None)
        ]
        return [f"Now in force: {text}" for text in [text for text in now if text not in was] or keys]

    def _looks_different(self, audience: View) -> bool:
        def changed(view: View) -> bool:
            return self.before.game.scene(view) != self.after.game.scene(view)

        return changed(audience) and (audience is View.PUBLIC or not changed(View.PUBLIC))

    def _touched_text(self) -> list[str]:
        altered = [was.line.entry for was, _ in self.altered() if was.line]
        lists = (("No longer standing", self.cancelled()), ("With another result", altered))
        return [f"{what}: {_entries(numbers)}." for what, numbers in lists if numbers]


def heading(reason: str) -> str:
    return "Correction by the host" + (f": {reason}" if reason else ".")


def _entries(numbers: list[int]) -> str:
    return f"{'entry' if len(numbers) == 1 else 'entries'} {listed(numbers)}"


def _texts(position: Position) -> list[str]:
    return [event.text for event in position.events]


def _told(events: Iterable[Event], audience: View) -> str:
    return " ".join(event.text for event in events if event.to is audience)
