"""The table's boards as a scene describes them: paint, pieces, the last move's arrow, and the key to them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rules.cells import Cell, Hexes
from rules.scene import Board, Fill, Item, Label, Line, Mark, Shape, Token
from rules.seats import SEATS, View
from rules.table.commands import typed_board
from rules.table.layout import Spot, TableBoard
from rules.table.picture.holdings import playing_card
from rules.table.picture.marks import UNKNOWN, arrow_for, is_plain, length, marks_for
from rules.table.state import COLOURS, SHAPES, Paint, TablePiece
from rules.table.visible import VisibleTable

CROWDED = 15
"""On a board with a longer side than this, marks have one letter where that will do."""
COLOUR_MARKS = {
    "red": "R", "orange": "O", "yellow": "Y", "gold": "Go", "green": "Gn", "cyan": "C", "blue": "Bu", "purple": "Pu",
    "pink": "Pk", "brown": "Br", "white": "W", "grey": "Gy", "black": "Bk",
}  # fmt: skip
"""What a coloured piece or cell bears, so that nothing is told by colour alone."""
UNSEEN_MARK = "~"
_NOWHERE = Cell(0, 0)
_CORNERS = ((0.28, 0.28), (-0.28, 0.28), (-0.28, -0.28))
"""Where unseen pieces stand on a cell that they share."""


def key_to_pieces() -> tuple[Item, ...]:
    """What each kind of piece looks like, before any is on the board."""
    own = (Item(Token(_NOWHERE, seat), f"the {seat.name}'s piece") for seat in SEATS)
    return *own, Item(Token(_NOWHERE, "wood", shape="square"), "neutral"), _FACE_DOWN


_FACE_DOWN = Item(Token(_NOWHERE, "grey", UNKNOWN), "hidden")
_HIDDEN = Item(Token(_NOWHERE, "grey", badge=UNKNOWN, letter=UNKNOWN), "others do not see its name")
_UNSEEN = Item(Token(_NOWHERE, "grey", badge=UNSEEN_MARK, letter=UNSEEN_MARK), "others do not see it")


class Boards:
    """Every board that one viewer sees. They share one set of short marks and one key."""

    def __init__(self, visible: VisibleTable) -> None:
        self.visible = visible
        self.pieces = [piece for there in visible.pieces.values() for piece in there]
        sides = (max(board.grid.width, board.grid.height) for board in visible.layout.boards.values())
        self.is_crowded = max(sides, default=0) > CROWDED
        texts = {*map(_face, self.pieces), *(piece.note for piece in self.pieces)}
        texts |= {arrow_for(paint.text) or paint.text for paint in visible.paint.values()}
        texts.discard("")
        # 100 has no shorter form that would not be taken for another number.
        whole = {text for text in texts if length(text) <= (3 if text[0].isdigit() else 2) and is_plain(text)}
        self.marks = marks_for(texts, whole, terse=self.is_crowded)
        # Where there is only one colour of paint, or of blank pieces, there is none to tell it from.
        paints = {paint.colour for paint in visible.paint.values() if paint.colour}
        looks = [piece for piece in self.pieces if piece.colour or not piece.owner]
        colours = {piece.colour for piece in looks}
        self.marked_paints = paints if len(paints) > 1 else paints & {"white"}
        self.marked_colours = colours if len(colours) > 1 or any(map(_face, looks)) else set()

    def drawn(self) -> tuple[Board, ...]:
        return tuple(self._board(name, board) for name, board in self.visible.layout.boards.items())

    def short_forms(self) -> tuple[tuple[str, str], ...]:
        return tuple((text, mark) for text, mark in sorted(self.marks.items()) if mark != text)

    def key(self) -> tuple[Item, ...]:
        used = {*(piece.colour for piece in self.pieces), *(paint.colour for paint in self.visible.paint.values())}
        marked = self.marked_paints | self.marked_colours
        colours = [
            Item(Token(_NOWHERE, COLOURS[name], mark if name in marked else "", letter=mark), name)
            for name, mark in COLOUR_MARKS.items()
            if name in used
        ]
        secrets = {
            _FACE_DOWN: any(piece.hidden and not piece.label for piece in self.pieces),
            _HIDDEN: any(piece.hidden and piece.label and not piece.unseen for piece in self.pieces),
            _UNSEEN: any(piece.unseen for piece in self.pieces),
        }
        return *colours, *(item for item, is_used in secrets.items() if is_used)

    def _board(self, name: str, board: TableBoard) -> Board:
        marks = (*self._paint(name), *self._pieces(name), *self._arrows(name))
        typed = typed_board(name).replace("{", "{{").replace("}", "}}")
        return Board(
            board.grid,
            marks,
            tuple(sorted(board.missing)),
            title=board.title or name,
            caption=() if board.seen_by is View.PUBLIC else (f"{board.seen_by.seat or 'host'} only",),
            name=name,
            click=f"{typed} {{cell}}".lstrip(),
            compact=len(self.visible.layout.boards) > 1,
        )

    def _paint(self, board: str) -> Iterator[Mark]:
        for spot, (colour, text) in sorted(self.visible.paint.items()):
            is_covered = spot in self.visible.pieces
            if spot.board == board and colour:
                yield Fill((spot.cell,), COLOURS[colour])
                yield from () if is_covered else [self._colour_mark(spot.cell, colour)]
            if spot.board == board and text:
                size = 0.66 if is_covered else 1.8 if arrow_for(text) else 1.1
                text = arrow_for(text) or text
                yield Label(spot.cell, text, size=size, is_high=is_covered, letter=self._letter(text))

    def _arrows(self, board: str) -> Iterator[Line]:
        for start, end, _ in self.visible.last_moves:
            if start.board == end.board == board:
                yield Line((start.cell, end.cell), arrow=True, weight=0.8, stops_short=True)

    def _pieces(self, board: str) -> Iterator[Mark]:
        for spot, (top, *beneath) in self.visible.pieces.items():
            if spot.board == board:
                yield from self._tokens(spot.cell, top, *self._room_on(spot))
                for piece, corner in zip(beneath, _CORNERS, strict=False):
                    yield from self._tokens(spot.cell, piece, 0.5, corner)
                if colour := self.visible.paint.get(spot, Paint()).colour:
                    yield self._colour_mark(spot.cell, colour)

    def _room_on(self, spot: Spot) -> tuple[float, tuple[float, float]]:
        """A piece's size and offset on this cell. It leaves some of the paint, and all of its text, in sight."""
        paint = self.visible.paint.get(spot)
        if paint and paint.text:
            return 0.72, (0, 0.12)
        if isinstance(self.visible.layout.boards[spot.board].grid, Hexes):
            # The hex's own name is written below the piece.
            return 0.9, (0, -0.07)
        return 0.92 if paint else 1.12 if self.is_crowded else 1.05, (0, 0)

    def _letter(self, text: str, room: int = 3) -> str:
        """What stands for a text in a terminal."""
        return text if length(text) <= room and is_plain(text) else self.marks[text]

    def _tokens(self, cell: Cell, piece: TablePiece, size: float, nudge: tuple[float, float]) -> Iterator[Token]:
        face = _face(piece)
        secrecy = UNSEEN_MARK if piece.unseen else UNKNOWN if piece.hidden else ""
        is_face_down = secrecy == UNKNOWN and not face
        token = Token(
            cell,
            piece.owner or ("muted" if is_face_down else "white" if _is_a_card(piece) else "wood"),
            UNKNOWN if is_face_down else face if is_plain(face) else self.marks[face],
            _shape(piece),
            badge="" if is_face_down else secrecy,
            size=size,
            letter=secrecy + (face and self._letter(face, room=3 - len(secrecy))),
            name=piece.label,
            nudge=nudge,
            tag=piece.note,
        )
        if piece.colour:
            marked = _with_colour_mark(token, COLOUR_MARKS[piece.colour])
            token = marked if piece.colour in self.marked_colours else replace(token, letter=marked.letter)
        if piece.colour and piece.owner:
            # The owner's colour stays as a ring around it.
            yield replace(token, text="", name="", tag="", badge="", shape="disc", size=size * 1.08)
            token = replace(token, size=size * 0.74)
        yield replace(token, colour=COLOURS[piece.colour]) if piece.colour else token

    def _colour_mark(self, cell: Cell, colour: str) -> Label:
        mark = COLOUR_MARKS[colour] if colour in self.marked_paints else ""
        return Label(cell, mark, COLOURS[colour], in_corner=True, letter=colour)


def _is_a_card(piece: TablePiece) -> bool:
    return not (piece.owner or piece.colour or piece.shape) and playing_card(piece.label) is not None


def _face(piece: TablePiece) -> str:
    """What is written on a piece, where there is room."""
    return playing_card(piece.label) or arrow_for(piece.label) or piece.label


def _shape(piece: TablePiece) -> Shape:
    if piece.shape:
        return SHAPES[piece.shape]
    if _is_a_card(piece):
        return "card"
    if piece.colour:
        return "disc"
    if not piece.owner:
        return "square"
    # A disc has too little room for a name.
    return "tile" if length(_face(piece)) > 2 else "disc"


def _with_colour_mark(token: Token, mark: str) -> Token:
    """The mark goes in the corner of a piece that bears something else."""
    letter = f"{mark}:{token.letter}" if token.letter else mark
    if token.text:
        return replace(token, badge=mark + token.badge, letter=letter)
    return replace(token, text=mark, letter=letter)
