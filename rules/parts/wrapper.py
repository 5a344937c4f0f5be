"""A position that holds another game: an opening step, or a series."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeVar

from rules.events import Event
from rules.game import AnyGame, Button, Game, Piece, Price, Prompt, SetupT, Step
from rules.scene import Sheet
from rules.seats import Pair, Seat, View

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Wrapper(Game[SetupT, Any]):
    """Forwards every hook of `Game`, so that none is forgotten.

    What is shown, and the host's points and commands, always come from the inner game. A turn is the inner game's
    only while it `is_playing`; until then it is the wrapper's own.
    """

    @property
    @abstractmethod
    def inner(self) -> AnyGame | None: ...

    @abstractmethod
    def around(self, inner: AnyGame, events: Sequence[Event]) -> Step:
        """This position, once the inner game has become that one through those events."""

    @property
    def is_playing(self) -> bool:
        return False

    def ask(self, question: Callable[[AnyGame], T]) -> T:
        assert self.inner
        return question(self.inner)

    def passed_on(self, act: Callable[[AnyGame], Step]) -> Step:
        return self.around(*self.ask(act))

    # The turn. A subclass that has steps of its own replaces the first four, and calls these for the inner game's.

    def awaited(self) -> Mapping[Seat, Prompt]:
        return self.ask(lambda game: game.awaited())

    def read(self, seat: Seat, text: str) -> Any:
        return self.ask(lambda game: game.read(seat, text))

    def play(self, seat: Seat, move: Any, took: int | None) -> Step:
        return self.passed_on(lambda game: game.play(seat, move, took))

    def moves(self, seat: Seat) -> Iterable[Any]:
        return self.ask(lambda game: game.moves(seat))

    def miss(self, seat: Seat) -> Step:
        return self.passed_on(lambda game: game.miss(seat)) if self.is_playing else super().miss(seat)

    def remedy(self, seat: Seat, text: str, took: int | None, choice: str) -> str:
        if self.is_playing:
            return self.ask(lambda game: game.remedy(seat, text, took, choice))
        return super().remedy(seat, text, took, choice)

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        if self.is_playing:
            return self.passed_on(lambda game: game.enforce(seat, remedy, took))
        return super().enforce(seat, remedy, took)

    def forfeit(self, seat: Seat) -> Step:
        return self.passed_on(lambda game: game.forfeit(seat)) if self.is_playing else super().forfeit(seat)

    def timeout_cancels_slip(self) -> bool:
        return not self.is_playing or self.ask(lambda game: game.timeout_cancels_slip())

    def price_of_retry(self, seat: Seat, took: int | None) -> Price | None:
        return self.ask(lambda game: game.price_of_retry(seat, took)) if self.is_playing else None

    def rephrase(self, seat: Seat, text: str) -> Iterable[str]:
        return self.ask(lambda game: game.rephrase(seat, text)) if self.is_playing else ()

    def move_words(self, seat: Seat) -> Iterable[str]:
        return self.ask(lambda game: game.move_words(seat)) if self.is_playing else ()

    def improvise(self, seat: Seat, random: Random) -> str:
        if self.is_playing:
            return self.ask(lambda game: game.improvise(seat, random))
        return super().improvise(seat, random)

    def hints(self) -> Sequence[str]:
        return self.ask(lambda game: game.hints()) if self.is_playing and not self.outcome else ()

    # The table.

    def award(self, seat: Seat, points: int) -> Step:
        return self.passed_on(lambda game: game.award(seat, points))

    def read_command(self, text: str, seat_named: Callable[[str], Seat | None]) -> str:
        return self.inner.read_command(text, seat_named) if self.inner else text

    def command(self, text: str) -> Step:
        return self.passed_on(lambda game: game.command(text)) if self.inner else super().command(text)

    def scores(self, view: View) -> Pair[float] | None:
        return self.inner.scores(view) if self.inner else None

    def cells(self, view: View) -> Mapping[str, Piece]:
        return self.inner.cells(view) if self.inner else {}

    def hands(self, view: View) -> Pair[Sequence[str] | None] | None:
        return self.inner.hands(view) if self.inner else None

    def counters(self, view: View) -> Mapping[str, float | None]:
        return self.inner.counters(view) if self.inner else {}

    def piles(self, view: View) -> Mapping[str, Sequence[str | None]]:
        return self.inner.piles(view) if self.inner else {}

    def buttons(self) -> Sequence[Button]:
        return self.inner.buttons() if self.inner else ()

    def bout(self) -> tuple[str, AnyGame] | None:
        return self.inner.bout() if self.inner else None

    def briefing(self) -> Sequence[str]:
        return self.inner.briefing() if self.inner else ()

    def glossary(self) -> Mapping[str, str]:
        return self.inner.glossary() if self.inner else {}

    def sheet_of(self, name: str) -> Sheet | None:
        return self.inner.sheet_of(name) if self.inner else None

    def sheets(self, view: View) -> Sequence[Sheet]:
        return self.inner.sheets(view) if self.inner else ()


@dataclass(frozen=True, kw_only=True)
class Prelude(Wrapper[SetupT]):
    """A step that comes before a game begins."""

    game: AnyGame

    @property
    def inner(self) -> AnyGame:
        return self.game

    def around(self, inner: AnyGame, events: Sequence[Event]) -> Step:
        return inner if inner.outcome else replace(self, game=inner), events
