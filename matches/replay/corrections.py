"""What an undo or a fix changes in the lines that stand."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from matches.replay.timeline import Moment, Place, Position
from rules.events import Event, addressed, before_any_secret
from rules.game import AnyGame
from rules.scene import Scene
from rules.seats import Seat, View
from rules.wording import listed

RULE = "common.correction"


class Change(NamedTuple):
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

    @property
    def is_only_words(self) -> bool:
        """Whether it takes back nothing but the host's own words, and so leaves the game as it was."""
        gone = [position for position in self.old if position.entry in self.cancelled() or not position.line]
        return len(self.old) - len(self.new) == len(gone) > 0 and all(position.is_say for position in gone)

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

    def first_difference(self, audience: View) -> Place | None:
        """The first place in the order of play where this audience's posts or pictures would now differ."""
        old, new = ({position.place: position for position in side} for side in (self.old, self.new))
        was = now = next((position.before for position in (*self.old, *self.new)), None)
        for place in sorted({*old, *new}):
            was, now = old.get(place, was), new.get(place, now)
            if told(old.get(place), audience) != told(new.get(place), audience):
                return place
            if was and now and board_for(was, audience) != board_for(now, audience):
                return place
            if was and now and audience is View.PUBLIC and _asked(was) != _asked(now):
                return place
        return None

    def outdates(self, audience: View) -> bool:
        """Whether what this audience knew before is now untrue, and not merely behind."""
        place = self.first_difference(audience) if self.old else None
        return place is not None and place <= self.before.position.place

    def preview(self) -> list[str]:
        """What a dry run may say: which entries it touches, and nothing hidden that it would turn up."""
        kept = {position.line for position in self.old}
        fresh = [position for position in self.new if position.line not in kept]
        texts = [*self.summary(), *(event.text for p in fresh for event in before_any_secret(p.events))]
        changed = [*fresh, *(now for _, now in self.altered())]
        secrets = list(dict.fromkeys(event.reveals for p in changed for event in p.events if event.reveals))
        return texts + ([f"It reveals {listed(secrets)}, so the rest is not shown here."] if secrets else [])

    def summary(self) -> list[str]:
        """Which entries were cancelled or altered. Only the host may see it, since it holds entry numbers."""
        altered = [was.line.entry for was, _ in self.altered() if was.line]
        lists = (("No longer standing", self.cancelled()), ("With another result", altered))
        return [f"{what}: {entry_list(numbers)}." for what, numbers in lists if numbers]


def told(position: Position | None, audience: View) -> list[str]:
    """The sentences of a line that are posted in this audience's own channel."""
    return [event.text for event in addressed(position.events, audience)] if position else []


@lru_cache(maxsize=16)
def board_for(position: Position, audience: View) -> tuple[Scene, list[Event]] | None:
    """The scene and caption posted to this audience. A player who sees only what the room does gets none."""
    scene = position.scene(audience)
    is_needed = audience.seat is None or scene != position.scene(View.PUBLIC)
    return (scene, position.latest(audience)) if is_needed else None


def has_private_news(before: Position, after: Position, view: View) -> bool:
    """Whether a player's own picture now shows something hidden that their last one did not."""

    def known(game: AnyGame, viewer: View) -> set[object]:
        seen = game.observe(viewer)
        piles = ((name, tuple(cards)) for name, cards in seen.piles.items())
        hands = ((seat, tuple(cards)) for seat, cards in enumerate(seen.hands or ()) if cards)
        return {*seen.cells.items(), *seen.counters.items(), *piles, *hands}

    def hidden(position: Position) -> set[object]:
        return known(position.game, view) - known(position.game, View.PUBLIC)

    now = hidden(after)
    # If the game hides something other than these, we cannot tell what is new, so every picture counts.
    return not now or not now <= hidden(before)


def heading(reason: str) -> str:
    return "Correction by the host" + (f": {reason}" if reason else ".")


def entry_list(numbers: list[int]) -> str:
    return f"{'entry' if len(numbers) == 1 else 'entries'} {listed(numbers)}"


def _asked(position: Position) -> dict[Seat, str]:
    return {seat: prompt.text for seat, prompt in position.game.waiting().items()}


def _texts(position: Position) -> list[str]:
    return [event.text for event in position.events]
