"""A position that holds another game: an opening step, or a series."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from rules.events import Event, Illegal
from rules.game import AnyGame, Game, SetupT, Step
from rules.observation import Piece
from rules.reach import OVERRULE
from rules.scene import Sheet
from rules.seats import Pair, Seat, View


@dataclass(frozen=True, kw_only=True)
class Wrapper(Game[SetupT, Any]):
    """It forwards nothing by hand: the referee takes each line down to the game that it is for.

    The host's points and commands always go to the inner game. A turn does only while that game is `in_play`.
    """

    @property
    @abstractmethod
    def inner(self) -> AnyGame | None: ...

    @abstractmethod
    def around(self, inner: AnyGame, events: Sequence[Event], is_turn: bool) -> Step:
        """This position, once the inner game has become that one, by a player's turn or by the host's ruling."""

    def with_turn(self, seat: Seat) -> Self:
        """This step, once the host has said that this player is awaited."""
        raise Illegal("The setup decides who takes this step. Give /turn once the opening is over.", OVERRULE)

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {}


@dataclass(frozen=True, kw_only=True)
class Prelude(Wrapper[SetupT]):
    """A step that comes before a game begins."""

    game: AnyGame

    @property
    def inner(self) -> AnyGame:
        return self.game

    def around(self, inner: AnyGame, events: Sequence[Event], is_turn: bool) -> Step:
        return inner if inner.outcome else replace(self, game=inner), events

    def scores(self, view: View) -> Pair[float] | None:
        return self.game.scores(view)

    def sheets(self, view: View) -> Sequence[Sheet]:
        return self.game.sheets(view)
