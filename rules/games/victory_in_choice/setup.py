"""The setup of a series, which holds each game's setup under that game's id."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import create_model, model_validator

from rules import catalogue
from rules.chance import Chance
from rules.games.victory_in_choice.menu import GAMES, title
from rules.parts.opening import TURN_SECONDS
from rules.seats import Seat
from rules.setup import ScaledSetup, Setup, option, time_option, with_inherited_limit
from rules.timing import OWN, TurnSeconds


def _without_challenger(model: type[Setup]) -> type[Setup]:
    class InSeries(model):  # type: ignore[misc, valid-type]
        # The series says who the Challenger is. To pydantic a class variable is no key, so no setup can.
        challenger: ClassVar[None] = None
        turn_seconds: TurnSeconds = time_option(OWN, "This game's time for a turn; own follows the series.")

        @model_validator(mode="before")
        @classmethod
        def _holds_keys(cls, given: Any) -> Any:
            if not isinstance(given, Mapping):
                raise ValueError("it must hold the game's own keys, each indented on a line below it")
            return given

    return InSeries


def _field(game_id: str) -> str:
    return game_id.replace("-", "_")


class _OwnKeys(ScaledSetup):
    usual_seconds = TURN_SECONDS

    bouts_to_win: int = option(3, "How many games win the series: 1 to 4.", ge=1, le=len(GAMES) // 2)
    turn_seconds: TurnSeconds = time_option(OWN, "The time for an ordinary turn in every game; own keeps each game's.")

    def held(self, game_id: str) -> Setup:
        setup: Setup = getattr(self, _field(game_id))
        return setup

    def for_bout(self, game_id: str, challenger: Seat) -> Setup:
        """The very setup that the game has when it runs alone."""
        model = catalogue.game_class(game_id).setup_model()
        keys = self.held(game_id).plain() | {"challenger": challenger.value}
        return model.checked(with_inherited_limit(keys, self.turn_seconds))

    def with_turn_seconds(self, seconds: int | None) -> Self:
        """The new limit holds for every game, even one that had its own."""
        following = {_field(game): self.held(game).model_copy(update={"turn_seconds": OWN}) for game in GAMES}
        return super().with_turn_seconds(seconds).model_copy(update=following)

    def resolved(self, chance: Chance) -> Self:
        return self.model_copy(update={_field(game_id): self.held(game_id).resolved(chance) for game_id in GAMES})

    def doubts(self) -> list[str]:
        return [f"{title(game_id)}: {doubt}" for game_id in GAMES for doubt in self.held(game_id).doubts()]


def _game_keys() -> dict[str, Any]:
    keys = {}
    for game_id in GAMES:
        model = _without_challenger(catalogue.game_class(game_id).setup_model())
        keys[_field(game_id)] = (
            model,
            option({}, f"The setup of {title(game_id)}.", alias=game_id, validate_default=True),
        )
    return keys


class SeriesSetup(create_model("GameKeys", __base__=Setup, **_game_keys()), _OwnKeys):  # type: ignore[misc]
    """Its own keys, and then one for each game of the menu."""
