"""What a match holds, and the changes to it that the opening steps and the turns share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from rules.events import Event
from rules.game import Game, Step
from rules.games.playthings.cards.glossary import described
from rules.games.playthings.cards.kinds import Deck
from rules.games.playthings.cards.piles import Pile
from rules.games.playthings.pictures.card_sheets import card_sheet
from rules.games.playthings.rules.actions import Turn, Use
from rules.games.playthings.rules.snapshot import Snapshot
from rules.games.playthings.rules.working_board import Terms
from rules.games.playthings.setup.editions import RALLY_ITEM, REWIND, STARTER, PlaythingsSetup
from rules.observation import Piece, Term
from rules.reach import for_each
from rules.seats import DMO, EC, Pair, Seat, View
from rules.wording import signed

_NOT_DEALT = Snapshot({}, Pair(Pile(DMO, ()), Pile(EC, ())))


@dataclass(frozen=True, kw_only=True)
class State(Game[PlaythingsSetup, Turn | Use]):
    has_items: ClassVar[bool] = False

    deck: Deck = field(default_factory=Deck, compare=False)
    terms: Terms = Terms(0, False, 0, {})  # noqa: RUF009
    table: Snapshot = _NOT_DEALT
    reserves: Pair[int] = Pair(0, 0)  # noqa: RUF009
    periods_charged: int = 0
    rewinds: Pair[bool] = Pair(False, False)  # noqa: RUF009
    starts: tuple[Snapshot, ...] = ()
    """How the last few turns began, this one included."""
    recap: str = ""
    """The last turn in brief, until anything else happens."""

    @property
    def chooser(self) -> Seat:
        """Who makes the opening choices."""
        return EC if STARTER in self.setup.items_of(EC) else DMO

    def aiming_at(self, target: int) -> Self:
        return replace(self, terms=replace(self.terms, target=target))._with_points(self.points)

    def started(self) -> Step:
        second = self.turn.other
        table = self.table.with_pile(self.table.piles[second]._replace(first_turn_rally=True))._replace(number=1)
        events = [Event(f"{second} goes second, and so gets a Rally for their first turn.", "rally")]
        if self.terms.first_moving_turn > 1:
            text = f"The setup cycle begins: nothing may move before turn {self.terms.first_moving_turn}."
            events.append(Event(text, "setup-cycle"))
        return replace(self, table=table, starts=(table,)), events

    def award(self, seat: Seat, points: int) -> tuple[Self, list[Event]]:
        event = Event(f"The host awards {seat} {signed(points)}.", "award")
        return self._with_points(self.points.add(seat, points)), [event]

    def _with_points(self, points: Pair[int]) -> Self:
        leader = points.leader()
        game = replace(self, points=points, table=self.table._replace(led_last=leader or self.table.led_last), recap="")
        ahead = game.table.led_last
        return game._reached(ahead) if ahead and 0 < self.terms.target <= points[ahead] else game

    def _reached(self, winner: Seat) -> Self:
        points = f"{self.points[winner]} to {self.points[winner.other]}"
        return self.won_by(winner, f"first to the target of {self.terms.target}, by {points}", "end")

    def glossary(self) -> Mapping[str, Term]:
        cards = self.deck.kinds.items()
        return {name: Term(described(card), card_sheet(self.setup, self.deck, card)) for name, card in cards}

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(cell): Piece(unit.owner, unit.card.name) for cell, unit in self.table.units.items()}

    def counters(self, view: View) -> Mapping[str, int]:
        rallies = Pair.of(lambda seat: self.table.piles[seat].has_rally_item)
        items = for_each(RALLY_ITEM, rallies) | for_each(REWIND, self.rewinds) if self.has_items else {}
        return for_each("reserves", self.reserves) | items

    def hands(self, view: View) -> Pair[Sequence[str]]:
        return Pair.of(lambda seat: list(self.table.piles[seat].held))
