"""The Final of Playthings of the Past, by Zero: the same game with another deck, more reserves, and items."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rules.games.playthings.game import Playthings
from rules.games.playthings.opening import Order, Redraws, StartingHand, Target, Trades
from rules.games.playthings.setup.editions import RALLY_ITEM, REWIND, STARTER, TRADE, FinalSetup
from rules.seats import SEATS, Seat
from rules.setup import Setup, with_time_option
from rules.wording import listed

_ITEM_NAMES = {TRADE: "Trade", STARTER: "Starter", RALLY_ITEM: "Rally", REWIND: "Time Rewind"}


class PlaythingsFinal(Playthings):
    opening = (Trades, Order, Target, StartingHand, Redraws)
    has_items = True
    cited_as: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def setup_model(cls) -> type[Setup]:
        return with_time_option(FinalSetup, cls.usual_seconds)

    def briefing(self) -> Sequence[str]:
        return [self._holdings(seat) for seat in SEATS]

    def _holdings(self, seat: Seat) -> str:
        names = [name for item, name in _ITEM_NAMES.items() if item in self.setup.items_of(seat)]
        if not names:
            return f"{seat} holds no item."
        return f"{seat} holds the {'item' if len(names) == 1 else 'items'} {listed(names)}."


GAME = PlaythingsFinal
