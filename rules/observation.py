"""All that one viewer sees of a position. Everything outside the rules looks at a game through this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rules.scene import Scene, Sheet
from rules.seats import Pair, Seat, View

if TYPE_CHECKING:
    from rules.game import AnyGame


class Piece(NamedTuple):
    owner: Seat | None
    name: str | None = None


class Button(NamedTuple):
    """At the desk, a click on it adds one of the game's own commands to the line."""

    row: str
    label: str
    line: str


class Term(NamedTuple):
    """Something that players may ask about by name, such as a card."""

    text: str
    sheet: Sheet | None = None


class Observation:
    """Each part is worked out when it is first asked for. None stands for what the viewer may not see.

    Where one game holds another, as an opening step or a series does, the outer one draws the scene and keeps the
    score, and what lies on the table is the innermost one's.
    """

    def __init__(self, game: AnyGame, view: View) -> None:
        self._game, self._view = game, view
        self._innermost = game
        while self._innermost.inner:
            self._innermost = self._innermost.inner

    @cached_property
    def scene(self) -> Scene:
        """With what no game need say: its scores, and that it is over."""
        scene = self._game.scene(self._view)
        scores = scene.scores or (self.scores if self._game.draws_scores else None)
        return replace(scene, label="Final board" if self._game.outcome else scene.label, scores=scores)

    @cached_property
    def scores(self) -> Pair[float] | None:
        return self._game.scores(self._view)

    @cached_property
    def cells(self) -> Mapping[str, Piece]:
        return self._innermost.cells(self._view)

    @cached_property
    def hands(self) -> Pair[Sequence[str] | None] | None:
        return self._innermost.hands(self._view)

    @cached_property
    def counters(self) -> Mapping[str, float | str | None]:
        return self._innermost.counters(self._view)

    @cached_property
    def piles(self) -> Mapping[str, Sequence[str | None]]:
        return self._innermost.piles(self._view)

    @property
    def hints(self) -> Sequence[str]:
        """What helps the host to judge. Nobody else gets any."""
        is_of_use = self._view is View.HOST and not (self._game.inner and self._game.outcome)
        return self._game.in_play.hints() if is_of_use else ()

    @property
    def buttons(self) -> Sequence[Button]:
        return self._innermost.buttons() if self._view is View.HOST and not self._game.outcome else ()

    @property
    def briefing(self) -> Sequence[str]:
        return self._innermost.briefing()

    @property
    def glossary(self) -> Mapping[str, Term]:
        return self._innermost.glossary()

    @property
    def sheets(self) -> Sequence[Sheet]:
        return self._game.sheets(self._view)
