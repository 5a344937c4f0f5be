"""Two strikes: on a player's first miss the opponent chooses that move for them, and their second forfeits the game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.events import Event
from rules.game import Outcome, Prompt
from rules.reach import Overruled, for_each, require
from rules.scene import Item, Panel
from rules.seats import SEATS, Pair, Seat


@dataclass(frozen=True)
class Strikes:
    """`turn` is always the player whose move it counts as, whoever enters it."""

    struck: tuple[Seat, ...] = ()
    choosing: bool = False
    """Whether the opponent is choosing this move."""
    handed_back: bool = False
    """Whether this move has been missed, and then the opponent ran out of time to choose it."""

    def awaited(self, turn: Seat, prompt: Prompt) -> Mapping[Seat, Prompt]:
        return {turn.other: replace(prompt, text=f"{prompt.text} for {turn}")} if self.choosing else {turn: prompt}

    def after_miss(self, turn: Seat, revision: int) -> tuple[Strikes, Outcome | None, Event]:
        """The awaited player's time ran out. In revision 1, missing the same move twice was two strikes."""
        if self.choosing:
            told = f"{turn.other} chose no move for {turn}, which is no miss. {turn} may move after all."
            return Strikes(self.struck, handed_back=True), None, Event(told, "chosen")
        if self.handed_back and revision > 1:
            told = f"{turn} misses the same move again, which counts only once. {turn.other} chooses it for {turn}."
            return Strikes(self.struck, choosing=True), None, Event(told, "chosen")
        if turn in self.struck:
            forfeit = Outcome(turn.other, f"{turn} forfeits by a second miss", "miss")
            return self, forfeit, Event(f"{turn} misses again.", "miss")
        told = f"{turn} misses, so {turn.other} chooses this move for {turn}. A second miss forfeits the game."
        return Strikes((*self.struck, turn), choosing=True), None, Event(told, "miss")

    def counters(self) -> dict[str, int]:
        return for_each("strikes", Pair.of(self.struck.count))

    def overruled(self, changed: Overruled) -> tuple[Strikes, Outcome | None]:
        """Whoever is given the turn makes their own move."""
        counts = changed.counts("strikes")
        out = [seat for seat in SEATS if counts[seat] > 1]
        require(len(out) < 2, "A second strike forfeits the game, and only one player can do that.")
        strikes = replace(Strikes() if changed.turn else self, struck=tuple(seat for seat in SEATS if counts[seat]))
        return strikes, Outcome(out[0].other, f"{out[0]} forfeits by a second miss", "miss") if out else None

    def after_move(self) -> Strikes:
        return Strikes(self.struck)

    def told(self, turn: Seat, deed: str) -> str:
        """The sentence for a move. The deed is such as "picks the T"."""
        return f"By {turn.other}'s choice, {turn} {deed}." if self.choosing else f"{turn} {deed}."

    def label(self, step: str) -> str:
        return f"{step}, missed" if self.choosing else step

    def panel(self, seat: Seat, items: tuple[Item, ...] = ()) -> Panel:
        return Panel("Missed once" if seat in self.struck else "", items)
