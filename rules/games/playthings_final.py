"""The Final of Playthings of the Past, by Zero: the same game with another deck, more reserves, and items."""

from collections.abc import Mapping
from typing import ClassVar

from rules.games.playthings.game import Playthings
from rules.games.playthings.opening import Order, Redraws, StartingHand, Target, Trades
from rules.games.playthings.setup import FinalSetup
from rules.setup import Setup


class PlaythingsFinal(Playthings):
    opening = (Trades, Order, Target, StartingHand, Redraws)
    cited_as: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def setup_model(cls) -> type[Setup]:
        return FinalSetup


GAME = PlaythingsFinal
