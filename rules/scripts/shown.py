"""What a script has put in the picture, and the same as a `Table`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.cells import Cell, Grid, Hexes
from rules.scripts.reports import BoardChange, BoardHeading, PieceLooks, ShownValue, TableChange
from rules.seats import SEATS, Pair, Seat, View
from rules.table.layout import Place, Spot, TableBoard
from rules.table.state import LastMove, Paint, Table, TablePiece, tidy_number

SCORE = "score"
MOST_CELLS_MARKED = 16
LETTERS_FOR_A_FRAME = 10


class ShownBoard(NamedTuple):
    heading: BoardHeading
    pieces: Mapping[str, PieceLooks]
    paint: Mapping[str, tuple[str, str]]


@dataclass(frozen=True, eq=False)
class Shown:
    """A playtest makes millions of these and looks at few, so the table is built only when it is asked for."""

    values: tuple[ShownValue, ...] = ()
    boards: Mapping[int, ShownBoard] = field(default_factory=dict)
    changed: tuple[tuple[int, str], ...] = ()
    """The cells, each with its board's number, that the room has just seen change."""
    moved: tuple[int, str, str] | None = None
    """If that change is one piece's move: its board, and from where to where."""

    def after(self, change: TableChange) -> Shown:
        """It raises ValueError for a change that the language would never report."""
        boards = {each.number: self._changed_board(each) for each in change.boards}
        seen = [found for each in change.boards for found in self._public_changes(each, boards[each.number])]
        changed = tuple((number, cell) for number, cell, _, _ in seen) if len(seen) <= MOST_CELLS_MARKED else ()
        return Shown(change.values, boards, changed, _one_move_in(seen) if 2 <= len(seen) <= 3 else None)

    def _changed_board(self, change: BoardChange) -> ShownBoard:
        old = self.boards.get(change.number)
        heading = change.heading or (old and old.heading)
        if not heading or not _cells_of(heading).issuperset((*change.pieces, *(change.paint or ()))):
            raise ValueError("it is not on a board")
        pieces = {**old.pieces} if old else {}
        for cell, looks in change.pieces.items():
            if looks:
                pieces[cell] = looks
            else:
                pieces.pop(cell, None)
        return ShownBoard(heading, pieces, change.paint if change.paint is not None else old.paint if old else {})

    def _public_changes(
        self, change: BoardChange, now: ShownBoard
    ) -> Iterator[tuple[int, str, PieceLooks | None, PieceLooks | None]]:
        """They are worked out from what the room sees before and after, so a mark or an arrow can tell it no more."""
        old = self.boards.get(change.number)
        if not old or now.heading.seen_by is not View.PUBLIC or old.heading.seen_by is not View.PUBLIC:
            return
        painted = () if change.paint is None else (c for c in now.paint if now.paint[c] != old.paint.get(c))
        for cell in sorted({*change.pieces, *painted}):
            was, new = _as_public(old.pieces.get(cell)), _as_public(now.pieces.get(cell))
            if was != new or now.paint.get(cell) != old.paint.get(cell):
                yield change.number, cell, was, new

    @cached_property
    def names(self) -> dict[int, str]:
        """What stands before a cell of each board, in the host's commands and the JSON answer."""
        names: dict[int, str] = {}
        for place, (number, board) in enumerate(self.boards.items(), 1):
            name = board.heading.title or f"board {place}"
            while name.lower() in map(str.lower, names.values()):
                name = f"{name} {place}"
            names[number] = name if len(self.boards) > 1 else ""
        return names

    def letters(self) -> int:
        """How much the picture must write beside its boards, where the key has each long name once."""
        texts = [text for *_, value in self.values for text in (value if isinstance(value, tuple) else [str(value)])]
        names = {text for b in self.boards.values() for piece in b.pieces.values() for text in (piece.name, piece.note)}
        names |= {text for board in self.boards.values() for _, text in board.paint.values()}
        return sum(len(text) + LETTERS_FOR_A_FRAME for text in (*texts, *names))

    def changed_spots(self) -> list[str]:
        return [f"{self.names[number]} {cell}" if len(self.boards) > 1 else cell for number, cell in self.changed]

    def scores(self, view: View) -> Pair[float] | None:
        """None unless the viewer sees both."""
        found = {each.holder: each for each in self.values if each.name == SCORE and each.holder}
        dmo, ec = (found[seat.value].value if seat.value in found else None for seat in SEATS)
        if not (isinstance(dmo, int | float) and isinstance(ec, int | float)):
            return None
        audience = {"public": View.PUBLIC, "host": View.HOST}.get(found["dmo"].seen_by, View.SPECTATOR)
        return Pair(tidy_number(dmo + 0), tidy_number(ec + 0)) if view.hears(audience) else None

    @cached_property
    def table(self) -> Table:
        table = Table(last_moves=tuple(self._last_moves()))
        for holder, name, seen_by, value in self.values:
            table = table.with_value(Place(name, Seat(holder) if holder else None), value, seen_by)
        for number, (heading, pieces, paint) in self.boards.items():
            missing = frozenset(map(Cell.named, heading.missing))
            table = table.with_board(
                self.names[number],
                TableBoard(_grid_of(heading), missing, heading.title, heading.seen_by),
                {Cell.named(cell): _table_piece(looks, (number, cell)) for cell, looks in pieces.items()},
                {Cell.named(cell): Paint(*each) for cell, each in paint.items()},
            )
        return table

    def _last_moves(self) -> Iterator[LastMove]:
        if self.moved:
            number, *cells = self.moved
            start, end = (Spot(self.names[number], Cell.named(cell)) for cell in cells)
            yield LastMove(start, end)


def _as_public(looks: PieceLooks | None) -> PieceLooks | None:
    if looks is None or looks.unseen:
        return None
    return looks._replace(name="") if looks.hidden else looks


def _one_move_in(
    changes: list[tuple[int, str, PieceLooks | None, PieceLooks | None]],
) -> tuple[int, str, str] | None:
    moves = [
        (number, start, end)
        for number, start, gone, left in changes
        for other, end, _, come in changes
        if gone and not left and come == gone and number == other
    ]
    return moves[0] if len(moves) == 1 else None


def _table_piece(looks: PieceLooks, origin: tuple[int, str]) -> TablePiece:
    owner, name, colour, shape, note, hidden, unseen = looks
    return TablePiece(owner, name, hidden, unseen, colour, shape, note, shows_looks=True, origin=origin)


def _grid_of(heading: BoardHeading) -> Grid:
    return Hexes.of((heading.rows + 1) // 2) if heading.has_hexes else Grid(heading.columns, heading.rows)


@lru_cache(maxsize=16)
def _cells_of(heading: BoardHeading) -> frozenset[str]:
    return frozenset(map(str, _grid_of(heading))) - set(heading.missing)
