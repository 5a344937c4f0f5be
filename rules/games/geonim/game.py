"""The rules of Geonim."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from pydantic import field_validator

from rules.chance import Chance
from rules.events import Ambiguous, Event, Unreadable, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.games.geonim.outline import KINDS, Numbers, Outline, checked_map
from rules.games.geonim.picture import outline_board, pieces_sheet
from rules.games.geonim.seeded import seeded_outline
from rules.messages import words
from rules.observation import Piece
from rules.parts.opening import STUDY_SECONDS, TURN_SECONDS, ChallengerSetup, opening
from rules.parts.strikes import Strikes
from rules.reading import Message, Names, named_twice
from rules.scene import Scene, Sheet
from rules.seats import Pair, Seat, View
from rules.setup import option
from rules.wording import counted, listed, spaced

NAMES = Names("one piece", {kind: kind for kind in KINDS.values()} | {"rhombus": "diamond", "trapezoid": "trapezium"})
FORMS = {2: "2 triangles that share an edge", 3: "3 triangles joined by edges", 6: "the 6 triangles around a point"}
_RANGE = re.compile(r"\d[\s*_`]*(?:[-‐‑‒–—―−→]|to|thr(?:ough|u)|\.\.)[\s*_`>.]*\d", re.IGNORECASE)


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
    numbers: Numbers

    def __str__(self) -> str:
        return f"{self.kind} {spaced(self.numbers)}".strip()


def _move(kind: str | None, numbers: Sequence[int]) -> GeonimMove:
    return GeonimMove(kind or KINDS.get(len(numbers), ""), tuple(sorted(numbers)))


@dataclass(frozen=True, kw_only=True)
class Geonim(Game[GeonimSetup, GeonimMove]):
    usual_seconds = TURN_SECONDS
    latest_revision = 2

    outline: Outline = field(default_factory=lambda: Outline(()))
    placed: tuple[tuple[Seat, Numbers], ...] = ()
    strikes: Strikes = field(default_factory=Strikes)

    def begin(self) -> AnyGame:
        game = replace(self, outline=Outline.read(self.setup.board or ""))
        return opening(game, self.setup.challenger, board_for=STUDY_SECONDS)

    @property
    def _owners(self) -> dict[int, Seat]:
        return {number: owner for owner, numbers in self.placed for number in numbers}

    def awaited(self) -> Mapping[Seat, Prompt]:
        return self.strikes.awaited(self.turn, Prompt("place a piece", "diamond 1 2", TURN_SECONDS))

    def read(self, seat: Seat, text: str) -> GeonimMove:
        self.require_turn(seat)
        message = Message(re.sub(r"\bthr(?:ough|u)\b", "to", text, flags=re.IGNORECASE))
        message.skip(
            "triangles", "cover", "covers", "covering", "over", "number", "numbers", "#", "+", "fill", "tile", "tiles"
        )
        if len(list(filter(str.isdigit, message.words))) == 1:
            message.skip("only", "single", "small", "little", "lil", "tiny", "🔺", "🔻", "▲", "▼")
        kind, numbers = message.maybe(NAMES), message.numbers()
        if not numbers:
            message.fault("Name the numbers of the triangles that the piece covers.")
        message.done()
        move = _move(kind, numbers)
        if self._faults(move) and (ranged := words.with_ranges(text)) != text:
            whole = _move(kind, Message(ranged).numbers())
            if kind and KINDS.get(len(whole.numbers)) == kind != KINDS.get(len(numbers)):
                return whole
            if not self._faults(whole):
                raise Unreadable(f"Name every triangle that the piece covers. Did you mean {whole}?")
        if len(numbers) == 2 and _RANGE.search(text):
            self._refuse_a_range(move, kind)
        return move

    def _refuse_a_range(self, ends: GeonimMove, kind: str | None) -> None:
        """`1-3` may mean 1 and 3, or 1, 2 and 3."""
        first, last = ends.numbers
        if not 2 <= last - first < max(KINDS) or self._faults(whole := _move(kind, range(first, last + 1))):
            return
        if self._faults(ends):
            raise Unreadable(f"Name every triangle that the piece covers. Did you mean {whole}?")
        raise Ambiguous(f"This could be {ends} or {whole}.")

    def move_words(self, seat: Seat) -> Iterable[str]:
        return (*NAMES.meanings, "tri", "dia", "trap", "hex")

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

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(number): Piece(owner) for number, owner in self._owners.items()}

    def scene(self, view: View) -> Scene:
        label = self.strikes.label(f"Move {len(self.placed) + 1}")
        board = outline_board(self.outline, self.placed)
        return Scene(label, (board,), panels=Pair.of(self.strikes.panel), notes=("The last piece wins.",))

    def sheets(self, view: View) -> list[Sheet]:
        return [pieces_sheet()]
