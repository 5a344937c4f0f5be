"""The rules of Geonim."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from pydantic import field_validator

from rules.cells import Numbered
from rules.chance import Chance
from rules.events import Event, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.games.geonim.outline import KINDS, Outline, TriangleNumbers, checked_map
from rules.games.geonim.picture import outline_board, pieces_sheet
from rules.games.geonim.seeded import seeded_outline
from rules.moves.message import named_twice
from rules.moves.shapes import (
    Joining,
    MoveShape,
    Numbers,
    OneOf,
    Parts,
    Several,
    Typed,
    Words,
    word,
)
from rules.moves.tokens import DASH
from rules.observation import Piece
from rules.parts.opening import STUDY_SECONDS, TURN_SECONDS, ChallengerSetup, opening
from rules.parts.strikes import Strikes
from rules.reach import PLAIN, Overruled, Reach
from rules.scene import Scene, Sheet
from rules.seats import Pair, Seat, View
from rules.setup import option
from rules.wording import counted, listed, spaced

PIECES = Words(
    KINDS.values(), {"rhombus": "diamond", "trapezoid": "trapezium"}, what="piece", kind="name", may_be_cut=True
)
FORMS = {2: "2 triangles that share an edge", 3: "3 triangles joined by edges", 6: "the 6 triangles around a point"}


class GeonimSetup(ChallengerSetup):
    board: str | None = option(
        None,
        "A map of ^ and v (triangles, which alternate) and . (none). Without it, the seed draws 42 to 50 triangles.",
        marks={"^v": "triangle", ".": "none"},
        secret=True,
    )

    @field_validator("board")
    @classmethod
    def _is_a_map(cls, board: str) -> str:
        return checked_map(board)

    def resolved(self, chance: Chance) -> Self:
        return self.model_copy(update={"board": self.board or seeded_outline(chance).as_map()})

    def doubts(self) -> list[str]:
        if self.board is None:
            return []
        outline, doubts = Outline.read(self.board), []
        if outline.is_symmetric():
            doubts.append("The outline is symmetric, so a player may win just by mirroring the opponent.")
        if outline.grid.width > 26 or outline.grid.height > 10:
            doubts.append("The outline is so large that its numbers will be hard to read. Look at its picture first.")
        return doubts


class GeonimMove(NamedTuple):
    kind: str
    numbers: TriangleNumbers

    def __str__(self) -> str:
        return f"{self.kind} {spaced(self.numbers)}".strip()


def _move(kind: str | None, numbers: Sequence[int]) -> GeonimMove:
    return GeonimMove(kind or KINDS.get(len(numbers), ""), tuple(sorted(numbers)))


def _from_ends(kind: str, first: int, _: str, last: int) -> GeonimMove:
    """The piece's name says whether `1-3` means 1 and 3, or 1, 2 and 3."""
    return _move(kind, range(first, last + 1) if KINDS.get(last - first + 1) == kind else (first, last))


_NUMBERS, _OVER = Several(Numbers(), 1, 40), Joining("on", "at", "over", "covering")
MOVES = OneOf(
    Parts(PIECES, _OVER, Joining("triangles"), _NUMBERS, make=_move),
    Parts(Joining("triangles"), _NUMBERS, make=lambda numbers: _move(None, numbers)),
    Typed(
        Parts(
            PIECES,
            _OVER,
            Numbers(),
            word(DASH, "thru", "to"),
            Numbers(),
            make=_from_ends,
            in_order=True,
        )
    ),
)


