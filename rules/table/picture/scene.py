"""The table as a scene: its boards with their pieces, and the counters and piles around them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.cells import Cell
from rules.scene import Board, Fill, Item, Label, Mark, Panel, Scene, Sheet, Token
from rules.seats import SEATS, Pair, Seat, View
from rules.table.layout import Layout
from rules.table.picture import mats
from rules.table.picture.marks import UNKNOWN, is_plain, length, marks_for
from rules.table.state import COLOURS, SHAPES, TablePiece
from rules.table.visible import VisibleTable
from rules.wording import counted

ROOM_FOR_LETTERS = 40
"""A piece can bear a label of this many letters, divided by the board's longer side."""
LONGEST_BORNE = 10
CROWDED = 15
"""On a larger board, marks have one letter where that will do."""
MOST_IN_KEY = 12
MOST_CAPTURES_NAMED = 12
COLOUR_MARKS = {
    "red": "R", "orange": "O", "yellow": "Y", "gold": "Go", "green": "Gn", "cyan": "C", "blue": "Bu", "purple": "Pu",
    "pink": "Pk", "brown": "Br", "white": "W", "grey": "Gy", "black": "Bk",
}  # fmt: skip
"""What a coloured piece bears, so that nothing is told by colour alone."""
NO_LINES: Pair[tuple[str, ...]] = Pair((), ())
_NOWHERE = Cell(0, 0)
_ASIDE = ((0.28, 0.28), (-0.28, 0.28), (-0.28, -0.28))


def table_scene(visible: VisibleTable, lines: Pair[tuple[str, ...]] = NO_LINES) -> Scene:
    """The picture, with some lines beside each player. With no board, the counters and piles take its place."""
    if not visible.layout.boards:
        panels = Pair.of(lambda seat: Panel(mats.time_left(visible, seat), lines=lines[seat]))
        return Scene("", mats.boards(visible), panels=panels, across=1)
    boards = _Boards(visible)

    def panel(seat: Seat) -> Panel:
        return Panel(
            mats.time_left(visible, seat), mats.items(visible, seat), (*_captured(visible, seat), *lines[seat])
        )

    return Scene("", boards.drawn(), None, Pair.of(panel), (*mats.items(visible, None), *boards.key()), boards.notes())


def sheets(layout: Layout) -> list[Sheet]:
    boards = tuple(
        Board(board.grid, missing=tuple(sorted(board.missing)), title=board.title or name)
        for name, board in layout.boards.items()
        if board.seen_by is View.PUBLIC
    )
    shown = [Item(Token(_NOWHERE, seat), f"the {seat.name}'s piece") for seat in SEATS]
    hidden = [Item(_hidden(seat), f"the {seat.name}'s, hidden") for seat in SEATS]
    neutral = Item(Token(_NOWHERE, "wood", shape="square"), "neutral"), Item(_hidden(None), _hidden_name(None))
    key = shown[0], hidden[0], shown[1], hidden[1], *neutral
    return [Sheet("The board" if len(boards) == 1 else "The boards", boards, key=key)] if boards else []


def _captured(visible: VisibleTable, seat: Seat) -> tuple[str, ...]:
    own = [piece for piece in visible.captured if piece.owner is seat]
    lost = Counter(piece.label or piece.description or ("hidden piece" if piece.hidden else "piece") for piece in own)
    names = [name if count == 1 else f"{name} ×{count}" for name, count in lost.items()]
    return (f"Lost: {', '.join(names[-MOST_CAPTURES_NAMED:])}",) if names else ()


