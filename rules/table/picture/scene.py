"""The table as a scene: its boards with their pieces, and the counters and piles around them."""

from __future__ import annotations

from collections import Counter

from rules.scene import Board, Panel, Scene, Sheet, Tabletop
from rules.seats import Pair, Seat, View
from rules.table.layout import Layout
from rules.table.picture.boards import Boards, key_to_pieces
from rules.table.picture.holdings import holdings
from rules.table.visible import VisibleTable

MOST_CAPTURES_NAMED = 12
NO_LINES: Pair[tuple[str, ...]] = Pair((), ())


def table_scene(visible: VisibleTable, lines: Pair[tuple[str, ...]] = NO_LINES) -> Scene:
    """The picture, with some lines of the game's own beside each player. The game gives it a label and scores."""
    boards = Boards(visible)

    def panel(seat: Seat) -> Panel:
        return Panel(lines=(*_captured(visible, seat), *lines[seat]), holdings=holdings(visible, seat))

    tabletop = Tabletop(holdings(visible, None), boards.short_forms())
    return Scene("", boards.drawn(), panels=Pair.of(panel), key=boards.key(), tabletop=tabletop)


def sheets(layout: Layout) -> list[Sheet]:
    """The empty public boards, for the rules post."""
    boards = tuple(
        Board(board.grid, missing=tuple(sorted(board.missing)), title=board.title or name)
        for name, board in layout.boards.items()
        if board.seen_by is View.PUBLIC
    )
    return [Sheet("The board" if len(boards) == 1 else "The boards", boards, key=key_to_pieces())] if boards else []


def _captured(visible: VisibleTable, seat: Seat) -> tuple[str, ...]:
    own = [piece for piece in visible.captured if piece.owner is seat]
    lost = Counter(piece.label or piece.description or ("hidden piece" if piece.hidden else "piece") for piece in own)
    names = [name if count == 1 else f"{name} ×{count}" for name, count in lost.items()]
    return (f"Lost: {', '.join(names[-MOST_CAPTURES_NAMED:])}",) if names else ()