@dataclass(frozen=True, kw_only=True)
class Geonim(Game[GeonimSetup, GeonimMove]):
    usual_seconds = TURN_SECONDS
    search_pace = 20_000
    latest_revision = 2

    outline: Outline = field(default_factory=lambda: Outline(()))
    placed: tuple[tuple[Seat, TriangleNumbers], ...] = ()
    strikes: Strikes = field(default_factory=Strikes)

    def begin(self) -> AnyGame:
        game = replace(self, outline=Outline.read(self.setup.board or ""))
        return opening(game, self.setup.challenger, board_for=STUDY_SECONDS)

    @property
    def _owners(self) -> dict[int, Seat]:
        return {number: owner for owner, numbers in self.placed for number in numbers}

    def awaited(self) -> Mapping[Seat, Prompt]:
        return self.strikes.awaited(self.turn, Prompt("place a piece", "diamond 1 2", TURN_SECONDS))

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return MOVES

    def play(self, seat: Seat, move: GeonimMove, took: int | None) -> Step:
        refuse_any(self._faults(move), "place")
        event = Event(
            self.strikes.told(self.turn, f"places a {move.kind} on {listed(move.numbers)}"),
            "chosen" if self.strikes.choosing else "place",
            move.numbers,
        )
        placed = (*self.placed, (self.turn, move.numbers))
        game = replace(self, placed=placed, turn=self.turn.other, strikes=self.strikes.after_move())
        if len(game._owners) == len(self.outline.triangles):
            game = game.won_by(self.turn, f"the last piece is {self.turn}'s", "last")
        return game, [event]

    def _faults(self, move: GeonimMove) -> list[str]:
        numbers, owners, last = move.numbers, self._owners, len(self.outline.triangles)
        size = len(numbers)
        no_such_piece = f"No piece covers {size} triangles: a piece covers {listed(KINDS, 'or')}."
        if size > 2 * max(KINDS):
            return [no_such_piece]
        faults = [f"There is no triangle {n}: they run from 1 to {last}." for n in numbers if not 1 <= n <= last]
        faults += named_twice(numbers, "Triangle")
        if size not in KINDS:
            faults.append(no_such_piece)
        elif not faults and numbers not in self.outline.pieces:
            faults.append(f"{listed(numbers)} make no {KINDS[size]}, which is {FORMS[size]}.")
        if move.kind and move.kind != KINDS.get(size):
            needed = next(count for count, kind in KINDS.items() if kind == move.kind)
            faults.append(f"A {move.kind} covers {counted(needed, 'triangle')}, and this names {size}.")
        return faults + [f"Triangle {n} is already under {owners[n]}'s piece." for n in numbers if n in owners]

    def miss(self, seat: Seat) -> Step:
        strikes, outcome, event = self.strikes.after_miss(self.turn, self.revision)
        return replace(self, strikes=strikes, outcome=outcome), [event]

    def moves(self, seat: Seat) -> Iterable[GeonimMove]:
        covered = set(self._owners)
        return (GeonimMove(KINDS[len(piece)], piece) for piece in self.outline.pieces if covered.isdisjoint(piece))

    def search_key(self) -> Hashable:
        return self.turn, self.strikes.choosing, self.setup.board, frozenset(self._owners)

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(number): Piece(owner) for number, owner in self._owners.items()}

    def counters(self, view: View) -> Mapping[str, int]:
        return self.strikes.counters()

    def overrulable(self) -> Reach:
        return Reach(Numbered(len(self.outline.triangles)), also=dict.fromkeys(KINDS.values(), PLAIN))

    def overruled(self, changed: Overruled) -> Step:
        pieces = {number: at for at, (_, numbers) in enumerate(self.placed) for number in numbers}
        groups = changed.groups(lambda triangle: pieces[triangle.col + 1])
        placed = tuple((piece.player, tuple(sorted(cell.col + 1 for cell in cells))) for piece, cells in groups)
        strikes, outcome = self.strikes.overruled(changed)
        game = replace(self, placed=placed, turn=changed.turn or self.turn, strikes=strikes, outcome=outcome)
        if outcome or len(changed.pieces) < len(self.outline.triangles):
            return game, []
        return game.won_by(placed[-1][0], f"the last piece is {placed[-1][0]}'s", "last"), []

    def scene(self, view: View) -> Scene:
        label = self.strikes.label(f"Move {len(self.placed) + 1}")
        board = outline_board(self.outline, self.placed)
        return Scene(label, (board,), panels=Pair.of(self.strikes.panel), notes=("The last piece wins.",))

    def sheets(self, view: View) -> list[Sheet]:
        return [pieces_sheet()]