class _Boards:
    def __init__(self, visible: VisibleTable) -> None:
        self.visible, grids = visible, [board.grid for board in visible.layout.boards.values()]
        self.pieces = [piece for there in visible.pieces.values() for piece in there]
        self.side = max(sum(grid.width for grid in grids[:2]), *(grid.height for grid in grids))
        labels = {piece.label for piece in self.pieces} - {""}
        # In a terminal, a hidden piece spends one of its three characters on the question mark.
        hidden = {piece.label for piece in self.pieces if piece.hidden}
        whole = {label for label in labels if length(label) <= (2 if label in hidden or self.side > CROWDED else 3)}
        self.marks = marks_for(labels, set(filter(is_plain, whole)), terse=self.side > CROWDED)

    def drawn(self) -> tuple[Board, ...]:
        return tuple(
            Board(
                board.grid,
                (*self._paint(name), *self._pieces(name)),
                tuple(sorted(board.missing)),
                title=board.title or name,
                name=name,
                click=f"{name} {{cell}}".lstrip(),
                compact=len(self.visible.layout.boards) > 1,
            )
            for name, board in self.visible.layout.boards.items()
        )

    def key(self) -> tuple[Item, ...]:
        hiders = {piece.owner for piece in self.pieces if piece.hidden}
        hidden = [Item(_hidden(owner), _hidden_name(owner)) for owner in (*SEATS, None) if owner in hiders]
        marks = [Item(Token(_NOWHERE, "white", self.marks[label]), label) for label in self._unclear()]
        is_any_unseen = any(piece.unseen for piece in self.pieces)
        unseen = [Item(Token(_NOWHERE, "grey", badge=UNKNOWN, letter=UNKNOWN), "unseen")] if is_any_unseen else []
        colours = [
            Item(Token(_NOWHERE, COLOURS[colour], mark), colour)
            for colour, mark in COLOUR_MARKS.items()
            if any(piece.colour == colour for piece in self.pieces)
        ]
        return (*marks[:MOST_IN_KEY], *colours, *hidden, *unseen)

    def notes(self) -> tuple[str, ...]:
        more = len(self._unclear()) - MOST_IN_KEY
        return (f"The key has no room for {counted(more, 'more label')}.",) if more > 0 else ()

    def _paint(self, board: str) -> Iterator[Mark]:
        """A colour with no text bears its name in small print, so that nothing is told by colour alone."""
        for spot, (colour, text) in sorted(self.visible.paint.items()):
            if spot.board == board:
                if colour:
                    yield Fill((spot.cell,), COLOURS[colour])
                is_small = spot in self.visible.pieces or not text
                yield Label(
                    spot.cell, text or colour, size=(0.62 if text else 0.45) if is_small else 1.1, is_high=is_small
                )

    def _pieces(self, board: str) -> Iterator[Mark]:
        for spot, (top, *beneath) in self.visible.pieces.items():
            if spot.board == board:
                yield from self._tokens(spot.cell, top, 0.68 if spot in self.visible.paint else 1)
                for piece, (across, down) in zip(beneath, _ASIDE, strict=False):
                    yield from (replace(t, nudge=(across, down)) for t in self._tokens(spot.cell, piece, 0.5))

    def _unclear(self) -> list[str]:
        """The labels whose marks need the key. A terminal shows marks even where a picture has room for labels."""
        marks = sorted(self.marks.items())
        return [
            label for label, mark in marks if mark != label and not (self._fits(label) and mark[0] == label[0].upper())
        ]

    def _fits(self, label: str) -> bool:
        return length(label) <= min(LONGEST_BORNE, ROOM_FOR_LETTERS // self.side) and is_plain(label)

    def _tokens(self, cell: Cell, piece: TablePiece, scale: float) -> Iterator[Token]:
        mark = self.marks.get(piece.label, "")
        if piece.hidden:
            token = replace(_hidden(piece.owner), cell=cell, letter=UNKNOWN + mark)
        else:
            shape = SHAPES.get(piece.shape) or ("disc" if piece.owner or piece.colour else "square")
            token = Token(cell, piece.owner or "wood", shape=shape, letter=UNKNOWN + mark if piece.unseen else mark)
        token = replace(
            token,
            text=(piece.label if self._fits(piece.label) else mark) or token.text,
            name=piece.label,
            badge=UNKNOWN if piece.unseen else "",
            size=scale * (1.12 if self.side > CROWDED else token.size),
            nudge=(0, 0.12) if 0.5 < scale < 1 else (0, 0),
        )
        if piece.colour:
            token = _with_colour_mark(token, COLOUR_MARKS[piece.colour])
        if piece.colour and piece.owner:
            # The owner's colour stays as a ring around it.
            yield replace(token, text="", name="", shape="disc", size=token.size * 1.1)
            token = replace(token, size=token.size * 0.74, badge="")
        yield replace(token, colour=COLOURS[piece.colour]) if piece.colour else token


def _with_colour_mark(token: Token, mark: str) -> Token:
    """The mark goes in the corner of a piece that bears something else."""
    letter = f"{mark}:{token.letter}" if token.letter else mark
    if token.text:
        return replace(token, badge=mark + token.badge, letter=letter)
    return replace(token, text=mark, letter=letter)


def _hidden(owner: Seat | None) -> Token:
    return (
        Token(_NOWHERE, owner, UNKNOWN, "hexagon", size=1.1) if owner else Token(_NOWHERE, "muted", UNKNOWN, "square")
    )


def _hidden_name(owner: Seat | None) -> str:
    return f"{owner}'s, hidden" if owner else "neutral, hidden"
